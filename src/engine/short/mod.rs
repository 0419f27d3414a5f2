//! The searches for short solutions: beam search and A*. Lengths differ only by their *detours*, the moves other than
//! home, so detours are what these searches count.
//!
//! Both are a [`Sweep`]. It is given the most detours that a solution may have, and leaves out each position that the
//! [admissible heuristic](bound) shows to need more. It sorts the other positions into numbered *tiers*, as its
//! [`Order`] says, and finishes each tier before it starts the next. As long as it has dropped no position, no
//! solution has fewer detours than the number of the current tier.

mod bound;
mod guess;
mod position;
mod puzzle;
mod stacks;
mod store;
mod successors;
pub(crate) mod survey;
mod tight_bound;

use std::cmp::Reverse;

use rayon::prelude::*;

use self::bound::Bound;
use self::guess::guess;
use self::position::Position;
pub(crate) use self::puzzle::Puzzle;
use self::store::{Address, Arrival, Node, Partition};
use self::successors::Successor;
use super::STANDARD_COLUMNS;
use super::cpu::accelerated;
use super::plan::Shift;
use crate::budget::Limit;
use crate::budget::memory::{Loan, MemoryPool, bytes_of};
use crate::game::rules::MAX_COLUMNS;

/// The transposition table is split into so many partitions, which threads fill side by side. The number does not
/// depend on the threads, so the result does not either.
const PARTITIONS: usize = 32;
/// A beam up to this width is too small to share out, and has one partition.
const WIDEST_UNSPLIT_BEAM: usize = 4096;
/// The fewest and the most positions that one turn may expand.
const SHORTEST_TURN: u64 = 2 * PARTITIONS as u64;
const LONGEST_TURN: u64 = 8192;
/// Between those, a turn expands one position for every so many that have been expanded before it.
const POSITIONS_PER_TURN_SIZE: u64 = 64;
/// A turn with fewer positions is not worth waking other threads for.
const SMALLEST_SHARED_TURN: usize = 1000;

const ROOT: Address = Address { partition: 0, index: 0 };

/// How a sweep chooses the tier of a position.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Order {
    /// Beam search: the tier is the detours so far. Each tier keeps so many positions, those with the best guesses.
    Beam(usize),
    /// A*: the tier is the detours so far plus the bound. A tier starts with the positions that are nearest to a win.
    AStar,
}

/// How a sweep ended.
pub(crate) enum Ending {
    Won(Vec<Shift>),
    RanDry,
}

/// For each partition, the nodes on their way to it.
type Outbox = Vec<Vec<Arrival>>;

/// One search of a [`Puzzle`], which each call must be given again.
pub(crate) struct Sweep {
    order: Order,
    /// The most detours that a solution may have. The caller may lower it between turns.
    pub(crate) most_detours: usize,
    tier: u16,
    partitions: Vec<Partition>,
    outboxes: Vec<Outbox>,
    /// The first tier from which positions were dropped.
    first_narrowed: Option<u16>,
    pub(crate) positions: u64,
    loan: Loan,
}

impl Sweep {
    pub(crate) fn new(puzzle: &Puzzle, order: Order, most_detours: usize) -> Sweep {
        let count = if matches!(order, Order::Beam(..=WIDEST_UNSPLIT_BEAM)) { 1 } else { PARTITIONS };
        let mut partitions: Vec<Partition> = (0..count).map(|_| Partition::default()).collect();
        let node = Node { position: puzzle.root(), before: ROOT, detours: 0 };
        partitions[0].add([Arrival { node, tag: node.position.hash() as u32, tier: 0, priority: 0 }].iter());
        let outboxes = vec![vec![Vec::new(); count]; count];
        Sweep {
            order,
            most_detours,
            tier: 0,
            partitions,
            outboxes,
            first_narrowed: None,
            positions: 0,
            loan: Loan::default(),
        }
    }

    /// No solution has fewer detours than this.
    pub(crate) fn least_detours(&self) -> usize {
        self.first_narrowed.unwrap_or(self.tier).into()
    }

    /// Works for one turn, on the current rayon pool.
    pub(crate) fn advance(&mut self, puzzle: &Puzzle, pool: &MemoryPool) -> Result<Option<Ending>, Limit> {
        if usize::from(self.tier) > self.most_detours {
            return Ok(Some(Ending::RanDry));
        }
        // Turns start small, so that the last tier of a small search dives for the win.
        let most = (self.positions / POSITIONS_PER_TURN_SIZE).clamp(SHORTEST_TURN, LONGEST_TURN) as usize;
        let share = most / self.partitions.len();
        let turn: usize =
            self.partitions.iter_mut().map(|partition| share.min(partition.tickets(self.tier).len())).sum();
        if turn == 0 {
            self.next_tier();
            return Ok(None);
        }
        self.positions += turn as u64;
        // A thread takes at least this many partitions.
        let grain = if turn < SMALLEST_SHARED_TURN { PARTITIONS } else { 1 };
        let Sweep { order, most_detours, tier, .. } = *self;
        let expansion = Expansion { puzzle, order, most_detours, tier, share };
        let work = self.partitions.par_iter_mut().zip(&mut self.outboxes).enumerate().with_min_len(grain);
        let wins = work.filter_map(|(number, (partition, outbox))| expansion.run(partition, number as u8, outbox));
        if let Some(win) = wins.min_by_key(|win| win.partition) {
            return Ok(Some(Ending::Won(self.plan_to(puzzle, win))));
        }
        self.reserve(pool)?;
        let work = self.partitions.par_iter_mut().enumerate().with_min_len(grain);
        work.for_each(|(number, partition)| partition.add(self.outboxes.iter().flat_map(|outbox| &outbox[number])));
        Ok(None)
    }

