//! The prover against the referee.

use std::collections::{HashMap, HashSet};

use fastrand::Rng;

use super::layer::{Layer, Start};
use super::moves::{Arrangement, LayerGame, Spot};
use super::precision::Precision;
use super::{Detail, Exhausted, Finding, Pace, Prover, Prunings};
use crate::budget::Budget;
use crate::budget::memory::MemoryPool;
use crate::engine::planes::{Cards, bit};
use crate::game::{Board, Build, Deal, Rules, Suit};
use crate::testing::{SMALL_GAMES, random_position, random_rules, reachable, successors, wins};

const NO_PRUNINGS: Prunings = Prunings { safe_home: false, commuting_exits: false, one_lift_at_a_time: false };
const EACH_PRUNINGS: [Prunings; 5] = [
    NO_PRUNINGS,
    Prunings { safe_home: true, ..NO_PRUNINGS },
    Prunings { commuting_exits: true, ..NO_PRUNINGS },
    Prunings { one_lift_at_a_time: true, ..NO_PRUNINGS },
    Prunings::ALL,
];

/// A position of the real game.
type Key = (Layer, u128);

fn key_in(start: &Start, layer: Layer, arrangement: Arrangement) -> Key {
    let game = LayerGame::new(start, layer, Precision::EXACT);
    (layer, game.key(game.view(arrangement)))
}

fn key_of(board: &Board) -> Key {
    let start = Start::new(board, NO_PRUNINGS);
    key_in(&start, start.layer, start.arrangement)
}

/// Every position of one game, with no transposition table and no regions.
fn explore(start: &Start, precision: Precision) -> impl Iterator<Item = LayerGame<'_>> {
    let (game, root) = start.root(precision);
    let mut seen = ahash::AHashSet::from_iter([(game.layer, game.key(root))]);
    let mut waiting = vec![(game, root)];
    std::iter::from_fn(move || {
        let (game, arrangement) = waiting.pop()?;
        let mut reach = |layer, arrangement| {
            let next = LayerGame::new(start, layer, precision);
            let arrangement = next.view(arrangement);
            if seen.insert((layer, next.key(arrangement))) {
                waiting.push((next, arrangement));
            }
        };
        let moves = game.moves(arrangement);
        moves.within_layer(|_, _, next| reach(game.layer, next));
        moves.exits(|exit| reach(exit.layer, exit.arrangement));
        Some(game)
    })
}

/// Compares the moves of `board`, a position that was reached from `start`.
fn assert_same_moves(start: &Start, board: &Board) {
    let here = Start::new(board, NO_PRUNINGS);
    let game = LayerGame::new(start, here.layer, Precision::EXACT);
    let moves = game.moves(game.view(here.arrangement));
    let mut generated: HashSet<(Cards, Key)> = HashSet::new();
    let mut anchor_exits = HashMap::new();
    moves.within_layer(|card, _, next| assert!(generated.insert((card, (game.layer, game.key(next))))));
    moves.exits(|exit| {
        assert!(generated.insert((exit.card, key_in(start, exit.layer, exit.arrangement))));
        if exit.to != Spot::Home {
            anchor_exits.insert(exit.card, exit);
        }
    });
    // An anchor is given one destination, and must reach the others from there.
    for exit in anchor_exits.into_values() {
        let next = LayerGame::new(start, exit.layer, Precision::EXACT);
        let mut onward = HashSet::new();
        next.moves(next.view(exit.arrangement)).within_layer(|card, _, moved| {
            onward.insert((card, (next.layer, next.key(moved))));
        });
        let direct = legal_moves(board).into_iter().filter(|(card, _)| *card == exit.card);
        generated.extend(direct.filter(|direct| onward.contains(direct)));
    }
    assert_eq!(generated, legal_moves(board), "{board:?}");
}

/// The referee's moves that are no shorthand, less those that only change the order of columns or cells.
fn legal_moves(board: &Board) -> HashSet<(Cards, Key)> {
    let head = |chosen| bit(board.judge(chosen).unwrap()[0]);
    let changes = successors(board).into_iter().filter(|(_, next)| next.identity() != board.identity());
    changes.map(|(chosen, next)| (head(chosen), key_of(&next))).collect()
}

#[test]
fn moves_equal_the_referees() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..600 {
        let top_rank = rng.u8(2..=13);
        let mut rules = random_rules(&mut rng, top_rank);
        if rules.build() == Build::AnySuit {
            // These keys have room for 48 loose cards, and aces stay loose without the prunings.
            rules = rules.with_top_rank(top_rank.min(12)).unwrap();
        }
        let mut board = random_position(&mut rng, rules);
        let start = Start::new(&board, NO_PRUNINGS);
        for _ in 0..30 {
            assert_same_moves(&start, &board);
            let Some((_, next)) = rng.choice(successors(&board)) else { break };
            board = next;
        }
    }
}

