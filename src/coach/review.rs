//! Finds the move that lost a game. Once a game is lost it stays lost, so bisection finds it.

use super::hint::Advice;
use super::line::Line;
use super::mistake::Blunder;
use super::waste::{self, Waste};
use super::{Coach, Winnable, after, distinct_moves};
use crate::budget::{Budget, Limit};
use crate::game::playthrough::Playthrough;
use crate::game::{Board, Step};
use crate::proof::Obstacles;
use crate::solver::Status;

/// The positions that judging every move of every turn may take.
const NARROWS_EFFORT: u64 = 1_000_000;

/// Finds the move that lost a game, if one did, and a move that would have kept the win. In a game that was not
/// lost, it finds the moves that were wasted, and the turn at which most moves would have lost.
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
    let mut coach = Coach::for_hints(budget);
    let conclusion = coach.conclude(game);
    let assumes_cards_stay_home = coach.assumes_cards_stay_home && conclusion.winnable() == Ok(false);
    let mut review = Review { game: game.clone(), conclusion, next: None, critique: None, assumes_cards_stay_home };
    if matches!(review.conclusion, Conclusion::Won | Conclusion::Winnable) {
        let advice = coach.hint(&game.board);
        coach.has_defect |= matches!(advice, Advice::Lost);
        review.next = advice.into_win();
        let narrows = coach.within(NARROWS_EFFORT, |coach| coach.narrows(&turns(game)));
        review.critique = Some(Critique { waste: waste::of(&Line::of_game(game)), narrows });
    }
    if coach.has_defect {
        review = Review { conclusion: Conclusion::DEFECT, next: None, critique: None, ..review };
    }
    review
}

/// The answer of [`review`].
#[derive(Clone, Debug)]
pub struct Review {
    pub(crate) game: Playthrough,
    pub(crate) conclusion: Conclusion,
    /// A win from the end of a game that can go on, unless a limit came first.
    pub(crate) next: Option<Box<Line>>,
    /// It is there if the game was not lost.
    pub(crate) critique: Option<Critique>,
    /// The game is proved lost only while no card comes back from home.
    pub(crate) assumes_cards_stay_home: bool,
}

impl Review {
    /// The number, from 1, of the move that lost the game.
    pub fn lost_at(&self) -> Option<usize> {
        self.conclusion.loss().map(|loss| loss.number)
    }

    /// A move that would have kept the win in place of that one.
    pub fn better_step(&self) -> Option<&Step> {
        self.conclusion.loss().map(|loss| loss.better.first_step())
    }

    /// Done unless a limit left open where the game was lost.
    pub fn status(&self) -> Status {
        if let Conclusion::Unknown { limit, .. } = self.conclusion { limit.into() } else { Status::Done }
    }
}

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
    const DEFECT: Conclusion = Conclusion::Unknown { winnable_after: None, lost_after: None, limit: Limit::Defect };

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

/// What there is to say of a game that was not lost.
#[derive(Clone, Debug)]
pub(crate) struct Critique {
    pub(crate) waste: Vec<Waste>,
    pub(crate) narrows: Narrows,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Narrows {
    /// Every move won at every turn.
    Nowhere,
    /// Of the turns whose moves were all decided, the first with the largest share of losing moves.
    At(NarrowTurn),
    /// No losing move was found, and some moves were not decided.
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct NarrowTurn {
    /// The number of the move that was played there; none if the game ends there.
    pub(crate) number: Option<usize>,
    /// How many of the distinct moves there lose, and how many there are.
    pub(crate) losing: usize,
    pub(crate) moves: usize,
}

/// A position in which the player was to move.
struct Turn {
    /// The number of the move that led to it, and the index of that move's step.
    number: usize,
    index: usize,
    board: Board,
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

    fn narrows(&mut self, turns: &[Turn]) -> Narrows {
        let mut narrowest: Option<NarrowTurn> = None;
        let mut is_complete = true;
        for (place, turn) in turns.iter().enumerate() {
            let moves = distinct_moves(&turn.board);
            let Ok(losing) = moves.iter().try_fold(0, |losing, &chosen| {
                self.budget.check()?;
                self.glance(&after(&turn.board, chosen)).map(|wins| losing + usize::from(!wins))
            }) else {
                is_complete = false;
                continue;
            };
            if narrowest.map_or(losing > 0, |known| losing * known.moves > known.losing * moves.len()) {
                let number = turns.get(place + 1).map(|next| next.number);
                narrowest = Some(NarrowTurn { number, losing, moves: moves.len() });
            }
        }
        narrowest.map_or(if is_complete { Narrows::Nowhere } else { Narrows::Unknown }, Narrows::At)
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
