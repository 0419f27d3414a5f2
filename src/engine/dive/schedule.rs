//! Shares the lanes out among the deals.
//!
//! The deals take turns, and each goes to the back of the queue as soon as a dive of it starts. While there are many,
//! that dive has ended by its next turn. The last few come round sooner, and fill the spare lanes with dives that they
//! may turn out not to need. Those never count: a deal's result is the dive with the lowest number that wins.

use std::collections::VecDeque;

use super::Dives;
use super::greedy::{Greedy, MOST_DIVES, dives_with};
use super::lanes::{Guide, Lanes};
use super::position::Position;
use super::score::Overview;
use crate::engine::core::cpu::Cpu;
use crate::engine::core::vector::{Bytes, MOST_LANES, Mask};
use crate::engine::plan::Shift;
use crate::game::Board;

/// What is known of one deal's dives.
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

pub(super) struct Schedule<'a> {
    deals: &'a [Board],
    records: Vec<Record>,
    queue: VecDeque<usize>,
    in_lanes: [Option<Dive>; MOST_LANES],
    greedy: Greedy,
}

impl<'a> Schedule<'a> {
    pub(super) fn new(deals: &'a [Board]) -> Schedule<'a> {
        Schedule {
            deals,
            records: deals
                .iter()
                .map(|deal| Record {
                    started: 0,
                    needed: dives_with(deal.rules().cells()),
                    moves: [0; MOST_DIVES],
                    plan: None,
                })
                .collect(),
            queue: (0..deals.len()).collect(),
            in_lanes: [None; MOST_LANES],
            greedy: Greedy::new(),
        }
    }

    pub(super) fn into_results(self) -> impl Iterator<Item = Dives> + use<> {
        self.records.into_iter().map(|Record { needed, moves, plan, .. }| Dives {
            positions: moves[..needed].iter().copied().map(u64::from).sum(),
            plan,
        })
    }

    /// Frees a lane if its dive has ended or no longer counts.
    fn take_in(&mut self, lanes: &Lanes, lane: usize) {
        let Some(Dive { deal, number }) = self.in_lanes[lane] else { return };
        let record = &mut self.records[deal];
        if number < record.needed {
            if lanes.is_diving(lane) {
                return;
            }
            record.moves[number] = lanes.moves(lane);
            if lanes.has_won(lane) {
                record.needed = number + 1;
                record.plan = Some(lanes.plan(lane));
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
}

impl Guide for Schedule<'_> {
    // It is the same for every processor.
    #[inline(never)]
    fn visit(&mut self, lanes: &mut Lanes) -> bool {
        for lane in 0..lanes.count() {
            self.take_in(lanes, lane);
        }
        for lane in 0..lanes.count() {
            if self.in_lanes[lane].is_none()
                && let Some(dive) = self.next_dive()
            {
                lanes.start(lane, &self.deals[dive.deal]);
                self.greedy.start(lane, dive.number);
                self.in_lanes[lane] = Some(dive);
            }
        }
        self.in_lanes.iter().flatten().any(|dive| dive.number < self.records[dive.deal].needed)
    }

    #[inline(always)]
    fn choose<C: Cpu>(&mut self, position: &Position<C>, overview: &Overview<C>, _: Mask<C>) -> Bytes<C> {
        self.greedy.choose(position, overview)
    }
}
