//! What every search reads off the starting board: the cards in cells, the cards at home and the runs of each column.
//!
//! A column is cut into its longest runs. The head of each run but the first is *stuck*: it lies on a card that is
//! not its parent, so it can never be put back, and all that is beneath it stays as it is until it leaves.
//!
//! ```text
//! column   JD | KD | 2S | 4C 3H | 6D 5S       KD, 2S, 4C and 6D are stuck
//! ```

use super::planes::{CLUBS, Cards, bit, children, each, lowest_index, rank_above, set_of, up_to_rank};
use crate::game::{Board, Build, Card, Suit};

/// One of the longest runs of a starting column.
#[derive(Clone, Copy)]
pub(crate) struct StartingRun<'a> {
    /// Its cards, from the head to the playable one.
    in_order: &'a [Card],
    pub(crate) head: Card,
    pub(crate) cards: Cards,
    /// The run that it lies on. This is empty at the base of a column.
    pub(crate) run_beneath: Cards,
    /// All the cards beneath it.
    pub(crate) buried: Cards,
}

impl StartingRun<'_> {
    #[inline(always)]
    pub(crate) fn is_at_base(&self) -> bool {
        self.buried == 0
    }

    /// The cards that have a lower card of their suit among the buried.
    pub(crate) fn blockers(&self) -> Cards {
        each(self.buried).fold(0, |blockers, card| blockers | rank_above(CLUBS << lowest_index(card)))
    }

    /// Each card but the head, with the parent that it lies on.
    pub(crate) fn cards_on_parents(&self) -> impl Iterator<Item = (Card, Card)> {
        self.in_order.windows(2).map(|pair| (pair[1], pair[0]))
    }
}

/// The runs of a column, from its base up.
#[inline(always)]
pub(crate) fn runs(build: Build, mut column: &[Card]) -> impl Iterator<Item = StartingRun<'_>> {
    let mut run_beneath = 0;
    let mut buried = 0;
    std::iter::from_fn(
        #[inline(always)]
        move || {
            let &head = column.first()?;
            let mut cards = bit(head);
            let mut length = 1;
            while length < column.len() && children(build, bit(column[length - 1])) & bit(column[length]) != 0 {
                cards |= bit(column[length]);
                length += 1;
            }
            let run = StartingRun { in_order: &column[..length], head, cards, run_beneath, buried };
            column = &column[length..];
            run_beneath = cards;
            buried |= cards;
            Some(run)
        },
    )
}

#[inline(always)]
pub(crate) fn in_cells(board: &Board) -> Cards {
    set_of(board.cells().iter().flatten())
}

#[inline(always)]
pub(crate) fn at_home(board: &Board) -> Cards {
    let foundation = |suit: Suit| (CLUBS << suit as u32) & up_to_rank(board.foundation(suit));
    Suit::ALL.into_iter().fold(0, |home, suit| home | foundation(suit))
}
