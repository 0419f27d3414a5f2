//! A *region*: the positions of a layer that lead to one another.
//!
//! Since moves within a layer can be undone, a region is won or lost as a whole. It is *flooded* breadth-first from one
//! position, a few at a time, and the exits that come up are tried before the flood goes on.
//!
//! A large region is flooded in *waves*, whose moves are made on all threads. The positions are reached in the same
//! order as one by one, and the size of a wave does not depend on the threads, so no result does.

use std::ops::Range;

use super::moves::{Exit, LayerGame, Moves};
use super::problem::Problem;
use super::shape::Precision;
use super::transpositions::{Fate, Knowledge, PositionKey, key};
use crate::budget::memory::bytes_of;
use crate::engine::core::cpu::accelerated;
use crate::engine::core::hash::mix;
use crate::engine::core::layer::Layer;
use crate::engine::core::pages::Pages;
use crate::engine::core::parts::in_parts;
use crate::engine::core::planes::{bit, count};
use crate::engine::core::position::Position;
use crate::engine::core::table::Table;

/// The positions flooded so far, divided by this, limit the next wave. So it wastes little if its first exit wins.
const WAVE_DIVISOR: usize = 4;
/// It bounds the successors that wait to be inserted.
const LARGEST_WAVE: usize = 2048;
/// With fewer parts, a wave is not worth waking a thread for.
const FEWEST_PARTS: usize = 4;
/// About so many moves of a position stay in its layer, where the region is large.
pub(super) const USUAL_MOVES: usize = 8;

/// What each free cell or empty column, each card at home and each card that is not stuck add to the promise of an exit.
/// These figures and the noise were found by trial.
const PROMISE_OF_ROOM: usize = 8;
const PROMISE_OF_CARD_AT_HOME: usize = 6;
const PROMISE_OF_UNSTUCK_CARD: usize = 2;
/// Every explorer but the first adds noise below this to each promise, which sends it another way.
const PROMISE_NOISE: u64 = 24;

/// The games that are being played.
#[derive(Clone, Copy)]
pub(super) struct Games<'a> {
    pub(super) problem: &'a Problem,
    /// Each is more precise than the one before. A game's place in this list is its *level*.
    pub(super) levels: &'a [Precision],
}

impl<'a> Games<'a> {
    #[inline(always)]
    pub(super) fn at(self, level: usize, layer: Layer) -> LayerGame<'a> {
        LayerGame::new(self.problem, layer, self.levels[level])
    }

    /// The level of the most precise game, and its first layer and tidy position.
    pub(super) fn root(self) -> (usize, Layer, Position) {
        let level = self.levels.len() - 1;
        let (game, root) = LayerGame::root(self.problem, self.levels[level]);
        (level, game.layer, game.tidied(root))
    }
}

/// The tidy position that an exit leads to, whose fate is not known yet.
#[derive(Clone, Copy)]
pub(super) struct OpenExit {
    pub(super) layer: Layer,
    pub(super) position: Position,
    /// The easier games below this level are known to be winnable from here.
    pub(super) winnable_below: u8,
    /// The exit with the highest promise is tried first.
    promise: u32,
}

/// What the moves of some positions have brought up, other than further positions.
#[derive(Default)]
pub(super) struct Found {
    /// The places in their region of those that are tidy.
    pub(super) tidy: Pages<u32>,
    /// The exits that are yet to be tried, the most promising last.
    pub(super) exits: Vec<OpenExit>,
    pub(super) has_winning_exit: bool,
}

/// What an explorer hands to a region to have it flooded.
#[derive(Clone, Copy)]
pub(super) struct Flood<'a> {
    pub(super) games: Games<'a>,
    pub(super) knowledge: &'a Knowledge<'a>,
    /// The number of the explorer that will try the exits.
    pub(super) explorer: u64,
    /// So many positions are flooded at once, or in one part of a wave.
    pub(super) at_once: usize,
}

#[derive(Default)]
pub(super) struct Region {
    pub(super) level: usize,
    layer: Layer,
    /// The positions that have been reached. The first is tidy.
    pub(super) reached: Table<Position>,
    /// So many of them, from the first on, have had their moves made.
    flooded: usize,
    pub(super) found: Found,
}

