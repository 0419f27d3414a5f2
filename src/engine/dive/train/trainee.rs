//! The guide of dives in training. It draws each move by the softmax of the scores, and keeps track of how each weight
//! bore on the likelihood of its draws.

use std::ops::Range;

use crate::engine::core::cpu::Cpu;
use crate::engine::core::hash::mix;
use crate::engine::core::vector::{Bytes, LANES, MOST_LANES, Mask, Stored, YES};
use crate::engine::dive::lanes::{Guide, Lanes};
use crate::engine::dive::position::{NO_CHOICE, Position, Way};
use crate::engine::dive::score::{Judge, Overview};
use crate::engine::dive::weights::{Table, Term, WEIGHTS, Weights};
use crate::game::Board;

/// The weight that makes a move `e` times as likely to be drawn.
pub(super) const UNIT: f32 = 3.0;
/// Leaving out smaller slopes saves much of the time.
const LEAST_SLOPE: f32 = 0.01;

/// One dive in training.
pub(super) struct Trial<'a> {
    deal: &'a Board,
    random: u64,
    /// The slope of the log-likelihood of all its draws against each weight.
    pub(super) slopes: [f32; WEIGHTS],
    pub(super) moves_to_win: Option<u8>,
}

impl<'a> Trial<'a> {
    pub(super) fn new(deal: &'a Board, seed: u64) -> Trial<'a> {
        // The state counts the draws, and no dive has so many that it reaches the next seed's.
        Trial { deal, random: seed << u8::BITS, slopes: [0.0; WEIGHTS], moves_to_win: None }
    }

    /// A random number from 0 up to 1.
    fn fraction(&mut self) -> f32 {
        self.random += 1;
        let bits = mix(mix(self.random, 0), self.random) >> (u64::BITS - f32::MANTISSA_DIGITS);
        bits as f32 / (1 << f32::MANTISSA_DIGITS) as f32
    }
}

struct Offer {
    choice: u8,
    is_legal: Stored,
    scores: Stored,
    /// The parts of [`Trainee::terms`] for its source and for itself.
    terms: [Range<usize>; 2],
}

/// Runs trials, as many at a time as there are lanes.
pub(super) struct Trainee<'a, 'b> {
    weights: &'a Weights,
    trials: &'a mut [Trial<'b>],
    /// The trials in the lanes. The earlier ones have ended.
    in_lanes: Range<usize>,
    offers: Vec<Offer>,
    terms: Vec<(Table, Stored)>,
    /// The offers that are legal in one lane, with their odds.
    candidates: Vec<(usize, f32)>,
}

impl<'a, 'b> Trainee<'a, 'b> {
    pub(super) fn new(weights: &'a Weights, trials: &'a mut [Trial<'b>]) -> Self {
        Trainee { weights, trials, in_lanes: 0..0, offers: Vec::new(), terms: Vec::new(), candidates: Vec::new() }
    }

    fn draw(&mut self, lane: usize) -> u8 {
        let Trainee { offers, terms, candidates, trials, in_lanes, .. } = self;
        let trial = &mut trials[in_lanes.start + lane];
        let legal = offers.iter().enumerate().filter(|(_, offer)| offer.is_legal[lane] == YES);
        candidates.clear();
        candidates.extend(legal.map(|(number, offer)| (number, (f32::from(offer.scores[lane] as i8) / UNIT).exp())));
        let total: f32 = candidates.iter().map(|&(_, odds)| odds).sum();
        let mut ticket = trial.fraction() * total;
        let drawn = candidates.iter().find(|(_, odds)| {
            ticket -= odds;
            ticket < 0.0
        });
        let Some(&(drawn, _)) = drawn.or(candidates.last()) else { return NO_CHOICE };
        for &(number, odds) in candidates.iter() {
            let slope = f32::from(number == drawn) - odds / total;
            if slope.abs() < LEAST_SLOPE {
                continue;
            }
            for &(table, ref entries) in offers[number].terms.iter().flat_map(|part| &terms[part.clone()]) {
                if let Ok(entry) = usize::try_from(entries[lane] as i8) {
                    trial.slopes[table as usize * LANES + entry % LANES] += slope;
                }
            }
        }
        offers[drawn].choice
    }
}

impl Guide for Trainee<'_, '_> {
    fn visit(&mut self, lanes: &mut Lanes) -> bool {
        if (0..lanes.count()).any(|lane| lanes.is_diving(lane)) {
            return true;
        }
        for (lane, trial) in self.trials[self.in_lanes.clone()].iter_mut().enumerate() {
            trial.moves_to_win = lanes.has_won(lane).then(|| lanes.moves(lane));
        }
        self.in_lanes = self.in_lanes.end..self.trials.len().min(self.in_lanes.end + lanes.count());
        for (lane, trial) in self.trials[self.in_lanes.clone()].iter().enumerate() {
            lanes.start(lane, trial.deal);
        }
        !self.in_lanes.is_empty()
    }

    #[inline(always)]
    fn choose<C: Cpu>(&mut self, position: &Position<C>, overview: &Overview<C>, are_free: Mask<C>) -> Bytes<C> {
        self.offers.clear();
        self.terms.clear();
        let cpu = position.cpu;
        overview.offer_moves(
            position,
            &mut Notes { trainee: self, source: 0, source_score: Bytes::splat(cpu, 0), source_terms: 0..0 },
        );
        let mut choices = [NO_CHOICE; MOST_LANES];
        for (lane, is_free) in stored(are_free).into_iter().enumerate() {
            if is_free == YES {
                choices[lane] = self.draw(lane);
            }
        }
        Bytes::load(cpu, &choices)
    }
}

/// Writes the offers of a position down for a trainee.
struct Notes<'t, 'a, 'b, C: Cpu> {
    trainee: &'t mut Trainee<'a, 'b>,
    source: usize,
    source_score: Bytes<C>,
    source_terms: Range<usize>,
}

impl<C: Cpu> Notes<'_, '_, '_, C> {
    #[inline(always)]
    fn write(&mut self, terms: &[Term<C>]) -> Range<usize> {
        let start = self.trainee.terms.len();
        for &(table, entries) in terms {
            self.trainee.terms.push((table, stored(entries)));
        }
        start..self.trainee.terms.len()
    }
}

impl<C: Cpu> Judge<C> for Notes<'_, '_, '_, C> {
    #[inline(always)]
    fn turn_to(&mut self, source: usize, terms: &[Term<C>]) {
        self.source = source;
        self.source_score = self.trainee.weights.add(self.source_score & 0, terms);
        self.source_terms = self.write(terms);
    }

    #[inline(always)]
    fn offer(&mut self, way: Way, is_legal: Mask<C>, terms: &[Term<C>]) {
        let offer = Offer {
            choice: way.choice(self.source),
            is_legal: stored(is_legal),
            scores: stored(self.trainee.weights.add(self.source_score, terms)),
            terms: [self.source_terms.clone(), self.write(terms)],
        };
        self.trainee.offers.push(offer);
    }
}

#[inline(always)]
fn stored<C: Cpu>(vector: Bytes<C>) -> Stored {
    let mut bytes = [0; MOST_LANES];
    vector.store(&mut bytes);
    bytes
}
