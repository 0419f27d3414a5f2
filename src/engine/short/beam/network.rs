//! The small neural network that guesses how far a position is from a win. A guess is no bound, and nothing that is
//! proved rests on it.
//!
//! It has one hidden layer of rectified units, and integer weights, so every machine makes the same guesses. A file of
//! weights has a line for each feature, with its weight for each unit, and a last line with the weights of the units.

use std::sync::LazyLock;

use bytemuck::cast;
use wide::i16x16;

use super::features::{LAYER_FEATURES, POSITION_FEATURES};
use crate::engine::core::cpu::Cpu;
use crate::engine::core::vector::add_multiples;
use crate::game::{Count, Rules};

pub(super) const FEATURES: usize = LAYER_FEATURES + POSITION_FEATURES;
pub(super) const UNITS: usize = 32;
/// Each weight is its real value times this.
pub(super) const WEIGHT_SCALE: i32 = 256;
/// A guess that is higher by so much makes a position `e` times less likely to be on a shortest way.
pub(super) const GUESS_SCALE: i32 = WEIGHT_SCALE * WEIGHT_SCALE;

/// A number for each unit. Sums wrap, so only a finished one has to fit.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Sums(pub(super) [i16; UNITS]);

pub(super) struct Network {
    pub(super) of_features: [Sums; FEATURES],
    pub(super) of_units: Sums,
}

static FOR_MOVES: LazyLock<Network> = LazyLock::new(|| Network::parse(include_str!("weights/moves.txt")));
static FOR_CARDS: LazyLock<Network> = LazyLock::new(|| Network::parse(include_str!("weights/cards.txt")));

impl Network {
    pub(super) fn for_rules(rules: Rules) -> &'static Network {
        match rules.count() {
            Count::Moves => &FOR_MOVES,
            Count::Cards => &FOR_CARDS,
        }
    }

    fn parse(file: &str) -> Network {
        let mut weights = file.split_ascii_whitespace().map(|word| word.parse().expect("weights are small numbers"));
        let mut line = || Sums(std::array::from_fn(|_| weights.next().expect("the file has every weight")));
        Network { of_features: std::array::from_fn(|_| line()), of_units: line() }
    }

    /// What the features of a layer add to each unit.
    #[inline(always)]
    pub(super) fn sums_of_layer(&self, cpu: impl Cpu, features: &[i16; LAYER_FEATURES]) -> Sums {
        add(cpu, Sums::default(), &self.of_features[..LAYER_FEATURES], features)
    }

    /// The guess for a position: the lower, the better. Only differences between guesses have a meaning.
    #[inline(always)]
    pub(super) fn guess(&self, cpu: impl Cpu, of_layer: Sums, features: &[i16; POSITION_FEATURES]) -> i32 {
        let Sums(units) = add(cpu, of_layer, &self.of_features[LAYER_FEATURES..], features);
        let terms = units.iter().zip(&self.of_units.0).map(|(&sum, &weight)| i32::from(sum.max(0)) * i32::from(weight));
        terms.fold(0, i32::wrapping_add)
    }
}

#[inline(always)]
fn add(cpu: impl Cpu, Sums(sums): Sums, weights: &[Sums], features: &[i16]) -> Sums {
    type Vectors = [i16x16; UNITS / 16];
    let mut sums: Vectors = cast(sums);
    for (&Sums(weights), &feature) in weights.iter().zip(features) {
        for (sum, weights) in sums.iter_mut().zip(cast::<_, Vectors>(weights)) {
            *sum = add_multiples(cpu, *sum, weights, feature);
        }
    }
    Sums(cast(sums))
}
