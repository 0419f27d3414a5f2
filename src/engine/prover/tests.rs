//! The prover against the referee.

use std::collections::{HashMap, HashSet};

use fastrand::Rng;

use super::moves::LayerGame;
use super::problem::Problem;
use super::rearrangement::{self, Exits};
use super::shape::Precision;
use super::team::Pace;
use super::transpositions::{Fate, Knowledge, TranspositionTable};
use super::{Detail, Exhausted, Finding, Prover};
use crate::budget::Budget;
use crate::budget::memory::MemoryPool;
use crate::engine::core::layer::Layer;
use crate::engine::core::planes::{Cards, card_of, each, siblings};
use crate::engine::core::position::Position;
use crate::engine::plan::Target;
use crate::engine::strategy::Technique::{Abstraction, DeadLayers, Focus, RoomlessShortcuts, SafeHome};
use crate::engine::strategy::Techniques;
use crate::game::{Board, Build, Card, Deal, Rules, Suit};
use crate::testing::{SMALL_GAMES, random_position, random_rules, random_walk, reachable, scale, successors, wins};

const NO_PRUNINGS: Techniques = CERTIFIABLE.without(SafeHome).without(Focus).without(DeadLayers);
const CERTIFIABLE: Techniques = Techniques::ALL.without(RoomlessShortcuts);
/// No pruning, each one alone, and all of them with and without the easier games.
const EACH_PRUNINGS: [Techniques; 7] = [
    NO_PRUNINGS,
    CERTIFIABLE.without(Focus).without(DeadLayers),
    CERTIFIABLE.without(SafeHome).without(DeadLayers),
    CERTIFIABLE.without(SafeHome).without(Focus),
    Techniques::ALL.without(SafeHome).without(Focus).without(DeadLayers),
    Techniques::ALL.without(Abstraction),
    Techniques::ALL,
];

/// A game that names a few random cards, and their siblings.
fn random_precision(rng: &mut Rng, problem: &Problem) -> Precision {
    let build = problem.start.rules.build();
    let named = Precision::coarsest(build).named | each(problem.start.deck).filter(|_| rng.u8(..8) == 0).sum::<Cards>();
    Precision { named: named | siblings(build, named & problem.start.deck) }
}

/// Every position of one game, with no transposition table and no regions.
fn explore(problem: &Problem, precision: Precision) -> impl Iterator<Item = (LayerGame<'_>, Position)> {
    let (game, root) = LayerGame::root(problem, precision);
    let mut seen = ahash::AHashSet::from_iter([root]);
    let mut waiting = vec![(game, root)];
    std::iter::from_fn(move || {
        let (game, from) = waiting.pop()?;
        game.moves(from).all(|_, &next, position| waiting.extend(seen.insert(position).then_some((next, position))));
        Some((game, from))
    })
}

/// Compares the moves of `board`, a position that was reached from `start`.
fn assert_same_moves(problem: &Problem, board: &Board) {
    let here = Problem::new(board, NO_PRUNINGS);
    let game = LayerGame::new(problem, here.layer, Precision::EXACT);
    let moves = game.moves(game.view(here.start.position));
    let mut generated: HashSet<(Card, Position)> = HashSet::new();
    let mut anchor_exits = HashMap::new();
    moves.within_layer(|shift, next| assert!(generated.insert((shift.card, next))));
    moves.exits(|exit| {
        assert!(generated.insert((exit.shift.card, exit.position)));
        if exit.shift.to != Target::HOME {
            anchor_exits.insert(exit.shift.card, exit);
        }
    });
    // An anchor is given one destination, and must reach the others from there.
    for exit in anchor_exits.into_values() {
        let next = exit.game;
        let mut onward = HashSet::new();
        next.moves(next.view(exit.position)).within_layer(|shift, moved| {
            onward.insert((shift.card, moved));
        });
        let direct = legal_moves(board).into_iter().filter(|(card, _)| *card == exit.shift.card);
        generated.extend(direct.filter(|direct| onward.contains(direct)));
    }
    assert_eq!(generated, legal_moves(board), "{board:?}");
}

/// The referee's moves that are no shorthand, less those that only change the order of columns or cells.
fn legal_moves(board: &Board) -> HashSet<(Card, Position)> {
    let head = |chosen| board.judge(chosen).unwrap()[0];
    let changes = successors(board).into_iter().filter(|(_, next)| next.key() != board.key());
    changes.map(|(chosen, next)| (head(chosen), Position::of(&next))).collect()
}

