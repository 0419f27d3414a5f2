//! One attempt of the quick search, and the positions that it reaches.

use super::crowding::Crowding;
use super::floors::Floors;
use super::guide::Guide;
use super::piles::Piles;
use super::play::{Route, Setting, Way};
use super::score::Scorer;
use super::tidy::{GREEDILY, SAFELY};
use super::{Attempt, AttemptSpec, Manner, others};
use crate::engine::core::cpu::Cpu;
use crate::engine::core::hash::mix;
use crate::engine::core::planes::{Cards, count};
use crate::engine::plan::Shift;
use crate::engine::prover::DeadLayers;
use crate::engine::strategy::Technique;
use crate::game::card::DECK_SIZE;

/// The transposition table has at least so many slots for each position, which keeps its probes short.
const SLOTS_A_POSITION: usize = 4;
/// When the finisher has failed, it is not tried again until more than so many further cards have come unstuck.
const PROGRESS_BETWEEN_FINISHES: usize = 2;

/// A position that the search has reached.
#[derive(Clone, Copy)]
struct Node<const N: usize> {
    piles: Piles<N>,
    /// The node that this one was reached from.
    before: u16,
    score: i32,
    /// Where this node's shifts end in the log. They start where those of the node before it end.
    log_end: u32,
}

/// The positions of one attempt.
#[derive(Default)]
pub(super) struct Tree<const N: usize> {
    nodes: Vec<Node<N>>,
    /// The shifts that led to each node from the one that it was reached from, in the order of the nodes.
    log: Vec<Shift>,
    /// The transposition table. It holds only fingerprints: a false match loses a position, which this search may do.
    /// The core's table would add 2% to the instructions of a verdict with one cell.
    seen: Vec<u32>,
    crowding: Crowding,
}

impl<const N: usize> Tree<N> {
    #[inline(always)]
    pub(super) fn search(
        &mut self,
        cpu: impl Cpu,
        guide: &mut impl Guide,
        spec: AttemptSpec,
        mut dead_layers: Option<DeadLayers>,
    ) -> Attempt<'_> {
        let AttemptSpec { manner, techniques, weights, board, quota, surcharges } = spec;
        let (layout, piles) = Piles::<N>::pack(board);
        let setting = &Setting::new(board.rules(), &layout);
        guide.clear();
        let floors = &Floors::new(setting, weights, surcharges);
        self.clear(piles, manner, quota);

