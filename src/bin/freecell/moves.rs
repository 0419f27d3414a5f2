//! The options that give moves, and say how moves are written.

use super::exit::Failure;
use super::options::named;
use super::voice;
use freecell::text::{self, Notation};
use freecell::{Playthrough, Position};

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

impl MovesArgs {
    pub(super) fn notation(&self) -> Option<Notation> {
        self.notation.notation
    }

    pub(super) fn text(&self) -> Option<MovesText> {
        let text = self.moves.clone()?;
        Some(MovesText { source: "--moves".into(), text })
    }

    /// The game that the moves make, if any are given. An illegal one is bad input.
    pub(super) fn play(&self, start: &Position) -> Result<Option<Playthrough>, Failure> {
        let Some(MovesText { source, text }) = self.text() else { return Ok(None) };
        let moves = text::read_moves(&text, self.notation(), start.board.rules());
        let game = Playthrough::new(start, &moves.map_err(|cause| Failure::Moves(source, cause))?);
        game.illegal_move_text(voice::plain()).map_or(Ok(Some(game)), |why| Err(Failure::IllegalMove(why)))
    }
}
