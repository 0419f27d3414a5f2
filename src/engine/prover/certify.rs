//! Writes down a finished proof: one state of each lost region that the start leads to.
//!
//! The transposition table also holds regions that only earlier games led to, so the proof is walked again from its
//! start, a depth at a time. Each exit is looked up in the easiest game that loses it. That keeps the walk small, and
//! makes every listed state needed: no other region covers the exit that led to it.

use std::collections::BTreeMap;

use ahash::AHashSet;
use rayon::prelude::*;

use super::Prover;
use super::explorer::Shared;
use super::layer::Layer;
use super::moves::{Arrangement, LayerGame};
use super::precision::Precision;
use super::transpositions::{Fate, Shelf};
use crate::budget::Limit;
use crate::budget::memory::{Loan, MemoryPool, bytes_of, list_bytes, set_bytes};
use crate::engine::cpu::accelerated;
use crate::engine::planes::{Cards, card_of, count, each};
use crate::game::{Board, Suit};
use crate::proof::Certificate;
use crate::proof::certificate::{Lies, ListedGame, ListedLayer, ListedState};

/// The layers of one turn.
const LAYERS_A_TURN: usize = 256;

/// A tidy arrangement of a lost region, and the level of the game in which it is lost.
type Entrance = (usize, Arrangement);

/// How much of a proof is written down.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Detail {
    /// The layers are listed empty, which is enough to find the obstacles.
    Layers,
    States,
}

pub(crate) struct Certifier {
    detail: Detail,
    /// The entrances of the layers still to do, by depth.
    waiting: BTreeMap<(usize, Layer), Vec<Entrance>>,
    listed: Vec<ListedLayer>,
    /// What `waiting` and `listed` hold.
    bytes: u64,
    /// Its loan covers those bytes too.
    prover: Prover,
}

/// A state of each region of a layer, and one entrance for each of their exits.
struct Walk {
    listed: ListedLayer,
    exits: Vec<(Layer, Entrance)>,
    loan: Loan,
}

impl Certifier {
    pub(super) fn new(prover: Prover, detail: Detail) -> Certifier {
        let level = prover.levels.len() - 1;
        let (game, root) = prover.start.root(prover.levels[level]);
        let layer = game.layer;
        let first = entrance(prover.shared(), layer, root, level);
        let mut certifier = Certifier { detail, waiting: BTreeMap::new(), listed: Vec::new(), bytes: 0, prover };
        certifier.expect(layer, first);
        certifier
    }

    /// Lists some more layers, and returns the certificate of `board`, the start, once none is left.
    pub(crate) fn advance(&mut self, board: &Board, pool: &MemoryPool) -> Result<Option<Certificate>, Limit> {
        self.reserve(pool)?;
        let Some((&(depth, _), _)) = self.waiting.first_key_value() else {
            return Ok(Some(self.certificate(board)));
        };
        let mut turn = Vec::new();
        while turn.len() < LAYERS_A_TURN
            && let Some(entry) = self.waiting.first_entry().filter(|entry| entry.key().0 == depth)
        {
            let ((_, layer), entrances) = entry.remove_entry();
            turn.push((layer, entrances));
        }
        let shared = self.prover.shared();
        let walks: Result<Vec<Walk>, Limit> =
            turn.par_iter().map(|(layer, entrances)| walk_layer(shared, *layer, entrances, pool)).collect();
        if let Ok(walks) = walks {
            walks.into_iter().for_each(|walk| self.take_in(walk));
        } else {
            // Layers that do not fit side by side may fit one after the other.
            for (layer, entrances) in &turn {
                let walk = walk_layer(self.prover.shared(), *layer, entrances, pool)?;
                self.take_in(walk);
                self.reserve(pool)?;
            }
        }
        self.bytes -= turn.iter().map(|(_, entrances)| bytes_of::<Entrance>(entrances.len())).sum::<u64>();
        Ok(None)
    }

    /// Borrows what is held, with room for the lists to double.
    fn reserve(&mut self, pool: &MemoryPool) -> Result<(), Limit> {
        self.prover.reserve(pool, 2 * self.bytes)
    }

