//! Groups of options that several commands share.

use std::num::NonZeroUsize;
use std::time::Duration;

use bytesize::ByteSize;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::ctrl_c;
use super::exit::Failure;
use super::memory::{MemoryLimit, Shares};
use freecell::text::{BoardOptions, Layout, StatedRules};
use freecell::words::{Language, Voice};
use freecell::{Aim, Options};
use freecell::{Build, Count, Fill, Named, Program, Rules, Runs, Variant};

#[derive(clap::Args)]
#[command(next_help_heading = "Rules")]
pub(super) struct RulesArgs {
    /// The game, which sets the rules below and how a deal is laid out [default: freecell]
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = games())]
    game: Option<Variant>,

    /// The number of free cells, 0 to 10 [default: the game's, or what a board file states]
    #[arg(long, value_name = "N", allow_negative_numbers = true, alias = "freecells")]
    cells: Option<usize>,

    /// The number of columns, 4 to 13
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = parse_columns)]
    columns: Option<usize>,

    /// Which card may lie on a card one rank higher
    #[arg(long, value_name = "HOW", ignore_case = true, value_parser = named::<Build>())]
    build: Option<Build>,

    /// What may fill an empty column
    #[arg(long, value_name = "WHAT", ignore_case = true, value_parser = named::<Fill>())]
    fill: Option<Fill>,

    /// Whether a run needs free cells and empty columns to move, or moves whole
    #[arg(long, value_name = "HOW", ignore_case = true, value_parser = named::<Runs>())]
    runs: Option<Runs>,

    /// The program in which the moves are played: its autoplay and its limit on runs [default: any]
    #[arg(long = "for", value_name = "PROGRAM", ignore_case = true, value_parser = named::<Program>())]
    program: Option<Program>,

    /// Whether a run is one move, or one card moves at a time [default: moves]
    #[arg(long, value_name = "WHAT", ignore_case = true, value_parser = named::<Count>())]
    count: Option<Count>,

    /// Whether each line of a board file is a column or a row [default: as its shape shows]
    #[arg(long, value_name = "LINES", ignore_case = true, value_parser = named::<Layout>())]
    layout: Option<Layout>,

    /// What the moves state, which holds where no option is given.
    #[arg(skip)]
    of_moves: StatedRules,
}

impl RulesArgs {
    /// The options, with what a solution states in place of those that were not given.
    pub(super) fn or_stated(&self, of_moves: StatedRules) -> RulesArgs {
        RulesArgs { of_moves, ..*self }
    }

    /// The options that were given.
    pub(super) fn stated(&self) -> StatedRules {
        let mut stated = StatedRules::default();
        stated.game = self.game;
        stated.cells = self.cells;
        stated.columns = self.columns;
        stated.build = self.build;
        stated.fill = self.fill;
        stated.runs = self.runs;
        stated.program = self.program;
        stated.count = self.count;
        stated
    }

    pub(super) fn board_options(&self) -> Result<BoardOptions, Failure> {
        Ok(BoardOptions::for_moves(self.stated(), self.of_moves, self.layout)?)
    }

    pub(super) fn rules(&self) -> Result<Rules, Failure> {
        Ok(self.stated().or(self.of_moves).rules()?)
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Length")]
#[group(multiple = false)]
pub(super) struct AimArgs {
    /// Take the first solution that is found [default of batch]
    #[arg(long)]
    quick: bool,

    /// Find a near-shortest solution, with no noticeable wait [default of solve]
    #[arg(long)]
    short: bool,

    /// Find a solution that keeps the cells free, and is still short [default of explain]
    #[arg(long)]
    calm: bool,

    /// Find a solution that is proved shortest; a limit or Ctrl-C gives the best so far
    #[arg(long)]
    shortest: bool,
}

impl AimArgs {
    pub(super) fn or(&self, default: Aim) -> Aim {
        let flags = [
            (self.quick, Aim::Quick),
            (self.short, Aim::Short),
            (self.calm, Aim::Calm),
            (self.shortest, Aim::Shortest),
        ];
        flags.into_iter().find_map(|(given, aim)| given.then_some(aim)).unwrap_or(default)
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
pub(super) struct LimitArgs {
    /// The time for one deal, such as 500ms, 30s or 2h [default: none]
    #[arg(long, value_name = "TIME", value_parser = parse_time, allow_negative_numbers = true)]
    time_limit: Option<Duration>,

    /// The positions for one deal, which end a search at the same point under any load [default: none]
    #[arg(long, value_name = "N", value_parser = parse_positions, allow_negative_numbers = true)]
    position_limit: Option<u64>,

    /// The memory for the whole process, such as 512MiB or 2GiB [default: half of what is free]
    #[arg(long, value_name = "SIZE", value_parser = parse_size, allow_negative_numbers = true)]
    memory_limit: Option<ByteSize>,

    /// Use at most this many threads, 1 to 1024 [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024), allow_negative_numbers = true)]
    threads: Option<u16>,
}

impl LimitArgs {
    pub(super) fn memory(&self) -> MemoryLimit {
        let cores = || std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        MemoryLimit::new(self.memory_limit, self.threads.map_or_else(cores, usize::from))
    }

    /// The solver's options. From here on, Ctrl-C stops the search and no longer the process.
    pub(super) fn start(&self, shares: &Shares) -> Options {
        let mut options = Options::default();
        options.time_limit = self.time_limit;
        options.position_limit = self.position_limit;
        options.memory_limit = shares.search_bytes;
        options.interrupt = ctrl_c::interrupt();
        options
    }
}

/// Takes one of the names of `T`.
pub(super) fn named<T: Named + Send + Sync>() -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(T::ALL.iter().map(|value| value.name()))
        .try_map(|name| T::from_name(&name).ok_or("unknown name"))
}

/// A game goes by its option, and by the names that titles give it.
fn games() -> impl TypedValueParser<Value = Variant> {
    let names = |game: Variant| [Language::English, Language::Spanish].map(|language| game.text(Voice::new(language)));
    let value = |&game: &Variant| PossibleValue::new(game.name()).aliases(names(game).map(|name| &*name.leak()));
    PossibleValuesParser::new(Variant::ALL.iter().map(value)).try_map(move |word| {
        let is_named = |&game: &Variant| names(game).iter().any(|name| name.eq_ignore_ascii_case(&word));
        Variant::from_name(&word).or(Variant::ALL.iter().copied().find(is_named)).ok_or("unknown game")
    })
}

fn parse_columns(text: &str) -> Result<usize, String> {
    let (fewest, most) = Rules::OFFERED_COLUMNS.into_inner();
    let columns = text.parse().ok().filter(|columns| Rules::OFFERED_COLUMNS.contains(columns));
    columns.ok_or(format!("the number of columns must be from {fewest} to {most}"))
}

/// A bare number means seconds.
fn parse_time(text: &str) -> Result<Duration, &'static str> {
    let time = match text.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => humantime::parse_duration(text).ok(),
    };
    time.filter(|time| !time.is_zero()).ok_or("expected a time above zero, such as 500ms, 30s or 2h")
}

fn parse_positions(text: &str) -> Result<u64, &'static str> {
    let positions = text.replace([',', '_'], "").parse().ok();
    positions.filter(|&positions| positions > 0).ok_or("expected a whole number above zero, such as 100000")
}

fn parse_size(text: &str) -> Result<ByteSize, &'static str> {
    text.parse().map_err(|_| "expected a size such as 512MiB or 2GiB")
}
