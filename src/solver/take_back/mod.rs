//! Looks for a win in which a card comes back from home, where the program allows that.
//!
//! The engine knows no such move, so this runs once the engine has found no win. It *walks* breadth first through all
//! that the referee allows, and *asks* the engine about positions that taking a card back has led to. The walk alone is
//! a complete search on exact keys, and the questions only let it see a win from afar.
//!
//! **Settled cards go home at once, and stay there.** A card is settled if it is an ace or a two, or if all cards of lower
//! ranks are home. Only settled cards can be put on it. So leave the moves of settled cards out of a win, and let each go
//! home when it first can: no other card loses its place, and every move has at least the room that it had.

use ahash::AHashSet;

use super::decide::{Decided, Decision};
use super::options::Request;
use super::outcome::Solution;
use crate::budget::memory::{Loan, list_bytes, set_bytes};
use crate::budget::{Budget, Limit};
use crate::engine::quick::Quick;
use crate::game::card::DECK_SIZE;
use crate::game::pile::Pile;
use crate::game::{Board, Card, Move, Place, Suit};
use crate::proof::Obstacles;

/// The walk gives up after so many positions of its own, which take about a second.
const MOST_POSITIONS: u64 = 4_000_000;
/// The positions of one turn.
const POSITIONS_A_TURN: u64 = 2_000;
/// No position has more legal moves than one of each card to each place.
const MOST_MOVES: usize = DECK_SIZE * Pile::COUNT;
/// Until the questions have taken so many positions, each return of a card gets one, so the nearest win is found.
/// From then on only a new layer does, and only while the questions have taken no more than half of all positions.
const THOROUGH_POSITIONS: u64 = 400_000;
/// The positions for one question, before and after that.
const THOROUGH_QUESTION: u64 = 100_000;
const BRIEF_QUESTION: u64 = 2_000;

/// How a walk ends.
pub(super) enum Walked {
    Won(Solution),
    /// No position is left, so no way of playing wins.
    Lost,
    GaveUp,
}

pub(super) struct Walk {
    start: Board,
    /// Each position that has been reached, in that order. The first stands for the start.
    nodes: Vec<Node>,
    /// So many of them have had their moves made.
    expanded: usize,
    seen: AHashSet<Key>,
    /// The layers of the positions that are known to be lost, or that have been asked about.
    layers: AHashSet<Layer>,
    question: Option<Question>,
    walked: u64,
    asked: u64,
    highest_home: [u8; 4],
    /// The cards that have moved in some position.
    moved: u64,
    loan: Loan,
}

/// A position, as the move that led to it from an earlier one.
struct Node {
    parent: u32,
    last: Option<Move>,
}

/// What each card lies on, in three planes of bits, and the cards that autoplay leaves alone.
///
/// A card is home, in a cell, at the base of a column, on the parent of one of four suits, or stuck. It can be stuck only
/// where it started, so the positions of one walk have the same key only if they differ in the order of columns and cells.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key([u64; 3], u64);

/// The cards that are home, and those that are stuck.
type Layer = [u64; 2];

/// A position that the engine is deciding, and the moves that lead to it.
struct Question {
    board: Board,
    opening: Vec<Move>,
    decision: Decision,
    positions_left: u64,
}

impl Walk {
    pub(super) fn new(start: Board) -> Walk {
        let mut walk = Walk {
            nodes: vec![Node { parent: 0, last: None }],
            expanded: 0,
            seen: AHashSet::default(),
            layers: AHashSet::default(),
            question: None,
            walked: 0,
            asked: 0,
            highest_home: Suit::ALL.map(|suit| start.foundation(suit)),
            moved: 0,
            start,
            loan: Loan::default(),
        };
        let (first, _) = walk.position(0);
        walk.seen.insert(Key::of(&first));
        walk
    }

    pub(super) fn start(&self) -> &Board {
        &self.start
    }

    /// Works for one turn.
    pub(super) fn advance(&mut self, quick: &mut Quick, budget: &mut Budget) -> Result<Option<Walked>, Limit> {
        if let Some(question) = self.question.take() {
            return Ok(self.ask(question, quick, budget)?.map(Walked::Won));
        }
        let end_of_turn = self.walked + POSITIONS_A_TURN;
        while self.question.is_none() && self.walked < end_of_turn {
            if self.expanded == self.nodes.len() {
                return Ok(Some(Walked::Lost));
            } else if self.walked >= MOST_POSITIONS {
                return Ok(Some(Walked::GaveUp));
            }
            let (board, moves) = self.position(self.expanded);
            if board.is_won() {
                return Ok(Some(Walked::Won(Solution::replayed(&self.start, moves)?)));
            }
            self.expand(&board, budget)?;
            self.question = self.question_about(board, moves);
        }
        Ok(None)
    }

    /// What still holds of the obstacles to a win without such moves, once the walk has ended as lost.
    pub(super) fn widen(&self, obstacles: &mut Obstacles) {
        obstacles.highest_home = [0, 1, 2, 3].map(|suit| obstacles.highest_home[suit].max(self.highest_home[suit]));
        obstacles.immovable.retain(|card| self.moved & card.bit() == 0);
    }

