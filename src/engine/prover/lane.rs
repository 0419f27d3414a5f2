//! A depth-first search over *regions*: the arrangements of a layer that lead to one another.
//!
//! Since moves within a layer can be undone, a region is won or lost as a whole. It is flooded from
//! one arrangement, and lost if all its exits are. Exits lead to later layers only, so the search
//! never meets a region that it has not finished with. A finished region is freed; the memo keeps
//! just its tidy arrangements, to which any other is reduced before a look-up.
//!
//! Before a region is flooded, the easier games are asked about it, the easiest first. What is lost
//! there is lost here, and far cheaper to search.

use std::collections::VecDeque;

use ahash::AHashSet;

use super::game::{Arrangement, Game};
use super::layer::{Layer, Start};
use super::memo::{Fate, Memo, Notes, Shelf};
use super::precision::Precision;
use crate::budget::memory::{bytes_of, list_bytes, set_bytes};
use crate::engine::cpu::accelerated;
use crate::engine::hash::mix;
use crate::engine::planes::count;

/// The arrangements flooded before their exits are tried. Roomy regions are vast, but soon won.
const FLOOD_STEP: u64 = 48;
/// A finished region's buffers are kept for the next one unless they have grown past this.
const KEPT_CAPACITY: usize = 256;

/// What the lanes read and none changes while they run.
#[derive(Clone, Copy)]
pub(super) struct Shared<'a> {
    pub(super) start: &'a Start,
    /// The games so far, each more precise than the one before.
    pub(super) levels: &'a [Precision],
    pub(super) memo: &'a Memo,
}

/// A tidy arrangement whose fate is wanted.
#[derive(Clone, Copy)]
struct Question {
    layer: Layer,
    arrangement: Arrangement,
    /// The easier games below this level are known to be winnable from here.
    winnable_below: u8,
    /// Higher is asked first.
    promise: u32,
}

/// A region that is being flooded.
#[derive(Default)]
struct Region {
    level: usize,
    layer: Layer,
    /// The key of the arrangement that the flood started from.
    first: u128,
    keys: AHashSet<u128>,
    /// The arrangements whose moves have yet to be made.
    waiting: VecDeque<Arrangement>,
    tidy_keys: Vec<u128>,
    exits: Vec<Question>,
}

/// One search. Lanes differ only in the order in which they try exits.
pub(super) struct Lane {
    number: u64,
    stack: Vec<Region>,
    spare: Vec<Region>,
    pub(super) notes: Notes,
    pub(super) positions: u64,
}

impl Lane {
    pub(super) fn new(number: u64) -> Lane {
        Lane { number, stack: Vec::new(), spare: Vec::new(), notes: Notes::default(), positions: 0 }
    }

    /// Frees all that the lane holds.
    pub(super) fn release(&mut self) {
        *self = Lane { positions: self.positions, ..Lane::new(self.number) };
    }

    /// The most that it holds during a turn of `budget` positions.
    pub(super) fn bytes(&self, budget: usize) -> u64 {
        let bytes = |region: &Region| {
            // Only a large region grows by much. Small ones are part of the allowance for a turn.
            let more = if region.keys.len() > budget { 3 * budget } else { 0 };
            let tidy = region.tidy_keys.len();
            set_bytes(&region.keys, more)
                + list_bytes::<Arrangement>(region.waiting.len(), region.waiting.capacity(), more)
                + list_bytes::<u128>(tidy, region.tidy_keys.capacity(), more)
                + tidy as u64 * Notes::ENTRY_BYTES
                + bytes_of::<Question>(region.exits.capacity())
        };
        self.stack.iter().chain(&self.spare).map(bytes).sum::<u64>() + self.notes.bytes()
    }

    /// Whether this lane is busy flooding a large region that one of `others` has open too.
    pub(super) fn repeats(&self, others: &[Lane], large_flood: usize) -> bool {
        let is_flooding = |region: &&Region| region.waiting.len() >= large_flood;
        self.stack.iter().rfind(is_flooding).is_some_and(|own| {
            let is_same = |other: &Region| {
                (other.level, other.layer) == (own.level, own.layer) && other.keys.contains(&own.first)
            };
            others.iter().flat_map(|lane| &lane.stack).any(is_same)
        })
    }

    /// Searches the most precise game for about `budget` positions, or until its start has a fate.
    pub(super) fn run(&mut self, shared: Shared, budget: u64) {
        accelerated(
            #[inline(always)]
            || self.search(shared, self.positions + budget),
        );
    }

