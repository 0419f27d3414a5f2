//! Puts a guess to positions, and remembers the layers that it has seen lately.

use super::super::Puzzle;
use super::features::Scene;
use super::network::{Network, Sums};
use super::{Candidate, HOPELESS};
use crate::engine::core::cpu::{Cpu, dispatch};
use crate::engine::core::hash::mix;
use crate::engine::core::position::Position;

const SCENES: usize = 1024;

pub(super) struct Guesser {
    /// Some layers, each with its part of the network's sums.
    scenes: Vec<Option<(Scene, Sums)>>,
}

impl Guesser {
    pub(super) const BYTES: u64 = (SCENES * size_of::<Option<(Scene, Sums)>>()) as u64;

    pub(super) fn new() -> Guesser {
        Guesser { scenes: vec![None; SCENES] }
    }

    /// Adds a guess to the fee of each candidate that is not hopeless yet.
    /// Where the bound is above `most_detours`, the guess is hopeless.
    pub(super) fn guess_all(
        &mut self,
        puzzle: &Puzzle,
        network: &Network,
        candidates: &mut [Candidate],
        most_detours: usize,
    ) {
        dispatch!(
            [Avx2],
            |cpu| for candidate in candidates.iter_mut().filter(|candidate| candidate.guess != HOPELESS) {
                let guess = self.guess(cpu, puzzle, network, candidate.position, most_detours);
                candidate.guess = guess.saturating_add(candidate.guess);
            }
        );
    }

    #[inline(always)]
    fn guess(
        &mut self,
        cpu: impl Cpu,
        puzzle: &Puzzle,
        network: &Network,
        position: Position,
        most_detours: usize,
    ) -> i32 {
        let fixed = position.fixed();
        let home = position.home();
        let slot = &mut self.scenes[mix(fixed, home) as usize % SCENES];
        let (scene, sums) = match slot {
            Some(known) if known.0.outline.fixed == fixed && known.0.home == home => known,
            _ => {
                let (scene, features) = Scene::new(puzzle, fixed, home);
                slot.insert((scene, network.sums_of_layer(cpu, &features)))
            }
        };
        let detours = puzzle.bound.burden(&puzzle.start, &scene.outline, position).detours;
        if detours > most_detours {
            return HOPELESS;
        }
        let sight = puzzle.start.sight(position, scene.outline.hidden);
        network.guess(cpu, *sums, &scene.features(puzzle, &sight, detours))
    }
}
