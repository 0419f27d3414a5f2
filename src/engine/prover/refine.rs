//! What to do with a win in an easier game: make it real, or find out why it is not.
//!
//! The win gives a *corridor*, its sequence of layers. If the real game can follow the corridor,
//! that is a solution. If not, the next game remembers just enough more to block it. Any choice
//! here is sound, since every game allows all that the real one does.

use super::layer::{Layer, Start};
use super::precision::Precision;
use super::trail::{Tracking, track};
use crate::engine::plan::Shift;

/// The positions that one try at a corridor may reach.
pub(super) const BUDGET: usize = 20_000;

pub(super) enum Refined {
    Real(Vec<Shift>),
    Needs(Precision),
}

/// Judges a corridor that the game of `precision`, which is not the real one, can follow.
pub(super) fn refine(start: &Start, precision: Precision, corridor: &[Layer], positions: &mut u64) -> Refined {
    let mut follow =
        |precision| track(start, precision, BUDGET, positions, |exit, game, _| game.layer == corridor[exit]);
    let reached = match follow(Precision::EXACT) {
        Tracking::Won(trail) => return Refined::Real(trail.plan(start)),
        Tracking::Blocked(exits) => exits,
        Tracking::OutOfBudget => corridor.len() - 1,
    };
    // Cards that are hidden up to where the real game stops cannot be the cause.
    let steps = precision.refinements(start.deck & !start.layer.home & !corridor[reached].hidden);
    let blockers = steps.iter().filter_map(|&step| match follow(precision.with(step)) {
        Tracking::Blocked(exits) => Some((exits, step)),
        Tracking::Won(_) | Tracking::OutOfBudget => None,
    });
    if let Some((_, step)) = blockers.min_by_key(|&(exits, _)| exits) {
        return Refined::Needs(precision.with(step));
    }

    // No single step blocks it: take them all, and leave out each one that is not needed.
    let all_of = |steps: &[Precision]| steps.iter().fold(precision, |sum, &step| sum.with(step));
    let mut needed = steps;
    for place in (0..needed.len()).rev() {
        let step = needed.remove(place);
        if matches!(follow(all_of(&needed)), Tracking::Won(_)) {
            needed.insert(place, step);
        }
    }
    Refined::Needs(if all_of(&needed) == precision { Precision::EXACT } else { all_of(&needed) })
}
