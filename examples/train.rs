//! Trains the quick search's weights, and prints their file: `train SET`, as listed in `docs/training.md`.

use std::error::Error;

use freecell::{Rules, Variant};

const ROUNDS_A_REPORT: u64 = 100;

fn main() -> Result<(), Box<dyn Error>> {
    // The rules, the positions of a search, and the rounds.
    let (rules, quota, rounds) = match std::env::args().nth(1).as_deref() {
        Some("4-cells") => (Rules::FREECELL, 150, 1200),
        Some("2-cells") => (Rules::FREECELL.with_cells(2)?, 300, 800),
        Some("forecell") => (Rules::of(Variant::Forecell), 200, 600),
        Some("seahaven") => (Rules::of(Variant::Seahaven), 200, 600),
        _ => return Err("usage: train 4-cells|2-cells|forecell|seahaven".into()),
    };
    let mut sum = 0.0;
    let weights = freecell::internals::train(rules, quota, rounds, |round, positions| {
        sum += positions;
        if (round + 1) % ROUNDS_A_REPORT == 0 {
            eprintln!("round {}: {:.1} positions a deal", round + 1, sum / ROUNDS_A_REPORT as f32);
            sum = 0.0;
        }
    });
    print!("{weights}");
    Ok(())
}
