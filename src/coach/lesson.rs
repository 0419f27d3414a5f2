//! What a whole win teaches.

use super::explain::aces;
use super::line::Line;
use crate::game::Card;

/// Fewer detours than this are too small a game to learn from.
const FEWEST_DETOURS: usize = 8;
/// Emptying columns is the lesson if so many runs move that the cells alone could not have moved.
const NOTABLE_RUNS: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Lesson {
    /// The most cells that are in use at once.
    pub(crate) most_cells: usize,
    pub(crate) theme: Theme,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Theme {
    /// An ace stays buried until the last third of the detours, and goes home at the move with this number.
    Patience { ace: Card, number: usize },
    /// So many runs move that are too long for the free cells alone.
    EmptyColumns { runs: usize },
    /// So many moves go onto a parent, and so many to a cell.
    Building { builds: usize, parks: usize },
}

impl Lesson {
    /// There is none unless the line wins, and has something to do on the way.
    pub(crate) fn of(line: &Line) -> Option<Lesson> {
        let detours = |until: usize| line.steps[..until].iter().filter(|facts| !facts.goes_home()).count();
        let all_detours = detours(line.steps.len());
        if !line.end().is_won() || all_detours < FEWEST_DETOURS {
            return None;
        }
        let rules = line.start().rules();
        let runs = line.steps.iter().filter(|facts| facts.needs_empty_column(rules)).count();
        let buried: Vec<Card> =
            aces(line.start()).iter().filter(|ace| ace.covered_by > 0).map(|ace| ace.card).collect();
        let last_ace = line.steps.iter().rposition(|facts| facts.goes_home() && buried.contains(&facts.card()));
        let theme = match last_ace.filter(|&index| 3 * detours(index) > 2 * all_detours) {
            _ if runs >= NOTABLE_RUNS => Theme::EmptyColumns { runs },
            Some(index) => Theme::Patience { ace: line.steps[index].card(), number: line.steps[index].number },
            None => Theme::Building {
                builds: line.steps.iter().filter(|facts| facts.step.onto.is_some()).count(),
                parks: line.steps.iter().filter(|facts| facts.parks()).count(),
            },
        };
        Some(Lesson { most_cells: line.most_cells_from(0), theme })
    }
}
