//! The last words of a narration.

use super::Narrator;
use crate::coach::lesson::Lesson;
use crate::words::{Language, mistake, say};

impl Language {
    pub(crate) fn lesson_title(self) -> &'static str {
        self.pick("What this game teaches", "Lo que enseña esta partida")
    }
}

impl Narrator<'_> {
    /// What the win teaches, or else the losing move. Most games have no lesson of their own, and get none.
    pub(super) fn lesson(&self) -> Option<String> {
        let language = self.voice.language;
        let Some(lesson) = Lesson::of(self.line) else {
            let loss = (0..self.line.steps.len()).find_map(|index| self.loss(index))?;
            return Some(mistake::moral(loss.blunder.mistake, language).into());
        };
        Some(language.sentence(&match lesson {
            Lesson::NoCell => say!(
                language,
                "look for a place in the columns before you use a cell: this game is won without a single one",
                "busca sitio en las columnas antes de usar una celda: esta partida se gana sin usar ninguna"
            ),
            Lesson::Patience { ace, number } => say!(
                language,
                "not every ace is urgent: {} waits until move {number}",
                "no todos los ases corren prisa: {} espera hasta el movimiento {number}",
                self.voice.the(ace)
            ),
        }))
    }
}
