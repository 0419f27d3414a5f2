//! How a sweep cuts up its work, and shares out its memory. Each figure says what it balances, and its value was found by
//! trial.

use super::waiting::{Arrival, BYTES_A_PAGE};
use crate::budget::memory::bytes_of;
use crate::engine::core::position::Position;

/// The memory is thought of as so many shares. Besides those below, one each goes to the outboxes, the trail, the seeds,
/// the cache of movers and the cache of the bound.
pub(super) const SHARES: u64 = 32;
const SHARES_FOR_WAITING: u64 = 20;
const SHARES_FOR_BEGUN_PAGES: u64 = 2;
/// The tables that partitions keep from one bucket to the next. The large ones count among what waits.
const SHARES_FOR_KEPT_TABLES: u64 = 2;
const MOST_SHARES_IN_LARGE_TABLES: u64 = 4;
/// A list that has just grown has so many times the room that it needs.
const SLACK: usize = 2;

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
pub(super) const TABLE_FOR_A_PAGE: u64 = 3;
/// Turns fill the lists of an outbox unevenly, and each keeps its room. So together they hold so many turns' arrivals.
pub(super) const TURNS_IN_AN_OUTBOX: usize = 4;
/// A shorter turn is mostly the meeting of the threads, and a longer one has outboxes that outgrow the processor's cache.
const SHORTEST_TURN: u64 = 64;
const LONGEST_TURN: u64 = 4096;
/// A shorter trail makes a win take many passes to retrace. With the longest, the second pass is already small.
const SHORTEST_TRAIL: u64 = 64;
const LONGEST_TRAIL: u64 = 200_000;
/// A sweep keeps one seed for so many positions.
const POSITIONS_A_SEED: u64 = 12;
/// The cache of movers has a byte for each position, since many share their fixed cards. It is cleared for each sweep, so
/// a larger one costs more than it saves.
const SMALLEST_MOVERS_CACHE: u64 = 16 << 10;
const LARGEST_MOVERS_CACHE: u64 = 16 << 20;
/// With far too little memory a sweep would meet the same positions without end. It may take one position out of order
/// for so many bytes.
const BYTES_A_CRAMPED_POSITION: u64 = 2;

/// Tests take small figures, so that small games meet every case.
#[derive(Clone, Copy)]
pub(in super::super) struct Pace {
    pub(crate) partitions: usize,
    pub(crate) buckets_a_depth: usize,
    /// The positions that a partition may expand or generate in one turn.
    pub(crate) quota: usize,
    /// The trail ends with the turn that makes it so long.
    pub(crate) trail: usize,
    /// The most seeds that a partition keeps.
    pub(crate) seeds: usize,
    /// The bytes of the cache of movers.
    pub(crate) for_movers: u64,
    /// The bytes of one share, from which the limits on tables and on waiting positions follow.
    pub(crate) share: u64,
    /// The sweep gives up after so many positions that were taken out of order.
    pub(crate) most_cramped: u64,
}

impl Pace {
    /// The pace for a sweep of about so many `positions`, in so many bytes of `memory`.
    pub(super) fn new(positions: u64, memory: u64) -> Pace {
        let share = memory / SHARES;
        let most_buckets = SHARES_FOR_BEGUN_PAGES * share / (OPEN_DEPTHS * BYTES_A_PAGE);
        // A bucket and a partition are picked by some bits of a hash.
        let power_of_two = |number: u64| 1 << number.max(1).ilog2();
        let buckets = power_of_two((positions / POSITIONS_A_BUCKET).min(most_buckets));
        let partitions = power_of_two(MOST_PARTITIONS.min(buckets).min(most_buckets / BUCKETS_FOR_ONE_OPEN));
        let arrivals = share / bytes_of::<Arrival>(TURNS_IN_AN_OUTBOX * partitions as usize);
        Pace {
            partitions: partitions as usize,
            buckets_a_depth: (buckets / partitions) as usize,
            quota: arrivals.clamp(SHORTEST_TURN, LONGEST_TURN) as usize,
            trail: (share / bytes_of::<(Position, u32)>(SLACK)).clamp(SHORTEST_TRAIL, LONGEST_TRAIL) as usize,
            seeds: ((positions / POSITIONS_A_SEED).min(share / bytes_of::<Position>(SLACK)) / partitions) as usize,
            for_movers: positions.clamp(SMALLEST_MOVERS_CACHE, LARGEST_MOVERS_CACHE).min(share),
            share,
            most_cramped: memory / BYTES_A_CRAMPED_POSITION,
        }
    }

    /// With so many bytes of positions waiting or in tables, the deepest are taken first.
    pub(super) fn most_waiting(self) -> u64 {
        SHARES_FOR_WAITING * self.share
    }

    /// A bucket of more pages is opened in parts, which bounds the table at the price of meeting some positions twice.
    pub(super) fn most_pages_opened(self) -> usize {
        (self.share / (TABLE_FOR_A_PAGE * BYTES_A_PAGE)).max(1) as usize
    }

    /// A table of more bytes is *large*. It is freed after its bucket, or each partition would keep room for its largest.
    /// While the large tables hold more than one share, no further one is begun.
    pub(super) fn large_table(self) -> u64 {
        SHARES_FOR_KEPT_TABLES * self.share / self.partitions as u64
    }

    /// A large table that would take them all past this by growing is closed, and its unexpanded positions wait again.
    pub(super) fn most_in_large_tables(self) -> u64 {
        MOST_SHARES_IN_LARGE_TABLES * self.share
    }
}
