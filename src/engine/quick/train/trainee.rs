//! The guide of a search in training. It draws each move from the best few by the softmax of their
//! scores, and can then tell how each weight bore on the likelihood of its draws.

use fastrand::Rng;

use crate::engine::core::planes::SLOTS;
use crate::engine::core::vector::LANES;
use crate::engine::core::weights::Feature;
use crate::engine::quick::guide::{Guide, Scope};
use crate::engine::quick::play::{QueuedMove, Way};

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

#[derive(Default)]
pub(super) struct Trainee {
    /// Sorted, with the best move last.
    queue: Vec<(i32, QueuedMove)>,
    pub(super) rng: Rng,
    nodes: u16,
    terms: Vec<(u16, Scope, Feature)>,
    draws: Vec<Draw>,
}

struct Draw {
    /// Each with its chance.
    candidates: Vec<(QueuedMove, f32)>,
    drawn: QueuedMove,
    /// The node that it led to, if that was a new one.
    reached: Option<u16>,
}

/// The slopes of the cost against the scores of one position's moves, summed by [`Scope`].
#[derive(Clone)]
struct Slopes {
    all: f32,
    digs: [f32; LANES],
    moves: [[f32; SLOTS]; <Way as strum::EnumCount>::COUNT],
}

impl Trainee {
    /// The draws that led to no new position.
    pub(super) fn idle_draws(&self) -> usize {
        self.draws.iter().filter(|draw| draw.reached.is_none()).count()
    }

    /// Adds to `gradient` the slope of the search's cost against each weight. It cost `excess` more than is usual.
    pub(super) fn add_slopes(&self, gradient: &mut [f32], excess: f32, won: bool) {
        let mut slopes = vec![Slopes { all: 0.0, digs: [0.0; _], moves: [[0.0; _]; _] }; self.nodes.into()];
        for (draw, own_cost) in self.draws.iter().rev().zip(self.own_costs_from_last()) {
            let cost = excess + if won { own_cost } else { 0.0 };
            for &(QueuedMove { node, way, at }, share) in draw.candidates.iter().chain(&[(draw.drawn, -1.0)]) {
                let slopes = &mut slopes[usize::from(node)];
                slopes.all += share * cost;
                slopes.moves[way as usize][usize::from(at)] += share * cost;
                if matches!(way, Way::Direct | Way::EmptyColumn | Way::Home) {
                    slopes.digs[usize::from(at)] += share * cost;
                }
            }
        }
        for &(node, scope, (row, column)) in &self.terms {
            let Slopes { all, digs, moves } = &slopes[usize::from(node)];
            gradient[row * LANES + column] += match scope {
                Scope::All => *all,
                Scope::DigsOf(column) => digs[column],
                Scope::AllButDigsOf(column) => all - digs[column],
                Scope::Move(way, at) => moves[way as usize][at],
            };
        }
    }

    /// What each draw of a winning search cost by itself. Going backwards finds the path to the win, and the size of
    /// each subtree before its root.
    fn own_costs_from_last(&self) -> impl Iterator<Item = f32> {
        let mut sizes = vec![1.0_f32; self.nodes.into()];
        let mut on_path = self.draws.last().map(|draw| draw.drawn.node);
        // For each node, whether the win left it by one of the other moves, so that looking at those was no waste.
        let mut needs_look = vec![false; self.nodes.into()];
        self.draws.iter().rev().map(move |&Draw { drawn, reached, .. }| {
            let node = usize::from(drawn.node);
            match reached {
                Some(reached) if on_path == Some(reached) => {
                    on_path = Some(drawn.node);
                    needs_look[node] = matches!(drawn.way, Way::CardHome | Way::CardAside);
                    -CREDIT
                }
                Some(reached) => {
                    let size = sizes[usize::from(reached)];
                    sizes[node] += size;
                    BLAME * size.sqrt()
                }
                None if needs_look[node] && drawn.way == Way::Others => 0.0,
                None => IDLE_BLAME,
            }
        })
    }
}

impl Guide for Trainee {
    fn clear(&mut self) {
        self.queue.clear();
        self.nodes = 0;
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
        let with_odds = |&(score, queued): &(i32, QueuedMove)| (queued, ((best - score) as f32 / UNIT).exp());
        let mut candidates: Vec<_> = self.queue[first..].iter().map(with_odds).collect();
        let total: f32 = candidates.iter().map(|&(_, odds)| odds).sum();
        candidates.iter_mut().for_each(|(_, odds)| *odds /= total);
        let mut ticket = self.rng.f32();
        let place = candidates.iter().position(|(_, chance)| {
            ticket -= chance;
            ticket < 0.0
        });
        // Rounding can leave a little of the ticket over.
        let (_, drawn) = self.queue.remove(first + place.unwrap_or(candidates.len() - 1));
        self.draws.push(Draw { candidates, drawn, reached: None });
        Some(drawn)
    }

    fn trace(&mut self, node: u16, terms: impl IntoIterator<Item = (Scope, Feature)>) {
        debug_assert!(node <= self.nodes, "positions are scored in the order of their numbers");
        if node == self.nodes {
            self.nodes += 1;
            if let Some(draw) = self.draws.last_mut() {
                draw.reached = Some(node);
            }
        }
        terms.into_iter().for_each(|(scope, feature)| self.terms.push((node, scope, feature)));
    }
}
