//! `freecell check`.

use std::path::{Path, PathBuf};

use super::common::CommonArgs;
use super::exit::Failure;
use super::moves::MovesText;
use super::options::LimitArgs;
use super::{check_proof, input};
use freecell::{Status, coach};

const EXAMPLES: &str = "\
Examples:
  freecell check 1 --for windows --moves \"3a 32 7b 3c 37\"
  freecell check 617 --solution moves.txt --notation fc-solve
  freecell solve 617 --json | freecell check 617 --solution -
  freecell check 11982 --proof 11982.proof

Exit codes:
  0 the moves win or the proof holds, 1 they do not, 2 bad input, 3 a limit was reached, 130 interrupted";

/// Say whether a solution or a proof holds, or what is wrong
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, group = clap::ArgGroup::new("judged").args(["moves", "solution", "proof"]).multiple(true).required(true))]
pub(super) struct Args {
    /// Read the moves from a file, or - for standard input: notation, printed steps or JSON
    #[arg(long, value_name = "FILE", conflicts_with_all = ["moves", "proof"])]
    solution: Option<PathBuf>,

    /// Check this certificate of an unsolvable position, or - for standard input; --moves lead to the position
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,

    #[command(flatten)]
    common: CommonArgs,

    #[command(flatten)]
    limits: LimitArgs,
}

impl Args {
    fn text(&self) -> Result<MovesText, Failure> {
        match &self.solution {
            Some(path) if input::is_stdin(path) && self.common.position.is_stdin() => {
                Err(Failure::StdinTwice("solution"))
            }
            Some(path) => Ok(MovesText { source: input::name(path), text: input::read_text(path)? }),
            None => Ok(self.common.moves.text().expect("clap asks for something to judge")),
        }
    }
}

pub(super) fn run(args: &Args) -> Result<Status, Failure> {
    args.proof.as_ref().map_or_else(|| judge_moves(args), |path| judge_proof(args, path))
}

fn judge_proof(args: &Args, path: &Path) -> Result<Status, Failure> {
    if input::is_stdin(path) && args.common.position.is_stdin() {
        return Err(Failure::StdinTwice("certificate"));
    }
    let position = args.common.position()?;
    let check = check_proof::judge(path, &position.board, &args.limits)?;
    args.common.print(|voice| check.text(voice), |voice| check.report(&position, voice))?;
    Ok(check.status())
}

fn judge_moves(args: &Args) -> Result<Status, Failure> {
    let common = &args.common;
    let moves = args.text()?.of_deal(common.position.deal())?;
    let check = coach::check_moves(common.start_of(&moves)?, &moves.text, common.moves.notation());
    let check = check.map_err(|cause| Failure::Moves(moves.source, cause))?;
    common.print(|voice| check.text(voice), |voice| check.report(voice))?;
    Ok(check.status())
}