    fn take_in(&mut self, Walk { mut listed, exits, loan: _loan }: Walk) {
        if self.detail == Detail::Layers {
            listed.states = Vec::new();
        }
        let places: usize = listed.states.iter().map(|state| state.places.len()).sum();
        self.bytes += bytes_of::<ListedLayer>(1) + bytes_of::<ListedState>(listed.states.len()) + places as u64;
        self.listed.push(listed);
        exits.into_iter().for_each(|(layer, entrance)| self.expect(layer, entrance));
    }

    /// Adds an entrance to the work that is left.
    fn expect(&mut self, layer: Layer, entrance: Entrance) {
        // This is the depth of `docs/certificates.md` plus a constant, which keeps it from being negative.
        let depth = count(layer.home) + count(!layer.stuck);
        self.waiting.entry((depth, layer)).or_default().push(entrance);
        self.bytes += bytes_of::<Entrance>(1);
    }

    fn certificate(&mut self, board: &Board) -> Certificate {
        let deck = self.prover.start.deck;
        let listed = |level: &Precision| ListedGame { named: level.named & deck, linked: level.linked & deck };
        Certificate {
            board: board.under(board.rules().game()),
            games: self.prover.levels.iter().map(listed).collect(),
            layers: std::mem::take(&mut self.listed),
        }
    }
}

/// The way into the easiest game that loses a position which is lost at `level`.
#[inline(always)]
fn entrance(shared: Shared, layer: Layer, arrangement: Arrangement, level: usize) -> Entrance {
    let tidy_in = |level: usize| {
        let game = LayerGame::new(shared.start, layer, shared.levels[level]);
        let tidy = game.tidied(arrangement);
        (tidy, game.key(tidy))
    };
    let is_lost = |&easier: &usize| shared.table.get(Shelf::new(layer, easier), tidy_in(easier).1) == Some(Fate::Lost);
    let level = (0..level).find(is_lost).unwrap_or(level);
    (level, tidy_in(level).0)
}

/// Floods the regions of the `entrances`.
fn walk_layer(shared: Shared, layer: Layer, entrances: &[Entrance], pool: &MemoryPool) -> Result<Walk, Limit> {
    accelerated(
        #[inline(always)]
        || flood_regions(shared, layer, entrances, pool),
    )
}

#[inline(always)]
fn flood_regions(shared: Shared, layer: Layer, entrances: &[Entrance], pool: &MemoryPool) -> Result<Walk, Limit> {
    /// More than the moves of one arrangement.
    const MOST_MOVES: usize = 128;
    let mut loan = Loan::default();
    let mut listed = ListedLayer { stuck: layer.stuck, home: layer.home, states: Vec::new() };
    let mut flooded = AHashSet::new();
    let mut exits_seen = AHashSet::new();
    let mut waiting = Vec::new();
    let mut exits = Vec::new();
    for &(level, first) in entrances {
        let game = LayerGame::new(shared.start, layer, shared.levels[level]);
        if flooded.insert((level, game.key(first))) {
            let places = each(game.loose).map(|card| place(&game, first, card)).collect();
            listed.states.push(ListedState { game: level as u8, places });
            waiting.push(first);
        }
        while let Some(arrangement) = waiting.pop() {
            let bytes = set_bytes(&flooded, MOST_MOVES)
                + set_bytes(&exits_seen, MOST_MOVES)
                + list_bytes::<Arrangement>(waiting.len(), waiting.capacity(), MOST_MOVES)
                + list_bytes::<(Layer, Entrance)>(exits.len(), exits.capacity(), MOST_MOVES);
            if bytes > loan.bytes() {
                loan.resize(pool, bytes)?;
            }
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
                    let next = LayerGame::new(shared.start, exit.layer, shared.levels[level]);
                    let tidy = next.tidied(exit.arrangement);
                    if exits_seen.insert((Shelf::new(exit.layer, level), next.key(tidy))) {
                        exits.push((exit.layer, entrance(shared, exit.layer, tidy, level)));
                    }
                },
            );
        }
    }
    drop((flooded, exits_seen, waiting));
    loan.resize(pool, bytes_of::<(Layer, Entrance)>(exits.capacity()))?;
    Ok(Walk { listed, exits, loan })
}

/// Where a loose card lies, as a certificate says it.
fn place(game: &LayerGame, arrangement: Arrangement, card: Cards) -> Lies {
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
