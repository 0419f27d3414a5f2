//! Beam search. A *stage* is the positions that so many detours reach. Of each stage the beam keeps as many as it is
//! wide, those with the best [guesses](network), and drops the rest.
//!
//! A beam may also be given [seeds](Seeds), which join the stages that their detours belong to. A *calm* beam adds a
//! [fee](parking) for the use of the cells to each guess.

mod features;
mod guesser;
mod network;
mod parking;
mod selection;
mod toll;
#[cfg(feature = "train")]
pub(super) mod train;

use std::ops::Range;

use rayon::prelude::*;

use self::guesser::Guesser;
use self::network::Network;
use self::parking::Parking;
use self::selection::Selection;
use self::toll::Lead;
use super::successors::macro_moves;
use super::{Ending, Puzzle, Seeds, Sweep, way};
use crate::budget::Limit;
use crate::budget::memory::{Loan, MemoryPool, bytes_of, list_bytes};
use crate::engine::core::cpu::accelerated;
use crate::engine::core::parts::in_parts;
use crate::engine::core::planes::count;
use crate::engine::core::position::Position;
use crate::engine::core::table::{Link, NONE_BEFORE, Table};
use crate::engine::strategy::Technique;

/// The most positions that one turn expands.
const EXPANSIONS_A_TURN: usize = 4096;
/// Threads share them in parts of so many.
const EXPANSIONS_A_PART: usize = 256;
/// A position in FreeCell has about so many successors. Lists start with room for them.
const USUAL_SUCCESSORS: usize = 8;
/// More than the successors of a position on average, under any rules. Memory is reserved for them.
const MANY_SUCCESSORS: usize = 48;
/// Threads share the guesses of a round in at most so many parts, each with at least so many positions.
const MOST_PARTS: usize = 16;
const SMALLEST_PART: usize = 8192;

/// A position that may be kept.
#[derive(Clone, Copy)]
struct Candidate {
    position: Position,
    /// The place among the kept positions of the one before it, if there is one.
    before: u32,
    /// Until the guess is made, this is only its fee.
    guess: i32,
}

impl Candidate {
    #[inline(always)]
    fn new(position: Position, before: u32) -> Candidate {
        Candidate { position, before, guess: 0 }
    }
}

/// How a position was kept.
#[derive(Clone, Copy)]
struct Standing {
    stage: u16,
    lead: Lead,
}

/// The guess of a candidate that is not to be kept.
const HOPELESS: i32 = i32::MAX;

pub(crate) struct Beam<'a> {
    network: &'a Network,
    most_detours: usize,
    is_calm: bool,
    /// The detours of the present stage.
    stage: usize,
    /// The candidates of each stage, with no guesses yet.
    arrivals: Vec<Vec<Candidate>>,
    selection: Selection,
    kept: Table<Position, Link<Standing>>,
    /// So many of the kept positions, from the first on, have been expanded.
    expanded: usize,
    guessers: Vec<Guesser>,
    /// The first stage that lost a position.
    first_narrowed: Option<usize>,
    /// The seeds of the stages that are still to come.
    seeds: Seeds,
    /// After a win from a seed, the search for the way to that seed.
    retracing: Option<Box<Sweep>>,
    loan: Loan,
}

impl Beam<'static> {
    /// The width of the widest beam that is likely to fit in so many bytes.
    pub(crate) fn widest_within(bytes: u64) -> u64 {
        const BYTES_PER_WIDTH: u64 = 16_000;
        bytes / BYTES_PER_WIDTH
    }

    pub(crate) fn new(puzzle: &Puzzle, width: usize, most_detours: usize) -> Beam<'static> {
        Beam::with_network(Network::for_rules(puzzle.start.rules), puzzle, width, most_detours)
    }
}

