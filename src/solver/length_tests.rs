//! The lengths of solutions, against breadth-first search through the referee and against known deals.

use std::collections::{HashSet, VecDeque};
use std::sync::LazyLock;

use fastrand::Rng;

use crate::engine::plan::{Shift, Target};
use crate::game::{Board, Count, Deal, Move, Place, Program, Rules, Step, Variant};
use crate::solver::{Aim, Options, Solution, Solver, Verdict};
use crate::testing::{move_of, random_position, random_rules, scale, solution_of};

const PROGRAMS: [Program; 5] = [Program::Any, Program::Windows, Program::FreecellPro, Program::Kpat, Program::Pysol];
const COUNTS: [Count; 2] = [Count::Moves, Count::Cards];

fn solver(aim: Aim) -> Solver {
    Solver::new(Options { aim, ..Options::default() })
}

/// The move that the program makes after so many moves, leaving the player no choice.
fn forced_move(board: &Board, played: usize) -> Option<Move> {
    board.automatic_move().filter(|_| played > 0 || board.rules().program() == Program::Kpat)
}

/// The length of a shortest win in which no card comes back from home, if it is among the first `most` positions.
fn fewest_moves(start: &Board, most: usize) -> Option<usize> {
    // The start is not marked as seen: a program that waits for the first move treats it differently later.
    let mut seen = HashSet::new();
    let mut waiting = VecDeque::from([(start.clone(), 0)]);
    while let Some((board, played)) = waiting.pop_front().filter(|_| seen.len() < most) {
        if board.is_won() {
            return Some(played);
        }
        let moves = forced_move(&board, played).map_or_else(|| board.legal_moves(), |forced| vec![forced]);
        for chosen in moves.into_iter().filter(|chosen| chosen.from != Place::Home) {
            let mut next = board.clone();
            next.play(chosen).unwrap();
            if seen.insert(next.key()) {
                waiting.push_back((next, played + 1));
            }
        }
    }
    None
}

/// Winnable positions of small decks under all kinds of rules, each with its true length.
static MEASURED_GAMES: LazyLock<Vec<(Board, usize)>> = LazyLock::new(|| {
    let mut rng = Rng::with_seed(5);
    let scale = scale();
    let measured = |_| {
        let top_rank = rng.u8(2..=if scale > 1 { 7 } else { 5 });
        let rules = random_rules(&mut rng, top_rank);
        let rules = rules.with_program(rng.choice(PROGRAMS)?).with_count(rng.choice(COUNTS)?);
        let board = random_position(&mut rng, rules);
        fewest_moves(&board, 1000 * scale).map(|length| (board, length))
    };
    (0..).filter_map(measured).take(4000 * scale).collect()
});

#[test]
fn the_measured_games_need_detours_under_all_rules() {
    let needs_detours = |(board, length): &&(Board, usize)| {
        *length > board.places().map(|place| board.cards_at(place).len()).sum::<usize>() + 1
    };
    let rules: Vec<_> = MEASURED_GAMES.iter().filter(needs_detours).map(|(board, _)| board.rules()).collect();
    let kinds = |kind: fn(&Rules) -> String| rules.iter().map(kind).collect::<HashSet<_>>().len();
    assert!(rules.len() > 1000, "{}", rules.len());
    assert_eq!(kinds(|rules| format!("{:?}", (rules.build(), rules.fill(), rules.program(), rules.count()))), 90);
    assert_eq!(kinds(|rules| format!("{:?}", (rules.build(), rules.fill(), rules.runs()))), 18);
    assert_eq!(kinds(|rules| rules.cells().to_string()), 11);
}

#[test]
fn shortest_equals_breadth_first_search() {
    let mut solver = solver(Aim::Shortest);
    for (board, length) in MEASURED_GAMES.iter() {
        let found = solution_of(&mut solver, board);
        assert_eq!((found.moves().len(), found.is_shortest(), found.stopped()), (*length, true, None), "{board:?}");
        assert_eq!(length_of(board, &player_moves(&found.steps(board))), Some(*length), "{board:?}");
    }
}

#[test]
fn the_bound_of_a_short_solution_never_exceeds_the_true_length() {
    let mut solver = solver(Aim::Short);
    for (board, length) in MEASURED_GAMES.iter() {
        let found = solution_of(&mut solver, board);
        assert!((found.lower_bound().unwrap()..=found.moves().len()).contains(length), "{board:?}");
    }
}

#[test]
fn a_deal_that_the_usual_beam_misses_by_far_still_gets_a_short_solution() {
    let six_columns = Rules::FREECELL.with_columns(6).unwrap();
    // Each with the length that some seconds of a search for the shortest find.
    for (number, rules, best_known) in
        [(18, Rules::of(Variant::BakersDozen), 80), (68, six_columns, 99), (25, Rules::of(Variant::Forecell), 85)]
    {
        let found = solution_of(&mut solver(Aim::Short), &Deal::new(number).unwrap().board(rules));
        assert!(found.moves().len() <= best_known + 6 && found.stopped().is_none(), "deal {number}: {found:?}");
    }
}

