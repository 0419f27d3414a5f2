//! A stronger and slower form of the [bound](super::bound), which ignores no card in a column.
//!
//! The cards that the bound ignores can be part of a deadlock too. They lie in too many ways for a cache, so each
//! position takes a small search. That pays only where one card moves at a time, and is written for that case alone.

use super::bound::Bound;
use super::position::Start;
use super::stacks::Stacks;
use crate::engine::cpu::accelerated;
use crate::engine::hash::mix;
use crate::engine::planes::{Cards, count};

/// The slots of the small transposition table that each search has.
const REMEMBERED_FAILURES: usize = 16;

/// Whether `detours` are enough in the relaxation, for a position with these `runs` on top of its columns.
#[inline(always)]
pub(super) fn allows(bound: &Bound, start: &Start, runs: &[Cards], stuck: Cards, detours: usize) -> bool {
    let burden = bound.total_burden(start, runs, stuck);
    let Some(detours) = detours.checked_sub(burden.forced()) else { return false };
    let unforced = |&run: &Cards| run & !start.footing(run & stuck).blockers;
    let ignored = runs.iter().map(unforced).sum::<Cards>() & !burden.fixed();
    if bound.fewest(burden.fixed()) + count(ignored) <= detours {
        return true;
    }
    let mut stacks = bound.stacks.only(burden.fixed());
    for &run in runs.iter().filter(|&&run| run & ignored != 0) {
        stacks.lay(run, start.footing(run & stuck).buried);
    }
    RelaxedSearch { bound, stacks: &stacks, ignored, too_few: [(0, 0); REMEMBERED_FAILURES] }
        .is_enough(burden.fixed() | ignored, detours)
}

/// A search of the relaxation with the ignored cards on top of the fixed ones.
struct RelaxedSearch<'a> {
    bound: &'a Bound,
    stacks: &'a Stacks,
    ignored: Cards,
    /// Some sets of cards, each with a number of detours that is too few for it.
    too_few: [(Cards, usize); REMEMBERED_FAILURES],
}

impl RelaxedSearch<'_> {
    fn is_enough(&mut self, cards: Cards, detours: usize) -> bool {
        accelerated(
            #[inline(always)]
            || {
                let left = self.stacks.after_free_moves(cards);
                // The ignored cards can only add to this, and each adds one detour at most.
                let fewest = self.bound.fewest(left & !self.ignored);
                if fewest > detours || fewest + count(left & self.ignored) <= detours {
                    return fewest <= detours;
                }
                let slot = mix(left, 0) as usize % self.too_few.len();
                let (failed_cards, failed_detours) = self.too_few[slot];
                if failed_cards == left && failed_detours >= detours {
                    return false;
                }
                for (cost, after) in self.stacks.clearings(left) {
                    if cost <= detours && self.is_enough(after, detours - cost) {
                        return true;
                    }
                }
                self.too_few[slot] = (left, detours);
                false
            },
        )
    }
}
