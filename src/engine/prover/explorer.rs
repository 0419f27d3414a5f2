//! A depth-first search over *regions*: the arrangements of a layer that lead to one another.
//!
//! Since moves within a layer can be undone, a region is won or lost as a whole. It is flooded from
//! one arrangement, and lost if all its exits are. Exits lead to later layers only, so the search
//! never meets a region that it has not finished with. A finished region is freed; the transposition
//! table keeps just its tidy arrangements, to which any other is reduced before a look-up.
//!
//! Before a region is flooded, the easier games are asked about it, the easiest first. What is lost
//! there is lost here, and far cheaper to search.

use super::arrangement::Arrangement;
use super::layer::{Layer, Start};
use super::moves::{Exit, LayerGame};
use super::rearrangement;
use super::shape::Precision;
use super::transpositions::{Fate, Knowledge, PositionKey};
use crate::budget::memory::list_bytes;
use crate::engine::cpu::accelerated;
use crate::engine::hash::mix;
use crate::engine::planes::count;
use crate::engine::table::Table;

/// So many arrangements are flooded, and then their exits are tried before the flood goes on. A region with much
/// room is vast, but one of its first exits usually wins.
const FLOODED_AT_ONCE: usize = 48;
/// A finished region's buffers are kept for the next one unless it had more arrangements than this.
const LARGEST_KEPT: usize = 128;

/// What each free cell or empty column, each card at home and each card that is not stuck add to the promise of an exit.
const PROMISE_OF_ROOM: usize = 8;
const PROMISE_OF_CARD_AT_HOME: usize = 6;
const PROMISE_OF_UNSTUCK_CARD: usize = 2;
/// Every explorer but the first adds noise below this to each promise, which sends it another way.
const PROMISE_NOISE: u64 = 24;

/// The games that are being played.
#[derive(Clone, Copy)]
pub(super) struct Games<'a> {
    pub(super) start: &'a Start,
    /// Each is more precise than the one before. A game's place in this list is its *level*.
    pub(super) levels: &'a [Precision],
}

impl<'a> Games<'a> {
    #[inline(always)]
    pub(super) fn at(self, level: usize, layer: Layer) -> LayerGame<'a> {
        LayerGame::new(self.start, layer, self.levels[level])
    }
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
    /// The arrangements that have been reached. The first is tidy.
    reached: Table<Arrangement>,
    /// So many of them, from the first on, have had their moves made.
    flooded: usize,
    /// The places among them of the tidy ones.
    tidy: Vec<u32>,
    exits: Vec<OpenExit>,
}

/// One depth-first search, on one thread. Explorers differ only in the order in which they try exits.
pub(super) struct Explorer {
    number: u64,
    stack: Vec<Region>,
    /// Finished regions, whose buffers are used again.
    spare: Vec<Region>,
    pub(super) positions: u64,
}

impl Explorer {
    pub(super) fn new(number: u64) -> Explorer {
        Explorer { number, stack: Vec::new(), spare: Vec::new(), positions: 0 }
    }

    /// Frees all that the explorer holds.
    pub(super) fn release(&mut self) {
        *self = Explorer { positions: self.positions, ..Explorer::new(self.number) };
    }

    /// The most memory that it holds during a turn of `quota` positions.
    pub(super) fn bytes(&self, quota: usize) -> u64 {
        /// A position adds fewer arrangements than this to its region, on average.
        const GROWTH: usize = 3;
        /// More than a position adds to the small regions, on average.
        const BYTES_A_POSITION: u64 = 64;
        let bytes = |region: &Region| {
            let more = if region.reached.len() > quota { GROWTH * quota } else { 0 };
            region.reached.bytes(more)
                + list_bytes::<u32>(region.tidy.len(), region.tidy.capacity(), more)
                + list_bytes::<OpenExit>(0, region.exits.capacity(), 0)
        };
        self.stack.iter().chain(&self.spare).map(bytes).sum::<u64>() + quota as u64 * BYTES_A_POSITION
    }

    /// The most positions whose fates it notes during a turn of `quota` positions.
    pub(super) fn most_notes(&self, quota: usize) -> usize {
        quota + self.stack.iter().map(|region| region.tidy.len()).sum::<usize>()
    }

    /// Whether this explorer is busy flooding a large region that one of `others` has open too.
    pub(super) fn repeats(&self, others: &[Explorer], large_flood: usize) -> bool {
        let is_flooding = |region: &&Region| region.reached.len() - region.flooded >= large_flood;
        self.stack.iter().rfind(is_flooding).is_some_and(|own| {
            let is_same = |other: &Region| {
                (other.level, other.layer) == (own.level, own.layer) && other.reached.get(own.arrangement(0)).is_some()
            };
            others.iter().flat_map(|explorer| &explorer.stack).any(is_same)
        })
    }

    /// Searches the most precise game for about `quota` positions, or until its start has a fate.
    pub(super) fn run(&mut self, games: Games, mut knowledge: Knowledge, quota: u64) {
        accelerated(
            #[inline(always)]
            || self.search(games, &mut knowledge, self.positions + quota),
        );
    }

