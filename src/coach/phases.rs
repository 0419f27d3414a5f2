//! Cuts a game into phases, each with the one thing that it achieves.

use std::ops::Range;

use super::explain::{Goal, Phase};
use super::facts::Facts;
use crate::game::{Board, Place};

/// A phase goes on past its moves home until it has so many other moves.
const FEWEST_DETOURS: usize = 2;
/// With so many, it also ends where a column has become empty or the cells have.
const ENOUGH_DETOURS: usize = 4;
const MOST_DETOURS: usize = 9;

/// `boards` has the position before each step, and the last one.
pub(super) fn cut(steps: &[Facts], boards: &[Board]) -> Vec<Phase> {
    let mut phases = Vec::new();
    let mut first = 0;
    while first < steps.len() {
        let range = first..first + length(&steps[first..], &boards[first + 1..]);
        first = range.end;
        phases.push(Phase { goal: goal(steps, boards, range.clone()), board: boards[first].clone(), steps: range });
    }
    phases
}

fn goes_home(facts: &Facts) -> bool {
    facts.step.to == Place::Home
}

/// How many of the `steps` make the next phase. `boards` has the position after each.
fn length(steps: &[Facts], boards: &[Board]) -> usize {
    let ends_in_win = boards.last().is_some_and(Board::is_won);
    let last_detour = steps.iter().rposition(|facts| !goes_home(facts));
    let mut detours = 0;
    for (index, facts) in steps.iter().enumerate() {
        detours += usize::from(!goes_home(facts));
        let is_done = match steps.get(index + 1) {
            // The last detour keeps the first card that it frees, and the rest is the finish.
            Some(_) if ends_in_win && last_detour.is_some_and(|last| index > last) => true,
            Some(next) if goes_home(next) => false,
            _ if goes_home(facts) => detours == 0 || detours >= FEWEST_DETOURS,
            _ => {
                let clears_cells =
                    matches!(facts.step.from, Place::Cell(_)) && facts.free_cells == boards[index].rules().cells();
                let home_is_near = steps[index + 1..].iter().take(FEWEST_DETOURS + 1).any(goes_home);
                let has_milestone = detours >= ENOUGH_DETOURS && (facts.empties_column() || clears_cells);
                !home_is_near && (has_milestone || detours >= MOST_DETOURS)
            }
        };
        if is_done {
            return index + 1;
        }
    }
    steps.len()
}

fn goal(steps: &[Facts], boards: &[Board], range: Range<usize>) -> Goal {
    let (before, after, steps) = (&boards[range.start], &boards[range.end], &steps[range]);
    if steps.iter().all(goes_home) {
        return if after.is_won() { Goal::Finish } else { Goal::PlayFreeCards };
    }
    // Of the cards that a detour was made for, the one that lay deepest.
    let freed = steps.windows(2).filter(|pair| !goes_home(&pair[0]) && goes_home(&pair[1]));
    let depths = freed.map(|pair| (pair[1].step.cards[0], before.locate(pair[1].step.cards[0]).1));
    let emptied = |&place: &Place| after.cards_at(place).is_empty() && !before.cards_at(place).is_empty();
    let longest = steps.iter().filter(|facts| !facts.built.is_empty()).max_by_key(|facts| facts.built.len());
    if let Some((card, 1..)) = depths.max_by_key(|&(_, depth)| depth) {
        Goal::DigOut(card)
    } else if let Some(column) = (0..before.rules().columns() as u8).map(Place::Column).find(emptied) {
        Goal::EmptyColumn(column)
    } else if after.free_cells() > before.free_cells() {
        Goal::FreeCells
    } else {
        longest.map_or(Goal::SetAside, |facts| Goal::BuildOn(facts.built[0]))
    }
}