#[test]
fn moves_equal_the_referees() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..600 {
        let top_rank = rng.u8(2..=13);
        let rules = random_rules(&mut rng, top_rank);
        let first = random_position(&mut rng, rules);
        let problem = Problem::new(&first, NO_PRUNINGS);
        random_walk(&mut rng, first).for_each(|board| assert_same_moves(&problem, &board));
    }
}

#[test]
fn keys_ignore_the_order_of_columns_and_cells_and_nothing_else() {
    let mut rng = Rng::with_seed(3);
    for (start, _) in &SMALL_GAMES[..400 * scale()] {
        let mut keys = HashSet::new();
        for board in reachable(start).take(300) {
            assert!(keys.insert(Position::of(&board)), "another position has the key of {board:?}");
            let mut columns: Vec<_> = board.columns().map(<[_]>::to_vec).collect();
            let mut cells = board.cells().to_vec();
            rng.shuffle(&mut columns);
            rng.shuffle(&mut cells);
            let foundations = Suit::ALL.map(|suit| board.foundation(suit));
            let shuffled = Board::new(board.rules(), &columns, &cells, foundations).unwrap();
            assert_eq!(Position::of(&shuffled), Position::of(&board), "{board:?}");
        }
    }
}

#[test]
fn deal_11982_has_83239_positions() {
    let board = Deal::new(11982).unwrap().board(Rules::FREECELL);
    assert_eq!(reachable(&board).count(), 83_239);
    assert_eq!(explore(&Problem::new(&board, NO_PRUNINGS), Precision::EXACT).count(), 83_239);
}

