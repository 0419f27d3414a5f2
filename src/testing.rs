//! Seeded positions, and the truth about them as the referee alone finds it.

use std::collections::HashSet;
use std::sync::LazyLock;

use fastrand::Rng;

use crate::budget::Budget;
use crate::engine::plan::{Shift, Target};
use crate::game::{Board, Build, Card, Fill, Move, Place, Program, Rules, Runs};
use crate::proof::Certificate;
use crate::solver::{Evidence, Request, Solution, Solver, Verdict};

const BUILDS: [Build; 3] = [Build::AlternateColours, Build::SameSuit, Build::AnySuit];
const FILLS: [Fill; 3] = [Fill::AnyCard, Fill::Kings, Fill::Nothing];

/// Random rules for a deck up to `top_rank`, mostly so cramped that many deals are lost.
pub(crate) fn random_rules(rng: &mut Rng, top_rank: u8) -> Rules {
    let cells = if rng.u8(..8) == 0 { rng.usize(..=10) } else { rng.usize(..=2) };
    let most_columns = if cells > 2 { 2 } else { usize::from(top_rank) };
    // The standard way to build matters most, so half keep it.
    let build = if rng.bool() { Build::AlternateColours } else { BUILDS[rng.usize(..BUILDS.len())] };
    let rules = Rules::FREECELL.with_build(build).with_fill(FILLS[rng.usize(..FILLS.len())]);
    let columns = rng.usize(most_columns.div_ceil(2)..=most_columns);
    // KPat can spoil a win where runs build on any suit, which brute force knows nothing of.
    let last = if build == Build::AnySuit || cells == 1 { Program::Aisleriot } else { Program::Kpat };
    let program = [Program::Any, Program::Windows, Program::FreecellPro, last][columns % 4];
    rules
        .with_program(program)
        .with_runs(if rng.u8(..4) == 0 { Runs::Whole } else { Runs::Limited })
        .with_top_rank(top_rank)
        .unwrap()
        .with_cells(cells)
        .unwrap()
        .with_columns(columns)
        .unwrap()
}

/// A shuffled deck, dealt across the columns. Half of the time some random moves follow.
pub(crate) fn random_position(rng: &mut Rng, rules: Rules) -> Board {
    let mut deck: Vec<Card> = Card::deck(rules.top_rank()).collect();
    rng.shuffle(&mut deck);
    let mut board = Board::bare(rules);
    for (dealt, card) in deck.into_iter().enumerate() {
        board.put(card, Place::Column((dealt % rules.columns()) as u8));
    }
    for _ in 0..if rng.bool() { 0 } else { rng.usize(1..30) } {
        board = rng.choice(successors(&board)).map_or(board, |(_, next)| next);
    }
    board
}

/// `first`, and the positions after up to 30 random moves.
pub(crate) fn random_walk(rng: &mut Rng, first: Board) -> impl Iterator<Item = Board> {
    std::iter::successors(Some(first), |board| rng.choice(successors(board)).map(|(_, next)| next)).take(31)
}

/// Each legal move, and where it leads, less the limited runs, which are only shorthand for the others.
pub(crate) fn successors(board: &Board) -> Vec<(Move, Board)> {
    let played = |chosen| {
        let mut next = board.clone();
        next.play(chosen).unwrap();
        (chosen, next)
    };
    board
        .legal_moves()
        .into_iter()
        .filter(|chosen| chosen.count == 1 || board.rules().runs() == Runs::Whole)
        .map(played)
        .collect()
}

/// Every position that can be reached, once for each [`Board::identity`], with no shortcut of any kind.
pub(crate) fn reachable(start: &Board) -> impl Iterator<Item = Board> + use<> {
    let mut seen = HashSet::from([start.key()]);
    let mut waiting = vec![start.clone()];
    std::iter::from_fn(move || {
        let board = waiting.pop()?;
        let mut moves = successors(&board);
        // Moves home are taken first, which finds a win early.
        moves.sort_by_cached_key(|(chosen, _)| chosen.to == Place::Home);
        waiting.extend(moves.into_iter().map(|(_, next)| next).filter(|next| seen.insert(next.key())));
        Some(board)
    })
}

/// Above 1 for a longer run on harder games, for use after a change to a pruning.
pub(crate) fn scale() -> usize {
    std::env::var("FREECELL_TEST_SCALE").map_or(1, |scale| scale.parse().unwrap())
}

