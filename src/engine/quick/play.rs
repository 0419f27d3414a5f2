//! How the quick search plays a move.

use super::STANDARD_COLUMNS;
use super::piles::{Layout, Piles};
use crate::engine::core::planes::{self, Cards, card_of, count, each, highest, up_to_rank};
use crate::engine::plan::{Shift, Target};
use crate::engine::prover::DeadLayers;
use crate::game::{Build, Fill, Rules};

/// A move that waits in the queue, to be played in the position `node`.
#[derive(Clone, Copy)]
#[repr(C, align(4))]
pub(super) struct QueuedMove {
    pub(super) node: u16,
    pub(super) way: Way,
    /// The column of a dig, or the index of the card that another move takes.
    pub(super) at: u8,
}

/// The kinds of move. The first three are digs.
///
/// Where cells are too few for the cards that they are to take, the end of the run is parked in an empty column.
#[derive(Clone, Copy, PartialEq, Eq, strum::EnumCount)]
pub(super) enum Way {
    /// The run of a column goes onto a parent if it can, and otherwise into cells.
    Direct,
    /// It goes into an empty column if it can, and otherwise into cells.
    EmptyColumn,
    /// Its head goes home, and the rest into cells.
    Home,
    /// No move: it stands for [the others](super::others).
    Others,
    /// A card goes home, and those on it into cells.
    CardHome,
    /// A card goes from its parent to that one's twin, or from a cell to an empty column.
    CardAside,
}

impl Way {
    /// The ways that are scored in lanes.
    pub(super) const BY_LANES: [Way; 4] = [Way::Direct, Way::EmptyColumn, Way::Home, Way::Others];
}

/// The columns that a move took cards from and to, or [`Route::ELSEWHERE`].
#[derive(Clone, Copy)]
pub(super) struct Route {
    pub(super) from: u8,
    pub(super) to: u8,
}

impl Route {
    const ELSEWHERE: u8 = u8::MAX;
    pub(super) const NONE: Route = Route { from: Route::ELSEWHERE, to: Route::ELSEWHERE };
}

/// What stays the same during an attempt: the rules and the layout of the starting board.
pub(super) struct Setting<'a, const N: usize> {
    rules: Rules,
    pub(super) layout: &'a Layout,
}

impl<'a, const N: usize> Setting<'a, N> {
    /// Whether the rules are FreeCell's, except perhaps for the number of cells.
    pub(super) fn is_standard(rules: Rules) -> bool {
        rules.game().with_cells(Rules::FREECELL.cells()) == Ok(Rules::FREECELL)
    }

    #[inline(always)]
    pub(super) fn new(rules: Rules, layout: &'a Layout) -> Self {
        assert!(N != STANDARD_COLUMNS || Self::is_standard(rules));
        Setting { rules, layout }
    }

    /// The rules, with a number of cells that must not be used. In the standard game they are a constant, and tests
    /// of them compile away.
    #[inline(always)]
    fn known_rules(&self) -> Rules {
        if N == STANDARD_COLUMNS { Rules::FREECELL } else { self.rules }
    }

    #[inline(always)]
    pub(super) fn children(&self, cards: Cards) -> Cards {
        planes::children(self.known_rules().build(), cards)
    }

    #[inline(always)]
    pub(super) fn parents(&self, cards: Cards) -> Cards {
        planes::parents(self.known_rules().build(), cards)
    }

    #[inline(always)]
    pub(super) fn safe_home(&self, home: Cards) -> Cards {
        planes::safe_home(self.known_rules().build(), home)
    }

    #[inline(always)]
    pub(super) fn deck(&self) -> Cards {
        up_to_rank(self.known_rules().top_rank())
    }

    /// The cards that may be put in an empty column.
    #[inline(always)]
    pub(super) fn starters(&self) -> Cards {
        planes::starters(self.known_rules())
    }

    /// The heads that gain nothing by moving, because they stand alone in a column that no card may fill.
    #[inline(always)]
    pub(super) fn idle_heads(&self, piles: &Piles<N>) -> Cards {
        if self.known_rules().fill() == Fill::Nothing { piles.heads & !piles.stuck } else { 0 }
    }

    #[inline(always)]
    pub(super) fn free_cells(&self, piles: &Piles<N>) -> usize {
        self.rules.cells() - count(piles.cells)
    }

    #[inline(always)]
    pub(super) fn empty_columns(&self, piles: &Piles<N>) -> usize {
        self.known_rules().columns() - piles.columns_in_use()
    }

    #[inline(always)]
    pub(super) fn longest_run(&self, free_cells: usize, spare_columns: usize) -> usize {
        self.known_rules().longest_run(free_cells, spare_columns)
    }

