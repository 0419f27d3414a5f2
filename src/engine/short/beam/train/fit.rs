//! Fits a network to lessons.
//!
//! The guesses of a lesson give its positions chances, by a softmax. The loss is the negative logarithm of the chance
//! that a good position comes first. The numbers that tune this were found by trial.

use fastrand::Rng;

use super::super::features::{BIAS, FEATURES, OUTPUT, ROWS};
use super::super::network::{Network, UNITS, WEIGHT_SCALE};
use super::{GOOD, Lesson};
use crate::engine::core::cpu::accelerated;
use crate::engine::train::{Descent, Report, mean};

/// How often each lesson is drawn, on average.
const EPOCHS: usize = 12;
const LESSONS_A_ROUND: usize = 32;
const FIRST_RATE: f32 = 0.006;
const DECAY: f32 = 0.03;
/// The most that the weights of the features, and those of the units, are at first. They are random,
/// so that the units differ.
const FIRST_SIZES: [f32; 2] = [0.1, 0.3];
/// A position that pulls less than this is not worth the time of its gradient.
const LEAST_PULL: f32 = 0.002;
/// Keeps the chance of the good positions above zero.
const LEAST_EXPONENT: f32 = -60.0;

/// The rows of a [`Network`], for standard features.
type Weights = [[f32; UNITS]];

/// Shifts and scales each feature to about a mean of zero and a deviation of one, which speeds up the descent.
struct Standard {
    means: [f32; FEATURES],
    scales: [f32; FEATURES],
}

impl Standard {
    fn of(lessons: &[Lesson]) -> Standard {
        /// Keeps the scale of a rare feature moderate.
        const LEAST_DEVIATION: f32 = 0.3;
        // One position of each lesson is sample enough.
        let values = |at: usize| lessons.iter().map(move |lesson| f32::from(lesson[GOOD][at]));
        let mut means: [f32; FEATURES] = std::array::from_fn(|at| mean(values(at)));
        means[BIAS.first_row] = 0.0;
        let deviation = |at: usize| mean(values(at).map(|value| (value - means[at]).powi(2))).sqrt();
        Standard { means, scales: std::array::from_fn(|at| 1.0 / (deviation(at) + LEAST_DEVIATION)) }
    }

    #[inline(always)]
    fn apply(&self, features: &[u8; FEATURES]) -> [f32; FEATURES] {
        std::array::from_fn(|at| (f32::from(features[at]) - self.means[at]) * self.scales[at])
    }

    /// The network of integers that does on plain features what `weights` do on standard ones.
    fn network(&self, weights: &Weights) -> Network {
        let mut network = Network::zeros();
        for (at, (row, weights)) in network.0.iter_mut().zip(weights).enumerate() {
            let scale = self.scales.get(at).unwrap_or(&1.0) * WEIGHT_SCALE as f32;
            *row = weights.map(|weight| (weight * scale).round() as i16);
        }
        for unit in 0..UNITS {
            let shift: f32 = network.0.iter().zip(self.means).map(|(row, mean)| f32::from(row[unit]) * mean).sum();
            let bias = &mut network.0[BIAS.first_row][unit];
            *bias = bias.wrapping_sub(shift.round() as i32 as i16);
        }
        network
    }
}

pub(super) fn fit(lessons: &[Lesson], report: Report) -> Network {
    let standard = Standard::of(lessons);
    let mut rng = Rng::with_seed(0);
    let at_first = |number| FIRST_SIZES[usize::from(number / UNITS == OUTPUT.first_row)] * (2.0 * rng.f32() - 1.0);
    let mut parameters: Vec<f32> = (0..ROWS * UNITS).map(at_first).collect();
    let rounds = EPOCHS * lessons.len() / LESSONS_A_ROUND;
    let descent = Descent { rounds, first_rate: FIRST_RATE, decay: &|_| DECAY, figure: "loss" };
    descent.run(&mut parameters, report, |parameters, gradient| {
        mean((0..LESSONS_A_ROUND).map(|_| {
            let lesson = &lessons[rng.usize(..lessons.len())];
            accelerated!(learn(parameters.as_chunks().0, &standard, lesson, gradient.as_chunks_mut().0))
        }))
    });
    standard.network(parameters.as_chunks().0)
}

/// Gives the loss of a lesson, and adds to the `gradient`.
#[inline(always)]
fn learn(weights: &Weights, standard: &Standard, lesson: &Lesson, gradient: &mut Weights) -> f32 {
    let mut units = [[0.0_f32; UNITS]; size_of::<Lesson>() / FEATURES];
    for (units, features) in units.iter_mut().zip(lesson) {
        let mut sums = [0.0; UNITS];
        for (line, feature) in weights.iter().zip(standard.apply(features)) {
            add_scaled(&mut sums, line, feature);
        }
        *units = sums.map(|sum| sum.max(0.0));
    }
    let output = weights[OUTPUT.first_row];
    let guesses = units.map(|units| units.iter().zip(output).map(|(unit, weight)| unit * weight).sum::<f32>());
    let best = guesses.into_iter().fold(f32::MAX, f32::min);
    let chances = guesses.map(|guess| (best - guess).max(LEAST_EXPONENT).exp());
    let good: f32 = chances[..GOOD].iter().sum();
    let all: f32 = chances.iter().sum();
    for (place, (units, features)) in units.iter().zip(lesson).enumerate() {
        let pull = if place < GOOD { chances[place] / good } else { 0.0 } - chances[place] / all;
        if pull.abs() > LEAST_PULL {
            let pulls = std::array::from_fn(|unit| if units[unit] > 0.0 { pull * output[unit] } else { 0.0 });
            for (line, feature) in gradient.iter_mut().zip(standard.apply(features)) {
                add_scaled(line, &pulls, feature);
            }
            add_scaled(&mut gradient[OUTPUT.first_row], units, pull);
        }
    }
    (all / good).ln()
}

#[inline(always)]
fn add_scaled(sums: &mut [f32; UNITS], terms: &[f32; UNITS], factor: f32) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += term * factor;
    }
}
