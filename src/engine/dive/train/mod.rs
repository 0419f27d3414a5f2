//! Trains the weights of the dives by policy gradient.
//!
//! The trainee plays real dives, but draws each move by the softmax of the scores. Each deal is dived several times,
//! and the weights, which start at zero, are moved towards the draws of the dives that cost less than the rest.
//! Everything is seeded.

mod trainee;

use self::trainee::{Trainee, Trial, UNIT};
use super::lanes::Lanes;
use super::weights::{WEIGHTS, Weights};
use crate::engine::quick::TRAINING_DEALS;
use crate::engine::train::adam::Adam;
use crate::game::{Board, Deal, Rules};

const ROUNDS: u64 = 5000;
const DEALS_A_ROUND: usize = 64;
const DIVES_A_DEAL: usize = 8;
/// What a win costs for each of its moves, and what a failure costs. Even the longest win must cost less than a
/// failure, or the trainee learns to fail.
const MOVE_COST: f32 = 0.01;
const FAILURE_COST: f32 = 1.5;
const FIRST_RATE: f32 = 0.2;
/// How fast every weight shrinks, as a share of the rate. Without it, sums outgrow their bytes.
const DECAY: f32 = 0.0015;

/// The gradient of the cost of the trials, in which those of one deal follow one another.
fn gradient(trials: &[Trial]) -> Vec<f32> {
    let cost = |trial: &Trial| trial.moves_to_win.map_or(FAILURE_COST, |moves| MOVE_COST * f32::from(moves));
    let mut gradient = vec![0.0; WEIGHTS];
    for of_one_deal in trials.chunks(DIVES_A_DEAL) {
        let usual = of_one_deal.iter().map(cost).sum::<f32>() / DIVES_A_DEAL as f32;
        for trial in of_one_deal {
            let excess = cost(trial) - usual;
            gradient.iter_mut().zip(&trial.slopes).for_each(|(sum, slope)| *sum += excess * slope);
        }
    }
    gradient
}

/// The weights as a dive uses them.
fn rounded(weights: &[f32]) -> Weights {
    Weights::new(weights.iter().map(|weight| (weight * UNIT).round() as i8))
}

/// Trains the weights of the dives, and returns the text of their file.
/// `report` is given each round's number and the percentage of its dives that won.
pub fn train_dives(mut report: impl FnMut(u64, f32)) -> String {
    let mut weights = vec![0.0; WEIGHTS];
    let mut adam = Adam::new(WEIGHTS);
    let mut deals = TRAINING_DEALS.flat_map(Deal::new).map(|deal| deal.board(Rules::FREECELL));
    let mut seeds = 0..;
    for round in 0..ROUNDS {
        let boards: Vec<Board> = deals.by_ref().take(DEALS_A_ROUND).collect();
        let repeated = boards.iter().flat_map(|board| [board; DIVES_A_DEAL]);
        let mut trials: Vec<Trial> = repeated.zip(&mut seeds).map(|(board, seed)| Trial::new(board, seed)).collect();
        Lanes::run(Rules::FREECELL.cells(), &mut Trainee::new(&rounded(&weights), &mut trials));
        let rate = FIRST_RATE * (1.0 - round as f32 / ROUNDS as f32);
        for (weight, change) in weights.iter_mut().zip(adam.changes(&gradient(&trials), rate)) {
            *weight = (*weight + change) * (1.0 - rate * DECAY);
        }
        let wins = trials.iter().filter(|trial| trial.moves_to_win.is_some()).count();
        report(round, 100.0 * wins as f32 / trials.len() as f32);
    }
    rounded(&weights).to_text()
}
