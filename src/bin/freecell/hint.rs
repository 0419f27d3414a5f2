//! `freecell hint`.

use super::common::CommonArgs;
use super::exit::Failure;
use super::options::LimitArgs;
use super::progress::Activity;
use super::workers::Workers;
use freecell::{Playthrough, Status, coach};

const EXAMPLES: &str = "\
Examples:
  freecell hint 617
  freecell hint 1 --moves \"3a 32 7b\" --all
  freecell hint 1 --moves \"1a 1b 1c\" --try 1d
  freecell hint board.txt --for windows

Exit codes:
  0 it can be won, 1 proved lost, 2 bad input, 3 unknown, 130 interrupted";

/// Say whether a position can still be won, and what to play
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Mark every legal move as winning, losing or unknown
    #[arg(long)]
    all: bool,

    /// Say what this move would cost or lose, and why
    #[arg(long = "try", value_name = "MOVE")]
    tried: Option<String>,

    #[command(flatten)]
    common: CommonArgs,

    #[command(flatten)]
    limits: LimitArgs,
}

pub(super) fn run(args: &Args) -> Result<Status, Failure> {
    let start = args.common.start()?;
    let game = args.common.game(&start)?.unwrap_or_else(|| Playthrough::of_moves(start, &[]));
    let tried =
        args.tried.as_ref().map(|text| args.common.moves.one_move("--try", text, &game.position())).transpose()?;
    let hint = Workers::start(&args.limits)?
        .run(Activity::Coaching, |budget| coach::hint_in_full(&game, tried, args.all, budget))
        .expect("the move has been played");
    args.common.print(|voice| hint.text(voice), |voice| hint.report(voice))?;
    Ok(hint.status())
}
