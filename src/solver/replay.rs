//! Turns a search's plan into real moves, each of them played by the referee.
//!
//! A plan knows nothing of the program that it will be played in, and need not. A supermove that is too
//! long for the program is made in parts. And a card that the program has sent home early was safe
//! there, as is any card that the plan would put on it, so their moves are simply left out. Where the program also
//! takes cards that are not safe, a plan can break off, and [steering](super::steer) looks for another.

use super::outcome::Solution;
use crate::budget::Limit;
use crate::engine::core::cpu::accelerated;
use crate::engine::plan::{Shift, Target};
use crate::game::pile::Pile;
use crate::game::tableau::Tableau;
use crate::game::{Board, Card, Illegal, Move};

/// The solution that `plan` stands for. It counts as one only once the referee has played it to a win.
pub(super) fn replay(start: &Board, plan: &[Shift]) -> Result<Solution, Limit> {
    play_to_win(start, plan).map(Solution::of_win)
}

/// The same, with the moves in any form.
pub(super) fn play_to_win<M: From<Leg>>(start: &Board, plan: &[Shift]) -> Result<Vec<M>, Limit> {
    let (moves, end) = play_out(start, plan);
    end.filter(Tableau::is_won).map(|_| moves).ok_or(Limit::Defect)
}

/// How much of a plan could be played.
pub(super) enum Followed {
    Whole(Solution),
    /// The plan wins, but needs a card that the program has played home. These moves come before that.
    Spoiled(Vec<Move>),
}

/// Like [`replay`], for a plan that the program's autoplay may spoil.
pub(super) fn follow(start: &Board, plan: &[Shift]) -> Result<Followed, Limit> {
    match replay(start, plan) {
        Err(_) if start.rules().has_risky_autoplay() => {
            replay(&start.under(start.rules().game()), plan)?;
            Ok(Followed::Spoiled(play_out(start, plan).0))
        }
        replayed => replayed.map(Followed::Whole),
    }
}

/// The plan that a solution of `start` follows.
pub(super) fn plan_of(start: &Board, solution: &Solution) -> Vec<Shift> {
    shifts_of(start, &solution.moves)
}

/// Legal moves from `start`, told by their cards.
pub(super) fn shifts_of(start: &Board, moves: &[Move]) -> Vec<Shift> {
    let mut board = start.clone();
    let shift = |&next: &Move| {
        let shift = Shift { card: board.judge(next).ok()?[0], to: board.tableau().end_of(Pile::at(next.to)) };
        board.transfer(next);
        Some(shift)
    };
    moves.iter().map_while(shift).collect()
}

/// Where the first moves of a plan lead.
pub(super) fn position_after(start: &Board, plan: &[Shift]) -> Result<Board, Limit> {
    let mut board = start.under(start.rules().game());
    let (moves, end) = play_out(&board, plan);
    moves.into_iter().for_each(|next| board.transfer(next));
    end.map(|_| board).ok_or(Limit::Defect)
}

/// The moves of a plan as far as the referee allows them, and where they lead if it allows all.
fn play_out<M: From<Leg>>(start: &Board, plan: &[Shift]) -> (Vec<M>, Option<Tableau>) {
    accelerated!({
        let mut moves = Vec::with_capacity(plan.len());
        let mut replay = Replay::new(start, &mut moves);
        let (play, ending) = plan.split_at(ending_of(start, plan, |shift| shift.to == Target::HOME));
        let followed = replay.follow(play.iter(), LongRuns::InParts).and_then(|()| replay.send_home(ending.iter()));
        let end = followed.map(|()| replay.tableau);
        (moves, end)
    })
}

/// Where the last moves home begin, unless a program has a hand in them. They are a third of a plan, and for them the
/// inlined referee is half as long.
#[inline(always)]
pub(super) fn ending_of<S>(start: &Board, plan: &[S], goes_home: impl Fn(&S) -> bool) -> usize {
    let ending = plan.iter().rev().take_while(|shift| goes_home(shift));
    plan.len() - if start.rules().has_autoplay() { 0 } else { ending.count() }
}

