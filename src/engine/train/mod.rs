//! The driver of training: see `docs/training.md`. Each search has a module `train`, which knows how to make a gradient
//! of its weights, and leaves the rest to a [`Descent`]. Everything is seeded, and no result depends on the threads.

mod course;

use std::ops::RangeInclusive;

pub use self::course::Course;
use crate::game::{Board, Deal, Rules};

/// The deals that are kept for training and tuning. No figure is reported on them.
pub(crate) const TRAINING_DEALS: RangeInclusive<u64> = 200_000_001..=300_000_000;

/// Is told now and then how training goes: a figure, and what it measures.
pub(super) type Report<'a> = &'a mut dyn FnMut(f32, &str);

/// The board of a training deal.
pub(super) fn board(number: u64, rules: Rules) -> Board {
    debug_assert!(TRAINING_DEALS.contains(&number));
    Deal::new(number).expect("the training deals exist").board(rules)
}

/// Gradient descent by Adam (Kingma and Ba, 2015), which scales each parameter's slope by its usual size.
pub(super) struct Descent<'a> {
    pub(super) rounds: usize,
    /// The size of the first step. It falls evenly to zero, so that the last rounds settle.
    pub(super) first_rate: f32,
    /// How fast the parameter of each number shrinks, as a share of the rate. Without it, sums outgrow their integers.
    pub(super) decay: &'a dyn Fn(usize) -> f32,
    /// What the figure of a round measures.
    pub(super) figure: &'a str,
}

impl Descent<'_> {
    /// The share of the newest slope in its running mean, and in that of its square. Both were found by trial.
    const MOMENTUM_SHARE: f32 = 0.2;
    const POWER_SHARE: f32 = 0.01;
    /// It is added to the usual size of each slope, and holds back the features that are too rare to learn from.
    const DAMPING: f32 = 1.0;
    const REPORTS: usize = 10;

    /// In each round, `study` is given the parameters. It adds the slopes of its cost to a gradient of zeros, and gives
    /// a figure, of which the means are reported.
    pub(super) fn run(self, parameters: &mut [f32], report: Report, mut study: impl FnMut(&[f32], &mut [f32]) -> f32) {
        let mut running_means = vec![(0.0, 0.0); parameters.len()];
        let mut figures = Vec::new();
        for round in 0..self.rounds {
            let mut gradient = vec![0.0; parameters.len()];
            figures.push(study(parameters, &mut gradient));
            let rate = self.first_rate * (1.0 - round as f32 / self.rounds as f32);
            // The mean of the squares starts from zero, and has come so far towards its true size.
            let warm_up = 1.0 - (1.0 - Self::POWER_SHARE).powi(round as i32 + 1);
            for (number, (slope, (momentum, power))) in gradient.into_iter().zip(&mut running_means).enumerate() {
                debug_assert!(slope.is_finite());
                *momentum += Self::MOMENTUM_SHARE * (slope - *momentum);
                *power += Self::POWER_SHARE * (slope * slope - *power);
                parameters[number] -= rate * *momentum / ((*power / warm_up).sqrt() + Self::DAMPING);
                parameters[number] *= 1.0 - rate * (self.decay)(number);
            }
            if figures.len() == self.rounds.div_ceil(Self::REPORTS) {
                report(mean(figures.drain(..)), self.figure);
            }
        }
    }
}

pub(super) fn mean(values: impl ExactSizeIterator<Item = f32>) -> f32 {
    let count = values.len();
    values.sum::<f32>() / count as f32
}
