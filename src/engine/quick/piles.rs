//! A packed position that keeps its columns.
//!
//! Play only ever adds to the run on top of a column. So a column is always that run, as a bit plane, and its
//! *floor*: the highest of the [starting runs](crate::engine::core::start) beneath it, which is still as it was dealt.
//!
//! ```text
//! column   JD | KD | 2S | 4C 3H | 6D 5S       run = {6D, 5S}, floor = {4C, 3H}
//! ```
//!
//! The quick search keeps this form of its own because it scores all columns at once, one in each lane of a vector, and the
//! core's [`Position`](crate::engine::core::position::Position) knows no columns. Its [`Layout`] stands in for the core's
//! table of the start, which takes 0.35 µs to fill where all the sprints of a deal take 5.4.

use crate::engine::core::planes::{Cards, SLOTS, bit, count, highest, highest_index, lowest, lowest_index};
use crate::engine::core::start::{self, StartingRun};
use crate::engine::core::vector::{LANES, Lanes};
use crate::game::{Board, Card};

/// Names a floor: it is the number of a [`Segment`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Floor(u8);

impl Floor {
    /// The bare table, beneath every column. It holds no cards and lies on itself.
    pub(super) const TABLE: Floor = Floor(0);

    #[inline(always)]
    pub(super) fn index(self) -> usize {
        usize::from(self.0) % SLOTS
    }
}

/// A run of the starting board that has other cards on it, and so can be a floor.
#[derive(Clone, Copy)]
pub(super) struct Segment {
    pub(super) cards: Cards,
    /// These cards and all beneath them.
    pub(super) buried: Cards,
    /// The stuck card that lies on this segment.
    pub(super) cover: Card,
    pub(super) below: Floor,
}

/// What never changes during a search: the segments, each numbered after those beneath it.
pub(super) struct Layout {
    segments: [Segment; SLOTS],
    len: u8,
    /// For each card, how many lie beneath it at the start.
    pub(super) depths: [u8; SLOTS],
    /// The stuck cards that lie above a card of lower index.
    pub(super) blockers: Cards,
}

impl Layout {
    #[inline(always)]
    fn add(&mut self, segment: Segment) -> Floor {
        let floor = Floor(self.len);
        self.segments[floor.index()] = segment;
        self.len += 1;
        floor
    }

    #[inline(always)]
    pub(super) fn segment(&self, floor: Floor) -> &Segment {
        &self.segments[floor.index()]
    }

    /// Every floor but the table.
    #[inline(always)]
    pub(super) fn floors(&self) -> impl Iterator<Item = Floor> + use<> {
        (1..self.len).map(Floor)
    }
}

/// A position with room for `N` columns. Numbers of columns are taken modulo `N` only to spare the bounds checks.
#[derive(Clone, Copy)]
pub(super) struct Piles<const N: usize> {
    pub(super) runs: [Cards; N],
    floors: [Floor; LANES],
    /// The index of the playable and of the highest card of each run.
    pub(super) top_indices: [u8; LANES],
    pub(super) head_indices: [u8; LANES],
    /// The playable card of each run.
    pub(super) tops: Cards,
    /// The highest card of each run.
    pub(super) heads: Cards,
    pub(super) stuck: Cards,
    /// The cards beneath the runs.
    pub(super) hidden: Cards,
    pub(super) cells: Cards,
    pub(super) home: Cards,
    /// The card that the last move only put aside, if it did. Moving it back would gain nothing.
    pub(super) aside: Cards,
    /// The cards whose moves are [left to the position before](super::others::unaffected).
    pub(super) unaffected: Cards,
    /// The column of each card. It is kept true for tops, heads and cards that have not moved.
    pub(super) columns: [u8; SLOTS],
}