    #[inline(always)]
    fn search(&mut self, games: Games, knowledge: &mut Knowledge, until: u64) {
        let decided_elsewhere = self.stack.iter().position(|region| knowledge.position(region.key(0)).is_some());
        self.stack.truncate(decided_elsewhere.unwrap_or(self.stack.len()));
        if self.stack.is_empty() {
            let level = games.levels.len() - 1;
            let (game, root) = games.start.root(games.levels[level]);
            self.open(level, game.layer, game.tidied(root));
        }
        while self.positions < until
            && let Some(region) = self.stack.last_mut()
        {
            let fate = if !region.exits.is_empty() {
                self.try_exit(games, knowledge, until)
            } else if region.flooded < region.reached.len() {
                region.flood(games, knowledge, self.number, &mut self.positions)
            } else {
                Some(Fate::Lost)
            };
            if let Some(fate) = fate {
                self.close(knowledge, fate);
            }
        }
    }

    /// Finds the fate of the last exit of the current region, or opens the region on which that fate depends.
    /// Gives the fate of the current region if that follows.
    #[inline(always)]
    fn try_exit(&mut self, games: Games, knowledge: &mut Knowledge, until: u64) -> Option<Fate> {
        let region = self.stack.last_mut()?;
        let level = region.level;
        let exit = region.exits.last_mut()?;
        let OpenExit { layer, arrangement, .. } = *exit;
        let mut fate = knowledge.position(PositionKey::new(level, layer, arrangement));
        if fate.is_none()
            && rearrangement::fate(games.start, knowledge, layer, &mut self.positions, until)? == Fate::Lost
        {
            fate = Some(Fate::Lost);
        }
        while fate.is_none() {
            let easier = usize::from(exit.winnable_below);
            let tidy = if easier == level { arrangement } else { games.at(easier, layer).tidied(arrangement) };
            match knowledge.position(PositionKey::new(easier, layer, tidy)) {
                Some(Fate::Lost) => fate = Some(Fate::Lost),
                Some(Fate::Winnable) => exit.winnable_below += 1,
                None => {
                    self.open(easier, layer, tidy);
                    return None;
                }
            }
        }
        region.exits.pop();
        fate.filter(|&fate| fate == Fate::Winnable)
    }

    #[inline(always)]
    fn open(&mut self, level: usize, layer: Layer, tidy: Arrangement) {
        let mut region = Region { level, layer, flooded: 0, ..self.spare.pop().unwrap_or_default() };
        region.reached.insert(tidy, ());
        self.stack.push(region);
    }

    /// Ends the current region, and notes the fate of its tidy arrangements.
    #[inline(always)]
    fn close(&mut self, knowledge: &mut Knowledge, fate: Fate) {
        let Some(mut region) = self.stack.pop() else { return };
        for &place in &region.tidy {
            knowledge.notes.note_position(region.key(place as usize), fate);
        }
        if region.reached.len() <= LARGEST_KEPT {
            region.reached.clear();
            region.tidy.clear();
            region.exits.clear();
            self.spare.push(region);
        }
    }
}

impl Region {
    #[inline(always)]
    fn arrangement(&self, place: usize) -> Arrangement {
        self.reached.entries()[place].0
    }

    #[inline(always)]
    fn key(&self, place: usize) -> PositionKey {
        PositionKey::new(self.level, self.layer, self.arrangement(place))
    }

    /// Makes the moves of the next few arrangements, and counts those in `positions`. Gives the fate of the region if
    /// one of their exits is known to win.
    #[inline(always)]
    fn flood(&mut self, games: Games, knowledge: &Knowledge, explorer: u64, positions: &mut u64) -> Option<Fate> {
        let game = games.at(self.level, self.layer);
        let until = self.flooded + FLOODED_AT_ONCE;
        let mut has_winning_exit = false;
        while self.flooded < until.min(self.reached.len()) && !has_winning_exit {
            let moves = game.moves(self.arrangement(self.flooded));
            if moves.is_tidy() {
                self.tidy.push(self.flooded as u32);
            }
            self.flooded += 1;
            *positions += 1;
            moves.within_layer(
                #[inline(always)]
                |_, _, next| {
                    self.reached.insert(next, ());
                },
            );
            moves.exits(
                #[inline(always)]
                |exit| has_winning_exit |= self.consider(games, knowledge, explorer, exit) == Some(Fate::Winnable),
            );
        }
        self.exits.sort_by_key(|open_exit| open_exit.promise);
        has_winning_exit.then_some(Fate::Winnable)
    }

    /// Gives the fate of an exit if it is known, and else keeps the exit to be tried.
    #[inline(always)]
    fn consider(&mut self, games: Games, knowledge: &Knowledge, explorer: u64, exit: Exit) -> Option<Fate> {
        let Exit { card, layer, .. } = exit;
        let game = games.at(self.level, layer);
        if game.is_won() {
            return Some(Fate::Winnable);
        }
        if knowledge.layer(layer) == Some(Fate::Lost) {
            return Some(Fate::Lost);
        }
        let arrangement = game.tidied(exit.arrangement);
        let fate = knowledge.position(PositionKey::new(self.level, layer, arrangement));
        if fate.is_none() {
            let progress = PROMISE_OF_ROOM * game.room(arrangement)
                + PROMISE_OF_CARD_AT_HOME * count(layer.home)
                + PROMISE_OF_UNSTUCK_CARD * count(!layer.stuck);
            let noise = if explorer == 0 { 0 } else { mix(mix(explorer, card), explorer) % PROMISE_NOISE };
            self.exits.push(OpenExit {
                layer,
                arrangement,
                winnable_below: 0,
                promise: progress as u32 + noise as u32,
            });
        }
        fate
    }
}