/// A move that the referee has played, told both by its places and by its card.
#[derive(Clone, Copy)]
pub(super) struct Leg {
    pub(super) card: Card,
    /// What the card lay on, and what it lies on now.
    pub(super) from: Target,
    pub(super) to: Target,
    piles: [Pile; 2],
    pub(super) count: u8,
    pub(super) is_automatic: bool,
}

impl Leg {
    pub(super) fn shift(self) -> Shift {
        Shift { card: self.card, to: self.to }
    }
}

impl From<Leg> for Move {
    #[inline(always)]
    fn from(Leg { piles: [from, to], count, is_automatic, .. }: Leg) -> Move {
        Move { automatic: is_automatic, ..Move::run(from.place(), to.place(), count) }
    }
}

/// What becomes of a run that is too long to move at once.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum LongRuns {
    InParts,
    Refused,
}

/// A position in which a plan is being played, and the moves so far.
pub(super) struct Replay<'a, M> {
    pub(super) tableau: Tableau,
    pub(super) moves: &'a mut Vec<M>,
}

impl<'a, M: From<Leg>> Replay<'a, M> {
    #[inline(always)]
    pub(super) fn new(start: &Board, moves: &'a mut Vec<M>) -> Self {
        let mut replay = Replay { tableau: *start.tableau(), moves };
        if start.rules().program().plays_before_first_move() {
            replay.autoplay();
        }
        replay
    }

    /// Plays some shifts, unless the referee refuses one. Those that would change nothing are left out.
    #[inline(always)]
    pub(super) fn follow<'p>(&mut self, shifts: impl Iterator<Item = &'p Shift>, long_runs: LongRuns) -> Option<()> {
        let has_autoplay = self.tableau.rules().has_autoplay();
        for &Shift { card, to } in shifts {
            if self.tableau.beneath(card) == to || self.tableau.pile_of(card) == Pile::HOME {
                continue;
            }
            match self.play(card, self.tableau.pile_ending_in(to)?, false) {
                Ok(()) if has_autoplay => self.autoplay(),
                Ok(()) => {}
                Err(Illegal::RunTooLong { cards, .. }) if long_runs == LongRuns::InParts => {
                    self.tableau =
                        Replay { tableau: self.tableau, moves: self.moves }.carry_in_parts(card, to, cards)?;
                }
                Err(_) => return None,
            }
        }
        Some(())
    }

    /// The same for the [ending](ending_of) of a plan.
    #[inline(always)]
    pub(super) fn send_home<'p>(&mut self, ending: impl Iterator<Item = &'p Shift>) -> Option<()> {
        for shift in ending {
            if !matches!(self.play(shift.card, Pile::HOME, false), Ok(()) | Err(Illegal::FromHome)) {
                return None;
            }
        }
        Some(())
    }

    /// Parks the lower end of a run, moves the rest, and puts the two together again.
    #[cold]
    fn carry_in_parts(mut self, card: Card, target: Target, count: usize) -> Option<Tableau> {
        let has_cells = count <= self.tableau.free_cells() + 1;
        let (parked, parking) = if has_cells { (1, Target::CELL) } else { (count / 2, Target::EMPTY_COLUMN) };
        let head = self.tableau.back_to(card).nth(parked - 1)?;
        let parts = [(head, parking), (card, target), (head, self.tableau.beneath(head))];
        self.follow(parts.map(|(card, to)| Shift { card, to }).iter(), LongRuns::InParts).map(|()| self.tableau)
    }

    /// Plays what the program plays by itself after a move.
    #[inline(always)]
    fn autoplay(&mut self) {
        while let Some(card) = self.tableau.first_to_fly()
            && self.play(card, Pile::HOME, true).is_ok()
        {}
    }

    #[inline(always)]
    fn play(&mut self, card: Card, pile: Pile, is_automatic: bool) -> Result<(), Illegal> {
        let tableau = &mut self.tableau;
        let count = tableau.judge(card, pile)?;
        let piles = [tableau.pile_of(card), pile];
        let leg = Leg { card, from: tableau.beneath(card), to: tableau.end_of(pile), piles, count, is_automatic };
        tableau.transfer(card, pile);
        self.moves.push(leg.into());
        Ok(())
    }
}
