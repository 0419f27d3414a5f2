//! The parts that the coach's sentences are made of: the name of a move, what it gains, what a card waits for.

use super::language::MOVE;
use super::{Language, Voice, say};
use crate::coach::facts::{Gain, Need, Purpose};
use crate::coach::line::Line;
use crate::game::card::ACE;
use crate::game::{Card, Fill, Place, Rules, Step};

/// A run of more cards is named by its two ends.
const LONGEST_LISTED_RUN: usize = 3;

/// The form of a verb.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    /// "park", "aparcar": after "to" and the like.
    Infinitive,
    /// "parking", "aparcar": as the name of a move.
    Noun,
}

/// How much is said of what a move gains.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Gains {
    /// What it opens at once, if the game then uses that.
    Opening,
    /// Also what it digs for.
    Aim,
    /// Whatever there is, for a move that is told by itself.
    Any,
}

impl Voice {
    /// "put 9H on TS".
    pub(super) fn deed(self, step: &Step, form: Form) -> String {
        let language = self.language;
        let (cards, to) = (self.moved(&step.cards), language.place(step.to));
        let verb = |plain, gerund, spanish| language.pick(if form == Form::Noun { gerund } else { plain }, spanish);
        match (step.to, step.onto.map(|parent| self.the(parent))) {
            (Place::Home, _) => say!(language, "{} {cards} home", "{} {cards}", verb("send", "sending", "subir")),
            (Place::Cell(_), _) if matches!(step.from, Place::Column(_)) => {
                format!("{} {cards}", verb("park", "parking", "aparcar"))
            }
            (_, Some(parent)) => {
                say!(language, "{} {cards} on {parent}", "{} {cards} sobre {parent}", verb("put", "putting", "poner"))
            }
            (_, None) => say!(language, "{} {cards} to {to}", "{} {cards} a {to}", verb("move", "moving", "llevar")),
        }
    }

    /// "uncovers KS for QD": what the step at `index` does for the rest of its line.
    pub(super) fn gain(self, line: &Line, index: usize, gains: Gains) -> Option<String> {
        let (language, facts, after) = (self.language, &line.steps[index], &line.boards[index + 1]);
        let column = language.place(facts.step.from);
        let uncovers = |what: String| say!(language, "uncovers {what}", "deja al descubierto {what}");
        let place_for = |card| say!(language, "makes a place for {}", "hace sitio para {}", self.the(card));
        let wanted = |gain| match gain {
            Gain::Home(card) => self.the(card),
            Gain::Parent { parent, child } if child == facts.card() => {
                say!(language, "{}, where it will go later", "{}, donde irá después", self.the(parent))
            }
            Gain::Parent { parent, child } => {
                say!(language, "{} for {}", "{} para {}", self.the(parent), self.the(child))
            }
            Gain::Column => column.clone(),
        };
        if facts.empties_column() && after.fillable_columns() > 0 && !facts.fills_column() {
            return Some(say!(language, "empties {column}", "vacía {column}"));
        }
        let is_aim_told = gains != Gains::Opening;
        Some(match (facts.purpose, facts.follower) {
            (Some(Purpose { gain, in_the_way: 0 }), _) => uncovers(wanted(gain)),
            (Some(Purpose { gain: Gain::Column, .. }), _) if is_aim_told && after.rules().fill() != Fill::Nothing => {
                say!(language, "helps to empty {column}", "ayuda a vaciar {column}")
            }
            (Some(Purpose { gain, .. }), _) if is_aim_told && gain != Gain::Column => {
                say!(language, "helps to dig out {}", "ayuda a desenterrar {}", wanted(gain))
            }
            (_, Some(follower)) if facts.fills_column() && matches!(facts.step.from, Place::Cell(_)) => {
                place_for(follower)
            }
            _ if gains != Gains::Any => return None,
            _ if matches!(facts.step.from, Place::Cell(_)) && !matches!(facts.step.to, Place::Cell(_)) => {
                say!(language, "frees a cell", "libera una celda")
            }
            (_, Some(follower)) => place_for(follower),
            _ if facts.goes_home() => {
                let next = self.the(after.next_home(facts.card().suit())?);
                say!(language, "opens the way home for {next}", "abre la base para {next}")
            }
            _ => uncovers(self.the(facts.reveals?)),
        })
    }

    /// A card or a run, in a sentence.
    pub(super) fn moved(self, cards: &[Card]) -> String {
        match *cards {
            [card] => self.the(card),
            [head, .., tail] if cards.len() > LONGEST_LISTED_RUN => {
                say!(self.language, "the run from {} to {}", "la secuencia de {} a {}", self.the(head), self.the(tail))
            }
            _ => say!(self.language, "the run {}", "la secuencia {}", self.run(cards)),
        }
    }

    /// "a red four": what follows "waits for".
    pub(super) fn awaited(self, rules: Rules, card: Card, need: Need) -> String {
        let language = self.language;
        match need {
            Need::Parent => language.parent(rules, card),
            Need::Home(before) if before.rank() == ACE => say!(language, "its ace", "que suba su as"),
            Need::Home(before) => say!(language, "{} to go home", "que suba {}", self.the(before)),
            Need::EmptyColumn => say!(language, "an empty column", "que se vacíe una columna"),
        }
    }

    /// Sentences from their words.
    pub(super) fn sentences(self, words: impl IntoIterator<Item = String>) -> String {
        words.into_iter().map(|words| self.language.sentence(&words)).collect::<Vec<_>>().join(" ")
    }
}

impl Language {
    /// A [gain](Voice::gain) as a sentence of its own.
    pub(super) fn that(self, gain: &str) -> String {
        say!(self, "that {gain}", "eso {gain}")
    }

    /// "three moves".
    pub(super) fn moves(self, count: usize) -> String {
        if count == 1 { say!(self, "one move", "un movimiento") } else { self.spelled(count, MOVE) }
    }
}
