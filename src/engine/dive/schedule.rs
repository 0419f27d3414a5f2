//! Shares the lanes out among the deals.
//!
//! A lane stays with its deal until that is won or has had all its dives. When no deal is left to begin, the unfinished
//! ones take turns to fill the spare lanes with dives that they may turn out not to need. Those never count: a deal's
//! result is the dive with the lowest number that wins.

use std::collections::VecDeque;

use super::Dives;
use super::lanes::Lanes;
use super::position::Position;
use super::score::Overview;
use super::weights::Weights;
use crate::engine::core::cpu::{Cpu, dispatch};
use crate::engine::core::planes::each;
use crate::engine::core::vector::{Bytes, MOST_LANES};
use crate::game::{Board, Rules};

/// What is known of one deal's dives.
struct Record {
    started: usize,
    /// The dives that count so far: up to the first that is known to win.
    needed: usize,
    result: Dives,
}

#[derive(Clone, Copy)]
struct Dive {
    deal: usize,
    number: usize,
}

struct Schedule<'a> {
    deals: &'a [Board],
    records: Vec<Record>,
    queue: VecDeque<usize>,
    /// A bit for each lane whose dive counts so far.
    busy: u64,
    /// The last dive that each lane has started.
    in_lanes: [Option<Dive>; MOST_LANES],
    /// The dives that have ended, with their moves.
    ended: Vec<(Dive, u8)>,
}

/// Gives each of the `deals` at most so many `dives`.
pub(super) fn run(deals: &[Board], weights: &Weights, dives: usize) -> impl ExactSizeIterator<Item = Dives> + use<> {
    debug_assert!(deals.iter().all(|deal| deal.rules() == deals[0].rules()));
    let record = |_| Record { started: 0, needed: dives, result: Dives { positions: 0, plan: None } };
    let mut schedule = Schedule {
        deals,
        records: deals.iter().map(record).collect(),
        queue: (0..deals.len()).collect(),
        busy: 0,
        in_lanes: [None; MOST_LANES],
        ended: Vec::new(),
    };
    if let Some(rules) = deals.first().map(Board::rules) {
        let running = &mut schedule;
        dispatch!([Avx512, Avx2, Ssse3], |cpu| running.run_on(cpu, rules, weights));
    }
    let Schedule { mut records, ended, .. } = schedule;
    for (Dive { deal, number }, moves) in ended {
        let record = &mut records[deal];
        record.result.positions += if number < record.needed { moves.into() } else { 0 };
    }
    records.into_iter().map(|record| record.result)
}

impl Schedule<'_> {
    #[inline(always)]
    fn run_on<C: Cpu>(&mut self, cpu: C, rules: Rules, weights: &Weights) {
        let mut lanes = Lanes::new();
        let mut position = Position::empty(cpu, rules);
        let mut overview = Overview::new(cpu, rules);
        let all_lanes = u64::MAX >> (MOST_LANES - Bytes::<C>::LANES);
        let mut idle = all_lanes;
        while self.visit(&mut lanes, idle, all_lanes) {
            idle = lanes.play_stint(&mut position, &mut overview, weights);
        }
    }

    /// Takes in the dives of the `idle` lanes, and starts others. Says whether any still counts.
    // It is the same for every processor.
    #[inline(never)]
    fn visit(&mut self, lanes: &mut Lanes, idle: u64, all_lanes: u64) -> bool {
        while idle & self.busy != 0 {
            self.take_in(lanes, (idle & self.busy).trailing_zeros() as usize);
        }
        for lane in each(all_lanes & !self.busy).map(|bit| bit.trailing_zeros() as usize) {
            let own = self.in_lanes[lane].map(|dive| dive.deal).filter(|&deal| self.records[deal].wants_dive());
            let Some(deal) = own.or_else(|| self.next_deal()) else { break };
            if own.is_none() {
                lanes.lay_out(lane, &self.deals[deal]);
            }
            let number = self.records[deal].started;
            self.records[deal].started += 1;
            lanes.start(lane, number);
            self.in_lanes[lane] = Some(Dive { deal, number });
            self.busy |= 1 << lane;
        }
        self.busy != 0
    }

    /// Frees a busy lane whose dive has ended. If that has won, it also frees the lanes of the deal's later dives.
    fn take_in(&mut self, lanes: &Lanes, lane: usize) {
        let dive = self.in_lanes[lane].expect("a busy lane has a dive");
        self.busy &= !(1 << lane);
        self.ended.push((dive, lanes.moves(lane)));
        let Some(plan) = lanes.plan(lane) else { return };
        let record = &mut self.records[dive.deal];
        record.needed = dive.number + 1;
        record.result.plan = Some(plan);
        if record.started > record.needed {
            for (lane, other) in self.in_lanes.iter().enumerate() {
                let is_needless = other.is_some_and(|other| other.deal == dive.deal && other.number > dive.number);
                self.busy &= !(u64::from(is_needless) << lane);
            }
        }
    }

    fn next_deal(&mut self) -> Option<usize> {
        loop {
            let deal = self.queue.pop_front()?;
            if self.records[deal].wants_dive() {
                self.queue.push_back(deal);
                return Some(deal);
            }
        }
    }
}

impl Record {
    fn wants_dive(&self) -> bool {
        self.started < self.needed
    }
}
