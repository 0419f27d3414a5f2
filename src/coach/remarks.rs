//! What a teacher would point out at a single move: a chance that it misses, or a loss that it brings or avoids.

use super::conclusion::Loss;
use super::facts::{Facts, free_parent};
use super::line::{Author, Line};
use super::temptations::Temptation;
use crate::game::{Board, Card};

/// A card that moves on within so many steps was only passing through.
const SHORT_STAY: usize = 3;

#[derive(Clone, Debug)]
pub(crate) enum Remark {
    Miss(Miss),
    /// Another move looks good here, and loses.
    Temptation(Temptation),
    /// It loses the game.
    Loss(Box<Loss>),
}

/// What a player could have seen with no search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Miss {
    /// This card could have gone home, and no other could ever need it.
    Home(Card),
    /// The card that was parked could have gone on this one.
    Parent(Card),
}

/// The remarks that need no search, in the order of their steps.
pub(super) fn of(line: &Line) -> Vec<(usize, Remark)> {
    match line.author {
        Author::Solver => Vec::new(),
        Author::Player => misses(line).map(|(index, miss)| (index, Remark::Miss(miss))).collect(),
    }
}

/// Each miss once.
pub(super) fn misses(line: &Line) -> impl Iterator<Item = (usize, Miss)> {
    let mut told = Vec::new();
    (0..line.steps.len()).filter_map(move |index| {
        let miss = misses_at(line, index).find(|miss| !told.contains(miss))?;
        told.push(miss);
        Some((index, miss))
    })
}

fn misses_at(line: &Line, index: usize) -> impl Iterator<Item = Miss> {
    let facts = &line.steps[index];
    let before = &line.boards[index];
    let later = &line.steps[index + 1..];
    let goes_home_soon = |card: Card| later.iter().take(SHORT_STAY).any(|next| next.goes_home() && next.card() == card);
    let is_missed =
        move |&card: &Card| !facts.goes_home() && (facts.step.cards.contains(&card) || !goes_home_soon(card));
    let mut spare: Vec<Card> = spare_cards(before).filter(is_missed).collect();
    spare.sort_by_key(|card| !facts.step.cards.contains(card));
    spare.into_iter().map(Miss::Home).chain(missed_parent(facts, before, later).map(Miss::Parent))
}

/// The cards that can go home at once, with no risk.
fn spare_cards(board: &Board) -> impl Iterator<Item = Card> {
    let free = board.places().filter_map(|place| board.cards_at(place).last().copied());
    free.filter(|&card| board.next_home(card.suit()) == Some(card) && board.is_spare(card))
}

/// A parent is not missed if the player has another use for it while the card is parked.
fn missed_parent(facts: &Facts, before: &Board, later: &[Facts]) -> Option<Card> {
    let parent = free_parent(before, facts.card()).filter(|_| facts.parks())?;
    let meanwhile = &later[..facts.stay.map_or(later.len(), |steps| steps - 1)];
    let is_used = meanwhile.iter().any(|next| next.step.onto == Some(parent) || next.step.cards.contains(&parent));
    (!is_used).then_some(parent)
}
