//! Reads the board, and says what was assumed.

use std::error::Error;
use std::path::Path;

use super::flags::Flags;
use crate::exit::Failure;
use crate::{input, output, voice};
use freecell::text::Notation;
use freecell::text::fc_solve::Refusal;
use freecell::{Board, Runs};

pub(super) fn read(flags: &Flags) -> Result<Board, Box<dyn Error>> {
    let mut request = flags.request.clone();
    // Plain standard notation cannot say how many cards go into an empty column.
    request.moves_single_cards |= request.notation == Some(Notation::Standard);
    // A game that is not played is refused before anybody has to type its board.
    request.rules()?;

    let path = flags.board.as_deref().unwrap_or(Path::new("-"));
    let source = input::name(path);
    let reading = match request.read_board(&input::read_board_text(path)?) {
        Ok(reading) => reading,
        Err(Refusal::Board(cause)) => return Err(Failure::Board(source, cause).into()),
        Err(cause) => return Err(format!("{source}: {cause}").into()),
    };
    for note in &reading.notes {
        output::warning(format_args!("{source}: {}", note.message(voice::plain())));
    }
    if request.moves_single_cards && reading.board.rules().runs() == Runs::Whole {
        output::warning("in this game a run is no shorthand for single cards, so the solution may move runs");
    }
    Ok(reading.board)
}
