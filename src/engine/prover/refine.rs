//! Refinement: a win in an easier game is made real, or else shows what the next game must remember.
//!
//! The win passes through a *corridor* of layers. If the real game can follow the corridor, by any
//! moves, that is a solution. If not, the next game remembers just enough more to rule out the
//! win's own moves. Any choice here is sound, since every game allows all that the real one does.

use ahash::AHashSet;

use super::layer::{Layer, Start};
use super::moves::LayerGame;
use super::precision::Precision;
use super::trail::{Tracker, Tracking, Trail, fingerprint};
use crate::engine::plan::Shift;

/// The positions that one try at following the win may reach.
pub(super) const QUOTA: usize = 2_500;

pub(super) enum Refined {
    Real(Vec<Shift>),
    Needs(Precision),
}

/// A win in the game of `precision`, which is not the real one.
pub(super) struct EasierWin {
    precision: Precision,
    /// The layer after each of its exits.
    corridor: Vec<Layer>,
    /// The fingerprints of its positions.
    fingerprints: AHashSet<u64>,
}

impl EasierWin {
    pub(super) fn new(start: &Start, precision: Precision, win: &Trail) -> EasierWin {
        EasierWin { precision, corridor: win.corridor(), fingerprints: win.fingerprints(start, precision) }
    }

    /// Goes through the win's layers in a `finer` game, by any moves.
    pub(super) fn follow_corridor(&self, start: &Start, finer: Precision, positions: &mut u64) -> Tracking {
        let in_corridor = |exit: usize, game: &LayerGame, _| game.layer == self.corridor[exit];
        Tracker::new(start, finer).track(start, QUOTA, positions, in_corridor, |_, _| true)
    }

    /// Goes through those layers by the win's own moves.
    fn follow_moves(&self, start: &Start, finer: Precision, positions: &mut u64) -> Tracking {
        let on_trail = |game: &LayerGame, arrangement| {
            let easier = LayerGame::new(start, game.layer, self.precision);
            self.fingerprints.contains(&fingerprint(&easier, easier.view(arrangement)))
        };
        let may_enter = |exit: usize, game: &LayerGame, arrangement| {
            game.layer == self.corridor[exit] && on_trail(game, arrangement)
        };
        Tracker::new(start, finer).track(start, QUOTA, positions, may_enter, on_trail)
    }

    /// Chooses the next game, given that the real one followed the corridor through `reached` layers.
    pub(super) fn refine(&self, start: &Start, reached: usize, positions: &mut u64) -> Refined {
        let precision = self.precision;
        let refinements = precision.refinements(start.deck & !start.layer.home);
        // The refinements that rule out the moves of the win, each with the layers that those moves still get
        // through. One that stops them where the real game stopped has most likely found the real obstacle.
        let mut blockers: Vec<(usize, Precision)> = refinements
            .iter()
            .filter_map(|&refinement| match self.follow_moves(start, precision.with(refinement), positions) {
                Tracking::Blocked(trail) => Some((trail.corridor().len(), precision.with(refinement))),
                Tracking::Won(_) | Tracking::OutOfQuota(_) => None,
            })
            .collect();
        blockers.sort_by_key(|&(exits, _)| exits.abs_diff(reached));
        // The best refinement blocks not just these moves, but every way through the same layers.
        let mut undecided = None;
        for &(_, finer) in &blockers {
            match self.follow_corridor(start, finer, positions) {
                Tracking::Blocked(_) => return Refined::Needs(finer),
                Tracking::OutOfQuota(_) => undecided = undecided.or(Some(finer)),
                Tracking::Won(_) => {}
            }
        }
        if let Some(finer) = undecided.or(blockers.first().map(|blocker| blocker.1)) {
            return Refined::Needs(finer);
        }

        // No single refinement rules the moves out. So take them all, and then drop each one that is not needed.
        if let Tracking::Won(trail) = self.follow_moves(start, Precision::EXACT, positions) {
            return Refined::Real(trail.plan(start));
        }
        let all_of =
            |refinements: &[Precision]| refinements.iter().fold(precision, |sum, &refinement| sum.with(refinement));
        let mut needed = refinements;
        for place in (0..needed.len()).rev() {
            let refinement = needed.remove(place);
            if matches!(self.follow_moves(start, all_of(&needed), positions), Tracking::Won(_)) {
                needed.insert(place, refinement);
            }
        }
        Refined::Needs(if all_of(&needed) == precision { Precision::EXACT } else { all_of(&needed) })
    }
}
