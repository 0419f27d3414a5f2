//! `freecell check`.

use std::path::PathBuf;

use super::draw::Look;
use super::exit::{Exit, Failure};
use super::input::{self, Position, PositionArgs};
use super::moves::{MovesArgs, MovesText};
use super::options::RulesArgs;
use super::output;
use crate::game::playthrough::Playthrough;
use crate::report::Report;
use crate::text::moves::{self, Reading};
use crate::words;

const EXAMPLES: &str = "\
Examples:
  freecell check 1 --for windows --moves \"3a 32 7b 3c 37\"
  freecell check 617 --solution moves.txt --notation fc-solve
  freecell solve 617 --json | freecell check 617 --solution -

Exit codes:
  0 the moves win, 1 a move is illegal or the moves do not win, 2 bad input";

/// Judge a solution: say whether it wins, or which move is illegal and why
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, group = clap::ArgGroup::new("judged").args(["moves", "solution"]).required(true))]
pub(super) struct Args {
    #[command(flatten)]
    position: PositionArgs,

    /// Read the moves from a file, or - for standard input: notation, printed steps or JSON
    #[arg(long, value_name = "FILE")]
    solution: Option<PathBuf>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    moves: MovesArgs,

    #[command(flatten)]
    rules: RulesArgs,
}

impl Args {
    fn text(&self) -> Result<MovesText, Failure> {
        match &self.solution {
            Some(path) if input::is_stdin(path) && self.position.is_stdin() => Err(Failure::StdinTwice),
            Some(path) => Ok(MovesText { source: input::name(path), text: input::read_text(path)? }),
            None => Ok(self.moves.text().expect("clap asks for one of the two")),
        }
    }
}

pub(super) fn run(args: &Args) -> Result<Exit, Failure> {
    let text = args.text()?;
    let stated = moves::stated_rules(&text.text).map_err(|cause| Failure::Moves(text.source.clone(), cause))?;
    let Position { deal, board } = args.position.load(&args.rules.or_stated(stated))?;
    let notation = args.moves.notation().unwrap_or_else(|| moves::evident(&text.text));
    let game = Playthrough::new(&board, &text.read(Some(notation), board.rules())?);
    let tried = Reading { program: board.rules().program(), notation };
    let winning = if game.is_won() { Vec::new() } else { tried.winning_others(&text.text, &board) };

    if args.json {
        output::print(Report::new(deal).with_check(&game, &winning).with_position(&game.board).line())?;
    } else {
        let mut answer = Look::of_stdout().ending(&game);
        if !winning.is_empty() {
            answer += &(words::moves::would_win(tried, &winning) + "\n");
        }
        output::print(answer)?;
    }
    Ok(if game.is_won() { Exit::Done } else { Exit::Unsolvable })
}
