//! `freecell show`.

use super::common::CommonArgs;
use super::exit::Failure;
use freecell::Status;

const EXAMPLES: &str = "\
Examples:
  freecell show 617
  freecell show 617 --plain > board.txt";

/// Draw a position
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Print one column a line, as the other commands read it
    #[arg(long, conflicts_with = "json")]
    plain: bool,

    #[command(flatten)]
    common: CommonArgs,
}

pub(super) fn run(args: &Args) -> Result<Status, Failure> {
    let position = args.common.position()?;
    let text = |voice| if args.plain { position.board.to_string() } else { position.text(voice) };
    args.common.print(text, |_| position.report())?;
    Ok(Status::Done)
}
