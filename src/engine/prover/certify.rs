//! Writes down a finished proof: one state of each lost region that the start leads to.
//!
//! The memo also holds regions that only earlier games led to, so the proof is walked again from
//! its start, a depth at a time. Each exit is looked up in the easiest game that loses it. That keeps
//! the walk small, and makes every listed state needed: no other region covers the exit that led to it.

use std::collections::BTreeMap;

use ahash::AHashSet;
use rayon::prelude::*;

use super::game::{Arrangement, Game};
use super::lane::Shared;
use super::layer::Layer;
use super::memo::{Fate, Shelf};
use crate::card::Suit;
use crate::certificate::{Lies, ListedGame, ListedLayer, ListedState};
use crate::engine::cpu::accelerated;
use crate::engine::planes::{Cards, card_of, count, each};

/// The layers of one turn.
const LAYERS_A_TURN: usize = 256;

/// A tidy arrangement of a lost region, and the level of the game in which it is lost.
type Entrance = (usize, Arrangement);

pub(crate) struct Certifier {
    /// The entrances of the layers still to do, by depth.
    waiting: BTreeMap<(usize, Layer), Vec<Entrance>>,
    listed: Vec<ListedLayer>,
    keeps_states: bool,
    bytes: usize,
}

impl Certifier {
    /// Without `keeps_states` the layers are listed empty, which is enough to find the obstacles.
    pub(super) fn new(shared: Shared, keeps_states: bool) -> Certifier {
        let mut certifier = Certifier { waiting: BTreeMap::new(), listed: Vec::new(), keeps_states, bytes: 0 };
        let level = shared.levels.len() - 1;
        let (game, root) = shared.start.root(shared.levels[level]);
        certifier.expect(game.layer, entrance(shared, game.layer, root, level));
        certifier
    }

    /// What it holds, with room for its lists to double.
    pub(super) fn bytes(&self) -> usize {
        2 * self.bytes
    }

    /// Lists some more layers, and returns all of them once none is left.
    pub(super) fn advance(&mut self, shared: Shared) -> Option<Vec<ListedLayer>> {
        let Some((&(depth, _), _)) = self.waiting.first_key_value() else {
            return Some(std::mem::take(&mut self.listed));
        };
        let mut turn = Vec::new();
        while turn.len() < LAYERS_A_TURN
            && let Some(entry) = self.waiting.first_entry().filter(|entry| entry.key().0 == depth)
        {
            turn.push(entry.remove_entry());
        }
        self.bytes -= turn.iter().map(|(_, entrances)| size_of_val(entrances.as_slice())).sum::<usize>();
        let walk = |((_, layer), entrances)| {
            accelerated(
                #[inline(always)]
                || walk_layer(shared, layer, entrances),
            )
        };
        for (mut listed, exits) in turn.into_par_iter().map(walk).collect::<Vec<_>>() {
            if !self.keeps_states {
                listed.states = Vec::new();
            }
            let states = listed.states.iter().map(|state| size_of::<ListedState>() + state.places.len());
            self.bytes += size_of::<ListedLayer>() + states.sum::<usize>();
            self.listed.push(listed);
            exits.into_iter().for_each(|(layer, entrance)| self.expect(layer, entrance));
        }
        None
    }

    fn expect(&mut self, layer: Layer, entrance: Entrance) {
        self.waiting.entry((count(layer.home) + count(!layer.stuck), layer)).or_default().push(entrance);
        self.bytes += size_of::<Entrance>();
    }
}

pub(super) fn listed_games(shared: Shared) -> Vec<ListedGame> {
    let deck = shared.start.deck;
    shared.levels.iter().map(|level| ListedGame { named: level.named & deck, linked: level.linked & deck }).collect()
}

/// The way into the easiest game that loses a position which is lost at `level`.
#[inline(always)]
fn entrance(shared: Shared, layer: Layer, arrangement: Arrangement, level: usize) -> Entrance {
    let tidy_in = |level: usize| {
        let game = Game::new(shared.start, layer, shared.levels[level]);
        let tidy = game.tidied(arrangement);
        (tidy, game.key(tidy))
    };
    let is_lost = |&easier: &usize| shared.memo.get(Shelf::new(layer, easier), tidy_in(easier).1) == Some(Fate::Lost);
    let level = (0..level).find(is_lost).unwrap_or(level);
    (level, tidy_in(level).0)
}

/// Floods the regions of the `entrances`. Returns a state of each, and one entrance for each of their exits.
#[inline(always)]
fn walk_layer(shared: Shared, layer: Layer, entrances: Vec<Entrance>) -> (ListedLayer, Vec<(Layer, Entrance)>) {
    let mut listed = ListedLayer { stuck: layer.stuck, home: layer.home, states: Vec::new() };
    let (mut flooded, mut exits_seen) = (AHashSet::new(), AHashSet::new());
    let (mut waiting, mut exits) = (Vec::new(), Vec::new());
    for (level, first) in entrances {
        let game = Game::new(shared.start, layer, shared.levels[level]);
        if flooded.insert((level, game.key(first))) {
            let places = each(game.loose).map(|card| place(&game, first, card)).collect();
            listed.states.push(ListedState { game: level as u8, places });
            waiting.push(first);
        }
        while let Some(arrangement) = waiting.pop() {
            let moves = game.moves(arrangement);
            moves.within_layer(
                #[inline(always)]
                |_, _, next| {
                    if flooded.insert((level, game.key(next))) {
                        waiting.push(next);
                    }
                },
            );
            moves.exits(
                #[inline(always)]
                |exit| {
                    let next = Game::new(shared.start, exit.layer, shared.levels[level]);
                    let tidy = next.tidied(exit.arrangement);
                    if exits_seen.insert((Shelf::new(exit.layer, level), next.key(tidy))) {
                        exits.push((exit.layer, entrance(shared, exit.layer, tidy, level)));
                    }
                },
            );
        }
    }
    (listed, exits)
}

fn place(game: &Game, arrangement: Arrangement, card: Cards) -> Lies {
    let is_in = |plane: Cards| plane & card != 0;
    if is_in(arrangement.cells) {
        Lies::InCell
    } else if is_in(arrangement.bases) {
        Lies::AtBase
    } else if is_in(game.tracked) {
        // The low bit of a suit's number tells twins apart, and the high bit colours.
        let change = usize::from(is_in(arrangement.swapped)) + 2 * usize::from(is_in(arrangement.recoloured));
        Lies::On(Suit::ALL[card_of(card).suit() as usize ^ change])
    } else {
        Lies::OnSomeParent
    }
}
