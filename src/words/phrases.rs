//! The parts that the coach's sentences are made of: what a move does, what a card waits for, what room there is.

use super::language::{EMPTY_COLUMN, FREE_CELL, MOVE};
use super::{Language, Voice, say};
use crate::coach::facts::Need;
use crate::coach::line::Author;
use crate::game::card::ACE;
use crate::game::{Card, Place, Rules, Step};

/// A run of more cards is named by its two ends.
const LONGEST_LISTED_RUN: usize = 3;

/// The form of a verb.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    /// "park", "aparcamos": how a solution is told.
    Lesson,
    /// "you park", "aparcas": how a player's game is told.
    Player,
    /// "park", "aparcar": after "to" and the like.
    Infinitive,
    /// "parking", "aparcar": as the name of a move.
    Noun,
}

impl From<Author> for Form {
    fn from(author: Author) -> Form {
        match author {
            Author::Solver => Form::Lesson,
            Author::Player => Form::Player,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Verb {
    Park,
    Put,
    BringBack,
    /// From home.
    TakeBack,
    Move,
    SendHome,
}

impl Verb {
    fn of(step: &Step) -> Verb {
        match (step.from, step.to, step.onto) {
            (_, Place::Home, _) => Verb::SendHome,
            (Place::Home, ..) => Verb::TakeBack,
            (Place::Column(_), Place::Cell(_), _) => Verb::Park,
            (Place::Cell(_), _, Some(_)) => Verb::BringBack,
            (_, _, Some(_)) => Verb::Put,
            (_, _, None) => Verb::Move,
        }
    }

    fn word(self, form: Form, language: Language) -> &'static str {
        let ([plain, gerund], [we, you, infinitive]) = match self {
            Verb::Park => (["park", "parking"], ["aparcamos", "aparcas", "aparcar"]),
            Verb::Put => (["put", "putting"], ["ponemos", "pones", "poner"]),
            Verb::BringBack => (["bring", "bringing"], ["bajamos", "bajas", "bajar"]),
            Verb::TakeBack => (["take", "taking"], ["bajamos", "bajas", "bajar"]),
            Verb::Move => (["move", "moving"], ["llevamos", "llevas", "llevar"]),
            Verb::SendHome => (["send", "sending"], ["subimos", "subes", "subir"]),
        };
        match form {
            Form::Lesson => language.pick(plain, we),
            Form::Player => language.pick(plain, you),
            Form::Infinitive => language.pick(plain, infinitive),
            Form::Noun => language.pick(gerund, infinitive),
        }
    }
}

impl Voice {
    /// "put 9H on TS".
    pub(super) fn deed(self, step: &Step, form: Form) -> String {
        self.deeds(&[step], form)
    }

    /// "park KS and 3D, then put 9H on TS": a few moves in one breath, with no verb said twice in a row.
    pub(super) fn deeds(self, steps: &[&Step], form: Form) -> String {
        let language = self.language;
        let clause = |alike: &[&Step]| {
            let objects: Vec<String> = alike.iter().map(|step| self.object(step)).collect();
            format!("{} {}", Verb::of(alike[0]).word(form, language), language.all_of(&objects))
        };
        let clauses: Vec<String> = steps.chunk_by(|a, b| Verb::of(a) == Verb::of(b)).map(clause).collect();
        let joined = match &clauses[..] {
            // One of the two has an "and" of its own.
            [first, second] if steps.len() > 2 => say!(language, "{first}, then {second}", "{first}, y luego {second}"),
            _ => language.all_of(&clauses),
        };
        if form == Form::Player { say!(language, "you {joined}", "{joined}") } else { joined }
    }

    /// What follows the verb.
    fn object(self, step: &Step) -> String {
        let language = self.language;
        let cards = self.moved(&step.cards);
        let to = language.place(step.to);
        match (Verb::of(step), step.onto.map(|parent| self.the(parent)), step.to) {
            (Verb::Park, ..) => cards,
            (Verb::SendHome, ..) => say!(language, "{cards} home", "{cards}"),
            (Verb::TakeBack, Some(parent), _) => {
                say!(language, "{cards} back from home onto {parent}", "{cards} de su base sobre {parent}")
            }
            (Verb::TakeBack, None, _) => say!(language, "{cards} back from home to {to}", "{cards} de su base a {to}"),
            (Verb::BringBack, Some(parent), _) => {
                say!(language, "{cards} back onto {parent}", "{cards} sobre {parent}")
            }
            (_, Some(parent), _) => say!(language, "{cards} on {parent}", "{cards} sobre {parent}"),
            (_, None, Place::Column(_)) => say!(language, "{cards} into empty {to}", "{cards} al hueco de {to}"),
            (_, None, _) => say!(language, "{cards} to {to}", "{cards} a {to}"),
        }
    }

    /// A card or a run, in a sentence.
    pub(super) fn moved(self, cards: &[Card]) -> String {
        match *cards {
            [card] => self.the(card),
            [head, .., tail] if cards.len() > LONGEST_LISTED_RUN => self.run_between(head, tail),
            _ => say!(self.language, "{}", "la secuencia {}", self.run(cards)),
        }
    }

    pub(super) fn run_between(self, head: Card, tail: Card) -> String {
        say!(self.language, "the run from {} to {}", "la secuencia de {} a {}", self.the(head), self.the(tail))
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
    /// "three free cells and one empty column"; `None` if there is neither.
    pub(super) fn room(self, free_cells: usize, empty_columns: usize) -> Option<String> {
        let counts = [(free_cells, FREE_CELL), (empty_columns, EMPTY_COLUMN)];
        let parts: Vec<String> =
            counts.into_iter().filter(|&(count, _)| count > 0).map(|(count, noun)| self.spelled(count, noun)).collect();
        (!parts.is_empty()).then(|| self.all_of(&parts))
    }

    /// "three moves".
    pub(super) fn moves(self, count: usize) -> String {
        if count == 1 { say!(self, "one move", "un movimiento") } else { self.spelled(count, MOVE) }
    }

    /// "three moves later".
    pub(super) fn later(self, steps: usize) -> String {
        match steps {
            1 => say!(self, "on the next move", "en el movimiento siguiente"),
            _ => say!(self, "{} later", "{} después", self.moves(steps)),
        }
    }
}
