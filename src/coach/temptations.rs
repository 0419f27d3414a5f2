//! The moment of a win at which another move looks good, and loses for a reason that a player could see.

use super::facts::{SOON, free_parent};
use super::line::Line;
use super::mistake::Mistake;
use super::{Coach, after};
use crate::game::{Board, Card, Place, Step};

/// The positions that the glances at all tempting moves may take together.
const EFFORT: u64 = 150_000;

/// A move that is proved to lose.
#[derive(Clone, Debug)]
pub(crate) struct Temptation {
    pub(crate) step: Step,
    /// The card that it would free to go home.
    pub(crate) frees: Option<Card>,
    pub(crate) mistake: Mistake,
}

impl Coach<'_, '_> {
    /// The first such move, with the index of the step that the win plays in its place.
    pub(super) fn temptation(&mut self, win: &Line) -> Option<(usize, Temptation)> {
        self.within(EFFORT, |coach| {
            // Nobody is tempted while a card is on its way home.
            let turns = (0..win.steps.len()).filter(|&index| !win.steps[index].goes_home());
            let mut moves = turns.flat_map(|index| tempting_moves(win, index).map(move |tempting| (index, tempting)));
            moves.find(|(index, Temptation { step, .. })| {
                coach.budget.check().is_ok() && coach.glance(&after(&win.boards[*index], step.into())) == Ok(false)
            })
        })
    }
}

/// The moves that gain something at once, that the win does not soon make, and that take away what it soon needs.
fn tempting_moves(win: &Line, index: usize) -> impl Iterator<Item = Temptation> {
    let (board, later) = (&win.boards[index], &win.steps[index..]);
    let steps = board.distinct_moves().into_iter().filter_map(|chosen| board.clone().play_step(chosen).ok());
    steps.filter_map(move |step| {
        let is_alike = |other: &Step| (other.cards[0], other.onto) == (step.cards[0], step.onto);
        let comes_soon = later.iter().take(SOON).any(|facts| is_alike(&facts.step));
        let frees = beneath(board, &step).filter(|&card| board.next_home(card.suit()) == Some(card));
        let mistake = Mistake::at_first_sight(&step, board, later);
        let is_told = !comes_soon && looks_good(board, &step, frees) && mistake.has_reason();
        is_told.then_some(Temptation { step, frees, mistake })
    })
}

fn beneath(board: &Board, step: &Step) -> Option<Card> {
    board.cards_at(step.from).iter().rev().nth(step.cards.len()).copied()
}

/// Whether it goes home, frees a card for home, or builds with a card that is not on a parent already.
fn looks_good(board: &Board, step: &Step, frees: Option<Card>) -> bool {
    let card = step.cards[0];
    match (step.from, step.to, step.onto) {
        (Place::Home, ..) => false,
        (_, Place::Home, _) => true,
        // Nobody spends room on a card that has a parent to go to.
        (.., None) => frees.is_some() && free_parent(board, card).is_none(),
        _ => frees.is_some() || !beneath(board, step).is_some_and(|parent| board.rules().builds_on(card, parent)),
    }
}
