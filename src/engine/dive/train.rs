//! Trains the weights of the dives by policy gradient.
//!
//! The trainee plays real dives, but draws each move by the softmax of the scores. Each deal is dived several times,
//! and the weights, which start at zero, are moved towards the draws of the dives that cost less than the rest.

use std::ops::Range;

use fastrand::Rng;

use super::lanes::{Guide, Lanes};
use super::position::{NO_CHOICE, Position, Way};
use super::score::{Judge, Overview};
use super::weights::{ROWS, TABLES, Term, Weights};
use crate::engine::core::cpu::Cpu;
use crate::engine::core::vector::{Bytes, LANES, MOST_LANES, Mask, Stored, YES};
use crate::engine::core::weights::Feature;
use crate::engine::train::{Descent, Report, TRAINING_DEALS, board, draw, entry_of, mean};
use crate::game::{Board, Rules};

const DEALS_A_ROUND: usize = 64;
const DIVES_A_DEAL: usize = 8;
/// What a win costs for each of its moves, and what a failure costs. Even the longest win must cost less than a
/// failure, or the trainee learns to fail.
const MOVE_COST: f32 = 0.01;
const FAILURE_COST: f32 = 1.5;
/// The weight that makes a move `e` times as likely to be drawn.
const UNIT: f32 = 3.0;
/// Leaving out smaller slopes saves much of the time.
const LEAST_SLOPE: f32 = 0.01;

pub(crate) fn train(rounds: usize, report: Report) -> String {
    let mut parameters = [0.0; ROWS * LANES];
    let mut deals = TRAINING_DEALS.cycle();
    let descent = Descent { rounds, first_rate: 0.2, decay: &|_| 0.0015, figure: "per cent of the dives fail" };
    descent.run(&mut parameters, report, |parameters, gradient| {
        let numbers = deals.by_ref().take(DEALS_A_ROUND);
        let trials = numbers.flat_map(|number| (0..DIVES_A_DEAL).map(move |dive| Trial::new(number, dive))).collect();
        let mut trainee = Trainee { weights: rounded(parameters), trials, in_lanes: 0..0, notes: Notes::default() };
        Lanes::run(Rules::FREECELL.cells(), &mut trainee);
        for of_one_deal in trainee.trials.chunks(DIVES_A_DEAL) {
            let usual = mean(of_one_deal.iter().map(|trial| trial.cost));
            for Trial { cost, slopes, .. } in of_one_deal {
                gradient.iter_mut().zip(slopes.as_flattened()).for_each(|(sum, slope)| *sum += (cost - usual) * slope);
            }
        }
        100.0 * mean(trainee.trials.iter().map(|trial| f32::from(trial.cost == FAILURE_COST)))
    });
    rounded(&parameters).to_text(TABLES)
}

/// The weights as a dive uses them.
fn rounded(parameters: &[f32]) -> Weights {
    Weights::rounded(|number| parameters[number] * UNIT)
}

/// One dive in training.
struct Trial {
    deal: Board,
    rng: Rng,
    /// The slope of the log-likelihood of all its draws against each weight.
    slopes: [[f32; LANES]; ROWS],
    cost: f32,
}

impl Trial {
    fn new(number: u64, dive: usize) -> Trial {
        let rng = Rng::with_seed(number * DIVES_A_DEAL as u64 + dive as u64);
        Trial { deal: board(number, Rules::FREECELL), rng, slopes: [[0.0; LANES]; ROWS], cost: FAILURE_COST }
    }
}

/// Runs trials, as many at a time as there are lanes.
struct Trainee {
    weights: Weights,
    trials: Vec<Trial>,
    /// The trials in the lanes. The earlier ones have ended.
    in_lanes: Range<usize>,
    notes: Notes,
}

