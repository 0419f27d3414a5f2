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
use crate::game::card::DECK_SIZE;
use crate::game::pile::Pile;
use crate::game::{Board, Card, Illegal, Move, Place, Step};

/// The solution that `plan` stands for. It counts as one only once the referee has played it to a win.
pub(super) fn replay(start: &Board, plan: &[Shift]) -> Result<Solution, Limit> {
    let played = play_out(start, plan).filter(|played| played.board.is_won());
    played.map(|played| Solution::of_win(played.moves)).ok_or(Limit::Defect)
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
            let mut played = Replay::new(start, plan.len()).ok_or(Limit::Defect)?;
            played.follow(plan);
            Ok(Followed::Spoiled(played.moves))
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
    let shift = |step: Step| {
        let to = match (step.to, step.onto) {
            (Place::Home, _) => Target::Home,
            (Place::Cell(_), _) => Target::Cell,
            (Place::Column(_), None) => Target::EmptyColumn,
            (Place::Column(_), Some(parent)) => Target::On(parent),
        };
        Shift { card: step.cards[0], to }
    };
    let mut board = start.clone();
    moves.iter().map_while(|&next| board.play_step(next).ok()).map(shift).collect()
}

/// Where the first moves of a plan lead.
pub(super) fn position_after(start: &Board, plan: &[Shift]) -> Result<Board, Limit> {
    play_out(&start.under(start.rules().game()), plan).map(|played| played.board).ok_or(Limit::Defect)
}

#[inline]
fn play_out(start: &Board, plan: &[Shift]) -> Option<Replay> {
    let mut played = Replay::new(start, plan.len())?;
    played.follow(plan)?;
    Some(played)
}

/// A board on which a plan is being played.
pub(super) struct Replay {
    board: Board,
    /// Where each card is.
    piles: [Pile; DECK_SIZE],
    moves: Vec<Move>,
}

impl Replay {
    #[inline(always)]
    pub(super) fn new(start: &Board, expected_moves: usize) -> Option<Replay> {
        let moves = Vec::with_capacity(expected_moves);
        let mut played = Replay { board: start.clone(), piles: [Pile::HOME; DECK_SIZE], moves };
        for place in start.places() {
            start.cards_at(place).iter().for_each(|card| played.piles[card.index()] = Pile::at(place));
        }
        if start.rules().program().plays_before_first_move() {
            played.autoplay()?;
        }
        Some(played)
    }

    /// The solution that goes on from here with the `parts` of a plan, if they win.
    pub(super) fn ended_with(&self, parts: &[&[Shift]]) -> Option<Solution> {
        let moves = Vec::with_capacity(parts.iter().map(|part| part.len()).sum());
        let mut ending = Replay { board: self.board.clone(), piles: self.piles, moves };
        parts.iter().try_for_each(|part| ending.follow(part))?;
        ending.board.is_won().then(|| Solution::of_win([&self.moves[..], &ending.moves].concat()))
    }

    pub(super) fn follow(&mut self, plan: &[Shift]) -> Option<()> {
        accelerated!({
            for &Shift { card, to } in plan {
                self.carry(card, to)?;
            }
            Some(())
        })
    }

    /// Brings a card, and the cards on it, to the target.
    #[inline(always)]
    fn carry(&mut self, card: Card, target: Target) -> Option<()> {
        let from = self.piles[card.index()];
        if from == Pile::HOME {
            return Some(());
        }
        let top = *self.board.cards_in(from).last()?;
        let to = match target {
            Target::Home => Pile::HOME,
            Target::Cell => self.board.pile_at(self.board.first_free_cell()?).ok()?,
            Target::EmptyColumn => self.board.pile_at(self.board.first_empty_column()?).ok()?,
            Target::On(parent) => Some(self.piles[parent.index()]).filter(|pile| pile.is_column())?,
        };
        // `play` is called in four places for speed: each inlined copy of the referee drops the rules that cannot
        // apply to its kind of move.
        let played = match target {
            // The cards of a run fall by one rank each.
            _ if card.rank() > top.rank() => self.play(from, to, card.rank() - top.rank() + 1),
            _ if card != top => return None,
            Target::Home => self.play(from, Pile::HOME, 1),
            Target::Cell => self.play(from, to, 1),
            Target::EmptyColumn | Target::On(_) => self.play(from, to, 1),
        };
        match played {
            Ok(()) if self.board.rules().has_autoplay() => self.autoplay(),
            Ok(()) => Some(()),
            Err(Illegal::RunTooLong { cards, .. }) => self.carry_in_parts(card, target, cards),
            Err(_) => None,
        }
    }

    /// Parks the lower end of a run, moves the rest, and puts the two together again.
    #[cold]
    fn carry_in_parts(&mut self, card: Card, target: Target, count: usize) -> Option<()> {
        let (parked, parking) =
            if count <= self.board.free_cells() + 1 { (1, Target::Cell) } else { (count / 2, Target::EmptyColumn) };
        let mut towards_base = self.board.cards_in(self.piles[card.index()]).iter().rev().skip(parked - 1);
        let head = *towards_base.next()?;
        let parent = *towards_base.next()?;
        self.follow(&[(head, parking), (card, target), (head, Target::On(parent))].map(|(card, to)| Shift { card, to }))
    }

    fn autoplay(&mut self) -> Option<()> {
        while let Some(automatic) = self.board.automatic_move() {
            self.play(Pile::at(automatic.from), Pile::HOME, 1).ok()?;
            self.moves.last_mut()?.automatic = true;
        }
        Some(())
    }

    #[inline(always)]
    fn play(&mut self, from: Pile, to: Pile, count: u8) -> Result<(), Illegal> {
        for card in self.board.judge_between(from, to, count)? {
            self.piles[card.index()] = to;
        }
        self.board.transfer_between(from, to, count);
        self.moves.push(Move::run(from.place(), to.place(), count));
        Ok(())
    }
}
