//! The facts of a whole game: its aces, its steps and its phases.

use std::ops::Range;

use super::facts::Facts;
use super::phases;
use crate::game::card::ACE;
use crate::game::playthrough::Playthrough;
use crate::game::{Board, Card, Place, Step};
use crate::solver::Verdict;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ace {
    pub(crate) card: Card,
    pub(crate) place: Place,
    pub(crate) covered_by: usize,
}

/// Where the aces are, the easiest to reach first.
pub(crate) fn aces(board: &Board) -> Vec<Ace> {
    let located = |card| {
        let (place, covered_by) = board.locate(card);
        Ace { card, place, covered_by }
    };
    let mut aces: Vec<Ace> = Card::deck(ACE).map(located).collect();
    aces.sort_by_key(|ace| ace.covered_by);
    aces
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
    /// The run under this card grows.
    BuildOn(Card),
    SetAside,
    /// All that is left goes home.
    Finish,
}

pub(crate) struct Phase {
    pub(crate) goal: Goal,
    pub(crate) steps: Range<usize>,
    /// The position at its end.
    pub(crate) board: Board,
}

pub(crate) struct Explanation {
    pub(crate) start: Board,
    pub(crate) steps: Vec<Facts>,
    pub(crate) phases: Vec<Phase>,
}

impl Explanation {
    /// Explains steps that the referee has played from `start`.
    pub(crate) fn new(start: &Board, steps: &[Step]) -> Explanation {
        let numbers = steps.iter().scan(0, |number, step| {
            *number += usize::from(!step.automatic);
            Some(*number)
        });
        Explanation::numbered(start, steps, numbers)
    }

    /// Explains the verdict's solution, or no steps if it has none.
    pub(crate) fn of_verdict(start: &Board, verdict: &Verdict) -> Explanation {
        let steps = if let Verdict::Solved(solution) = verdict { solution.steps(start) } else { Vec::new() };
        Explanation::new(start, &steps)
    }

    /// Explains a player's moves, under the numbers that they were written with.
    pub(crate) fn of_game(start: &Board, game: &Playthrough) -> Explanation {
        Explanation::numbered(start, &game.steps, game.numbers.iter().copied())
    }

    fn numbered(start: &Board, steps: &[Step], numbers: impl Iterator<Item = usize>) -> Explanation {
        let (mut boards, mut facts) = (vec![start.clone()], Vec::new());
        for ((index, step), number) in steps.iter().enumerate().zip(numbers) {
            let mut next = boards[index].clone();
            next.transfer(step.into());
            facts.push(Facts::new(steps, index, number, &boards[index], &next));
            boards.push(next);
        }
        Explanation { start: start.clone(), phases: phases::cut(&facts, &boards), steps: facts }
    }
}
