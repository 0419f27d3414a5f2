//! The macro moves of a position. Every claim that a solution is shortest rests on none being missed here.
//!
//! # Why macro moves are enough
//!
//! Take a solution, and in it a move to a cell that does not empty a column. If that move is made later, the cell is
//! free for longer, so every other move stays legal until one needs the card that it uncovers. If the card leaves
//! its cell before that, one direct move does the work of two. So some shortest solution makes each such move just
//! before the move that needs it.
//!
//! A *macro move* is therefore one main move, together with the cards that are *lifted* into cells to uncover its
//! source and its target. A move to a cell is a main move only if it empties a column.
//!
//! ```text
//! source  ... 9C 6H KD        lift KD and 2S, then move 6H onto 7S:
//! target  ... 7S 2S           three detours, which need two free cells
//! ```
//!
//! # How they are found
//!
//! 1. [`Generator::lift_from_column`] lifts the cards of each column one by one, as far as the free cells allow,
//!    and notes in a [`Reach`] what each column looks like with each card on top.
//! 2. [`Generator::move_from`] takes each of those cards, and each card in a cell, as a source. It tries home, an
//!    empty column, and each parent that is within reach.
//! 3. [`Generator::offer`] plays the macro move, unless the [bound](super::bound) shows that it costs too much.
//!
//! A macro move changes at most two columns. So the [`Burden`] after it is the burden before, less the old burden of
//! those columns, plus their new one, and the bound is known before the move is played.

use super::bound::{Bound, Burden};
use super::position::{Columns, Position, Start};
use crate::engine::plan::{Shift, Target};
use crate::engine::planes::{
    Cards, SLOTS, card_of, children, count, each, lowest, lowest_index, lying_above, next_home, parents, safe_home,
    starters,
};
use crate::game::{Count, Rules};

/// A macro move, and the position after it and the safe moves home.
#[derive(Clone, Copy)]
pub(super) struct Successor {
    pub(super) position: Position,
    pub(super) lifted: Cards,
    /// The main move.
    pub(super) shift: Shift,
    /// The detours of the macro move.
    pub(super) cost: usize,
    /// The bound on the detours that remain.
    pub(super) needed: usize,
    /// The cards beneath stuck cards.
    pub(super) hidden: Cards,
}

/// A column from which some cards have been lifted. The default stands for a place where nothing is lifted and no
/// run lies: a cell, an empty column or home.
#[derive(Clone, Copy, Default)]
struct Pile {
    /// The run that is now on top.
    run: Cards,
    lifted: Cards,
    /// The hidden cards that the lifting brings to light.
    revealed: Cards,
    /// What the lifting takes off the burden.
    relief: Burden,
}

/// The cards that lifting can bring to the top of their columns.
struct Reach<'a> {
    cards: Cards,
    /// For each of these cards, its column with that card on top. The table is borrowed so that it is cleared on its
    /// own: it has just 2 KiB, and glibc clears anything larger in a way that is slower to start.
    piles: &'a mut [Pile; SLOTS],
}

/// The cards that a main move takes, and where from.
#[derive(Clone, Copy)]
struct Pickup<'a> {
    source: &'a Pile,
    /// The playable card of the source, or the card in the cell.
    top: Cards,
    /// The card that goes on the target.
    head: Cards,
    /// The head and the cards on it.
    cards: Cards,
    /// The cells that are still free after lifting from the source.
    free_cells: usize,
    /// The burden of all columns while these cards are in the air.
    burden: Burden,
}

/// Finds the macro moves of one position. Unless it is `BOUNDED`, every burden is empty and the bound is zero.
struct Generator<'a, V, const BOUNDED: bool> {
    start: &'a Start,
    bound: &'a Bound,
    rules: Rules,
    from: Position,
    stuck: Cards,
    hidden: Cards,
    /// The burden of all columns.
    burden: Burden,
    free_cells: usize,
    empty_columns: usize,
    most_detours: usize,
    visit: V,
}

/// Visits each successor of a position with at most `N` columns, unless it rules out a win within `most_detours`.
#[inline(always)]
pub(super) fn generate<const N: usize, const BOUNDED: bool>(
    start: &Start,
    bound: &Bound,
    from: Position,
    most_detours: usize,
    visit: impl FnMut(Successor),
) {
    let rules = start.rules;
    let stuck = from.stuck();
    let Columns { runs, hidden } = start.columns::<N>(from);
    let burden = if BOUNDED { bound.total_burden(start, &runs, stuck) } else { Burden::default() };
    let free_cells = rules.cells() - count(from.cells());
    let empty_columns = rules.columns() - runs.iter().filter(|&&run| run != 0).count();
    let mut generator = Generator::<_, BOUNDED> {
        start,
        bound,
        rules,
        from,
        stuck,
        hidden,
        burden,
        free_cells,
        empty_columns,
        most_detours,
        visit,
    };

    let mut reach = Reach { cards: 0, piles: &mut [Pile::default(); SLOTS] };
    for run in runs.into_iter().filter(|&run| run != 0) {
        generator.lift_from_column(run, &mut reach);
    }
    let fit_parent = children(rules.build(), reach.cards);
    // A run that has a column to itself gains nothing from another empty one.
    let fit_empty_column = if empty_columns > 0 { starters(rules) & !from.bases() } else { 0 };
    for top in each(reach.cards | from.cells()) {
        generator.move_from(top, &reach, fit_parent, fit_empty_column);
    }
}

