//! Puts the moves of a solution in the order in which a player would think of them.
//!
//! A search weaves several plans together. Here each move waits until a card that is to go home needs it, and cards
//! go home and leave their cells as soon as they can.

use super::outcome::Solution;
use super::replay::{plan_of, replay};
use crate::engine::plan::{Shift, Target};
use crate::game::{Board, Card, Place};

/// The same moves in that order, and never more of them.
pub(super) fn reorder(board: &Board, solution: Solution) -> Solution {
    let leaves_cell = solution.moves.iter().map(|next| matches!(next.from, Place::Cell(_)));
    let entries = plan_of(board, &solution).into_iter().zip(leaves_cell);
    let entries = entries.map(|(shift, leaves_cell)| Entry { shift, leaves_cell }).collect();
    let mut order = Order { board, entries, solution };
    order.postpone_unneeded();
    order.bring_forward(|entry| entry.leaves_cell);
    order.bring_forward(Entry::goes_home);
    order.solution
}

#[derive(Clone, Copy)]
struct Entry {
    shift: Shift,
    leaves_cell: bool,
}

impl Entry {
    fn goes_home(&self) -> bool {
        self.shift.to == Target::HOME
    }

    fn card(&self) -> Card {
        self.shift.card
    }
}

struct Order<'a> {
    board: &'a Board,
    entries: Vec<Entry>,
    /// What the entries come to.
    solution: Solution,
}

impl Order<'_> {
    /// Leaves before each move home only the moves that it needs, and those that clear a cell.
    fn postpone_unneeded(&mut self) {
        let mut first = 0;
        while let Some(mut home) = (first..self.entries.len()).find(|&place| self.entries[place].goes_home()) {
            for place in (first..home).rev() {
                if !self.entries[place].leaves_cell && self.try_moving(place, home) {
                    home -= 1;
                }
            }
            first = home + 1;
        }
    }

    /// Plays each urgent move as early as it can be, but not before another.
    fn bring_forward(&mut self, is_urgent: impl Fn(&Entry) -> bool) {
        for start in 0..self.entries.len() {
            if !is_urgent(&self.entries[start]) {
                continue;
            }
            let mut place = start;
            while place > 0 && self.try_moving(place, place - 1) {
                place -= 1;
            }
            while place < start && is_urgent(&self.entries[place + 1]) && self.try_moving(place, place + 1) {
                place += 1;
            }
        }
    }

    /// Moves an entry to another place, if the plan then still wins in as few moves.
    fn try_moving(&mut self, from: usize, to: usize) -> bool {
        let mut entries = self.entries.clone();
        let entry = entries.remove(from);
        // The moves of one card keep their order, or else an entry could be wrong about leaving a cell.
        if entries[from.min(to)..from.max(to)].iter().any(|passed| passed.card() == entry.card()) {
            return false;
        }
        entries.insert(to, entry);
        let plan: Vec<Shift> = entries.iter().map(|entry| entry.shift).collect();
        match replay(self.board, &plan) {
            Ok(solution) if solution.moves.len() <= self.solution.moves.len() => {
                self.entries = entries;
                self.solution = solution;
                true
            }
            _ => false,
        }
    }
}
