//! Refinement: a win in an easier game is made real, or else shows what the next game must remember.
//!
//! The real game can copy each move of the win, until the win sends a card home from the place of a sibling. Then it
//! must look for another way into the win's next layer. If it always finds one, that is a solution. If not, the next
//! game names those siblings. Any choice here is sound, since every game allows all that the real one does.

use super::moves::LayerGame;
use super::problem::Problem;
use super::shape::Precision;
use super::trail::{Tracker, Tracking, Trail};
use crate::engine::core::planes::{Cards, bit, siblings};
use crate::engine::core::table::Table;
use crate::engine::plan::{Shift, Target};

/// The positions that one try at following the win may reach. Found by trial.
pub(super) const QUOTA: usize = 4_000;

/// Goes through the layers of `win` in the real game, keeping as close to its waypoints as it can. Gives how that ended,
/// and how far it came.
pub(super) fn follow(problem: &Problem, precision: Precision, win: &Trail, positions: &mut u64) -> (Tracking, Trail) {
    // The stages are the waypoints. A position that matches none stays at the stage before, so that the search does not
    // lose itself in a later layer that it entered the wrong way.
    let Trail(waypoints) = win;
    let mut stages = Table::default();
    for (stage, waypoint) in waypoints.iter().enumerate() {
        stages.insert(waypoint.position, stage);
    }
    let mut tracker = Tracker::new(problem, Precision::EXACT);
    let tracking = tracker.track(problem, QUOTA, positions, |stage, before, game, position| {
        if game.layer != before && !waypoints[stage..].iter().any(|waypoint| waypoint.layer == game.layer) {
            return None;
        }
        let shape = LayerGame::new(problem, game.layer, precision).view(position);
        Some(stages.get(shape).map_or(stage, |matched| matched.max(stage)))
    });
    (tracking, tracker.trail(problem))
}

/// The game after that of `precision`, given that the real game could follow `win` through only so many exits.
///
/// It names the last merged card that went home up to the exit that failed, or else the first after that.
pub(super) fn refined(problem: &Problem, precision: Precision, win: &Trail, followed: usize) -> Precision {
    let merged_sent_home: Vec<Cards> = win
        .exits()
        .map(|(before, after)| match after.shift {
            Some(Shift { card, to: Target::HOME }) => {
                bit(card) & LayerGame::new(problem, before.layer, precision).merged
            }
            _ => 0,
        })
        .collect();
    let (so_far, later) = merged_sent_home.split_at(merged_sent_home.len().min(followed + 1));
    match so_far.iter().rev().chain(later).find(|&&card| card != 0) {
        Some(&card) => Precision { named: precision.named | siblings(problem.start.rules.build(), card) },
        None => Precision::EXACT,
    }
}
