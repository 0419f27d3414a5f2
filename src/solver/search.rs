//! A search that the caller runs in slices.

use std::fmt;

use super::options::{Aim, Evidence, Request};
use super::outcome::Outcome;
use super::task::Task;
use crate::budget::Budget;
use crate::engine::quick::Quick;
use crate::game::Board;

/// The search of one board, which can pause and go on, also on another thread.
///
/// However it is sliced, it ends with the verdict, the moves and the count of positions of an unbroken search.
///
/// ```
/// use freecell::{Aim, Budget, Deal, Evidence, Limit, Rules, Search, Verdict};
///
/// let board = Deal::new(11982)?.board(Rules::FREECELL);
/// let mut search = Search::new(&board, Aim::Verdict, Evidence::Verdict);
///
/// let first_slice = search.run(&mut Budget::default().with_positions(1000));
/// assert!(matches!(first_slice.verdict, Verdict::Unknown(Limit::Positions)) && !search.is_finished());
///
/// let rest = search.run(&mut Budget::default());
/// assert!(matches!(rest.verdict, Verdict::Unsolvable(_)) && search.is_finished());
/// # Ok::<(), freecell::NoSuchDeal>(())
/// ```
pub struct Search {
    board: Board,
    quick: Quick,
    task: Task,
}

impl Search {
    /// A search that has done no work yet.
    pub fn new(board: &Board, aim: Aim, evidence: Evidence) -> Search {
        let task = Task::new(board, Request { aim, evidence, ..Request::VERDICT });
        Search { board: board.clone(), quick: Quick::default(), task }
    }

    /// Makes this a new search, which keeps the buffers. To get those takes longer than to win most positions.
    pub fn restart(&mut self, board: &Board, aim: Aim, evidence: Evidence) {
        self.board.clone_from(board);
        self.task = Task::new(board, Request { aim, evidence, ..Request::VERDICT });
    }

    /// Goes on until the search is finished or the budget is spent, and says what is known then.
    ///
    /// Time, positions and an interrupt only make it pause. Running out of memory finishes it, and what it
    /// holds from earlier slices counts towards the memory of `budget`. The outcome counts the positions of all slices.
    pub fn run(&mut self, budget: &mut Budget) -> Outcome {
        let ended = self.task.run(&self.board, &mut self.quick, budget);
        self.task.outcome(ended)
    }

    /// Whether another slice would change nothing.
    pub fn is_finished(&self) -> bool {
        self.task.is_finished()
    }
}

impl fmt::Debug for Search {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search").field("board", &self.board).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Deal, Interrupt, Limit, Options, Rules, Solver, Variant, Verdict};

    #[test]
    fn the_smallest_slices_on_changing_threads_give_the_outcome_of_an_unbroken_search() {
        let two_cells = Rules::FREECELL.with_cells(2).unwrap();
        for (number, rules, aim) in [
            (11982, Rules::FREECELL, Aim::Verdict),
            (3, Rules::FREECELL, Aim::Shortest),
            (982, two_cells, Aim::Short),
            (12, two_cells, Aim::Short),
            (10, Rules::of(Variant::BakersGame), Aim::Quick),
        ] {
            let board = Deal::new(number).unwrap().board(rules);
            let evidence = Evidence::Certificate;
            let unbroken = Solver::new(Options { aim, evidence, ..Options::default() }).solve(&board);
            let mut search = Search::new(&board, aim, evidence);
            let mut slices = Vec::new();
            while !search.is_finished() {
                let slice = || search.run(&mut Budget::default().with_positions(0));
                slices.push(std::thread::scope(|scope| scope.spawn(slice).join().unwrap()));
            }
            assert!(slices.len() > 2, "deal {number}");
            assert_eq!(format!("{:?}", slices.last().unwrap()), format!("{unbroken:?}"), "deal {number}");
        }
    }

    #[test]
    fn an_interrupt_can_be_lowered_and_used_again() {
        let interrupt = Interrupt::default();
        let mut budget = Budget::default().with_interrupt(interrupt.clone());
        let board = Deal::new(11982).unwrap().board(Rules::FREECELL);
        let mut search = Search::new(&board, Aim::Verdict, Evidence::Verdict);
        interrupt.raise();
        assert!(matches!(search.run(&mut budget).verdict, Verdict::Unknown(Limit::Interrupted)));
        interrupt.lower();
        assert!(matches!(search.run(&mut budget).verdict, Verdict::Unsolvable(_)));
    }

    #[test]
    fn a_later_slice_keeps_within_its_own_memory() {
        let board = Deal::new(3_180_061_532).unwrap().board(Rules::FREECELL.with_cells(0).unwrap());
        let mut search = Search::new(&board, Aim::Verdict, Evidence::Verdict);
        search.run(&mut Budget::default().with_positions(100_000));
        let verdict = search.run(&mut Budget::default().with_memory(1000)).verdict;
        assert!(matches!(verdict, Verdict::Unknown(Limit::Memory)) && search.is_finished());
    }
}
