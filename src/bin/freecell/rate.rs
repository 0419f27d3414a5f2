//! `freecell rate`.

use super::common::CommonArgs;
use super::exit::Failure;
use super::options::LimitArgs;
use super::progress::Activity;
use super::workers::Workers;
use freecell::{Status, coach};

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
    common: CommonArgs,

    #[command(flatten)]
    limits: LimitArgs,
}

pub(super) fn run(args: &Args) -> Result<Status, Failure> {
    let position = args.common.position()?;
    let rating = Workers::start(&args.limits)?.run(Activity::Coaching, |budget| coach::rate(position, budget));
    args.common.print(|voice| rating.text(voice), |_| rating.report())?;
    Ok(rating.status())
}