impl Region {
    /// The region of a `tidy` position, in the buffers of a `spare` one.
    #[inline(always)]
    pub(super) fn new(level: usize, layer: Layer, tidy: Position, spare: Region) -> Region {
        let Region { mut reached, mut found, .. } = spare;
        reached.clear();
        reached.insert(tidy, ());
        found.tidy.clear();
        found.exits.clear();
        found.has_winning_exit = false;
        Region { level, layer, reached, flooded: 0, found }
    }

    /// The positions whose moves have yet to be made.
    pub(super) fn waiting(&self) -> usize {
        self.reached.len() - self.flooded
    }

    /// The key of the position at a `place` among those reached.
    #[inline(always)]
    pub(super) fn key(&self, place: u32) -> PositionKey {
        key(self.level, self.reached[place as usize].0)
    }

    /// Whether this flood has reached the start of the `other`, which makes them floods of one region.
    pub(super) fn includes(&self, other: &Region) -> bool {
        (self.level, self.layer) == (other.level, other.layer) && self.reached.get(other.reached[0].0).is_some()
    }

    /// The memory that it holds once so many more positions have been `flooded`. The growth of a small region is
    /// left out: most never grow, and the explorer has a margin for the few that do.
    pub(super) fn bytes(&self, flooded: usize) -> u64 {
        /// A position adds fewer than this to a large region, on average.
        const GROWTH: usize = 3;
        let more = if self.reached.len() > GROWTH * flooded { GROWTH * flooded } else { 0 };
        self.reached.bytes(more) + self.found.tidy.bytes(more) + bytes_of::<OpenExit>(self.found.exits.capacity())
    }

    #[inline(always)]
    pub(super) fn next_wave(&self) -> usize {
        (self.flooded / WAVE_DIVISOR).min(self.waiting()).min(LARGEST_WAVE)
    }

    /// Makes the moves of the next positions, and gives their number. A wave keeps within the `quota`.
    #[inline(always)]
    pub(super) fn flood(&mut self, flood: Flood, quota: usize) -> usize {
        debug_assert!(self.waiting() > 0 && !self.found.has_winning_exit);
        let flooded_before = self.flooded;
        let wave = self.next_wave().min(quota);
        if wave >= FEWEST_PARTS * flood.at_once {
            self.flood_wave(flood, wave);
        } else {
            self.flood_one_by_one(flood);
        }
        self.found.exits.sort_by_key(|open_exit| open_exit.promise);
        self.flooded - flooded_before
    }

    #[inline(always)]
    fn flood_one_by_one(&mut self, flood: Flood) {
        let game = flood.games.at(self.level, self.layer);
        let until = self.flooded + flood.at_once;
        while self.flooded < until.min(self.reached.len()) && !self.found.has_winning_exit {
            let moves = game.moves(self.reached[self.flooded].0);
            moves.within_layer(
                #[inline(always)]
                |_, next| {
                    self.reached.insert(next, ());
                },
            );
            self.found.take_note(flood, self.level, self.flooded, &moves);
            self.flooded += 1;
        }
    }

    /// Floods the next `wave` of positions, on the current rayon pool.
    #[inline(never)]
    fn flood_wave(&mut self, flood: Flood, wave: usize) {
        let end = self.flooded + wave;
        let parts = in_parts(self.flooded..end, flood.at_once, |places| self.part_of_wave(flood, places));
        for (successors, found) in parts {
            for position in successors {
                self.reached.insert(position, ());
            }
            found.tidy.iter().for_each(|&place| self.found.tidy.push(place));
            self.found.exits.extend(found.exits);
            self.found.has_winning_exit |= found.has_winning_exit;
        }
        self.flooded = end;
    }

    /// The new positions that the moves of those at `places` lead to, and what else they bring up.
    fn part_of_wave(&self, flood: Flood, places: Range<usize>) -> (Vec<Position>, Found) {
        accelerated!({
            let game = flood.games.at(self.level, self.layer);
            let mut successors = Vec::with_capacity(USUAL_MOVES * places.len());
            let mut found = Found::default();
            for place in places {
                let moves = game.moves(self.reached[place].0);
                moves.within_layer(
                    #[inline(always)]
                    |_, next| successors.push(next),
                );
                found.take_note(flood, self.level, place, &moves);
            }
            // Most have been reached before. Dropping those here spares the one thread that inserts the rest.
            successors.retain(|&next| self.reached.get(next).is_none());
            (successors, found)
        })
    }
}

