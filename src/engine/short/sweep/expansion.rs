//! Finds the successors of a batch of positions.
//!
//! Whether a move is left out is as hard to predict as a coin, and its bound is often not in the processor's cache. So
//! the work goes in steps, each over the whole batch and with no branch on those questions. The loads then overlap.

use super::super::Puzzle;
use super::super::bound::Outline;
use super::super::successors::macro_moves;
use super::partition::Turn;
use super::precedence::LastMove;
use super::thrift::Thrift;
use super::waiting::Route;
use crate::budget::memory::bytes_of;
use crate::engine::core::hash::mix;
use crate::engine::core::planes::Cards;
use crate::engine::core::position::Position;
use crate::engine::strategy::Technique;

/// The slots of the caches of outlines and of thrifts. A bucket has far fewer sets of fixed cards. The cache of outlines
/// saves a sweep 7% of its instructions.
const CACHED: usize = 512;
/// A batch ends with the position that gives it so many moves. Found by trial.
const MOVES_A_BATCH: usize = 128;
/// More moves than a batch has, but in contrived positions. Only the count of memory goes by it.
pub(super) const LARGE_BATCH: usize = 4 * MOVES_A_BATCH;

/// A position after a macro move, before its bound is known and before it is settled.
#[derive(Clone, Copy)]
struct Successor {
    position: Position,
    route: Route,
    /// The fixed cards that are left to the relaxation, and the detours that it may take for them.
    relaxed: Cards,
    detours_left: i16,
    may_settle: bool,
    keeps_layer: bool,
}

pub(super) struct Expansion {
    outlines: Box<[Outline; CACHED]>,
    thrifts: Box<[Thrift; CACHED]>,
    successors: Vec<Successor>,
    /// Room for the places of those that the bound allows.
    allowed: Vec<usize>,
}

impl Expansion {
    pub(super) const BYTES: u64 = bytes_of::<(Outline, Thrift)>(CACHED) + bytes_of::<(Successor, usize)>(LARGE_BATCH);

    pub(super) fn new() -> Expansion {
        Expansion {
            outlines: Box::new([Outline::default(); CACHED]),
            thrifts: Box::new([Thrift::default(); CACHED]),
            successors: Vec::new(),
            allowed: Vec::new(),
        }
    }

    #[inline(always)]
    pub(super) fn is_full(&self) -> bool {
        self.successors.len() >= MOVES_A_BATCH
    }

    /// Adds the moves of a position to the batch, and says so, unless it is known to need too many detours.
    ///
    /// The `route` is that to the position, with the origin that its successors are to have.
    #[inline(always)]
    pub(super) fn add(&mut self, turn: Turn, from: Position, route: Route) -> bool {
        let Puzzle { start, bound, .. } = turn.puzzle;
        let detours_left = turn.most_detours - usize::from(route.detours);
        let fixed = from.fixed();
        let outline = &mut self.outlines[mix(fixed, 0) as usize % CACHED];
        if outline.fixed != fixed {
            *outline = bound.outline(start, fixed);
        }
        let burden = bound.burden(start, outline, from);
        let Some(to_spare) = detours_left.checked_sub(burden.detours) else { return false };
        let thrift = &mut self.thrifts[mix(burden.fixed, 0) as usize % CACHED];
        if thrift.fixed != burden.fixed {
            *thrift = Thrift::new(turn.puzzle, turn.movers, burden.fixed);
        }
        let allowed = thrift.allowed_cards(from, burden, to_spare);
        Technique::Thrift.count(allowed.is_none());
        let Some(allowed) = allowed else { return false };
        let sight = &start.sight(from, outline.hidden);
        macro_moves(
            start,
            sight,
            allowed,
            turn.puzzle.techniques,
            #[inline(always)]
            |chosen| {
                let next = start.unsettled(from, chosen);
                let last_move = LastMove::new(chosen, sight, fixed);
                let onward = Route { detours: route.detours + chosen.detours() as u16, last_move, ..route };
                let (forced, relaxed) = burden.without(chosen.moved());
                self.successors.push(Successor {
                    position: next,
                    route: onward,
                    relaxed,
                    detours_left: detours_left as i16 - (chosen.detours() + forced) as i16,
                    may_settle: start.may_settle(chosen, fixed, sight.safe),
                    keeps_layer: chosen.keeps_layer(fixed),
                });
                let is_out_of_order = route.last_move.rules_out(chosen, sight, fixed);
                let is_wasteful = thrift.rules_out(chosen, next, burden, to_spare);
                Technique::Precedence.count(is_out_of_order);
                Technique::Thrift.count(is_wasteful);
                self.successors.truncate(self.successors.len() - usize::from(is_out_of_order | is_wasteful));
            },
        );
        true
    }

    /// Ends the batch. Visits each successor that the bound allows, and says whether it is in the layer of its position.
    #[inline(always)]
    pub(super) fn finish(
        &mut self,
        Puzzle { start, bound, .. }: &Puzzle,
        mut visit: impl FnMut(Position, Route, bool),
    ) {
        self.allowed.resize(self.allowed.len().max(self.successors.len()), 0);
        let places = &mut self.allowed[..];
        let mut allowed = 0;
        for (place, successor) in self.successors.iter().enumerate() {
            places[allowed] = place;
            allowed += usize::from(bound.fewest(successor.relaxed) as i16 <= successor.detours_left);
        }
        for &place in &places[..allowed] {
            let Successor { mut position, mut route, may_settle, keeps_layer, .. } = self.successors[place];
            if may_settle {
                position = start.settled(position, |_| route.last_move = route.last_move.after_settling());
            }
            visit(position, route, keeps_layer);
        }
        self.successors.clear();
    }
}
