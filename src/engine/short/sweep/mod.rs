//! The exact search: it finds a shortest solution within a given number of detours, or proves that there is none.
//!
//! It expands the positions that A* would, in another order. Here a *layer* is the fixed cards and the cards at home.
//! A move keeps the layer or leads to a deeper one, so when the layers are taken by rising [depth](Position::depth),
//! each has all its arrivals before its turn. It is searched with a small table, and then forgotten. Only the positions
//! that wait for deeper layers take memory.
//!
//! That order only saves work; any order gives the same answer. So when memory runs short, the sweep takes its deepest
//! positions first, until it has room again. It pays for that by meeting some positions twice. A few layers are
//! far larger than the rest, so their tables are rationed too: see [`Pace`].
//!
//! Positions keep no way back, but for the first ones, which form the *trail*. Each later position knows its *origin*,
//! the last one of the trail on the way to it. A win is retraced by a new and far smaller sweep from its origin.

mod expansion;
mod movers;
mod partition;
mod precedence;
mod seeds;
mod thrift;
mod waiting;

use rayon::prelude::*;

use self::movers::Movers;
use self::partition::{FIRST_ORIGIN, NO_ORIGIN, Outbox, Partition, Turn, place_of};
pub(crate) use self::seeds::Seeds;
use self::waiting::{Arrival, BYTES_A_PAGE, Route, Waiting};
use super::position::Position;
use super::{Ending, Puzzle, way};
use crate::budget::Limit;
use crate::budget::memory::{Loan, MemoryPool, bytes_of};

/// The layers are split by their hashes into at most so many partitions, which threads work on side by side. The number
/// does not depend on the threads, so the result does not either.
const MOST_PARTITIONS: u64 = 32;
/// A sweep has one bucket at each depth for so many of the positions that it expects in all.
const POSITIONS_A_BUCKET: u64 = 20_000;
/// The buckets of about so many depths have a page begun at one time.
const OPEN_DEPTHS: u64 = 12;
/// An open bucket takes several times the memory of a waiting one. So where memory is scarce, there are few partitions.
const BUCKETS_FOR_ONE_OPEN: u64 = 32;
/// The table of an open bucket starts with about so many times the memory of the bucket's pages.
const TABLE_FOR_A_PAGE: u64 = 3;
/// A sweep keeps one seed for so many positions.
const POSITIONS_A_SEED: u64 = 12;
/// With far too little memory a sweep would meet the same positions without end. It may take one position out of order
/// for so many bytes.
const BYTES_A_CRAMPED_POSITION: u64 = 2;
/// The memory is thought of as so many shares, of which the waiting positions get most.
const SHARES: u64 = 32;
const SHARES_FOR_WAITING: u64 = 20;

/// How the work is cut up. Tests take small figures, so that small games meet every case.
#[derive(Clone, Copy)]
pub(super) struct Pace {
    pub(super) partitions: usize,
    pub(super) buckets_a_depth: usize,
    /// The positions that a partition may expand or generate in one turn.
    pub(super) quota: usize,
    /// The trail ends with the turn that makes it so long.
    pub(super) trail: usize,
    /// The most seeds that a partition keeps.
    pub(super) seeds: usize,
    /// The bytes of the cache of movers.
    pub(super) for_movers: u64,
    /// A bucket of more pages is opened in parts, which bounds the table at the price of meeting some positions twice.
    pub(super) most_pages_opened: usize,
    /// A table of more bytes is *large*. It is freed after its bucket, or each partition would keep room for its largest.
    pub(super) large_table: u64,
    /// While the large tables hold more bytes than this, no further one is begun.
    pub(super) for_large_tables: u64,
    /// A large table that would take them all past this by growing is closed, and its unexpanded positions wait again.
    pub(super) most_in_large_tables: u64,
    /// With so many bytes of positions waiting or in tables, the deepest are taken first.
    pub(super) most_waiting: u64,
    /// The sweep gives up after so many positions that were taken in that way.
    pub(super) most_cramped: u64,
    pub(super) uses_precedence: bool,
}

impl Pace {
    /// The pace for a sweep of about so many `positions`, in so many bytes of `memory`.
    fn new(positions: u64, memory: u64) -> Pace {
        // The begun pages, the outboxes, the trail, the seeds and the two caches each get a share or two.
        let share = memory / SHARES;
        let most_buckets = 2 * share / (OPEN_DEPTHS * BYTES_A_PAGE);
        let power_of_two = |number: u64| 1 << number.max(1).ilog2();
        let buckets = power_of_two((positions / POSITIONS_A_BUCKET).min(most_buckets));
        let partitions = power_of_two(MOST_PARTITIONS.min(buckets).min(most_buckets / BUCKETS_FOR_ONE_OPEN));
        Pace {
            partitions: partitions as usize,
            buckets_a_depth: (buckets / partitions) as usize,
            quota: (share / bytes_of::<Arrival>(4 * partitions as usize)).clamp(64, 4096) as usize,
            trail: (share / bytes_of::<(Position, u32)>(2)).clamp(64, 200_000) as usize,
            seeds: ((positions / POSITIONS_A_SEED).min(share / bytes_of::<Position>(2)) / partitions) as usize,
            for_movers: positions.clamp(16 << 10, 16 << 20).min(share),
            most_pages_opened: (share / (TABLE_FOR_A_PAGE * BYTES_A_PAGE)).max(1) as usize,
            large_table: 2 * share / partitions,
            for_large_tables: share,
            most_in_large_tables: 4 * share,
            most_waiting: SHARES_FOR_WAITING * share,
            most_cramped: memory / BYTES_A_CRAMPED_POSITION,
            uses_precedence: true,
        }
    }
}

