//! The moments of a win at which another move looks good, and is not.

use std::cmp::Reverse;

use super::facts::free_parent;
use super::line::Line;
use super::mistake::Mistake;
use super::trial::{Cost, Trial};
use super::{Coach, after};
use crate::game::{Board, Card, Fill, Place, Step};

/// So many moments are told, at most.
const MOMENTS: usize = 3;
/// A game of more steps has enough to read with one moment fewer.
const LONG_GAME: usize = 90;
/// Moves that only make the game longer are looked for until there are so many moments.
const FEWEST_MOMENTS: usize = 2;
/// Each of those takes a search for a whole good solution, so only this many are tried.
const MOST_LENGTH_TRIALS: usize = 5;
/// The positions that the glances at all tempting moves may take together.
const EFFORT: u64 = 150_000;
/// Two moments are at least so many steps apart.
const SPACING: usize = 6;
/// A move that the win makes itself within so many steps is no other plan.
const SOON: usize = 4;

/// Why a move looks good.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lure {
    /// It puts a card on a parent, and costs no room.
    Builds,
    EmptiesColumn,
    /// It uncovers this card, which can go home at once.
    Frees(Card),
    GoesHome,
}

impl Lure {
    pub(crate) fn of(board: &Board, step: &Step) -> Option<Lure> {
        let beneath = board.cards_at(step.from).iter().rev().nth(step.cards.len()).copied();
        let is_from_column = matches!(step.from, Place::Column(_));
        match beneath {
            _ if step.to == Place::Home => Some(Lure::GoesHome),
            _ if step.from == Place::Home => None,
            // Nobody spends room on a card that has a parent to go to.
            _ if step.onto.is_none() && free_parent(board, step.cards[0]).is_some() => None,
            Some(card) if board.next_home(card.suit()) == Some(card) => Some(Lure::Frees(card)),
            Some(card) if board.rules().builds_on(step.cards[0], card) => None,
            None if is_from_column && board.rules().fill() == Fill::Nothing => None,
            None if is_from_column => step.onto.map(|_| Lure::EmptiesColumn),
            _ => step.onto.map(|_| Lure::Builds),
        }
    }

    fn strength(self) -> u8 {
        match self {
            Lure::Builds => 0,
            Lure::EmptiesColumn => 1,
            Lure::Frees(_) | Lure::GoesHome => 2,
        }
    }
}

/// A tempting move in place of the step at `index`.
struct Candidate {
    index: usize,
    step: Step,
    lure: Lure,
}

impl Coach<'_, '_> {
    /// The tempting moves that cost most, each with the index of the step that the win plays in its place.
    pub(super) fn temptations(&mut self, win: &Line) -> Vec<(usize, Trial)> {
        let candidates = candidates(win);
        let mut costly: Vec<(&Candidate, Cost)> = self.within(EFFORT, |coach| {
            candidates.iter().filter_map(|candidate| Some((candidate, coach.proved_cost(win, candidate)?))).collect()
        });
        // That a parked card costs a cell is the least surprising.
        costly.sort_by_key(|(candidate, cost)| {
            (!matches!(cost, Cost::Game(_)), matches!(candidate.step.to, Place::Cell(_)))
        });

        let mut moments = Vec::new();
        for (candidate, cost) in costly {
            if moments.len() < MOMENTS - usize::from(win.steps.len() > LONG_GAME) && candidate.is_apart_from(&moments) {
                moments.push(candidate.moment(win, cost));
            }
        }
        let mut length_trials = 0;
        for candidate in &candidates {
            if moments.len() < FEWEST_MOMENTS && length_trials < MOST_LENGTH_TRIALS && candidate.is_apart_from(&moments)
            {
                length_trials += 1;
                let board = &win.boards[candidate.index];
                let rest = win.steps.len() - candidate.index;
                let extra = self.within(EFFORT, |coach| coach.extra_moves(board, &candidate.step, rest));
                moments.extend(extra.map(|extra| candidate.moment(win, Cost::Moves(extra))));
            }
        }
        moments
    }

    /// The game or a cell, if a glance proves that the move costs that.
    fn proved_cost(&mut self, win: &Line, Candidate { index, step, .. }: &Candidate) -> Option<Cost> {
        self.budget.check().ok()?;
        let next = after(&win.boards[*index], step.into());
        let cells = win.most_cells_from(*index);
        if !self.needs_more_cells(&next, cells) {
            return None;
        }
        let rest = win.rest_from(*index);
        Some(match self.glance(&next).ok()? {
            true => Cost::Cells(cells, Mistake::at_first_sight(step, &rest)),
            false => Cost::Game(Box::new(self.blunder(step, &rest))),
        })
    }
}

impl Candidate {
    fn is_apart_from(&self, moments: &[(usize, Trial)]) -> bool {
        let is_apart = |(index, trial): &(usize, Trial)| {
            index.abs_diff(self.index) >= SPACING && trial.step().cards[0] != self.step.cards[0]
        };
        moments.iter().all(is_apart)
    }

    fn moment(&self, win: &Line, cost: Cost) -> (usize, Trial) {
        (self.index, Trial::new(&win.boards[self.index], &self.step, cost))
    }
}

/// Each tempting move where it first offers itself and now and then after that, the most tempting first.
fn candidates(win: &Line) -> Vec<Candidate> {
    let is_like = |a: &Step, b: &Step| {
        a.cards[0] == b.cards[0] && a.onto == b.onto && (a.to == Place::Home) == (b.to == Place::Home)
    };
    let mut candidates: Vec<Candidate> = Vec::new();
    for (index, board) in win.boards.iter().enumerate() {
        // Nobody is tempted while a card is on its way home.
        if win.steps.get(index).is_none_or(|facts| facts.goes_home()) {
            continue;
        }
        for step in board.distinct_moves().into_iter().filter_map(|chosen| board.clone().play_step(chosen).ok()) {
            let comes_soon = win.steps[index..].iter().take(SOON).any(|facts| is_like(&facts.step, &step));
            let is_known = candidates.iter().any(|known| index - known.index < SPACING && is_like(&known.step, &step));
            if let Some(lure) = Lure::of(board, &step).filter(|_| !comes_soon && !is_known) {
                candidates.push(Candidate { index, step, lure });
            }
        }
    }
    candidates.sort_by_key(|candidate| Reverse(candidate.lure.strength()));
    candidates
}