impl Trainee {
    /// Draws one of the moves in the notes for a lane, and adds to the slopes of its trial.
    fn draw(&mut self, lane: usize) -> u8 {
        let Trainee { weights, trials, in_lanes, notes } = self;
        let trial = &mut trials[in_lanes.start + lane];
        let legal: Vec<&Offer> = notes.offers.iter().filter(|offer| offer.is_legal[lane] == YES).collect();
        let score = |offer| {
            notes.features(offer, lane).fold(0_i8, |sum, (row, column)| sum.saturating_add(weights.0[row][column]))
        };
        let mut chances: Vec<f32> = legal.iter().map(|offer| (f32::from(score(offer)) / UNIT).exp()).collect();
        let Some(drawn) = draw(&mut trial.rng, &mut chances) else { return NO_CHOICE };
        for (number, (offer, chance)) in legal.iter().zip(chances).enumerate() {
            let slope = f32::from(number == drawn) - chance;
            if slope.abs() >= LEAST_SLOPE {
                notes.features(offer, lane).for_each(|(row, column)| trial.slopes[row][column] += slope);
            }
        }
        legal[drawn].choice
    }
}

impl Guide for Trainee {
    fn visit(&mut self, lanes: &mut Lanes) -> bool {
        if (0..lanes.count()).any(|lane| lanes.is_diving(lane)) {
            return true;
        }
        for (lane, trial) in self.trials[self.in_lanes.clone()].iter_mut().enumerate() {
            if lanes.has_won(lane) {
                trial.cost = MOVE_COST * f32::from(lanes.moves(lane));
            }
        }
        self.in_lanes = self.in_lanes.end..self.trials.len().min(self.in_lanes.end + lanes.count());
        for (lane, trial) in self.trials[self.in_lanes.clone()].iter().enumerate() {
            lanes.start(lane, &trial.deal);
        }
        !self.in_lanes.is_empty()
    }

    #[inline(always)]
    fn choose<C: Cpu>(&mut self, position: &Position<C>, overview: &Overview<C>, are_free: Mask<C>) -> Bytes<C> {
        self.notes.offers.clear();
        self.notes.terms.clear();
        overview.offer_moves(position, &mut self.notes);
        let are_free = stored(are_free);
        let choices: [u8; MOST_LANES] =
            std::array::from_fn(|lane| if are_free[lane] == YES { self.draw(lane) } else { NO_CHOICE });
        Bytes::load(position.cpu, &choices)
    }
}

/// The offers of a position, written down for all lanes.
#[derive(Default)]
struct Notes {
    offers: Vec<Offer>,
    terms: Vec<(usize, Stored)>,
    source: usize,
    source_terms: Range<usize>,
}

struct Offer {
    choice: u8,
    is_legal: Stored,
    /// The parts of [`Notes::terms`] for its source and for itself.
    terms: [Range<usize>; 2],
}

impl Notes {
    #[inline(always)]
    fn write<C: Cpu>(&mut self, terms: &[Term<C>]) -> Range<usize> {
        self.terms.extend(terms.iter().map(|(table, entries)| (table.first_row, stored(*entries))));
        self.terms.len() - terms.len()..self.terms.len()
    }

    /// The weights that count for an offer in one lane.
    fn features(&self, offer: &Offer, lane: usize) -> impl Iterator<Item = Feature> {
        let terms = offer.terms.iter().flat_map(|part| &self.terms[part.clone()]);
        terms.filter_map(move |(row, entries)| Some((*row, entry_of(entries[lane])?)))
    }
}

impl<C: Cpu> Judge<C> for Notes {
    #[inline(always)]
    fn turn_to(&mut self, source: usize, terms: &[Term<C>]) {
        self.source = source;
        self.source_terms = self.write(terms);
    }

    #[inline(always)]
    fn offer(&mut self, way: Way, is_legal: Mask<C>, terms: &[Term<C>]) {
        let terms = [self.source_terms.clone(), self.write(terms)];
        self.offers.push(Offer { choice: way.choice(self.source), is_legal: stored(is_legal), terms });
    }
}

#[inline(always)]
fn stored<C: Cpu>(vector: Bytes<C>) -> Stored {
    let mut bytes = [0; MOST_LANES];
    vector.store(&mut bytes);
    bytes
}