/// Runs the prover to its end and compares it with brute force. Returns its token if the game is lost.
fn assert_verdict(prover: &mut Prover, board: &Board, winnable: bool) -> Option<Exhausted> {
    let pool = MemoryPool::new(1 << 30);
    loop {
        match prover.advance(&pool).unwrap() {
            None | Some(Finding::Lead(_)) => {}
            Some(Finding::Solved(plan)) => {
                assert!(winnable && wins(board, &plan), "{:?} {board:?}", prover.problem.techniques);
                return None;
            }
            Some(Finding::Unsolvable(exhausted)) => {
                assert!(!winnable, "{:?} {board:?}", prover.problem.techniques);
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
    let pace =
        Pace { first_turn: 1, longest_turn: 4, positions_for_two_explorers: 1, large_flood: 2, ..Pace::default() };
    let pool = MemoryPool::new(1 << 30);
    let mut won_in_parallel = 0;
    let mut lost_in_parallel = 0;
    for (board, winnable) in SMALL_GAMES.iter() {
        // Free rearrangement would leave the explorers little to do in such small games.
        let mut prover = Prover::new(board, CERTIFIABLE.without(DeadLayers));
        prover.team.pace = pace;
        let lost = assert_verdict(&mut prover, board, *winnable);
        let was_parallel = !prover.team.notes.is_empty();
        *(if *winnable { &mut won_in_parallel } else { &mut lost_in_parallel }) += usize::from(was_parallel);
        if let Some(exhausted) = lost {
            let mut certifier = prover.into_certifier(&exhausted, Detail::FewestStates);
            let certificate = std::iter::repeat_with(|| certifier.advance(board, &pool).unwrap()).flatten().next();
            assert!(certificate.unwrap().check_within(board, &mut Budget::default()).is_ok(), "{board:?}");
        }
    }
    assert!(won_in_parallel > 500 && lost_in_parallel > 500, "{won_in_parallel} won, {lost_in_parallel} lost");
}

#[test]
fn floods_in_waves_agree_with_brute_force() {
    for (board, winnable) in SMALL_GAMES.iter() {
        // With no prunings, the regions of small games are large enough for small waves.
        let mut prover = Prover::new(board, NO_PRUNINGS);
        prover.team.pace.flooded_at_once = 1;
        assert_verdict(&mut prover, board, *winnable);
    }
}

#[test]
fn the_focus_misses_no_tidy_position() {
    const MOST_POSITIONS: usize = 1_500;
    let mut rng = Rng::with_seed(7);
    let mut compared = 0;
    let mut spared = 0;
    while compared < 400 * scale() {
        let top_rank = rng.u8(4..=13);
        let rules = random_rules(&mut rng, top_rank).with_cells(rng.usize(..=4)).unwrap();
        let board = random_position(&mut rng, rules);
        let precision = random_precision(&mut rng, &Problem::new(&board, NO_PRUNINGS));
        let count_and_tidy = |focus| {
            let problem = Problem::new(&board, Techniques::ALL.with_if(Focus, focus));
            let positions: Vec<_> = explore(&problem, precision).take(MOST_POSITIONS).collect();
            let tidy = positions.iter().map(|(game, from)| game.tidied(*from));
            (positions.len(), tidy.collect::<HashSet<_>>())
        };
        let (all, tidy) = count_and_tidy(false);
        if (50..MOST_POSITIONS).contains(&all) {
            let (focused, tidy_when_focused) = count_and_tidy(true);
            assert_eq!(tidy_when_focused, tidy, "{precision:?} {board:?}");
            compared += 1;
            spared += all - focused;
        }
    }
    assert!(spared > 5_000, "{spared}");
}

#[test]
fn easier_games_are_winnable_whenever_the_real_one_is() {
    let mut rng = Rng::with_seed(4);
    let has_easier_games = |board: &Board| board.rules().build() != Build::SameSuit;
    for (board, _) in SMALL_GAMES.iter().filter(|(board, winnable)| *winnable && has_easier_games(board)) {
        for prunings in EACH_PRUNINGS {
            let problem = Problem::new(board, prunings);
            let precision = random_precision(&mut rng, &problem);
            assert!(
                explore(&problem, precision).any(|(game, _)| game.is_won()),
                "{precision:?} {prunings:?} {board:?}"
            );
        }
    }
}

/// The board with two cards in each other's places.
fn with_traded(board: &Board, one: Card, other: Card) -> Board {
    let traded =
        |card: Card| [(one, other), (other, one)].iter().find(|pair| pair.0 == card).map_or(card, |pair| pair.1);
    let columns: Vec<Vec<Card>> = board.columns().map(|column| column.iter().copied().map(traded).collect()).collect();
    let cells: Vec<_> = board.cells().iter().map(|cell| cell.map(traded)).collect();
    Board::new(board.rules(), &columns, &cells, Suit::ALL.map(|suit| board.foundation(suit))).unwrap()
}

#[test]
fn a_trade_of_merged_cards_leaves_the_view_as_it_is() {
    let mut rng = Rng::with_seed(8);
    let mut trades = 0;
    for _ in 0..500 {
        let top_rank = rng.u8(3..=8);
        let rules = random_rules(&mut rng, top_rank).with_cells(4).unwrap();
        let first = random_position(&mut rng, rules);
        let precision = random_precision(&mut rng, &Problem::new(&first, NO_PRUNINGS));
        for board in random_walk(&mut rng, first) {
            let problem = Problem::new(&board, NO_PRUNINGS);
            let (game, view) = LayerGame::root(&problem, precision);
            for one in each(game.merged) {
                for other in each(siblings(rules.build(), one) & game.merged & !one) {
                    let traded = Problem::new(&with_traded(&board, card_of(one), card_of(other)), NO_PRUNINGS);
                    assert_eq!(game.view(traded.start.position), view, "{precision:?} {board:?}");
                    trades += 1;
                }
            }
        }
    }
    assert!(trades > 10_000, "{trades}");
}

#[test]
fn free_rearrangement_has_every_real_exit() {
    let mut rng = Rng::with_seed(9);
    for _ in 0..600 * scale() {
        let top_rank = rng.u8(2..=13);
        let rules = random_rules(&mut rng, top_rank);
        let first = random_position(&mut rng, rules);
        let problem = Problem::new(&first, NO_PRUNINGS);
        let layer_of = |board: &Board| Problem::new(board, NO_PRUNINGS).layer;
        for board in random_walk(&mut rng, first) {
            let allowed: HashSet<Layer> = Exits::new(&problem, layer_of(&board)).chain([layer_of(&board)]).collect();
            assert!(successors(&board).iter().all(|(_, next)| allowed.contains(&layer_of(next))), "{board:?}");
        }
    }
}

#[test]
fn a_dead_start_is_lost_and_most_lost_starts_are_dead() {
    let mut dead = 0;
    for (board, winnable) in SMALL_GAMES.iter() {
        let problem = Problem::new(board, Techniques::ALL);
        let mut knowledge = Knowledge { notes: &mut TranspositionTable::default(), shared: None };
        let fate = rearrangement::fate(&problem, &mut knowledge, problem.root_layer(), &mut 0, u64::MAX);
        assert!(fate == Some(Fate::Winnable) || !winnable, "{board:?}");
        dead += usize::from(fate == Some(Fate::Lost));
    }
    assert!(2 * dead > SMALL_GAMES.iter().filter(|(_, winnable)| !winnable).count(), "{dead}");
}
