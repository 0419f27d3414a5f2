//! The guide of a search in training. It draws each move from the best few by the softmax of their
//! scores, and can then tell how each weight bore on the likelihood of its draws.

use fastrand::Rng;

use crate::engine::core::planes::SLOTS;
use crate::engine::core::vector::LANES;
use crate::engine::quick::STANDARD_COLUMNS;
use crate::engine::quick::guide::{Guide, Sum, Term};
use crate::engine::quick::play::{QueuedMove, Way};
use crate::engine::train::{draw, entry_of};

/// The weight that makes a move `e` times less likely to be drawn.
pub(super) const UNIT: f32 = 6.0;
/// Moves further down the queue than this are too unlikely to matter.
const CANDIDATES: usize = 8;
/// What a draw on the way to a win is worth.
const CREDIT: f32 = 0.35;
/// What a draw that leads elsewhere costs, times the square root of the number of positions that it led to.
const BLAME: f32 = 0.3;
/// What a draw that leads to no new position costs.
const IDLE_BLAME: f32 = 0.075;
/// The sums of a node: its position, its columns, its digs in four ways, and its cards in two.
const SUMS_A_NODE: usize = 1 + 5 * LANES + 2 * SLOTS;

/// A slope for each weight.
pub(super) type Gradient = Vec<[f32; LANES]>;

#[derive(Default)]
pub(super) struct Trainee {
    /// Sorted, with the best move last.
    queue: Vec<(i32, QueuedMove)>,
    pub(super) rng: Rng,
    terms: Vec<(Sum, Term)>,
    draws: Vec<Draw>,
    /// By place, the slope of the draws' log-likelihood against each sum.
    slopes: Vec<f32>,
}

/// The candidates of one draw, with their chances.
struct Draw {
    candidates: [(QueuedMove, f32); CANDIDATES],
    drawn: QueuedMove,
    /// The node that it led to, if that was a new one.
    reached: Option<u16>,
}

/// Numbers the sums, for a list of their slopes.
fn place(sum: Sum) -> usize {
    let (node, offset) = match sum {
        Sum::Cost(floor) => return floor.into(),
        Sum::TotalCost(floor) => return SLOTS + usize::from(floor),
        Sum::Position { node } => (node, 0),
        Sum::Column { node, column } => (node, 1 + usize::from(column)),
        Sum::Move(QueuedMove { node, way: Way::CardHome, at }) => (node, 1 + 5 * LANES + usize::from(at)),
        Sum::Move(QueuedMove { node, way: Way::CardAside, at }) => (node, 1 + 5 * LANES + SLOTS + usize::from(at)),
        Sum::Move(QueuedMove { node, way, at }) => (node, 1 + (1 + way as usize) * LANES + usize::from(at)),
    };
    2 * SLOTS + usize::from(node) * SUMS_A_NODE + offset
}

impl Trainee {
    /// The draws that led to no new position.
    pub(super) fn idle_draws(&self) -> usize {
        self.draws.iter().filter(|draw| draw.reached.is_none()).count()
    }

    /// Adds to `gradient` the slope of the search's cost against each weight. It cost `excess` more than is usual.
    pub(super) fn add_slopes(&mut self, gradient: &mut Gradient, excess: f32, won: bool, columns: usize) {
        let nodes = self.draws.iter().filter_map(|draw| draw.reached).max().unwrap_or(0) + 1;
        let slopes = &mut self.slopes;
        slopes.clear();
        slopes.resize(place(Sum::Position { node: nodes }), 0.0);
        // Going backwards finds the path to the win, and the size of each subtree before its root.
        let mut sizes = vec![1.0_f32; nodes.into()];
        let mut on_path = self.draws.last().map(|draw| draw.drawn.node);
        // For each node, whether the win left it by one of the other moves, so that looking at those was no waste.
        let mut needs_look = vec![false; nodes.into()];
        for draw in self.draws.iter().rev() {
            let node = usize::from(draw.drawn.node);
            let own_cost = match draw.reached {
                _ if !won => 0.0,
                Some(reached) if on_path == Some(reached) => {
                    on_path = Some(draw.drawn.node);
                    needs_look[node] = matches!(draw.drawn.way, Way::CardHome | Way::CardAside);
                    -CREDIT
                }
                Some(reached) => {
                    let size = sizes[usize::from(reached)];
                    sizes[node] += size;
                    BLAME * size.sqrt()
                }
                None if needs_look[node] && draw.drawn.way == Way::Others => 0.0,
                None => IDLE_BLAME,
            };
            let factor = excess + own_cost;
            let slope = |(queued, chance): (QueuedMove, f32)| (queued, chance * factor);
            for (queued, slope) in draw.candidates.map(slope).into_iter().chain([(draw.drawn, -factor)]) {
                slopes[place(Sum::Position { node: queued.node })] += slope;
                slopes[place(Sum::Move(queued))] += slope;
                if matches!(queued.way, Way::Direct | Way::EmptyColumn | Way::Home) {
                    slopes[place(Sum::Column { node: queued.node, column: queued.at })] += slope;
                }
            }
        }
        // Lanes hold columns, or up to eight cards.
        let lanes = columns.max(STANDARD_COLUMNS);
        for &(sum, term) in self.terms.iter().rev() {
            let first = place(sum);
            // All lanes of a position add to one sum. Otherwise each lane has its own.
            let stride = usize::from(!matches!(sum, Sum::Position { .. }));
            match term {
                Term::Weight((row, column)) => gradient[row][column] += slopes[first],
                Term::Picks(row, indices) => {
                    for (lane, &index) in indices[..lanes].iter().enumerate() {
                        if let Some(column) = entry_of(index) {
                            gradient[row][column] += slopes[first + stride * lane];
                        }
                    }
                }
                Term::Floors(floors) => {
                    for (lane, &floor) in floors[..lanes].iter().enumerate() {
                        slopes[place(Sum::TotalCost(floor))] += slopes[first];
                        // The sums of a position's columns follow its own.
                        slopes[place(Sum::Cost(floor))] -= slopes[first + 1 + lane];
                    }
                }
                Term::Plus(part) => slopes[place(part)] += slopes[first],
            }
        }
    }
}

impl Guide for Trainee {
    fn clear(&mut self) {
        self.queue.clear();
        self.terms.clear();
        self.draws.clear();
    }

    fn push(&mut self, score: i32, queued: QueuedMove) {
        let place = self.queue.partition_point(|&(other, _)| other >= score);
        self.queue.insert(place, (score, queued));
    }

    fn pop(&mut self) -> Option<QueuedMove> {
        let &(best, _) = self.queue.last()?;
        let first = self.queue.len().saturating_sub(CANDIDATES);
        let odds_of = |entry: &(i32, QueuedMove)| ((best - entry.0) as f32 / UNIT).exp();
        let mut chances: [f32; CANDIDATES] = std::array::from_fn(|i| self.queue.get(first + i).map_or(0.0, odds_of));
        let drawn = first + draw(&mut self.rng, &mut chances[..self.queue.len() - first])?;
        let queued = self.queue[drawn].1;
        let candidates =
            std::array::from_fn(|i| (self.queue.get(first + i).map_or(queued, |entry| entry.1), chances[i]));
        self.draws.push(Draw { candidates, drawn: queued, reached: None });
        self.queue.remove(drawn);
        Some(queued)
    }

    #[inline(always)]
    fn trace(&mut self, sum: Sum, term: Term) {
        if let (Sum::Position { node }, Some(draw)) = (sum, self.draws.last_mut()) {
            draw.reached = Some(node);
        }
        self.terms.push((sum, term));
    }
}