pub(crate) struct Sweep {
    pace: Pace,
    /// The positions from the root up to that at which this pass began, which is left out.
    opening: Vec<Position>,
    /// The positions from its goal on to the win. Usually the win itself is the goal.
    ending: Vec<Position>,
    /// The most detours that a solution may have in this pass.
    most_detours: usize,
    /// No solution has fewer detours.
    least_detours: usize,
    movers: Movers,
    partitions: Vec<Partition>,
    outboxes: Vec<Outbox>,
    /// The positions of the passes before this one.
    earlier_positions: u64,
    /// The positions that were expanded while memory was short.
    cramped_positions: u64,
    loan: Loan,
}

impl Sweep {
    /// A sweep that is expected to take about so many `positions`. That figure only shapes its tables.
    pub(crate) fn new(puzzle: &mut Puzzle, most_detours: usize, positions: u64, pool: &MemoryPool) -> Sweep {
        puzzle.bound.grow_cache(positions.saturating_mul(2).min(pool.size() / SHARES));
        Sweep::with_pace(puzzle, most_detours, Pace::new(positions, pool.size()))
    }

    /// A sweep for the way to the first position of `ending`, which a sweep of so many detours has left as a seed.
    pub(super) fn to_seed(puzzle: &Puzzle, most_detours: usize, ending: Vec<Position>, pool: &MemoryPool) -> Sweep {
        /// Few positions can lead to a given one, so the sweep is far smaller than that which left the seed.
        const POSITIONS: u64 = 200_000;
        // Precedence is only known to keep the positions of shortest solutions.
        let pace = Pace { seeds: 0, uses_precedence: false, ..Pace::new(POSITIONS, pool.size()) };
        Sweep { ending, ..Sweep::with_pace(puzzle, most_detours, pace) }
    }

    pub(super) fn with_pace(puzzle: &Puzzle, most_detours: usize, pace: Pace) -> Sweep {
        let mut sweep = Sweep {
            pace,
            opening: Vec::new(),
            ending: vec![puzzle.tableau.won()],
            most_detours,
            least_detours: 0,
            movers: Movers::new(pace.for_movers),
            partitions: Vec::new(),
            outboxes: vec![vec![Vec::new(); pace.partitions + 1]; pace.partitions],
            earlier_positions: 0,
            cramped_positions: 0,
            loan: Loan::default(),
        };
        sweep.begin_pass(puzzle.tableau.root());
        sweep
    }

    fn begin_pass(&mut self, first: Position) {
        self.earlier_positions = self.positions();
        let partition = |number| Partition::new(number, self.pace.buckets_a_depth, self.most_detours);
        self.partitions = (0..self.pace.partitions as u32).map(partition).collect();
        let route = Route { detours: 0, origin: NO_ORIGIN, last_move: Default::default() };
        self.partitions[0].receive([&vec![Arrival::new(first, route)]].into_iter());
    }

    pub(crate) fn positions(&self) -> u64 {
        self.earlier_positions + self.partitions.iter().map(|partition| partition.positions).sum::<u64>()
    }

    /// No solution has fewer detours than this.
    pub(crate) fn least_detours(&self) -> usize {
        self.least_detours
    }

    pub(crate) fn into_seeds(self) -> Seeds {
        let mut seeds = Seeds::new(self.most_detours);
        self.partitions.into_iter().for_each(|partition| seeds.absorb(partition.seeds));
        seeds
    }