#[test]
fn a_pursuit_is_the_same_on_any_number_of_threads_and_in_any_memory() {
    let board = Deal::new(25).unwrap().board(Rules::of(Variant::Forecell));
    let [small, large] = [(1, 64 << 20), (3, 64 << 30)].map(|(threads, memory_limit)| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| Solver::new(Options { aim: Aim::Short, memory_limit, ..Options::default() }).solve(&board))
    });
    assert!(small.positions > 100_000, "the deal must need a pursuit");
    assert_eq!(format!("{small:?}"), format!("{large:?}"));
}

#[test]
fn known_deals_have_their_lengths() {
    for (number, lengths) in [(2, [73, 75]), (3, [70, 73])] {
        for (count, length) in COUNTS.into_iter().zip(lengths) {
            let board = Deal::new(number).unwrap().board(Rules::FREECELL.with_count(count));
            let [short, shortest] = [Aim::Short, Aim::Shortest].map(|aim| solution_of(&mut solver(aim), &board));
            assert_eq!((shortest.moves().len(), shortest.is_shortest()), (length, true), "deal {number}, {count:?}");
            assert!(short.lower_bound().unwrap() <= length, "deal {number}, {count:?}");
        }
    }
}

#[test]
fn results_are_the_same_on_any_number_of_threads() {
    // Only a full deal is large enough to be shared out.
    let mut boards = vec![Deal::new(2).unwrap().board(Rules::FREECELL)];
    boards.extend(MEASURED_GAMES.iter().take(1000).map(|(board, _)| board.clone()));
    let pools = [1, 3].map(|threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap());
    for board in &boards {
        for aim in [Aim::Short, Aim::Shortest] {
            let [one, three] = pools.each_ref().map(|pool| format!("{:?}", pool.install(|| solver(aim).solve(board))));
            assert_eq!(one, three, "{board:?}");
        }
    }
}

fn shift(step: &Step) -> Shift {
    let to = match step.to {
        Place::Home => Target::HOME,
        Place::Cell(_) => Target::CELL,
        Place::Column(_) => step.onto.map_or(Target::EMPTY_COLUMN, Target::on),
    };
    Shift { card: step.cards[0], to }
}

fn player_moves(steps: &[Step]) -> Vec<Shift> {
    steps.iter().filter(|step| !step.automatic).map(shift).collect()
}

/// The length of the win that the player's moves give with the program's, if the referee allows them.
fn length_of(start: &Board, shifts: &[Shift]) -> Option<usize> {
    let mut board = start.clone();
    let mut played = 0;
    let mut shifts = shifts.iter();
    while !board.is_won() {
        let is_in_play = |shift: &&Shift| shift.card.rank() > board.foundation(shift.card.suit());
        let next = forced_move(&board, played).or_else(|| move_of(&board, *shifts.find(is_in_play)?))?;
        board.play(next).ok()?;
        played += 1;
    }
    Some(played)
}

/// A move that can be spared with the next one of its card, or by making that one at either time.
fn needless_move(start: &Board, solution: &Solution) -> Option<usize> {
    let steps = solution.steps(start);
    (0..steps.len()).find(|&first| {
        let moves_again = |&later: &usize| steps[later].cards[0] == steps[first].cards[0];
        let Some(second) = (first + 1..steps.len()).find(moves_again) else { return false };
        let [before, between, after] =
            [&steps[..first], &steps[first + 1..second], &steps[second + 1..]].map(player_moves);
        let direct = vec![shift(&steps[second])];
        let undone = [&before[..], &between, &after].concat();
        let early = [&before[..], &direct, &between, &after].concat();
        let late = [&before[..], &between, &direct, &after].concat();
        [undone, early, late].iter().any(|other| length_of(start, other).is_some_and(|length| length < steps.len()))
    })
}

#[test]
fn no_solution_wanders() {
    let mut first_found = solver(Aim::Verdict);
    let mut wandering = 0;
    for (cells, program) in [1, 2, 4].into_iter().flat_map(|cells| PROGRAMS.map(|program| (cells, program))) {
        for count in COUNTS {
            let rules = Rules::FREECELL.with_cells(cells).unwrap().with_program(program).with_count(count);
            let won = (1..).filter_map(|number| {
                let board = Deal::new(number).unwrap().board(rules);
                let first = match first_found.solve(&board).verdict {
                    Verdict::Solved(first) => first,
                    Verdict::Unsolvable(_) => return None,
                    Verdict::Unknown(limit) => panic!("{limit:?} for {board:?}"),
                };
                wandering += usize::from(needless_move(&board, &first).is_some());
                Some(board)
            });
            let aims = [Aim::Short].into_iter().chain([Aim::Quick; 9]).cycle().take(10 * scale());
            for (aim, board) in aims.zip(won) {
                assert_eq!(
                    needless_move(&board, &solution_of(&mut solver(aim), &board)),
                    None,
                    "{aim:?} for {board:?}"
                );
            }
        }
    }
    assert!(wandering > 100, "the test must see the {wandering} untidied solutions wander");
}
