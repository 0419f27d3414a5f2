//! The sentences around the moves: the aces, and the title, plan and closing of each phase.

use std::cmp::Reverse;

use super::Narrator;
use crate::coach::explain::{self, Ace};
use crate::coach::facts::Facts;
use crate::coach::line::Author;
use crate::coach::phases::{Goal, Hitch, Phase};
use crate::game::card::ACE;
use crate::game::{Board, Card, Fill, Place, Suit};
use crate::words::language::CARD;
use crate::words::{Voice, say};

/// A closing points out a run from this length on.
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
            (_, cover) => say!(language, "{} in {place}", "{} en {place}", under(ace.card, cover, voice)),
        }
    };
    language.all_of(&aces.iter().map(located).collect::<Vec<_>>())
}

impl Narrator<'_> {
    /// What a phase is for, in the infinitive.
    pub(super) fn goal(&self, phase: &Phase) -> String {
        let language = self.voice.language;
        match phase.goal {
            Goal::PlayFreeCards => say!(language, "take what is free", "subir lo que ya está libre"),
            Goal::DigOut(card) if self.start_of(phase).locate(card).1 == 1 => {
                say!(language, "free {}", "liberar {}", language.name(card))
            }
            Goal::DigOut(card) => say!(language, "dig out {}", "desenterrar {}", language.name(card)),
            Goal::EmptyColumn(column) => say!(language, "empty {}", "vaciar {}", language.place(column)),
            Goal::FreeCells => say!(language, "make room in the cells", "recuperar celdas libres"),
            Goal::BuildOn(card) => say!(language, "build on {}", "formar una secuencia sobre {}", language.name(card)),
            Goal::SetAside => say!(language, "set cards aside", "apartar cartas"),
            Goal::Finish => say!(language, "bring them all home", "subirlo todo"),
        }
    }

    /// What stands in the way of a phase's goal, and what room there is for the work.
    pub(super) fn plan(&self, phase: &Phase) -> String {
        let voice = self.voice;
        let language = voice.language;
        let board = self.start_of(phase);
        let (obstacle, in_the_way) = match phase.goal {
            Goal::DigOut(card) => {
                let (place, cover) = board.locate(card);
                // The opening has said where the aces are.
                let place = say!(language, " in {}", " en {}", language.place(place));
                (under(card, cover, voice) + if card.rank() == ACE { "" } else { &place }, cover)
            }
            Goal::EmptyColumn(column) => {
                let cards = language.spelled(board.cards_at(column).len(), CARD);
                (say!(language, "{} holds {cards}", "{} tiene {cards}", language.place(column)), 0)
            }
            Goal::FreeCells => return voice.sentences([parked(board, voice)].into_iter().chain(self.hitch(phase))),
            Goal::BuildOn(_) | Goal::SetAside => return voice.sentences(self.outlook(phase)),
            Goal::PlayFreeCards | Goal::Finish => return String::new(),
        };
        let have = match self.line.author {
            Author::Solver => language.pick("we have", "tenemos"),
            Author::Player => language.pick("you have", "tienes"),
        };
        let sentence = match language.room(board.free_cells(), board.fillable_columns()) {
            None if board.rules().cells() == 0 && board.rules().fill() == Fill::Nothing => obstacle,
            None => say!(language, "{obstacle}, and there is no room to spare", "{obstacle}, y no queda ningún hueco"),
            Some(room) if in_the_way > board.free_cells() && board.fillable_columns() == 0 => {
                say!(language, "{obstacle}, and {have} only {room}", "{obstacle}, y solo {have} {room}")
            }
            Some(_) if self.has_same_room_as_before(phase) => obstacle,
            Some(room) => say!(language, "{obstacle}, and {have} {room}", "{obstacle}, y {have} {room}"),
        };
        voice.sentences([sentence].into_iter().chain(self.hitch(phase)))
    }

    /// Whether the plan of the phase before has named the same room.
    fn has_same_room_as_before(&self, phase: &Phase) -> bool {
        let room = |phase| (self.start_of(phase).free_cells(), self.start_of(phase).fillable_columns());
        let before = self.commentary.phases.iter().find(|other| other.steps.end == phase.steps.start);
        before.is_some_and(|before| {
            matches!(before.goal, Goal::DigOut(_) | Goal::EmptyColumn(_)) && room(before) == room(phase)
        })
    }

    /// The card that a phase with no prize of its own leads up to.
    fn outlook(&self, phase: &Phase) -> Option<String> {
        let language = self.voice.language;
        let next_home = self.line.steps[phase.steps.start..].iter().find(|facts| facts.goes_home())?.card();
        let cover = Some(self.start_of(phase).locate(next_home).1).filter(|&cover| cover > 0)?;
        Some(say!(
            language,
            "the next card home will be {}, now under {}, but the columns come first",
            "la próxima carta en subir será {}, que ahora tiene {} encima, pero antes hay que ordenar las columnas",
            self.voice.the(next_home),
            language.spelled(cover, CARD)
        ))
    }

    fn hitch(&self, phase: &Phase) -> Option<String> {
        let language = self.voice.language;
        let Hitch { child, parent, cover } = phase.hitch?;
        let [child, parent] = [child, parent].map(|card| self.voice.the(card));
        let whereabouts = match cover {
            0 => say!(language, "is in a cell", "está en una celda"),
            _ => say!(language, "is under {}", "tiene {} encima", language.spelled(cover, CARD)),
        };
        Some(say!(
            language,
            "{child} needs {parent}, which {whereabouts}",
            "{child} necesita {parent}, que {whereabouts}"
        ))
    }

    /// What a phase has gained or, where a game stops, how it stands.
    pub(super) fn closing(&self, phase: &Phase) -> String {
        let voice = self.voice;
        let before = self.start_of(phase);
        let after = &self.line.boards[phase.steps.end];
        let is_only_finish_left = self.line.steps[phase.steps.end..].iter().all(Facts::goes_home);
        if is_only_finish_left && self.line.end().is_won() {
            return String::new();
        }
        let stops_here = phase.steps.end == self.line.steps.len();
        let suits: Vec<Suit> = match phase.goal {
            _ if stops_here => Suit::ALL.into(),
            Goal::DigOut(card) if after.foundation(card.suit()) > card.rank() => vec![card.suit()],
            _ => Vec::new(),
        };
        let is_new = |place: Place| !before.cards_at(place).is_empty() && phase.goal != Goal::EmptyColumn(place);
        let is_emptied = |&place: &Place| {
            after.fillable_columns() > 0 && after.cards_at(place).is_empty() && (stops_here || is_new(place))
        };
        let emptied: Vec<Place> = (0..after.rules().columns() as u8).map(Place::Column).filter(is_emptied).collect();
        let has_won_cells = after.free_cells() > before.free_cells();
        let tells_cells = after.rules().cells() > 0 && (stops_here || has_won_cells);

        let mut clauses = Vec::from_iter(foundations(after, suits, voice));
        clauses.extend(empty_columns(&emptied, voice));
        clauses.extend(tells_cells.then(|| parked(after, voice)));
        let mut sentences = Vec::from_iter((!clauses.is_empty()).then(|| voice.language.clauses(&clauses)));
        let runs = after.places().map(|place| (place, after.run_at(place)));
        let is_news = |(_, run): &(Place, &[Card])| {
            run.len() >= NOTABLE_RUN && (stops_here || phase.goal == Goal::BuildOn(run[0]))
        };
        if let Some((place, run)) = runs.filter(is_news).max_by_key(|(_, run)| run.len()) {
            let language = voice.language;
            let [head, tail] = [run[0], run[run.len() - 1]].map(|card| voice.the(card));
            let place = language.place(place);
            sentences.push(say!(
                language,
                "{place} has a run from {head} to {tail}",
                "{place} tiene una secuencia de {head} a {tail}"
            ));
        }
        voice.sentences(sentences)
    }

    fn start_of(&self, phase: &Phase) -> &Board {
        &self.line.boards[phase.steps.start]
    }
}

