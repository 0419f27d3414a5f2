//! The search for short solutions: breadth first, one level for each *detour*, a move other than home.
//!
//! A sweep is given a most for the detours, and leaves out each position that the [bound](bound)
//! shows to need more. It may also be given a width, and then keeps only the most promising positions
//! of each level: a beam search. If it never had to drop any, it is A* in another order (Zhou and
//! Hansen's breadth-first heuristic search): its first win is a shortest one, and if it finds none,
//! there is none within that many detours. Of a finished level only the links are kept.

mod bound;
mod game;
mod level;
mod position;

use rayon::prelude::*;

use self::bound::Bound;
pub(crate) use self::game::Game;
use self::level::{Address, Arrival, Link, Shard};
use super::cpu::accelerated;
use super::memory::{Loan, OutOfMemory};
use super::plan::{Shift, Target};
use crate::rules::{MAX_COLUMNS, Rules};

/// A sweep wider than this is split into [`SHARDS`], whatever the number of threads.
const WIDEST_UNSHARDED: usize = 4096;
const SHARDS: usize = 64;
/// The positions whose moves are made in one turn.
const TURN: usize = 16_384;
/// A turn with fewer positions is not worth waking other threads for.
const SMALLEST_SHARED_TURN: usize = 2_000;

/// How a sweep ended.
pub(crate) struct Ending {
    pub(crate) plan: Option<Vec<Shift>>,
    /// No solution has fewer detours than this.
    pub(crate) least_detours: usize,
}

/// For each shard, the arrivals in this level and those in the next.
type Outbox = Vec<[Vec<Arrival>; 2]>;

pub(crate) struct Sweep<'a> {
    game: &'a Game,
    most_detours: usize,
    width: usize,
    /// The links of each finished level, by shard.
    history: Vec<Vec<Vec<Link>>>,
    current: Vec<Shard>,
    next: Vec<Shard>,
    outboxes: Vec<Outbox>,
    /// The first level from which positions were dropped.
    first_narrowed: Option<usize>,
    pub(crate) positions: u64,
    loan: Loan,
}

