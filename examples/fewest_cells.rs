//! Finds the fewest free cells that win a deal: `cargo run --release --example fewest_cells 617`.

use std::error::Error;
use std::time::Duration;

use freecell::{Deal, Options, Rules, Solver, Verdict};

fn main() -> Result<(), Box<dyn Error>> {
    let number = std::env::args().nth(1).ok_or("give a deal number")?;
    let deal = Deal::new(number.parse()?)?;

    let mut options = Options::default();
    options.time_limit = Some(Duration::from_secs(10));
    let mut solver = Solver::new(options);

    for cells in 0..=10 {
        let board = deal.board(Rules::FREECELL.with_cells(cells)?);
        match solver.solve(&board).verdict {
            Verdict::Unsolvable(_) => println!("{cells} cells: proved unsolvable"),
            Verdict::Unknown(limit) => println!("{cells} cells: unknown ({limit:?})"),
            Verdict::Solved(solution) => {
                println!("{cells} cells: solved in {} moves", solution.moves().len());
                break;
            }
        }
    }
    Ok(())
}
