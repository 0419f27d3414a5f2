//! What the coach says, against the referee and the solver.

mod advice;
mod facts;
mod teaching;

use fastrand::Rng;

use crate::game::playthrough::{Action, Cards, Playthrough, Written};
use crate::game::{Board, Deal, Move, Rules};

fn deal(number: u64) -> Board {
    Deal::new(number).unwrap().board(Rules::FREECELL)
}

/// Up to `length` moves, each drawn at random.
fn careless_game(rng: &mut Rng, start: &Board, length: usize) -> Playthrough {
    let (mut board, mut moves) = (start.clone(), Vec::new());
    board.opening_autoplay();
    while let Some(Move { from, to, count, .. }) = rng.choice(board.distinct_moves()).filter(|_| moves.len() < length) {
        moves.push(Written { number: moves.len() + 1, action: Action::Play { from, to, cards: Cards::Count(count) } });
        board = super::after(&board, Move::run(from, to, count));
    }
    Playthrough::new(start, &crate::text::MoveList(moves))
}
