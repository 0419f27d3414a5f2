//! What is said of a game that is being played.

use std::fmt;

use super::hint::{cannot_be_won, prospect, won};
use super::{Voice, kpat, moves, obstacles, proviso, say};
use crate::coach::live::Fault;
use crate::coach::{BadMoves, LiveGame, Standing};
use crate::game::Step;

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
            [step @ Step { automatic: false, .. }] => super::step(step, voice) + "\n",
            _ => super::automatic(steps, voice) + "\n",
        };
        self.last_steps().chunk_by(|a, b| a.automatic && b.automatic).map(line).collect()
    }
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