impl<V: FnMut(Successor), const BOUNDED: bool> Generator<'_, V, BOUNDED> {
    /// Adds to `reach` the cards that lifting uncovers in the column that has `run` on top. It also offers the two
    /// moves that end the lifting: a safe card going home, and the last card of the column going to a cell.
    #[inline(always)]
    fn lift_from_column(&mut self, run: Cards, reach: &mut Reach) {
        let safe = safe_home(self.rules.build(), self.from.home());
        let column_burden = self.burden_of(run);
        let other_columns = self.burden - column_burden;
        let mut pile = Pile { run, ..Pile::default() };
        for cells_used in 0..self.free_cells + 1 {
            let top = lowest(pile.run);
            let next_run = self.start.left_behind(pile.run, top, self.stuck);
            if top & safe != 0 {
                // A safe card goes home as soon as it is uncovered. What lies deeper is reached from the successor.
                self.offer(top, Target::Home, &pile, &Pile::default(), other_columns + self.burden_of(next_run));
                return;
            }
            reach.cards |= top;
            reach.piles[lowest_index(top)] = pile;
            if next_run == 0 {
                if cells_used < self.free_cells {
                    self.offer(top, Target::Cell, &pile, &Pile::default(), other_columns);
                }
                return;
            }
            pile = Pile {
                run: next_run,
                lifted: pile.lifted | top,
                revealed: pile.revealed | next_run,
                relief: column_burden - self.burden_of(next_run),
            };
        }
    }

    /// Offers the moves of `top`, a card in a cell or within reach, and of each supermove that ends with it.
    #[inline(always)]
    fn move_from(&mut self, top: Cards, reach: &Reach, fit_parent: Cards, fit_empty_column: Cards) {
        let source = &reach.piles[lowest_index(top)];
        let free_cells = self.free_cells - count(source.lifted);
        let movable = if self.rules.count() == Count::Moves { source.run | top } else { top };
        let goes_home = top & next_home(self.from.home());
        let heads = (movable & (fit_parent | fit_empty_column)) | goes_home;
        for head in each(heads) {
            let cards = head | lying_above(movable, head);
            let staying = self.start.left_behind(source.run, cards & source.run, self.stuck);
            let burden = self.burden - source.relief - self.burden_of(source.run) + self.burden_of(staying);
            if head & goes_home != 0 {
                self.offer(head, Target::Home, source, &Pile::default(), burden);
            }
            if head & fit_empty_column != 0
                && count(cards) <= self.rules.run_limit(free_cells, self.empty_columns - 1, true)
            {
                self.offer(head, Target::EmptyColumn, source, &Pile::default(), burden);
            }
            let pickup = Pickup { source, top, head, cards, free_cells, burden };
            for parent in each(parents(self.rules.build(), head) & reach.cards) {
                self.move_onto(pickup, parent, &reach.piles[lowest_index(parent)]);
            }
        }
    }

    /// Offers the move onto `parent`, the top of `target`, if the lifting for both ends leaves room for it.
    #[inline(always)]
    fn move_onto(&mut self, pickup: Pickup, parent: Cards, target: &Pile) {
        let Pickup { source, top, head, cards, free_cells, burden } = pickup;
        let to = Target::On(card_of(parent));
        // A card that has moved is not stuck any more.
        let added = self.burden_given(target.run | cards, self.stuck & !cards) - self.burden_of(target.run);
        let parent_is_beneath_source = target.lifted & top != 0;
        if parent_is_beneath_source {
            // The card is lifted with the others, and comes back from its cell. A run would do so card by card,
            // in several macro moves.
            let lies_on_parent_already = target.lifted == source.lifted | head;
            if head == top && !lies_on_parent_already {
                self.offer(head, to, &Pile::default(), target, self.burden - target.relief + added);
            }
            return;
        }
        // A parent that lay above the source has gone to a cell, where it takes no card.
        let parent_is_in_other_column = (source.lifted | top) & parent == 0;
        let has_room = free_cells
            .checked_sub(count(target.lifted))
            .is_some_and(|cells_left| count(cards) <= self.rules.run_limit(cells_left, self.empty_columns, false));
        if parent_is_in_other_column && has_room {
            self.offer(head, to, source, target, burden - target.relief + added);
        }
    }

    /// Lifts from `source` and `target` and moves `head`, if the `burden` after that leaves a chance to win in time.
    #[inline(always)]
    fn offer(&mut self, head: Cards, to: Target, source: &Pile, target: &Pile, burden: Burden) {
        let lifted = source.lifted | target.lifted;
        let cost = count(lifted) + usize::from(to != Target::Home);
        let needed = if BOUNDED { self.bound.detours(burden) } else { 0 };
        if cost + needed <= self.most_detours {
            let shift = Shift { card: card_of(head), to };
            let still_hidden = self.hidden & !(source.revealed | target.revealed);
            let (position, hidden) = self.start.play(self.from.with_in_cells(lifted), still_hidden, shift);
            (self.visit)(Successor { position, lifted, shift, cost, needed, hidden });
        }
    }

    /// The burden of a column that has `run` on top.
    #[inline(always)]
    fn burden_of(&self, run: Cards) -> Burden {
        self.burden_given(run, self.stuck)
    }

    #[inline(always)]
    fn burden_given(&self, run: Cards, stuck: Cards) -> Burden {
        if BOUNDED { self.bound.burden(self.start, run, stuck) } else { Burden::default() }
    }
}
