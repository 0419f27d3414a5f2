//! `freecell check`.

use std::path::{Path, PathBuf};

use super::draw::Look;
use super::exit::{Exit, Failure};
use super::input::{self, Position, PositionArgs};
use super::moves::{MovesArgs, MovesText};
use super::options::{LimitArgs, RulesArgs};
use super::{check_proof, language, output};
use crate::game::playthrough::Playthrough;
use crate::report::Report;
use crate::text::moves::{self, Reading};
use crate::words;
use crate::words::proof::Judgement;

const EXAMPLES: &str = "\
Examples:
  freecell check 1 --for windows --moves \"3a 32 7b 3c 37\"
  freecell check 617 --solution moves.txt --notation fc-solve
  freecell solve 617 --json | freecell check 617 --solution -
  freecell check 11982 --proof 11982.proof

Exit codes:
  0 the moves win or the proof holds, 1 they do not, 2 bad input, 3 a limit was reached, 130 interrupted";

/// Judge a solution or a proof: say whether it holds, or what is wrong with it
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, group = clap::ArgGroup::new("judged").args(["moves", "solution", "proof"]).multiple(true).required(true))]
pub(super) struct Args {
    #[command(flatten)]
    position: PositionArgs,

    /// Read the moves from a file, or - for standard input: notation, printed steps or JSON
    #[arg(long, value_name = "FILE", conflicts_with_all = ["moves", "proof"])]
    solution: Option<PathBuf>,

    /// Check this certificate of an unsolvable position, or - for standard input; --moves lead to the position
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    moves: MovesArgs,

    #[command(flatten)]
    rules: RulesArgs,

    #[command(flatten)]
    limits: LimitArgs,
}

impl Args {
    fn text(&self) -> Result<MovesText, Failure> {
        match &self.solution {
            Some(path) if input::is_stdin(path) && self.position.is_stdin() => Err(Failure::StdinTwice("solution")),
            Some(path) => Ok(MovesText { source: input::name(path), text: input::read_text(path)? }),
            None => Ok(self.moves.text().expect("clap asks for something to judge")),
        }
    }
}

pub(super) fn run(args: &Args) -> Result<Exit, Failure> {
    args.proof.as_ref().map_or_else(|| judge_moves(args), |path| judge_proof(args, path))
}

fn judge_proof(args: &Args, path: &Path) -> Result<Exit, Failure> {
    if input::is_stdin(path) && args.position.is_stdin() {
        return Err(Failure::StdinTwice("certificate"));
    }
    let Position { deal, board } = args.moves.play_from(args.position.load(&args.rules)?)?;
    let judgement = check_proof::judge(path, &board, &args.limits)?;
    if args.json {
        output::print(Report::new(deal).with_judgement(&judgement).with_position(&board).line())?;
    } else {
        output::print(words::proof::judgement(&judgement) + "\n")?;
    }
    Ok(match judgement {
        Judgement::Holds(_) => Exit::Done,
        Judgement::Fails(_) => Exit::Unsolvable,
        Judgement::Stopped(limit) => limit.into(),
    })
}

fn judge_moves(args: &Args) -> Result<Exit, Failure> {
    let text = args.text()?;
    let stated = moves::stated_rules(&text.text).map_err(|cause| Failure::Moves(text.source.clone(), cause))?;
    let Position { deal, board } = args.position.load(&args.rules.or_stated(stated))?;
    let notation = args.moves.notation().unwrap_or_else(|| moves::evident(&text.text));
    let game = Playthrough::new(&board, &text.read(Some(notation), board.rules())?);
    let tried = Reading { program: board.rules().program(), notation };
    let winning = if game.is_won() { Vec::new() } else { tried.winning_others(&text.text, &board) };

    if args.json {
        output::print(
            Report::new(deal).with_check(&game, &winning, language::plain_voice()).with_position(&game.board).line(),
        )?;
    } else {
        let mut answer = Look::of_stdout().ending(&game);
        if !winning.is_empty() {
            answer += &(words::moves::would_win(tried, &winning, language::current()) + "\n");
        }
        output::print(answer)?;
    }
    Ok(if game.is_won() { Exit::Done } else { Exit::Unsolvable })
}
