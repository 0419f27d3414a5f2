//! The facts of a whole game: its aces, its steps and its phases.

use std::ops::Range;

use super::facts::Facts;
use super::phases;
use crate::budget::Budget;
use crate::game::Position;
use crate::game::card::ACE;
use crate::game::playthrough::Playthrough;
use crate::game::{Board, Card, Place, Step};
use crate::solver::{Aim, Evidence, Outcome, Search, Status, Verdict};

/// Finds a solution as short as `aim` asks, and the reason for each of its moves.
///
/// ```
/// use freecell::words::{Language, Voice};
/// use freecell::{Aim, Budget, Deal, Position, Rules, coach};
///
/// let position = Position::dealt(Deal::new(617)?, Rules::FREECELL);
/// let explanation = coach::explain(position, Aim::Quick, &mut Budget::default());
/// assert!(explanation.text(Voice::new(Language::English)).contains("the ace of"));
/// assert!(explanation.text(Voice::new(Language::Spanish)).contains("el as de"));
/// assert!(explanation.page(Voice::default()).contains("<title>Deal 617"));
/// # Ok::<(), freecell::NoSuchDeal>(())
/// ```
pub fn explain(position: impl Into<Position>, aim: Aim, budget: &mut Budget) -> Explanation {
    let position = position.into();
    let outcome = Search::new(&position.board, aim, Evidence::Obstacles).run(budget);
    Explanation::of_outcome(position, outcome)
}

/// Finds the reason for each move of a player's game. It needs no search, and does not judge the moves.
pub fn explain_game(game: &Playthrough) -> Explanation {
    Explanation { position: game.start.clone(), line: Line::of_game(game), outcome: None }
}

/// The answer of [`explain`] or [`explain_game`].
#[derive(Clone, Debug)]
pub struct Explanation {
    pub(crate) position: Position,
    pub(crate) line: Line,
    pub(crate) outcome: Option<Outcome>,
}

impl Explanation {
    /// Explains what a search of the position has found.
    pub fn of_outcome(position: impl Into<Position>, outcome: Outcome) -> Explanation {
        let position = position.into();
        Explanation { line: Line::of_verdict(&position.board, &outcome.verdict), position, outcome: Some(outcome) }
    }

    /// The steps that are explained.
    pub fn steps(&self) -> impl ExactSizeIterator<Item = &Step> {
        self.line.steps.iter().map(|facts| &facts.step)
    }

    /// What the search came to, if there was one.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.outcome.as_ref()
    }

    /// Done unless a limit came first. That a position is lost is an answer too.
    pub fn status(&self) -> Status {
        match self.outcome.as_ref().map(|outcome| outcome.verdict.status()) {
            None | Some(Status::Lost) => Status::Done,
            Some(status) => status,
        }
    }
}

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

#[derive(Clone, Debug)]
pub(crate) struct Phase {
    pub(crate) goal: Goal,
    pub(crate) steps: Range<usize>,
    /// The position at its end.
    pub(crate) board: Board,
}

/// A line of play, with what is true of each step and phase.
#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub(crate) start: Board,
    pub(crate) steps: Vec<Facts>,
    pub(crate) phases: Vec<Phase>,
}

impl Line {
    /// Explains steps that the referee has played from `start`.
    pub(crate) fn new(start: &Board, steps: &[Step]) -> Line {
        let numbers = steps.iter().scan(0, |number, step| {
            *number += usize::from(!step.automatic);
            Some(*number)
        });
        Line::numbered(start, steps, numbers)
    }

    /// Explains the verdict's solution, or no steps if it has none.
    pub(crate) fn of_verdict(start: &Board, verdict: &Verdict) -> Line {
        let steps = if let Verdict::Solved(solution) = verdict { solution.steps(start) } else { Vec::new() };
        Line::new(start, &steps)
    }

    /// Explains a player's moves, under the numbers that they were written with.
    pub(crate) fn of_game(game: &Playthrough) -> Line {
        Line::numbered(&game.start.board, &game.steps, game.numbers.iter().copied())
    }

    fn numbered(start: &Board, steps: &[Step], numbers: impl Iterator<Item = usize>) -> Line {
        let (mut boards, mut facts) = (vec![start.clone()], Vec::new());
        for ((index, step), number) in steps.iter().enumerate().zip(numbers) {
            let mut next = boards[index].clone();
            next.transfer(step.into());
            facts.push(Facts::new(steps, index, number, &boards[index], &next));
            boards.push(next);
        }
        Line { start: start.clone(), phases: phases::cut(&facts, &boards), steps: facts }
    }
}
