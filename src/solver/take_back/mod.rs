//! Looks for a win in which a card comes back from home, where the program allows that.
//!
//! This runs once the engine has found no win without such a move. Most often [`Returns`] soon proves that there is none
//! with it either. If not, this *walks* breadth first through all that the referee allows, and *asks* the engine about
//! positions that taking a card back has led to. The walk alone is a complete search on exact keys, and the questions
//! only let it see a win from afar.
//!
//! **Settled cards go home at once, and stay there.** A card is settled if it is an ace or a two, or if all cards of lower
//! ranks are home. Only settled cards can be put on it. So leave the moves of settled cards out of a win, and let each go
//! home when it first can: no other card loses its place, and every move has at least the room that it had.

use super::decide::{Decided, Decision};
use super::options::Request;
use super::outcome::Solution;
use crate::budget::memory::Loan;
use crate::budget::{Budget, Limit};
use crate::engine::core::hash::mix;
use crate::engine::core::planes::{card_of, each};
use crate::engine::core::position::Position;
use crate::engine::core::table::{self, Link, NONE_BEFORE, Table};
use crate::engine::prover::{Reach, Returned, Returns};
use crate::engine::quick::Quick;
use crate::engine::strategy::{Technique, Techniques};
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
    /// It goes first.
    returns: Option<Returns>,
    /// Each position that has been reached, with the move that led to it. The first stands for the start.
    nodes: Table<Key, Link<Option<Move>>>,
    /// So many of them have had their moves made.
    expanded: usize,
    /// The layers of the positions that are known to be lost, or that have been asked about.
    layers: Table<Layer>,
    question: Option<Question>,
    walked: u64,
    asked: u64,
    reach: Reach,
    loan: Loan,
}

/// A position, and the cards in it that autoplay leaves alone.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Key(Position, u64);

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
    pub(super) fn new(start: Board, techniques: Techniques) -> Walk {
        let mut first = start.clone();
        play_forced_moves(&mut first, |_| {});
        let mut nodes = Table::default();
        nodes.insert(Key::of(&first), Link { before: NONE_BEFORE, how: None });
        // Autoplay is on only where there is known to be a win without it.
        let may_be_lost = !start.rules().has_autoplay() && techniques.has(Technique::Returns);
        Walk {
            returns: may_be_lost.then(|| Returns::new(&start, techniques)),
            nodes,
            expanded: 0,
            layers: Table::default(),
            question: None,
            walked: 0,
            asked: 0,
            reach: Reach::default(),
            start,
            loan: Loan::default(),
        }
    }

    pub(super) fn start(&self) -> &Board {
        &self.start
    }

    /// Works for one turn.
    pub(super) fn advance(&mut self, quick: &mut Quick, budget: &mut Budget) -> Result<Option<Walked>, Limit> {
        if let Some(returns) = self.returns.take() {
            return self.prove(returns, budget);
        }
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

    fn prove(&mut self, mut returns: Returns, budget: &mut Budget) -> Result<Option<Walked>, Limit> {
        let positions_before = returns.positions;
        let returned = returns.advance(budget.pool());
        budget.progress.positions += returns.positions - positions_before;
        match returned? {
            None => self.returns = Some(returns),
            Some(Returned::Open) => {}
            Some(Returned::Lost(reach)) => {
                Technique::Returns.count(true);
                self.reach = reach;
                return Ok(Some(Walked::Lost));
            }
        }
        Ok(None)
    }

    /// What still holds of the obstacles to a win without such moves, once the walk has ended as lost.
    pub(super) fn widen(&self, obstacles: &mut Obstacles) {
        for card in each(self.reach.home).map(card_of) {
            let highest = &mut obstacles.highest_home[card.suit() as usize];
            *highest = card.rank().max(*highest);
        }
        obstacles.immovable.retain(|card| (self.reach.moved | self.reach.home) & card.bit() == 0);
    }

    /// The position of a node, and all the moves that lead to it.
    fn position(&self, node: usize) -> (Board, Vec<Move>) {
        let (mut board, mut moves) = (self.start.clone(), Vec::new());
        for (_, chosen) in self.nodes.way_to(node as u32) {
            if let Some(chosen) = chosen {
                board.transfer(chosen);
                moves.push(chosen);
            }
            play_forced_moves(&mut board, |forced| moves.push(forced));
        }
        (board, moves)
    }

    fn expand(&mut self, board: &Board, budget: &mut Budget) -> Result<(), Limit> {
        self.loan.resize(budget.pool(), self.nodes.bytes(MOST_MOVES) + self.layers.bytes(1))?;
        for chosen in board.legal_moves() {
            let Ok(&[head, ..]) = board.judge(chosen) else { return Err(Limit::Defect) };
            if chosen.from == Place::Home && is_settled(board, head) {
                continue;
            }
            let mut next = board.clone();
            next.transfer(chosen);
            play_forced_moves(&mut next, |_| {});
            self.nodes.insert(Key::of(&next), Link { before: self.expanded as u32, how: Some(chosen) });
            self.reach.moved |= head.bit();
            self.walked += 1;
            budget.progress.positions += 1;
        }
        let (Key(position, _), _) = self.nodes[self.expanded];
        self.reach.home |= position.home();
        self.expanded += 1;
        Ok(())
    }

    /// The question about the position that has just been expanded, if it is worth one.
    fn question_about(&mut self, board: Board, opening: Vec<Move>) -> Option<Question> {
        let (Key(position, _), Link { how: last, .. }) = self.nodes[self.expanded - 1];
        let layer = [position.home(), position.fixed()];
        let has_just_taken_back = last.is_some_and(|last| last.from == Place::Home);
        let positions_left = if !opening.iter().any(|played| played.from == Place::Home) {
            self.layers.insert(layer, ());
            return None;
        } else if self.asked < THOROUGH_POSITIONS {
            has_just_taken_back.then_some(THOROUGH_QUESTION)?
        } else {
            (self.asked < self.walked && self.layers.get(layer).is_none()).then_some(BRIEF_QUESTION)?
        };
        self.layers.insert(layer, ());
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
    fn of(board: &Board) -> Key {
        Key(Position::of(board), if board.rules().has_autoplay() { board.taken_back() } else { 0 })
    }
}

impl table::Key for Key {
    fn hash(&self) -> u64 {
        mix(self.0.hash(), self.1)
    }
}

#[cfg(test)]
mod tests;
