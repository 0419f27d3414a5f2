//! One board as a search problem: its first position, its successors, its bound, and the moves along a path.

use super::bound::Bound;
use super::position::{Position, Start};
use super::successors::{self, Successor};
use super::tight_bound;
use crate::engine::plan::{Shift, Target};
use crate::engine::planes::{Cards, card_of, count, lowest};
use crate::game::rules::MAX_COLUMNS;
use crate::game::{Board, Count};

/// What stays the same through all searches of one board.
pub(crate) struct Puzzle {
    start: Start,
    bound: Bound,
}

impl Puzzle {
    pub(crate) fn new(board: &Board) -> Puzzle {
        Puzzle { start: Start::new(board), bound: Bound::new(board) }
    }

    /// A puzzle that may be asked only for [`Puzzle::all_successors`], and so saves the memory of the bound.
    pub(super) fn unbounded(board: &Board) -> Puzzle {
        Puzzle { start: Start::new(board), bound: Bound::without_cache(board) }
    }

    pub(super) fn deck(&self) -> Cards {
        self.start.deck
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
        self.bound.detours(self.bound.total_burden(&self.start, &runs, position.stuck()))
    }

    /// The start, once the safe cards have gone home.
    pub(super) fn root(&self) -> Position {
        let hidden = self.start.columns::<MAX_COLUMNS>(self.start.position).hidden;
        self.start.settled(self.start.position, hidden, |_| {}).0
    }

    /// The moves that lead from the start through `path`, each of whose positions is one macro move further.
    pub(super) fn plan(&self, path: impl Iterator<Item = Position>) -> Vec<Shift> {
        let mut position = self.root();
        self.plan_of_macro_moves(path.map(|next| {
            let mut successors = Vec::new();
            self.all_successors::<MAX_COLUMNS>(position, |successor| successors.push(successor));
            position = next;
            let ways = successors.into_iter().filter(|way| way.position == next);
            let cheapest = ways.min_by_key(|way| way.cost).expect("the path was made of macro moves");
            (cheapest.lifted, cheapest.shift)
        }))
    }

    /// Spells out some macro moves from the start, each given as its lifted cards and its main move.
    pub(super) fn plan_of_macro_moves(&self, macro_moves: impl IntoIterator<Item = (Cards, Shift)>) -> Vec<Shift> {
        let start = &self.start;
        let settled = |position, plan: &mut Vec<Shift>| {
            let hidden = start.columns::<MAX_COLUMNS>(position).hidden;
            start.settled(position, hidden, |card| plan.push(Shift { card, to: Target::Home })).0
        };
        let mut plan = Vec::new();
        let mut position = settled(start.position, &mut plan);
        for (mut to_lift, shift) in macro_moves {
            while to_lift != 0 {
                let tops = start.columns::<MAX_COLUMNS>(position).runs.map(lowest).into_iter().sum::<Cards>();
                let card = lowest(to_lift & tops);
                plan.push(Shift { card: card_of(card), to: Target::Cell });
                position = position.with_in_cells(card);
                to_lift ^= card;
            }
            plan.push(shift);
            position = settled(position.moved(shift), &mut plan);
        }
        plan
    }

    /// Whether the [tight bound](tight_bound) leaves a position with at most `N` columns a chance to win within
    /// `detours`. Where supermoves count as one move, it is not asked.
    #[inline(always)]
    pub(super) fn allows<const N: usize>(&self, position: Position, detours: usize) -> bool {
        if self.start.rules.count() == Count::Moves {
            return true;
        }
        let runs = self.start.columns::<N>(position).runs;
        tight_bound::allows(&self.bound, &self.start, &runs, position.stuck(), detours)
    }

    /// Visits each successor of a position with at most `N` columns, unless it rules out a win within `detours`.
    #[inline(always)]
    pub(super) fn successors<const N: usize>(&self, from: Position, detours: usize, visit: impl FnMut(Successor)) {
        successors::generate::<N, true>(&self.start, &self.bound, from, detours, visit);
    }

    /// Visits each successor. With no bound to work out, this takes a third less time.
    #[inline(always)]
    pub(super) fn all_successors<const N: usize>(&self, from: Position, visit: impl FnMut(Successor)) {
        successors::generate::<N, false>(&self.start, &self.bound, from, usize::MAX, visit);
    }
}
