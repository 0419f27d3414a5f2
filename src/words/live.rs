//! What is said of a game that is being played.

use std::fmt;

use super::hint::{cannot_be_won, prospect, won};
use super::{Voice, kpat, moves, obstacles, proviso, say};
use crate::coach::live::Fault;
use crate::coach::{BadMoves, LiveGame, Standing};
use crate::game::{Move, Step};
use crate::text::moves::write_unbroken;

impl LiveGame {
    /// The deal, the rules, and how many moves have been played.
    pub(crate) fn title(&self, voice: Voice) -> String {
        let title = self.start().title(voice);
        match self.moves().len() {
            0 => title,
            played => say!(voice.language, "{title}, after move {played}", "{title}, tras el movimiento {played}"),
        }
    }

    /// The board under that title.
    pub fn text(&self, voice: Voice) -> String {
        voice.drawing(&self.title(voice), self.board())
    }

    /// The [last steps](LiveGame::last_steps), in a line or two.
    pub fn last_steps_text(&self, voice: Voice) -> String {
        let line = |steps: &[_]| match steps {
            [step @ Step { automatic: false, .. }] => done(voice.language.pick("Moved ", "Has movido "), step, voice),
            _ => super::automatic(steps, voice) + "\n",
        };
        self.last_steps().chunk_by(|a, b| a.automatic && b.automatic).map(line).collect()
    }

    /// A line that says that the last so many moves have been taken back.
    pub fn taken_back_text(&self, count: usize, voice: Voice) -> String {
        let language = voice.language;
        match self.next_to_redo().filter(|_| count == 1) {
            Some(step) => {
                let (cards, place) = (voice.moved(&step.cards), language.place(step.from));
                language.sentence(&say!(
                    language,
                    "took back one move: {cards} is back in {place}",
                    "has deshecho un movimiento: {cards} vuelve a estar en {place}"
                )) + "\n"
            }
            None => say!(language, "Took back {}.\n", "Has deshecho {}.\n", language.moves(count)),
        }
    }

    /// The moves so far and those that can be played now, in notation.
    pub fn moves_listing(&self, voice: Voice) -> String {
        let (language, board) = (voice.language, self.board());
        let all: Vec<Move> = self.steps().iter().map(Move::from).collect();
        let legal = board.distinct_moves().into_iter().map(|legal| write_unbroken(board, &[legal], voice.notation));
        let or_none = |moves: String| if moves.is_empty() { language.pick("none", "ninguno").into() } else { moves };
        voice.rows(&[
            (
                language.pick("Played", "Jugados"),
                or_none(write_unbroken(&self.start().board, &all, voice.notation).replace('\n', ", ")),
            ),
            (language.pick("Possible", "Posibles"), or_none(legal.collect::<Vec<_>>().join(", "))),
        ])
    }
}

fn done(verb: &str, step: &Step, voice: Voice) -> String {
    let mut text = verb.to_owned();
    super::write_route(step, voice, &mut text);
    text + ".\n"
}

impl Standing {
    /// The verdict and then what stands in the way, a paragraph for each.
    pub fn text(&self, voice: Voice) -> String {
        let language = voice.language;
        let verdict = match self.winnable() {
            _ if self.board.is_won() => won(language),
            Ok(false) => say!(language, "{} This is proved.", "{} Está demostrado.", cannot_be_won(language)),
            other => prospect(other, voice),
        };
        let provisos = [proviso(self.verdict.assumes_cards_stay_home(), language), kpat::guess(&self.board, voice)];
        let provisos = provisos.into_iter().flatten().collect();
        let paragraphs = [vec![verdict], provisos, obstacles::of(&self.board, &self.verdict, voice)].concat();
        voice.answer(self.winnable().ok(), &paragraphs)
    }
}

impl BadMoves {
    /// The cause, as part of a sentence.
    pub fn message(&self, voice: Voice) -> String {
        match &self.0 {
            Fault::Unreadable(error) => {
                let message = error.message(voice);
                // One line needs no number.
                message.strip_prefix(voice.language.pick("line 1: ", "línea 1: ")).unwrap_or(&message).into()
            }
            Fault::Illegal(refused) => match &**refused {
                (refusal, board) if refusal.written.number == 1 => moves::reason(refusal.reason, board, voice),
                (refusal, board) => moves::refusal(refusal, board, voice),
            },
        }
    }
}

impl fmt::Display for BadMoves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message(Voice::default()))
    }
}

impl std::error::Error for BadMoves {}
