//! Writes down a finished proof: the dead layers, and one state of each lost region, that the start leads to.
//!
//! The transposition table also holds much that the proof does not need, so the proof is walked again from its start, a
//! depth at a time. Each exit is looked up in the easiest game that loses it. That keeps the walk small, and makes every
//! listed state needed: no other region covers the exit that led to it.
//!
//! A *plain* proof uses no easier game. It fits format 1 of the certificate and shows the obstacles exactly, but it can
//! be thousands of times larger. So where it is wanted it is tried first, and given up if it grows too large.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::Prover;
use super::rearrangement::Exits;
use super::region::Games;
use super::shape::Precision;
use super::transpositions::{Fate, TranspositionTable, key};
use crate::budget::Limit;
use crate::budget::memory::{Loan, MemoryPool, bytes_of, list_bytes};
use crate::engine::core::cpu::accelerated;
use crate::engine::core::layer::Layer;
use crate::engine::core::planes::{Cards, count, each};
use crate::engine::core::position::Position;
use crate::engine::core::table::Table;
use crate::engine::plan::Target;
use crate::engine::strategy::Technique;
use crate::game::Board;
use crate::proof::Certificate;
use crate::proof::certificate::{Format, Lies, ListedGame, ListedLayer, ListedLayers, ListedState};

/// The layers of one turn, which the threads share.
const LAYERS_A_TURN: usize = 256;
/// The most positions in a plain proof. It bounds the work that is thrown away when one is given up.
const LARGEST_PLAIN_PROOF: usize = 100_000;
/// A walk counts its memory once for so many positions.
const POSITIONS_A_LOAN: usize = 16;
/// More than the moves of a position, on average.
const MOST_MOVES: usize = 32;

/// The memory of a layer that waits, in a tree whose nodes may be half empty.
const BYTES_A_WAITING_LAYER: u64 = bytes_of::<((usize, Layer), Vec<Entrance>)>(2);
/// The same for an entrance, in a list that may be half empty.
const BYTES_AN_ENTRANCE: u64 = bytes_of::<Entrance>(2);

/// A tidy position of a lost region, and the level of the game in which it is lost. A dead layer needs none.
type Entrance = Option<(usize, Position)>;

/// How much of a proof is written down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Detail {
    /// The layers are listed empty, which is enough to find the obstacles.
    Layers,
    /// A certificate to keep. It is plain if it can be.
    States,
    /// The certificate that is quickest to write and to check.
    FewestStates,
}

pub(crate) struct Certifier {
    detail: Detail,
    /// The positions that the plain proof may still take. Without a number, the easier games are used.
    plain_quota: Option<usize>,
    /// The prover took the shortcuts of a roomless game, so its table has gaps. Only a plain proof needs no table.
    must_be_plain: bool,
    /// The entrances of the layers still to do, by depth. A dead layer has none.
    waiting: BTreeMap<(usize, Layer), Vec<(usize, Position)>>,
    /// The number of those entrances.
    entrances: usize,
    listed: ListedLayers,
    /// Its loan covers what waits and what is listed too.
    prover: Prover,
}

/// A state of each region of a layer, and one entrance for each of their exits.
struct Walk {
    listed: ListedLayer,
    exits: Vec<(Layer, Entrance)>,
    positions: usize,
    loan: Loan,
}

impl Certifier {
    pub(super) fn new(mut prover: Prover, detail: Detail) -> Certifier {
        let must_be_plain = prover.problem.takes_roomless_shortcuts();
        // A proof has to follow every exit.
        prover.problem.techniques = prover.problem.techniques.without(Technique::RoomlessShortcuts);
        let plain_quota = (detail != Detail::FewestStates || must_be_plain).then_some(LARGEST_PLAIN_PROOF);
        let mut certifier = Certifier {
            detail,
            plain_quota,
            must_be_plain,
            waiting: BTreeMap::new(),
            entrances: 0,
            listed: ListedLayers::default(),
            prover,
        };
        certifier.begin();
        certifier
    }

    /// Drops what has been walked, and goes to the start.
    fn begin(&mut self) {
        self.waiting.clear();
        self.entrances = 0;
        self.listed = ListedLayers::default();
        let (level, layer, tidy) = self.games().root();
        self.expect(layer, self.entrance(layer, tidy, level));
    }

