//! Finds the fewest free cells that win a deal: `cargo run --release --example fewest_cells 617`.

use std::error::Error;
use std::time::Duration;

use freecell::{Deal, Options, Rules, Solver};

fn main() -> Result<(), Box<dyn Error>> {
    let number = std::env::args().nth(1).ok_or("give a deal number")?;
    let board = Deal::new(number.parse()?)?.board(Rules::FREECELL);

    let mut options = Options::default();
    options.time_limit = Some(Duration::from_secs(10));
    let fewest = Solver::new(options).fewest_cells(&board);

    match (fewest.exact(), fewest.stopped) {
        (Some(cells), _) => println!("fewest cells: {cells}"),
        (None, Some(limit)) => println!("at least {}; the search was stopped ({limit:?})", fewest.at_least),
        (None, None) => println!("no number of cells up to 10 is enough"),
    }
    Ok(())
}
