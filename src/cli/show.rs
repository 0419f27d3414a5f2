//! `freecell show`.

use super::draw::Look;
use super::exit::{Exit, Failure};
use super::input::{Position, PositionArgs};
use super::moves::MovesArgs;
use super::options::RulesArgs;
use super::output;
use crate::report::Report;
use crate::text;

const EXAMPLES: &str = "\
Examples:
  freecell show 617
  freecell show 617 --plain > board.txt";

/// Draw a position
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[command(flatten)]
    position: PositionArgs,

    /// Print one column a line, as the other commands read it
    #[arg(long, conflicts_with = "json")]
    plain: bool,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    moves: MovesArgs,

    #[command(flatten)]
    rules: RulesArgs,
}

pub(super) fn run(args: &Args) -> Result<Exit, Failure> {
    let Position { deal, board } = args.moves.play_from(args.position.load(&args.rules)?)?;
    if args.json {
        output::print(Report::new(deal).with_position(&board).line())?;
    } else if args.plain {
        output::print(text::board::write(&board))?;
    } else {
        output::print(Look::of_stdout().board(deal, &board))?;
    }
    Ok(Exit::Done)
}
