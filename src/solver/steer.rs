//! Finds a win that survives an autoplay which can take a card that is still needed.
//!
//! The searches know nothing of autoplay, so their plan may break off where it wants to build on a card that has gone
//! home. Each try takes back some moves of the broken line, may play a few at random, and lets the quick search go on
//! from there. That is no complete search, so failing proves nothing.

use rand_mt::Mt;

use super::outcome::Solution;
use super::replay::{Followed, follow, shifts_of};
use crate::budget::{Budget, Limit};
use crate::engine::plan::Shift;
use crate::engine::quick::Quick;
use crate::engine::strategy::{Strategy, Techniques};
use crate::game::{Board, Move, Place};

/// The tries for a plan that would only make a known win shorter.
const TRIES_FOR_LENGTH: usize = 60;
/// A try plays up to so many random moves at first. The bound then rises, for wins that stray far from every plan.
const FIRST_RANDOM_MOVES: usize = 3;
const MOST_RANDOM_MOVES: usize = 16;
const TRIES_A_RISE: usize = 200;

pub(super) struct Steering {
    /// The moves of the latest plan, as far as it could be played.
    line: Vec<Move>,
    tries: usize,
    most_tries: usize,
    random: Mt,
}

impl Steering {
    pub(super) fn new(line: Vec<Move>, most_tries: usize) -> Steering {
        Steering { line, tries: 0, most_tries, random: Mt::default() }
    }

    /// Makes one try.
    pub(super) fn advance(
        &mut self,
        start: &Board,
        quick: &mut Quick,
        budget: &mut Budget,
    ) -> Result<Option<Solution>, Limit> {
        if self.tries == self.most_tries {
            return Err(Limit::Autoplay);
        }
        self.tries += 1;
        let (opening, board) = self.branch_off(start);
        let attempt = quick.attempt(&board, &Strategy::new(board.rules(), Techniques::ALL), 0, None);
        budget.progress.positions += attempt.positions;
        let Some(ending) = attempt.plan else { return Ok(None) };
        match follow(start, &[&shifts_of(start, &opening), ending].concat())? {
            Followed::Whole(solution) => return Ok(Some(solution)),
            Followed::Spoiled(line) => self.line = line,
        }
        Ok(None)
    }

    /// Moves that follow the line for a while and then leave it, and the board that they lead to.
    fn branch_off(&mut self, start: &Board) -> (Vec<Move>, Board) {
        // The first tries stay near the end, so that they keep as much as they can of a short solution.
        let taken_back = self.draw_below(self.tries.min(self.line.len()) + 1);
        let mut moves = self.line[..self.line.len() - taken_back].to_vec();
        let mut board = start.clone();
        moves.iter().for_each(|&next| board.transfer(next));
        moves.extend(board.autoplay().iter().map(Move::from));
        let most_moves = (FIRST_RANDOM_MOVES + self.tries / TRIES_A_RISE).min(MOST_RANDOM_MOVES);
        for _ in 0..self.draw_below(most_moves + 1) {
            let mut legal = board.legal_moves();
            // A plan cannot say that a card comes back from home.
            legal.retain(|chosen| chosen.from != Place::Home);
            let Some(&chosen) = legal.get(self.draw_below(legal.len().max(1))) else { break };
            board.transfer(chosen);
            moves.push(chosen);
            moves.extend(board.autoplay().iter().map(Move::from));
        }
        (moves, board)
    }

    fn draw_below(&mut self, bound: usize) -> usize {
        self.random.next_u32() as usize % bound
    }
}

/// The solution that `plan` stands for. If autoplay spoils that, one that starts like it, if a little effort finds one.
pub(super) fn follow_or_steer(start: &Board, plan: &[Shift], budget: &mut Budget) -> Result<Option<Solution>, Limit> {
    let mut steering = match follow(start, plan)? {
        Followed::Whole(solution) => return Ok(Some(solution)),
        Followed::Spoiled(line) => Steering::new(line, TRIES_FOR_LENGTH),
    };
    let mut quick = Quick::default();
    let mut tries = (0..TRIES_FOR_LENGTH).map(|_| steering.advance(start, &mut quick, budget));
    tries.find_map(Result::transpose).transpose()
}
