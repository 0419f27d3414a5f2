//! The steps from a position, each with a bound on the detours that remain after it.
//!
//! A move to a cell is never a step of its own unless it empties a column. Made later, it leaves every
//! other move legal, until one needs the card that it uncovers; and if the card leaves its cell before
//! that, a direct move is shorter. So some shortest solution makes each such move just before the move
//! that needs it. A *step* is that move, with the cards *lifted* into cells from its two columns.

use super::bound::{Bound, Burden};
use super::loose;
use super::position::{Columns, Position, Start};
use crate::engine::plan::{Shift, Target};
use crate::engine::planes::{
    Cards, SLOTS, card_of, children, count, each, lowest, lowest_index, next_home, parents, safe_home, starters,
};
use crate::game::rules::{MAX_CELLS, MAX_COLUMNS};
use crate::game::{Board, Count};

/// What stays the same through all searches of one board.
pub(crate) struct Puzzle {
    start: Start,
    bound: Bound,
}

/// A position after a step and the safe moves home.
#[derive(Clone, Copy)]
pub(super) struct Child {
    pub(super) position: Position,
    pub(super) lifted: Cards,
    pub(super) shift: Shift,
    /// The detours of the step.
    pub(super) cost: usize,
    /// The bound on the detours that remain.
    pub(super) needed: usize,
    /// The cards beneath stuck cards.
    pub(super) hidden: Cards,
}

/// A column with some cards lifted, or a cell.
#[derive(Clone, Copy, Default)]
struct Pile {
    /// The run on top.
    run: Cards,
    lifted: Cards,
    /// The hidden cards that the lifting brings to light.
    revealed: Cards,
    /// What the lifting takes off the burden.
    relief: Burden,
}

impl Puzzle {
    pub(crate) fn new(board: &Board) -> Puzzle {
        Puzzle { start: Start::new(board), bound: Bound::new(board) }
    }

    /// A game for [`Puzzle::all_children`] alone, which spares the memory of the bound.
    pub(super) fn unbounded(board: &Board) -> Puzzle {
        Puzzle { start: Start::new(board), bound: Bound::forgetful(board) }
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
        self.bound.detours(self.burden(&runs, position.stuck()))
    }

    /// The start, once the safe cards have gone home.
    pub(super) fn root(&self) -> Position {
        let hidden = self.start.columns::<MAX_COLUMNS>(self.start.position).hidden;
        self.start.settled(self.start.position, hidden, |_| {}).0
    }

    /// The moves that lead from the start through `path`, each of whose positions is a step further.
    pub(super) fn plan(&self, path: impl Iterator<Item = Position>) -> Vec<Shift> {
        let mut position = self.root();
        self.plan_of_steps(path.map(|next| {
            let mut steps = Vec::new();
            self.all_children::<MAX_COLUMNS>(std::mem::replace(&mut position, next), |child| steps.push(child));
            let step = steps.into_iter().filter(|child| child.position == next).min_by_key(|child| child.cost);
            step.map(|child| (child.lifted, child.shift)).expect("the path was made of steps")
        }))
    }

    /// The moves of some steps from the start, each given as its lifted cards and its move.
    pub(super) fn plan_of_steps(&self, steps: impl IntoIterator<Item = (Cards, Shift)>) -> Vec<Shift> {
        let (start, mut plan) = (&self.start, Vec::new());
        let settled = |position, plan: &mut Vec<Shift>| {
            let hidden = start.columns::<MAX_COLUMNS>(position).hidden;
            start.settled(position, hidden, |card| plan.push(Shift { card, to: Target::Home })).0
        };
        let mut position = settled(start.position, &mut plan);
        for (mut lifted, shift) in steps {
            while lifted != 0 {
                let tops = start.columns::<MAX_COLUMNS>(position).runs.map(lowest).into_iter().sum::<Cards>();
                let card = lowest(lifted & tops);
                plan.push(Shift { card: card_of(card), to: Target::Cell });
                (position, lifted) = (position.with_in_cells(card), lifted ^ card);
            }
            plan.push(shift);
            position = settled(position.moved(shift), &mut plan);
        }
        plan
    }

    /// Whether a closer look at a position with at most `N` columns leaves a chance to win within `detours`.
    #[inline(always)]
    pub(super) fn allows<const N: usize>(&self, position: Position, detours: usize) -> bool {
        if self.start.rules.count() == Count::Moves {
            return true;
        }
        let (runs, stuck) = (self.start.columns::<N>(position).runs, position.stuck());
        loose::allows(&self.bound, &self.start, &runs, stuck, self.burden(&runs, stuck), detours)
    }

    #[inline(always)]
    fn burden(&self, runs: &[Cards], stuck: Cards) -> Burden {
        runs.iter().fold(Burden::default(), |sum, &run| sum + self.bound.burden(&self.start, run, stuck))
    }

    /// Visits each step from a position with at most `N` columns, unless it rules out a win within `detours`.
    #[inline(always)]
    pub(super) fn children<const N: usize>(&self, from: Position, detours: usize, visit: impl FnMut(Child)) {
        self.steps::<N, true>(from, detours, visit);
    }

