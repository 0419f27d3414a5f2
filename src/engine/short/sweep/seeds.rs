//! The positions that came furthest in a sweep. They are good openings, so a beam starts from them too.

use crate::budget::memory::bytes_of;
use crate::engine::core::position::Position;

#[derive(Default)]
pub(crate) struct Seeds {
    /// The most detours that their sweep allowed, and the bytes that it was shaped for.
    pub(super) most_detours: usize,
    pub(super) memory: u64,
    /// For each number of detours, some positions that so many reach.
    pub(in super::super) stages: Vec<Vec<Position>>,
    /// The stages before this one have been given up.
    first_stage: usize,
}

impl Seeds {
    pub(super) fn new(most_detours: usize) -> Seeds {
        Seeds { most_detours, stages: vec![Vec::new(); most_detours + 1], ..Seeds::default() }
    }

    #[inline(always)]
    pub(super) fn offer(&mut self, position: Position, detours: usize) {
        if detours >= self.first_stage {
            self.stages[detours].push(position);
        }
    }

    /// Gives up the earliest stages until at most so many positions are left.
    pub(super) fn thin_to(&mut self, most: usize) {
        while self.stages.iter().map(Vec::len).sum::<usize>() > most {
            self.stages[self.first_stage] = Vec::new();
            self.first_stage += 1;
        }
    }

    /// Takes in those of another partition.
    pub(super) fn absorb(&mut self, other: Seeds) {
        self.stages.iter_mut().zip(other.stages).for_each(|(stage, more)| stage.extend(more));
    }

    pub(in super::super) fn bytes(&self) -> u64 {
        bytes_of::<Position>(self.stages.iter().map(Vec::capacity).sum())
    }
}
