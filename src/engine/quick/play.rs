//! How the quick search plays a move and tidies up after it.

use super::STANDARD_COLUMNS;
use crate::engine::piles::{Layout, Piles};
use crate::engine::plan::{Shift, Target};
use crate::engine::planes::{self, Cards, card_of, count, each, highest, lowest, up_to_rank};
use crate::rules::{Fill, Rules};

/// A move that waits in the queue: `card`, with the cards on it, in the position `node`.
#[derive(Clone, Copy)]
pub(super) struct Dig {
    pub(super) node: u16,
    /// The card's index.
    pub(super) card: u8,
    /// A column, or [`Dig::CELLS`].
    pub(super) from: u8,
    /// A column, [`Dig::CELLS`], or [`Dig::HOME`], which puts the cards on `card` into cells.
    /// Where the cells are too few, the end of the run is parked in an empty column first.
    pub(super) to: u8,
}

impl Dig {
    pub(super) const CELLS: u8 = 16;
    pub(super) const HOME: u8 = 17;
    /// What stands for the last move at the start.
    pub(super) const NONE: Dig = Dig { node: 0, card: 0, from: Dig::HOME, to: Dig::HOME };
}

/// The rules and layout of one search.
pub(super) struct Game<'a, const N: usize> {
    rules: Rules,
    pub(super) layout: &'a Layout,
}

impl<'a, const N: usize> Game<'a, N> {
    /// Whether the rules are FreeCell's, cells aside.
    pub(super) fn is_standard(rules: Rules) -> bool {
        rules.game().with_cells(Rules::FREECELL.cells()) == Ok(Rules::FREECELL)
    }

    #[inline(always)]
    pub(super) fn new(rules: Rules, layout: &'a Layout) -> Self {
        debug_assert!(N != STANDARD_COLUMNS || Self::is_standard(rules));
        Game { rules, layout }
    }

    /// The rules, cells aside. In the standard game they are a constant, and tests of them compile away.
    #[inline(always)]
    fn shape(&self) -> Rules {
        if N == STANDARD_COLUMNS { Rules::FREECELL } else { self.rules }
    }

    #[inline(always)]
    pub(super) fn children(&self, cards: Cards) -> Cards {
        planes::children(self.shape().build(), cards)
    }

    #[inline(always)]
    pub(super) fn parents(&self, cards: Cards) -> Cards {
        planes::parents(self.shape().build(), cards)
    }

    #[inline(always)]
    pub(super) fn safe_home(&self, home: Cards) -> Cards {
        planes::safe_home(self.shape().build(), home)
    }

    #[inline(always)]
    pub(super) fn deck(&self) -> Cards {
        up_to_rank(self.shape().top_rank())
    }

    /// The cards that may be put in an empty column.
    #[inline(always)]
    pub(super) fn starters(&self) -> Cards {
        planes::starters(self.shape())
    }

    #[inline(always)]
    pub(super) fn free_cells(&self, piles: &Piles<N>) -> usize {
        self.rules.cells() - count(piles.cells)
    }

    #[inline(always)]
    pub(super) fn empty_columns(&self, piles: &Piles<N>) -> usize {
        self.shape().columns() - piles.columns_in_use()
    }

    #[inline(always)]
    pub(super) fn longest_run(&self, free_cells: usize, spare_columns: usize) -> usize {
        self.shape().longest_run(free_cells, spare_columns)
    }

    #[inline(always)]
    pub(super) fn is_won(&self, piles: &Piles<N>) -> bool {
        piles.home == self.deck()
    }