    /// Borrows enough to take in the outboxes.
    fn reserve(&mut self, pool: &MemoryPool) -> Result<(), Limit> {
        let arriving = |partition: usize| self.outboxes.iter().map(|outbox| outbox[partition].len()).sum();
        let partitions: u64 =
            self.partitions.iter().enumerate().map(|(number, partition)| partition.bytes(arriving(number))).sum();
        let outboxes: usize = self.outboxes.iter().flatten().map(Vec::capacity).sum();
        self.loan.resize(pool, Bound::BYTES + partitions + 2 * bytes_of::<Arrival>(outboxes))
    }

    fn next_tier(&mut self) {
        self.tier += 1;
        self.partitions.iter_mut().for_each(|partition| partition.enter(self.tier));
        if !self.partitions.iter().any(Partition::has_tickets) {
            // No position is left in any tier, so the sweep has ruled out all the detours that it was allowed.
            self.tier = self.most_detours as u16 + 1;
        } else if let Order::Beam(width) = self.order {
            self.narrow(width);
        } else {
            let by_priority =
                |partition: &mut Partition| partition.tickets(self.tier).sort_by_key(|ticket| Reverse(ticket.priority));
            self.partitions.iter_mut().for_each(by_priority);
        }
    }

    /// Drops all but the most promising positions of the tier.
    fn narrow(&mut self, width: usize) {
        let tickets = self.partitions.iter_mut().flat_map(|partition| &*partition.tickets(self.tier));
        let mut priorities: Vec<u16> = tickets.map(|ticket| ticket.priority).collect();
        if priorities.len() <= width {
            return;
        }
        let (better, &mut worst, _) = priorities.select_nth_unstable(width);
        let mut ties = better.iter().filter(|&&priority| priority == worst).count();
        for partition in &mut self.partitions {
            partition.tickets(self.tier).retain(|ticket| {
                let is_kept_tie = ticket.priority == worst && ties > 0;
                ties -= usize::from(is_kept_tie);
                ticket.priority < worst || is_kept_tie
            });
        }
        self.first_narrowed.get_or_insert(self.tier);
    }

    fn plan_to(&self, puzzle: &Puzzle, mut address: Address) -> Vec<Shift> {
        let mut path = Vec::new();
        while address != ROOT {
            let node = self.partitions[usize::from(address.partition)].nodes[address.index];
            path.push(node.position);
            address = node.before;
        }
        puzzle.plan(path.into_iter().rev())
    }
}

/// What one turn does to each partition.
struct Expansion<'a> {
    puzzle: &'a Puzzle,
    order: Order,
    most_detours: usize,
    tier: u16,
    /// The positions that it takes from a partition.
    share: usize,
}

impl Expansion<'_> {
    /// Fills the outbox with the successors of the partition's next positions. Stops at a won position, and returns it.
    fn run(&self, partition: &mut Partition, number: u8, outbox: &mut Outbox) -> Option<Address> {
        outbox.iter_mut().for_each(Vec::clear);
        let tickets = partition.tickets(self.tier);
        let tickets = tickets.split_off(tickets.len().saturating_sub(self.share));
        // Fetched ahead of the work, so that the cache misses overlap.
        let nodes: Vec<Node> = tickets.iter().map(|ticket| partition.nodes[ticket.index]).collect();
        accelerated(
            #[inline(always)]
            || {
                for (ticket, node) in tickets.iter().zip(nodes) {
                    let address = Address { partition: number, index: ticket.index };
                    if self.puzzle.is_won(node.position) {
                        return Some(address);
                    }
                    let is_done = if self.puzzle.columns() <= STANDARD_COLUMNS {
                        self.expand::<STANDARD_COLUMNS>(node.position, node.detours, address, outbox)
                    } else {
                        self.expand::<MAX_COLUMNS>(node.position, node.detours, address, outbox)
                    };
                    if !is_done {
                        partition.tickets(self.tier + 1).push(*ticket);
                    }
                }
                None
            },
        )
    }

    /// Sends the successors of a position. If the tight bound puts the position in a later tier, it returns `false`
    /// instead.
    #[inline(always)]
    fn expand<const N: usize>(&self, from: Position, detours: u16, before: Address, outbox: &mut Outbox) -> bool {
        if self.order == Order::AStar && !self.puzzle.allows::<N>(from, (self.tier - detours).into()) {
            return false;
        }
        self.puzzle.successors::<N>(
            from,
            self.most_detours - usize::from(detours),
            #[inline(always)]
            |Successor { position, hidden, cost, needed, .. }| {
                let detours = detours + cost as u16;
                let hash = position.hash();
                let (tier, priority) = match self.order {
                    Order::Beam(_) => (detours, guess(position, hidden, needed)),
                    Order::AStar => (self.tier.max(detours + needed as u16), needed as u16),
                };
                // The high half of the hash chooses the partition, and the low half the slot within it.
                let partition = (hash >> 32) as usize & (outbox.len() - 1);
                outbox[partition].push(Arrival {
                    node: Node { position, before, detours },
                    tag: hash as u32,
                    tier,
                    priority,
                });
            },
        );
        true
    }
}

#[cfg(test)]
mod tests;
