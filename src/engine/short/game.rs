//! Every move of a position, each with a bound on the detours that remain after it.

use super::bound::{Bound, Burden};
use super::position::{Columns, Position, Start};
use crate::board::Board;
use crate::engine::plan::{Shift, Target};
use crate::engine::planes::{Cards, card_of, children, count, each, highest, lowest, next_home, parents, starters};
use crate::rules::MAX_COLUMNS;

/// What stays the same through all searches of one board.
pub(crate) struct Game {
    start: Start,
    bound: Bound,
}

/// A position after a move and the safe moves home.
#[derive(Clone, Copy)]
pub(super) struct Child {
    pub(super) position: Position,
    pub(super) shift: Shift,
    /// A guess at the detours that remain, in no particular unit. Lower is more promising.
    pub(super) guess: u16,
}

impl Game {
    pub(crate) fn new(board: &Board) -> Game {
        Game { start: Start::new(board), bound: Bound::new(board) }
    }

    pub(super) fn is_won(&self, position: Position) -> bool {
        position.home() == self.start.deck
    }

    pub(super) fn columns(&self) -> usize {
        self.start.rules.columns()
    }

    /// The cards that have to go home, each with a move of its own.
    pub(crate) fn cards_left(&self) -> usize {
        count(self.start.deck & !self.start.position.home())
    }

    /// No solution has fewer detours.
    pub(crate) fn least_detours(&self) -> usize {
        let position = self.start.position;
        let runs = self.start.columns::<MAX_COLUMNS>(position).runs;
        let burdens = runs.into_iter().map(|run| self.bound.burden(&self.start, run, position.stuck()));
        self.bound.detours(burdens.fold(Burden::default(), |sum, burden| sum + burden))
    }

    /// Plays `shifts` from the start. Returns where they lead, and the plan with the safe moves home among them.
    pub(super) fn play(&self, shifts: &[Shift]) -> (Position, Vec<Shift>) {
        let (start, mut plan) = (&self.start, Vec::new());
        let home = |card| Shift { card, to: Target::Home };
        let hidden = start.columns::<MAX_COLUMNS>(start.position).hidden;
        let (mut position, mut hidden) = start.settled(start.position, hidden, |card| plan.push(home(card)));
        for &shift in shifts {
            plan.push(shift);
            (position, hidden) = start.play(position, hidden, shift, |card| plan.push(home(card)));
        }
        (position, plan)
    }

    /// Visits each move of a position with at most `N` columns, unless it rules out a win within `detours`.
    #[inline(always)]
    pub(super) fn children<const N: usize>(&self, from: Position, detours: usize, mut visit: impl FnMut(Child)) {
        let (start, rules) = (&self.start, self.start.rules);
        let Columns { runs, hidden } = start.columns::<N>(from);
        let burden_of = |run: Cards| self.bound.burden(start, run, from.stuck());
        let burdens = runs.map(burden_of);
        let whole = burdens.into_iter().fold(Burden::default(), |sum, burden| sum + burden);
        let tops = runs.into_iter().fold(0, |tops, run| tops | lowest(run));
        let column_of =
            |card: Cards| (0..N).map(|column| if runs[column] & card == 0 { 0 } else { column }).sum::<usize>() % N;

        let (free_cells, empty_columns) = (rules.cells() - count(from.cells()), rules.columns() - count(tops));
        let longest_onto_card = rules.run_limit(free_cells, empty_columns, false);
        let longest_into_empty =
            if empty_columns > 0 { rules.run_limit(free_cells, empty_columns - 1, true) } else { 0 };
        let playable = tops | from.cells();
        let for_home = playable & next_home(from.home());
        let for_cell = if free_cells > 0 { tops } else { 0 };
        let for_empty = if empty_columns > 0 { starters(rules) & !from.bases() } else { 0 };
        let in_reach = runs.into_iter().fold(from.cells(), |cards, run| cards | run);

        for card in each(in_reach & (for_home | for_cell | for_empty | children(rules.build(), tops))) {
            let (mut cards, mut lifted) = (card, whole);
            if card & from.cells() == 0 {
                let column = column_of(card);
                cards |= runs[column] & (card - 1);
                lifted = whole - burdens[column] + burden_of(start.left_behind(runs[column], cards, from.stuck()));
            }
            let mut offer = |to: Target, needed: usize| {
                if needed + usize::from(to != Target::Home) <= detours {
                    let shift = Shift { card: card_of(card), to };
                    let (position, hidden) = start.play(from, hidden, shift, |_| {});
                    visit(Child { position, shift, guess: guess(position, hidden, needed) });
                }
            };
            // Cards in a cell or alone in a column burden nothing, so this serves for all but a parent.
            let needed = self.bound.detours(lifted);
            if card & for_home != 0 {
                offer(Target::Home, needed);
            }
            if card & for_cell != 0 {
                offer(Target::Cell, needed);
            }
            if card & for_empty != 0 && count(cards) <= longest_into_empty {
                offer(Target::EmptyColumn, needed);
            }
            if count(cards) <= longest_onto_card {
                for parent in each(parents(rules.build(), highest(cards)) & tops) {
                    let column = column_of(parent);
                    let dropped = lifted - burdens[column] + burden_of(runs[column] | cards);
                    offer(Target::On(card_of(parent)), self.bound.detours(dropped));
                }
            }
        }
    }
}

/// The bound knows nothing of room, so the guess adds what the position has used of it.
#[inline(always)]
fn guess(position: Position, hidden: Cards, needed: usize) -> u16 {
    let columns_in_use = count((position.stuck() | position.bases()) & !hidden);
    (16 * needed
        + 8 * count(position.cells())
        + 8 * columns_in_use
        + 2 * count(position.stuck())
        + 0 * (52 - count(position.home()))
        + 0 * count(position.bases() & !hidden)) as u16
}
