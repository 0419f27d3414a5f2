//! The quick search: best-first over *digs*. It may say "solved", and never "unsolvable".
//!
//! A dig takes the whole top run off a column, which uncovers something new. A few [other moves](others) are tried
//! where they free a card, and after each move the position is tidied. So nearly every move is progress, and the
//! search does not wander among moves that can be undone. Moves wait in a queue with a learned score and are played
//! only when taken, so most of them cost a few additions.
//!
//! An *attempt* is one search with a small *quota* of positions. If it fails, the next one starts afresh, with noise
//! on the scores and a larger quota.

mod floors;
mod guide;
mod lanes;
mod others;
mod piles;
mod play;
mod score;
#[cfg(feature = "train")]
pub(crate) mod train;
mod view;
mod weights;

use self::floors::{Floors, Noise};
use self::guide::{Guide, Queue};
use self::piles::Piles;
use self::play::{Route, Setting, Way};
use self::score::Scorer;
use self::weights::Weights;
use super::cpu::{Cpu, Work, dispatch};
use super::hash::mix;
use super::plan::Shift;
use super::{STANDARD_COLUMNS, has_little_room};
use crate::game::Board;
use crate::game::card::DECK_SIZE;
use crate::game::rules::MAX_COLUMNS;

/// The deals that are kept for training and tuning. No figure is reported on them.
#[cfg(feature = "train")]
pub(crate) const TRAINING_DEALS: std::ops::RangeInclusive<u64> = 200_000_001..=300_000_000;

/// The positions of the first attempt. Past this, starting afresh pays better than going on.
const FIRST_QUOTA: usize = 100;
/// The positions that each further attempt has more than the one before it.
const QUOTA_GROWTH: u64 = 15;
/// With little room, wins lie behind long narrow passages, which only long attempts get through.
const QUOTA_GROWTH_WITH_LITTLE_ROOM: u64 = 300;
/// The most positions in one attempt. It holds the buffers to under two megabytes.
const LARGEST_QUOTA: usize = 4000;
/// The most noise that later attempts put on the cost of a stuck card.
const NOISE_AMPLITUDE: u64 = 38;
/// The quota and the noise of a novice, the untrained search whose effort measures how hard a deal is.
const NOVICE_QUOTA: usize = 2000;
const NOVICE_NOISE_AMPLITUDE: u64 = 12;
/// The transposition table has at least so many slots for each position, which keeps its probes short.
const SLOTS_A_POSITION: usize = 4;

/// The quick search, with buffers that last from one position to the next.
#[derive(Default)]
pub(crate) struct Quick {
    queue: Queue,
    trees: Trees,
}

/// What one attempt came to.
pub(crate) struct Attempt<'a> {
    pub(crate) positions: u64,
    pub(crate) plan: Option<&'a [Shift]>,
    /// It ran out of moves. Another attempt would only try the same ones in another order.
    pub(crate) ran_dry: bool,
}

impl Quick {
    /// Searches from the start. Attempts after number 0 put noise on the scores and have larger quotas.
    pub(crate) fn attempt(&mut self, board: &Board, number: u64) -> Attempt<'_> {
        self.trees.search(&mut self.queue, AttemptSpec::attempt(board, number))
    }

    /// The positions that a search with no training looks at until it wins, or its whole quota if it does not.
    pub(crate) fn novice_effort(&mut self, board: &Board, seed: u64) -> u64 {
        let noise = Noise { seed, amplitude: NOVICE_NOISE_AMPLITUDE };
        let spec = AttemptSpec { weights: &weights::NOVICE, board, quota: NOVICE_QUOTA, noise };
        let attempt = self.trees.search(&mut self.queue, spec);
        if attempt.plan.is_some() { attempt.positions } else { NOVICE_QUOTA as u64 }
    }
}

/// The standard game has a search of its own, compiled with its rules as constants.
#[derive(Default)]
struct Trees {
    standard: Tree<STANDARD_COLUMNS>,
    general: Tree<MAX_COLUMNS>,
}

