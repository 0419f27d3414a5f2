//! Trains the quick search's weights by policy gradient.
//!
//! The trainee runs the real search, but draws each move from the best few by the softmax of their
//! scores. Each deal is searched several times, and the weights are moved towards the draws of the
//! searches that needed fewer positions than the rest. In a search that wins, they also move towards
//! the draws on the way to the win, and away from the others. Everything is seeded.

mod trainee;

use std::collections::BTreeMap;

use rayon::prelude::*;

use self::trainee::Trainee;
use super::floors::Shake;
use super::weights::{self, FEATURES, TABLES, UNIT, Weights};
use super::{TRAINING_DEALS, Task, Trees};
use crate::game::{Deal, Rules};

const DEALS_A_ROUND: u64 = 128;
const SEARCHES_A_DEAL: usize = 4;
/// What a failed search is taken to cost beyond its budget, in positions.
const FAILURE_COST: f32 = 60.0;
/// What a draw that leads to no new position costs, in positions.
const IDLE_COST: f32 = 0.4;
const FIRST_RATE: f32 = 0.04;
/// How fast every weight shrinks, as a share of the rate. Without it, sums outgrow their bytes.
const DECAY: f32 = 0.03;
/// How fast a weight forgets what it has learned apart from its row and column, as a share of the rate.
const FORGETTING: f32 = 0.15;

/// The buffers for one share of a round's deals.
#[derive(Default)]
struct Desk {
    trees: Trees,
    trainees: [Trainee; SEARCHES_A_DEAL],
    gradient: Vec<f32>,
}

/// Gives the mean cost of a deal, and adds the gradient of that cost to the desk's.
fn study(desk: &mut Desk, weights: &Weights, rules: Rules, budget: usize, number: u64) -> f32 {
    let board = &Deal::new(number).expect("the training deals exist").board(rules);
    let task = Task { weights, board, budget, shake: Shake::NONE };
    let mut wins = [false; SEARCHES_A_DEAL];
    let costs: [f32; SEARCHES_A_DEAL] = std::array::from_fn(|search| {
        let guide = &mut desk.trainees[search];
        guide.seed(number * SEARCHES_A_DEAL as u64 + search as u64);
        let attempt = desk.trees.search(guide, task);
        wins[search] = attempt.plan.is_some();
        let positions = if wins[search] { attempt.positions as f32 } else { budget as f32 + FAILURE_COST };
        positions + IDLE_COST * guide.idle_draws() as f32
    });
    let mean = |costs: [f32; SEARCHES_A_DEAL]| costs.iter().sum::<f32>() / SEARCHES_A_DEAL as f32;
    // Square roots keep the rare long searches from drowning what the others teach.
    let usual = mean(costs.map(f32::sqrt));
    for ((cost, won), trainee) in costs.into_iter().zip(wins).zip(&mut desk.trainees) {
        trainee.add_slopes(&mut desk.gradient, (cost.sqrt() - usual) / 4.0, won, rules.columns());
    }
    mean(costs)
}

/// Adam (Kingma and Ba, 2015): steps along the gradient, scaled for each parameter by its usual size.
struct Adam {
    momentum: Vec<f32>,
    power: Vec<f32>,
    steps: i32,
}

impl Adam {
    fn new(parameters: usize) -> Adam {
        Adam { momentum: vec![0.0; parameters], power: vec![0.0; parameters], steps: 0 }
    }

    fn step(&mut self, gradient: &[f32], rate: f32) -> Vec<f32> {
        self.steps += 1;
        let warm_up = 1.0 - 0.99_f32.powi(self.steps);
        let parameters = gradient.iter().zip(&mut self.momentum).zip(&mut self.power);
        parameters
            .map(|((slope, momentum), power)| {
                *momentum = 0.8 * *momentum + 0.2 * slope;
                *power = 0.99 * *power + 0.01 * slope * slope;
                // The added 1 holds back the weights of features that are too rare to learn from.
                -rate * *momentum / ((*power / warm_up).sqrt() + 1.0)
            })
            .collect()
    }
}

/// Each weight, and each row, column and bit of a column's number in a table, as a group of weights that
/// can move together, so that a rare entry learns from its neighbours.
fn groups() -> Vec<Vec<usize>> {
    let mut groups: Vec<Vec<usize>> = (0..FEATURES).map(|index| vec![index]).collect();
    for table in TABLES {
        let mut alike: BTreeMap<(&str, usize), Vec<usize>> = BTreeMap::new();
        for (row, column, feature) in table.entries() {
            let bits = (0..4).filter(|bit| column >> bit & 1 == 1).map(|bit| ("bit", bit));
            for likeness in [("row", row), ("column", column)].into_iter().chain(bits) {
                alike.entry(likeness).or_default().push(feature.index());
            }
        }
        groups.extend(alike.into_values());
    }
    groups
}

/// The weights as the search uses them.
fn rounded(weights: &[f32]) -> Weights {
    Weights::from_fn(|index| (weights[index] * UNIT).round() as i8)
}

/// Trains weights for `rules` on searches of `budget` positions, and returns the text of their file.
/// `report` is given each round's number and its mean positions a deal.
pub fn train(rules: Rules, budget: usize, rounds: u64, mut report: impl FnMut(u64, f32)) -> String {
    let groups = groups();
    let mut weights: Vec<f32> = weights::NOVICE.iter().map(|weight| f32::from(weight) / UNIT).collect();
    let mut own_parts = vec![0.0; FEATURES];
    let mut adam = Adam::new(groups.len());
    let mut deals = TRAINING_DEALS.cycle();
    let mut desks: [Desk; 4] = Default::default();
    for round in 0..rounds {
        let numbers: Vec<u64> = deals.by_ref().take(DEALS_A_ROUND as usize).collect();
        let in_use = rounded(&weights);
        let study_all = |(numbers, desk): (&[u64], &mut Desk)| {
            desk.gradient = vec![0.0; FEATURES];
            numbers.iter().map(|&number| study(desk, &in_use, rules, budget, number)).sum::<f32>()
        };
        // Fixed shares keep the order of the sums, and so the result, the same on any number of threads.
        let costs: Vec<f32> = numbers.par_chunks(numbers.len() / desks.len()).zip(&mut desks).map(study_all).collect();
        let gradient: Vec<f32> =
            (0..FEATURES).map(|index| desks.iter().map(|desk| desk.gradient[index]).sum()).collect();
        let by_group: Vec<f32> = groups.iter().map(|group| group.iter().map(|&index| gradient[index]).sum()).collect();
        let rate = FIRST_RATE * (1.0 - round as f32 / rounds as f32);
        let mut steps = adam.step(&by_group, rate);
        // The first groups are the single weights.
        for (step, own) in steps.iter_mut().zip(&mut own_parts) {
            *step -= rate * FORGETTING * *own;
            *own += *step;
        }
        for (group, step) in groups.iter().zip(steps) {
            group.iter().for_each(|&index| weights[index] += step);
        }
        weights.iter_mut().for_each(|weight| *weight *= 1.0 - rate * DECAY);
        report(round, costs.iter().sum::<f32>() / numbers.len() as f32);
    }
    weights::to_text(&rounded(&weights))
}
