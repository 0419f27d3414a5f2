//! Finds the move that lost a game. Once a game is lost it stays lost, so bisection finds it.

use super::line::Line;
use super::mistake::Blunder;
use super::progress::Advice;
use super::{Coach, Winnable};
use crate::budget::Limit;
use crate::game::{Board, Playthrough};
use crate::proof::Obstacles;

#[derive(Clone, Debug)]
pub(crate) enum Conclusion {
    Won,
    Winnable,
    Lost(Box<Loss>),
    /// With what stands in the way at the start, unless a limit kept that from being found.
    NeverWinnable(Option<Obstacles>),
    /// The last move after which the game is known to be winnable, and the first after which it is known
    /// to be lost. Move 0 is the start.
    Unknown {
        winnable_after: Option<usize>,
        lost_after: Option<usize>,
        limit: Limit,
    },
}

impl Conclusion {
    pub(super) const DEFECT: Conclusion =
        Conclusion::Unknown { winnable_after: None, lost_after: None, limit: Limit::Defect };

    /// Whether the game can be won at its end.
    pub(crate) fn winnable(&self) -> Winnable {
        match *self {
            Conclusion::Won | Conclusion::Winnable => Ok(true),
            Conclusion::Lost(_) | Conclusion::NeverWinnable(_) | Conclusion::Unknown { lost_after: Some(_), .. } => {
                Ok(false)
            }
            Conclusion::Unknown { limit, .. } => Err(limit),
        }
    }

    pub(crate) fn loss(&self) -> Option<&Loss> {
        if let Conclusion::Lost(loss) = self { Some(loss) } else { None }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Loss {
    /// The losing move's number as it was written, and its index among the steps.
    pub(crate) number: usize,
    pub(crate) index: usize,
    /// The player's moves from it to the end of the game.
    pub(crate) take_back: usize,
    pub(crate) blunder: Blunder,
    /// A win from the position before it.
    pub(crate) better: Box<Line>,
}

/// A position in which the player was to move.
pub(super) struct Turn {
    /// The number of the move that led to it, and the index of that move's step.
    pub(super) number: usize,
    index: usize,
    pub(super) board: Board,
}

impl Coach<'_, '_> {
    /// Whether the game was lost, and by which move.
    pub(super) fn conclude(&mut self, game: &Playthrough) -> Conclusion {
        if game.is_won() {
            return Conclusion::Won;
        }
        let turns = turns(game);
        // The turns in this range are undecided: those before it are winnable, and those after it lost.
        let mut open = 0..turns.len();
        let mut limits = vec![None; turns.len()];
        // The end comes first, because it is the quickest to decide and may be the whole answer.
        let mut next = Some(turns.len() - 1);
        while let Some(turn) = next {
            match self.is_winnable(&turns[turn].board) {
                Ok(true) => open.start = turn + 1,
                Ok(false) => open.end = turn,
                Err(limit) => limits[turn] = Some(limit),
            }
            let untried = open.clone().filter(|&turn| limits[turn].is_none());
            next = untried.min_by_key(|turn| turn.abs_diff((open.start + open.end) / 2));
        }
        let winnable = open.start.checked_sub(1).map(|turn| &turns[turn]);
        let lost = turns.get(open.end);
        let take_back = turns.len() - open.end;
        let unknown = |limit| Conclusion::Unknown {
            winnable_after: winnable.map(|turn| turn.number),
            lost_after: lost.map(|turn| turn.number),
            limit,
        };
        let conclusion = match (open.find_map(|turn| limits[turn]), winnable, lost) {
            (Some(limit), ..) => unknown(limit),
            (None, None, _) => Conclusion::NeverWinnable(self.on_the_side(|coach| coach.obstacles(&game.start.board))),
            (None, Some(_), None) => Conclusion::Winnable,
            (None, Some(before), Some(&Turn { number, index, .. })) => match self.hint(&before.board) {
                Advice::Play(better) => {
                    let blunder = self.blunder(&game.steps[index], &better);
                    Conclusion::Lost(Box::new(Loss { number, index, take_back, blunder, better }))
                }
                other => unknown(other.winnable().err().unwrap_or(Limit::Defect)),
            },
        };
        if self.has_defect { Conclusion::DEFECT } else { conclusion }
    }
}

pub(super) fn turns(game: &Playthrough) -> Vec<Turn> {
    let mut turns = vec![Turn { number: 0, index: 0, board: game.start.board.clone() }];
    for (index, (step, &number)) in game.steps.iter().zip(&game.numbers).enumerate() {
        if !step.automatic {
            turns.push(Turn { number, index, board: turns[turns.len() - 1].board.clone() });
        }
        turns.last_mut().expect("there is the start").board.transfer(step.into());
    }
    turns
}
