//! Trains the quick search's weights, and prints their file: `train CELLS BUDGET ROUNDS`.

use std::error::Error;

use freecell::Rules;

const ROUNDS_A_REPORT: u64 = 100;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [cells, budget, rounds] = arguments.as_slice() else { return Err("usage: train CELLS BUDGET ROUNDS".into()) };
    let rules = Rules::FREECELL.with_cells(cells.parse()?)?;
    let mut sum = 0.0;
    let weights = freecell::internals::train(rules, budget.parse()?, rounds.parse()?, |round, positions| {
        sum += positions;
        if (round + 1) % ROUNDS_A_REPORT == 0 {
            eprintln!("round {}: {:.1} positions a deal", round + 1, sum / ROUNDS_A_REPORT as f32);
            sum = 0.0;
        }
    });
    print!("{weights}");
    Ok(())
}