    /// Visits each step. With no bound to work out, this takes a third less time.
    #[inline(always)]
    pub(super) fn all_children<const N: usize>(&self, from: Position, visit: impl FnMut(Child)) {
        self.steps::<N, false>(from, usize::MAX, visit);
    }

    #[inline(always)]
    fn steps<const N: usize, const BOUNDED: bool>(&self, from: Position, detours: usize, mut visit: impl FnMut(Child)) {
        let (start, rules, stuck) = (&self.start, self.start.rules, from.stuck());
        let Columns { runs, hidden } = start.columns::<N>(from);
        let burden_of = |run, stuck| if BOUNDED { self.bound.burden(start, run, stuck) } else { Burden::default() };
        let whole = if BOUNDED { self.burden(&runs, stuck) } else { Burden::default() };
        let free_cells = rules.cells() - count(from.cells());
        let empty_columns = rules.columns() - runs.iter().filter(|&&run| run != 0).count();
        let mut offer = inlined(
            #[inline(always)]
            |card: Cards, to: Target, [source, target]: [&Pile; 2], burden: Burden| {
                let lifted = source.lifted | target.lifted;
                let cost = count(lifted) + usize::from(to != Target::Home);
                let needed = if BOUNDED { self.bound.detours(burden) } else { 0 };
                if cost + needed <= detours {
                    let (shift, hidden) =
                        (Shift { card: card_of(card), to }, hidden & !(source.revealed | target.revealed));
                    let (position, hidden) = start.play(from.with_in_cells(lifted), hidden, shift);
                    visit(Child { position, lifted, shift, cost, needed, hidden });
                }
            },
        );

        // Each card that lifting can bring to the top has a pile; `within[n]` are those that take at most n cells.
        let (mut piles, mut within) = ([Pile::default(); SLOTS], [0; MAX_CELLS + 1]);
        let (untouched, safe) = (Pile::default(), safe_home(rules.build(), from.home()));
        for run in runs.into_iter().filter(|&run| run != 0) {
            let (mut pile, burden) = (Pile { run, ..untouched }, burden_of(run, stuck));
            for (lifts, reached) in within[..=free_cells].iter_mut().enumerate() {
                let top = lowest(pile.run);
                if top & safe != 0 {
                    // Once uncovered it goes home, and the steps from there are those of another position.
                    let left = burden_of(start.left_behind(pile.run, top, stuck), stuck);
                    offer(top, Target::Home, [&pile, &untouched], whole - burden + left);
                    break;
                }
                piles[lowest_index(top)] = pile;
                *reached |= top;
                let run = start.left_behind(pile.run, top, stuck);
                if run == 0 {
                    if lifts < free_cells {
                        offer(top, Target::Cell, [&pile, &untouched], whole - burden);
                    }
                    break;
                }
                let relief = burden - burden_of(run, stuck);
                pile = Pile { run, lifted: pile.lifted | top, revealed: pile.revealed | run, relief };
            }
        }
        (0..free_cells).for_each(|lifts| within[lifts + 1] |= within[lifts]);

        let for_parent = children(rules.build(), within[free_cells]);
        let for_empty = if empty_columns > 0 { starters(rules) & !from.bases() } else { 0 };
        let for_home = next_home(from.home());
        for top in each(within[free_cells] | from.cells()) {
            let source = &piles[lowest_index(top)];
            let cells_left = free_cells - count(source.lifted);
            let movable = if rules.count() == Count::Moves { source.run | top } else { top };
            for card in each(movable & (for_parent | for_empty) | top & for_home) {
                let cards = movable & (card | (card - 1));
                let left = burden_of(start.left_behind(source.run, cards & source.run, stuck), stuck);
                let taken = whole - source.relief - burden_of(source.run, stuck) + left;
                if card & top & for_home != 0 {
                    offer(card, Target::Home, [source, &untouched], taken);
                }
                if card & for_empty != 0 && count(cards) <= rules.run_limit(cells_left, empty_columns - 1, true) {
                    offer(card, Target::EmptyColumn, [source, &untouched], taken);
                }
                for parent in each(parents(rules.build(), card) & within[free_cells]) {
                    let target = &piles[lowest_index(parent)];
                    let added = burden_of(target.run | cards, stuck & !cards) - burden_of(target.run, stuck);
                    if target.lifted & top == 0 {
                        // Lifting for a target in the source's own column takes the source along, or stops above it.
                        let is_elsewhere = source.lifted & parent == 0 && parent != top;
                        let longest = |cells| rules.run_limit(cells, empty_columns, false);
                        let fits = cells_left
                            .checked_sub(count(target.lifted))
                            .is_some_and(|cells| count(cards) <= longest(cells));
                        if is_elsewhere && fits {
                            offer(card, Target::On(card_of(parent)), [source, target], taken - target.relief + added);
                        }
                    } else if card == top && target.lifted != source.lifted | card {
                        // The card is lifted with the others, and comes back from its cell.
                        offer(card, Target::On(card_of(parent)), [&untouched, target], whole - target.relief + added);
                    }
                }
            }
        }
    }
}

/// Lets a named closure have an attribute, which only a closure in an argument may.
#[inline(always)]
fn inlined<F>(closure: F) -> F {
    closure
}
