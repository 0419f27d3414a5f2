//! The positions of the search for short solutions, and their moves.
//!
//! A position is three bits for each card, in three planes. Like the prover's keys, it says what
//! each card lies on and never in which column or cell, so it is its own exact, canonical key:
//!
//! ```text
//! apart  high  low     the card is
//!   0      r    s      on the card one rank up whose suit is its own, changed to the other colour
//!                      if r and to its twin's if s
//!   1      0    0      in a cell
//!   1      0    1      at the base of a column
//!   1      1    0      stuck: on the card that it started on, which is not its parent
//!   1      1    1      home
//! ```

use crate::engine::hash::mix;
use crate::engine::plan::{Shift, Target};
use crate::engine::planes::{
    CLUBS, Cards, SLOTS, bit, card_of, count, each, highest, lowest, lowest_index, rank_above, rank_below, recoloured,
    safe_home, twins, up_to_rank,
};
use crate::engine::start::{self, StartingRun};
use crate::game::rules::MAX_COLUMNS;
use crate::game::{Board, Card, Rules};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Position {
    apart: Cards,
    high: Cards,
    low: Cards,
}

/// The three bits of a card that lies on no parent.
const IN_CELL: usize = 0b100;
const AT_BASE: usize = 0b101;
const STUCK: usize = 0b110;
const HOME: usize = 0b111;

impl Position {
    /// The same position, but that each of `cards` has these three `bits`.
    #[inline(always)]
    fn with(self, cards: Cards, bits: usize) -> Position {
        let set = |plane: Cards, place: u32| {
            let zero_or_one = (bits as u64 >> place) & 1;
            (plane & !cards) | (cards * zero_or_one)
        };
        Position { apart: set(self.apart, 2), high: set(self.high, 1), low: set(self.low, 0) }
    }

    #[inline(always)]
    pub(super) fn moved(self, Shift { card, to }: Shift) -> Position {
        let bits = match to {
            Target::Home => HOME,
            Target::Cell => IN_CELL,
            Target::EmptyColumn => AT_BASE,
            // The two low bits of an index are the suit, so this is how the two suits differ.
            Target::On(parent) => (card.index() ^ parent.index()) % 4,
        };
        self.with(bit(card), bits)
    }

    #[inline(always)]
    pub(super) fn with_in_cells(self, cards: Cards) -> Position {
        self.with(cards, IN_CELL)
    }

    #[inline(always)]
    pub(super) fn cells(self) -> Cards {
        self.apart & !self.high & !self.low
    }

    #[inline(always)]
    pub(super) fn bases(self) -> Cards {
        self.apart & !self.high & self.low
    }

    #[inline(always)]
    pub(super) fn stuck(self) -> Cards {
        self.apart & self.high & !self.low
    }

    #[inline(always)]
    pub(super) fn home(self) -> Cards {
        self.apart & self.high & self.low
    }

    /// The cards in columns with nothing on them, where runs build in suit.
    #[inline(always)]
    pub(super) fn exposed_in_suit(self, hidden: Cards) -> Cards {
        let in_columns = !(self.home() | self.cells());
        let under_a_child = rank_above(!self.apart);
        in_columns & !hidden & !under_a_child
    }

    /// The cards that lie on one of `parents` as on a parent.
    #[inline(always)]
    fn lying_on(self, parents: Cards) -> Cards {
        // Each of the four cards one rank below a parent lies on it if its two bits name that parent's suit.
        let with_matching_high_bit = |cards: Cards| (cards & !self.high) | (recoloured(cards) & self.high);
        let below = rank_below(parents);
        let unswapped = with_matching_high_bit(below) & !self.low;
        let swapped = with_matching_high_bit(twins(below)) & self.low;
        (unswapped | swapped) & !self.apart
    }

    /// The same on every machine, because the order of the search depends on it.
    #[inline(always)]
    pub(super) fn hash(self) -> u64 {
        mix(mix(self.apart, self.high), self.low)
    }
}

/// What lies beneath a stuck card, as it was at the start.
#[derive(Clone, Copy, Default)]
pub(super) struct Footing {
    /// The stuck card and the run on it.
    pub(super) own_run: Cards,
    /// The run that it lies on.
    pub(super) run_beneath: Cards,
    /// That run and all the cards beneath it.
    pub(super) buried: Cards,
    /// The cards that have a lower card of their suit among the buried.
    pub(super) blockers: Cards,
}

