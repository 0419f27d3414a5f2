//! The options that give moves, and say how moves are written.

use super::exit::Failure;
use super::input::Position;
use super::language;
use super::options::named;
use crate::game::playthrough::{Ending, Playthrough, Written};
use crate::game::{Board, Rules};
use crate::text::moves::{self, Notation};
use crate::text::{self};
use crate::words;

#[derive(clap::Args)]
#[command(next_help_heading = "Moves")]
pub(super) struct MovesArgs {
    /// Moves to play from the position, such as "3a 32 7b"
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    moves: Option<String>,

    #[command(flatten)]
    notation: NotationArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Moves")]
pub(super) struct NotationArgs {
    /// Read and print moves in this dialect of standard notation [default: read standard, print steps]
    #[arg(long, value_name = "DIALECT", ignore_case = true, value_parser = named::<Notation>())]
    pub(super) notation: Option<Notation>,
}

/// The text of some moves, and where it came from.
pub(super) struct MovesText {
    pub(super) source: String,
    pub(super) text: String,
}

impl MovesText {
    pub(super) fn read(&self, notation: Option<Notation>, rules: Rules) -> Result<Vec<Written>, Failure> {
        moves::read(&self.text, notation, rules).map_err(|cause| Failure::Moves(self.source.clone(), cause))
    }
}

impl MovesArgs {
    pub(super) fn notation(&self) -> Option<Notation> {
        self.notation.notation
    }

    pub(super) fn text(&self) -> Option<MovesText> {
        let text = text::decode::with_plain_line_ends(self.moves.as_ref()?);
        Some(MovesText { source: "--moves".into(), text })
    }

    /// The dialect in which single moves are printed.
    pub(super) fn dialect(&self) -> Notation {
        self.notation().unwrap_or(Notation::Standard)
    }

    /// The game that the moves make, if any are given. An illegal one is bad input.
    pub(super) fn play(&self, start: &Board) -> Result<Option<Playthrough>, Failure> {
        let Some(text) = self.text() else { return Ok(None) };
        let game = Playthrough::new(start, &text.read(self.notation(), start.rules())?);
        if let Ending::Refused(refused) = &game.ending {
            return Err(Failure::IllegalMove(words::moves::refusal(refused, &game.board, language::plain_voice())));
        }
        Ok(Some(game))
    }

    /// Where the moves lead from `start`.
    pub(super) fn play_from(&self, start: Position) -> Result<Position, Failure> {
        let Some(game) = self.play(&start.board)? else { return Ok(start) };
        Ok(Position { deal: start.deal.filter(|_| game.steps.is_empty()), board: game.board })
    }
}
