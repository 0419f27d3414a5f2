//! The bound and each pruning, against breadth-first search through the referee on small decks.

use std::collections::{HashSet, VecDeque};
use std::sync::LazyLock;

use fastrand::Rng;

use super::{Ending, Order, Puzzle, Sweep};
use crate::budget::memory::MemoryPool;
use crate::engine::plan::Shift;
use crate::engine::planes::{bit, safe_home, up_to_rank};
use crate::game::{Board, Card, Count, Move, Place, Rules};
use crate::testing::{random_position, random_rules, scale, wins};

/// The length of a shortest win that takes only `moves`, if it is among the first `most` positions.
fn distance(start: &Board, most: usize, moves: impl Fn(&Board) -> Vec<Move>) -> Option<usize> {
    let mut seen = HashSet::new();
    let mut waiting = VecDeque::from([(start.clone(), 0)]);
    while let Some((board, played)) = waiting.pop_front().filter(|_| seen.len() < most) {
        if board.is_won() {
            return Some(played);
        }
        for chosen in moves(&board) {
            let mut next = board.clone();
            next.play(chosen).unwrap();
            if seen.insert(next.identity()) {
                waiting.push_back((next, played + 1));
            }
        }
    }
    None
}

/// Winnable positions, each with its true distance from the win.
static GAMES: LazyLock<Vec<(Board, usize)>> = LazyLock::new(|| {
    let mut rng = Rng::with_seed(55);
    let measured = |_| {
        let top_rank = rng.u8(3..=6);
        let rules = random_rules(&mut rng, top_rank).game().with_count(rng.choice([Count::Moves, Count::Cards])?);
        let board = random_position(&mut rng, rules);
        distance(&board, 1500 * scale(), Board::legal_moves).map(|distance| (board, distance))
    };
    (0..).filter_map(measured).take(1000 * scale()).collect()
});

/// The plan that a sweep finds, and the least detours that it proves.
fn sweep(puzzle: &Puzzle, order: Order, most_detours: usize) -> (Option<Vec<Shift>>, usize) {
    let mut sweep = Sweep::new(puzzle, order, most_detours);
    let pool = MemoryPool::new(1 << 30);
    match std::iter::repeat_with(|| sweep.advance(puzzle, &pool).unwrap()).flatten().next().unwrap() {
        Ending::Won(plan) => (Some(plan), sweep.least_detours()),
        Ending::RanDry => (None, sweep.least_detours()),
    }
}

#[test]
fn the_bound_never_exceeds_the_true_distance() {
    let mut tight_with_detours = 0;
    for (board, distance) in GAMES.iter() {
        let puzzle = Puzzle::new(board);
        assert!(puzzle.cards_left() + puzzle.least_detours() <= *distance, "{board:?}");
        tight_with_detours +=
            usize::from(puzzle.least_detours() == distance - puzzle.cards_left() && puzzle.least_detours() > 1);
    }
    assert!(tight_with_detours > 100, "{tight_with_detours}");
}

#[test]
fn sending_safe_cards_home_keeps_the_length() {
    let safe_moves_first = |board: &Board| {
        let is_home = |card: &Card| card.rank() <= board.foundation(card.suit());
        let home = Card::deck(board.rules().top_rank()).filter(is_home).map(bit).sum();
        let safe = safe_home(board.rules().build(), home) & up_to_rank(board.rules().top_rank());
        let is_safe =
            |next: &&Move| next.to == Place::Home && bit(*board.cards_at(next.from).last().unwrap()) & safe != 0;
        let moves = board.legal_moves();
        moves.iter().find(is_safe).map(|&safe| vec![safe]).unwrap_or(moves)
    };
    for (board, length) in GAMES.iter() {
        assert_eq!(distance(board, usize::MAX, safe_moves_first), Some(*length), "{board:?}");
    }
}

#[test]
fn late_moves_to_cells_keep_the_length() {
    for (board, distance) in GAMES.iter() {
        // So many detours are allowed that the bound cuts nothing.
        let plan = sweep(&Puzzle::new(board), Order::Beam(usize::MAX), 1000).0.unwrap();
        assert_eq!((plan.len(), wins(board, &plan)), (*distance, true), "{board:?}");
    }
}

#[test]
fn the_bound_cuts_no_shortest_solution() {
    for (board, distance) in GAMES.iter() {
        let puzzle = Puzzle::new(board);
        let detours = distance - puzzle.cards_left();
        for most_detours in [detours, 1000] {
            let (plan, least_detours) = sweep(&puzzle, Order::AStar, most_detours);
            assert_eq!((plan.map(|plan| plan.len()), least_detours), (Some(*distance), detours), "{board:?}");
        }
        assert!(sweep(&puzzle, Order::Beam(2), 1000).1 <= detours, "{board:?}");
    }
}

#[test]
fn a_stuck_card_that_moves_takes_no_footing_along() {
    // Counting the cards that it once lay on in its new column too would rule out this length.
    let puzzle = Puzzle::new(&crate::Deal::new(6).unwrap().board(Rules::FREECELL));
    assert_eq!(sweep(&puzzle, Order::AStar, 75 - 52).0.map(|plan| plan.len()), Some(75));
}
