//! `freecell explain`.

use super::common::CommonArgs;
use super::exit::Failure;
use super::options::{AimArgs, LimitArgs};
use super::page::PageArgs;
use super::progress::Activity;
use super::workers::Workers;
use freecell::{Aim, Status, coach};

const EXAMPLES: &str = "\
Examples:
  freecell explain 617
  freecell explain 617 --lang es --html 617.html
  freecell explain 1 --moves \"3a 32 7b\"

Exit codes:
  0 answered, 2 bad input, 3 a limit was reached, 130 interrupted";

/// Tell the plans of a solution, or what your own moves missed
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[command(flatten)]
    page: PageArgs,

    #[command(flatten)]
    common: CommonArgs,

    #[command(flatten)]
    aim: AimArgs,

    #[command(flatten)]
    limits: LimitArgs,
}

pub(super) fn run(args: &Args) -> Result<Status, Failure> {
    let start = args.common.start()?;
    let game = args.common.game(&start)?;
    let page = args.page.prepare()?;
    let workers = Workers::start(&args.limits)?;
    let explanation = match game {
        Some(game) => workers.run(Activity::Coaching, |budget| coach::explain_and_judge(&game, budget)),
        None => workers.run(Activity::Solving, |budget| coach::explain(start, args.aim.or(Aim::Calm), budget)),
    };
    args.common.print(|voice| explanation.text(voice), |voice| explanation.report(voice))?;
    page.write(|| explanation.page(args.common.voice()))?;
    Ok(explanation.status())
}
