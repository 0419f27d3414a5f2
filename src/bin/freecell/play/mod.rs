//! `freecell play`.

mod command;
mod draft;
mod drawing;
mod opening;
mod prompt;
mod sitting;

use self::prompt::Prompt;
use self::sitting::{Parting, Sitting};
use super::exit::Failure;
use super::input::{self, PositionArgs};
use super::moves::MovesArgs;
use super::options::{LimitArgs, RulesArgs};
use super::pick::level_named;
use super::workers::Workers;
use freecell::coach::LiveGame;
use freecell::{Position, Status};

const EXAMPLES: &str = "\
Examples:
  freecell play
  freecell play 617 --for windows
  freecell play board.txt --no-warning

At the prompt, `help` lists what can be typed.

Exit codes:
  0 won or still winnable, 1 proved lost, 2 bad input, 3 unknown, 130 interrupted";

/// What parts the lines of `--board`, so that a command with it is one line.
const LINE_MARK: &str = "/";

/// Play at a prompt, and see whether each move keeps the win
#[derive(clap::Args)]
#[command(
    after_help = EXAMPLES,
    mut_arg("position", |position| position.required(false).help("A deal number, a board file or a level such as easy [default: ask]")),
    mut_arg("time_limit", |limit| limit.help("The time for one answer, such as 500ms or 30s [default: 10s]")),
)]
pub(super) struct Args {
    #[command(flatten)]
    position: Option<PositionArgs>,

    /// The position as the text of a board, with / between its lines
    #[arg(long, value_name = "TEXT", conflicts_with = "position")]
    board: Option<String>,

    /// Do not say after each move whether the game can still be won
    #[arg(long)]
    no_warning: bool,

    #[command(flatten)]
    moves: MovesArgs,

    #[command(flatten)]
    rules: RulesArgs,

    #[command(flatten)]
    limits: LimitArgs,
}

impl Args {
    fn resumed(&self, start: Position) -> Result<LiveGame, Failure> {
        Ok(self.moves.play(&start)?.map_or_else(|| LiveGame::new(start), |game| LiveGame::resume(&game)))
    }

    /// The level that stands in the place of a position.
    fn level(&self) -> Option<&str> {
        self.position.as_ref()?.word().filter(|word| level_named(&word.to_lowercase()).is_some())
    }

    fn given_position(&self) -> Result<Option<Position>, Failure> {
        match (&self.position, &self.board) {
            _ if self.moves.is_stdin() => Err(Failure::MovesOfPlayFromStdin),
            (Some(position), _) if position.is_stdin() => Err(Failure::StdinTwice("moves")),
            (Some(_), _) if self.level().is_some() => Ok(None),
            (Some(position), _) => position.load(&self.rules).map(Some),
            (None, Some(text)) => {
                Ok(Some(input::parse_board("--board", &text.replace(LINE_MARK, "\n"), &self.rules)?.into()))
            }
            (None, None) => Ok(None),
        }
    }
}

pub(super) fn run(args: &Args) -> Result<Status, Failure> {
    let mut given = args.given_position()?;
    let workers = Workers::start(&args.limits)?.with_default_time(sitting::TIME_AN_ANSWER);
    let mut prompt = Prompt::new(workers.interrupt())?;
    // What the player has asked for after `new`. There is none for the first game, which gets the moves of the command line.
    let mut wanted: Option<String> = None;
    let mut warns = !args.no_warning;
    loop {
        let start = match given.take() {
            None => opening::choose(
                &mut prompt,
                wanted.as_deref().or(args.level()).unwrap_or_default(),
                &args.rules,
                &workers,
            )?,
            start => start,
        };
        let Some(start) = start else {
            return Ok(if workers.interrupt().is_raised() { Status::Interrupted } else { Status::Done });
        };
        let game = if wanted.is_none() { args.resumed(start)? } else { LiveGame::new(start) };
        match Sitting::new(game, &workers, args.moves.notation(), warns).run(&mut prompt)? {
            Parting::Ended(status) => return Ok(status),
            Parting::New { wanted: next, warns: still_warns } => (wanted, warns) = (Some(next), still_warns),
        }
    }
}
