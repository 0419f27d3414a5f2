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
use super::surcharges::Surcharges;
use super::weights::{self, FEATURES, TABLES, UNIT, Weights};
use super::{AttemptSpec, Manner, TRAINING_DEALS, Trees};
use crate::engine::strategy::Techniques;
use crate::engine::train::adam::Adam;
use crate::game::{Deal, Rules};

const DEALS_A_ROUND: u64 = 128;
const SEARCHES_A_DEAL: usize = 4;
/// What a failed search is taken to cost beyond its quota, in positions.
const FAILURE_COST: f32 = 60.0;
/// What a draw that leads to no new position costs, in positions.
const IDLE_COST: f32 = 0.4;
const FIRST_RATE: f32 = 0.04;
/// How fast every weight shrinks, as a share of the rate. Without it, sums outgrow their bytes.
const DECAY: f32 = 0.03;
/// How fast a weight forgets what it has learned apart from its row and column, as a share of the rate.
const FORGETTING: f32 = 0.15;

/// Scales how much worse than usual a search was, so that it weighs about as much as the credit for a single draw.
const EXCESS_DIVISOR: f32 = 4.0;
/// The deals of a round are split into so many shares, which threads work on side by side.
const SHARES: usize = 4;

/// What a set of weights is trained on.
#[derive(Clone, Copy)]
pub struct Course {
    /// The game that is played.
    pub rules: Rules,
    /// Whether the searches are sprints. Otherwise they are plain, since thorough ones gain nothing from training with
    /// their aids.
    pub is_sprint: bool,
    /// The positions of a search.
    pub quota: usize,
    /// How many times the weights are changed.
    pub rounds: u64,
}

/// The buffers for one share of a round's deals.
#[derive(Default)]
struct Workspace {
    trees: Trees,
    trainees: [Trainee; SEARCHES_A_DEAL],
    gradient: Vec<f32>,
}

/// Gives the mean cost of a deal, and adds the gradient of that cost to the workspace's.
fn study(workspace: &mut Workspace, weights: &Weights, course: Course, number: u64) -> f32 {
    let Course { rules, is_sprint, quota, .. } = course;
    let manner = if is_sprint { Manner::Sprint } else { Manner::Plain };
    let board = &Deal::new(number).expect("the training deals exist").board(rules);
    let spec =
        AttemptSpec { manner, techniques: Techniques::ALL, weights, board, quota, surcharges: &Surcharges::NONE };
    let mut wins = [false; SEARCHES_A_DEAL];
    let costs: [f32; SEARCHES_A_DEAL] = std::array::from_fn(|search| {
        let guide = &mut workspace.trainees[search];
        guide.seed(number * SEARCHES_A_DEAL as u64 + search as u64);
        let attempt = workspace.trees.search(guide, spec, None);
        wins[search] = attempt.plan.is_some();
        let positions = if wins[search] { attempt.positions as f32 } else { quota as f32 + FAILURE_COST };
        positions + IDLE_COST * guide.idle_draws() as f32
    });
    let mean = |costs: [f32; SEARCHES_A_DEAL]| costs.iter().sum::<f32>() / SEARCHES_A_DEAL as f32;
    // Square roots keep the rare long searches from drowning what the others teach.
    let usual = mean(costs.map(f32::sqrt));
    for ((cost, won), trainee) in costs.into_iter().zip(wins).zip(&mut workspace.trainees) {
        trainee.add_slopes(&mut workspace.gradient, (cost.sqrt() - usual) / EXCESS_DIVISOR, won, rules.columns());
    }
    mean(costs)
}

/// The groups of weights that can move together, so that a rare entry learns from its neighbours. First each weight
/// is a group of its own. Then each table has a group for each row, each column and each bit of a column's number.
fn groups() -> Vec<Vec<usize>> {
    let mut groups: Vec<Vec<usize>> = (0..FEATURES).map(|index| vec![index]).collect();
    for table in TABLES {
        let mut alike: BTreeMap<(&str, usize), Vec<usize>> = BTreeMap::new();
        for (row, column, feature) in table.entries() {
            let bits = (0..4).filter(|bit| (column >> bit) & 1 == 1).map(|bit| ("bit", bit));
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

/// Trains weights, and returns the text of their file.
/// `report` is given each round's number and its mean positions a deal.
pub fn train(course: Course, mut report: impl FnMut(u64, f32)) -> String {
    let rounds = course.rounds;
    let groups = groups();
    let mut weights: Vec<f32> = weights::NOVICE.iter().map(|weight| f32::from(weight) / UNIT).collect();
    let mut own_parts = vec![0.0; FEATURES];
    let mut adam = Adam::new(groups.len());
    let mut deals = TRAINING_DEALS.cycle();
    let mut workspaces: [Workspace; SHARES] = Default::default();
    for round in 0..rounds {
        let numbers: Vec<u64> = deals.by_ref().take(DEALS_A_ROUND as usize).collect();
        let in_use = rounded(&weights);
        let study_all = |(numbers, workspace): (&[u64], &mut Workspace)| {
            workspace.gradient = vec![0.0; FEATURES];
            numbers.iter().map(|&number| study(workspace, &in_use, course, number)).sum::<f32>()
        };
        // Fixed shares keep the order of the sums, and so the result, the same on any number of threads.
        let costs: Vec<f32> =
            numbers.par_chunks(numbers.len() / workspaces.len()).zip(&mut workspaces).map(study_all).collect();
        let gradient: Vec<f32> =
            (0..FEATURES).map(|index| workspaces.iter().map(|workspace| workspace.gradient[index]).sum()).collect();
        let by_group: Vec<f32> = groups.iter().map(|group| group.iter().map(|&index| gradient[index]).sum()).collect();
        let rate = FIRST_RATE * (1.0 - round as f32 / rounds as f32);
        let mut changes = adam.changes(&by_group, rate);
        // The first groups are the single weights.
        for (change, own) in changes.iter_mut().zip(&mut own_parts) {
            *change -= rate * FORGETTING * *own;
            *own += *change;
        }
        for (group, change) in groups.iter().zip(changes) {
            group.iter().for_each(|&index| weights[index] += change);
        }
        weights.iter_mut().for_each(|weight| *weight *= 1.0 - rate * DECAY);
        report(round, costs.iter().sum::<f32>() / numbers.len() as f32);
    }
    weights::to_text(&rounded(&weights))
}
