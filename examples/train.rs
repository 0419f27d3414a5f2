//! Trains the quick search's weights, and prints their file: `train SET`, as listed in `docs/training.md`.

use std::error::Error;

use freecell::internals::{Course, train};
use freecell::{Rules, Variant};

const ROUNDS_A_REPORT: u64 = 100;

fn main() -> Result<(), Box<dyn Error>> {
    let plain = |rules: Rules, quota: usize, rounds: u64| Course { rules, is_sprint: false, quota, rounds };
    let course = match std::env::args().nth(1).as_deref() {
        Some("sprint") => Course { rules: Rules::FREECELL, is_sprint: true, quota: 100, rounds: 1200 },
        Some("4-cells") => plain(Rules::FREECELL, 150, 1200),
        Some("2-cells") => plain(Rules::FREECELL.with_cells(2)?, 300, 800),
        Some("forecell") => plain(Rules::of(Variant::Forecell), 200, 600),
        Some("seahaven") => plain(Rules::of(Variant::Seahaven), 200, 600),
        _ => return Err("usage: train sprint|4-cells|2-cells|forecell|seahaven".into()),
    };
    let mut sum = 0.0;
    let weights = train(course, |round, positions| {
        sum += positions;
        if (round + 1) % ROUNDS_A_REPORT == 0 {
            eprintln!("round {}: {:.1} positions a deal", round + 1, sum / ROUNDS_A_REPORT as f32);
            sum = 0.0;
        }
    });
    print!("{weights}");
    Ok(())
}
