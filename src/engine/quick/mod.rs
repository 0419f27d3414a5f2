//! The quick search: best-first over *digs*. It may say "solved", and never "unsolvable".
//!
//! A dig takes the whole top run off a column, which uncovers something new; a few other moves are
//! tried where they free a card. After each move the position is tidied. So nearly every step is
//! progress, and the search does not wander among moves that can be undone. Moves wait in a queue
//! with a learned score and are played only when taken, so most of them cost a few additions.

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

use std::ops::RangeInclusive;

use self::floors::{Floors, Shake};
use self::guide::{Guide, Queue};
use self::piles::Piles;
use self::play::{Game, Route, Way};
use self::score::Scorer;
use self::weights::Weights;
use super::cpu::{Cpu, Work, dispatch};
use super::hash::mix;
use super::plan::Shift;
use crate::game::rules::MAX_COLUMNS;
use crate::game::{Board, Rules};

/// The deals that are kept for training and tuning. No figure is reported on them.
pub(crate) const TRAINING_DEALS: RangeInclusive<u64> = 200_000_001..=300_000_000;

/// The positions of the first attempt. Past this, starting afresh pays better than going on.
const FIRST_BUDGET: usize = 100;
/// The most positions in one attempt. It holds the buffers to under two megabytes.
const LARGEST_BUDGET: usize = 4000;
/// How far later attempts shake the cost of a stuck card.
const SHAKE_REACH: u64 = 38;
/// The same two for a novice, whose scores are coarser.
const NOVICE_BUDGET: usize = 2000;
const NOVICE_REACH: u64 = 12;
const STANDARD_COLUMNS: usize = Rules::FREECELL.columns();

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
    /// Searches from the start. Attempts after number 0 shake the scores and have larger budgets.
    pub(crate) fn attempt(&mut self, board: &Board, number: u64) -> Attempt<'_> {
        self.trees.search(&mut self.queue, Task::attempt(board, number))
    }

    /// The positions that a search with no training looks at until it wins, or its whole budget if it does not.
    pub(crate) fn novice_effort(&mut self, board: &Board, seed: u64) -> u64 {
        let shake = Shake { seed, reach: NOVICE_REACH };
        let task = Task { weights: &weights::NOVICE, board, budget: NOVICE_BUDGET, shake };
        let attempt = self.trees.search(&mut self.queue, task);
        if attempt.plan.is_some() { attempt.positions } else { NOVICE_BUDGET as u64 }
    }
}

/// The standard game has a search of its own, compiled with its rules as constants.
#[derive(Default)]
struct Trees {
    standard: Tree<STANDARD_COLUMNS>,
    general: Tree<MAX_COLUMNS>,
}

impl Trees {
    #[inline(always)]
    fn search(&mut self, guide: &mut impl Guide, task: Task) -> Attempt<'_> {
        if Game::<STANDARD_COLUMNS>::is_standard(task.board.rules()) {
            dispatch(Search { tree: &mut self.standard, guide, task })
        } else {
            dispatch(Search { tree: &mut self.general, guide, task })
        }
    }
}

/// What one attempt is to do.
#[derive(Clone, Copy)]
struct Task<'a> {
    weights: &'a Weights,
    board: &'a Board,
    budget: usize,
    shake: Shake,
}

impl Task<'_> {
    fn attempt(board: &Board, number: u64) -> Task<'_> {
        let rules = board.rules();
        // With little room, wins lie behind long narrow passages, which only long attempts get through.
        let step = if rules.cells() + rules.columns() <= 10 { 300 } else { 15 };
        let budget = LARGEST_BUDGET.min(FIRST_BUDGET + step * number.min(1000) as usize);
        let shake = if number == 0 { Shake::NONE } else { Shake { seed: number, reach: SHAKE_REACH } };
        Task { weights: weights::for_rules(rules), board, budget, shake }
    }
}

struct Search<'a, 'b, G, const N: usize> {
    tree: &'a mut Tree<N>,
    guide: &'b mut G,
    task: Task<'b>,
}

