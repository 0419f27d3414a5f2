//! One share of a sweep's layers, and the work on them.

use super::super::Puzzle;
use super::expansion::{Expansion, LARGE_BATCH};
use super::movers::Movers;
use super::pace::{Pace, TABLE_FOR_A_PAGE};
use super::precedence::LastMove;
use super::seeds::Seeds;
use super::waiting::{Arrival, Route, Waiting};
use crate::budget::memory::bytes_of;
use crate::engine::core::cpu::accelerated;
use crate::engine::core::hash::mix;
use crate::engine::core::position::Position;
use crate::engine::core::table::Table;

/// An origin is the number of a partition, and in these low bits a place in its trail.
const TRAIL_BITS: u32 = 19;
pub(super) const FIRST_ORIGIN: u32 = 0;
pub(super) const NO_ORIGIN: u32 = (1 << 24) - 1;
/// A table starts with room for so many positions for each one in its bucket, since moves within the layers add more.
const POSITIONS_AN_ARRIVAL: usize = 2;

/// For each partition, the arrivals on their way to it.
pub(super) type Outbox = Vec<Vec<Arrival>>;

/// What all partitions are to do in one turn.
#[derive(Clone, Copy)]
pub(super) struct Turn<'a> {
    pub(super) puzzle: &'a Puzzle,
    pub(super) movers: &'a Movers,
    pub(super) most_detours: usize,
    /// The least and the greatest depth to work on. Between them, a partition takes its deepest positions.
    pub(super) depths: [usize; 2],
    /// The bytes of the large tables of all partitions.
    pub(super) large_tables: u64,
    /// The one partition that may begin a large table in this turn.
    pub(super) large_opener: Option<usize>,
    pub(super) goal: Position,
    pub(super) pace: Pace,
    pub(super) uses_precedence: bool,
    pub(super) extends_trail: bool,
}

pub(super) struct Partition {
    number: u32,
    pub(super) waiting: Waiting,
    /// The depth of the open bucket, until that is finished.
    open_depth: Option<usize>,
    /// The transposition table, which holds the open bucket alone and so stays in the processor's cache.
    open: Table<Position, Route>,
    /// For each number of detours, the places in that table of the positions that are yet to be expanded.
    queues: Vec<Vec<u32>>,
    expansion: Expansion,
    pub(super) seeds: Seeds,
    /// The positions that were expanded while the sweep kept a trail, each with its origin.
    pub(super) trail: Vec<(Position, u32)>,
    pub(super) positions: u64,
    /// The shortest route to the goal that it has come to.
    pub(super) to_goal: Option<Route>,
}

/// The low half chooses the bucket of a position, and the high half its partition. It goes by the fixed cards alone, so
/// that positions with one outline meet.
#[inline(always)]
fn hash_of_layer(position: Position) -> u64 {
    mix(position.fixed(), 1)
}

/// The number of the partition, and the place in its trail, that an origin names.
pub(super) fn place_of(origin: u32) -> (usize, usize) {
    ((origin >> TRAIL_BITS) as usize, (origin % (1 << TRAIL_BITS)) as usize)
}

impl Partition {
    pub(super) fn new(number: u32, buckets_a_depth: usize, most_detours: usize) -> Partition {
        Partition {
            number,
            waiting: Waiting::new(buckets_a_depth),
            open_depth: None,
            open: Table::default(),
            queues: vec![Vec::new(); most_detours + 1],
            expansion: Expansion::new(),
            seeds: Seeds::new(most_detours),
            trail: Vec::new(),
            positions: 0,
            to_goal: None,
        }
    }

    /// The least depth at which it has work.
    pub(super) fn depth(&self) -> Option<usize> {
        self.open_depth.into_iter().chain(self.waiting.depths().next()).min()
    }

