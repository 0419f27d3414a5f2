//! The last words of a narration.

use super::Narrator;
use crate::coach::lesson::{Lesson, Theme};
use crate::coach::remarks::{Miss, Remark};
use crate::words::{Language, mistake, say};

impl Language {
    pub(crate) fn lesson_title(self) -> &'static str {
        self.pick("What this game teaches", "Lo que enseña esta partida")
    }
}

impl Narrator<'_> {
    /// What the win teaches, or else the losing move, or else the cards that were left lying.
    pub(super) fn lesson(&self) -> Option<String> {
        let language = self.voice.language;
        if let Some(Lesson { most_cells, theme }) = Lesson::of(self.line) {
            return Some(self.voice.sentences(self.use_of_cells(most_cells).into_iter().chain([self.theme(theme)])));
        }
        let loss = (0..self.line.steps.len()).find_map(|index| self.loss(index));
        let has_left_a_card =
            self.commentary.remarks.iter().any(|(_, remark)| matches!(remark, Remark::Miss(Miss::Home(_))));
        let morals = [
            loss.map(|loss| mistake::moral(loss.blunder.mistake, language)),
            has_left_a_card.then_some(language.pick(
                "A card that no other can need should go home at once.",
                "Una carta que ya no le hace falta a ninguna otra se sube en el acto.",
            )),
        ];
        morals.into_iter().flatten().map(String::from).reduce(|first, second| format!("{first} {second}"))
    }

    fn use_of_cells(&self, most: usize) -> Option<String> {
        let language = self.voice.language;
        let cells = self.line.start().rules().cells();
        Some(match most {
            _ if cells == 0 => return None,
            0 => say!(language, "it is won without a single cell", "se gana sin usar ni una celda"),
            _ if most == cells => say!(
                language,
                "at one point every cell is full, so each parked card needs a way out",
                "hay un momento en que se llenan todas las celdas, así que cada carta aparcada necesita una salida"
            ),
            1 => say!(
                language,
                "one cell is enough, if it is cleared again and again",
                "basta con una celda si se vacía una y otra vez"
            ),
            _ => say!(
                language,
                "{} cells are enough, and keeping the rest free is what lets runs move",
                "basta con {} celdas, y dejar libre el resto es lo que permite mover secuencias",
                language.number(most)
            ),
        })
    }

    fn theme(&self, theme: Theme) -> String {
        let language = self.voice.language;
        match theme {
            Theme::Patience { ace, number } => say!(
                language,
                "not every ace is urgent: {} waits until move {number}",
                "no todos los ases corren prisa: {} espera hasta el movimiento {number}",
                self.voice.the(ace)
            ),
            Theme::EmptyColumns { runs } if self.line.start().rules().cells() == 0 => say!(
                language,
                "an empty column doubles what can move: {} runs here could not move without one",
                "una columna vacía duplica lo que se puede mover: aquí hay {} secuencias que sin ella no pasarían",
                language.number(runs)
            ),
            Theme::EmptyColumns { runs } => say!(
                language,
                "an empty column doubles what can move: {} runs here are too long for the cells alone",
                "una columna vacía duplica lo que se puede mover: aquí hay {} secuencias que solo con las celdas no pasarían",
                language.number(runs)
            ),
            Theme::Building { builds, parks } if builds > parks && parks > 1 => say!(
                language,
                "build before you park: {builds} moves go onto another card, and only {parks} to a cell",
                "mejor construir que aparcar: {builds} movimientos van sobre otra carta, y solo {parks} a una celda"
            ),
            Theme::Building { .. } if self.line.start().rules().cells() == 0 => say!(
                language,
                "with no cells, find a place for each card before you dig beneath it",
                "sin celdas, busca sitio para cada carta antes de ir a por las que tapa"
            ),
            Theme::Building { parks: ..=1, .. } => {
                say!(
                    language,
                    "nearly all the work is done in the columns",
                    "casi todo el trabajo se hace en las columnas"
                )
            }
            Theme::Building { parks, .. } => say!(
                language,
                "a cell is for passing through: cards go in and out {parks} times",
                "las celdas son un sitio de paso: se usan {parks} veces"
            ),
        }
    }
}
