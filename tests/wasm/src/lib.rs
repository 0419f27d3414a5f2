//! A few calls of the library, for JavaScript.
#![cfg(target_arch = "wasm32")]

use std::time::Duration;

use freecell::words::{Language, Voice};
use freecell::{Aim, Board, Budget, Deal, Evidence, Position, Rules, Search, Solver, coach};
use wasm_bindgen::prelude::*;

/// The report of a short solution or a proof, found in slices of a millisecond.
#[wasm_bindgen]
pub fn solve(deal: &str) -> Result<String, JsError> {
    let position = Position::dealt(deal.parse()?, Rules::FREECELL);
    let mut search = Search::new(&position.board, Aim::Short, Evidence::Obstacles);
    loop {
        let outcome = search.run(&mut Budget::default().with_time(Duration::from_millis(1)));
        if search.is_finished() {
            return Ok(outcome.report(&position).to_string());
        }
    }
}

/// The report of a hint, in Spanish.
#[wasm_bindgen]
pub fn hint(board: &str) -> Result<String, JsError> {
    let hint = coach::hint(board.parse::<Board>()?, &mut Budget::default());
    Ok(hint.report(Voice::new(Language::Spanish)).to_string())
}

/// The positions that it takes to decide the deals up to `last`, and deal 11982.
#[wasm_bindgen]
pub fn positions(last: u32) -> Result<f64, JsError> {
    let mut solver = Solver::default();
    let mut positions = 0;
    for number in (1..=last).chain([11982]) {
        positions += solver.solve(&Deal::new(number.into())?.board(Rules::FREECELL)).positions;
    }
    Ok(positions as f64)
}
