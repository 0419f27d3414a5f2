//! What is said about the solutions of a catalog.

use super::language::DEAL;
use super::{Voice, moves, name, say};
use crate::coach::{CatalogCheck, CatalogEntry};
use crate::game::playthrough::Ending;

impl CatalogEntry {
    /// A line that says what is wrong. It is empty if the moves win, and none is left over.
    pub fn text(&self, voice: Voice) -> String {
        let what = match &self.check {
            Ok(check) if check.game.ending == (Ending::Won { left_over: 0 }) => return String::new(),
            Ok(check) => {
                let advice = check.advice(voice).map(|advice| format!(" {advice}"));
                moves::ending(&check.game, voice) + &advice.unwrap_or_default()
            }
            Err(error) => say!(voice.language, "Unreadable: {}.", "Ilegible: {}.", error.message(voice)),
        };
        let (name, line) = (name(self.deal, voice.language), self.line);
        say!(voice.language, "{name}, at line {line}: {what}\n", "{name}, en la línea {line}: {what}\n")
    }
}

impl CatalogCheck {
    /// How many solutions win, and which deals have none.
    pub fn text(&self, voice: Voice) -> String {
        let language = voice.language;
        let [all, won, not_won, unreadable] =
            [self.solutions(), self.won, self.not_won, self.unreadable].map(|count| language.grouped(count));
        let mut text = match (self.won, self.solutions()) {
            (1, 1) => say!(language, "The one solution wins.", "La única solución gana."),
            _ if self.won == self.solutions() => {
                say!(language, "All {all} solutions win.", "Las {all} soluciones ganan.")
            }
            _ => say!(
                language,
                "Solutions: {all}. Won: {won}. Not won: {not_won}.",
                "Soluciones: {all}. Ganan: {won}. No ganan: {not_won}."
            ),
        };
        if self.unreadable > 0 {
            text += &say!(language, " Unreadable: {unreadable}.", " Ilegibles: {unreadable}.");
        }
        if self.without_moves > 0 {
            let count = language.counted(self.without_moves, DEAL);
            text += &say!(
                language,
                "\nThere are no moves to judge for {count}",
                "\nNo hay movimientos que juzgar en {count}"
            );
            let named = &self.first_without_moves;
            text.extend(
                named.iter().enumerate().map(|(index, deal)| format!("{} {deal}", if index == 0 { ":" } else { "" })),
            );
            text += if named.is_empty() {
                "."
            } else if named.len() as u64 == self.without_moves {
                ""
            } else {
                " ..."
            };
        }
        text + "\n"
    }
}
