//! Shares the lanes out among the deals.
//!
//! The deals take turns, and each goes to the back of the queue as soon as a dive of it starts. While there are many,
//! that dive has ended by its next turn. The last few come round sooner, and fill the spare lanes with dives that they
//! may turn out not to need. Those never count: a deal's result is the dive with the lowest number that wins.

use std::collections::VecDeque;

use super::lanes::Lanes;
use super::position::{CELLS, Position};
use super::weights::Weights;
use super::{Dives, MOST_DIVES};
use crate::engine::core::cpu::{Cpu, dispatch};
use crate::engine::core::vector::{Bytes, MOST_LANES};
use crate::engine::plan::Shift;
use crate::game::Board;

/// What is known of one deal's dives.
#[derive(Clone)]
struct Record {
    started: usize,
    /// The dives that count so far: up to the first that is known to win.
    needed: usize,
    /// The moves of each dive that has ended.
    moves: [u8; MOST_DIVES],
    plan: Option<Vec<Shift>>,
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
    in_lanes: [Option<Dive>; MOST_LANES],
}

/// Gives each of the `deals` at most so many `dives`.
pub(super) fn run(deals: &[Board], weights: &Weights, dives: usize) -> impl ExactSizeIterator<Item = Dives> + use<> {
    debug_assert!(dives <= MOST_DIVES && deals.iter().all(|deal| deal.rules() == deals[0].rules()));
    let mut schedule = Schedule {
        deals,
        records: vec![Record { started: 0, needed: dives, moves: [0; MOST_DIVES], plan: None }; deals.len()],
        queue: (0..deals.len()).collect(),
        in_lanes: [None; MOST_LANES],
    };
    let running = &mut schedule;
    dispatch!([Avx512, Avx2, Ssse3], |cpu| running.run_on(cpu, weights));
    schedule.records.into_iter().map(|Record { needed, moves, plan, .. }| Dives {
        positions: moves[..needed].iter().copied().map(u64::from).sum(),
        plan,
    })
}

impl Schedule<'_> {
    #[inline(always)]
    fn run_on<C: Cpu>(&mut self, cpu: C, weights: &Weights) {
        let Some(first) = self.deals.first() else { return };
        let mut lanes = Lanes::new();
        let mut position = Position::empty(cpu, first.rules().cells().min(CELLS));
        while self.visit(&mut lanes, Bytes::<C>::LANES) {
            lanes.play_stint(&mut position, weights);
        }
    }

    /// Frees a lane if its dive has ended or no longer counts.
    fn take_in(&mut self, lanes: &Lanes, lane: usize) {
        let Some(Dive { deal, number }) = self.in_lanes[lane] else { return };
        let record = &mut self.records[deal];
        if number < record.needed {
            let Some(moves) = lanes.ended_after(lane) else { return };
            record.moves[number] = moves;
            if let Some(plan) = lanes.plan(lane) {
                record.needed = number + 1;
                record.plan = Some(plan);
            }
        }
        self.in_lanes[lane] = None;
    }

    fn next_dive(&mut self) -> Option<Dive> {
        loop {
            let deal = self.queue.pop_front()?;
            let record = &mut self.records[deal];
            if record.started < record.needed {
                self.queue.push_back(deal);
                record.started += 1;
                return Some(Dive { deal, number: record.started - 1 });
            }
        }
    }

    /// Takes in the dives that have ended, and starts others in the first `count` lanes. Says whether any still counts.
    // It is the same for every processor.
    #[inline(never)]
    fn visit(&mut self, lanes: &mut Lanes, count: usize) -> bool {
        for lane in 0..count {
            self.take_in(lanes, lane);
        }
        for lane in 0..count {
            if self.in_lanes[lane].is_none()
                && let Some(dive) = self.next_dive()
            {
                lanes.start(lane, &self.deals[dive.deal], dive.number);
                self.in_lanes[lane] = Some(dive);
            }
        }
        self.in_lanes.iter().flatten().any(|dive| dive.number < self.records[dive.deal].needed)
    }
}
