//! `freecell hint`.

use super::common::CommonArgs;
use super::exit::Failure;
use super::options::LimitArgs;
use super::progress::Activity;
use super::workers::Workers;
use freecell::{Status, coach};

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
    /// Mark every legal move as winning, losing or unknown
    #[arg(long)]
    all: bool,

    #[command(flatten)]
    common: CommonArgs,

    #[command(flatten)]
    limits: LimitArgs,
}

pub(super) fn run(args: &Args) -> Result<Status, Failure> {
    let position = args.common.position()?;
    let hint = Workers::start(&args.limits)?.run(Activity::Coaching, |budget| {
        let hint = coach::hint(position, budget);
        if args.all { hint.with_all_moves(budget) } else { hint }
    });
    args.common.print(|voice| hint.text(voice), |voice| hint.report(voice))?;
    Ok(hint.status())
}
