//! Trains the quick search's weights by policy gradient.
//!
//! The trainee runs the real search, but draws each move from the best few by the softmax of their
//! scores. Each deal is searched several times, and the weights are moved towards the draws of the
//! searches that needed fewer positions than the rest. In a search that wins, they also move towards
//! the draws on the way to the win, and away from the others. The numbers that tune this were found by trial.

mod trainee;

use std::collections::BTreeMap;

use rayon::prelude::*;

use self::trainee::{Trainee, UNIT};
use super::surcharges::Surcharges;
use super::weights::{NOVICE, ROWS, TABLES, Weights};
use super::{AttemptSpec, Manner, Trees};
use crate::engine::core::vector::LANES;
use crate::engine::strategy::Techniques;
use crate::engine::train::{Descent, Report, TRAINING_DEALS, board, mean};
use crate::game::Rules;

const DEALS_A_ROUND: usize = 128;
const SEARCHES_A_DEAL: usize = 4;
/// What a failed search is taken to cost beyond its quota, in positions.
const FAILURE_COST: f32 = 60.0;
/// What a draw that leads to no new position costs, in positions.
const IDLE_COST: f32 = 0.4;
/// Scales how much worse than usual a search was, so that it weighs about as much as the credit for a single draw.
const EXCESS_DIVISOR: f32 = 4.0;
const FIRST_RATE: f32 = 0.04;
const DECAY: f32 = 0.03;
/// The further decay of what a weight has learned apart from its row and column.
const FORGETTING: f32 = 0.15;

/// Weights that move together, so that a rare entry learns from its neighbours. Each group has a parameter, and a
/// weight is the sum of those of its groups. Weights are numbered row by row.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Group {
    Single(usize),
    Row(usize),
    /// A column of the table of this name.
    Column(&'static str, usize),
    /// The columns of a table whose numbers have this bit.
    Bit(&'static str, u32),
}

pub(crate) fn train(rules: Rules, is_sprint: bool, quota: usize, rounds: usize, report: Report) -> String {
    let manner = if is_sprint { Manner::Sprint } else { Manner::Plain };
    let (groups, members): (Vec<Group>, Vec<Vec<usize>>) = groups().into_iter().unzip();
    // A novice's weights are the same all along a row.
    let at_first = |&group| if let Group::Row(row) = group { f32::from(NOVICE.0[row][0]) / UNIT } else { 0.0 };
    let mut parameters: Vec<f32> = groups.iter().map(at_first).collect();
    let decay = &|number: usize| if let Group::Single(_) = groups[number] { DECAY + FORGETTING } else { DECAY };
    let mut deals = TRAINING_DEALS.cycle();
    let descent = Descent { rounds, first_rate: FIRST_RATE, decay, figure: "positions a deal" };
    descent.run(&mut parameters, report, |parameters, by_group| {
        let weights = &rounded(parameters, &members);
        let numbers: Vec<u64> = deals.by_ref().take(DEALS_A_ROUND).collect();
        let study = |workspace: &mut Workspace, number| {
            let board = &board(number, rules);
            let (techniques, surcharges) = (Techniques::ALL, &Surcharges::NONE);
            workspace.study(AttemptSpec { manner, techniques, weights, board, quota, surcharges }, number)
        };
        let studies: Vec<(f32, Vec<_>)> = numbers.into_par_iter().map_init(Workspace::default, study).collect();
        let by_weight: Vec<f32> = (0..ROWS * LANES).map(|at| studies.iter().map(|study| study.1[at]).sum()).collect();
        for (slope, members) in by_group.iter_mut().zip(&members) {
            *slope = members.iter().map(|&at| by_weight[at]).sum();
        }
        mean(studies.iter().map(|&(cost, _)| cost))
    });
    rounded(&parameters, &members).to_text(TABLES)
}

fn groups() -> BTreeMap<Group, Vec<usize>> {
    let mut groups: BTreeMap<Group, Vec<usize>> = BTreeMap::new();
    for table in TABLES {
        for (row, column) in table.features() {
            let at = row * LANES + column;
            let bits = (0..LANES.ilog2()).filter(|bit| (column >> bit) & 1 == 1).map(|bit| Group::Bit(table.name, bit));
            for group in bits.chain([Group::Single(at), Group::Row(row), Group::Column(table.name, column)]) {
                groups.entry(group).or_default().push(at);
            }
        }
    }
    groups
}

/// The weights as the search uses them.
fn rounded(parameters: &[f32], members: &[Vec<usize>]) -> Weights {
    let mut sums = [0.0; ROWS * LANES];
    for (parameter, members) in parameters.iter().zip(members) {
        members.iter().for_each(|&at| sums[at] += parameter);
    }
    Weights::rounded(|at| sums[at] * UNIT)
}

/// The buffers of one thread.
#[derive(Default)]
struct Workspace {
    trees: Trees,
    trainees: [Trainee; SEARCHES_A_DEAL],
}

impl Workspace {
    /// Gives the mean cost of the searches of the deal of this `number`, and the gradient of that cost.
    fn study(&mut self, spec: AttemptSpec, number: u64) -> (f32, Vec<f32>) {
        let results: [(f32, bool); SEARCHES_A_DEAL] = std::array::from_fn(|search| {
            let guide = &mut self.trainees[search];
            guide.rng.seed(number * SEARCHES_A_DEAL as u64 + search as u64);
            let attempt = self.trees.search(guide, spec, None);
            let won = attempt.plan.is_some();
            let positions = if won { attempt.positions as f32 } else { spec.quota as f32 + FAILURE_COST };
            (positions + IDLE_COST * guide.idle_draws() as f32, won)
        });
        // Square roots keep the rare long searches from drowning what the others teach.
        let usual = mean(results.iter().map(|(cost, _)| cost.sqrt()));
        let mut gradient = vec![0.0; ROWS * LANES];
        for ((cost, won), trainee) in results.into_iter().zip(&self.trainees) {
            trainee.add_slopes(&mut gradient, (cost.sqrt() - usual) / EXCESS_DIVISOR, won);
        }
        (mean(results.iter().map(|&(cost, _)| cost)), gradient)
    }
}
