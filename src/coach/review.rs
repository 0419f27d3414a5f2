//! Finds the move that lost a game. Once a game is lost it stays lost, so bisection finds it.

use super::explain::Line;
use super::hint::Advice;
use super::{Coach, after, distinct_moves};
use crate::budget::{Budget, Limit};
use crate::game::playthrough::Playthrough;
use crate::game::{Board, Card, Move, Place, Step};
use crate::solver::Status;

/// Finds the move that lost a game, if one did, and a move that would have kept the win.
///
/// ```
/// use freecell::{Budget, Deal, Move, Place, Playthrough, Rules, coach};
///
/// let fill_every_cell = [0, 1, 2, 3].map(|cell| Move::new(Place::Column(0), Place::Cell(cell)));
/// let game = Playthrough::of_moves(Deal::new(1)?.board(Rules::FREECELL), &fill_every_cell);
/// let review = coach::review(&game, &mut Budget::default());
/// assert_eq!(review.lost_at(), Some(4));
/// assert!(review.better_step().is_some());
/// # Ok::<(), freecell::NoSuchDeal>(())
/// ```
pub fn review(game: &Playthrough, budget: &mut Budget) -> Review {
    Review { game: game.clone(), conclusion: Coach::for_hints(budget).review(game) }
}

/// The answer of [`review`].
#[derive(Clone, Debug)]
pub struct Review {
    pub(crate) game: Playthrough,
    pub(crate) conclusion: Conclusion,
}

impl Review {
    /// The number, from 1, of the move that lost the game.
    pub fn lost_at(&self) -> Option<usize> {
        self.loss().map(|loss| loss.number)
    }

    /// A move that would have kept the win in place of that one.
    pub fn better_step(&self) -> Option<&Step> {
        self.loss().map(|loss| &loss.better.steps[0].step)
    }

    /// Done unless a limit left open where the game was lost.
    pub fn status(&self) -> Status {
        if let Conclusion::Unknown { limit, .. } = self.conclusion { limit.into() } else { Status::Done }
    }

    pub(crate) fn loss(&self) -> Option<&Loss> {
        if let Conclusion::Lost(loss) = &self.conclusion { Some(loss) } else { None }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Conclusion {
    Won,
    /// With a move that goes on, unless a limit came first.
    Winnable(Option<Box<Line>>),
    Lost(Loss),
    NeverWinnable,
    /// The last move after which the game is known to be winnable, and the first after which it is known
    /// to be lost. Move 0 is the start.
    Unknown {
        winnable_after: Option<usize>,
        lost_after: Option<usize>,
        limit: Limit,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct Loss {
    /// The losing move: its number as it was written, its index among the steps, and itself.
    pub(crate) number: usize,
    pub(crate) index: usize,
    pub(crate) step: Step,
    /// `None` if a limit kept it from being shown.
    pub(crate) mistake: Option<Mistake>,
    /// A win from the position before it.
    pub(crate) better: Box<Line>,
}

/// Why a move lost. A win from before the move could be copied after it, but for one thing, and this names it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Mistake {
    /// With one more cell, the game could still be won.
    CellTooEarly,
    /// Not even another cell helps, so the card had to stay in its column and take a child.
    ParentInCell,
    /// The column was needed. These cards could have gone there without loss.
    WrongCardInColumn(Vec<Card>),
    /// The card was still needed for one of these children.
    HomeTooSoon(Vec<Card>),
    /// The card that it went onto was needed uncovered.
    Covered(Card),
}

/// A position in which the player was to move.
struct Turn {
    /// The number of the move that led to it, and the index of that move's step.
    number: usize,
    index: usize,
    board: Board,
}

impl Coach<'_, '_> {
    pub(crate) fn review(&mut self, game: &Playthrough) -> Conclusion {
        if game.is_won() {
            return Conclusion::Won;
        }
        let turns = turns(game);
        // The turns in this range are undecided: those before it are winnable, and those after it lost.
        let (mut open, mut limits) = (0..turns.len(), vec![None; turns.len()]);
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
        let (winnable, lost) = (open.start.checked_sub(1).map(|turn| &turns[turn]), turns.get(open.end));
        let unknown = |limit| Conclusion::Unknown {
            winnable_after: winnable.map(|turn| turn.number),
            lost_after: lost.map(|turn| turn.number),
            limit,
        };
        let review = match (open.find_map(|turn| limits[turn]), winnable, lost) {
            (Some(limit), ..) => unknown(limit),
            (None, None, _) => Conclusion::NeverWinnable,
            (None, Some(end), None) => match self.hint(&end.board) {
                Advice::Play(next) => Conclusion::Winnable(Some(next)),
                Advice::Lost => unknown(Limit::Defect),
                Advice::Won | Advice::Unknown(_) => Conclusion::Winnable(None),
            },
            (None, Some(before), Some(&Turn { number, index, ref board })) => match self.hint(&before.board) {
                Advice::Play(better) => {
                    let step = game.steps[index].clone();
                    let mistake = self.on_the_side(|coach| coach.mistake(&before.board, &step, board));
                    Conclusion::Lost(Loss { number, index, step, mistake, better })
                }
                other => unknown(other.winnable().err().unwrap_or(Limit::Defect)),
            },
        };
        if self.has_defect {
            Conclusion::Unknown { winnable_after: None, lost_after: None, limit: Limit::Defect }
        } else {
            review
        }
    }

    fn mistake(&mut self, before: &Board, step: &Step, lost: &Board) -> Option<Mistake> {
        let (rules, card) = (before.rules(), step.cards[0]);
        Some(match (step.to, step.onto) {
            (Place::Column(_), Some(parent)) => Mistake::Covered(parent),
            (Place::Column(_), None) => {
                let rivals = distinct_moves(before).into_iter().filter(|chosen| chosen.to == step.to);
                let keeping: Vec<Move> =
                    rivals.filter(|&chosen| self.is_winnable(&after(before, chosen)) == Ok(true)).collect();
                let head = |chosen: &Move| before.judge(*chosen).ok().map(|cards| cards[0]);
                Mistake::WrongCardInColumn(keeping.iter().filter_map(head).collect())
            }
            (Place::Home, _) => {
                let needs_it = |&child: &Card| rules.builds_on(child, card) && before.locate(child).0 != Place::Home;
                Mistake::HomeTooSoon(Card::deck(rules.top_rank()).filter(needs_it).collect())
            }
            (Place::Cell(_), _) => {
                let roomier = lost.under(rules.with_cells(rules.cells() + 1).ok()?);
                if self.is_winnable(&roomier).ok()? { Mistake::CellTooEarly } else { Mistake::ParentInCell }
            }
        })
    }
}

fn turns(game: &Playthrough) -> Vec<Turn> {
    let mut turns = vec![Turn { number: 0, index: 0, board: game.start.board.clone() }];
    for (index, (step, &number)) in game.steps.iter().zip(&game.numbers).enumerate() {
        if !step.automatic {
            turns.push(Turn { number, index, board: turns[turns.len() - 1].board.clone() });
        }
        turns.last_mut().expect("there is the start").board.transfer(step.into());
    }
    turns
}
