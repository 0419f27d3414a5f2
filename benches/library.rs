//! Makes one call of the library for each of some deals. `paths.py` runs this and takes its time.
//!
//! Its arguments are the name of the call, the first deal and the number of deals.

use std::error::Error;
use std::hint::black_box;

use freecell::batch::{Batch, BoardEntry, Workers};
use freecell::words::{Language, Voice};
use freecell::{Aim, Board, Budget, Deal, Options, Rules, Solver, coach};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [call, first, count] = &arguments[..] else { return Err("benches/paths.py runs this".into()) };
    let (first, count): (u64, u64) = (first.parse()?, count.parse()?);
    let deals = (first..first + count).map(Deal::new).collect::<Result<Vec<_>, _>>()?;
    let boards = deals.iter().map(|deal| deal.board(Rules::FREECELL));
    let voice = Voice::new(Language::English);
    rayon::ThreadPoolBuilder::new().num_threads(1).build_global()?;

    let mut batch = Batch::new(Rules::FREECELL);
    match call.as_str() {
        "verdict" => solve(boards, Aim::Verdict),
        "quick" => solve(boards, Aim::Quick),
        "short" => solve(boards, Aim::Short),
        "hint" => boards.for_each(|board| _ = black_box(coach::hint(board, &mut Budget::default()).text(voice))),
        "explain" => {
            let explain = |board| coach::explain(board, Aim::Calm, &mut Budget::default());
            boards.for_each(|board| _ = black_box(explain(board).text(voice)));
        }
        "read" => boards.for_each(|board| assert_eq!(board.to_string().parse::<Board>().ok(), Some(board))),
        "batch" => deals.iter().for_each(|&deal| batch.add_deal(deal)),
        "moves" => {
            batch = batch.with_moves();
            deals.iter().for_each(|&deal| batch.add_deal(deal));
        }
        "boards" => boards.for_each(|board| batch.add_board(BoardEntry::new("", board))),
        _ => return Err(format!("there is no call '{call}'").into()),
    }
    batch.run(&Workers::new(1)?, |finding| drop(black_box(finding)));
    Ok(())
}

fn solve(boards: impl Iterator<Item = Board>, aim: Aim) {
    let mut options = Options::default();
    options.aim = aim;
    let mut solver = Solver::new(options);
    boards.for_each(|board| drop(black_box(solver.solve(&board))));
}
