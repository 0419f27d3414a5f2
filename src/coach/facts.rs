//! What a move does, and what the moves after it make of that.

use crate::game::{Board, Card, Place, Step};

/// What happens later than so many steps after a move is not given as its purpose.
const HORIZON: usize = 12;

/// A step, and what is true of it.
#[derive(Clone, Debug)]
pub(crate) struct Facts {
    pub(crate) step: Step,
    /// The number of the player's move that it is, or that set it off.
    pub(crate) number: usize,
    /// The card that now ends the column which it left.
    pub(crate) reveals: Option<Card>,
    pub(crate) purpose: Option<Purpose>,
    /// The run that it joined, with its own cards, from the highest down. Empty unless it went onto a card.
    pub(crate) built: Vec<Card>,
    /// Why so many cards could move, if more than one did.
    pub(crate) room: Option<Room>,
    /// For a card that is put in a cell, what it cannot leave without.
    pub(crate) waits_for: Option<Need>,
    /// For a card that is put in a cell, the index of the step that takes it out.
    pub(crate) leaves_at: Option<usize>,
    /// The cells that are free afterwards.
    pub(crate) free_cells: usize,
}

/// What the column that a step takes cards from is being dug for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Purpose {
    pub(crate) gain: Gain,
    /// The cards that are still in the way.
    pub(crate) in_the_way: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gain {
    /// This card goes home.
    Home(Card),
    /// One card takes another.
    Parent { parent: Card, child: Card },
    /// The column becomes empty.
    Column,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Room {
    pub(crate) free_cells: usize,
    /// The empty columns other than the destination.
    pub(crate) spare_columns: usize,
    pub(crate) limit: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Need {
    /// A parent at the end of a column.
    Parent,
    /// This card, the one before it in its suit, at home.
    Home(Card),
    EmptyColumn,
}

impl Facts {
    /// The facts of the step at `index`, which leads from `before` to `after`.
    pub(super) fn new(steps: &[Step], index: usize, number: usize, before: &Board, after: &Board) -> Facts {
        let step = &steps[index];
        let card = step.cards[0];
        let is_parked = matches!(step.to, Place::Cell(_));
        let leaves_at = (index + 1..steps.len()).find(|&later| is_parked && steps[later].from == step.to);
        let joined = after.cards_at(step.to);
        Facts {
            step: step.clone(),
            number,
            reveals: after.cards_at(step.from).last().copied(),
            purpose: purpose(after, step.from, &steps[index + 1..]),
            built: step.onto.map_or(Vec::new(), |_| joined[joined.len() - after.run_length(step.to)..].to_vec()),
            room: (step.cards.len() > 1).then(|| room(before, step)),
            waits_for: if is_parked { need(after, card, leaves_at.map(|later| &steps[later])) } else { None },
            leaves_at,
            free_cells: after.free_cells(),
        }
    }

    pub(crate) fn empties_column(&self) -> bool {
        matches!(self.step.from, Place::Column(_)) && self.reveals.is_none()
    }
}

/// Follows the digging in a column to the first thing that comes of it.
fn purpose(board: &Board, column: Place, later: &[Step]) -> Option<Purpose> {
    let cards = board.cards_at(column).len();
    let mut left = cards;
    for step in later.iter().take(if cards == 0 { 0 } else { HORIZON }) {
        let gain = if step.to == column {
            Gain::Parent { parent: step.onto?, child: step.cards[0] }
        } else if step.from != column {
            continue;
        } else if step.to == Place::Home {
            Gain::Home(step.cards[0])
        } else {
            left -= step.cards.len();
            if left > 0 {
                continue;
            }
            Gain::Column
        };
        return Some(Purpose { gain, in_the_way: cards - left });
    }
    None
}

fn room(board: &Board, step: &Step) -> Room {
    let into_empty = step.onto.is_none();
    let (free_cells, spare_columns) = (board.free_cells(), board.empty_columns() - usize::from(into_empty));
    Room { free_cells, spare_columns, limit: board.rules().run_limit(free_cells, spare_columns, into_empty) }
}

/// What a card in a cell lacks for the way that it leaves by, or else for its likeliest way.
fn need(board: &Board, card: Card, leaving: Option<&Step>) -> Option<Need> {
    let rules = board.rules();
    let is_parent = |&parent: &Card| rules.builds_on(card, parent);
    let parent = (!board.columns().filter_map(<[Card]>::last).any(is_parent)).then_some(Need::Parent);
    let before = Card::new(card.rank() - 1, card.suit()).filter(|_| board.next_home(card.suit()) != Some(card));
    let (home, column) = (before.map(Need::Home), (board.empty_columns() == 0).then_some(Need::EmptyColumn));
    match leaving.map(|step| (step.to, step.onto)) {
        Some((Place::Home, _)) => home,
        Some((Place::Column(_), Some(_))) => parent,
        Some((Place::Column(_), None)) => column,
        _ if home.is_none() => None,
        _ if board.places().any(|place| board.cards_at(place).iter().any(is_parent)) => parent,
        _ if rules.starts_column(card) => column,
        _ => home,
    }
}
