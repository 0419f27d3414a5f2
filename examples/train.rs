//! Trains a set of weights, and prints their file: `train SET`, as listed in `docs/training.md`.

use std::error::Error;

use freecell::internals::{Course, train, train_beam, train_dives};
use freecell::{Count, Rules, Variant};

const ROUNDS_A_REPORT: u64 = 100;

fn main() -> Result<(), Box<dyn Error>> {
    let quick = |course: Course| train(course, reporter("positions a deal"));
    let thorough = |rules: Rules, quota: usize, rounds: u64| quick(Course { rules, is_sprint: false, quota, rounds });
    let beam =
        |count: Count| train_beam(count, |detours, loss| eprintln!("{detours:.2} detours a deal, loss {loss:.3}"));
    let weights = match std::env::args().nth(1).as_deref() {
        Some("sprint") => quick(Course { rules: Rules::FREECELL, is_sprint: true, quota: 100, rounds: 1200 }),
        Some("4-cells") => thorough(Rules::FREECELL, 150, 1200),
        Some("2-cells") => thorough(Rules::FREECELL.with_cells(2)?, 300, 800),
        Some("forecell") => thorough(Rules::of(Variant::Forecell), 200, 600),
        Some("seahaven") => thorough(Rules::of(Variant::Seahaven), 200, 600),
        Some("dive") => train_dives(reporter("per cent of the dives win")),
        Some("moves") => beam(Count::Moves),
        Some("cards") => beam(Count::Cards),
        _ => return Err("usage: train sprint|4-cells|2-cells|forecell|seahaven|dive|moves|cards".into()),
    };
    print!("{weights}");
    Ok(())
}

/// Is given a figure for each round, and now and then prints their mean.
fn reporter(unit: &str) -> impl FnMut(u64, f32) {
    let mut sum = 0.0;
    move |round, figure| {
        sum += figure;
        if (round + 1) % ROUNDS_A_REPORT == 0 {
            eprintln!("round {}: {:.1} {unit}", round + 1, sum / ROUNDS_A_REPORT as f32);
            sum = 0.0;
        }
    }
}
