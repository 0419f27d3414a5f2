//! The starting board, which tells how the fixed cards of every later position lie.

use super::position::Position;
use super::successors::{MacroMove, macro_moves};
use crate::engine::core::planes::{
    CLUBS, Cards, SLOTS, bit, card_of, count, each, lowest_index, lying_above, safe_home, set_of, starters, up_to_rank,
};
use crate::engine::core::start;
use crate::engine::plan::{Shift, Target};
use crate::game::rules::{MAX_CELLS, MAX_COLUMNS};
use crate::game::{Board, Card, Rules};

/// How a card lay at the start.
#[derive(Clone, Copy, Default)]
pub(super) struct Footing {
    /// The card that it lay on, and all the cards that lay above it.
    pub(super) under: Cards,
    pub(super) above: Cards,
    /// Its run, from the head up to itself.
    pub(super) run: Cards,
    /// All the cards beneath that run.
    pub(super) buried: Cards,
    /// The cards that have a lower card of their suit among the buried.
    pub(super) blockers: Cards,
    /// All the cards beneath it, and the higher cards of their suits.
    pub(super) held_back: Cards,
}

/// The cards of a column at the start, as a set and as a list of their indices. Entry `n` of the list is the `n`th card
/// from the base, and entry 0 is an index beyond the deck.
struct Column {
    cards: Cards,
    in_order: [u8; SLOTS],
}

pub(super) struct Tableau {
    pub(super) rules: Rules,
    pub(super) deck: Cards,
    /// The cards that may be put in an empty column.
    pub(super) starters: Cards,
    /// The start before any card has gone home by itself.
    pub(super) position: Position,
    /// The same, [spelled out](Sight::spelled_out).
    spelled_out: Position,
    footings: [Footing; SLOTS],
    columns: Vec<Column>,
    /// [`Rules::run_limit`], by its three arguments.
    run_limits: [[[u8; 2]; MAX_COLUMNS + 1]; MAX_CELLS + 1],
}

/// What a player sees of a position.
#[derive(Clone, Copy)]
pub(super) struct Sight {
    /// The position with the true bits of each fixed card that is at a base or on a parent. Only the stuck cards, which
    /// lie on neither, are still marked as fixed.
    pub(super) spelled_out: Position,
    /// The cards in columns with nothing on them.
    pub(super) tops: Cards,
    pub(super) cells: Cards,
    pub(super) free_cells: usize,
    pub(super) empty_columns: usize,
}

impl Tableau {
    pub(super) fn new(board: &Board) -> Tableau {
        let rules = board.rules();
        let deck = up_to_rank(rules.top_rank());
        let position = Position::unmoved(deck, start::in_cells(board), start::at_home(board));
        let mut spelled_out = position;
        let mut footings = [Footing::default(); SLOTS];
        let mut columns = Vec::new();
        for cards in board.columns() {
            for run in start::runs(rules.build(), cards) {
                if run.is_at_base() {
                    spelled_out = spelled_out.moved(Shift { card: run.head, to: Target::EmptyColumn });
                }
                for (card, parent) in run.cards_on_parents() {
                    spelled_out = spelled_out.moved(Shift { card, to: Target::On(parent) });
                }
                let blockers = run.blockers();
                for card in each(run.cards) {
                    let up_to_card = run.cards & !lying_above(run.cards, card);
                    footings[lowest_index(card)] =
                        Footing { run: up_to_card, buried: run.buried, blockers, ..Footing::default() };
                }
            }
            let mut in_order = [lowest_index(0) as u8; SLOTS];
            for (height, card) in cards.iter().enumerate() {
                in_order[height + 1] = card.index() as u8;
                footings[card.index()].under = set_of(cards[..height].last());
                footings[card.index()].above = set_of(&cards[height + 1..]);
                footings[card.index()].held_back =
                    cards[..height].iter().fold(0, |held_back, card| held_back | CLUBS << card.index()) & deck;
            }
            columns.push(Column { cards: set_of(cards), in_order });
        }
        let run_limits = std::array::from_fn(|cells| {
            std::array::from_fn(|columns| {
                [false, true].map(|into_empty| rules.run_limit(cells, columns, into_empty).min(SLOTS) as u8)
            })
        });
        Tableau { rules, deck, starters: starters(rules), position, spelled_out, footings, columns, run_limits }
    }

    /// The start, once the safe cards have gone home.
    pub(super) fn root(&self) -> Position {
        self.settled(self.position, |_| {})
    }

