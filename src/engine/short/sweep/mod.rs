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
mod pace;
mod partition;
mod precedence;
mod seeds;
mod thrift;
mod waiting;

use rayon::prelude::*;

use self::movers::Movers;
pub(super) use self::pace::Pace;
use self::pace::{SHARES, TURNS_IN_AN_OUTBOX};
use self::partition::{FIRST_ORIGIN, NO_ORIGIN, Outbox, Partition, Turn, place_of};
pub(crate) use self::seeds::Seeds;
use self::waiting::{Arrival, Route, Waiting};
use super::{Ending, Puzzle, way};
use crate::budget::Limit;
use crate::budget::memory::{Loan, MemoryPool, bytes_of};
use crate::engine::core::position::Position;
use crate::engine::strategy::Technique;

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
    /// A sweep that is expected to take about so many `positions`, in so many bytes of `memory`. Those figures only shape
    /// its tables and the order of its work.
    pub(crate) fn new(puzzle: &mut Puzzle, most_detours: usize, positions: u64, memory: u64) -> Sweep {
        /// Many positions share their fixed cards, and so their entry in the cache of the bound.
        const CACHE_BYTES_A_POSITION: u64 = 2;
        puzzle.bound.grow_cache(positions.saturating_mul(CACHE_BYTES_A_POSITION).min(memory / SHARES));
        Sweep::with_pace(puzzle, most_detours, Pace::new(positions, memory))
    }

    /// A sweep for the way to the first position of `ending`, which is one of these `seeds`.
    pub(super) fn to_seed(puzzle: &Puzzle, seeds: &Seeds, ending: Vec<Position>) -> Sweep {
        /// Few positions can lead to a given one, so the sweep is far smaller than that which left the seed.
        const POSITIONS: u64 = 200_000;
        let pace = Pace { seeds: 0, ..Pace::new(POSITIONS, seeds.memory) };
        Sweep { ending, ..Sweep::with_pace(puzzle, seeds.most_detours, pace) }
    }

    pub(super) fn with_pace(puzzle: &Puzzle, most_detours: usize, pace: Pace) -> Sweep {
        let mut sweep = Sweep {
            pace,
            opening: Vec::new(),
            ending: vec![puzzle.start.won()],
            most_detours,
            least_detours: 0,
            movers: Movers::new(pace.for_movers),
            partitions: Vec::new(),
            outboxes: vec![vec![Vec::new(); pace.partitions]; pace.partitions],
            earlier_positions: 0,
            cramped_positions: 0,
            loan: Loan::default(),
        };
        sweep.begin_pass(puzzle.start.root());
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
        seeds.memory = SHARES * self.pace.share;
        self.partitions.into_iter().for_each(|partition| seeds.absorb(partition.seeds));
        seeds
    }

    /// Works for one turn, on the current rayon pool.
    pub(crate) fn advance(&mut self, puzzle: &Puzzle, pool: &MemoryPool) -> Result<Option<Ending>, Limit> {
        let Some(depth) = self.partitions.iter().filter_map(Partition::depth).min() else {
            return self.end_pass(puzzle);
        };
        let in_use: u64 = self.partitions.iter().map(Partition::bytes_in_use).sum();
        let is_cramped = in_use >= self.pace.most_waiting();
        let depths = if is_cramped { self.deeper_half(depth) } else { [depth, depth] };
        let tables = self.partitions.iter().map(Partition::table_bytes);
        let large_tables: u64 = tables.filter(|&bytes| bytes > self.pace.large_table()).sum();
        let large_opener = self.partitions.iter().position(|partition| partition.awaits_large_table(depths, self.pace));
        let turn = Turn {
            puzzle,
            movers: &self.movers,
            most_detours: self.most_detours,
            depths,
            large_tables,
            large_opener: large_opener.filter(|_| large_tables <= self.pace.share),
            goal: self.ending[0],
            pace: self.pace,
            // It is only known to keep the positions of shortest solutions, and a seed need not be among those.
            uses_precedence: puzzle.uses(Technique::Precedence) && puzzle.start.is_won(self.ending[0]),
            extends_trail: self.trail_length() < self.pace.trail,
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
        if in_use > self.pace.most_waiting() / 2 {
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
        let usual = TURNS_IN_AN_OUTBOX * self.pace.quota / self.pace.partitions;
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
        let start = &puzzle.start;
        let seeks_win = start.is_won(self.ending[0]);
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
        let detours_of = |pair: &[Position]| way::cheapest(start, pair[0], |next| next == pair[1]).detours();
        self.most_detours -= stretch.windows(2).map(detours_of).sum::<usize>();
        let trail_is_whole = self.trail_length() as u64 == self.positions() - self.earlier_positions;
        if trail_is_whole || route.origin == FIRST_ORIGIN {
            return Ok(Some(Ending::Won(way::plan(start, &[&self.opening[..], &stretch, &self.ending].concat()))));
        }
        let origin = stretch.pop().ok_or(Limit::Defect)?;
        self.opening.append(&mut stretch);
        self.begin_pass(origin);
        Ok(None)
    }

    fn trail_length(&self) -> usize {
        self.partitions.iter().map(|partition| partition.trail.len()).sum()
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