    /// The position of a node, and all the moves that lead to it.
    fn position(&self, node: usize) -> (Board, Vec<Move>) {
        let ancestors = std::iter::successors(Some(&self.nodes[node]), |node| Some(&self.nodes[node.parent as usize]));
        let chosen: Vec<Move> = ancestors.map_while(|node| node.last).collect();
        let (mut board, mut moves) = (self.start.clone(), Vec::new());
        play_forced_moves(&mut board, |forced| moves.push(forced));
        for &next in chosen.iter().rev() {
            board.transfer(next);
            moves.push(next);
            play_forced_moves(&mut board, |forced| moves.push(forced));
        }
        (board, moves)
    }

    fn expand(&mut self, board: &Board, budget: &mut Budget) -> Result<(), Limit> {
        let nodes = list_bytes::<Node>(self.nodes.len(), self.nodes.capacity(), MOST_MOVES);
        self.loan.resize(budget.pool(), nodes + set_bytes(&self.seen, MOST_MOVES) + set_bytes(&self.layers, 1))?;
        for chosen in board.legal_moves() {
            let Ok(&[head, ..]) = board.judge(chosen) else { return Err(Limit::Defect) };
            if chosen.from == Place::Home && is_settled(board, head) {
                continue;
            }
            let mut next = board.clone();
            next.transfer(chosen);
            play_forced_moves(&mut next, |_| {});
            if self.seen.insert(Key::of(&next)) {
                self.nodes.push(Node { parent: self.expanded as u32, last: Some(chosen) });
            }
            self.moved |= head.bit();
            self.walked += 1;
            budget.progress.positions += 1;
        }
        self.moved |= Key::of(board).layer()[0];
        self.highest_home = Suit::ALL.map(|suit| self.highest_home[suit as usize].max(board.foundation(suit)));
        self.expanded += 1;
        Ok(())
    }

    /// The question about the position that has just been expanded, if it is worth one.
    fn question_about(&mut self, board: Board, opening: Vec<Move>) -> Option<Question> {
        let layer = Key::of(&board).layer();
        let has_just_taken_back = self.nodes[self.expanded - 1].last.is_some_and(|last| last.from == Place::Home);
        let positions_left = if !opening.iter().any(|played| played.from == Place::Home) {
            self.layers.insert(layer);
            return None;
        } else if self.asked < THOROUGH_POSITIONS {
            has_just_taken_back.then_some(THOROUGH_QUESTION)?
        } else {
            (self.asked < self.walked && !self.layers.contains(&layer)).then_some(BRIEF_QUESTION)?
        };
        self.layers.insert(layer);
        Some(Question { decision: Decision::new(board.rules(), Request::VERDICT), board, opening, positions_left })
    }

    /// Gives the engine one turn. Only a win counts, since the walk goes through the position in any case.
    fn ask(
        &mut self,
        mut question: Question,
        quick: &mut Quick,
        budget: &mut Budget,
    ) -> Result<Option<Solution>, Limit> {
        let positions_before = budget.positions();
        let decided = question.decision.advance(&question.board, quick, budget);
        let spent = (budget.positions() - positions_before).max(1);
        self.asked += spent;
        match decided {
            Ok(Some(Decided::Won(ending))) => {
                return Solution::replayed(&self.start, [question.opening, ending.moves].concat()).map(Some);
            }
            Ok(None) if spent < question.positions_left => {
                self.question = Some(Question { positions_left: question.positions_left - spent, ..question });
            }
            Ok(None | Some(Decided::Lost(..))) | Err(Limit::Autoplay) => {}
            Err(limit) => return Err(limit),
        }
        Ok(None)
    }
}

/// Plays the program's own moves, and sends the settled cards home.
fn play_forced_moves(board: &mut Board, mut note: impl FnMut(Move)) {
    let settles = |board: &Board, from| {
        let last = board.cards_at(from).last();
        last.is_some_and(|&card| card.rank() == board.foundation(card.suit()) + 1 && is_settled(board, card))
    };
    while let Some(forced) = board
        .automatic_move()
        .or_else(|| board.places().find(|&from| settles(board, from)).map(|from| Move::new(from, Place::Home)))
    {
        board.transfer(forced);
        note(forced);
    }
}

fn is_settled(board: &Board, card: Card) -> bool {
    card.rank() <= 2 || Suit::ALL.into_iter().all(|suit| board.foundation(suit) + 1 >= card.rank())
}

impl Key {
    const IN_CELL: usize = 1;
    const AT_BASE: usize = 2;
    const STUCK: usize = 3;
    /// The parent's suit is added to this.
    const ON_PARENT: usize = 4;

    fn of(board: &Board) -> Key {
        // For each code, the cards that have it. Those that are home have 0.
        let mut cards = [0; 8];
        board.cells().iter().flatten().for_each(|card| cards[Key::IN_CELL] |= card.bit());
        for column in board.columns() {
            cards[Key::AT_BASE] |= column.first().map_or(0, |base| base.bit());
            for pair in column.windows(2) {
                let is_on_parent = board.rules().builds_on(pair[1], pair[0]);
                cards[if is_on_parent { Key::ON_PARENT + pair[0].suit() as usize } else { Key::STUCK }] |=
                    pair[1].bit();
            }
        }
        let plane = |bit: usize| (0..8).filter(|code| code >> bit & 1 == 1).fold(0, |plane, code| plane | cards[code]);
        let spared = if board.rules().has_autoplay() { board.taken_back() } else { 0 };
        Key([0, 1, 2].map(plane), spared)
    }

    fn layer(self) -> Layer {
        let [low, middle, high] = self.0;
        [!(low | middle | high), low & middle & !high]
    }
}

#[cfg(test)]
mod tests;
