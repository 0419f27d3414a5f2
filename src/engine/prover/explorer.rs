//! A depth-first search over *regions*: the arrangements of a layer that lead to one another.
//!
//! Since moves within a layer can be undone, a region is won or lost as a whole. It is flooded from
//! one arrangement, and lost if all its exits are. Exits lead to later layers only, so the search
//! never meets a region that it has not finished with. A finished region is freed; the transposition
//! table keeps just its tidy arrangements, to which any other is reduced before a look-up.
//!
//! Before a region is flooded, the easier games are asked about it, the easiest first. What is lost
//! there is lost here, and far cheaper to search.

use std::collections::VecDeque;

use ahash::AHashSet;

use super::layer::{Layer, Start};
use super::moves::{Arrangement, LayerGame};
use super::precision::Precision;
use super::transpositions::{Fate, Notes, Shelf, TranspositionTable};
use crate::budget::memory::{bytes_of, list_bytes, set_bytes};
use crate::engine::cpu::accelerated;
use crate::engine::hash::mix;
use crate::engine::planes::count;

/// So many arrangements are flooded, and then their exits are tried before the flood goes on. A region with much
/// room is vast, but one of its first exits usually wins.
const FLOODED_AT_ONCE: u64 = 48;
/// A finished region's buffers are kept for the next one unless they have grown past this.
const KEPT_CAPACITY: usize = 256;

/// What each free cell or empty column, and each card that is not stuck, adds to the promise of an exit.
const PROMISE_OF_ROOM: usize = 4;
const PROMISE_OF_UNSTUCK_CARD: usize = 2;
/// Every explorer but the first adds noise below this to each promise, which sends it another way.
const PROMISE_NOISE: u64 = 12;

/// What the explorers read and none changes while they run.
#[derive(Clone, Copy)]
pub(super) struct Shared<'a> {
    pub(super) start: &'a Start,
    /// The games so far, each more precise than the one before.
    pub(super) levels: &'a [Precision],
    pub(super) table: &'a TranspositionTable,
}

/// The tidy arrangement that an exit leads to, whose fate is not known yet.
#[derive(Clone, Copy)]
struct OpenExit {
    layer: Layer,
    arrangement: Arrangement,
    /// The easier games below this level are known to be winnable from here.
    winnable_below: u8,
    /// The exit with the highest promise is tried first.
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
    exits: Vec<OpenExit>,
}

/// One depth-first search, on one thread. Explorers differ only in the order in which they try exits.
pub(super) struct Explorer {
    number: u64,
    stack: Vec<Region>,
    /// Finished regions, whose buffers are used again.
    spare: Vec<Region>,
    pub(super) notes: Notes,
    pub(super) positions: u64,
}

impl Explorer {
    pub(super) fn new(number: u64) -> Explorer {
        Explorer { number, stack: Vec::new(), spare: Vec::new(), notes: Notes::default(), positions: 0 }
    }

    /// Frees all that the explorer holds.
    pub(super) fn release(&mut self) {
        *self = Explorer { positions: self.positions, ..Explorer::new(self.number) };
    }

    /// The most memory that it holds during a turn of `quota` positions.
    pub(super) fn bytes(&self, quota: usize) -> u64 {
        /// A position adds fewer arrangements than this to its region, on average.
        const GROWTH: usize = 3;
        let bytes = |region: &Region| {
            // Only a large region grows by much. Small ones are part of the allowance for a turn.
            let more = if region.keys.len() > quota { GROWTH * quota } else { 0 };
            let tidy = region.tidy_keys.len();
            set_bytes(&region.keys, more)
                + list_bytes::<Arrangement>(region.waiting.len(), region.waiting.capacity(), more)
                + list_bytes::<u128>(tidy, region.tidy_keys.capacity(), more)
                + tidy as u64 * Notes::ENTRY_BYTES
                + bytes_of::<OpenExit>(region.exits.capacity())
        };
        self.stack.iter().chain(&self.spare).map(bytes).sum::<u64>() + self.notes.bytes()
    }

