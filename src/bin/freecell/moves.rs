//! The options that give moves, and say how moves are written.

use std::path::Path;

use super::exit::Failure;
use super::options::named;
use super::{input, voice};
use freecell::text::{self, Notation, StatedRules};
use freecell::{Deal, Move, Playthrough, Position, coach};

#[derive(clap::Args)]
#[command(next_help_heading = "Moves")]
pub(super) struct MovesArgs {
    /// Moves to play from the position, such as "3a 32 7b" or "6S to cell, 2H home"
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
        self.text().map(|moves| self.play_text(moves, start)).transpose()
    }

    /// The one legal move that the value of an option gives.
    pub(super) fn one_move(&self, option: &'static str, text: &str, position: &Position) -> Result<Move, Failure> {
        let game = self.play_text(MovesText { source: option.into(), text: text.into() }, position)?;
        if let [only] = game.players_moves()[..] { Ok(only) } else { Err(Failure::NotOneMove(option)) }
    }

    fn play_text(&self, MovesText { source, text }: MovesText, start: &Position) -> Result<Playthrough, Failure> {
        let check =
            coach::check_moves(start, &text, self.notation()).map_err(|cause| Failure::Moves(source.clone(), cause))?;
        match check.game().illegal_move_text(voice::plain()) {
            Some(why) => Err(Failure::IllegalMove { source_name: source, why, advice: check.advice(voice::plain()) }),
            None => Ok(check.game().clone()),
        }
    }
}

impl MovesText {
    /// The moves in a file. Of a catalog, only the part about `deal` is kept.
    pub(super) fn read(path: &Path, deal: Option<Deal>) -> Result<MovesText, Failure> {
        let source = input::name(path);
        match text::read_moves_of_deal(input::open(path)?, deal) {
            Ok(text) => Ok(MovesText { source, text }),
            Err(cause) => Err(Failure::Moves(source, cause)),
        }
    }

    /// The rules that the moves of `deal` state.
    pub(super) fn stated_rules(&self, deal: Option<Deal>) -> Result<StatedRules, Failure> {
        let stated = text::moves_of_deal(&self.text, deal).and_then(|text| text::stated_rules(&text));
        stated.map_err(|cause| Failure::Moves(self.source.clone(), cause))
    }
}
