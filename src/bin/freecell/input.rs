//! Finds the positions and lists that the arguments name.

use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Read};
use std::path::{Path, PathBuf};

use super::exit::Failure;
use super::options::RulesArgs;
use super::{files_in_use, language};
use freecell::Position;
use freecell::text::{self, DealRange};
use freecell::{Board, Deal, Rules};

const MAX_BOARD_BYTES: usize = 1 << 20;

#[derive(clap::Args)]
pub(super) struct PositionArgs {
    /// A deal number (1 to 8589934591, -2, kpat:N or pysol:N), a board file, or - for standard input
    #[arg(allow_negative_numbers = true, required = true)]
    position: Option<PathBuf>,
}

impl PositionArgs {
    /// As if `word` had been the argument.
    pub(super) fn of(word: &str) -> PositionArgs {
        PositionArgs { position: Some(word.into()) }
    }

    /// Only `check` can do without a position.
    pub(super) fn is_given(&self) -> bool {
        self.position.is_some()
    }

    pub(super) fn is_stdin(&self) -> bool {
        self.position.as_deref().is_some_and(is_stdin)
    }

    /// The word that was given, unless it names a file.
    pub(super) fn word(&self) -> Option<&str> {
        self.position.as_deref().filter(|path| !path.exists())?.to_str()
    }

    /// The deal, if the position is given as one.
    pub(super) fn deal(&self) -> Option<Deal> {
        self.position.as_ref()?.to_str()?.parse().ok()
    }

    pub(super) fn load(&self, rules: &RulesArgs) -> Result<Position, Failure> {
        let path = self.position.as_deref().expect("clap asks for a position");
        let word = path.to_string_lossy();
        match word.parse::<Deal>() {
            Ok(deal) => Ok(Position::dealt(deal, rules.rules()?)),
            Err(cause) if cause.is_malformed() => match read_board(path, rules) {
                Err(Failure::Read(..)) if word.contains('\n') => Err(Failure::TextForPosition),
                Err(Failure::Read(_, cause)) if cause.kind() == io::ErrorKind::NotFound => Err(explain_missing(&word)),
                read => read.map(Position::from),
            },
            Err(cause) => Err(cause.into()),
        }
    }
}

fn explain_missing(word: &str) -> Failure {
    match word.parse::<DealRange>() {
        Ok(_) => Failure::RangeForPosition(word.into()),
        Err(_) => Failure::NoSuchPosition(word.into()),
    }
}

fn read_board(path: &Path, rules: &RulesArgs) -> Result<Board, Failure> {
    parse_board(&name(path), &read_board_text(path)?, rules)
}

/// The text of a board file. One that holds no text is most likely a screenshot.
pub(super) fn read_board_text(path: &Path) -> Result<String, Failure> {
    match read_text(path) {
        Err(Failure::NotText(name)) => Err(Failure::BoardNotText(name)),
        read => read,
    }
}

/// The text of a small file.
pub(super) fn read_text(path: &Path) -> Result<String, Failure> {
    if is_stdin(path) && io::stdin().is_terminal() {
        let end = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };
        super::output::tell(&language::pick(
            format!("Type or paste it, and end with {end} on a new line.\n"),
            format!("Escríbelo o pégalo, y termina con {end} en una línea nueva.\n"),
        ));
    }
    let mut bytes = Vec::new();
    let mut source = open(path)?.take(MAX_BOARD_BYTES as u64 + 1);
    source.read_to_end(&mut bytes).map_err(|cause| Failure::Read(name(path), cause))?;
    // The size comes second, since a smaller picture would be of no more use.
    let text = text::decode(&bytes).map_err(|_| Failure::NotText(name(path)))?;
    if bytes.len() > MAX_BOARD_BYTES {
        return Err(Failure::TooLarge(name(path)));
    }
    Ok(text)
}

pub(super) fn parse_board(source: &str, text: &str, rules: &RulesArgs) -> Result<Board, Failure> {
    let read = text::read_board(text, rules.board_options()?);
    let reading = read.map_err(|cause| Failure::Board(source.into(), cause))?;
    for note in &reading.notes {
        super::output::warning(format_args!("{source}: {}", note.message(super::voice::plain())));
    }
    Ok(reading.board)
}

/// Hands each entry of a list to `take` as it is read. Its deals are to be played by the `rules`.
pub(super) fn read_deals(
    path: &Path,
    rules: Rules,
    mut take: impl FnMut(DealRange) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let failure = |cause| Failure::List(name(path), cause);
    let mut is_empty = true;
    let mut list = text::DealList::new(open(path)?);
    let name_of = |rules: Rules| rules.text(super::voice::plain());
    let (played, mut other_game) = (name_of(rules), None);
    while let Some(range) = list.next() {
        is_empty = false;
        take(range.map_err(failure)?)?;
        let listed = list.stated_rules().and_then(|stated| stated.rules().ok()).filter(|&listed| listed != rules);
        other_game = other_game.or_else(|| listed.map(name_of).filter(|listed| *listed != played));
    }
    if let Some(listed) = other_game {
        let list = name(path);
        super::output::warning(format_args!(
            "{list}: its rules, {listed}, are not taken; the deals are played as {played} (see --game and --cells)"
        ));
    }
    if is_empty {
        super::output::warning(format_args!("{}: there are no deals in it", name(path)));
    }
    Ok(())
}

pub(super) fn open(path: &Path) -> Result<Box<dyn BufRead + Send>, Failure> {
    files_in_use::add_input(path);
    if is_stdin(path) {
        return Ok(Box::new(BufReader::new(io::stdin())));
    }
    let file = File::open(path).map_err(|cause| Failure::Read(name(path), cause))?;
    Ok(Box::new(BufReader::new(file)))
}

pub(super) fn name(path: &Path) -> String {
    // A name is printed among the results too, so it must not hold control characters.
    if is_stdin(path) {
        language::pick("standard input", "entrada estándar").into()
    } else {
        path.display().to_string().replace(char::is_control, "?")
    }
}

pub(super) fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}
