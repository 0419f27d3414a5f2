//! What to do with a win in an easier game: make it real, or find out why it is not.
//!
//! The win passes through a *corridor* of layers. If the real game can follow the corridor, by any
//! moves, that is a solution. If not, the next game remembers just enough more to rule out the
//! win's own moves. Any choice here is sound, since every game allows all that the real one does.

use ahash::AHashSet;

use super::game::Game;
use super::layer::{Layer, Start};
use super::precision::Precision;
use super::trail::{Tracker, Tracking, Trail, fingerprint};
use crate::engine::plan::Shift;

/// The positions that one try at following the win may reach.
pub(super) const BUDGET: usize = 2_500;

pub(super) enum Refined {
    Real(Vec<Shift>),
    Needs(Precision),
}

/// A win in the game of `precision`, which is not the real one.
pub(super) struct EasierWin {
    precision: Precision,
    corridor: Vec<Layer>,
    footprints: AHashSet<u64>,
}

impl EasierWin {
    pub(super) fn new(start: &Start, precision: Precision, win: &Trail) -> EasierWin {
        EasierWin { precision, corridor: win.corridor(), footprints: win.footprints(start, precision) }
    }

    /// Goes through the win's layers in a `finer` game, by any moves.
    pub(super) fn follow_corridor(&self, start: &Start, finer: Precision, positions: &mut u64) -> Tracking {
        let in_corridor = |exit: usize, game: &Game, _| game.layer == self.corridor[exit];
        Tracker::new(start, finer).track(start, BUDGET, positions, in_corridor, |_, _| true)
    }

    /// Goes through them by the win's own moves.
    fn follow_moves(&self, start: &Start, finer: Precision, positions: &mut u64) -> Tracking {
        let on_trail = |game: &Game, arrangement| {
            let easier = Game::new(start, game.layer, self.precision);
            self.footprints.contains(&fingerprint(&easier, easier.view(arrangement)))
        };
        let may_enter =
            |exit: usize, game: &Game, arrangement| game.layer == self.corridor[exit] && on_trail(game, arrangement);
        Tracker::new(start, finer).track(start, BUDGET, positions, may_enter, on_trail)
    }

    /// Chooses the next game, given that the real one followed the corridor through `reached` layers.
    pub(super) fn refine(&self, start: &Start, reached: usize, positions: &mut u64) -> Refined {
        let precision = self.precision;
        let steps = precision.refinements(start.deck & !start.layer.home);
        let mut blockers: Vec<(usize, Precision)> = steps
            .iter()
            .filter_map(|&step| match self.follow_moves(start, precision.with(step), positions) {
                Tracking::Blocked(trail) => Some((trail.corridor().len(), precision.with(step))),
                Tracking::Won(_) | Tracking::OutOfBudget(_) => None,
            })
            .collect();
        blockers.sort_by_key(|&(exits, _)| exits.abs_diff(reached));
        // Best is a step that other moves through the same layers do not get round.
        let mut undecided = None;
        for &(_, finer) in &blockers {
            match self.follow_corridor(start, finer, positions) {
                Tracking::Blocked(_) => return Refined::Needs(finer),
                Tracking::OutOfBudget(_) => undecided = undecided.or(Some(finer)),
                Tracking::Won(_) => {}
            }
        }
        if let Some(finer) = undecided.or(blockers.first().map(|blocker| blocker.1)) {
            return Refined::Needs(finer);
        }

        // No single step rules the moves out: take them all, and leave out each one that is not needed.
        if let Tracking::Won(trail) = self.follow_moves(start, Precision::EXACT, positions) {
            return Refined::Real(trail.plan(start));
        }
        let all_of = |steps: &[Precision]| steps.iter().fold(precision, |sum, &step| sum.with(step));
        let mut needed = steps;
        for place in (0..needed.len()).rev() {
            let step = needed.remove(place);
            if matches!(self.follow_moves(start, all_of(&needed), positions), Tracking::Won(_)) {
                needed.insert(place, step);
            }
        }
        Refined::Needs(if all_of(&needed) == precision { Precision::EXACT } else { all_of(&needed) })
    }
}
