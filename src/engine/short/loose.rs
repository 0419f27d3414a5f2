//! A stronger and slower form of the [bound](super::bound), in which no card in a column is out of the way.
//!
//! The cards that the bound neither fixes nor counts as forced are *loose*. They can be part of a deadlock
//! too, but their layouts are too many to keep answers for, so each position takes a small search.
//! That pays only where one card moves at a time, and is written for that count alone.

use super::bound::{Bound, Burden};
use super::position::Start;
use super::stacks::Stacks;
use crate::engine::cpu::accelerated;
use crate::engine::hash::mix;
use crate::engine::planes::{Cards, count};

/// Whether `detours` are enough in the easier game, for a position with these `runs` and this `burden`.
#[inline(always)]
pub(super) fn allows(
    bound: &Bound,
    start: &Start,
    runs: &[Cards],
    stuck: Cards,
    burden: Burden,
    detours: usize,
) -> bool {
    let Some(detours) = detours.checked_sub(burden.forced()) else { return false };
    let unforced = |&run: &Cards| run & !start.footing(run & stuck).blockers;
    let loose = runs.iter().map(unforced).sum::<Cards>() & !burden.fixed();
    if bound.fewest(burden.fixed()) + count(loose) <= detours {
        return true;
    }
    let mut stacks = bound.stacks.only(burden.fixed());
    for &run in runs.iter().filter(|&&run| run & loose != 0) {
        stacks.lay(run, start.footing(run & stuck).buried);
    }
    Question { bound, stacks: &stacks, loose, too_few: [(0, 0); 16] }.is_enough(burden.fixed() | loose, detours)
}

/// A search of the easier game with the loose cards on top of the fixed ones.
struct Question<'a> {
    bound: &'a Bound,
    stacks: &'a Stacks,
    loose: Cards,
    /// Some sets of cards, each with a number of detours that is too few for it.
    too_few: [(Cards, usize); 16],
}

impl Question<'_> {
    fn is_enough(&mut self, cards: Cards, detours: usize) -> bool {
        accelerated(
            #[inline(always)]
            || {
                let left = self.stacks.after_free_moves(cards);
                // The loose cards can only add to this, and at most a detour each.
                let fewest = self.bound.fewest(left & !self.loose);
                if fewest > detours || fewest + count(left & self.loose) <= detours {
                    return fewest <= detours;
                }
                let slot = mix(left, 0) as usize % self.too_few.len();
                if self.too_few[slot].0 == left && self.too_few[slot].1 >= detours {
                    return false;
                }
                for (cost, after) in self.stacks.digs(left) {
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
