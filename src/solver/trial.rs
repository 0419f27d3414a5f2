//! Solves deals with only some of the techniques, to show what the others earn.

use super::{Aim, Dived, Outcome, Request, Solver, Techniques};
use crate::budget::Budget;
use crate::game::{Deal, Rules};

impl Solver {
    /// The outcomes that a batch would get with these `techniques`, in so many positions for each deal.
    pub fn trial(&mut self, deals: &[Deal], rules: Rules, techniques: Techniques, most_positions: u64) -> Vec<Outcome> {
        let request = Request { techniques, ..self.options.request() };
        let mut dived =
            Dived::all(if request.aim == Aim::Verdict { deals } else { &[] }, rules, request.aim, techniques);
        let outcome = |deal: &Deal| {
            let won = dived.next().and_then(|(board, dived)| dived.outcome(&board, request.aim));
            won.unwrap_or_else(|| {
                self.answer(&deal.board(rules), request, &mut Budget::default().with_positions(most_positions))
            })
        };
        deals.iter().map(outcome).collect()
    }
}