    /// The games that the proof is written in.
    #[inline(always)]
    fn games(&self) -> Games<'_> {
        let Prover { problem, levels, .. } = &self.prover;
        Games { problem, levels: if self.plain_quota.is_some() { &[Precision::EXACT] } else { levels } }
    }

    /// Lists some more layers, and returns the certificate of `board`, the start, once none is left.
    pub(crate) fn advance(&mut self, board: &Board, pool: &MemoryPool) -> Result<Option<Certificate>, Limit> {
        if self.entrances == 0 && self.plain_quota.is_none() {
            // Only dead layers are left. Their exits are dead too, so the table has no more to tell.
            self.prover.table = TranspositionTable::default();
        }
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
        let walks: Result<Vec<Walk>, Limit> =
            turn.par_iter().map(|(layer, entrances)| self.walk(*layer, entrances, pool)).collect();
        let mut positions = 0;
        if let Ok(walks) = walks {
            positions = walks.into_iter().map(|walk| self.take_in(walk)).sum();
        } else {
            // Layers that do not fit side by side may fit one after the other.
            for (layer, entrances) in &turn {
                let walk = self.walk(*layer, entrances, pool)?;
                positions += self.take_in(walk);
                self.reserve(pool)?;
            }
        }
        self.entrances -= turn.iter().map(|(_, entrances)| entrances.len()).sum::<usize>();
        if let Some(quota) = self.plain_quota {
            self.plain_quota = quota.checked_sub(positions);
            if self.plain_quota.is_none() {
                // The position stays proved lost, and only goes without its obstacles.
                if self.must_be_plain {
                    return Err(Limit::Positions);
                }
                self.begin();
            }
        }
        Ok(None)
    }

    /// Borrows what is held.
    fn reserve(&mut self, pool: &MemoryPool) -> Result<(), Limit> {
        let waiting = BYTES_A_WAITING_LAYER * self.waiting.len() as u64 + BYTES_AN_ENTRANCE * self.entrances as u64;
        self.prover.reserve(pool, waiting + self.listed.bytes())
    }

    /// Keeps what a walk has found, and returns the number of its positions.
    fn take_in(&mut self, Walk { mut listed, exits, positions, loan: _loan }: Walk) -> usize {
        if self.detail == Detail::Layers {
            listed.states = Vec::new();
        }
        self.listed.push(listed);
        exits.into_iter().for_each(|(layer, entrance)| self.expect(layer, entrance));
        positions
    }

    /// Adds an entrance to the work that is left.
    fn expect(&mut self, layer: Layer, entrance: Entrance) {
        // This is the depth of `docs/certificates.md` plus a constant, which keeps it from being negative.
        let depth = count(layer.home) + count(!layer.stuck);
        let entrances = self.waiting.entry((depth, layer)).or_default();
        if let Some(entrance) = entrance {
            // Most layers have one entrance, where a vector would start with room for four.
            if entrances.is_empty() {
                entrances.reserve_exact(1);
            }
            entrances.push(entrance);
            self.entrances += 1;
        }
    }

    fn certificate(&mut self, board: &Board) -> Certificate {
        let deck = self.prover.problem.start.deck;
        let listed = |level: &Precision| ListedGame { named: level.named & deck, linked: deck };
        Certificate {
            format: if self.plain_quota.is_some() { Format::One } else { Format::Two },
            board: board.under(board.rules().game()),
            games: self.games().levels.iter().map(listed).collect(),
            layers: std::mem::take(&mut self.listed),
        }
    }

    /// The way into the easiest game that loses a `tidy` position which is lost at `level`.
    #[inline(always)]
    fn entrance(&self, layer: Layer, tidy: Position, level: usize) -> Entrance {
        // A plain proof knows neither dead layers nor easier games.
        if self.plain_quota.is_some() {
            return Some((level, tidy));
        }
        let table = &self.prover.table;
        if table.layer(layer) == Some(Fate::Lost) {
            return None;
        }
        let mut easier_views = (0..level).map(|easier| (easier, self.games().at(easier, layer).tidied(tidy)));
        easier_views
            .find(|&(easier, tidy)| table.position(key(easier, tidy)) == Some(Fate::Lost))
            .or(Some((level, tidy)))
    }

    /// Floods the regions of the `entrances` of a layer. A plain proof stops once it has spent its quota.
    fn walk(&self, layer: Layer, entrances: &[(usize, Position)], pool: &MemoryPool) -> Result<Walk, Limit> {
        accelerated!({
            let is_dead = entrances.is_empty();
            let listed = ListedLayer { stuck: layer.stuck, home: layer.home, is_dead, states: Vec::new() };
            let mut walk = Walk { listed, exits: Vec::new(), positions: 0, loan: Loan::default() };
            if is_dead {
                walk.exits.extend(Exits::new(&self.prover.problem, layer).map(|next| (next, None)));
                return Ok(walk);
            }
            let quota = self.plain_quota.unwrap_or(usize::MAX);
            let mut reached = Table::default();
            let mut exits_seen = Table::default();
            for &(level, first) in entrances {
                let game = self.games().at(level, layer);
                if reached.insert(key(level, first), ()).is_none() {
                    let places = each(game.loose).map(|card| place(first, card)).collect();
                    walk.listed.states.push(ListedState { game: level as u8, places });
                }
                while walk.positions <= quota && walk.positions < reached.len() {
                    let position = reached[walk.positions].0.position();
                    if walk.positions.is_multiple_of(POSITIONS_A_LOAN) {
                        let more = POSITIONS_A_LOAN * MOST_MOVES;
                        let exits = list_bytes::<(Layer, Entrance)>(walk.exits.len(), walk.exits.capacity(), more);
                        walk.loan.raise(pool, reached.bytes(more) + exits_seen.bytes(more) + exits)?;
                    }
                    walk.positions += 1;
                    let moves = game.moves(position);
                    moves.within_layer(
                        #[inline(always)]
                        |_, next| {
                            reached.insert(key(level, next), ());
                        },
                    );
                    moves.exits(
                        #[inline(always)]
                        |exit| {
                            let tidy = exit.game.tidied(exit.position);
                            if exits_seen.insert(key(level, tidy), ()).is_none() {
                                walk.exits.push((exit.game.layer, self.entrance(exit.game.layer, tidy, level)));
                            }
                        },
                    );
                }
            }
            walk.loan.resize(pool, bytes_of::<(Layer, Entrance)>(walk.exits.capacity()))?;
            Ok(walk)
        })
    }
}

/// Where a loose card lies, as a certificate says it.
fn place(position: Position, card: Cards) -> Lies {
    match position.place_of(card) {
        Target::EMPTY_COLUMN => Lies::AtBase,
        place => place.parent().map_or(Lies::InCell, |parent| Lies::On(parent.suit())),
    }
}