    #[inline(always)]
    fn search(&mut self, shared: Shared, until: u64) {
        self.drop_regions_settled_elsewhere(shared);
        if self.stack.is_empty() {
            let level = shared.levels.len() - 1;
            let (game, root) = shared.start.root(shared.levels[level]);
            self.open(&game, level, game.tidied(root));
        }
        while let Some(region) = self.stack.last_mut() {
            if let Some(&question) = region.exits.last() {
                let level = region.level;
                self.ask(shared, question, level);
            } else if region.waiting.is_empty() {
                self.close(Fate::Lost);
            } else if self.positions < until {
                self.positions += region.flood(shared, self.number);
            } else {
                return;
            }
        }
    }

    fn drop_regions_settled_elsewhere(&mut self, shared: Shared) {
        let settled = self
            .stack
            .iter()
            .position(|region| shared.memo.get(Shelf::new(region.layer, region.level), region.first).is_some());
        self.stack.truncate(settled.unwrap_or(self.stack.len()));
    }

    /// Settles the last exit of the current region, or opens the region that is needed to settle it.
    #[inline(always)]
    fn ask(&mut self, shared: Shared, question: Question, level: usize) {
        let look_up = |notes: &Notes, level: usize| {
            let game = Game::new(shared.start, question.layer, shared.levels[level]);
            let tidy = game.tidied(question.arrangement);
            let (shelf, key) = (Shelf::new(question.layer, level), game.key(tidy));
            let fate = notes.get(shelf, key).or_else(|| shared.memo.get(shelf, key));
            (game, tidy, if game.is_won() { Some(Fate::Winnable) } else { fate })
        };
        let (game, tidy, mut fate) = look_up(&self.notes, level);
        let depth = self.stack.len() - 1;
        let mut easier = usize::from(question.winnable_below);
        while fate.is_none() {
            if easier == level {
                return self.open(&game, level, tidy);
            }
            match look_up(&self.notes, easier) {
                (_, _, Some(Fate::Lost)) => fate = Some(Fate::Lost),
                (_, _, Some(Fate::Winnable)) => easier += 1,
                (game, tidy, None) => {
                    if let Some(question) = self.stack[depth].exits.last_mut() {
                        question.winnable_below = easier as u8;
                    }
                    return self.open(&game, easier, tidy);
                }
            }
        }
        if fate == Some(Fate::Winnable) {
            self.close(Fate::Winnable);
        } else {
            self.stack[depth].exits.pop();
        }
    }

    #[inline(always)]
    fn open(&mut self, game: &Game, level: usize, tidy: Arrangement) {
        let mut region = self.spare.pop().unwrap_or_default();
        (region.level, region.layer, region.first) = (level, game.layer, game.key(tidy));
        region.waiting.push_back(tidy);
        region.keys.insert(region.first);
        self.stack.push(region);
    }

    fn close(&mut self, fate: Fate) {
        let Some(mut region) = self.stack.pop() else { return };
        for key in region.tidy_keys.drain(..) {
            self.notes.insert(Shelf::new(region.layer, region.level), key, fate);
        }
        if region.keys.capacity() <= KEPT_CAPACITY {
            region.waiting.clear();
            region.keys.clear();
            region.exits.clear();
            self.spare.push(region);
        }
    }
}

impl Region {
    /// Makes the moves of the next few arrangements, and returns how many those were.
    #[inline(always)]
    fn flood(&mut self, shared: Shared, lane: u64) -> u64 {
        let precision = shared.levels[self.level];
        let game = Game::new(shared.start, self.layer, precision);
        let mut flooded = 0;
        while flooded < FLOOD_STEP
            && let Some(arrangement) = self.waiting.pop_front()
        {
            flooded += 1;
            let moves = game.moves(arrangement);
            if moves.is_tidy() {
                self.tidy_keys.push(game.key(arrangement));
            }
            moves.within_layer(
                #[inline(always)]
                |_, _, next| {
                    if self.keys.insert(game.key(next)) {
                        self.waiting.push_back(next);
                    }
                },
            );
            moves.exits(
                #[inline(always)]
                |exit| {
                    let next = Game::new(shared.start, exit.layer, precision);
                    let arrangement = next.tidied(exit.arrangement);
                    let progress = 4 * next.room(arrangement) + 2 * (64 - count(exit.layer.stuck));
                    let whim = if lane == 0 { 0 } else { mix(mix(lane, exit.card), lane) % 12 };
                    let promise = (progress as u64 + whim) as u32;
                    self.exits.push(Question { layer: exit.layer, arrangement, winnable_below: 0, promise });
                },
            );
        }
        self.exits.sort_by_key(|question| question.promise);
        flooded
    }
}
