//! The searches for short solutions. Lengths differ only by their *detours*, the moves other than home.
//!
//! A sweep is given a most for the detours, and leaves out each position that the [bound](bound)
//! shows to need more. It works through *stages*, in one of two [`Order`]s. Either way no solution has
//! fewer detours than the current stage, as long as no position has been dropped.

mod bound;
mod game;
mod guess;
mod loose;
mod position;
mod stacks;
mod store;
pub(crate) mod survey;

use std::cmp::Reverse;

use rayon::prelude::*;

use self::bound::Bound;
use self::game::Child;
pub(crate) use self::game::Puzzle;
use self::guess::guess;
use self::position::Position;
use self::store::{Address, Arrival, Node, Shard};
use super::cpu::accelerated;
use super::plan::Shift;
use crate::budget::Limit;
use crate::budget::memory::{Loan, MemoryPool, bytes_of};
use crate::game::Rules;
use crate::game::rules::MAX_COLUMNS;

/// Any sweep but a narrow beam is split into [`SHARDS`], whatever the number of threads.
const WIDEST_UNSHARDED: usize = 4096;
const SHARDS: usize = 32;
/// The most positions whose steps are made in one turn.
const TURN: usize = 8192;
/// A turn with fewer positions is not worth waking other threads for.
const SMALLEST_SHARED_TURN: usize = 1000;

const ROOT: Address = Address { shard: 0, index: 0 };

/// What a position's stage is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Order {
    /// A beam search: the detours so far. Each stage keeps only so many positions, those with the best guesses.
    Beam(usize),
    /// A*: the detours so far plus the bound. A stage starts with the positions that are nearest to a win.
    AStar,
}

/// How a sweep ended.
pub(crate) enum Ending {
    Won(Vec<Shift>),
    RanDry,
}

/// For each shard, the nodes on their way to it.
type Outbox = Vec<Vec<Arrival>>;

/// One search of a [`Puzzle`], which each call must be given again.
pub(crate) struct Sweep {
    order: Order,
    /// May be lowered between turns.
    pub(crate) most_detours: usize,
    stage: u16,
    shards: Vec<Shard>,
    outboxes: Vec<Outbox>,
    /// The first stage from which positions were dropped.
    first_narrowed: Option<u16>,
    pub(crate) positions: u64,
    loan: Loan,
}

impl Sweep {
    pub(crate) fn new(puzzle: &Puzzle, order: Order, most_detours: usize) -> Sweep {
        let count = if matches!(order, Order::Beam(..=WIDEST_UNSHARDED)) { 1 } else { SHARDS };
        let mut shards: Vec<Shard> = (0..count).map(|_| Shard::default()).collect();
        let node = Node { position: puzzle.root(), before: ROOT, detours: 0 };
        shards[0].add([Arrival { node, tag: node.position.hash() as u32, stage: 0, rank: 0 }].iter());
        let outboxes = vec![vec![Vec::new(); count]; count];
        Sweep {
            order,
            most_detours,
            stage: 0,
            shards,
            outboxes,
            first_narrowed: None,
            positions: 0,
            loan: Loan::default(),
        }
    }

    /// No solution has fewer detours than this.
    pub(crate) fn least_detours(&self) -> usize {
        self.first_narrowed.unwrap_or(self.stage).into()
    }

    /// Works for one turn, on the current rayon pool.
    pub(crate) fn advance(&mut self, puzzle: &Puzzle, pool: &MemoryPool) -> Result<Option<Ending>, Limit> {
        if usize::from(self.stage) > self.most_detours {
            return Ok(Some(Ending::RanDry));
        }
        // Turns start small, so that the last stage of a small search dives for the win.
        let share = (self.positions as usize / 64).clamp(2 * SHARDS, TURN) / self.shards.len();
        let turn: usize = self.shards.iter_mut().map(|shard| share.min(shard.tickets(self.stage).len())).sum();
        if turn == 0 {
            self.next_stage();
            return Ok(None);
        }
        self.positions += turn as u64;
        let grain = if turn < SMALLEST_SHARED_TURN { SHARDS } else { 1 };
        let Sweep { order, most_detours, stage, .. } = *self;
        let expansion = Expansion { puzzle, order, most_detours, stage, share };
        let work = self.shards.par_iter_mut().zip(&mut self.outboxes).enumerate().with_min_len(grain);
        let wins = work.filter_map(|(number, (shard, outbox))| expansion.run(shard, number as u8, outbox));
        if let Some(win) = wins.min_by_key(|win| win.shard) {
            return Ok(Some(Ending::Won(self.plan_to(puzzle, win))));
        }
        self.reserve(pool)?;
        let work = self.shards.par_iter_mut().enumerate().with_min_len(grain);
        work.for_each(|(number, shard)| shard.add(self.outboxes.iter().flat_map(|outbox| &outbox[number])));
        Ok(None)
    }

