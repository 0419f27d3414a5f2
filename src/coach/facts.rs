//! What a move does, and what the moves after it make of that.

use crate::game::card::ACE;
use crate::game::{Board, Card, Place, Step};

/// What happens later than so many steps after a move is not given as its purpose.
const HORIZON: usize = 12;
/// A player can see so many steps ahead, and so can act on a reason that lies within them.
pub(super) const SOON: usize = 4;

/// A step, and what is true of it.
#[derive(Clone, Debug)]
pub(crate) struct Facts {
    pub(crate) step: Step,
    /// The number of the player's move that it is, or that set it off.
    pub(crate) number: usize,
    /// The card that now ends the column which it left.
    pub(crate) reveals: Option<Card>,
    pub(crate) purpose: Option<Purpose>,
    /// The card that next goes on the last of those that moved.
    pub(crate) follower: Option<Card>,
    /// Why so many cards could move, if they are too many for the free cells alone.
    pub(crate) room: Option<Room>,
    /// For a card that is put in a cell and could not leave it at once, what could take it.
    pub(crate) waits_for: Option<Need>,
    /// After how many steps its first card moves again.
    pub(crate) stay: Option<usize>,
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

impl Purpose {
    /// A card that only goes back to where it lay has not moved for that.
    fn is_return_of(self, card: Card) -> bool {
        self.in_the_way == 0 && matches!(self.gain, Gain::Parent { child, .. } if child == card)
    }
}

impl Facts {
    /// The facts of the step at `index`, which leads from `before` to `after`.
    pub(super) fn new(steps: &[Step], index: usize, number: usize, before: &Board, after: &Board) -> Facts {
        let step = &steps[index];
        let card = step.cards[0];
        let later = &steps[index + 1..];
        Facts {
            step: step.clone(),
            number,
            reveals: after.cards_at(step.from).last().copied(),
            purpose: purpose(after, step.from, later).filter(|purpose| !purpose.is_return_of(card)),
            follower: follower(step, later),
            room: room(before, step),
            waits_for: if matches!(step.to, Place::Cell(_)) { need(after, card) } else { None },
            stay: later.iter().position(|next| next.cards.contains(&card)).map(|between| between + 1),
        }
    }

    /// The highest of the cards that move.
    pub(crate) fn card(&self) -> Card {
        self.step.cards[0]
    }

    pub(crate) fn goes_home(&self) -> bool {
        self.step.to == Place::Home
    }

    pub(crate) fn parks(&self) -> bool {
        matches!((self.step.from, self.step.to), (Place::Column(_), Place::Cell(_)))
    }

    pub(crate) fn fills_column(&self) -> bool {
        matches!(self.step.to, Place::Column(_)) && self.step.onto.is_none()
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

fn follower(step: &Step, later: &[Step]) -> Option<Card> {
    let next_there = later.iter().take(HORIZON).find(|next| [next.from, next.to].contains(&step.to))?;
    next_there.onto.filter(|_| next_there.to == step.to).map(|_| next_there.cards[0])
}

fn room(board: &Board, step: &Step) -> Option<Room> {
    let (rules, free_cells, into_empty) = (board.rules(), board.free_cells(), step.onto.is_none());
    (step.cards.len() > rules.run_limit(free_cells, 0, into_empty)).then(|| {
        let spare_columns = board.empty_columns() - usize::from(into_empty);
        Room { free_cells, spare_columns, limit: rules.run_limit(free_cells, spare_columns, into_empty) }
    })
}

/// What a player would watch for to get a card out of its cell. How it leaves in the end is hindsight.
pub(super) fn need(board: &Board, card: Card) -> Option<Need> {
    let rules = board.rules();
    if board.next_home(card.suit()) == Some(card) || free_parent(board, card).is_some() {
        return None;
    }
    let before = Card::new(card.rank() - 1, card.suit())?;
    let has_parent_in_play =
        board.places().flat_map(|place| board.cards_at(place)).any(|&other| rules.builds_on(card, other));
    if before.rank() == ACE {
        Some(Need::Home(before))
    } else if has_parent_in_play {
        Some(Need::Parent)
    } else if rules.starts_column(card) {
        (board.empty_columns() == 0).then_some(Need::EmptyColumn)
    } else {
        Some(Need::Home(before))
    }
}

/// A card at the end of a column that `card` may be put on.
pub(super) fn free_parent(board: &Board, card: Card) -> Option<Card> {
    board.columns().filter_map(<[Card]>::last).copied().find(|&parent| board.rules().builds_on(card, parent))
}