    pub(super) fn receive<'a>(&mut self, lists: impl Iterator<Item = &'a Vec<Arrival>>) {
        accelerated!({
            for list in lists {
                for &arrival in list {
                    self.waiting.add(arrival, hash_of_layer(arrival.position()));
                }
            }
        });
    }

    /// The most memory that it holds until it has received `arriving` positions and worked for one more turn.
    pub(super) fn bytes(&self, arriving: usize, quota: usize) -> u64 {
        let queued: usize = self.queues.iter().map(Vec::capacity).sum();
        self.waiting.bytes(arriving)
            + self.open.bytes(quota + LARGE_BATCH)
            + bytes_of::<u32>(queued + 2 * quota)
            + Expansion::BYTES
            + bytes_of::<(Position, u32)>(self.trail.capacity())
            + self.seeds.bytes()
    }

    /// The memory of its waiting positions and of its table.
    pub(super) fn bytes_in_use(&self) -> u64 {
        self.waiting.bytes_in_use() + self.table_bytes()
    }

    pub(super) fn table_bytes(&self) -> u64 {
        self.open.bytes(0)
    }

    /// Expands positions, and fills the outbox with those of their successors that are in other layers.
    pub(super) fn work(&mut self, turn: Turn, outbox: &mut Outbox) {
        outbox.iter_mut().for_each(Vec::clear);
        accelerated!({
            let mut spent = 0;
            while spent < turn.pace.quota && (self.open_depth.is_some() || self.open_bucket(turn)) {
                match self.queues.iter().position(|queue| !queue.is_empty()) {
                    Some(detours) => spent += self.expand_batch(turn, detours, outbox),
                    None => self.close_bucket(turn.pace),
                }
            }
        });
        let growth = self.open.bytes(turn.pace.quota + LARGE_BATCH) - self.table_bytes();
        let room = turn.pace.most_in_large_tables().saturating_sub(turn.large_tables);
        if self.table_bytes() > turn.pace.large_table() && growth > room {
            self.put_queues_back();
            self.close_bucket(turn.pace);
        }
        self.seeds.thin_to(turn.pace.seeds);
    }

    /// Lets the positions that are yet to be expanded wait again.
    fn put_queues_back(&mut self) {
        for (detours, queue) in self.queues.iter_mut().enumerate() {
            let queued = queue.drain(..).map(|place| self.open[place as usize]);
            for (position, route) in queued.filter(|(_, route)| usize::from(route.detours) == detours) {
                self.waiting.add(Arrival::new(position, route), hash_of_layer(position));
            }
        }
    }

    /// Whether all that it can do at these depths is to open a bucket that needs a large table.
    pub(super) fn awaits_large_table(&self, depths: [usize; 2], pace: Pace) -> bool {
        let is_large = |depth| self.waiting.bytes_of_next(depth) * TABLE_FOR_A_PAGE > pace.large_table();
        self.open_depth.is_none() && self.waiting.deepest_within(depths).is_some_and(is_large)
    }

    /// Moves the next bucket into the table, unless there is none for this turn.
    #[inline(always)]
    fn open_bucket(&mut self, turn: Turn) -> bool {
        let Some(depth) = self.waiting.deepest_within(turn.depths) else { return false };
        if self.awaits_large_table(turn.depths, turn.pace) && turn.large_opener != Some(self.number as usize) {
            return false;
        }
        let bucket = self.waiting.take(depth, turn.pace.most_pages_opened());
        self.open.clear_for(POSITIONS_AN_ARRIVAL * bucket.len());
        self.open_depth = Some(depth);
        let Partition { waiting, open, queues, .. } = self;
        waiting.drain(
            bucket,
            #[inline(always)]
            |arrival| reach(open, queues, arrival.position(), arrival.route()),
        );
        true
    }

    fn close_bucket(&mut self, pace: Pace) {
        self.open_depth = None;
        if self.table_bytes() > pace.large_table() {
            self.open = Table::default();
            self.queues.fill(Vec::new());
        }
    }

    /// Expands some positions that so many `detours` reach. Gives their number and that of their successors together.
    #[inline(always)]
    fn expand_batch(&mut self, turn: Turn, detours: usize, outbox: &mut Outbox) -> usize {
        let mut spent = 0;
        while !self.expansion.is_full()
            && let Some(place) = self.queues[detours].pop()
        {
            let (from, route) = self.open[place as usize];
            // A position that was reached again with fewer detours has been expanded already.
            if usize::from(route.detours) == detours && from.may_lead_to(turn.goal) {
                self.expand(turn, from, route);
            }
            spent += 1;
        }
        self.expansion.finish(
            turn.puzzle,
            #[inline(always)]
            |position, route, keeps_layer| {
                if keeps_layer {
                    reach(&mut self.open, &mut self.queues, position, route);
                } else {
                    let partition = (hash_of_layer(position) >> 32) as usize & (outbox.len() - 1);
                    outbox[partition].push(Arrival::new(position, route));
                }
                spent += 1;
            },
        );
        spent
    }

    #[inline(always)]
    fn expand(&mut self, turn: Turn, from: Position, route: Route) {
        if from == turn.goal {
            self.to_goal = self.to_goal.into_iter().chain([route]).min_by_key(|route| route.detours);
            return;
        }
        // With the successors of the first position in the trail, a pass that retraces a route always gets further.
        let joins_trail = turn.extends_trail || route.origin == FIRST_ORIGIN;
        debug_assert!(!joins_trail || self.trail.len() < 1 << TRAIL_BITS);
        let onward = Route {
            detours: route.detours,
            origin: if joins_trail { self.number << TRAIL_BITS | self.trail.len() as u32 } else { route.origin },
            last_move: if turn.uses_precedence { route.last_move } else { LastMove::default() },
        };
        if self.expansion.add(turn, from, onward) {
            self.positions += 1;
            self.seeds.offer(from, route.detours.into());
            if joins_trail {
                self.trail.push((from, route.origin));
            }
        }
    }
}

/// Puts a position in the table and in a queue, unless as few detours have reached it before.
#[inline(always)]
fn reach(open: &mut Table<Position, Route>, queues: &mut [Vec<u32>], position: Position, route: Route) {
    let (place, known) = open.place_for(position, route);
    match known {
        Some(known) if known.detours < route.detours => {}
        Some(known) if known.detours == route.detours => known.last_move = known.last_move.max(route.last_move),
        known => {
            known.into_iter().for_each(|known| *known = route);
            queues[usize::from(route.detours)].push(place as u32);
        }
    }
}
