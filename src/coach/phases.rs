//! Cuts a game into phases, each with the one thing that it achieves and what stands in the way of that.

use std::ops::Range;

use super::facts::Facts;
use super::line::Line;
use crate::game::{Board, Card, Place};

/// A phase of a narration has at least so many detours, which are the moves that do not go home. In a long game it has
/// more, so that the game has about [`USUAL_PHASES`].
const FEWEST_DETOURS: usize = 3;
const USUAL_PHASES: usize = 9;
/// A phase does not end within so many steps of a move home.
const NEAR: usize = 3;

#[derive(Clone, Debug)]
pub(crate) struct Phase {
    pub(crate) goal: Goal,
    pub(crate) steps: Range<usize>,
    pub(crate) hitch: Option<Hitch>,
}

/// The detours after which a phase ends.
#[derive(Clone, Copy)]
struct Size {
    /// Where its cards have gone home.
    fewest: usize,
    /// Also where a column has become empty, or the cells have.
    enough: usize,
    /// Anywhere.
    most: usize,
}

/// What a phase achieves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    /// Cards go home with no other move.
    PlayFreeCards,
    /// A card that was covered goes home.
    DigOut(Card),
    EmptyColumn(Place),
    FreeCells,
    /// The run under this card grows by several moves.
    BuildOn(Card),
    Rearrange,
    /// All that is left goes home.
    Finish,
}

/// A card that stands in the way of the goal is to go on a parent which cannot take it when the phase starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Hitch {
    pub(crate) child: Card,
    pub(crate) parent: Card,
    /// The cards on the parent; none if it is in a cell.
    pub(crate) cover: usize,
}

pub(super) fn cut(line: &Line) -> Vec<Phase> {
    let mut phases = Vec::new();
    let mut first = 0;
    let detours = line.steps.iter().filter(|facts| !facts.goes_home()).count();
    let fewest = FEWEST_DETOURS.max(detours / USUAL_PHASES);
    let size = Size { fewest, enough: fewest + 2, most: fewest + 6 };
    while first < line.steps.len() {
        let phase = Phase::new(line, first, size);
        first = phase.steps.end;
        phases.push(phase);
    }
    phases
}

impl Phase {
    /// The smallest plan that the first move of a line starts.
    pub(crate) fn first_plan(line: &Line) -> Phase {
        Phase::new(line, 0, Size { fewest: 1, enough: 2, most: 3 })
    }

    fn new(line: &Line, first: usize, size: Size) -> Phase {
        let whole = first..end(line, first, size);
        let steps = first..trimmed_end(line, whole.clone(), goal(line, whole));
        let goal = goal(line, steps.clone());
        Phase { goal, hitch: hitch(&line.boards[first], &line.steps[steps.clone()], goal), steps }
    }
}

/// The index after the last step of the phase that starts at `first`.
fn end(line: &Line, first: usize, size: Size) -> usize {
    let last_detour = line.steps.iter().rposition(|facts| !facts.goes_home()).filter(|_| line.end().is_won());
    let mut detours = 0;
    for (index, facts) in line.steps.iter().enumerate().skip(first) {
        detours += usize::from(!facts.goes_home());
        let later = &line.steps[index + 1..];
        let is_done = match later.first() {
            Some(next) if next.step.automatic => false,
            // The last detour keeps the first card that it frees, and the rest is the finish.
            Some(_) if detours > 0 && last_detour.is_some_and(|last| index > last) => true,
            Some(next) if next.goes_home() => false,
            // One detour at the end is no plan of its own.
            Some(_) if detours > 0 && size.fewest > 1 && last_detour == Some(index + 1) => false,
            _ if facts.goes_home() => {
                let until_next_home = later.iter().take_while(|next| !next.goes_home()).count();
                detours == 0 || detours >= size.fewest || detours + until_next_home > size.most
            }
            _ => {
                let clears_cells =
                    matches!(facts.step.from, Place::Cell(_)) && line.boards[index + 1].cells_in_use() == 0;
                let has_milestone = detours >= size.enough && (facts.empties_column() || clears_cells);
                !later.iter().take(NEAR).any(Facts::goes_home) && (has_milestone || detours >= size.most)
            }
        };
        if is_done {
            return index + 1;
        }
    }
    line.steps.len()
}