    pub(super) fn won(&self) -> Position {
        self.position.with_at_home(self.deck)
    }

    #[inline(always)]
    pub(super) fn is_won(&self, position: Position) -> bool {
        position.home() == self.deck
    }

    /// The footing of a card that started in a column. For no card at all it is empty.
    #[inline(always)]
    pub(super) fn footing(&self, card: Cards) -> &Footing {
        &self.footings[lowest_index(card)]
    }

    #[inline(always)]
    pub(super) fn run_limit(&self, free_cells: usize, spare_columns: usize, into_empty: bool) -> usize {
        self.run_limits[free_cells][spare_columns][usize::from(into_empty)].into()
    }

    /// The uppermost of the `fixed` cards of each column, or no card where none is left.
    #[inline(always)]
    pub(super) fn fixed_tops(&self, fixed: Cards) -> impl Iterator<Item = Cards> {
        // Fixed cards leave from the top, so their number tells which one is uppermost.
        self.columns.iter().map(move |column| (1 << column.in_order[count(column.cards & fixed) % SLOTS]) & self.deck)
    }

    /// The cards that were at the bases of the columns at the start.
    #[inline(always)]
    pub(super) fn bases(&self) -> Cards {
        self.spelled_out.bases()
    }

    /// The cards beneath the stuck ones of these `fixed` cards.
    #[inline(always)]
    pub(super) fn hidden(&self, fixed: Cards) -> Cards {
        self.fixed_tops(fixed).fold(0, |hidden, top| hidden | self.footing(top).buried)
    }

    /// What there is to see in a position with these `hidden` cards.
    #[inline(always)]
    pub(super) fn sight(&self, position: Position, hidden: Cards) -> Sight {
        let spelled_out = position.with_as_in(position.fixed(), self.spelled_out);
        let cells = position.cells();
        let in_columns = self.deck & !(position.home() | cells);
        Sight {
            spelled_out,
            tops: in_columns & !hidden & !spelled_out.beneath(in_columns),
            cells,
            free_cells: self.rules.cells() - count(cells),
            empty_columns: self.rules.columns() - count(spelled_out.bases()),
        }
    }

    /// The card that `card` lies on, if any.
    #[inline(always)]
    pub(super) fn under(&self, sight: &Sight, card: Cards) -> Cards {
        sight.spelled_out.beneath(card) | self.footing(card & sight.spelled_out.fixed()).under
    }

    #[inline(always)]
    pub(super) fn all_macro_moves(&self, from: Position, visit: impl FnMut(MacroMove)) {
        macro_moves(self, &self.sight(from, self.hidden(from.fixed())), self.deck, visit);
    }

    /// Plays a macro move, and then sends the safe cards home.
    #[inline(always)]
    pub(super) fn play(&self, from: Position, chosen: MacroMove) -> Position {
        let next = self.unsettled(from, chosen);
        if self.may_settle(chosen, from.fixed(), self.safe_cards(from)) { self.settled(next, |_| {}) } else { next }
    }

    #[inline(always)]
    pub(super) fn safe_cards(&self, position: Position) -> Cards {
        safe_home(self.rules.build(), position.home()) & self.deck
    }

    /// Whether a macro move can bring a safe card into sight, from a settled position with these `fixed` and `safe` cards.
    #[inline(always)]
    pub(super) fn may_settle(&self, chosen: MacroMove, fixed: Cards, safe: Cards) -> bool {
        chosen.shift.to == Target::Home || self.footing(bit(chosen.shift.card) & fixed).under & safe != 0
    }

    /// Plays a macro move alone.
    #[inline(always)]
    pub(super) fn unsettled(&self, from: Position, MacroMove { lifted, cards, shift, .. }: MacroMove) -> Position {
        from.with_as_in(cards & from.fixed(), self.spelled_out).with_in_cells(lifted).moved(shift)
    }

    /// Sends the safe cards home, and tells `sent` of each in a playable order.
    ///
    /// That makes no solution longer, and only fixed cards can be in the way: see "Settling" in `docs/certificates.md`.
    #[inline(always)]
    pub(super) fn settled(&self, mut position: Position, mut sent: impl FnMut(Card)) -> Position {
        loop {
            let fixed = position.fixed();
            let is_clear = |&card: &Cards| self.footing(card & fixed).above & fixed == 0;
            let Some(card) = each(self.safe_cards(position)).find(is_clear) else {
                return position;
            };
            position = position.with_at_home(card);
            sent(card_of(card));
        }
    }
}
