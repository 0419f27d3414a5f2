//! Trains the quick search's weights by policy gradient.
//!
//! The trainee runs the real search, but draws each move from the best few by the softmax of their
//! scores. Each deal is searched several times, and the weights are moved towards the draws of the
//! searches that needed fewer positions than the rest. Everything is seeded.

use std::cell::RefCell;
use std::ops::{Add, RangeInclusive, Sub};

use rayon::prelude::*;

use super::guide::Guide;
use super::play::Dig;
use super::weights::{self, FEATURES, Feature, TABLES, UNIT};
use super::{STANDARD_COLUMNS, Tree, mix};
use crate::game::deal::Deal;
use crate::rules::Rules;

/// Deals kept for training, on which no figure is reported.
const TRAINING_DEALS: RangeInclusive<u64> = 200_000_001..=300_000_000;
const DEALS_A_ROUND: u64 = 128;
const SEARCHES_A_DEAL: u64 = 4;
const BUDGET: usize = 200;
/// What a failed search is taken to cost, in positions.
const FAILURE_COST: f32 = 260.0;
/// Moves further down the queue than this are too unlikely to matter.
const CANDIDATES: usize = 8;
const FIRST_RATE: f32 = 0.02;
/// How fast a weight forgets what it has learned apart from its row and column, as a share of the rate.
const FORGETTING: f32 = 0.15;

/// How a traced score was made.
#[derive(Clone, Copy)]
enum Origin {
    Weight(u32),
    Sum(u32, u32),
    Difference(u32, u32),
    Constant,
}

/// Every score of one search, each with the slope of the draws' log-likelihood against it.
type Tape = RefCell<Vec<(Origin, f32)>>;

#[derive(Clone, Copy)]
struct Traced<'a> {
    value: f32,
    place: u32,
    tape: &'a Tape,
}

impl<'a> Traced<'a> {
    fn record(tape: &'a Tape, value: f32, origin: Origin) -> Traced<'a> {
        let mut entries = tape.borrow_mut();
        entries.push((origin, 0.0));
        Traced { value, place: entries.len() as u32 - 1, tape }
    }
}

impl Add for Traced<'_> {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Traced::record(self.tape, self.value + other.value, Origin::Sum(self.place, other.place))
    }
}

impl Sub for Traced<'_> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Traced::record(self.tape, self.value - other.value, Origin::Difference(self.place, other.place))
    }
}

struct Trainee<'a> {
    weights: &'a [f32],
    tape: &'a Tape,
    /// Sorted, with the best move last.
    queue: Vec<(f32, u32, Dig)>,
    random: u64,
}

impl<'a> Guide for Trainee<'a> {
    type Score = Traced<'a>;

    fn weight(&self, feature: Feature) -> Traced<'a> {
        Traced::record(self.tape, self.weights[feature.index()], Origin::Weight(feature.index() as u32))
    }

    fn constant(&self, value: i32) -> Traced<'a> {
        Traced::record(self.tape, value as f32 / UNIT, Origin::Constant)
    }

    fn clear(&mut self) {
        self.queue.clear();
        self.tape.borrow_mut().clear();
    }

    fn push(&mut self, score: Traced<'a>, dig: Dig) {
        let place = self.queue.partition_point(|&(other, ..)| other >= score.value);
        self.queue.insert(place, (score.value, score.place, dig));
    }

    fn pop(&mut self) -> Option<Dig> {
        let &(best, ..) = self.queue.last()?;
        let first = self.queue.len().saturating_sub(CANDIDATES);
        let candidates = &self.queue[first..];
        let odds: [f32; CANDIDATES] =
            std::array::from_fn(|i| candidates.get(i).map_or(0.0, |entry| (best - entry.0).exp()));
        let total: f32 = odds.iter().sum();
        self.random += 1;
        let mut ticket = (mix(mix(self.random, 0), self.random) >> 40) as f32 / (1 << 24) as f32 * total;
        let drawn = odds.iter().position(|odds| {
            ticket -= odds;
            ticket < 0.0
        });
        let drawn = drawn.unwrap_or(candidates.len() - 1);
        let mut tape = self.tape.borrow_mut();
        for (i, &(_, place, _)) in candidates.iter().enumerate() {
            tape[place as usize].1 += odds[i] / total - f32::from(i == drawn);
        }
        Some(self.queue.remove(first + drawn).2)
    }
}

