//! Finds the *movers* among some fixed cards: the units that any cheapest solution of the
//! [relaxation](super::super::bound) takes away.
//!
//! Such a solution can put each detour off until a card has to be uncovered. It is then a series of
//! [clearings](super::super::stacks::Clearing), so following all the cheapest series misses no mover.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::super::bound::Bound;
use crate::budget::memory::bytes_of;
use crate::engine::core::hash::mix;
use crate::engine::core::planes::Cards;

#[derive(Clone, Copy, Default)]
struct Answer {
    fixed: Cards,
    heads: Cards,
}

/// A cache, which all threads share.
pub(super) struct Movers(Box<[Mutex<Answer>]>);

impl Movers {
    /// A cache of at most about so many bytes.
    pub(super) fn new(bytes: u64) -> Movers {
        let slots = 1 << (bytes / bytes_of::<Mutex<Answer>>(1)).max(1).ilog2();
        Movers((0..slots).map(|_| Mutex::default()).collect())
    }

    pub(super) fn bytes(&self) -> u64 {
        bytes_of::<Mutex<Answer>>(self.0.len())
    }

    /// All the cards of the movers.
    pub(super) fn of(&self, bound: &Bound, fixed: Cards) -> Cards {
        bound.stacks.units_of(bound.stacks.forced_heads(fixed) | self.heads(bound, fixed)) & fixed
    }

    /// The heads of the movers. Those of forced units may be left out.
    fn heads(&self, bound: &Bound, fixed: Cards) -> Cards {
        let stacks = &bound.stacks;
        let fixed = stacks.after_free_moves(fixed);
        let known = *self.slot(fixed);
        if known.fixed == fixed {
            return known.heads;
        }
        let heads = if let Some(clearing) = stacks.forced_clearing(fixed) {
            self.heads(bound, clearing.left)
        } else {
            let fewest = bound.fewest(fixed);
            stacks
                .clearings(fixed)
                .filter(|clearing| clearing.detours() + stacks.forced_detours(clearing.left) <= fewest)
                .filter(|clearing| clearing.detours() + bound.fewest(clearing.left) == fewest)
                .fold(0, |heads, clearing| heads | clearing.heads | self.heads(bound, clearing.left))
        };
        *self.slot(fixed) = Answer { fixed, heads };
        heads
    }

    fn slot(&self, fixed: Cards) -> MutexGuard<'_, Answer> {
        self.0[mix(fixed, 0) as usize & (self.0.len() - 1)].lock().unwrap_or_else(PoisonError::into_inner)
    }
}
