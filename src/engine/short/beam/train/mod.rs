//! Trains the beam's network by imitation.
//!
//! A wide beam solves some deals. Looking back from each win, it is known which positions were on a shortest way
//! through the beam. The network learns to put those before the other positions of their stage. Then a beam with the new
//! network solves more deals, and so on for a few generations. Everything is seeded.

mod fit;

use rayon::prelude::*;

use self::fit::fit;
use super::super::Puzzle;
use super::Beam;
use super::features::{LAYER_FEATURES, Scene};
use super::network::{FEATURES, Network, Sums, WEIGHT_SCALE};
use crate::budget::memory::MemoryPool;
use crate::engine::core::hash::mix;
use crate::engine::core::position::Position;
use crate::engine::core::table::Table;
use crate::engine::quick::TRAINING_DEALS;
use crate::engine::short::Ending;
use crate::game::{Count, Deal, Rules};

/// The deals of each generation, and the width of its beam.
const GENERATIONS: [(u64, usize); 3] = [(400, 100), (1000, 200), (2400, 400)];
/// The cells of the deals, in turn. Most have four, and the others teach what to do with less room.
const CELLS: [usize; 8] = [4, 4, 4, 3, 4, 4, 4, 2];
const MOST_DETOURS: usize = 100;

/// A lesson is some positions of one stage: first those on a shortest way, then others that the beam kept, and then
/// successors of kept ones, most of which it dropped.
const GOOD: usize = 4;
const KEPT: usize = 24;
const SUCCESSORS: usize = 12;
type Lesson = [[u8; FEATURES]; GOOD + KEPT + SUCCESSORS];

/// Seeded random numbers.
struct Draws(u64);

impl Draws {
    fn below(&mut self, end: usize) -> usize {
        self.0 += 1;
        mix(mix(self.0, 1), 2) as usize % end
    }

    fn one_of<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }
}

/// The file of weights for one way to `count`. It tells `report` the mean detours and the loss of each generation.
pub fn train_beam(count: Count, mut report: impl FnMut(f32, f32)) -> String {
    let mut network = novice();
    let mut first_deal = *TRAINING_DEALS.start();
    let mut lessons = Vec::new();
    for (generation, (deals, width)) in GENERATIONS.into_iter().enumerate() {
        // What the novice found is too poor to keep.
        if generation == 1 {
            lessons.clear();
        }
        let study = |number| study(&network, Rules::FREECELL.with_count(count), number, width);
        let studied: Vec<_> = (first_deal..first_deal + deals).into_par_iter().filter_map(study).collect();
        first_deal += deals;
        let mean_detours = studied.iter().map(|(detours, _)| *detours as f32).sum::<f32>() / studied.len() as f32;
        lessons.extend(studied.into_iter().flat_map(|(_, lessons)| lessons));
        let (fitted, loss) = fit(&lessons);
        network = fitted;
        report(mean_detours, loss);
    }
    let line = |Sums(weights): &Sums| weights.map(|weight| weight.to_string()).join(" ") + "\n";
    network.of_features.iter().chain([&network.of_units]).map(line).collect()
}

/// A network of one unit, which knows only that a low bound, few fixed cards and room are good.
fn novice() -> Network {
    const BIAS: (usize, f32) = (0, 20.0);
    const BOUND_OF_LAYER: (usize, f32) = (1, 2.0);
    const FIXED_CARDS: (usize, f32) = (13, 0.6);
    const REST_OF_BOUND: (usize, f32) = (LAYER_FEATURES, 2.0);
    const EMPTY_COLUMNS: (usize, f32) = (LAYER_FEATURES + 1, -2.0);
    const FREE_CELLS: (usize, f32) = (LAYER_FEATURES + 3, -1.8);
    let mut network = Network { of_features: [Sums::default(); FEATURES], of_units: Sums::default() };
    for (feature, weight) in [BIAS, BOUND_OF_LAYER, FIXED_CARDS, REST_OF_BOUND, EMPTY_COLUMNS, FREE_CELLS] {
        network.of_features[feature].0[0] = (weight * WEIGHT_SCALE as f32) as i16;
    }
    network.of_units.0[0] = WEIGHT_SCALE as i16;
    network
}

/// The detours of the win that a beam finds for a deal, if any, and a lesson from each stage.
fn study(network: &Network, rules: Rules, number: u64, width: usize) -> Option<(usize, Vec<Lesson>)> {
    let rules = rules.with_cells(CELLS[number as usize % CELLS.len()]).ok()?;
    let puzzle = &Puzzle::new(&Deal::new(number).ok()?.board(rules));
    let mut beam = Beam::with_network(network, puzzle, width, MOST_DETOURS);
    let pool = MemoryPool::new(u64::MAX);
    let Ending::Won(_) = std::iter::repeat_with(|| beam.advance(puzzle, &pool)).find_map(Result::transpose)?.ok()?
    else {
        return None;
    };

    // For each stage, the three kinds of position of a lesson.
    let mut stages = vec![[const { Vec::new() }; 3]; beam.stage + 1];
    let mut on_shortest_way = Table::default();
    for &(position, kept) in beam.kept.iter().rev() {
        let stage = usize::from(kept.how);
        let mut is_good = puzzle.start.is_won(position);
        puzzle.start.all_macro_moves(position, |chosen| {
            let next = puzzle.start.play(position, chosen);
            let next_stage = stage + chosen.detours();
            if on_shortest_way.get(next) == Some(next_stage) {
                is_good = true;
            } else if let Some([_, _, successors]) = stages.get_mut(next_stage) {
                successors.push(next);
            }
        });
        if is_good {
            on_shortest_way.insert(position, stage);
        }
        stages[stage][usize::from(!is_good)].push(position);
    }

    let mut draws = Draws(number << 20);
    let is_telling = |[good, kept, successors]: &&[Vec<Position>; 3]| {
        !good.is_empty() && !successors.is_empty() && kept.len() >= (2 * good.len()).max(width / 2)
    };
    let lesson = |kinds: &[Vec<Position>; 3]| -> Lesson {
        let kind_at = |place| usize::from(place >= GOOD) + usize::from(place >= GOOD + KEPT);
        std::array::from_fn(|place| features_of(puzzle, draws.one_of(&kinds[kind_at(place)])))
    };
    Some((beam.stage, stages.iter().filter(is_telling).map(lesson).collect()))
}

fn features_of(puzzle: &Puzzle, position: Position) -> [u8; FEATURES] {
    let (scene, of_layer) = Scene::new(puzzle, position.fixed(), position.home());
    let bound = puzzle.bound.burden(&puzzle.start, &scene.outline, position).detours;
    let of_position = scene.features(puzzle, &puzzle.start.sight(position, scene.outline.hidden), bound);
    let mut features = [0; FEATURES];
    features[..LAYER_FEATURES].copy_from_slice(&of_layer.map(|feature| feature as u8));
    features[LAYER_FEATURES..].copy_from_slice(&of_position.map(|feature| feature as u8));
    features
}
