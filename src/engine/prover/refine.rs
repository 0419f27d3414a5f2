//! What to do with a win in an easier game: make it real, or find out why it is not.
//!
//! The win passes through a *corridor* of layers. If the real game can follow the corridor, by any
//! moves, that is a solution. If not, the next game remembers just enough more to rule out the
//! win's own moves. Any choice here is sound, since every game allows all that the real one does.

use super::game::Game;
use super::layer::Start;
use super::precision::Precision;
use super::trail::{Tracker, Tracking, Trail};
use crate::engine::plan::Shift;

/// The positions that one try at following the win may reach.
pub(super) const BUDGET: usize = 5_000;

pub(super) enum Refined {
    Real(Vec<Shift>),
    Needs(Precision),
}

/// Judges a win in the game of `precision`, which is not the real one.
pub(super) fn refine(start: &Start, precision: Precision, win: &Trail, positions: &mut u64) -> Refined {
    let corridor = win.corridor();
    let tracker = |precision| Tracker { start, precision, budget: BUDGET };
    let follow_corridor = |precision, positions: &mut u64| {
        tracker(precision).track(positions, |exit, game, _| game.layer == corridor[exit], |_, _| true)
    };
    let footprints = win.footprints(start, precision);
    let follow_moves = |finer, positions: &mut u64| {
        let on_trail = |game: &Game, arrangement| {
            let easier = Game::new(start, game.layer, precision);
            footprints.contains(&(game.layer, easier.key(easier.view(arrangement))))
        };
        tracker(finer).track(
            positions,
            |exit, game, arrangement| game.layer == corridor[exit] && on_trail(game, arrangement),
            on_trail,
        )
    };

    let reached = match follow_corridor(Precision::EXACT, positions) {
        Tracking::Won(trail) => return Refined::Real(trail.plan(start)),
        Tracking::Blocked(exits) | Tracking::OutOfBudget(exits) => exits,
    };
    let steps = precision.refinements(start.deck & !start.layer.home);
    let mut blockers: Vec<(usize, Precision)> = steps
        .iter()
        .filter_map(|&step| match follow_moves(precision.with(step), positions) {
            Tracking::Blocked(exits) => Some((exits, precision.with(step))),
            Tracking::Won(_) | Tracking::OutOfBudget(_) => None,
        })
        .collect();
    blockers.sort_by_key(|&(exits, _)| exits.abs_diff(reached));
    // Best is a step that other moves through the same layers do not get round.
    let best = blockers.iter().min_by_key(|&&(_, finer)| match follow_corridor(finer, positions) {
        Tracking::Blocked(_) => 0,
        Tracking::OutOfBudget(_) => 1,
        Tracking::Won(_) => 2,
    });
    if let Some(&(_, finer)) = best {
        return Refined::Needs(finer);
    }

    // No single step rules the moves out: take them all, and leave out each one that is not needed.
    if let Tracking::Won(trail) = follow_moves(Precision::EXACT, positions) {
        return Refined::Real(trail.plan(start));
    }
    let all_of = |steps: &[Precision]| steps.iter().fold(precision, |sum, &step| sum.with(step));
    let mut needed = steps;
    for place in (0..needed.len()).rev() {
        let step = needed.remove(place);
        if matches!(follow_moves(all_of(&needed), positions), Tracking::Won(_)) {
            needed.insert(place, step);
        }
    }
    Refined::Needs(if all_of(&needed) == precision { Precision::EXACT } else { all_of(&needed) })
}
