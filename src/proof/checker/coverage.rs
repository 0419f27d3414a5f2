//! The check itself: floods the regions, depth by depth, and sees that every way out is covered.

use std::sync::{Mutex, MutexGuard, PoisonError};

use rayon::prelude::*;

use super::error::{CheckError, Exit, Fault, LayerName};
use super::game::Game;
use super::layer::{Layer, Start};
use super::limits::{Limits, Stack, Table};
use super::sets::{cards, only};
use super::state::{Key, Places};
use super::{LayerIndex, dead};
use crate::budget::Budget;
use crate::game::card::DECK_SIZE;
use crate::proof::certificate::{Lies, ListedLayer};

const STATES_BETWEEN_LOOKS_AT_THE_CLOCK: u64 = 4096;

/// Why a state must be covered. It is the number of a layer, the ordinal of a state listed there, and an exit from
/// that state's region; or `None` for the start.
type Origin = Option<(u32, u32, Exit)>;

/// The check of conditions 5 to 7 of `docs/certificates.md`. A layer *owes* the states in it that must be covered.
pub(super) struct Coverage<'a> {
    start: &'a Start,
    games: &'a [Game<'a>],
    listed: &'a [ListedLayer],
    layers: &'a [Layer],
    index: &'a LayerIndex,
    limits: &'a Limits,
    /// For each layer, its states that must be covered.
    owed: Vec<Mutex<Table<Origin>>>,
}

/// The work on one layer.
struct Flood {
    number: usize,
    /// The states of all its regions so far.
    regions: Table<()>,
    waiting: Stack,
    visited: u64,
    /// The number of the layer that each card leads to, by going home and by going elsewhere, once known.
    targets: [[Option<usize>; 2]; DECK_SIZE],
}

