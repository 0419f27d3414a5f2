//! Why a move lost: what it takes away, and a better move keeps.
//!
//! A win from before the move could be copied after it, but for one thing. The win itself shows what that is.

use super::facts::{Facts, Need, SOON, need};
use super::line::Line;
use super::{Coach, after};
use crate::game::{Board, Card, Place, Step};
use crate::proof::Obstacles;
use crate::solver::{Evidence, Request, Verdict};

/// A losing move beside a win from the same position.
#[derive(Clone, Debug)]
pub(crate) struct Blunder {
    pub(crate) step: Step,
    pub(crate) mistake: Mistake,
    /// The position after it, and what stands in the way there, unless a limit kept that from being found.
    pub(crate) lost: Board,
    pub(crate) obstacles: Option<Obstacles>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mistake {
    /// It fills a cell with a card that then waits for this.
    Parked(Option<Need>),
    /// Not even another cell helps, so the card had to stay in the columns. The win puts this child on it.
    ParentInCell(Card),
    /// It fills an empty column. The win soon gives one to this card.
    WrongCardInColumn(Option<Card>),
    /// The win puts this child on the card that went home.
    HomeTooSoon(Option<Card>),
    /// It covers a card, for which the win soon has this use.
    Covered(Card, Option<Use>),
}

/// What a win first does with a card at the end of a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Use {
    Takes(Card),
    GoesHome,
}

impl Coach<'_, '_> {
    /// `step` is proved to lose in the position where `win` starts.
    pub(super) fn blunder(&mut self, step: &Step, win: &Line) -> Blunder {
        let lost = after(win.start(), step.into());
        let mistake = self.on_the_side(|coach| coach.mistake(step, &lost, win));
        let obstacles = self.on_the_side(|coach| coach.obstacles(&lost));
        Blunder { step: step.clone(), mistake, lost, obstacles }
    }

    /// What stands in the way of a position that is proved lost.
    pub(super) fn obstacles(&mut self, lost: &Board) -> Option<Obstacles> {
        let request = Request { evidence: Evidence::Obstacles, ..Request::VERDICT };
        match self.solver.answer(lost, request, self.budget).verdict {
            Verdict::Unsolvable(proof) if proof.assumes_cards_stay_home() && !self.assumes_cards_stay_home => None,
            Verdict::Unsolvable(proof) => proof.obstacles().cloned(),
            other => {
                if matches!(self.solution_of(other), Ok(Some(_))) {
                    self.note_contradiction();
                }
                None
            }
        }
    }

    fn mistake(&mut self, step: &Step, lost: &Board, win: &Line) -> Mistake {
        match first_child(&win.steps, step.cards[0]) {
            Some(child) if matches!(step.to, Place::Cell(_)) && self.is_lost_with_another_cell(lost) => {
                Mistake::ParentInCell(child)
            }
            _ => Mistake::at_first_sight(step, win.start(), &win.steps),
        }
    }

    fn is_lost_with_another_cell(&mut self, lost: &Board) -> bool {
        let roomier = lost.rules().with_cells(lost.rules().cells() + 1);
        roomier.is_ok_and(|rules| self.is_winnable(&lost.under(rules)) == Ok(false))
    }
}

impl Mistake {
    /// What keeps a `win` from `board` from being copied after `step`, as far as that shows with no search.
    pub(super) fn at_first_sight(step: &Step, board: &Board, win: &[Facts]) -> Mistake {
        let (card, soon) = (step.cards[0], &win[..SOON.min(win.len())]);
        match (step.to, step.onto) {
            (Place::Column(_), Some(parent)) => Mistake::Covered(parent, first_use(soon, parent, card)),
            (Place::Column(_), None) => {
                let heir = soon.iter().find(|facts| facts.fills_column() && facts.card() != card);
                Mistake::WrongCardInColumn(heir.map(Facts::card))
            }
            (Place::Home, _) => Mistake::HomeTooSoon(first_child(win, card)),
            (Place::Cell(_), _) => Mistake::Parked(need(&after(board, step.into()), card)),
        }
    }

    /// Whether it names something that a player could have looked for.
    pub(crate) fn has_reason(self) -> bool {
        use Mistake::*;
        !matches!(self, Parked(None) | WrongCardInColumn(None) | HomeTooSoon(None) | Covered(_, None))
    }
}

fn first_child(win: &[Facts], parent: Card) -> Option<Card> {
    win.iter().find(|facts| facts.step.onto == Some(parent)).map(Facts::card)
}

/// The first use of `parent` that `cover` would stand in the way of.
fn first_use(win: &[Facts], parent: Card, cover: Card) -> Option<Use> {
    let first = win.iter().find(|facts| facts.step.onto == Some(parent) || facts.step.cards.contains(&parent))?;
    match first.step.onto == Some(parent) {
        true => Some(first.card()).filter(|&child| child != cover).map(Use::Takes),
        false => first.goes_home().then_some(Use::GoesHome),
    }
}
