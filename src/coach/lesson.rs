//! What a win teaches, if it has something that most wins have not.

use super::explain::aces;
use super::line::Line;
use crate::game::Card;

/// Fewer detours than this are too small a game to learn from.
const FEWEST_DETOURS: usize = 20;
/// An ace is late if at most one detour in so many is still to come when it goes home.
const LATE: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lesson {
    /// The game has cells, and none is used.
    NoCell,
    /// A buried ace is left for late, and goes home at the move with this number.
    Patience { ace: Card, number: usize },
}

impl Lesson {
    pub(crate) fn of(line: &Line) -> Option<Lesson> {
        let detours_from = |index: usize| line.steps[index..].iter().filter(|facts| !facts.goes_home()).count();
        if !line.end().is_won() || detours_from(0) < FEWEST_DETOURS {
            return None;
        }
        if line.start().rules().cells() > 0 && line.most_cells_from(0) == 0 {
            return Some(Lesson::NoCell);
        }
        let buried: Vec<Card> =
            aces(line.start()).iter().filter(|ace| ace.covered_by > 0).map(|ace| ace.card).collect();
        let last = line.steps.iter().rposition(|facts| facts.goes_home() && buried.contains(&facts.card()))?;
        let is_late = LATE * detours_from(last) <= detours_from(0);
        is_late.then(|| Lesson::Patience { ace: line.steps[last].card(), number: line.steps[last].number })
    }
}
