//! `freecell solve`.

use std::path::PathBuf;

use super::common::CommonArgs;
use super::exit::Failure;
use super::language::{self, pick};
use super::options::{AimArgs, LimitArgs};
use super::output;
use super::output_file::OutputFile;
use super::page::PageArgs;
use super::progress::Activity;
use super::workers::Workers;
use freecell::coach::Explanation;
use freecell::{Aim, Evidence, Search, Status, Verdict, text};

const EXAMPLES: &str = "\
Examples:
  freecell solve 617
  freecell solve 617 --html 617.html
  freecell solve 617 --shortest --count cards
  freecell solve 1 --moves \"3a 32 7b\" --for windows --notation standard
  freecell solve 11982 --cells 5
  freecell solve 11982 --proof 11982.proof
  freecell solve board.txt --time-limit 30s --json

Exit codes:
  0 solved, 1 proved unsolvable, 2 bad input, 3 unknown, 130 interrupted";

/// Print the moves that win, or prove that there are none
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// If the position is unsolvable, write its certificate, for `freecell check --proof`
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,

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
    let common = &args.common;
    let position = common.position()?;
    let board = &position.board;
    let proof_file = args.proof.as_deref().map(|path| OutputFile::prepare(path, "certificates")).transpose()?;
    let page = args.page.prepare()?;
    let evidence = if proof_file.is_some() { Evidence::Certificate } else { Evidence::Obstacles };
    let workers = Workers::start(&args.limits)?;
    let voice = common.voice();
    if !common.json && common.moves.notation().is_none() {
        // Drawn first, so that there is something to look at during a long search.
        output::print(position.text(voice) + "\n")?;
    }
    let outcome =
        workers.run(Activity::Solving, |budget| Search::new(board, args.aim.or(Aim::Short), evidence).run(budget));
    // The file comes first, so that hours of work do not hang on the output. Its failure does not hide the verdict.
    let kept = proof_file.map(|file| keep_proof(&file, &outcome.verdict));
    match (common.moves.notation(), &outcome.verdict) {
        (Some(notation), Verdict::Solved(solution)) if !common.json => {
            output::print(text::write_moves(board, solution.moves(), notation).expect("the referee has played them"))?;
            output::tell(&(outcome.headline(voice) + "\n"));
        }
        _ => {
            let text = |voice| outcome.text(board, voice) + &outcome.obstacles_text(board, voice);
            common.print(text, |_| match common.moves.notation() {
                Some(notation) => outcome.report_with_notation(&position, notation),
                None => outcome.report(&position),
            })?;
        }
    }
    if let Some(told) = kept.transpose()? {
        output::tell(&(told + "\n"));
    }
    let status = outcome.verdict.status();
    page.write(|| Explanation::of_outcome(position, outcome).page(voice))?;
    Ok(status)
}

/// Writes the certificate, if there is one, and returns what to tell the user.
fn keep_proof(file: &OutputFile, verdict: &Verdict) -> Result<String, Failure> {
    if let Verdict::Unsolvable(proof) = verdict
        && let Some(certificate) = proof.certificate()
    {
        file.write(|file| certificate.write_to(file))?;
        let size = certificate.size_text(language::current());
        return Ok(pick(
            format!("The certificate ({size}) is in {}.", file.name()),
            format!("El certificado ({size}) está en {}.", file.name()),
        ));
    }
    let start = pick("No certificate was written to", "No se ha escrito ningún certificado en");
    let why = match verdict {
        Verdict::Solved(_) => pick("the position can be won", "la posición se puede ganar"),
        _ => pick("the verdict is unknown", "la posición sigue sin decidir"),
    };
    Ok(format!("{start} {}: {why}.", file.name()))
}
