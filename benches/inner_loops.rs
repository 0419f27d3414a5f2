//! The inner loops, through the public API: `cargo bench`.

use divan::counter::ItemsCount;
use divan::{Bencher, black_box};
use freecell::{Board, Deal, Rules, Solver, Verdict};

fn main() {
    divan::main();
}

fn deal(number: u64) -> Board {
    Deal::new(number).expect("a deal of this number exists").board(Rules::FREECELL)
}

#[divan::bench]
fn dealing() -> Board {
    deal(black_box(617))
}

#[divan::bench]
fn replaying_a_solution(bencher: Bencher) {
    let start = deal(617);
    let Verdict::Solved(solution) = Solver::default().solve(&start).verdict else { panic!("deal 617 can be won") };
    bencher.bench_local(|| {
        let mut board = black_box(&start).clone();
        solution.moves().iter().for_each(|&next| board.play(next).expect("a solution is legal"));
        board
    });
}

#[divan::bench]
fn solving_ordinary_deals(bencher: Bencher) {
    // Enough deals that the processor cannot learn their branches.
    let boards: Vec<Board> = (1..=500).map(deal).collect();
    let mut solver = Solver::default();
    let solve_all = || boards.iter().map(|board| solver.solve(board).positions).sum::<u64>();
    bencher.counter(ItemsCount::new(boards.len())).bench_local(solve_all);
}

#[divan::bench]
fn proving_deal_11982(bencher: Bencher) {
    let board = deal(11982);
    let mut solver = Solver::default();
    bencher.bench_local(|| solver.solve(black_box(&board)));
}