impl Trees {
    // Inlined, each caller would get its own copy of the whole portable search.
    #[inline(never)]
    fn search(&mut self, guide: &mut impl Guide, spec: AttemptSpec) -> Attempt<'_> {
        if Setting::<STANDARD_COLUMNS>::is_standard(spec.board.rules()) {
            dispatch(DispatchedAttempt { tree: &mut self.standard, guide, spec })
        } else {
            dispatch(DispatchedAttempt { tree: &mut self.general, guide, spec })
        }
    }
}

/// What one attempt is to do.
#[derive(Clone, Copy)]
struct AttemptSpec<'a> {
    weights: &'a Weights,
    board: &'a Board,
    quota: usize,
    noise: Noise,
}

impl AttemptSpec<'_> {
    fn attempt(board: &Board, number: u64) -> AttemptSpec<'_> {
        let rules = board.rules();
        let growth = if has_little_room(rules) { QUOTA_GROWTH_WITH_LITTLE_ROOM } else { QUOTA_GROWTH };
        let extra = growth.saturating_mul(number).min((LARGEST_QUOTA - FIRST_QUOTA) as u64);
        let quota = FIRST_QUOTA + extra as usize;
        let noise = if number == 0 { Noise::NONE } else { Noise { seed: number, amplitude: NOISE_AMPLITUDE } };
        AttemptSpec { weights: weights::for_rules(rules), board, quota, noise }
    }
}

/// An attempt, packed up so that [`dispatch`] can compile it for each processor.
struct DispatchedAttempt<'a, 'b, G, const N: usize> {
    tree: &'a mut Tree<N>,
    guide: &'b mut G,
    spec: AttemptSpec<'b>,
}

impl<'a, G: Guide, const N: usize> Work for DispatchedAttempt<'a, '_, G, N> {
    type Output = Attempt<'a>;

    #[inline(always)]
    fn run(self, cpu: impl Cpu) -> Attempt<'a> {
        self.tree.search(cpu, self.guide, self.spec)
    }
}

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
struct Tree<const N: usize> {
    nodes: Vec<Node<N>>,
    /// The shifts that led to each node from the one that it was reached from, in the order of the nodes.
    log: Vec<Shift>,
    /// The transposition table. It holds only fingerprints: a false match loses a position, which this search may do.
    seen: Vec<u32>,
}

impl<const N: usize> Tree<N> {
    #[inline(always)]
    fn search(&mut self, cpu: impl Cpu, guide: &mut impl Guide, spec: AttemptSpec) -> Attempt<'_> {
        let AttemptSpec { weights, board, quota, noise } = spec;
        let (layout, piles) = Piles::<N>::pack(board);
        let setting = &Setting::new(board.rules(), &layout);
        guide.clear();
        let floors = &Floors::new(setting, weights, guide, noise);
        let root = Node { piles, before: 0, score: 0, log_end: 0 };
        if self.nodes.len() < quota {
            self.nodes.resize(quota, root);
        }
        self.nodes[0] = root;
        self.log.clear();
        self.seen.clear();
        self.seen.resize((SLOTS_A_POSITION * quota).next_power_of_two(), 0);

        // Each new position is made in `nodes[stored]`, and is kept by counting it. That saves a copy.
        let mut stored = 0;
        let mut route = Route::NONE;
        let won = 'search: loop {
            let node = &mut self.nodes[stored];
            let won = setting.tidy(&mut node.piles, &mut self.log);
            if won || is_new(&mut self.seen, &node.piles) {
                node.log_end = self.log.len() as u32;
                let number = stored as u16;
                stored += 1;
                if won || stored == quota {
                    break won;
                }
                let mut scorer =
                    Scorer { cpu, guide: &mut *guide, weights, setting, floors, piles: &node.piles, node: number };
                node.score = scorer.queue_moves(route);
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

#[cfg(test)]
mod tests;
