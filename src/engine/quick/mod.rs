//! The quick search: best-first over *digs*. It may say "solved", and never "unsolvable".
//!
//! A dig takes the whole top run off a column, which uncovers something new; a few other moves are
//! tried where they free a card. After each move the position is tidied. So nearly every step is
//! progress, and the search does not wander among moves that can be undone. Moves wait in a queue
//! with a learned score and are played only when taken, so most of them cost a few additions.

mod guide;
mod play;
mod score;
pub(crate) mod train;
mod weights;

use self::guide::{Guide, Trained};
use self::play::{Dig, Game};
use self::score::Scorer;
use super::cpu::accelerated;
use super::piles::Piles;
use super::plan::Shift;
use crate::board::Board;
use crate::rules::{MAX_COLUMNS, Rules};

/// The positions of the first attempt. Past this, starting afresh pays better than going on.
const FIRST_BUDGET: usize = 130;
/// The most positions in one attempt. It holds the buffers to under two megabytes.
const LARGEST_BUDGET: usize = 4000;
const STANDARD_COLUMNS: usize = Rules::FREECELL.columns();

/// The quick search, with buffers that last from one position to the next.
#[derive(Default)]
pub(crate) struct Quick {
    guide: Trained,
    standard: Tree<STANDARD_COLUMNS>,
    general: Tree<MAX_COLUMNS>,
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
        accelerated(
            #[inline(always)]
            move || self.attempt_portably(board, number),
        )
    }

    #[inline(always)]
    pub(super) fn attempt_portably(&mut self, board: &Board, number: u64) -> Attempt<'_> {
        let rules = board.rules();
        // With little room, wins lie behind long narrow passages, which only long attempts get through.
        let step = if rules.cells() + rules.columns() <= 10 { 300 } else { 15 };
        let budget = LARGEST_BUDGET.min(FIRST_BUDGET + step * number.min(1000) as usize);
        self.guide.choose_weights(rules);
        if Game::<STANDARD_COLUMNS>::is_standard(rules) {
            self.standard.search(&mut self.guide, board, budget, number)
        } else {
            self.general.search(&mut self.guide, board, budget, number)
        }
    }
}

/// A position that the search has reached.
struct Node<const N: usize> {
    piles: Piles<N>,
    parent: u16,
    /// The moves from the start.
    depth: u16,
    /// Where this node's shifts end in the log. They start where those of the node before it end.
    log_end: u32,
}

/// The positions of one attempt.
#[derive(Default)]
struct Tree<const N: usize> {
    nodes: Vec<Node<N>>,
    log: Vec<Shift>,
    plan: Vec<Shift>,
    /// Fingerprints of the positions seen. A false match loses a position, which this search may do.
    seen: Vec<u32>,
}

impl<const N: usize> Tree<N> {
    #[inline(always)]
    fn search<G: Guide>(&mut self, guide: &mut G, board: &Board, budget: usize, shake: u64) -> Attempt<'_> {
        let (layout, mut piles) = Piles::<N>::pack(board);
        let game = Game::new(board.rules(), &layout);
        guide.clear();
        let scorer = Scorer::new(guide, &game, shake);
        self.nodes.clear();
        self.log.clear();
        self.seen.clear();
        self.seen.resize((4 * budget).next_power_of_two(), 0);

        let mut last = Dig::NONE;
        let won = loop {
            game.tidy(&mut piles, &mut self.log);
            if self.is_new(&piles) {
                let depth = self.nodes.get(usize::from(last.node)).map_or(0, |parent| parent.depth + 1);
                self.nodes.push(Node { piles, depth, parent: last.node, log_end: self.log.len() as u32 });
                if game.is_won(&piles) {
                    break true;
                }
                if self.nodes.len() >= budget {
                    break false;
                }
                let node = (self.nodes.len() - 1) as u16;
                scorer.queue_moves(guide, &piles, node, node - depth, last);
            } else {
                self.log.truncate(self.nodes[self.nodes.len() - 1].log_end as usize);
            }
            let Some(next) = guide.pop() else { break false };
            last = next;
            piles = self.nodes[usize::from(next.node)].piles;
            game.play(&mut piles, next, &mut self.log);
        };
        let ran_dry = !won && self.nodes.len() < budget;
        Attempt { positions: self.nodes.len() as u64, ran_dry, plan: won.then(|| self.path_to_last_node()) }
    }

    /// Marks a position as seen, and says whether it was not before.
    #[inline(always)]
    fn is_new(&mut self, piles: &Piles<N>) -> bool {
        // Which twin a buried loose card lies on is left out: such positions are near enough alike.
        // The hash is a fixed one, so that every machine finds the same solution.
        let hash = mix(mix(piles.stuck ^ piles.home << 12, piles.tops), piles.cells ^ piles.heads << 12);
        let fingerprint = (hash >> 32) as u32 | 1;
        let mask = self.seen.len() - 1;
        let mut slot = hash as usize & mask;
        while self.seen[slot] != 0 {
            if self.seen[slot] == fingerprint {
                return false;
            }
            slot = (slot + 1) & mask;
        }
        self.seen[slot] = fingerprint;
        true
    }

    fn path_to_last_node(&mut self) -> &[Shift] {
        self.plan.clear();
        let mut node = self.nodes.len() - 1;
        loop {
            let start = node.checked_sub(1).map_or(0, |before| self.nodes[before].log_end);
            self.plan.extend(self.log[start as usize..self.nodes[node].log_end as usize].iter().rev());
            if node == 0 {
                self.plan.reverse();
                return &self.plan;
            }
            node = self.nodes[node].parent.into();
        }
    }
}

/// Scrambles two words into one, by folding their wide product.
#[inline(always)]
pub(super) fn mix(left: u64, right: u64) -> u64 {
    // Hexadecimal digits of pi keep a zero from wiping out the other word.
    let product = u128::from(left ^ 0x243f_6a88_85a3_08d3) * u128::from(right ^ 0xa409_3822_299f_31d0);
    product as u64 ^ (product >> 64) as u64
}

#[cfg(test)]
mod tests;
