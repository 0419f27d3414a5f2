//! `freecell rate`.

use super::draw::Look;
use super::exit::{Exit, Failure};
use super::input::{Position, PositionArgs};
use super::moves::MovesArgs;
use super::options::{LimitArgs, RulesArgs};
use super::output;
use super::search::Search;
use crate::coach::Coach;
use crate::report::Report;
use crate::words::{self, Activity};

const EXAMPLES: &str = "\
Examples:
  freecell rate 1941
  freecell rate board.txt --json

Exit codes:
  0 answered, 2 bad input, 3 a limit was reached, 130 interrupted";

/// Say how hard a position is
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[command(flatten)]
    position: PositionArgs,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    moves: MovesArgs,

    #[command(flatten)]
    rules: RulesArgs,

    #[command(flatten)]
    limits: LimitArgs,
}

pub(super) fn run(args: &Args) -> Result<Exit, Failure> {
    let Position { deal, board } = args.moves.play_from(args.position.load(&args.rules)?)?;
    let rating = Search::start(&args.limits)?.run(Activity::Coaching, |budget| Coach::new(budget).rate(&board));
    if args.json {
        output::print(Report::new(deal).with_rating(&rating).with_position(&board).line())?;
    } else {
        let look = Look::of_stdout();
        output::print(format!(
            "{}\n{}",
            look.board(deal, &board),
            look.rows(&words::coach::rating(&rating, look.voice))
        ))?;
    }
    Ok(rating.stopped().map_or(Exit::Done, Exit::from))
}