/// The slope of the log-likelihood against each weight, by running the tape backwards.
fn slopes(tape: &mut Vec<(Origin, f32)>) -> Vec<f32> {
    let mut slopes = vec![0.0; FEATURES];
    while let Some((origin, slope)) = tape.pop() {
        match origin {
            _ if slope == 0.0 => {}
            Origin::Weight(index) => slopes[index as usize] += slope,
            Origin::Sum(left, right) => {
                tape[left as usize].1 += slope;
                tape[right as usize].1 += slope;
            }
            Origin::Difference(left, right) => {
                tape[left as usize].1 += slope;
                tape[right as usize].1 -= slope;
            }
            Origin::Constant => {}
        }
    }
    slopes
}

/// The mean cost of a deal, and the gradient of that cost.
fn study(tree: &mut Tree<STANDARD_COLUMNS>, weights: &[f32], rules: Rules, number: u64) -> (f32, Vec<f32>) {
    let board = Deal::new(number).expect("the training deals exist").board(rules);
    let tape = Tape::default();
    let mut trainee = Trainee { weights, tape: &tape, queue: Vec::new(), random: number << 24 };
    let searches: Vec<(f32, Vec<f32>)> = (0..SEARCHES_A_DEAL)
        .map(|_| {
            let attempt = tree.search(&mut trainee, &board, BUDGET, 0);
            let cost = if attempt.plan.is_some() { attempt.positions as f32 } else { FAILURE_COST };
            (cost, slopes(&mut tape.borrow_mut()))
        })
        .collect();
    let mean = |of: fn(f32) -> f32| searches.iter().map(|search| of(search.0)).sum::<f32>() / searches.len() as f32;
    // Square roots keep the rare long searches from drowning what the others teach.
    let usual = mean(f32::sqrt);
    let mut gradient = vec![0.0; FEATURES];
    for (cost, slopes) in &searches {
        add_scaled(&mut gradient, slopes, (cost.sqrt() - usual) / 4.0);
    }
    (mean(|cost| cost), gradient)
}

fn add_scaled(sum: &mut [f32], term: &[f32], factor: f32) {
    sum.iter_mut().zip(term).for_each(|(sum, term)| *sum += factor * term);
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

/// Each weight, each row and each column of a table as a group of weights that can move together,
/// so that a rare entry learns from its neighbours.
fn groups() -> Vec<Vec<usize>> {
    let mut groups: Vec<Vec<usize>> = (0..FEATURES).map(|index| vec![index]).collect();
    for table in TABLES {
        let entries: Vec<usize> = table.range().collect();
        groups.extend(entries.chunks(table.columns()).map(<[usize]>::to_vec));
        groups.extend((0..table.columns()).map(|column| table.range().skip(column).step_by(table.columns()).collect()));
    }
    // The rows of this table are sets of bits, and each bit is a group too.
    let outlook = weights::DIG_OUTLOOK;
    let row = |index: usize| (index - outlook.range().start) / outlook.columns();
    let bits = (outlook.range().len() / outlook.columns()).ilog2();
    groups.extend((0..bits).map(|bit| outlook.range().filter(|&index| row(index) >> bit & 1 == 1).collect()));
    groups
}

/// A start that solves some deals: stuck cards are bad, and room is good.
fn first_weights() -> Vec<f32> {
    let mut weights = vec![0.0; FEATURES];
    weights[weights::STUCK_BLOCKS.range()].fill(3.0);
    weights[weights::IN_CELL.range()].fill(2.0);
    weights[weights::BASE.range()].fill(1.0);
    for (i, weight) in weights[weights::DIG_ROOM.range()].iter_mut().enumerate() {
        *weight = [2.0, 1.0, 0.5, 0.0, 0.0, 0.0][i % weights::DIG_ROOM.columns()];
    }
    weights
}

/// Trains weights for FreeCell with the cells of `rules`, and returns the text of their file.
/// `report` is given each round's number and its mean positions a deal.
pub fn train(rules: Rules, rounds: u64, mut report: impl FnMut(u64, f32)) -> String {
    let groups = groups();
    let mut weights = first_weights();
    let mut own_parts = vec![0.0; FEATURES];
    let mut adam = Adam::new(groups.len());
    let mut deals = TRAINING_DEALS.cycle();
    for round in 0..rounds {
        let numbers: Vec<u64> = deals.by_ref().take(DEALS_A_ROUND as usize).collect();
        let studies: Vec<_> =
            numbers.par_iter().map_init(Tree::default, |tree, &number| study(tree, &weights, rules, number)).collect();
        let mut gradient = vec![0.0; FEATURES];
        studies.iter().for_each(|study| add_scaled(&mut gradient, &study.1, 1.0));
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
        report(round, studies.iter().map(|study| study.0).sum::<f32>() / studies.len() as f32);
    }
    weights::to_text(&std::array::from_fn(|index| (weights[index] * UNIT).round() as i16))
}