    /// Whether this explorer is busy flooding a large region that one of `others` has open too.
    pub(super) fn repeats(&self, others: &[Explorer], large_flood: usize) -> bool {
        let is_flooding = |region: &&Region| region.waiting.len() >= large_flood;
        self.stack.iter().rfind(is_flooding).is_some_and(|own| {
            let is_same = |other: &Region| {
                (other.level, other.layer) == (own.level, own.layer) && other.keys.contains(&own.first)
            };
            others.iter().flat_map(|explorer| &explorer.stack).any(is_same)
        })
    }

    /// Searches the most precise game for about `quota` positions, or until its start has a fate.
    pub(super) fn run(&mut self, shared: Shared, quota: u64) {
        accelerated(
            #[inline(always)]
            || self.search(shared, self.positions + quota),
        );
    }

    #[inline(always)]
    fn search(&mut self, shared: Shared, until: u64) {
        self.drop_regions_decided_elsewhere(shared);
        if self.stack.is_empty() {
            let level = shared.levels.len() - 1;
            let (game, root) = shared.start.root(shared.levels[level]);
            self.open(&game, level, game.tidied(root));
        }
        while let Some(region) = self.stack.last_mut() {
            if let Some(&open_exit) = region.exits.last() {
                let level = region.level;
                self.try_exit(shared, open_exit, level);
            } else if region.waiting.is_empty() {
                self.close(Fate::Lost);
            } else if self.positions < until {
                self.positions += region.flood(shared, self.number);
            } else {
                return;
            }
        }
    }

    fn drop_regions_decided_elsewhere(&mut self, shared: Shared) {
        let decided = self
            .stack
            .iter()
            .position(|region| shared.table.get(Shelf::new(region.layer, region.level), region.first).is_some());
        self.stack.truncate(decided.unwrap_or(self.stack.len()));
    }

    /// Finds the fate of the last exit of the current region, or opens the region on which that fate depends.
    #[inline(always)]
    fn try_exit(&mut self, shared: Shared, open_exit: OpenExit, level: usize) {
        let look_up = |notes: &Notes, level: usize| {
            let game = LayerGame::new(shared.start, open_exit.layer, shared.levels[level]);
            let tidy = game.tidied(open_exit.arrangement);
            let shelf = Shelf::new(open_exit.layer, level);
            let key = game.key(tidy);
            let fate = notes.get(shelf, key).or_else(|| shared.table.get(shelf, key));
            (game, tidy, if game.is_won() { Some(Fate::Winnable) } else { fate })
        };
        let (game, tidy, mut fate) = look_up(&self.notes, level);
        let depth = self.stack.len() - 1;
        let mut easier = usize::from(open_exit.winnable_below);
        while fate.is_none() {
            if easier == level {
                return self.open(&game, level, tidy);
            }
            match look_up(&self.notes, easier) {
                (_, _, Some(Fate::Lost)) => fate = Some(Fate::Lost),
                (_, _, Some(Fate::Winnable)) => easier += 1,
                (game, tidy, None) => {
                    if let Some(open_exit) = self.stack[depth].exits.last_mut() {
                        open_exit.winnable_below = easier as u8;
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
    fn open(&mut self, game: &LayerGame, level: usize, tidy: Arrangement) {
        let mut region = self.spare.pop().unwrap_or_default();
        region.level = level;
        region.layer = game.layer;
        region.first = game.key(tidy);
        region.waiting.push_back(tidy);
        region.keys.insert(region.first);
        self.stack.push(region);
    }

    /// Ends the current region, and notes the fate of its tidy arrangements.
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
    fn flood(&mut self, shared: Shared, explorer: u64) -> u64 {
        let precision = shared.levels[self.level];
        let game = LayerGame::new(shared.start, self.layer, precision);
        let mut flooded = 0;
        while flooded < FLOODED_AT_ONCE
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
                    let next = LayerGame::new(shared.start, exit.layer, precision);
                    let arrangement = next.tidied(exit.arrangement);
                    let progress =
                        PROMISE_OF_ROOM * next.room(arrangement) + PROMISE_OF_UNSTUCK_CARD * count(!exit.layer.stuck);
                    let noise = if explorer == 0 { 0 } else { mix(mix(explorer, exit.card), explorer) % PROMISE_NOISE };
                    let promise = (progress as u64 + noise) as u32;
                    self.exits.push(OpenExit { layer: exit.layer, arrangement, winnable_below: 0, promise });
                },
            );
        }
        self.exits.sort_by_key(|open_exit| open_exit.promise);
        flooded
    }
}
