//! A packed position that keeps its columns, for the searches that move whole runs.
//!
//! A column of the starting board is cut into *segments*, its longest runs. Play only ever adds to
//! the run on top, so a column is always that run, as a bit plane, and its *floor*: the highest
//! segment beneath, still as it was dealt.
//!
//! ```text
//! column   JD | KD | 2S | 4C 3H | 6D 5S       run = {6D, 5S}, floor = the segment {4C, 3H}
//! ```
//!
//! The head of a run with a floor beneath it is *stuck*: it lies where it could not be put back.

use super::planes::{Cards, bit, children, count, highest, highest_index, lowest, lowest_index, set_of, up_to_rank};
use crate::board::Board;
use crate::card::Card;

/// Room for 52 segments or cards. A power of two, so that a mask replaces the bounds check.
pub(crate) const SLOTS: usize = 64;

/// The number of a segment.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Floor(u8);

impl Floor {
    /// The bare table, beneath every column. It holds no cards and lies on itself.
    pub(crate) const TABLE: Floor = Floor(0);

    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        usize::from(self.0) % SLOTS
    }
}

/// A run of the starting board that has other cards on it.
#[derive(Clone, Copy)]
pub(crate) struct Segment {
    pub(crate) cards: Cards,
    /// These cards and all beneath them.
    pub(crate) buried: Cards,
    /// The stuck card that lies on this segment.
    pub(crate) cover: Card,
    pub(crate) below: Floor,
}

/// What never changes during a search: the segments, each numbered after those beneath it.
pub(crate) struct Layout {
    segments: [Segment; SLOTS],
    len: u8,
}

impl Layout {
    #[inline(always)]
    pub(crate) fn segment(&self, floor: Floor) -> &Segment {
        &self.segments[floor.index()]
    }

    /// Every floor but the table.
    #[inline(always)]
    pub(crate) fn floors(&self) -> impl Iterator<Item = Floor> + use<> {
        (1..self.len).map(Floor)
    }
}

/// A position with room for `N` columns.
#[derive(Clone, Copy)]
pub(crate) struct Piles<const N: usize> {
    pub(crate) runs: [Cards; N],
    pub(crate) floors: [Floor; N],
    /// The playable card of each run.
    pub(crate) tops: Cards,
    /// The highest card of each run.
    pub(crate) heads: Cards,
    pub(crate) stuck: Cards,
    pub(crate) cells: Cards,
    pub(crate) home: Cards,
    /// The column of each card. It is kept true for tops, heads and cards that have not moved.
    columns: [u8; SLOTS],
}

impl<const N: usize> Piles<N> {
    /// Packs a board of at most `N` columns.
    #[inline(always)]
    pub(crate) fn pack(board: &Board) -> (Layout, Piles<N>) {
        let table = Segment { cards: 0, buried: 0, cover: Card::from_index(0), below: Floor::TABLE };
        let mut layout = Layout { segments: [table; SLOTS], len: 1 };
        let mut piles = Piles {
            runs: [0; N],
            floors: [Floor::TABLE; N],
            tops: 0,
            heads: 0,
            stuck: 0,
            cells: set_of(board.cells().iter().flatten()),
            home: 0,
            columns: [0; SLOTS],
        };
        let mut in_play = piles.cells;
        for (column, cards) in board.columns().enumerate() {
            let (mut run, mut buried, mut floor) = (0, 0, Floor::TABLE);
            for &card in cards {
                if run != 0 && children(board.rules().build(), lowest(run)) & bit(card) == 0 {
                    layout.segments[usize::from(layout.len)] =
                        Segment { cards: run, buried, cover: card, below: floor };
                    floor = Floor(layout.len);
                    layout.len += 1;
                    piles.stuck |= bit(card);
                    run = 0;
                }
                run |= bit(card);
                buried |= bit(card);
                piles.columns[card.index()] = column as u8;
            }
            piles.runs[column] = run;
            piles.floors[column] = floor;
            piles.tops |= lowest(run);
            piles.heads |= highest(run);
            in_play |= buried;
        }
        piles.home = up_to_rank(board.rules().top_rank()) & !in_play;
        (layout, piles)
    }

    /// The column of the lowest of `cards`, which must be a top, a head or where it was dealt.
    #[inline(always)]
    pub(crate) fn column_of(&self, cards: Cards) -> usize {
        usize::from(self.columns[lowest_index(cards)]) % N
    }

    /// The leftmost empty column; the caller knows that there is one.
    #[inline(always)]
    pub(crate) fn empty_column(&self) -> usize {
        self.runs.iter().position(|&run| run == 0).unwrap_or(0)
    }

    #[inline(always)]
    pub(crate) fn columns_in_use(&self) -> usize {
        count(self.tops)
    }

    /// Takes `cards`, the lower end of its run, off a column.
    #[inline(always)]
    pub(crate) fn lift(&mut self, layout: &Layout, column: usize, cards: Cards) {
        let column = column % N;
        let (rest, floor) = (self.runs[column] ^ cards, self.floors[column]);
        let beneath = layout.segment(floor);
        // Selects, because a branch on whether the run is used up would be mispredicted half the time.
        let run = std::hint::select_unpredictable(rest == 0, beneath.cards, rest);
        self.floors[column] = std::hint::select_unpredictable(rest == 0, beneath.below, floor);
        self.runs[column] = run;
        self.tops ^= lowest(cards) | lowest(run);
        self.heads = self.heads & !cards | highest(run);
        self.stuck &= !cards;
        self.columns[lowest_index(run)] = column as u8;
    }

    /// Puts a run on a column where it fits, or in an empty one.
    #[inline(always)]
    pub(crate) fn drop(&mut self, column: usize, cards: Cards) {
        let column = column % N;
        let run = self.runs[column] | cards;
        self.tops ^= lowest(self.runs[column]) | lowest(cards);
        self.heads |= highest(run);
        self.runs[column] = run;
        self.columns[lowest_index(cards)] = column as u8;
        self.columns[highest_index(cards)] = column as u8;
    }
}