/// A game that brute force has not decided by then gives way to another, to keep the tests quick.
pub(crate) fn brute_force_positions() -> usize {
    1000 * scale()
}

/// Positions of small decks under all kinds of rules, each with whether brute force wins it.
pub(crate) static SMALL_GAMES: LazyLock<Vec<(Board, bool)>> = LazyLock::new(|| {
    let scale = scale();
    let mut rng = Rng::with_seed(1);
    let decided = |_| {
        let top_rank = rng.u8(2..=if scale > 1 { 7 } else { 6 });
        let rules = random_rules(&mut rng, top_rank);
        let board = random_position(&mut rng, rules);
        let mut positions = reachable(&board);
        let winnable = positions.by_ref().take(brute_force_positions()).any(|board| board.is_won());
        (winnable || positions.next().is_none()).then_some((board, winnable))
    };
    (0..).filter_map(decided).take(5000 * scale).collect()
});

/// The solver's solution of a position that must be winnable.
pub(crate) fn solution_of(solver: &mut Solver, board: &Board) -> Solution {
    match solver.solve(board).verdict {
        Verdict::Solved(solution) => solution,
        other => panic!("{other:?} for {board:?}"),
    }
}

/// The solver's certificate, if the position is lost. It is plain, and of format 1, unless it is large.
pub(crate) fn certificate_of(board: &Board) -> Option<Certificate> {
    certificate_for(board, Request { evidence: Evidence::Certificate, ..Request::VERDICT })
}

/// The solver's certificate of format 2, if the position is lost.
pub(crate) fn smallest_certificate_of(board: &Board) -> Option<Certificate> {
    certificate_for(board, Request { evidence: Evidence::Certificate, is_only_checked: true, ..Request::VERDICT })
}

fn certificate_for(board: &Board, request: Request) -> Option<Certificate> {
    match Solver::default().answer(board, request, &mut Budget::default()).verdict {
        Verdict::Unsolvable(proof) => proof.certificate().cloned(),
        Verdict::Solved(_) => None,
        Verdict::Unknown(limit) => panic!("{limit:?} for {board:?}"),
    }
}

/// Whether the referee allows each move of `plan`, which knows of no program, and then sees a win.
pub(crate) fn wins(start: &Board, plan: &[Shift]) -> bool {
    let mut board = start.under(start.rules().game());
    plan.iter().all(|&shift| move_of(&board, shift).is_some_and(|chosen| board.play(chosen).is_ok())) && board.is_won()
}

/// The move that a shift stands for, if its card and its target are there.
pub(crate) fn move_of(board: &Board, Shift { card, to }: Shift) -> Option<Move> {
    let from = board.places().find(|&place| board.cards_at(place).contains(&card))?;
    let count = board.cards_at(from).iter().skip_while(|&&other| other != card).count();
    let to = board.places().chain([Place::Home]).find(|&place| match (to, place, board.cards_at(place).last()) {
        (Target::HOME, Place::Home, _) | (Target::CELL, Place::Cell(_), None) => true,
        (Target::EMPTY_COLUMN, Place::Column(_), None) => true,
        (_, Place::Column(_), Some(&last)) => to == Target::on(last),
        _ => false,
    })?;
    Some(Move::run(from, to, count as u8))
}

#[test]
fn small_games_are_often_won_and_often_lost_under_all_rules() {
    let count = |verdict, wanted: &dyn Fn(Rules) -> bool| {
        SMALL_GAMES.iter().filter(|(board, winnable)| *winnable == verdict && wanted(board.rules())).count()
    };
    for verdict in [true, false] {
        for (build, fill) in BUILDS.into_iter().flat_map(|build| FILLS.map(|fill| (build, fill))) {
            for (runs, fewest) in [(Runs::Limited, 30), (Runs::Whole, 10)] {
                let games = count(verdict, &|rules| (rules.build(), rules.fill(), rules.runs()) == (build, fill, runs));
                assert!(games >= fewest, "{games} games of {build:?}, {fill:?}, {runs:?} with winnable = {verdict}");
            }
        }
        for cells in 0..=10 {
            assert!(count(verdict, &|rules| rules.cells() == cells) > 0, "{cells} cells with winnable = {verdict}");
        }
    }
}
