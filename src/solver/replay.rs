//! Turns a search's plan into real moves, each of them played by the referee.

use super::outcome::Solution;
use crate::board::Board;
use crate::card::DECK_SIZE;
use crate::engine::plan::{Shift, Target};
use crate::moves::{Move, Place};

/// The solution that `plan` stands for, or `None` if the referee does not see it win.
pub(super) fn replay(start: &Board, plan: &[Shift]) -> Option<Solution> {
    let mut board = start.clone();
    let mut places = [Place::Home; DECK_SIZE];
    for place in board.places() {
        board.cards_at(place).iter().for_each(|card| places[card.index()] = place);
    }
    let mut moves = Vec::with_capacity(plan.len());
    for &Shift { card, to } in plan {
        let from = places[card.index()];
        let to = match to {
            Target::Home => Place::Home,
            Target::Cell => Place::Cell(board.cells().iter().position(Option::is_none)? as u8),
            Target::EmptyColumn => Place::Column(board.columns().position(<[_]>::is_empty)? as u8),
            Target::On(parent) => places[parent.index()],
        };
        let mut count = 0;
        for &moving in board.cards_at(from).iter().rev() {
            places[moving.index()] = to;
            count += 1;
            if moving == card {
                break;
            }
        }
        let next = Move::run(from, to, count);
        board.play(next).ok()?;
        moves.push(next);
    }
    board.is_won().then_some(Solution { moves })
}
