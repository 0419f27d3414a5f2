//! The bound and each pruning, against breadth-first search through the referee on small decks.

use std::collections::{HashSet, VecDeque};
use std::sync::LazyLock;

use fastrand::Rng;

use super::sweep::Pace;
use super::{Beam, Ending, Puzzle, Sweep};
use crate::budget::memory::MemoryPool;
use crate::engine::core::planes::{bit, safe_home, up_to_rank};
use crate::engine::plan::Shift;
use crate::engine::strategy::Technique::{Precedence, Thrift, WholeRuns};
use crate::engine::strategy::Techniques;
use crate::game::{Board, Card, Count, Deal, Move, Place, Rules};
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
            if seen.insert(next.key()) {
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

/// The plan that a beam finds, and the least detours that it proves.
fn beam(puzzle: &Puzzle, width: usize, most_detours: usize) -> (Option<Vec<Shift>>, usize) {
    let mut beam = Beam::new(puzzle, width, most_detours);
    let pool = MemoryPool::new(1 << 30);
    match std::iter::repeat_with(|| beam.advance(puzzle, &pool).unwrap()).flatten().next().unwrap() {
        Ending::Won(plan) => (Some(plan), beam.least_detours()),
        Ending::RanDry => (None, beam.least_detours()),
    }
}

/// The plan that a sweep finds, and the sweep at its end.
fn sweep(puzzle: &Puzzle, pace: Pace, most_detours: usize) -> (Option<Vec<Shift>>, Sweep) {
    let mut sweep = Sweep::with_pace(puzzle, most_detours, pace);
    let pool = MemoryPool::new(1 << 30);
    match std::iter::repeat_with(|| sweep.advance(puzzle, &pool).unwrap()).flatten().next().unwrap() {
        Ending::Won(plan) => (Some(plan), sweep),
        Ending::RanDry => (None, sweep),
    }
}

const PLAIN: Pace = Pace {
    partitions: 1,
    buckets_a_depth: 1,
    quota: 4096,
    trail: 100_000,
    seeds: 1000,
    for_movers: 4096,
    share: 1 << 40,
    most_cramped: u64::MAX,
};
/// It is always short of memory, and must retrace each win in many passes.
const CRAMPED: Pace = Pace {
    partitions: 2,
    buckets_a_depth: 2,
    quota: 8,
    trail: 2,
    seeds: 0,
    for_movers: 0,
    share: 250,
    most_cramped: u64::MAX,
};
/// A sweep's prunings in every combination, from none to both.
const PRUNINGS: [Techniques; 4] = [
    Techniques::ALL.without(Precedence).without(Thrift),
    Techniques::ALL.without(Precedence),
    Techniques::ALL.without(Thrift),
    Techniques::ALL,
];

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
fn late_moves_to_cells_and_whole_runs_keep_the_length() {
    for (board, distance) in GAMES.iter() {
        // So many detours are allowed that the bound cuts nothing.
        for techniques in [Techniques::ALL.without(WholeRuns), Techniques::ALL] {
            let plan = beam(&Puzzle::new(board).with(techniques), usize::MAX, 1000).0.unwrap();
            assert_eq!((plan.len(), wins(board, &plan)), (*distance, true), "{board:?}");
        }
    }
}

#[test]
fn a_sweep_finds_the_true_length_at_any_pace_and_nothing_shorter() {
    for (board, distance) in GAMES.iter() {
        let detours = distance - Puzzle::new(board).cards_left();
        for (pace, techniques) in [PLAIN; 4].into_iter().zip(PRUNINGS).chain([(CRAMPED, Techniques::ALL)]) {
            let puzzle = Puzzle::new(board).with(techniques);
            for most_detours in [detours, detours + 1] {
                let (plan, sweep) = sweep(&puzzle, pace, most_detours);
                let plan = plan.unwrap_or_else(|| panic!("{board:?}"));
                assert_eq!(
                    (plan.len(), wins(board, &plan), sweep.least_detours()),
                    (*distance, true, detours),
                    "{board:?}"
                );
            }
            assert!(detours == 0 || sweep(&puzzle, pace, detours - 1).0.is_none(), "{board:?}");
        }
        assert!(beam(&Puzzle::new(board), 2, 1000).1 <= detours, "{board:?}");
    }
}

/// Games too large for breadth-first search, in which cards are often late and most moves can be played in either order.
/// Each has its fewest detours, from a beam that dropped nothing, and so pruned by the bound alone.
static LARGER_GAMES: LazyLock<Vec<(Board, usize)>> = LazyLock::new(|| {
    let mut rng = Rng::with_seed(56);
    let measured = |_| {
        let top_rank = rng.u8(6..=9);
        let rules = random_rules(&mut rng, top_rank).with_count(rng.choice([Count::Moves, Count::Cards])?);
        let rules = rules.with_cells(rng.usize(1..=4)).ok()?.with_columns(rng.usize(4..=7)).ok()?;
        let board = random_position(&mut rng, rules);
        let puzzle = Puzzle::new(&board).with(Techniques::ALL.without(WholeRuns));
        let (plan, least_detours) = beam(&puzzle, 1000, puzzle.least_detours() + 3);
        (plan?.len() == puzzle.cards_left() + least_detours).then_some((board, least_detours))
    };
    (0..).filter_map(measured).take(1000 * scale()).collect()
});

#[test]
fn the_prunings_keep_the_length_of_larger_games_and_each_saves_positions() {
    let positions_with = |techniques| {
        let positions = |(board, detours): &(Board, usize)| {
            let puzzle = Puzzle::new(board).with(techniques);
            let (plan, sweep) = sweep(&puzzle, PLAIN, *detours);
            let plan = plan.unwrap_or_else(|| panic!("{board:?}"));
            assert_eq!((plan.len(), wins(board, &plan)), (puzzle.cards_left() + detours, true), "{board:?}");
            sweep.positions()
        };
        LARGER_GAMES.iter().map(positions).sum::<u64>()
    };
    let [neither, thrift, precedence, both] = PRUNINGS.map(positions_with);
    assert!(both < positions_with(Techniques::ALL.without(WholeRuns)));
    assert!(
        both < thrift.min(precedence) && thrift.max(precedence) < neither,
        "{neither} {thrift} {precedence} {both}"
    );
}

#[test]
fn a_win_from_a_seed_is_retraced_to_the_start() {
    let pool = MemoryPool::new(1 << 30);
    let mut gained = 0;
    for (board, detours) in LARGER_GAMES.iter().filter(|(_, detours)| *detours > 0) {
        let puzzle = Puzzle::new(board);
        let seeds = sweep(&puzzle, PLAIN, detours - 1).1.into_seeds();
        let mut seeded = Beam::new(&puzzle, 1, *detours).with_seeds(seeds);
        let ending = std::iter::repeat_with(|| seeded.advance(&puzzle, &pool).unwrap()).flatten().next();
        if let Some(Ending::Won(plan)) = ending {
            assert_eq!((plan.len(), wins(board, &plan)), (puzzle.cards_left() + detours, true), "{board:?}");
            gained += usize::from(beam(&puzzle, 1, *detours).0.is_none());
        }
    }
    assert!(gained > 10, "{gained}");
}

#[test]
fn a_sweep_that_is_short_of_memory_goes_on_within_it() {
    let mut puzzle = Puzzle::new(&Deal::new(1).unwrap().board(Rules::FREECELL));
    let mut most_lent = |memory| {
        let pool = MemoryPool::new(memory);
        let mut sweep = Sweep::new(&mut puzzle, 80 - 52, 1_000_000, memory);
        let ending = std::iter::repeat_with(|| sweep.advance(&puzzle, &pool).unwrap()).flatten().next();
        assert!(matches!(ending, Some(Ending::RanDry)));
        pool.lent()
    };
    const LITTLE: u64 = 10 << 20;
    assert!(most_lent(LITTLE) <= LITTLE && most_lent(1 << 30) > 2 * LITTLE);
}

#[test]
fn a_stuck_card_that_moves_takes_no_footing_along() {
    // Counting the cards that it once lay on in its new column too would rule out this length.
    let puzzle = Puzzle::new(&Deal::new(6).unwrap().board(Rules::FREECELL));
    assert_eq!(sweep(&puzzle, PLAIN, 75 - 52).0.map(|plan| plan.len()), Some(75));
}