impl<'a> Coverage<'a> {
    pub(super) fn new(
        start: &'a Start,
        games: &'a [Game<'a>],
        listed: &'a [ListedLayer],
        layers: &'a [Layer],
        index: &'a LayerIndex,
        limits: &'a Limits,
    ) -> Coverage<'a> {
        let owed = layers.iter().map(|_| Mutex::default()).collect();
        Coverage { start, games, listed, layers, index, limits, owed }
    }

    /// The number of states visited, if the certificate holds.
    pub(super) fn run(&self, budget: &mut Budget) -> Result<u64, CheckError> {
        let first = self.start.first_layer();
        let last_game = self.games.len() - 1;
        let state = self.games[last_game].view(&first, self.start.places.keeping(first.loose));
        self.owe(self.number_of(&first, None)?, Key::new(last_game as u8, state), None)?;

        // An exit leads deeper, so all that a layer owes is known before its turn.
        let positions_before = budget.positions();
        let mut done = 0;
        let mut visited = 0;
        for equally_deep in self.layers.chunk_by(|one, next| one.depth() == next.depth()) {
            let numbers = done..done + equally_deep.len();
            let results: Vec<_> = numbers.into_par_iter().map(|number| self.check_layer(number)).collect();
            visited += results.into_iter().sum::<Result<u64, _>>()?;
            done += equally_deep.len();
            budget.progress.positions = positions_before + visited;
            budget.progress.memory = self.limits.pool.lent();
            if done < self.layers.len() {
                budget.check()?;
            }
        }
        Ok(visited)
    }

    fn check_layer(&self, number: usize) -> Result<u64, CheckError> {
        let layer = &self.layers[number];
        if self.listed[number].is_dead {
            return self.check_dead_layer(layer);
        }
        let mut flood = Flood {
            number,
            regions: Table::default(),
            waiting: Stack::default(),
            visited: 0,
            targets: [[None; 2]; DECK_SIZE],
        };
        for (ordinal, listed) in self.listed[number].states.iter().enumerate() {
            self.limits.alarm.check()?;
            let impossible = |cause| Fault::State(name(layer), ordinal, cause);
            let game = self.games.get(usize::from(listed.game)).ok_or(impossible("its game is not listed"))?;
            let state = game.possible_state(layer, &listed.places).map_err(impossible)?;
            self.reach(&mut flood, Key::new(listed.game, state))?;
            while let Some(key) = flood.waiting.pop() {
                self.visit(&mut flood, ordinal, key)?;
            }
        }
        let is_covered = |key: Key| {
            (0..=key.game()).rev().any(|game| {
                let view = self.games[usize::from(game)].view(layer, key.places());
                flood.regions.entries.contains_key(&Key::new(game, view))
            })
        };
        let owed = std::mem::take(&mut *self.owed_by(number));
        // The earliest flaw is the same however the threads ran.
        match owed.entries.iter().filter(|&(&key, _)| !is_covered(key)).map(|(_, &origin)| origin).min() {
            Some(origin) => Err(self.uncovered(origin).into()),
            None => Ok(flood.visited),
        }
    }

    /// Sees that every way out of a dead layer leads to another.
    fn check_dead_layer(&self, layer: &Layer) -> Result<u64, CheckError> {
        self.limits.alarm.check()?;
        let start = self.start;
        let going_home =
            cards(start.next_home(layer) & !layer.hidden).filter(|&card| dead::can_go_home(start, layer, card));
        let moving = cards(layer.anchors).filter(|&anchor| dead::can_move(start, layer, anchor));
        for (card, goes_home) in going_home.map(|card| (card, true)).chain(moving.map(|card| (card, false))) {
            let target = self.index.get(&name(&start.after(layer, card, goes_home)));
            if !target.is_some_and(|&number| self.listed[number].is_dead) {
                return Err(Fault::Alive(name(layer), card).into());
            }
        }
        Ok(1)
    }

    /// Adds a state to the regions of the layer, unless it is there already.
    fn reach(&self, flood: &mut Flood, key: Key) -> Result<(), CheckError> {
        if flood.regions.with_room(&self.limits.pool)?.insert(key, ()).is_none() {
            flood.waiting.push(key, &self.limits.pool)?;
        }
        Ok(())
    }

    /// Plays every move of a state in the region of the listed state `ordinal`.
    fn visit(&self, flood: &mut Flood, ordinal: usize, key: Key) -> Result<(), CheckError> {
        flood.visited += 1;
        if flood.visited.is_multiple_of(STATES_BETWEEN_LOOKS_AT_THE_CLOCK) {
            self.limits.alarm.check()?;
        }
        let layer = &self.layers[flood.number];
        let game = &self.games[usize::from(key.game())];
        let state = key.places();
        let moves = game.moves(layer, state);
        for place in Lies::ALL {
            for card in cards(moves.to[place] & layer.loose) {
                self.reach(flood, Key::new(key.game(), game.view(layer, state.with(card, place))))?;
            }
            for card in cards(moves.to[place] & layer.anchors) {
                self.leave(flood, ordinal, key.game(), Exit { card, to: Some(place) }, state.with(card, place))?;
            }
        }
        for card in cards(moves.home) {
            self.leave(flood, ordinal, key.game(), Exit { card, to: None }, state)?;
        }
        // Only a move home tells siblings apart, so only for that is it worth trading them.
        for card in cards(self.start.next_home(layer) & layer.loose) {
            for traded in game.trades(state, self.start.siblings(only(card)) & layer.loose) {
                if traded != state && game.moves(layer, traded).home & only(card) != 0 {
                    self.leave(flood, ordinal, key.game(), Exit { card, to: None }, traded)?;
                }
            }
        }
        // The view has no order for siblings that are both at bases, so each order is visited.
        for traded in game.trades(state, state[Lies::AtBase]) {
            self.reach(flood, Key::new(key.game(), game.view(layer, traded)))?;
        }
        Ok(())
    }

    /// Notes that the state after `exit` must be covered. `moved` is as [`Game::arrive`] wants it.
    fn leave(
        &self,
        flood: &mut Flood,
        ordinal: usize,
        game_number: u8,
        exit: Exit,
        moved: Places,
    ) -> Result<(), CheckError> {
        let from = &self.layers[flood.number];
        let origin = Some((flood.number as u32, ordinal as u32, exit));
        let target = match &mut flood.targets[exit.card.index()][usize::from(exit.to.is_some())] {
            Some(known) => *known,
            unknown => *unknown.insert(self.number_of(&self.start.after(from, exit.card, exit.to.is_none()), origin)?),
        };
        if self.listed[target].is_dead {
            return Ok(());
        }
        let to = &self.layers[target];
        let game = &self.games[usize::from(game_number)];
        let state = game.tidied(to, game.arrive(from, moved, to));
        self.owe(target, Key::new(game_number, state), origin)
    }

    /// Notes that layer `number` must cover a state.
    fn owe(&self, number: usize, key: Key, origin: Origin) -> Result<(), CheckError> {
        let mut owed = self.owed_by(number);
        let earliest = owed.with_room(&self.limits.pool)?.entry(key).or_insert(origin);
        *earliest = origin.min(*earliest);
        Ok(())
    }

    fn owed_by(&self, number: usize) -> MutexGuard<'_, Table<Origin>> {
        self.owed[number].lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn number_of(&self, layer: &Layer, origin: Origin) -> Result<usize, Fault> {
        self.index.get(&name(layer)).copied().ok_or_else(|| self.uncovered(origin))
    }

    fn uncovered(&self, origin: Origin) -> Fault {
        origin.map_or(Fault::Start, |(number, ordinal, exit)| {
            Fault::Escape(name(&self.layers[number as usize]), ordinal as usize, exit)
        })
    }
}

fn name(layer: &Layer) -> LayerName {
    LayerName(layer.stuck, layer.home)
}
