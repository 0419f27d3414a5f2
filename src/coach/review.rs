//! What there is to say of a player's game: where it was lost, or what was wasted and where it was narrow.

use super::conclusion::{Conclusion, Turn, turns};
use super::facts::Facts;
use super::line::Line;
use super::progress::Advice;
use super::remarks::{self, Miss};
use super::waste::{self, Waste};
use super::{Coach, after};
use crate::budget::{Budget, Limit};
use crate::game::{Playthrough, Step};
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
        let line = Line::of_game(game);
        let waste = waste::of(&line);
        let wasted: Vec<usize> = waste.iter().flat_map(Waste::numbers).collect();
        let misses = remarks::misses(&line).map(|(index, miss)| (line.steps[index].clone(), miss));
        let misses = misses.filter(|(facts, _)| !wasted.contains(&facts.number)).collect();
        review.critique = Some(Critique { waste, misses, narrows });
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

    /// That move.
    pub fn losing_step(&self) -> Option<&Step> {
        self.conclusion.loss().map(|loss| &loss.blunder.step)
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

/// What there is to say of a game that was not lost.
#[derive(Clone, Debug)]
pub(crate) struct Critique {
    pub(crate) waste: Vec<Waste>,
    /// The chances missed by other moves than those.
    pub(crate) misses: Vec<(Facts, Miss)>,
    pub(crate) narrows: Narrows,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Narrows {
    /// Every move won at every turn.
    Nowhere,
    /// Of the turns whose moves were all decided, the first with the largest share of losing moves.
    At(NarrowTurn),
    /// No losing move was found, and some moves were not decided.
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct NarrowTurn {
    /// The number of the move that was played there; none if the game ends there.
    pub(crate) number: Option<usize>,
    /// How many of the distinct moves there lose, and how many there are.
    pub(crate) losing: usize,
    pub(crate) moves: usize,
    /// One of those that lose.
    pub(crate) example: Step,
}

impl Coach<'_, '_> {
    fn narrows(&mut self, turns: &[Turn]) -> Narrows {
        let mut narrowest: Option<NarrowTurn> = None;
        let mut is_complete = true;
        for (place, turn) in turns.iter().enumerate() {
            let moves = turn.board.distinct_moves();
            let Ok(losing) = moves.iter().try_fold(Vec::new(), |mut losing, &chosen| {
                self.budget.check()?;
                losing.extend((!self.glance(&after(&turn.board, chosen))?).then_some(chosen));
                Ok::<_, Limit>(losing)
            }) else {
                is_complete = false;
                continue;
            };
            if let Some(example) = losing.first().and_then(|&chosen| turn.board.clone().play_step(chosen).ok())
                && narrowest.as_ref().is_none_or(|known| losing.len() * known.moves > known.losing * moves.len())
            {
                let number = turns.get(place + 1).map(|next| next.number);
                narrowest = Some(NarrowTurn { number, losing: losing.len(), moves: moves.len(), example });
            }
        }
        narrowest.map_or(if is_complete { Narrows::Nowhere } else { Narrows::Unknown }, Narrows::At)
    }
}
