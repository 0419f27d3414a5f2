//! Trains the weights of the dives by an evolution strategy, which needs to know nothing of how a dive works.
//!
//! The same deals are dived twice, with a random nudge added to the weights and with it taken off. The weights, which
//! start at zero, move towards the side that did better. That takes many dives, but they are cheap and the weights few.
//! The numbers that tune this were found by trial.

use fastrand::Rng;
use rayon::prelude::*;

use super::weights::{ROWS, TABLES, Weights};
use super::{Dives, schedule};
use crate::engine::core::vector::LANES;
use crate::engine::train::{Descent, Report, TRAINING_DEALS, board, mean};
use crate::game::{Board, Rules};

const NUDGES_A_ROUND: usize = 32;
const DEALS_A_NUDGE: usize = 256;
/// How far a nudge moves each weight, up or down.
const NUDGE: f32 = 3.0;
/// How many dives a deal gets, and what it costs if none wins, in the time of a move. That is about what such a deal
/// takes in a batch, with its further dives and searches. Its own moves do not count, or the dives learn to fail fast.
const DIVES_A_DEAL: usize = 8;
const FAILURE_COST: f32 = 1500.0;
/// The length that is expected of a win that the other searches find.
const USUAL_LENGTH: f32 = 90.0;
const FIRST_RATE: f32 = 1.0;
/// It keeps the sums within their bytes, and the weights of rare features near zero.
const DECAY: f32 = 0.0005;

pub(crate) fn train(rules: Rules, length_price: f32, rounds: usize, report: Report) -> String {
    let mut parameters = [0.0; ROWS * LANES];
    let mut deals = TRAINING_DEALS.cycle();
    let mut rng = Rng::with_seed(0);
    let descent = Descent { rounds, first_rate: FIRST_RATE, decay: &|_| DECAY, figure: "moves a deal" };
    descent.run(&mut parameters, report, |parameters, gradient| {
        let deals: Vec<Board> = deals.by_ref().take(DEALS_A_NUDGE).map(|deal| board(deal, rules)).collect();
        let nudges: [[f32; ROWS * LANES]; NUDGES_A_ROUND] =
            std::array::from_fn(|_| std::array::from_fn(|_| if rng.bool() { NUDGE } else { -NUDGE }));
        let costs_of = |nudge: &[f32; _]| {
            let nudged = |side: f32| Weights::rounded(|at| parameters[at] + side * nudge[at]);
            [1.0, -1.0].map(|side| cost(&nudged(side), &deals, length_price))
        };
        let costs: Vec<[f32; 2]> = nudges.par_iter().map(costs_of).collect();
        for (nudge, [added, taken_off]) in nudges.iter().zip(&costs) {
            gradient.iter_mut().zip(nudge).for_each(|(slope, nudge)| *slope += (added - taken_off) * nudge);
        }
        mean(costs.as_flattened().iter().copied())
    });
    Weights::rounded(|at| parameters[at]).to_text(TABLES)
}

/// The mean cost of the `deals`.
fn cost(weights: &Weights, deals: &[Board], length_price: f32) -> f32 {
    let cost = |Dives { positions, plan }| match plan {
        Some(plan) => positions as f32 + length_price * (plan.len() as f32 - USUAL_LENGTH),
        None => FAILURE_COST,
    };
    mean(schedule::run(deals, weights, DIVES_A_DEAL).map(cost))
}
