//! What a search ends with.

use std::sync::Arc;

use crate::budget::Limit;
use crate::engine::Exhausted;
use crate::game::{Board, Card, Move, Place, Playthrough, Step};
use crate::proof::{Certificate, Obstacles};

/// A verdict and the work that it took.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcome {
    /// The answer.
    pub verdict: Verdict,
    /// How many positions the searches looked at. It is the same on every machine, except under
    /// [`Aim::Shortest`](crate::Aim::Shortest), whose searches depend on the memory limit.
    pub positions: u64,
}

/// The three answers to "can this be won?".
#[derive(Clone, Debug)]
pub enum Verdict {
    /// Yes, by these moves.
    Solved(Solution),
    /// No: a complete search ran out of positions.
    Unsolvable(Proof),
    /// The search was stopped before it could tell.
    Unknown(Limit),
}

/// Which of the three a [`Verdict`] is, without its evidence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum VerdictKind {
    /// The position can be won.
    Solved,
    /// It is proved that the position cannot be won.
    Unsolvable,
    /// The search was stopped before it could tell.
    Unknown,
}

impl Verdict {
    /// Which of the three verdicts this is.
    pub fn kind(&self) -> VerdictKind {
        match self {
            Verdict::Solved(_) => VerdictKind::Solved,
            Verdict::Unsolvable(_) => VerdictKind::Unsolvable,
            Verdict::Unknown(_) => VerdictKind::Unknown,
        }
    }

    /// Whether a proof, of a loss or of a length, holds only while no card comes back from home.
    pub(crate) fn assumes_cards_stay_home(&self) -> bool {
        match self {
            Verdict::Solved(solution) => {
                solution.assumes_cards_stay_home && (solution.is_shortest() || solution.stopped.is_some())
            }
            Verdict::Unsolvable(proof) => proof.assumes_cards_stay_home,
            Verdict::Unknown(_) => false,
        }
    }

    /// The cards of `board` that its proof shows never to move: the immovable ones, and those beneath them.
    pub fn stuck_cards(&self, board: &Board) -> Vec<Card> {
        let Verdict::Unsolvable(Proof { obstacles: Some(obstacles), .. }) = self else { return Vec::new() };
        obstacles.stuck(board)
    }
}

/// The token of a complete search that found no win. Only the solver can make one.
#[derive(Clone, Debug)]
pub struct Proof {
    pub(super) obstacles: Option<Obstacles>,
    certificate: Option<Arc<Certificate>>,
    pub(super) assumes_cards_stay_home: bool,
}

impl Proof {
    pub(super) fn new(_: Exhausted) -> Proof {
        Proof { obstacles: None, certificate: None, assumes_cards_stay_home: false }
    }

    pub(super) fn with_evidence(self, obstacles: Obstacles, certificate: Option<Certificate>) -> Proof {
        Proof { obstacles: Some(obstacles), certificate: certificate.map(Arc::new), ..self }
    }

    /// Whether it holds only while no card comes back from home: [the rules allow that](crate::Rules::lets_cards_back),
    /// and the search through such moves found no win but did not finish. A certificate never covers them.
    pub fn assumes_cards_stay_home(&self) -> bool {
        self.assumes_cards_stay_home
    }

    /// What stands in the way, if [`Evidence`](crate::Evidence) of it was asked for.
    pub(crate) fn obstacles(&self) -> Option<&Obstacles> {
        self.obstacles.as_ref()
    }

    /// The certificate, if [`Evidence::Certificate`](crate::Evidence::Certificate) was asked for.
    pub fn certificate(&self) -> Option<&Certificate> {
        self.certificate.as_deref()
    }

    /// Lets a caller that keeps the proof free the memory of its certificate.
    pub(crate) fn take_certificate(&mut self) -> Option<Arc<Certificate>> {
        self.certificate.take()
    }
}

/// Moves that the referee has played from the starting position to a win.
#[derive(Clone, Debug)]
pub struct Solution {
    pub(super) moves: Vec<Move>,
    pub(super) lower_bound: Option<usize>,
    pub(super) stopped: Option<Limit>,
    /// What was proved of its length leaves out the solutions in which a card comes back from home.
    pub(super) assumes_cards_stay_home: bool,
}

impl Solution {
    /// The referee has played these moves to a win, and nothing is known of other solutions.
    pub(super) fn of_win(moves: Vec<Move>) -> Solution {
        Solution { moves, lower_bound: None, stopped: None, assumes_cards_stay_home: false }
    }

    /// The win that starts with an `opening`, which the referee has played to the start of this one.
    pub(crate) fn preceded_by(self, opening: &[Step]) -> Solution {
        Solution::of_win(opening.iter().map(Move::from).chain(self.moves).collect())
    }

    /// Has the referee play `moves`, among which must be those that the program makes by itself.
    pub(super) fn replayed(start: &Board, moves: Vec<Move>) -> Result<Solution, Limit> {
        let game = Playthrough::of_moves(start, &moves);
        let is_same_game = game.steps().iter().map(Move::from).eq(moves.iter().copied());
        if game.is_won() && is_same_game { Ok(Solution::of_win(moves)) } else { Err(Limit::Defect) }
    }

    /// Whether a card comes back from home in it.
    pub fn takes_a_card_back(&self) -> bool {
        self.moves.iter().any(|next| next.from == Place::Home)
    }

    /// No solution has fewer moves than this. It is known after a search for a calm, short or shortest one.
    pub fn lower_bound(&self) -> Option<usize> {
        self.lower_bound
    }

    /// Whether it has been proved that no solution has fewer moves.
    pub fn is_shortest(&self) -> bool {
        self.lower_bound == Some(self.moves.len())
    }

    /// The limit, if any, that stopped the search for a shorter one.
    pub fn stopped(&self) -> Option<Limit> {
        self.stopped
    }

    /// Every move, up to the last king going home.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The moves with their cards, found by playing them on `start`, the board that was solved.
    /// On another board the list ends before the first illegal move.
    pub fn steps(&self, start: &Board) -> Vec<Step> {
        let mut board = start.clone();
        self.moves.iter().map_while(|&next| board.play_step(next).ok()).collect()
    }
}
