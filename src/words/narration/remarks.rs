//! The sentences for what a teacher would point out at a move.

use super::Narrator;
use crate::coach::conclusion::Loss;
use crate::coach::remarks::Remark;
use crate::coach::temptations::Temptation;
use crate::words::phrases::Form;
use crate::words::{mistake, review, say};

impl Narrator<'_> {
    /// What is said before a step, of a move that is not played.
    pub(super) fn temptation(&self, index: usize) -> Option<String> {
        let (voice, language) = (self.voice, self.voice.language);
        let Temptation { step, frees, mistake } =
            self.commentary.remarks_on(index).find_map(|remark| match remark {
                Remark::Temptation(temptation) => Some(temptation),
                _ => None,
            })?;
        let deed = voice.deed(step, Form::Infinitive);
        let lure =
            frees.map_or(String::new(), |card| say!(language, " to free {}", " para liberar {}", voice.the(card)));
        let why = mistake::gist(*mistake, step, self.line.start().rules(), voice)?;
        Some(say!(
            language,
            "it is tempting to {deed}{lure}, but that loses the game: {why}",
            "dan ganas de {deed}{lure}, pero así se pierde la partida: {why}"
        ))
    }

    pub(super) fn loss(&self, index: usize) -> Option<&Loss> {
        self.commentary
            .remarks_on(index)
            .find_map(|remark| if let Remark::Loss(loss) = remark { Some(&**loss) } else { None })
    }

    /// `text`, which ends with the step at `index`, and why that step loses the game if it does.
    pub(super) fn with_blame(&self, index: usize, text: String) -> String {
        match self.loss(index) {
            Some(loss) => format!("{text} {}", review::blame(loss, self.voice)),
            None => text,
        }
    }

    /// The chances that a step misses.
    pub(super) fn misses(&self, index: usize) -> impl Iterator<Item = String> {
        self.commentary.remarks_on(index).filter_map(move |remark| match *remark {
            Remark::Miss(miss) => Some(mistake::miss(miss, self.line.steps[index].card(), self.voice)),
            Remark::Temptation(_) | Remark::Loss(_) => None,
        })
    }
}
