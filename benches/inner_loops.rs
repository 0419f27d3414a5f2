//! The inner loops, through the public API: `cargo bench`.

use std::hint::black_box;
use std::time::{Duration, Instant};

use freecell::{Board, Deal, Rules, Solver, Verdict};

/// Each loop is timed so often, for so long, and the best time counts: other work on the machine only adds to it.
const ROUNDS: usize = 10;
const ROUND: Duration = Duration::from_millis(200);

fn deal(number: u64) -> Board {
    Deal::new(number).expect("a deal of this number exists").board(Rules::FREECELL)
}

fn time<T>(name: &str, mut work: impl FnMut() -> T) {
    let started = Instant::now();
    let warm_up = std::iter::repeat_with(&mut work).take_while(|_| started.elapsed() < ROUND);
    let runs = warm_up.map(black_box).count().max(1) as u32;
    let round = |_| {
        let started = Instant::now();
        (0..runs).for_each(|_| drop(black_box(work())));
        started.elapsed() / runs
    };
    println!("{name:<20}{:>12.2?}", (0..ROUNDS).map(round).min().unwrap_or_default());
}

fn main() {
    let mut solver = Solver::default();
    time("deal", || deal(black_box(617)));

    let start = deal(617);
    let Verdict::Solved(solution) = solver.solve(&start).verdict else { panic!("deal 617 can be won") };
    time("replay a solution", || {
        let mut board = black_box(&start).clone();
        solution.moves().iter().for_each(|&next| board.play(next).expect("a solution is legal"));
        board
    });

    // Enough deals that the processor cannot learn their branches.
    let boards: Vec<Board> = (1..=500).map(deal).collect();
    time("solve deals 1-500", || boards.iter().map(|board| solver.solve(board).positions).sum::<u64>());

    let lost = deal(11982);
    time("prove deal 11982", || solver.solve(black_box(&lost)));
}
