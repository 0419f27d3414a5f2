//! Fits a network to lessons, by gradient descent with Adam.
//!
//! The guesses of a lesson give its positions chances, by a softmax. The loss is the negative logarithm of the chance
//! that a good position comes first.

use super::super::network::{FEATURES, Network, Sums, UNITS, WEIGHT_SCALE};
use super::{Draws, GOOD, Lesson};
use crate::engine::core::cpu::accelerated;
use crate::engine::train::adam::Adam;

/// How often each lesson is drawn, on average.
const EPOCHS: usize = 12;
const LESSONS_A_STEP: usize = 32;
const FIRST_RATE: f32 = 0.006;
/// How fast every weight shrinks, as a share of the rate.
const DECAY: f32 = 0.03;
/// A position that pulls less than this is not worth the time of its gradient.
const LEAST_PULL: f32 = 0.002;

/// A line for each feature and a last one for the units, as in a file of weights.
type Weights = [[f32; UNITS]; FEATURES + 1];
const OF_UNITS: usize = FEATURES;
/// This feature is 1 in every position.
const BIAS: usize = 0;

/// Shifts and scales each feature to about a mean of zero and a deviation of one, which speeds up the descent.
struct Standard {
    means: [f32; FEATURES],
    scales: [f32; FEATURES],
}

impl Standard {
    fn of(lessons: &[Lesson]) -> Standard {
        /// Keeps the scale of a rare feature moderate.
        const LEAST_DEVIATION: f32 = 0.3;
        let mean = |value: &dyn Fn(&[u8; FEATURES]) -> f32| {
            lessons.iter().map(|lesson| value(&lesson[GOOD])).sum::<f32>() / lessons.len() as f32
        };
        let mut means: [f32; FEATURES] = std::array::from_fn(|at| mean(&|features| features[at].into()));
        means[BIAS] = 0.0;
        let deviation = |at: usize| mean(&|features| (f32::from(features[at]) - means[at]).powi(2)).sqrt();
        Standard { means, scales: std::array::from_fn(|at| 1.0 / (deviation(at) + LEAST_DEVIATION)) }
    }

    #[inline(always)]
    fn apply(&self, features: &[u8; FEATURES]) -> [f32; FEATURES] {
        std::array::from_fn(|at| (f32::from(features[at]) - self.means[at]) * self.scales[at])
    }

    /// The network of integers that does on plain features what `weights` do on standard ones.
    fn network(&self, weights: &Weights) -> Network {
        let rounded = |weight: f32| (weight * WEIGHT_SCALE as f32).round() as i16;
        let mut of_features: [Sums; FEATURES] =
            std::array::from_fn(|at| Sums(weights[at].map(|weight| rounded(weight * self.scales[at]))));
        for unit in 0..UNITS {
            let shift: f32 =
                of_features.iter().zip(self.means).map(|(line, mean)| f32::from(line.0[unit]) * mean).sum();
            of_features[BIAS].0[unit] = of_features[BIAS].0[unit].wrapping_sub(shift.round() as i32 as i16);
        }
        Network { of_features, of_units: Sums(weights[OF_UNITS].map(rounded)) }
    }
}

/// The fitted network, and its mean loss near the end.
pub(super) fn fit(lessons: &[Lesson]) -> (Network, f32) {
    let standard = Standard::of(lessons);
    let mut draws = Draws(0);
    let mut noise = |size: f32| size * (draws.below(2001) as f32 / 1000.0 - 1.0);
    let mut weights: Weights =
        std::array::from_fn(|line| std::array::from_fn(|_| noise(if line == OF_UNITS { 0.3 } else { 0.1 })));
    let mut adam = Adam::new(weights.as_flattened().len());
    let steps = EPOCHS * lessons.len() / LESSONS_A_STEP;
    let mut losses = Vec::new();
    for step in 0..steps {
        let mut gradient: Weights = [[0.0; UNITS]; FEATURES + 1];
        for _ in 0..LESSONS_A_STEP {
            let lesson = &lessons[draws.below(lessons.len())];
            losses.push(accelerated(
                #[inline(always)]
                || learn(&weights, &standard, lesson, &mut gradient),
            ));
        }
        let rate = FIRST_RATE * (1.0 - step as f32 / steps as f32);
        let changes = adam.changes(gradient.as_flattened(), rate);
        for (weight, change) in weights.as_flattened_mut().iter_mut().zip(changes) {
            *weight += change - rate * DECAY * *weight;
        }
    }
    let last_epoch = &losses[losses.len() - losses.len() / EPOCHS..];
    (standard.network(&weights), last_epoch.iter().sum::<f32>() / last_epoch.len() as f32)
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
    let guesses =
        units.map(|units| units.iter().zip(weights[OF_UNITS]).map(|(unit, weight)| unit * weight).sum::<f32>());
    let best = guesses.into_iter().fold(f32::MAX, f32::min);
    // The floor keeps the chance of the good positions above zero.
    let chances = guesses.map(|guess| (best - guess).max(-60.0).exp());
    let good: f32 = chances[..GOOD].iter().sum();
    let all: f32 = chances.iter().sum();
    for (place, (units, features)) in units.iter().zip(lesson).enumerate() {
        let pull = if place < GOOD { chances[place] / good } else { 0.0 } - chances[place] / all;
        if pull.abs() > LEAST_PULL {
            let pulls =
                std::array::from_fn(|unit| if units[unit] > 0.0 { pull * weights[OF_UNITS][unit] } else { 0.0 });
            for (line, feature) in gradient.iter_mut().zip(standard.apply(features)) {
                add_scaled(line, &pulls, feature);
            }
            add_scaled(&mut gradient[OF_UNITS], units, pull);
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
