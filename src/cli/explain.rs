//! `freecell explain`.

use super::draw::Look;
use super::exit::{Exit, Failure};
use super::input::{Position, PositionArgs};
use super::moves::MovesArgs;
use super::options::{AimArgs, LimitArgs, RulesArgs};
use super::page::PageArgs;
use super::search::Search;
use super::{language, output};
use crate::coach::explain::Explanation;
use crate::report::Report;
use crate::solver::{Aim, Evidence, Verdict};
use crate::words;

const EXAMPLES: &str = "\
Examples:
  freecell explain 617
  freecell explain 617 --lang es --html 617.html
  freecell explain 1 --moves \"3a 32 7b\"

Exit codes:
  0 answered, 2 bad input, 3 a limit was reached, 130 interrupted";

/// Narrate a solution, or your own moves, with the reason for each move
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[command(flatten)]
    position: PositionArgs,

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
    let Position { deal, board } = args.position.load(&args.rules)?;
    let played = args.moves.play(&board)?;
    let (page, look) = (args.page.prepare()?, Look::of_stdout());
    let (game, outcome) = match played {
        Some(played) => (Explanation::of_game(&board, &played), None),
        None => {
            let outcome = Search::start(&args.limits)?.solve(&board, args.aim.or(Aim::Short), Evidence::Obstacles);
            (Explanation::of_verdict(&board, &outcome.verdict), Some(outcome))
        }
    };
    if args.json {
        let mut report = Report::new(deal).with_explanation(&game, language::plain_voice()).with_position(&board);
        if let Some(outcome) = &outcome {
            report =
                report.with_outcome(outcome).with_obstacles(&board, &outcome.verdict).with_length(&outcome.verdict);
        }
        output::print(report.line())?;
    } else {
        let verdict = outcome.as_ref().map_or(String::new(), |outcome| {
            let verdict = look.answer(&[words::verdict(outcome, look.voice.language)]);
            format!("\n{verdict}{}", look.obstacles(&board, &outcome.verdict))
        });
        output::print(format!("{}\n{}{verdict}", look.board(deal, &board), look.narration(&game)))?;
    }
    match (page, &outcome) {
        (Some(page), Some(outcome)) => page.write_outcome(deal, &board, outcome)?,
        (Some(page), None) => page.write(deal, &game, Vec::new(), None)?,
        (None, _) => {}
    }
    Ok(match outcome.map(|outcome| outcome.verdict) {
        None | Some(Verdict::Unsolvable(_)) => Exit::Done,
        Some(verdict) => Exit::from(&verdict),
    })
}