#[test]
fn keys_ignore_the_order_of_columns_and_cells_and_nothing_else() {
    let mut rng = Rng::with_seed(3);
    for (start, _) in &SMALL_GAMES[..400] {
        let mut keys = HashSet::new();
        for board in reachable(start).take(300) {
            assert!(keys.insert(key_of(&board)), "another position has the key of {board:?}");
            let mut columns: Vec<_> = board.columns().map(<[_]>::to_vec).collect();
            let mut cells = board.cells().to_vec();
            rng.shuffle(&mut columns);
            rng.shuffle(&mut cells);
            let foundations = Suit::ALL.map(|suit| board.foundation(suit));
            let shuffled = Board::new(board.rules(), &columns, &cells, foundations).unwrap();
            assert_eq!(key_of(&shuffled), key_of(&board), "{board:?}");
        }
    }
}

#[test]
fn deal_11982_has_83239_positions() {
    let board = Deal::new(11982).unwrap().board(Rules::FREECELL);
    assert_eq!(reachable(&board).count(), 83_239);
    assert_eq!(explore(&Start::new(&board, NO_PRUNINGS), Precision::EXACT).count(), 83_239);
}

/// Runs the prover to its end and compares it with brute force. Returns its token if the game is lost.
fn assert_verdict(prover: &mut Prover, board: &Board, winnable: bool) -> Option<Exhausted> {
    let pool = MemoryPool::new(1 << 30);
    loop {
        match prover.advance(&pool).unwrap() {
            None | Some(Finding::Lead(_)) => {}
            Some(Finding::Solved(plan)) => {
                assert!(winnable && wins(board, &plan), "{:?} {board:?}", prover.start.prunings);
                return None;
            }
            Some(Finding::Unsolvable(exhausted)) => {
                assert!(!winnable, "{:?} {board:?}", prover.start.prunings);
                return Some(exhausted);
            }
        }
    }
}

#[test]
fn verdicts_equal_brute_force_with_any_prunings() {
    for (board, winnable) in SMALL_GAMES.iter() {
        for prunings in EACH_PRUNINGS {
            assert_verdict(&mut Prover::new(board, prunings), board, *winnable);
        }
    }
}

#[test]
fn parallel_explorers_agree_with_brute_force_and_their_certificates_hold() {
    let pace = Pace { first_turn: 1, longest_turn: 4, positions_for_two_explorers: 1, large_flood: 2 };
    let pool = MemoryPool::new(1 << 30);
    let mut won_in_parallel = 0;
    let mut lost_in_parallel = 0;
    for (board, winnable) in SMALL_GAMES.iter() {
        let mut prover = Prover { pace, ..Prover::new(board, Prunings::ALL) };
        let lost = assert_verdict(&mut prover, board, *winnable);
        let was_parallel = prover.explorers.iter().filter(|explorer| explorer.positions > 0).count() > 1;
        *(if *winnable { &mut won_in_parallel } else { &mut lost_in_parallel }) += usize::from(was_parallel);
        if let Some(exhausted) = lost {
            let mut certifier = prover.into_certifier(&exhausted, Detail::States);
            let certificate = std::iter::repeat_with(|| certifier.advance(board, &pool).unwrap()).flatten().next();
            assert!(certificate.unwrap().check_within(board, &mut Budget::default()).is_ok(), "{board:?}");
        }
    }
    assert!(won_in_parallel > 500 && lost_in_parallel > 500, "{won_in_parallel} won, {lost_in_parallel} lost");
}

#[test]
fn lifting_from_one_column_at_a_time_reaches_every_layer() {
    let mut rng = Rng::with_seed(7);
    let mut compared = 0;
    let mut spared = 0;
    while compared < 400 {
        let top_rank = rng.u8(5..=13);
        let rules = random_rules(&mut rng, top_rank).with_build(Build::SameSuit).with_cells(rng.usize(1..=4)).unwrap();
        let board = random_position(&mut rng, rules);
        let layers = |one_lift_at_a_time| {
            let start = Start::new(&board, Prunings { one_lift_at_a_time, ..Prunings::ALL });
            explore(&start, Precision::EXACT).map(|game| game.layer).take(10_000).collect::<Vec<Layer>>()
        };
        let all = layers(false);
        if (100..10_000).contains(&all.len()) {
            let focused = layers(true);
            assert_eq!(all.iter().collect::<HashSet<_>>(), focused.iter().collect(), "{board:?}");
            compared += 1;
            spared += all.len() - focused.len();
        }
    }
    assert!(spared > 10_000, "{spared}");
}

#[test]
fn easier_games_are_winnable_whenever_the_real_one_is() {
    let mut rng = Rng::with_seed(4);
    let has_easier_games = |board: &Board| Precision::coarsest(board.rules()) != Precision::EXACT;
    for (board, _) in SMALL_GAMES.iter().filter(|(board, winnable)| *winnable && has_easier_games(board)) {
        for prunings in EACH_PRUNINGS {
            let start = Start::new(board, prunings);
            let coarsest = Precision::coarsest(board.rules());
            let mut refinements = coarsest.refinements(start.deck);
            rng.shuffle(&mut refinements);
            let precision = refinements.into_iter().take(rng.usize(..5)).fold(coarsest, Precision::with);
            assert!(explore(&start, precision).any(|game| game.is_won()), "{precision:?} {prunings:?} {board:?}");
        }
    }
}
