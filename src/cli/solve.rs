//! `freecell solve`.

use std::path::PathBuf;

use super::draw::Look;
use super::exit::{Exit, Failure};
use super::input::{Position, PositionArgs};
use super::moves::MovesArgs;
use super::options::{AimArgs, LimitArgs, RulesArgs};
use super::output;
use super::output_file::OutputFile;
use super::page::PageArgs;
use super::search::Search;
use crate::report::Report;
use crate::solver::{Aim, Evidence, Verdict};
use crate::{text, words};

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

/// Print the moves that win a position, or prove that there are none
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[command(flatten)]
    position: PositionArgs,

    /// If the position is unsolvable, write its certificate, for `freecell check --proof`
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    page: PageArgs,

    #[command(flatten)]
    aim: AimArgs,

    #[command(flatten)]
    moves: MovesArgs,

    #[command(flatten)]
    rules: RulesArgs,

    #[command(flatten)]
    limits: LimitArgs,
}

pub(super) fn run(args: &Args) -> Result<Exit, Failure> {
    let Position { deal, board } = args.moves.play_from(args.position.load(&args.rules)?)?;
    let proof_file = args.proof.as_deref().map(|path| OutputFile::prepare(path, "certificates")).transpose()?;
    let page = args.page.prepare()?;
    let evidence = if proof_file.is_some() { Evidence::Certificate } else { Evidence::Obstacles };
    let search = Search::start(&args.limits)?;
    let look = Look::of_stdout();
    if !args.json && args.moves.notation().is_none() {
        // Drawn first, so that there is something to look at during a long search.
        output::print(look.board(deal, &board) + "\n")?;
    }
    let outcome = search.solve(&board, args.aim.or(Aim::Short), evidence);
    // The file comes first, so that hours of work do not hang on the output. Its failure does not hide the verdict.
    let kept = proof_file.map(|file| keep_proof(&file, &outcome.verdict));
    if args.json {
        let report = Report::new(deal).with_outcome(&outcome).with_obstacles(&board, &outcome.verdict);
        output::print(report.with_position(&board).with_moves(&board, &outcome.verdict).line())?;
    } else if let (Some(notation), Verdict::Solved(solution)) = (args.moves.notation(), &outcome.verdict) {
        output::print(text::moves::write(&board, solution.moves(), notation))?;
        output::tell(&(words::verdict(&outcome, look.voice.language) + "\n"));
    } else {
        output::print(look.outcome(&board, &outcome) + &look.obstacles(&board, &outcome.verdict))?;
    }
    if let Some(told) = kept.transpose()? {
        output::tell(&(told + "\n"));
    }
    page.map_or(Ok(()), |page| page.write_outcome(deal, &board, &outcome))?;
    Ok(Exit::from(&outcome.verdict))
}

/// Writes the certificate, if there is one, and returns what to tell the user.
fn keep_proof(file: &OutputFile, verdict: &Verdict) -> Result<String, Failure> {
    if let Verdict::Unsolvable(proof) = verdict
        && let Some(certificate) = proof.certificate()
    {
        file.write(|file| certificate.write_to(file))?;
        return Ok(words::proof::written(certificate, &file.name()));
    }
    Ok(words::proof::not_written(verdict, &file.name()))
}
