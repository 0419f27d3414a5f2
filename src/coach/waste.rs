//! The moves of a game that could have been left out, with the same position at the end.

use std::ops::RangeInclusive;

use super::line::Line;
use crate::game::named_move::{NamedMove, Target};
use crate::game::{Board, Card, Place, Step};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Waste {
    /// The moves with these numbers lead back to the position before them.
    Circle(RangeInclusive<usize>),
    /// A card goes away and comes back for nothing, in the moves with these numbers.
    ThereAndBack(Card, [usize; 2]),
    /// One move would have taken a card as far as these two.
    Stop(Card, [usize; 2]),
}

impl Waste {
    pub(crate) fn numbers(&self) -> Vec<usize> {
        match self {
            Waste::Circle(numbers) => numbers.clone().collect(),
            Waste::ThereAndBack(_, numbers) | Waste::Stop(_, numbers) => numbers.to_vec(),
        }
    }
}

/// In the order of their first moves. No move is part of two.
pub(super) fn of(line: &Line) -> Vec<Waste> {
    let steps = &line.steps;
    let keys: Vec<Vec<u8>> = line.boards.iter().map(Board::key).collect();
    let mut found = Vec::new();
    let mut is_blamed = vec![false; steps.len()];
    for first in 0..steps.len() {
        if !is_blamed[first]
            && let Some(last) = (first..steps.len()).rfind(|&last| keys[last + 1] == keys[first])
        {
            found.push(Waste::Circle(steps[first].number..=steps[last].number));
            is_blamed[first..=last].fill(true);
        }
    }
    for first in 0..steps.len() {
        if let Some(second) = steps[first].stay.map(|stay| first + stay)
            && !is_blamed[first]
            && !is_blamed[second]
            && let Some(waste) = shortcut(line, first, second)
        {
            found.push(waste);
            is_blamed[second] = true;
        }
    }
    found.sort_by_key(Waste::numbers);
    found
}

/// Whether two successive moves of a card, or one of them, can be spared.
fn shortcut(line: &Line, first: usize, second: usize) -> Option<Waste> {
    let card = line.steps[first].card();
    let goal = Some(&line.steps[second].step).filter(|step| step.cards[0] == card && !step.automatic)?;
    let between = || line.steps[first + 1..second].iter().map(|facts| &facts.step);
    let wanted = Some(line.boards[second + 1].key());
    let arrives = |steps: &mut dyn Iterator<Item = &Step>| {
        by_cards(&line.boards[first], steps).map(|board| board.key()) == wanted
    };
    let numbers = [first, second].map(|index| line.steps[index].number);
    if arrives(&mut between()) {
        Some(Waste::ThereAndBack(card, numbers))
    } else if arrives(&mut between().chain([goal])) || arrives(&mut [goal].into_iter().chain(between())) {
        Some(Waste::Stop(card, numbers))
    } else {
        None
    }
}

/// Plays steps from another position than their own: the same cards, to a place of the same kind.
fn by_cards(start: &Board, steps: &mut dyn Iterator<Item = &Step>) -> Option<Board> {
    let mut board = start.clone();
    for step in steps {
        let to = match (step.to, step.onto) {
            (Place::Home, _) => Target::Place(Place::Home),
            (Place::Cell(_), _) => Target::FreeCell,
            (Place::Column(_), None) => Target::EmptyColumn,
            (Place::Column(_), Some(parent)) => Target::Onto(parent, None),
        };
        board.play(NamedMove { to, ..NamedMove::of_card(step.cards[0], step.to) }.resolve(&board).ok()?).ok()?;
    }
    Some(board)
}