    /// Borrows enough to take in the outboxes.
    fn reserve(&mut self, pool: &MemoryPool) -> Result<(), Limit> {
        let arriving = |shard: usize| self.outboxes.iter().map(|outbox| outbox[shard].len()).sum();
        let shards: u64 = self.shards.iter().enumerate().map(|(number, shard)| shard.bytes(arriving(number))).sum();
        let outboxes: usize = self.outboxes.iter().flatten().map(Vec::capacity).sum();
        self.loan.resize(pool, Bound::BYTES + shards + 2 * bytes_of::<Arrival>(outboxes))
    }

    fn next_stage(&mut self) {
        self.stage += 1;
        if self.shards.iter_mut().map(|shard| shard.enter(self.stage)).filter(|&waits| waits).count() == 0 {
            self.stage = self.most_detours as u16 + 1;
        } else if let Order::Beam(width) = self.order {
            self.narrow(width);
        } else {
            let by_rank = |shard: &mut Shard| shard.tickets(self.stage).sort_by_key(|ticket| Reverse(ticket.rank));
            self.shards.iter_mut().for_each(by_rank);
        }
    }

    /// Drops all but the most promising positions of the stage.
    fn narrow(&mut self, width: usize) {
        let tickets = self.shards.iter_mut().flat_map(|shard| &*shard.tickets(self.stage));
        let mut ranks: Vec<u16> = tickets.map(|ticket| ticket.rank).collect();
        if ranks.len() <= width {
            return;
        }
        let (better, &mut worst, _) = ranks.select_nth_unstable(width);
        let mut ties = better.iter().filter(|&&rank| rank == worst).count();
        for shard in &mut self.shards {
            shard.tickets(self.stage).retain(|ticket| {
                let is_kept_tie = ticket.rank == worst && ties > 0;
                ties -= usize::from(is_kept_tie);
                ticket.rank < worst || is_kept_tie
            });
        }
        self.first_narrowed.get_or_insert(self.stage);
    }

    fn plan_to(&self, puzzle: &Puzzle, mut address: Address) -> Vec<Shift> {
        let mut path = Vec::new();
        while address != ROOT {
            let node = self.shards[usize::from(address.shard)].nodes[address.index];
            path.push(node.position);
            address = node.before;
        }
        puzzle.plan(path.into_iter().rev())
    }
}

/// What one turn does to each shard.
struct Expansion<'a> {
    puzzle: &'a Puzzle,
    order: Order,
    most_detours: usize,
    stage: u16,
    /// The positions that it takes from a shard.
    share: usize,
}

impl Expansion<'_> {
    /// Fills the outbox with the children of the shard's next positions. Stops at a won position, and returns it.
    fn run(&self, shard: &mut Shard, number: u8, outbox: &mut Outbox) -> Option<Address> {
        const STANDARD: usize = Rules::FREECELL.columns();
        outbox.iter_mut().for_each(Vec::clear);
        let tickets = shard.tickets(self.stage);
        let tickets = tickets.split_off(tickets.len().saturating_sub(self.share));
        // Fetched ahead of the work, so that the cache misses overlap.
        let nodes: Vec<Node> = tickets.iter().map(|ticket| shard.nodes[ticket.index]).collect();
        accelerated(
            #[inline(always)]
            || {
                for (ticket, node) in tickets.iter().zip(nodes) {
                    let address = Address { shard: number, index: ticket.index };
                    if self.puzzle.is_won(node.position) {
                        return Some(address);
                    }
                    let is_done = if self.puzzle.columns() <= STANDARD {
                        self.expand::<STANDARD>(node.position, node.detours, address, outbox)
                    } else {
                        self.expand::<MAX_COLUMNS>(node.position, node.detours, address, outbox)
                    };
                    if !is_done {
                        shard.tickets(self.stage + 1).push(*ticket);
                    }
                }
                None
            },
        )
    }

    /// Sends the children of a position, unless a closer look shows that it belongs to a later stage.
    #[inline(always)]
    fn expand<const N: usize>(&self, from: Position, detours: u16, before: Address, outbox: &mut Outbox) -> bool {
        if self.order == Order::AStar && !self.puzzle.allows::<N>(from, (self.stage - detours).into()) {
            return false;
        }
        self.puzzle.children::<N>(
            from,
            self.most_detours - usize::from(detours),
            #[inline(always)]
            |Child { position, hidden, cost, needed, .. }| {
                let (detours, hash) = (detours + cost as u16, position.hash());
                let (stage, rank) = match self.order {
                    Order::Beam(_) => (detours, guess(position, hidden, needed)),
                    Order::AStar => (self.stage.max(detours + needed as u16), needed as u16),
                };
                let shard = (hash >> 32) as usize & (outbox.len() - 1);
                outbox[shard].push(Arrival { node: Node { position, before, detours }, tag: hash as u32, stage, rank });
            },
        );
        true
    }
}

#[cfg(test)]
mod tests;
