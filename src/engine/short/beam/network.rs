//! The small neural network that guesses how far a position is from a win. A guess is no bound, and nothing that is
//! proved rests on it.
//!
//! It has one hidden layer of rectified units, and integer weights, so every machine makes the same guesses.

use std::sync::LazyLock;

use bytemuck::cast;
use wide::i16x16;

use super::features::{FEATURES, LAYER_FEATURES, OUTPUT, POSITION_FEATURES, ROWS, TABLES};
use crate::engine::core::cpu::Cpu;
use crate::engine::core::vector::add_multiples;
use crate::engine::core::weights::Weights;
use crate::game::{Count, Rules};

pub(super) const UNITS: usize = 32;
/// Each weight is its real value times this.
pub(super) const WEIGHT_SCALE: i32 = 256;
/// A guess that is higher by so much makes a position `e` times less likely to be on a shortest way.
pub(super) const GUESS_SCALE: i32 = WEIGHT_SCALE * WEIGHT_SCALE;

/// A number for each unit. Sums wrap, so only a finished one has to fit.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Sums([i16; UNITS]);

/// A row for each feature, with its weight for each unit.
pub(super) type Network = Weights<i16, ROWS, UNITS>;

static FOR_MOVES: LazyLock<Network> = LazyLock::new(|| Network::parse(TABLES, include_str!("weights/moves.txt")));
static FOR_CARDS: LazyLock<Network> = LazyLock::new(|| Network::parse(TABLES, include_str!("weights/cards.txt")));
static ROOMLESS: LazyLock<Network> = LazyLock::new(|| Network::parse(TABLES, include_str!("weights/roomless.txt")));

impl Network {
    pub(super) fn for_rules(rules: Rules) -> &'static Network {
        match rules.count() {
            _ if rules.is_roomless() => &ROOMLESS,
            Count::Moves => &FOR_MOVES,
            Count::Cards => &FOR_CARDS,
        }
    }

    /// What the features of a layer add to each unit.
    #[inline(always)]
    pub(super) fn sums_of_layer(&self, cpu: impl Cpu, features: &[i16; LAYER_FEATURES]) -> Sums {
        add(cpu, Sums::default(), &self.0[..LAYER_FEATURES], features)
    }

    /// The guess for a position: the lower, the better. Only differences between guesses have a meaning.
    #[inline(always)]
    pub(super) fn guess(&self, cpu: impl Cpu, of_layer: Sums, features: &[i16; POSITION_FEATURES]) -> i32 {
        let Sums(units) = add(cpu, of_layer, &self.0[LAYER_FEATURES..FEATURES], features);
        let output = &self.0[OUTPUT.first_row];
        let terms = units.iter().zip(output).map(|(&sum, &weight)| i32::from(sum.max(0)) * i32::from(weight));
        terms.fold(0, i32::wrapping_add)
    }
}

#[inline(always)]
fn add(cpu: impl Cpu, Sums(sums): Sums, weights: &[[i16; UNITS]], features: &[i16]) -> Sums {
    type Vectors = [i16x16; UNITS / 16];
    let mut sums: Vectors = cast(sums);
    for (&weights, &feature) in weights.iter().zip(features) {
        for (sum, weights) in sums.iter_mut().zip(cast::<_, Vectors>(weights)) {
            *sum = add_multiples(cpu, *sum, weights, feature);
        }
    }
    Sums(cast(sums))
}
