//! What players ask: why these moves, what next, where the game was lost, and how hard it is.
//!
//! Each answer has a `status`, a `text` in either language, and with the feature `serde` a `report` in JSON. The
//! searches of one answer share its [`Budget`]. `docs/coaching.md` has the methods.

mod catalog;
mod check;
pub(crate) mod commentary;
pub(crate) mod conclusion;
pub(crate) mod difficulty;
pub(crate) mod explain;
pub(crate) mod facts;
pub(crate) mod hint;
pub(crate) mod lesson;
pub(crate) mod line;
pub(crate) mod live;
pub(crate) mod mistake;
pub(crate) mod phases;
pub(crate) mod pick;
pub(crate) mod progress;
pub(crate) mod rate;
pub(crate) mod remarks;
pub(crate) mod review;
pub(crate) mod scale;
pub(crate) mod temptations;
#[cfg(test)]
mod tests;
pub(crate) mod trial;
pub(crate) mod waste;

pub use self::catalog::{CatalogCheck, CatalogEntry, check_catalog};
pub use self::check::{MovesCheck, ProofCheck, check_moves};
pub use self::difficulty::Level;
pub use self::explain::{Explanation, explain, explain_and_judge, explain_game};
pub use self::hint::{Hint, hint, hint_after, hint_in_full};
pub use self::live::{BadMoves, LiveGame, Standing};
pub use self::pick::{Pick, Selection, Wanted, pick};
pub use self::rate::{Rating, rate};
pub use self::review::{Review, review};
use crate::budget::{Budget, Limit};
use crate::game::{Board, Move};
use crate::solver::{Aim, FewestCells, Request, Solution, Solver, Verdict};

/// The positions that a figure beside the main answer may take, which is about a second's work.
const SIDE_EFFORT: u64 = 2_000_000;
/// The positions of a glance, which is one of many searches that an answer can do without.
const GLANCE_EFFORT: u64 = 30_000;

/// Whether a position can be won, or the limit that leaves this open.
pub type Winnable = Result<bool, Limit>;

/// Answers a question that takes several searches. They share one budget.
pub(crate) struct Coach<'a, 'b> {
    solver: Solver,
    budget: &'a mut Budget<'b>,
    /// What makes a solution a good one.
    polish: Request,
    /// A search has ended in a defect, or two have disagreed. No answer stands then, even one that could do
    /// without that search.
    has_defect: bool,
    /// Some search has found a position lost only while no card comes back from home.
    assumes_cards_stay_home: bool,
}

impl<'a, 'b> Coach<'a, 'b> {
    pub(crate) fn new(budget: &'a mut Budget<'b>) -> Self {
        let polish = Request { aim: Aim::Short, ..Request::VERDICT.without_pursuit() };
        Coach { solver: Solver::default(), budget, polish, has_defect: false, assumes_cards_stay_home: false }
    }

    fn is_winnable(&mut self, board: &Board) -> Winnable {
        self.any_solution(board).map(|solution| solution.is_some())
    }

    /// Decides a position only if that takes little work.
    fn glance(&mut self, board: &Board) -> Winnable {
        let outcome =
            self.budget.within_positions(GLANCE_EFFORT, |budget| self.solver.answer(board, Request::VERDICT, budget));
        if outcome.verdict.assumes_cards_stay_home() {
            return Err(Limit::Positions);
        }
        self.solution_of(outcome.verdict).map(|solution| solution.is_some())
    }

    fn fewest_cells(&mut self, board: &Board) -> FewestCells {
        self.on_the_side(|coach| coach.solver.fewest_cells_within(board, coach.budget))
    }

    fn any_solution(&mut self, board: &Board) -> Result<Option<Solution>, Limit> {
        let request = Request { may_take_back: self.polish.may_take_back, ..Request::VERDICT };
        let outcome = self.budget.leaving_a_tenth(|budget| self.solver.answer(board, request, budget));
        self.solution_of(outcome.verdict)
    }

    fn good_solution(&mut self, board: &Board) -> Result<Option<Solution>, Limit> {
        let found = self.any_solution(board)?;
        self.polished(board, found)
    }

    fn polished(&mut self, board: &Board, found: Option<Solution>) -> Result<Option<Solution>, Limit> {
        let Some(first) = found else { return Ok(None) };
        let outcome = self.solver.shorten(board, first, self.polish, self.budget);
        self.solution_of(outcome.verdict)
    }

    fn solution_of(&mut self, verdict: Verdict) -> Result<Option<Solution>, Limit> {
        match verdict {
            Verdict::Solved(solution) => Ok(Some(solution)),
            Verdict::Unsolvable(proof) => {
                self.assumes_cards_stay_home |= proof.assumes_cards_stay_home() && self.polish.may_take_back;
                Ok(None)
            }
            Verdict::Unknown(limit) => {
                self.has_defect |= limit == Limit::Defect;
                Err(limit)
            }
        }
    }

    /// Does `work` for a side figure, which must not hold the answer back for long.
    fn on_the_side<T>(&mut self, work: impl FnOnce(&mut Coach) -> T) -> T {
        self.within(SIDE_EFFORT, work)
    }

    /// Gives `work` at most so many positions.
    fn within<T>(&mut self, positions: u64, work: impl FnOnce(&mut Coach) -> T) -> T {
        let (result, has_defect, assumes_cards_stay_home) = self.budget.within_positions(positions, |budget| {
            let mut coach = Coach { polish: self.polish, ..Coach::new(budget) };
            (work(&mut coach), coach.has_defect, coach.assumes_cards_stay_home)
        });
        self.has_defect |= has_defect;
        self.assumes_cards_stay_home |= assumes_cards_stay_home;
        result
    }

    /// Notes that a position was found lost which is known to be winnable. That is a defect, unless the search left
    /// moves out.
    fn note_contradiction(&mut self) {
        self.has_defect |= !self.assumes_cards_stay_home;
    }
}

/// Where a legal move leads, with what the program then plays by itself.
fn after(board: &Board, chosen: Move) -> Board {
    let mut next = board.clone();
    next.transfer(chosen);
    next.autoplay();
    next
}