impl<'a> Sweep<'a> {
    pub(crate) fn new(game: &'a Game, most_detours: usize, width: usize, loan: Loan) -> Sweep<'a> {
        let shards = if width <= WIDEST_UNSHARDED { 1 } else { SHARDS };
        let level = || (0..shards).map(|_| Shard::default()).collect::<Vec<_>>();
        let (position, mut current) = (game.play(&[]).0, level());
        current[0].add(Arrival { position, link: Link::new(Address::default(), None), guess: 0 });
        let outboxes = vec![vec![Default::default(); shards]; shards];
        Sweep {
            game,
            most_detours,
            width,
            history: Vec::new(),
            current,
            next: level(),
            outboxes,
            first_narrowed: None,
            positions: 0,
            loan,
        }
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.loan.bytes()
    }

    /// Works for one turn, on the current rayon pool.
    pub(crate) fn advance(&mut self) -> Result<Option<Ending>, OutOfMemory> {
        let share = TURN / self.current.len();
        let turn: usize = self.current.iter().map(|shard| share.min(shard.positions.len() - shard.expanded)).sum();
        if turn == 0 {
            return Ok(self.next_level());
        }
        self.positions += turn as u64;
        // A shard count of one is never split, so only the size of the turn matters here.
        let grain = if turn < SMALLEST_SHARED_TURN { SHARDS } else { 1 };
        let (game, detours) = (self.game, self.most_detours - self.history.len());
        let work = self.current.par_iter_mut().zip(&mut self.outboxes).enumerate().with_min_len(grain);
        let wins =
            work.filter_map(|(number, (shard, outbox))| expand(game, detours, shard, number as u8, share, outbox));
        if let Some(win) = wins.min_by_key(|win| win.shard) {
            return Ok(Some(self.ending(self.history.len(), Some(self.plan_to(win)))));
        }
        self.reserve()?;
        let outboxes = &self.outboxes;
        self.current.par_iter_mut().zip(&mut self.next).enumerate().with_min_len(grain).for_each(
            |(number, (current, next))| {
                for [sideways, onwards] in outboxes.iter().map(|outbox| &outbox[number]) {
                    sideways.iter().for_each(|&arrival| current.add(arrival));
                    onwards.iter().for_each(|&arrival| next.add(arrival));
                }
            },
        );
        Ok(None)
    }

    /// Borrows enough to take in the outboxes.
    fn reserve(&mut self) -> Result<(), OutOfMemory> {
        let arriving = |shard: usize, level: usize| self.outboxes.iter().map(|outbox| outbox[shard][level].len()).sum();
        let shards = [&self.current, &self.next].into_iter().enumerate().flat_map(|(level, shards)| {
            shards.iter().enumerate().map(move |(number, shard)| shard.bytes(arriving(number, level)))
        });
        let outboxes: usize = self.outboxes.iter().flatten().flatten().map(Vec::capacity).sum();
        let links: usize = self.history.iter().flatten().map(Vec::capacity).sum();
        self.loan.resize(
            Bound::BYTES + shards.sum::<usize>() + 2 * outboxes * size_of::<Arrival>() + links * size_of::<Link>(),
        )
    }

    fn next_level(&mut self) -> Option<Ending> {
        let mut guesses: Vec<u16> = self.next.iter().flat_map(|shard| &shard.guesses).copied().collect();
        if guesses.is_empty() {
            return Some(self.ending(self.most_detours + 1, None));
        }
        if guesses.len() > self.width {
            let (better, &mut worst, _) = guesses.select_nth_unstable(self.width);
            let mut ties = better.iter().filter(|&&guess| guess == worst).count();
            let mut is_wanted =
                |guess| guess < worst || (guess == worst && ties.checked_sub(1).map(|left| ties = left).is_some());
            self.next.iter_mut().for_each(|shard| shard.retain(&mut is_wanted));
            self.first_narrowed.get_or_insert(self.history.len() + 1);
        }
        let links = |(current, next): (&mut Shard, &mut Shard)| {
            let mut links = std::mem::replace(current, std::mem::take(next)).links;
            links.shrink_to_fit();
            links
        };
        self.history.push(self.current.iter_mut().zip(&mut self.next).map(links).collect());
        None
    }

    /// `least_detours` is what a sweep that dropped nothing would have proved.
    fn ending(&self, least_detours: usize, plan: Option<Vec<Shift>>) -> Ending {
        Ending { plan, least_detours: self.first_narrowed.unwrap_or(least_detours) }
    }

    fn plan_to(&self, mut address: Address) -> Vec<Shift> {
        let (mut level, mut shifts) = (self.history.len(), Vec::new());
        loop {
            let shard = usize::from(address.shard);
            let link = self.history.get(level).map_or(&self.current[shard].links, |links| &links[shard])
                [address.index as usize];
            let Some(shift) = link.shift else { break };
            shifts.push(shift);
            level -= usize::from(shift.to != Target::Home);
            address = link.before();
        }
        shifts.reverse();
        self.game.play(&shifts).1
    }
}

/// Makes the moves of the next `share` positions of a shard. Stops at a won position, and returns it.
fn expand(
    game: &Game,
    detours: usize,
    shard: &mut Shard,
    number: u8,
    share: usize,
    outbox: &mut Outbox,
) -> Option<Address> {
    const STANDARD: usize = Rules::FREECELL.columns();
    outbox.iter_mut().flatten().for_each(Vec::clear);
    let turn = shard.expanded..shard.positions.len().min(shard.expanded + share);
    shard.expanded = turn.end;
    accelerated(
        #[inline(always)]
        || {
            for index in turn {
                let (position, address) = (shard.positions[index], Address { shard: number, index: index as u32 });
                if game.is_won(position) {
                    return Some(address);
                }
                let send = |child: game::Child| {
                    // The tables use the lowest and the highest bits of a hash.
                    let shard = (child.position.hash() >> 32) as usize & (outbox.len() - 1);
                    outbox[shard][usize::from(child.shift.to != Target::Home)].push(Arrival::new(address, child));
                };
                if game.columns() <= STANDARD {
                    game.children::<STANDARD>(position, detours, send);
                } else {
                    game.children::<MAX_COLUMNS>(position, detours, send);
                }
            }
            None
        },
    )
}

#[cfg(test)]
mod tests;