/// The starting board, as the search needs it.
pub(super) struct Start {
    pub(super) rules: Rules,
    pub(super) deck: Cards,
    /// The start before any card has gone home by itself.
    pub(super) position: Position,
    /// Empty for the cards that are never stuck.
    footings: [Footing; SLOTS],
    /// For each column, the set of its stuck cards and a list of their indices. Entry `n` of the list is the `n`th
    /// from the base, and entry 0 is an index beyond the deck.
    stuck_cards: [(Cards, [u8; SLOTS]); MAX_COLUMNS],
}

/// The runs on top of up to `N` columns, in no particular order.
pub(super) struct Columns<const N: usize> {
    pub(super) runs: [Cards; N],
    /// The cards beneath stuck cards.
    pub(super) hidden: Cards,
}

impl Start {
    pub(super) fn new(board: &Board) -> Start {
        let rules = board.rules();
        let mut position = Position::default().with(start::at_home(board), HOME).with(start::in_cells(board), IN_CELL);
        let mut footings = [Footing::default(); SLOTS];
        let mut stuck_cards = [(0, [lowest_index(0) as u8; SLOTS]); MAX_COLUMNS];
        for (cards, (stuck, in_order)) in board.columns().zip(&mut stuck_cards) {
            for run in start::runs(rules.build(), cards) {
                let StartingRun { head, run_beneath, buried, .. } = run;
                position = position.with(bit(head), if run.is_at_base() { AT_BASE } else { STUCK });
                for (card, parent) in run.cards_on_parents() {
                    position = position.moved(Shift { card, to: Target::On(parent) });
                }
                if !run.is_at_base() {
                    let higher_in_suit = |card| rank_above(CLUBS << lowest_index(card));
                    let blockers = each(buried).fold(0, |blockers, card| blockers | higher_in_suit(card));
                    footings[head.index()] = Footing { own_run: run.cards, run_beneath, buried, blockers };
                    *stuck |= bit(head);
                    in_order[count(*stuck)] = head.index() as u8;
                }
            }
        }
        Start { rules, deck: up_to_rank(rules.top_rank()), position, footings, stuck_cards }
    }

    /// The footing of `card`, which must be stuck, or no card at all.
    #[inline(always)]
    pub(super) fn footing(&self, card: Cards) -> &Footing {
        &self.footings[lowest_index(card)]
    }

    /// Finds the runs of a position with at most `N` columns.
    #[inline(always)]
    pub(super) fn columns<const N: usize>(&self, position: Position) -> Columns<N> {
        let mut runs = [0; N];
        let mut hidden = 0;
        for (run, (stuck, in_order)) in runs.iter_mut().zip(&self.stuck_cards) {
            // Stuck cards leave from the top, so their number tells which one is the highest.
            let anchor = usize::from(in_order[count(stuck & position.stuck())]) % SLOTS;
            *run = (1 << anchor) & self.deck;
            hidden |= self.footing(*run).buried;
        }
        // The runs that stand alone are shared out among the columns that have no stuck card left.
        let mut bases = position.bases() & !hidden;
        for run in &mut runs {
            let base = if *run == 0 { lowest(bases) } else { 0 };
            *run |= base;
            bases ^= base;
        }
        // All columns grow by a card at once, which the compiler turns into vector instructions.
        let mut ends = runs;
        while ends.iter().fold(0, |any, end| any | end) != 0 {
            for (run, end) in runs.iter_mut().zip(&mut ends) {
                *end = position.lying_on(*end);
                *run |= *end;
            }
        }
        Columns { runs, hidden }
    }

    /// Plays a move, and then sends the safe cards home. Also gives the cards left hidden.
    #[inline(always)]
    pub(super) fn play(&self, from: Position, hidden: Cards, shift: Shift) -> (Position, Cards) {
        let uncovered = self.footing(bit(shift.card) & from.stuck()).run_beneath;
        self.settled(from.moved(shift), hidden & !uncovered, |_| {})
    }

    /// Sends the safe cards home, which makes no solution longer: see "Settling" in `docs/certificates.md`.
    #[inline(always)]
    pub(super) fn settled(
        &self,
        mut position: Position,
        mut hidden: Cards,
        mut sent: impl FnMut(Card),
    ) -> (Position, Cards) {
        loop {
            let card = lowest(safe_home(self.rules.build(), position.home()) & self.deck & !hidden);
            if card == 0 {
                return (position, hidden);
            }
            hidden &= !self.footing(card & position.stuck()).run_beneath;
            position = position.with(card, HOME);
            sent(card_of(card));
        }
    }

    /// What is on top of a column once `cards`, the end of its `run`, have left.
    #[inline(always)]
    pub(super) fn left_behind(&self, run: Cards, cards: Cards, stuck: Cards) -> Cards {
        if cards == run { self.footing(highest(run) & stuck).run_beneath } else { run ^ cards }
    }
}