impl<'a, G: Guide, const N: usize> Work for Search<'a, '_, G, N> {
    type Output = Attempt<'a>;

    #[inline(always)]
    fn run(self, cpu: impl Cpu) -> Attempt<'a> {
        self.tree.search(cpu, self.guide, self.task)
    }
}

/// A position that the search has reached.
#[derive(Clone, Copy)]
struct Node<const N: usize> {
    piles: Piles<N>,
    parent: u16,
    score: i32,
    /// Where this node's shifts end in the log. They start where those of the node before it end.
    log_end: u32,
}

/// The positions of one attempt.
#[derive(Default)]
struct Tree<const N: usize> {
    nodes: Vec<Node<N>>,
    log: Vec<Shift>,
    /// Fingerprints of the positions seen. A false match loses a position, which this search may do.
    seen: Vec<u32>,
}

impl<const N: usize> Tree<N> {
    #[inline(always)]
    fn search(&mut self, cpu: impl Cpu, guide: &mut impl Guide, task: Task) -> Attempt<'_> {
        let Task { weights, board, budget, shake } = task;
        let (layout, piles) = Piles::<N>::pack(board);
        let game = &Game::new(board.rules(), &layout);
        guide.clear();
        let floors = &Floors::new(game, weights, guide, shake);
        let root = Node { piles, parent: 0, score: 0, log_end: 0 };
        if self.nodes.len() < budget {
            self.nodes.resize(budget, root);
        }
        self.nodes[0] = root;
        self.log.clear();
        self.seen.clear();
        self.seen.resize((4 * budget).next_power_of_two(), 0);

        // The position at work is in its place in the list already, after the `stored` ones.
        let (mut stored, mut route) = (0, Route::NONE);
        let won = 'search: loop {
            let node = &mut self.nodes[stored];
            let won = game.tidy(&mut node.piles, &mut self.log);
            if won || is_new(&mut self.seen, &node.piles) {
                node.log_end = self.log.len() as u32;
                let number = stored as u16;
                stored += 1;
                if won || stored == budget {
                    break won;
                }
                let mut scorer =
                    Scorer { cpu, guide: &mut *guide, weights, game, floors, piles: &node.piles, node: number };
                node.score = scorer.queue_moves(route);
            } else {
                self.log.truncate(self.nodes[stored - 1].log_end as usize);
            }
            let dig = loop {
                let Some(dig) = guide.pop() else { break 'search false };
                if dig.way != Way::Others {
                    break dig;
                }
                let node = &self.nodes[usize::from(dig.node)];
                others::queue(guide, weights, game, &node.piles, dig.node, node.score);
            };
            let (before, after) = self.nodes.split_at_mut(stored);
            let (parent, node) = (&before[usize::from(dig.node)], &mut after[0]);
            (node.piles, node.parent) = (parent.piles, dig.node);
            route = game.play(&mut node.piles, dig, &mut self.log);
        };
        Attempt {
            positions: stored as u64,
            ran_dry: !won && stored < budget,
            plan: won.then(|| self.path_to(stored - 1)),
        }
    }

    /// Gathers the shifts on the way to a node at the end of the log, from the last one back.
    fn path_to(&mut self, mut node: usize) -> &[Shift] {
        let mut start = self.log.len();
        loop {
            // The shifts of nodes that follow one another in the list are together already.
            let end = self.nodes[node].log_end as usize;
            while node > 0 && usize::from(self.nodes[node].parent) == node - 1 {
                node -= 1;
            }
            let first = node.checked_sub(1).map_or(0, |before| self.nodes[before].log_end as usize);
            start -= end - first;
            self.log.copy_within(first..end, start);
            if node == 0 {
                return &self.log[start..];
            }
            node = self.nodes[node].parent.into();
        }
    }
}

/// Marks a position as seen, and says whether it was not before.
#[inline(always)]
fn is_new<const N: usize>(seen: &mut [u32], piles: &Piles<N>) -> bool {
    // Which twin a buried loose card lies on is left out: such positions are near enough alike.
    // The hash is a fixed one, so that every machine finds the same solution.
    let hash = mix(mix(piles.stuck ^ piles.home << 12, piles.tops), piles.cells ^ piles.heads << 12);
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
