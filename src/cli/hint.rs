//! `freecell hint`.

use super::draw::Look;
use super::exit::{Exit, Failure};
use super::input::{Position, PositionArgs};
use super::moves::MovesArgs;
use super::options::{LimitArgs, RulesArgs};
use super::search::Search;
use super::{language, output};
use crate::budget::Limit;
use crate::coach::Coach;
use crate::report::Report;
use crate::words::{self, Activity};

const EXAMPLES: &str = "\
Examples:
  freecell hint 617
  freecell hint 1 --moves \"3a 32 7b\" --all
  freecell hint board.txt --for windows

Exit codes:
  0 it can be won, 1 proved lost, 2 bad input, 3 unknown, 130 interrupted";

/// Say whether a position can still be won, and give the next move with its reason
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[command(flatten)]
    position: PositionArgs,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    /// Mark every legal move as winning, losing or unknown
    #[arg(long)]
    all: bool,

    #[command(flatten)]
    moves: MovesArgs,

    #[command(flatten)]
    rules: RulesArgs,

    #[command(flatten)]
    limits: LimitArgs,
}

pub(super) fn run(args: &Args) -> Result<Exit, Failure> {
    let Position { deal, mut board } = args.moves.play_from(args.position.load(&args.rules)?)?;
    let has_changed = !board.opening_autoplay().is_empty();
    let deal = deal.filter(|_| !has_changed);
    let (hint, all) = Search::start(&args.limits)?.run(Activity::Coaching, |budget| {
        let mut coach = Coach::for_hints(budget);
        let hint = coach.hint(&board);
        let all = args.all.then(|| coach.judge_moves(&board, hint.winnable()));
        (hint, all)
    });
    if args.json {
        let report = Report::new(deal).with_hint(&hint, all.as_deref(), language::plain_voice());
        output::print(report.with_position(&board).line())?;
    } else {
        let (look, dialect) = (Look::of_stdout(), args.moves.dialect());
        let answer = look.answer(&words::coach::hint(&hint, dialect, look.voice));
        let moves = all.as_ref().map_or(String::new(), |all| look.judged_moves(&board, all, dialect));
        output::print(format!("{}\n{answer}{moves}", look.board(deal, &board)))?;
    }
    let mut limits = all.iter().flatten().filter_map(|judged| judged.wins.err());
    Ok(limits
        .find(|limit| matches!(limit, Limit::Interrupted | Limit::Defect))
        .map_or(hint.winnable().into(), Exit::from))
}