    #[inline(always)]
    pub(super) fn play(&self, piles: &mut Piles<N>, dig: Dig, log: &mut Vec<Shift>) {
        let card: Cards = 1 << dig.card;
        let mut cards = card;
        if dig.from == Dig::CELLS {
            piles.cells ^= card;
        } else {
            cards |= piles.runs[usize::from(dig.from) % N] & (card - 1);
            if dig.to >= Dig::CELLS && count(cards) - usize::from(dig.to == Dig::HOME) > self.free_cells(piles) {
                cards ^= self.park(piles, dig.from.into(), cards ^ card, log);
            }
            piles.lift(self.layout, dig.from.into(), cards);
        }
        if dig.to < Dig::CELLS {
            return put_on_column(piles, dig.to.into(), cards, log);
        }
        let sent_home = if dig.to == Dig::HOME { card } else { 0 };
        piles.cells |= cards ^ sent_home;
        piles.home |= sent_home;
        for card in each(cards) {
            log.push(Shift { card: card_of(card), to: if card == sent_home { Target::Home } else { Target::Cell } });
        }
    }

    /// The most cards that can go from the end of a run to an empty column, so that cells can take the rest.
    #[inline(always)]
    pub(super) fn parking(&self, free_cells: usize, empty_columns: usize) -> usize {
        let can_park = empty_columns > 0 && self.shape().fill() == Fill::AnyCard;
        if can_park { self.longest_run(free_cells, empty_columns - 1) } else { 0 }
    }

    /// Moves as many of `cards`, the end of a run, as it can to an empty column, and returns those.
    #[cold]
    fn park(&self, piles: &mut Piles<N>, column: usize, cards: Cards, log: &mut Vec<Shift>) -> Cards {
        let most = self.parking(self.free_cells(piles), self.empty_columns(piles));
        let parked = each(cards).take(most).sum();
        piles.lift(self.layout, column, parked);
        put_on_column(piles, piles.empty_column(), parked, log);
        parked
    }

    /// Plays the moves that make room and can be taken back or do no harm: safe cards go home,
    /// cells unload onto parents, and a run that stands alone in a column joins a parent.
    #[inline(always)]
    pub(super) fn tidy(&self, piles: &mut Piles<N>, log: &mut Vec<Shift>) {
        let mut safe = self.safe_home(piles.home);
        loop {
            let card = lowest(safe & (piles.tops | piles.cells));
            if card != 0 {
                if piles.cells & card == 0 {
                    piles.lift(self.layout, piles.column_of(card), card);
                }
                piles.cells &= !card;
                piles.home |= card;
                safe = self.safe_home(piles.home);
                log.push(Shift { card: card_of(card), to: Target::Home });
                continue;
            }
            let fitting = self.children(piles.tops) & (piles.cells | piles.heads & !piles.stuck);
            if fitting == 0 {
                return;
            }
            let mut cards = highest(fitting & piles.cells);
            piles.cells ^= cards;
            if cards == 0 {
                let limit = self.longest_run(self.free_cells(piles), self.empty_columns(piles));
                let can_move = |&column: &usize| count(piles.runs[column]) <= limit;
                let Some(column) = each(fitting).map(|head| piles.column_of(head)).find(can_move) else { return };
                cards = piles.runs[column];
                piles.lift(self.layout, column, cards);
            }
            put_on_column(piles, self.column_for(piles, highest(cards)), cards, log);
        }
    }

    /// A column whose top takes `head`. Of two, the one whose lowest buried card is higher.
    #[inline(always)]
    pub(super) fn column_for(&self, piles: &Piles<N>, head: Cards) -> usize {
        let parents = self.parents(head) & piles.tops;
        let (first, last) = (piles.column_of(parents), piles.column_of(highest(parents)));
        let lowest_buried = |column: usize| planes::lowest_index(self.layout.segment(piles.floors[column]).buried);
        std::hint::select_unpredictable(lowest_buried(first) >= lowest_buried(last), first, last)
    }
}

#[inline(always)]
fn put_on_column<const N: usize>(piles: &mut Piles<N>, column: usize, cards: Cards, log: &mut Vec<Shift>) {
    let to = match piles.runs[column % N] {
        0 => Target::EmptyColumn,
        run => Target::On(card_of(run)),
    };
    log.push(Shift { card: card_of(highest(cards)), to });
    piles.drop(column, cards);
}
