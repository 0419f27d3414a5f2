//! The inner loops, through the public API: `cargo bench`.

use std::hint::black_box;

use criterion::{Criterion, Throughput};
use freecell::{Board, Deal, Options, Rules, Solver, Verdict};

fn deal(number: u64) -> Board {
    Deal::new(number).expect("a deal of this number exists").board(Rules::FREECELL)
}

fn dealing(criterion: &mut Criterion) {
    criterion.bench_function("deal", |bencher| bencher.iter(|| deal(black_box(617))));
}

fn replaying(criterion: &mut Criterion) {
    let start = deal(617);
    let Verdict::Solved(solution) = Solver::new(Options::default()).solve(&start).verdict else {
        panic!("deal 617 can be won");
    };
    criterion.bench_function("replay a solution", |bencher| {
        bencher.iter(|| {
            let mut board = black_box(&start).clone();
            solution.moves().iter().for_each(|&next| board.play(next).expect("a solution is legal"));
            board
        });
    });
}

fn solving(criterion: &mut Criterion) {
    // Enough deals that the processor cannot learn their branches.
    let boards: Vec<Board> = (1..=500).map(deal).collect();
    let mut solver = Solver::new(Options::default());
    let mut group = criterion.benchmark_group("solve");
    group.throughput(Throughput::Elements(boards.len() as u64));
    group.bench_function("deals 1-500", |bencher| {
        bencher.iter(|| boards.iter().map(|board| solver.solve(board).positions).sum::<u64>());
    });
    group.finish();
}

fn proving(criterion: &mut Criterion) {
    let board = deal(11982);
    let mut solver = Solver::new(Options::default());
    criterion.bench_function("prove 11982", |bencher| bencher.iter(|| solver.solve(black_box(&board))));
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    for benchmark in [dealing, replaying, solving, proving] {
        benchmark(&mut criterion);
    }
    criterion.final_summary();
}