        // The finisher is tried on a position only if it has fewer stuck cards than this.
        let mut finish_below =
            if manner == Manner::Plain || !techniques.has(Technique::Finisher) { 0 } else { usize::MAX };
        let minds_crowding = manner == Manner::Thorough && techniques.has(Technique::Crowding);
        let follows_up = manner == Manner::Thorough && techniques.has(Technique::FollowUps);
        // Each new position is made in `nodes[stored]`, and is kept by counting it. That saves a copy.
        let mut stored = 0;
        let mut route = Route::NONE;
        let won = 'search: loop {
            let node = &mut self.nodes[stored];
            let piles = &mut node.piles;
            let untidied_length = self.log.len();
            let won = match manner {
                Manner::Sprint => setting.tidy::<GREEDILY>(piles, &mut route, &mut self.log),
                Manner::Thorough | Manner::Plain => setting.tidy::<SAFELY>(piles, &mut route, &mut self.log),
            };
            let is_only_aside = follows_up && piles.aside != 0 && self.log.len() == untidied_length;
            // A card that is put aside stays in its layer.
            let is_in_later_layer = stored > 0 && !is_only_aside;
            let mut is_dead = || {
                let is_dead = dead_layers.as_mut().is_some_and(|dead| is_in_later_layer && setting.is_in(dead, piles));
                Technique::EarlyRearrangement.count(is_dead);
                is_dead
            };
            if won || (is_new(&mut self.seen, piles) && !is_dead()) {
                node.log_end = self.log.len() as u32;
                let number = stored as u16;
                stored += 1;
                if won || stored == quota {
                    break won;
                }
                if count(piles.stuck) < finish_below && setting.is_roomy(piles) {
                    if setting.finish(*piles, &mut self.log) {
                        node.log_end = self.log.len() as u32;
                        Technique::Finisher.count(true);
                        break true;
                    }
                    self.log.truncate(node.log_end as usize);
                    finish_below = count(piles.stuck).saturating_sub(PROGRESS_BETWEEN_FINISHES);
                }
                let penalty = if minds_crowding { self.crowding.visit(piles.stuck, piles.home) } else { 0 };
                Technique::Crowding.count(penalty > 0);
                Technique::FollowUps.count(is_only_aside);
                piles.unaffected = if is_only_aside { others::unaffected(setting, piles, route) } else { 0 };
                let mut scorer =
                    Scorer { cpu, manner, guide: &mut *guide, weights, setting, floors, piles, node: number };
                node.score = scorer.queue_moves(route, penalty);
            } else {
                self.log.truncate(self.nodes[stored - 1].log_end as usize);
            }
            let queued = loop {
                let Some(queued) = guide.pop() else { break 'search false };
                if queued.way != Way::Others {
                    break queued;
                }
                let node = &self.nodes[usize::from(queued.node)];
                others::queue(guide, weights, setting, &node.piles, queued.node, node.score);
            };
            let (kept, unused) = self.nodes.split_at_mut(stored);
            let node = &mut unused[0];
            node.piles = kept[usize::from(queued.node)].piles;
            node.before = queued.node;
            route = setting.play(&mut node.piles, queued, &mut self.log);
        };
        Attempt {
            positions: stored as u64,
            ran_dry: !won && stored < quota,
            plan: won.then(|| self.path_to(stored - 1)),
        }
    }

    /// Forgets the last attempt, and makes room for one from `piles`.
    #[inline(always)]
    fn clear(&mut self, piles: Piles<N>, manner: Manner, quota: usize) {
        let root = Node { piles, before: 0, score: 0, log_end: 0 };
        if self.nodes.len() < quota {
            self.nodes.resize(quota, root);
        }
        self.nodes[0] = root;
        self.log.clear();
        self.seen.clear();
        self.seen.resize((SLOTS_A_POSITION * quota).next_power_of_two(), 0);
        if manner == Manner::Thorough {
            self.crowding.clear();
        }
    }

    /// The stuck cards of a sample of the `positions` of the last attempt.
    pub(super) fn stuck_cards(&self, positions: u64) -> impl Iterator<Item = Cards> {
        const SAMPLING_STEP: usize = 4;
        self.nodes[..positions as usize].iter().step_by(SAMPLING_STEP).map(|node| node.piles.stuck)
    }

    /// The fewest stuck cards in any of the `positions` of the last attempt.
    pub(super) fn fewest_stuck(&self, positions: u64) -> usize {
        self.nodes[..positions as usize].iter().map(|node| count(node.piles.stuck)).min().unwrap_or(0)
    }

    /// Gathers the shifts on the way to a node at the end of the log, from the last one back.
    fn path_to(&mut self, mut node: usize) -> &[Shift] {
        let mut start = self.log.len();
        loop {
            // The shifts of nodes that follow one another in the list are together already.
            let end = self.nodes[node].log_end as usize;
            while node > 0 && usize::from(self.nodes[node].before) == node - 1 {
                node -= 1;
            }
            let first = node.checked_sub(1).map_or(0, |before| self.nodes[before].log_end as usize);
            start -= end - first;
            self.log.copy_within(first..end, start);
            if node == 0 {
                return &self.log[start..];
            }
            node = self.nodes[node].before.into();
        }
    }
}

/// Marks a position as seen, and says whether it was not before.
#[inline(always)]
fn is_new<const N: usize>(seen: &mut [u32], piles: &Piles<N>) -> bool {
    // Which twin a buried loose card lies on is left out: such positions are near enough alike.
    // One of two sets that share a word is moved to its other end, so that a card counts differently in each.
    const SPARE_BITS: usize = u64::BITS as usize - DECK_SIZE;
    let stuck_and_home = piles.stuck ^ (piles.home << SPARE_BITS);
    let cells_and_heads = piles.cells ^ (piles.heads << SPARE_BITS);
    let hash = mix(mix(stuck_and_home, piles.tops), cells_and_heads);
    // Zero marks an empty slot, so no fingerprint may be zero.
    let fingerprint = (hash >> 32) as u32 | 1;
    let mask = seen.len() - 1;
    let mut slot = hash as usize & mask;
    while seen[slot] != 0 {
        if seen[slot] == fingerprint {
            return false;
        }
        slot = (slot + 1) & mask;
    }
    seen[slot] = fingerprint;
    true
}
