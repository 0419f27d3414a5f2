//! The table of the start, which tells how the cards lie that have not moved.
//!
//! A column is cut into its longest runs. The head of each run but the first is *stuck*: it lies on a card that is
//! not its parent, so it can never be put back, and all that is beneath it stays as it is until it leaves.
//!
//! ```text
//! column   JD | KD | 2S | 4C 3H | 6D 5S       KD, 2S, 4C and 6D are stuck
//! ```

use super::planes::{
    ByCard, CLUBS, Cards, SLOTS, bit, children, count, lowest_index, rank_above, set_of, starters, up_to_rank,
};
use super::position::Position;
use crate::game::{Board, Build, Card, Rules, Suit};

/// The board from which a search starts. Its tables by card are empty for a card that is in no column.
pub(crate) struct Start {
    pub(crate) rules: Rules,
    pub(crate) deck: Cards,
    /// The cards that may be put in an empty column.
    pub(crate) starters: Cards,
    /// It is spelled out, and no card has gone home by itself yet.
    pub(crate) position: Position,
    /// The card that each card lies on, and all the cards above it.
    pub(crate) under: ByCard,
    pub(crate) above: ByCard,
    /// All the cards beneath it, and the higher cards of their suits.
    pub(crate) held_back: ByCard,
    /// Its whole run, the run beneath that, and all the cards beneath its run.
    pub(crate) run: ByCard,
    pub(crate) run_beneath: ByCard,
    pub(crate) buried: ByCard,
    /// The cards that have a lower card of their suit among those buried.
    pub(crate) blockers: ByCard,
    columns: Vec<Column>,
}

/// The cards of a column, as a set and as a list of their indices. Entry `n` of the list is the `n`th card from the base,
/// and entry 0 is an index beyond the deck.
struct Column {
    cards: Cards,
    in_order: [u8; SLOTS],
}

impl Start {
    pub(crate) fn new(board: &Board) -> Start {
        let rules = board.rules();
        let mut start = Start {
            rules,
            deck: up_to_rank(rules.top_rank()),
            starters: starters(rules),
            position: Position::of(board),
            under: ByCard::EMPTY,
            above: ByCard::EMPTY,
            held_back: ByCard::EMPTY,
            run: ByCard::EMPTY,
            run_beneath: ByCard::EMPTY,
            buried: ByCard::EMPTY,
            blockers: ByCard::EMPTY,
            columns: Vec::with_capacity(rules.columns()),
        };
        board.columns().for_each(|cards| start.add_column(cards));
        start
    }

    fn add_column(&mut self, cards: &[Card]) {
        let mut column = Column { cards: set_of(cards), in_order: [lowest_index(0) as u8; SLOTS] };
        column.in_order[1..].iter_mut().zip(cards).for_each(|(entry, card)| *entry = card.index() as u8);
        let (mut under, mut above, mut held_back) = (0, column.cards, 0);
        for run in runs(self.rules.build(), cards) {
            let blockers = rank_above(held_back);
            for card in run.in_order.iter().copied().map(bit) {
                above ^= card;
                self.under[card] = std::mem::replace(&mut under, card);
                self.above[card] = above;
                self.held_back[card] = held_back;
                self.run[card] = run.cards;
                self.run_beneath[card] = run.run_beneath;
                self.buried[card] = run.buried;
                self.blockers[card] = blockers;
                held_back |= (CLUBS << lowest_index(card)) & self.deck;
            }
        }
        self.columns.push(column);
    }

    /// The cards in its columns.
    pub(crate) fn in_columns(&self) -> Cards {
        self.deck & !(self.position.cells() | self.position.home())
    }

    /// The uppermost of the `fixed` cards of each column, or no card where none is left.
    #[inline(always)]
    pub(crate) fn fixed_tops(&self, fixed: Cards) -> impl Iterator<Item = Cards> {
        // Fixed cards leave from the top, so their number tells which one is uppermost.
        self.columns.iter().map(move |column| (1 << column.in_order[count(column.cards & fixed) % SLOTS]) & self.deck)
    }
}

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