impl Found {
    /// Notes the exits of the position at `place`, and whether it is tidy.
    #[inline(always)]
    fn take_note(&mut self, flood: Flood, level: usize, place: usize, moves: &Moves) {
        if moves.is_tidy() {
            self.tidy.push(place as u32);
        }
        moves.exits(
            #[inline(always)]
            |exit| self.has_winning_exit |= self.consider(flood, level, exit) == Some(Fate::Winnable),
        );
    }

    /// Gives the fate of an exit if it is known, and else keeps the exit to be tried.
    #[inline(always)]
    fn consider(&mut self, Flood { knowledge, explorer, .. }: Flood, level: usize, exit: Exit) -> Option<Fate> {
        let Exit { shift, game: game @ LayerGame { layer, .. }, .. } = exit;
        if game.is_won() {
            return Some(Fate::Winnable);
        }
        if knowledge.layer(layer) == Some(Fate::Lost) {
            return Some(Fate::Lost);
        }
        let position = game.tidied(exit.position);
        let fate = knowledge.position(key(level, position));
        if fate.is_none() {
            let progress = PROMISE_OF_ROOM * game.room(position)
                + PROMISE_OF_CARD_AT_HOME * count(layer.home)
                + PROMISE_OF_UNSTUCK_CARD * count(!layer.stuck);
            let noise = if explorer == 0 { 0 } else { mix(mix(explorer, bit(shift.card)), explorer) % PROMISE_NOISE };
            self.exits.push(OpenExit { layer, position, winnable_below: 0, promise: progress as u32 + noise as u32 });
        }
        fate
    }
}

#[cfg(test)]
mod tests {
    use super::super::transpositions::TranspositionTable;
    use super::*;
    use crate::engine::strategy::{Technique, Techniques};
    use crate::testing::SMALL_GAMES;

    /// Floods the first region of the real game until it ends or wins.
    /// Gives the region, and the most positions that one step took.
    fn flooded(problem: &Problem, quota: usize) -> (Region, usize) {
        let knowledge = &Knowledge { notes: &mut TranspositionTable::default(), shared: None };
        let flood = Flood { games: Games { problem, levels: &[Precision::EXACT] }, knowledge, explorer: 0, at_once: 1 };
        let (game, root) = LayerGame::root(problem, Precision::EXACT);
        let mut region = Region::new(0, game.layer, game.tidied(root), Region::default());
        let mut largest_step = 0;
        while region.waiting() > 0 && !region.found.has_winning_exit {
            largest_step = largest_step.max(region.flood(flood, quota));
        }
        (region, largest_step)
    }

    #[test]
    fn waves_find_what_flooding_one_by_one_does() {
        let exits = |region: &Region| -> Vec<_> { region.found.exits.iter().map(|exit| exit.position).collect() };
        let mut in_waves = 0;
        for (board, _) in SMALL_GAMES.iter() {
            let problem = Problem::new(board, Techniques::ALL.without(Technique::Focus));
            // A quota of zero allows no wave.
            let (expected, _) = flooded(&problem, 0);
            let (region, largest_step) = flooded(&problem, 25);
            assert!(largest_step <= 25);
            assert_eq!(region.found.has_winning_exit, expected.found.has_winning_exit, "{board:?}");
            // A wave does not stop at a winning exit, so it may have got further.
            if region.found.has_winning_exit {
                continue;
            }
            assert!(region.reached.iter().eq(expected.reached.iter()), "{board:?}");
            assert!(region.found.tidy.iter().eq(expected.found.tidy.iter()), "{board:?}");
            assert_eq!(exits(&region), exits(&expected), "{board:?}");
            in_waves += usize::from(largest_step > 1);
        }
        assert!(in_waves > 50, "only {in_waves} games had a wave");
    }
}
