//! The sentences around the moves: the aces, and the title and closing of each phase.

use std::cmp::Reverse;

use super::Narrator;
use crate::coach::explain::{self, Ace, Goal, Phase};
use crate::game::{Board, Card, Place, Suit};
use crate::words::language::CARD;
use crate::words::{Language, Voice, say};

/// A closing points out the longest run from this length on.
const NOTABLE_RUN: usize = 4;

pub(super) fn opening(board: &Board, voice: Voice) -> String {
    let where_they_are = voice.language.sentence(&aces(&explain::aces(board), voice));
    say!(voice.language, "First, the aces. {where_they_are}", "Antes de nada, los ases. {where_they_are}")
}

/// Where each ace is, and how many cards lie on it.
pub(crate) fn aces(aces: &[Ace], voice: Voice) -> String {
    let language = voice.language;
    if aces.iter().all(|ace| ace.place == Place::Home) {
        return say!(language, "all four are home", "los cuatro están en su base");
    }
    let located = |ace: &Ace| {
        let (card, place) = (voice.the(ace.card), language.place(ace.place));
        match (ace.place, ace.covered_by) {
            (Place::Home, _) => say!(language, "{card} is home", "{card} ya está en su base"),
            (_, 0) => say!(language, "{card} is free in {place}", "{card} está libre en {place}"),
            (_, cover) => {
                say!(
                    language,
                    "{card} is under {} in {place}",
                    "{card} tiene {} encima en {place}",
                    language.spelled(cover, CARD)
                )
            }
        }
    };
    language.all_of(&aces.iter().map(located).collect::<Vec<_>>())
}

impl<'a> Narrator<'a> {
    pub(super) fn title(&mut self, goal: Goal) -> String {
        let language = self.voice.language;
        language.heading(&match goal {
            Goal::PlayFreeCards => say!(language, "take what is free", "subir lo que ya está libre"),
            Goal::DigOut(card) => {
                let card = language.name(card);
                vary!(
                    self,
                    ["dig out {card}", "get to {card}", "free {card}"],
                    ["desenterrar {card}", "llegar a {card}", "liberar {card}"]
                )
            }
            Goal::EmptyColumn(column) => say!(language, "empty {}", "vaciar {}", language.place(column)),
            Goal::FreeCells => say!(language, "make room in the cells", "recuperar celdas libres"),
            Goal::BuildOn(card) => say!(language, "build on {}", "formar una secuencia desde {}", language.name(card)),
            Goal::SetAside => say!(language, "set cards aside", "apartar cartas"),
            Goal::Finish => say!(language, "bring them all home", "subirlo todo"),
        })
    }

    /// The state of the foundations and the cells, and the longest run if it is news or the game stops here.
    pub(super) fn closing(&mut self, Phase { board, steps, .. }: &'a Phase) -> String {
        let language = self.voice.language;
        if board.is_won() {
            return say!(
                language,
                "Every card is home: the game is won.",
                "Todas las cartas están en su base: partida ganada."
            );
        }
        let mut sentences = vec![format!("{}; {}", foundations(board, language), self.cells(board))];
        let run = |place| &board.cards_at(place)[board.cards_at(place).len() - board.run_length(place)..];
        if let Some((place, run)) = board.places().map(|place| (place, run(place))).max_by_key(|(_, run)| run.len())
            && run.len() >= NOTABLE_RUN
            && (std::mem::replace(&mut self.noted_run, run) != run || steps.end == self.game.steps.len())
        {
            let (place, head, tail) = (language.place(place), language.name(run[0]), language.name(run[run.len() - 1]));
            sentences.push(vary!(
                self,
                [
                    "{place} holds a run from {head} to {tail}",
                    "the longest run, in {place}, goes from {head} to {tail}"
                ],
                [
                    "en {place} hay una secuencia de {head} a {tail}",
                    "la secuencia más larga, en {place}, va de {head} a {tail}"
                ],
            ));
        }
        self.paragraph(&sentences)
    }

    fn cells(&self, board: &Board) -> String {
        let language = self.voice.language;
        let parked: Vec<Card> = board.cells().iter().flatten().copied().collect();
        let (cards, free) = (self.voice.all_of(&parked), language.number(board.free_cells()));
        match (parked.len(), board.free_cells()) {
            (0, _) => say!(language, "no cell is in use", "no hay ninguna celda en uso"),
            (_, 0) => say!(language, "the cells are full, with {cards}", "las celdas están llenas, con {cards}"),
            _ => say!(
                language,
                "the cells hold {cards}, with {free} free",
                "las celdas guardan {cards}, y hay {free} sin ocupar"
            ),
        }
    }
}

/// "spades and diamonds are at three, and hearts at the ace".
fn foundations(board: &Board, language: Language) -> String {
    let mut started: Vec<Suit> = Suit::ALL.into_iter().filter(|&suit| board.foundation(suit) > 0).collect();
    started.sort_by_key(|&suit| Reverse(board.foundation(suit)));
    let levels =
        started.chunk_by(|&a, &b| board.foundation(a) == board.foundation(b)).enumerate().map(|(index, suits)| {
            let height = language.height(board.foundation(suits[0]));
            let article = |suit| language.pick("", if suit == Suit::Spades { "las " } else { "los " });
            let suits: Vec<String> =
                suits.iter().map(|&suit| format!("{}{}", article(suit), language.suit(suit))).collect();
            let suits = language.all_of(&suits);
            match index {
                0 => say!(language, "{suits} are at {height}", "en las bases, {suits} van por {height}"),
                _ => say!(language, "{suits} at {height}", "{suits} por {height}"),
            }
        });
    match levels.collect::<Vec<_>>().join(", ") {
        none if none.is_empty() => say!(language, "no card is home yet", "aún no ha subido ninguna carta"),
        levels => levels,
    }
}