impl<'a> Beam<'a> {
    fn with_network(network: &'a Network, puzzle: &Puzzle, width: usize, most_detours: usize) -> Beam<'a> {
        let mut arrivals = vec![Vec::new(); most_detours + 1];
        arrivals[0].push(Candidate::new(puzzle.start.root(), NONE_BEFORE));
        Beam {
            network,
            most_detours,
            is_calm: false,
            stage: 0,
            arrivals,
            selection: Selection::new(width),
            kept: Table::default(),
            expanded: 0,
            guessers: Vec::new(),
            first_narrowed: None,
            seeds: Seeds::default(),
            retracing: None,
            loan: Loan::default(),
        }
    }

    pub(crate) fn with_seeds(self, seeds: Seeds) -> Self {
        Beam { seeds, ..self }
    }

    pub(crate) fn calm(self) -> Self {
        Beam { is_calm: true, ..self }
    }

    pub(crate) fn positions(&self) -> u64 {
        self.expanded as u64 + self.retracing.as_ref().map_or(0, |sweep| sweep.positions())
    }

    /// No solution has fewer detours than this.
    pub(crate) fn least_detours(&self) -> usize {
        self.first_narrowed.unwrap_or(self.stage)
    }

    /// Works for one turn, on the current rayon pool.
    pub(crate) fn advance(&mut self, puzzle: &Puzzle, pool: &MemoryPool) -> Result<Option<Ending>, Limit> {
        if let Some(sweep) = &mut self.retracing {
            return sweep.advance(puzzle, pool);
        }
        if self.expanded < self.kept.len() {
            return self.expand(puzzle, pool).map(|()| None);
        }
        let Some(arrivals) = self.arrivals.get(self.stage) else { return Ok(Some(Ending::RanDry)) };
        if arrivals.is_empty() {
            self.next_stage();
            return Ok(None);
        }
        let wins = arrivals.iter().filter(|candidate| puzzle.start.is_won(candidate.position));
        if let Some(&won) = wins.min_by_key(|candidate| candidate.guess) {
            return Ok(self.win(puzzle, won));
        }
        // The sort of a round takes as much again as its arrivals.
        self.reserve(puzzle, pool, arrivals.len(), bytes_of::<Candidate>(arrivals.len()))?;
        self.play_round(puzzle);
        Ok(None)
    }

    /// Keeps the best arrivals of the stage.
    fn play_round(&mut self, puzzle: &Puzzle) {
        let mut candidates = std::mem::take(&mut self.arrivals[self.stage]);
        if self.is_calm {
            // Only the first way to a position is kept, so the way with the lowest fee must come first.
            candidates.sort_by_key(|candidate| candidate.guess);
        }
        self.selection.drop_repeats(&mut candidates);
        self.guess(puzzle, &mut candidates);
        let hopeful = candidates.len();
        self.selection.choose(&mut candidates, puzzle.techniques);
        if candidates.len() < hopeful {
            self.first_narrowed.get_or_insert(self.stage);
        }
        for candidate in candidates {
            self.keep(candidate);
        }
    }

    fn next_stage(&mut self) {
        self.stage += 1;
        self.selection.next_stage();
        if let (Some(arrivals), Some(seeds)) =
            (self.arrivals.get_mut(self.stage), self.seeds.stages.get_mut(self.stage))
        {
            arrivals.extend(std::mem::take(seeds).into_iter().map(|position| Candidate::new(position, NONE_BEFORE)));
        }
    }

    /// Gives the plan of a win, or starts to look for its opening.
    fn win(&mut self, puzzle: &Puzzle, won: Candidate) -> Option<Ending> {
        let place = self.keep(won);
        let way: Vec<Position> = self.kept.way_to(place as u32).into_iter().map(|(position, _)| position).collect();
        if way[0] == puzzle.start.root() {
            return Some(Ending::Won(way::plan(&puzzle.start, &way)));
        }
        let retracing = Some(Box::new(Sweep::to_seed(puzzle, &self.seeds, way)));
        let Beam { network, stage, expanded, first_narrowed, .. } = *self;
        // All else that the beam holds is freed.
        *self = Beam { retracing, stage, expanded, first_narrowed, ..Beam::with_network(network, puzzle, 0, 0) };
        None
    }

    /// Borrows enough for a `round` of so many arrivals, and `extra` bytes.
    fn reserve(&mut self, puzzle: &Puzzle, pool: &MemoryPool, round: usize, extra: u64) -> Result<(), Limit> {
        let arrivals = bytes_of::<Candidate>(self.arrivals.iter().map(Vec::capacity).sum());
        let tables = self.selection.bytes(round) + self.kept.bytes(self.selection.most_kept(round));
        let guessers = Guesser::BYTES * (round / SMALLEST_PART + 1).clamp(self.guessers.len(), MOST_PARTS) as u64;
        // Seeds are copied when they join their stage.
        self.loan.raise(pool, puzzle.bound.bytes() + arrivals + tables + guessers + 2 * self.seeds.bytes() + extra)
    }

    /// Puts a guess to each candidate, and drops those that were kept before or that the bound rules out.
    fn guess(&mut self, puzzle: &Puzzle, candidates: &mut Vec<Candidate>) {
        let part = candidates.len().div_ceil(MOST_PARTS).max(SMALLEST_PART);
        self.guessers.resize_with(self.guessers.len().max(candidates.len().div_ceil(part)), Guesser::new);
        let network = self.network;
        let detours_left = self.most_detours - self.stage;
        let parts = candidates.par_chunks_mut(part).zip(&mut self.guessers);
        parts.for_each(|(part, guesser)| {
            // These look-ups are slow, so they are made here, where the threads share them.
            for candidate in part.iter_mut().filter(|candidate| self.kept.get(candidate.position).is_some()) {
                candidate.guess = HOPELESS;
            }
            guesser.guess_all(puzzle, network, part, detours_left);
        });
        candidates.retain(|candidate| candidate.guess != HOPELESS);
    }

    /// Gives its place among the kept positions.
    fn keep(&mut self, Candidate { position, before, guess, .. }: Candidate) -> usize {
        let how = Standing { stage: self.stage as u16, lead: self.selection.lead(guess) };
        self.kept.place_for(position, Link { before, how }).0
    }

    /// Adds the successors of some kept positions to the arrivals.
    fn expand(&mut self, puzzle: &Puzzle, pool: &MemoryPool) -> Result<(), Limit> {
        let places = self.expanded..self.kept.len().min(self.expanded + EXPANSIONS_A_TURN);
        self.reserve(puzzle, pool, 0, bytes_of::<(usize, Candidate)>(MANY_SUCCESSORS * places.len()))?;
        self.expanded = places.end;
        let parts = in_parts(places, EXPANSIONS_A_PART, |part| self.successors(puzzle, part));
        let mut arriving = vec![0; self.arrivals.len()];
        parts.iter().flatten().for_each(|&(stage, _)| arriving[stage] += 1);
        let growth = self.arrivals.iter().zip(arriving).map(|(list, more)| {
            list_bytes::<Candidate>(list.len(), list.capacity(), more) - bytes_of::<Candidate>(list.capacity())
        });
        let extra = growth.sum::<u64>() + bytes_of::<(usize, Candidate)>(parts.iter().map(Vec::capacity).sum());
        self.reserve(puzzle, pool, 0, extra)?;
        for (stage, candidate) in parts.into_iter().flatten() {
            self.arrivals[stage].push(candidate);
        }
        Ok(())
    }

    fn parking_up_to(&self, place: usize) -> Parking {
        Parking::along(self.kept.way_to(place as u32).iter().map(|(position, how)| (*position, how.stage.into())))
    }

    /// The successors of the kept positions at `places`, each with its stage.
    fn successors(&self, puzzle: &Puzzle, places: Range<usize>) -> Vec<(usize, Candidate)> {
        let Puzzle { start, bound, .. } = puzzle;
        let mut successors = Vec::with_capacity(USUAL_SUCCESSORS * places.len());
        let detours_left = self.most_detours - self.stage;
        // Until it has had to drop a position, a beam proves a lower bound, and so must try every move.
        let is_toll_free = self.first_narrowed.is_none() || !puzzle.uses(Technique::Tolls);
        accelerated!({
            for place in places {
                let (from, Link { how: Standing { lead, .. }, .. }) = self.kept[place];
                let outline = bound.outline(start, from.fixed());
                let burden = bound.burden(start, &outline, from);
                let parking = self.is_calm.then(|| self.parking_up_to(place));
                Technique::Tolls.count(!is_toll_free);
                macro_moves(
                    start,
                    &start.sight(from, outline.hidden),
                    start.deck,
                    puzzle.techniques,
                    #[inline(always)]
                    |chosen| {
                        // No card lowers the bound by more than one, which often spares the look into its cache.
                        let most_gain = count(chosen.moved() & (burden.forced | burden.fixed));
                        if !(is_toll_free | lead.pays_for(from, chosen, chosen.detours().saturating_sub(most_gain))) {
                            return;
                        }
                        let detours = chosen.detours() + bound.detours_without(burden, chosen.moved());
                        let waste = detours.saturating_sub(burden.detours);
                        if (detours <= detours_left) & (is_toll_free | lead.pays_for(from, chosen, waste)) {
                            let position = start.play(from, chosen);
                            let guess = parking.map_or(0, |parking| parking.fee(position, chosen.detours()));
                            let candidate = Candidate { position, before: place as u32, guess };
                            successors.push((self.stage + chosen.detours(), candidate));
                        }
                    },
                );
            }
        });
        successors
    }
}