    #[inline(always)]
    pub(super) fn build(&self) -> Build {
        self.known_rules().build()
    }

    /// Plays a move that has been taken from the queue, and adds its shifts to the `log`.
    #[inline(always)]
    pub(super) fn play(
        &self,
        piles: &mut Piles<N>,
        QueuedMove { way, at, .. }: QueuedMove,
        log: &mut Vec<Shift>,
    ) -> Route {
        let free_cells = self.free_cells(piles);
        let empty_columns = self.empty_columns(piles);
        let (column, card) = if matches!(way, Way::CardHome | Way::CardAside) {
            (piles.column_within(1 << at), 1 << at)
        } else {
            (usize::from(at) % N, highest(piles.runs[usize::from(at) % N]))
        };
        let sent_home = if matches!(way, Way::Home | Way::CardHome) { card } else { 0 };
        piles.aside = if way == Way::CardAside { card } else { 0 };
        if card & piles.cells != 0 {
            piles.cells ^= card;
            let to = (sent_home == 0).then(|| piles.empty_column());
            return Route { from: Route::ELSEWHERE, to: put(piles, to, card, sent_home, log) };
        }
        let mut cards = piles.runs[column] & (card | (card - 1));
        let to = match way {
            Way::Direct | Way::CardAside
                if self.parents(card) & piles.tops != 0
                    && count(cards) <= self.longest_run(free_cells, empty_columns) =>
            {
                Some(self.column_for(piles, card))
            }
            Way::EmptyColumn if count(cards) <= self.longest_into_empty(free_cells, empty_columns) => {
                Some(piles.empty_column())
            }
            _ => None,
        };
        if to.is_none() && count(cards ^ sent_home) > free_cells {
            cards ^= self.park(piles, column, cards ^ card, log);
        }
        piles.lift(self.layout, column, cards);
        Route { from: column as u8, to: put(piles, to, cards, sent_home, log) }
    }

    /// The longest supermove into an empty column, or zero if there is none.
    #[inline(always)]
    pub(super) fn longest_into_empty(&self, free_cells: usize, empty_columns: usize) -> usize {
        let longest = self.longest_run(free_cells, empty_columns.saturating_sub(1));
        std::hint::select_unpredictable(empty_columns > 0, longest, 0)
    }

    /// The most cards that can go from the end of a run to an empty column, so that cells can take the rest.
    #[inline(always)]
    pub(super) fn parking(&self, free_cells: usize, empty_columns: usize) -> usize {
        if self.known_rules().fill() == Fill::AnyCard { self.longest_into_empty(free_cells, empty_columns) } else { 0 }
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

    /// Whether the layer of a tidied position is among the `dead` ones.
    #[inline(always)]
    pub(super) fn is_in(&self, dead: &mut DeadLayers, piles: &Piles<N>) -> bool {
        // To the prover, a card at a base is stuck too if it could not be put back there.
        dead.contains(piles.heads & (piles.stuck | !self.starters()), piles.hidden, piles.home)
    }

    /// A column whose top takes `head`. Of two, the one whose lowest buried card is higher.
    #[inline(always)]
    pub(super) fn column_for(&self, piles: &Piles<N>, head: Cards) -> usize {
        let parents = self.parents(head) & piles.tops;
        let first = piles.column_of(parents);
        let last = piles.column_of(highest(parents));
        let lowest_buried = |column: usize| planes::lowest_index(self.layout.segment(piles.floors()[column]).buried);
        std::hint::select_unpredictable(lowest_buried(first) >= lowest_buried(last), first, last)
    }
}

/// Puts lifted cards on a column, or else into cells but for those `sent_home`. Gives the end of the [`Route`].
#[inline(always)]
pub(super) fn put<const N: usize>(
    piles: &mut Piles<N>,
    column: Option<usize>,
    cards: Cards,
    sent_home: Cards,
    log: &mut Vec<Shift>,
) -> u8 {
    if let Some(column) = column {
        put_on_column(piles, column, cards, log);
        return column as u8;
    }
    piles.cells |= cards ^ sent_home;
    piles.home |= sent_home;
    for card in each(cards) {
        log.push(Shift { card: card_of(card), to: if card == sent_home { Target::HOME } else { Target::CELL } });
    }
    Route::ELSEWHERE
}

#[inline(always)]
pub(super) fn put_on_column<const N: usize>(piles: &mut Piles<N>, column: usize, cards: Cards, log: &mut Vec<Shift>) {
    let to = match piles.runs[column % N] {
        0 => Target::EMPTY_COLUMN,
        run => Target::on(card_of(run)),
    };
    log.push(Shift { card: card_of(highest(cards)), to });
    piles.drop(column, cards);
}
