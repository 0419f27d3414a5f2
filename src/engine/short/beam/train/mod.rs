//! Trains the beam's network by imitation.
//!
//! A wide beam solves some deals. Looking back from each win, it is known which positions were on a shortest way
//! through the beam. The network learns to put those before the other positions of their stage. Then a beam with the new
//! network solves more deals, and so on for a few generations.

mod fit;

use fastrand::Rng;
use rayon::prelude::*;

use self::fit::fit;
use super::super::Puzzle;
use super::Beam;
use super::features::{self as table, FEATURES, LAYER_FEATURES, Scene};
use super::network::{Network, WEIGHT_SCALE};
use crate::budget::memory::MemoryPool;
use crate::engine::core::position::Position;
use crate::engine::core::table::Table;
use crate::engine::short::Ending;
use crate::engine::train::{Report, TRAINING_DEALS, board, mean};
use crate::game::{Rules, Variant};

/// The deals of each generation, as a percentage of the first one's, and the width of its beam.
const GENERATIONS: [(usize, usize); 3] = [(100, 100), (250, 200), (600, 400)];
/// The cells of the deals, in turn. Most have four, and the others teach what to do with less room.
const CELLS: [usize; 8] = [4, 4, 4, 3, 4, 4, 4, 2];
/// The games of the roomless deals, in turn.
const ROOMLESS_GAMES: [Variant; 2] = [Variant::BakersDozen, Variant::GoodMeasure];
/// More than any win needs.
const MOST_DETOURS: usize = 100;

/// A lesson is some positions of one stage: first those on a shortest way, then others that the beam kept, and then
/// successors of kept ones, most of which it dropped.
const GOOD: usize = 4;
const KEPT: usize = 24;
const SUCCESSORS: usize = 12;
type Lesson = [[u8; FEATURES]; GOOD + KEPT + SUCCESSORS];

pub(crate) fn train_beam(rules: Rules, first_deals: usize, report: Report) -> String {
    let mut network = novice(rules);
    let mut deals = TRAINING_DEALS.cycle();
    let mut lessons = Vec::new();
    for (generation, (percentage, width)) in GENERATIONS.into_iter().enumerate() {
        // What the novice found is too poor to keep.
        if generation == 1 {
            lessons.clear();
        }
        let numbers: Vec<u64> = deals.by_ref().take(first_deals * percentage / 100).collect();
        let study = |number| study(&network, varied(rules, number), number, width);
        let studied: Vec<_> = numbers.into_par_iter().filter_map(study).collect();
        report(mean(studied.iter().map(|&(detours, _)| detours as f32)), "detours a deal");
        lessons.extend(studied.into_iter().flat_map(|(_, lessons)| lessons));
        network = fit(&lessons, report);
    }
    network.to_text(table::TABLES)
}

/// The rules for the deal of this number, among those that share the network of `rules`.
fn varied(rules: Rules, number: u64) -> Rules {
    if rules.is_roomless() {
        Rules::of(ROOMLESS_GAMES[number as usize % ROOMLESS_GAMES.len()])
    } else {
        rules.with_cells(CELLS[number as usize % CELLS.len()]).expect("any game can have so many cells")
    }
}

/// A network of one unit, which knows only that a low bound, few fixed cards and room are good. The first row of each
/// of these tables is the plain count, and the bias keeps the unit above zero.
fn novice(rules: Rules) -> Network {
    let mut network = Network::zeros();
    for (table, weight) in [
        (table::BIAS, 20.0),
        (table::LAYER_DETOURS, 2.0),
        (table::FURTHER_DETOURS, 2.0),
        (table::FIXED, 0.6),
        (table::EMPTY_COLUMNS, if rules.is_roomless() { 0.0 } else { -2.0 }),
        (table::FREE_CELLS, -1.8),
        (table::OUTPUT, 1.0),
    ] {
        network.0[table.first_row][0] = (weight * WEIGHT_SCALE as f32) as i16;
    }
    network
}

/// The detours of the win that a beam finds for a deal, if any, and a lesson from each stage.
fn study(network: &Network, rules: Rules, number: u64, width: usize) -> Option<(usize, Vec<Lesson>)> {
    let puzzle = &Puzzle::new(&board(number, rules));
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
        let stage = usize::from(kept.how.stage);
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

    let mut rng = Rng::with_seed(number);
    let is_telling = |[good, kept, successors]: &&[Vec<Position>; 3]| {
        !good.is_empty() && !successors.is_empty() && kept.len() >= (2 * good.len()).max(width / 2)
    };
    let lesson = |kinds: &[Vec<Position>; 3]| -> Lesson {
        std::array::from_fn(|place| {
            let kind = &kinds[usize::from(place >= GOOD) + usize::from(place >= GOOD + KEPT)];
            features_of(puzzle, kind[rng.usize(..kind.len())])
        })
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