/// "AC is under two cards".
pub(super) fn under(card: Card, cover: usize, voice: Voice) -> String {
    say!(voice.language, "{} is under {}", "{} tiene {} encima", voice.the(card), voice.language.spelled(cover, CARD))
}

fn parked(board: &Board, voice: Voice) -> String {
    let language = voice.language;
    let cards: Vec<Card> = board.cells().iter().flatten().copied().collect();
    let listed = voice.all_of(&cards);
    match cards.len() {
        0 => say!(language, "every cell is free", "no hay ninguna celda ocupada"),
        1 => say!(language, "only {listed} is parked", "en las celdas solo está {listed}"),
        _ if board.free_cells() == 0 => say!(language, "{listed} fill the cells", "{listed} llenan las celdas"),
        _ => say!(language, "{listed} are parked", "en las celdas están {listed}"),
    }
}

fn empty_columns(columns: &[Place], voice: Voice) -> Option<String> {
    let language = voice.language;
    match columns {
        [] => None,
        [column] => Some(say!(language, "column {column} is empty", "la columna {column} está vacía")),
        _ => Some(say!(language, "columns {} are empty", "las columnas {} están vacías", language.all_of(columns))),
    }
}

/// "spades and diamonds are up to the three, and AH is home".
fn foundations(board: &Board, mut suits: Vec<Suit>, voice: Voice) -> Option<String> {
    let language = voice.language;
    suits.retain(|&suit| board.foundation(suit) > 0);
    suits.sort_by_key(|&suit| Reverse(board.foundation(suit)));
    let level = |(index, suits): (usize, &[Suit])| {
        let rank = board.foundation(suits[0]);
        let aces: Vec<Card> = suits.iter().filter_map(|&suit| Card::new(ACE, suit)).collect();
        let names = language.suits(suits);
        let height = language.height(rank);
        match (rank, &aces[..]) {
            (ACE, [_]) => say!(language, "{} is home", "{} está en su base", voice.all_of(&aces)),
            (ACE, _) => say!(language, "{} are home", "{} están en sus bases", voice.all_of(&aces)),
            _ if index == 0 => say!(language, "{names} are up to {height}", "{names} van por {height}"),
            _ => say!(language, "{names} to {height}", "{names} por {height}"),
        }
    };
    let levels = suits.chunk_by(|&a, &b| board.foundation(a) == board.foundation(b));
    let levels: Vec<String> = levels.enumerate().map(level).collect();
    (!levels.is_empty()).then(|| levels.join(", "))
}