impl<const N: usize> Piles<N> {
    /// Packs a board of at most `N` columns.
    #[inline(always)]
    pub(super) fn pack(board: &Board) -> (Layout, Piles<N>) {
        let table = Segment { cards: 0, buried: 0, cover: Card::from_index(0), below: Floor::TABLE };
        let mut layout = Layout { segments: [table; SLOTS], len: 1, depths: [0; SLOTS], blockers: 0 };
        let mut piles = Piles {
            runs: [0; N],
            floors: [Floor::TABLE; LANES],
            top_indices: [lowest_index(0) as u8; LANES],
            head_indices: [lowest_index(0) as u8; LANES],
            tops: 0,
            heads: 0,
            stuck: 0,
            hidden: 0,
            cells: start::in_cells(board),
            home: start::at_home(board),
            aside: 0,
            unaffected: 0,
            columns: [0; SLOTS],
        };
        for (column, cards) in board.columns().enumerate() {
            for (depth, &card) in cards.iter().enumerate() {
                piles.columns[card.index()] = column as u8;
                layout.depths[card.index()] = depth as u8;
            }
            let mut top_run = 0;
            let mut floor = Floor::TABLE;
            for run in start::runs(board.rules().build(), cards) {
                if !run.is_at_base() {
                    let StartingRun { head, run_beneath, buried, .. } = run;
                    floor = layout.add(Segment { cards: run_beneath, buried, cover: head, below: floor });
                    piles.stuck |= bit(head);
                    piles.hidden |= run_beneath;
                    let lower_buried = buried & (bit(head) - 1);
                    layout.blockers |= std::hint::select_unpredictable(lower_buried == 0, 0, bit(head));
                }
                top_run = run.cards;
            }
            piles.set_run(column, top_run);
            piles.floors[column] = floor;
            piles.tops |= lowest(top_run);
            piles.heads |= highest(top_run);
        }
        (layout, piles)
    }

    /// The column of the lowest of `cards`, which must be a top, a head or where it was dealt.
    #[inline(always)]
    pub(super) fn column_of(&self, cards: Cards) -> usize {
        usize::from(self.columns[lowest_index(cards)]) % N
    }

    /// The column of a card anywhere in a run.
    #[inline(always)]
    pub(super) fn column_within(&self, card: Cards) -> usize {
        (0..N).map(|column| if self.runs[column] & card == 0 { 0 } else { column }).sum::<usize>() % N
    }

    #[inline(always)]
    pub(super) fn floors(&self) -> &[Floor] {
        &self.floors[..N]
    }

    #[inline(always)]
    pub(super) fn floor_lanes(&self) -> Lanes {
        Lanes::new(self.floors.map(|floor| floor.0))
    }

    #[inline(always)]
    fn set_run(&mut self, column: usize, run: Cards) {
        self.runs[column] = run;
        self.top_indices[column] = lowest_index(run) as u8;
        self.head_indices[column] = lowest_index(highest(run)) as u8;
    }

    /// The leftmost empty column; the caller knows that there is one.
    #[inline(always)]
    pub(super) fn empty_column(&self) -> usize {
        let in_use = Lanes::new(self.top_indices).below(lowest_index(0));
        (!in_use).to_bits().trailing_zeros() as usize
    }

    #[inline(always)]
    pub(super) fn columns_in_use(&self) -> usize {
        count(self.tops)
    }

    /// Takes `cards`, the lower end of its run, off a column.
    #[inline(always)]
    pub(super) fn lift(&mut self, layout: &Layout, column: usize, cards: Cards) {
        let column = column % N;
        let rest = self.runs[column] ^ cards;
        debug_assert!(rest & cards == 0 && (rest == 0 || lowest(rest) > cards));
        let floor = self.floors[column];
        let beneath = layout.segment(floor);
        // Selects, because a branch on whether the run is used up would be mispredicted half the time.
        let run = std::hint::select_unpredictable(rest == 0, beneath.cards, rest);
        self.floors[column] = std::hint::select_unpredictable(rest == 0, beneath.below, floor);
        self.set_run(column, run);
        self.tops ^= lowest(cards) | lowest(run);
        self.heads = (self.heads & !cards) | highest(run);
        self.stuck &= !cards;
        self.hidden &= !run;
        self.columns[lowest_index(run)] = column as u8;
    }

    /// Puts a run on a column where it fits, or in an empty one.
    #[inline(always)]
    pub(super) fn drop(&mut self, column: usize, cards: Cards) {
        let column = column % N;
        debug_assert!(self.runs[column] == 0 || lowest(self.runs[column]) > cards);
        let run = self.runs[column] | cards;
        self.tops ^= lowest(self.runs[column]) | lowest(cards);
        self.heads |= highest(run);
        self.set_run(column, run);
        self.columns[lowest_index(cards)] = column as u8;
        self.columns[highest_index(cards)] = column as u8;
    }
}
