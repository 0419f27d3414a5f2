//! What a teacher would point out at a single move: a rule of thumb that it breaks, or a chance that it misses.

use std::collections::HashSet;
use std::mem::discriminant;

use super::conclusion::Loss;
use super::facts::{Facts, free_parent};
use super::line::{Author, Line};
use super::trial::Trial;
use crate::game::card::{ACE, KING};
use crate::game::{Board, Card};

/// A card that moves on within so many steps was only passing through.
const SHORT_STAY: usize = 3;
/// A card up to this rank leaves little to build on.
const LOW_RANK: u8 = 5;
/// A card that goes home is far ahead if a card that it could take is so many places from home itself.
const FAR_AHEAD: u8 = 3;
/// More breaches in one game would teach nothing more.
const MOST_BREACHES: usize = 3;

#[derive(Clone, Debug)]
pub(crate) enum Remark {
    Breach(Breach),
    Miss(Miss),
    /// Another move looks good here, and is not.
    Temptation(Box<Trial>),
    /// It loses the game.
    Loss(Box<Loss>),
}

/// A rule of thumb that a win breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Breach {
    /// It fills the last of several cells. One is free again after so many steps.
    LastCell { steps: usize },
    /// It parks a king, for so many steps.
    KingParked { steps: usize },
    /// It puts more cards on this ace.
    AceBuried(Card),
    /// It sends a card home while this one, which could go on it, is far from home.
    EarlyHome(Card),
    /// It gives an empty column to a low card, for so many steps.
    LowCardInColumn { steps: usize },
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
        Author::Solver => breaches(line).map(|(index, breach)| (index, Remark::Breach(breach))).collect(),
        Author::Player => misses(line).map(|(index, miss)| (index, Remark::Miss(miss))).collect(),
    }
}

/// The first of each kind.
fn breaches(line: &Line) -> impl Iterator<Item = (usize, Breach)> {
    let mut kinds = HashSet::new();
    // From the last detour on, nothing can go wrong.
    let last_detour = line.steps.iter().rposition(|facts| !facts.goes_home()).unwrap_or(0);
    let all = (0..last_detour).filter_map(|index| Some((index, breach(line, index)?)));
    all.filter(move |(_, breach)| kinds.insert(discriminant(breach))).take(MOST_BREACHES)
}

fn breach(line: &Line, index: usize) -> Option<Breach> {
    let facts = &line.steps[index];
    let before = &line.boards[index];
    let rules = before.rules();
    let card = facts.card();
    let long_stay = facts.stay.filter(|&steps| steps > SHORT_STAY);
    if facts.parks() && before.free_cells() == 1 && rules.cells() > 2 {
        let steps = line.boards[index + 1..].iter().position(|board| board.free_cells() > 0)?;
        Some(Breach::LastCell { steps })
    } else if facts.parks() && card.rank() == KING {
        long_stay.map(|steps| Breach::KingParked { steps })
    } else if facts.fills_column() && card.rank() <= LOW_RANK.min(rules.top_rank() / 2) {
        long_stay.map(|steps| Breach::LowCardInColumn { steps })
    } else if facts.goes_home() {
        let is_far_from_home = |child: &Card| child.rank() >= before.foundation(child.suit()) + FAR_AHEAD;
        let mut children = Card::deck(rules.top_rank()).filter(|&child| rules.builds_on(child, card));
        let follows = |child: Card| {
            line.steps[index..].iter().take_while(|next| next.goes_home()).any(|next| next.card() == child)
        };
        let orphan =
            children.find(|child| is_far_from_home(child) && !lies_on_parent(before, *child) && !follows(*child));
        orphan.filter(|_| !facts.step.automatic).map(Breach::EarlyHome)
    } else {
        let ace = before.cards_at(facts.step.to).iter().find(|buried| buried.rank() == ACE);
        long_stay.and(ace.copied()).map(Breach::AceBuried)
    }
}

fn lies_on_parent(board: &Board, card: Card) -> bool {
    let column = board.cards_at(board.locate(card).0);
    column.windows(2).any(|pair| pair[1] == card && board.rules().builds_on(card, pair[0]))
}

/// Each miss once.
fn misses(line: &Line) -> impl Iterator<Item = (usize, Miss)> {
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