/// Where a phase ends if the detours that follow its goal are left to the next. A single one may stay.
fn trimmed_end(line: &Line, range: Range<usize>, goal: Goal) -> usize {
    let serves = |facts: &Facts| match goal {
        Goal::DigOut(card) => facts.goes_home() && facts.card() == card,
        Goal::EmptyColumn(column) => facts.step.from == column,
        Goal::FreeCells => matches!(facts.step.from, Place::Cell(_)),
        Goal::BuildOn(head) => facts.step.to == line.boards[range.end].locate(head).0,
        Goal::PlayFreeCards | Goal::Rearrange | Goal::Finish => true,
    };
    let last = range.clone().rfind(|&index| serves(&line.steps[index])).unwrap_or(range.end);
    let mut detours = (last + 1..range.end).filter(|&index| !line.steps[index].goes_home());
    detours.next().filter(|_| detours.next().is_some()).unwrap_or(range.end)
}

fn goal(line: &Line, range: Range<usize>) -> Goal {
    let before = &line.boards[range.start];
    let after = &line.boards[range.end];
    let steps = &line.steps[range];
    if steps.iter().all(Facts::goes_home) {
        return if after.is_won() { Goal::Finish } else { Goal::PlayFreeCards };
    }
    // Of the cards that a detour was made for, the one that lay deepest.
    let freed = steps.windows(2).filter(|pair| !pair[0].goes_home() && pair[1].goes_home()).map(|pair| pair[1].card());
    let deepest = freed.map(|card| (card, before.locate(card).1)).max_by_key(|&(_, cover)| cover);
    let is_emptied = |&place: &Place| {
        after.fillable_columns() > 0 && after.cards_at(place).is_empty() && !before.cards_at(place).is_empty()
    };
    let built_on = steps.iter().filter(|facts| facts.step.onto.is_some()).map(|facts| after.locate(facts.card()).0);
    let runs = built_on.map(|place| after.run_at(place)).filter(|run| run.len() > 1);
    if let Some((card, 1..)) = deepest {
        Goal::DigOut(card)
    } else if let Some(column) = (0..before.rules().columns() as u8).map(Place::Column).find(is_emptied) {
        Goal::EmptyColumn(column)
    } else if after.free_cells() > before.free_cells() {
        Goal::FreeCells
    } else {
        let growth = |run: &&[Card]| steps.iter().filter(|facts| run[1..].contains(&facts.card())).count();
        runs.filter(|run| growth(run) > 1).max_by_key(growth).map_or(Goal::Rearrange, |run| Goal::BuildOn(run[0]))
    }
}

fn hitch(before: &Board, steps: &[Facts], goal: Goal) -> Option<Hitch> {
    let is_in_the_way = |card: Card| {
        let (place, cover) = before.locate(card);
        match goal {
            Goal::DigOut(wanted) => before.locate(wanted).0 == place && cover < before.locate(wanted).1,
            Goal::EmptyColumn(column) => place == column,
            Goal::FreeCells => matches!(place, Place::Cell(_)),
            Goal::PlayFreeCards | Goal::BuildOn(_) | Goal::Rearrange | Goal::Finish => false,
        }
    };
    steps.iter().filter(|facts| is_in_the_way(facts.card())).find_map(|facts| {
        let parent = facts.step.onto.filter(|&parent| !is_in_the_way(parent) || goal == Goal::FreeCells)?;
        let (place, cover) = before.locate(parent);
        (cover > 0 || matches!(place, Place::Cell(_))).then_some(Hitch { child: facts.card(), parent, cover })
    })
}