    /// Works for one turn, on the current rayon pool.
    pub(crate) fn advance(&mut self, puzzle: &Puzzle, pool: &MemoryPool) -> Result<Option<Ending>, Limit> {
        let Some(depth) = self.partitions.iter().filter_map(Partition::depth).min() else {
            return self.end_pass(puzzle);
        };
        let in_use: u64 = self.partitions.iter().map(Partition::bytes_in_use).sum();
        let is_cramped = in_use >= self.pace.most_waiting;
        let depths = if is_cramped { self.deeper_half(depth) } else { [depth, depth] };
        let tables = self.partitions.iter().map(Partition::table_bytes);
        let large_tables: u64 = tables.filter(|&bytes| bytes > self.pace.large_table).sum();
        let large_opener = self.partitions.iter().position(|partition| partition.awaits_large_table(depths, self.pace));
        let trail: usize = self.partitions.iter().map(|partition| partition.trail.len()).sum();
        let turn = Turn {
            puzzle,
            movers: &self.movers,
            most_detours: self.most_detours,
            depths,
            large_tables,
            large_opener: large_opener.filter(|_| large_tables <= self.pace.for_large_tables),
            goal: self.ending[0],
            pace: self.pace,
            extends_trail: trail < self.pace.trail,
        };
        let positions_before = self.positions();
        let work = self.partitions.par_iter_mut().zip(&mut self.outboxes).with_max_len(1);
        work.for_each(|(partition, outbox)| partition.work(turn, outbox));
        if is_cramped {
            self.cramped_positions += self.positions() - positions_before;
        }
        if self.cramped_positions > self.pace.most_cramped {
            return Err(Limit::Memory);
        }
        if in_use > self.pace.most_waiting / 2 {
            self.economise();
        }
        self.reserve(puzzle, pool)?;
        let work = self.partitions.par_iter_mut().enumerate().with_max_len(1);
        work.for_each(|(number, partition)| partition.receive(self.outboxes.iter().map(|outbox| &outbox[number])));
        Ok(None)
    }

    /// The depths to work on when memory is short. A partition that has nothing there must rest, since the large buckets
    /// of the `least` depth would only add to what waits.
    fn deeper_half(&self, least: usize) -> [usize; 2] {
        let deepest = self.partitions.iter().filter_map(|partition| partition.waiting.depths().next_back());
        let greatest = deepest.max().unwrap_or(least);
        [(least + greatest).div_ceil(2), greatest]
    }

    /// Keeps the room that each list has once needed from adding up.
    fn economise(&mut self) {
        Waiting::share_spare_pages(self.partitions.iter_mut().map(|partition| &mut partition.waiting).collect());
        let usual = 4 * self.pace.quota / self.pace.partitions;
        self.outboxes.iter_mut().flatten().filter(|list| list.len() < usual).for_each(|list| list.shrink_to(usual));
    }

    /// Borrows enough to take in the outboxes, and for the next turn.
    fn reserve(&mut self, puzzle: &Puzzle, pool: &MemoryPool) -> Result<(), Limit> {
        let arriving = |number: usize| self.outboxes.iter().map(|outbox| outbox[number].len()).sum();
        let bytes = |(number, partition): (usize, &Partition)| partition.bytes(arriving(number), self.pace.quota);
        let partitions: u64 = self.partitions.iter().enumerate().map(bytes).sum();
        let outboxes: usize = self.outboxes.iter().flatten().map(Vec::capacity).sum();
        let caches = puzzle.bound.bytes() + self.movers.bytes();
        let needed = caches + partitions + bytes_of::<Arrival>(outboxes + self.pace.partitions * self.pace.quota);
        // Its pages are kept until it ends, so the loan never shrinks.
        self.loan.raise(pool, needed)
    }

    /// Ends the sweep, or starts another pass from the origin of the goal.
    fn end_pass(&mut self, puzzle: &Puzzle) -> Result<Option<Ending>, Limit> {
        let tableau = &puzzle.tableau;
        let seeks_win = tableau.is_won(self.ending[0]);
        let routes = self.partitions.iter().filter_map(|partition| partition.to_goal);
        let Some(route) = routes.min_by_key(|route| route.detours) else {
            if !(seeks_win && self.opening.is_empty()) {
                // It was to find again what an earlier pass or sweep has found.
                return Err(Limit::Defect);
            }
            self.least_detours = self.most_detours + 1;
            return Ok(Some(Ending::RanDry));
        };
        if seeks_win {
            self.most_detours = route.detours.into();
            self.least_detours = self.least_detours.max(self.most_detours);
        }
        let mut stretch = self.trail_to(route.origin);
        let detours_of = |pair: &[Position]| way::cheapest(tableau, pair[0], |next| next == pair[1]).detours();
        self.most_detours -= stretch.windows(2).map(detours_of).sum::<usize>();
        let trail: usize = self.partitions.iter().map(|partition| partition.trail.len()).sum();
        let trail_is_whole = trail as u64 == self.positions() - self.earlier_positions;
        if trail_is_whole || route.origin == FIRST_ORIGIN {
            return Ok(Some(Ending::Won(way::plan(tableau, &[&self.opening[..], &stretch, &self.ending].concat()))));
        }
        let origin = stretch.pop().ok_or(Limit::Defect)?;
        self.opening.append(&mut stretch);
        self.begin_pass(origin);
        Ok(None)
    }

    /// The positions of this pass up to an origin.
    fn trail_to(&self, mut origin: u32) -> Vec<Position> {
        let mut positions = Vec::new();
        while origin != NO_ORIGIN {
            let (partition, place) = place_of(origin);
            let (position, before) = self.partitions[partition].trail[place];
            positions.push(position);
            origin = before;
        }
        positions.reverse();
        positions
    }
}
