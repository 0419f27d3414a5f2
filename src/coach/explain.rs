//! A whole game, told by its plans.

use super::Coach;
use super::commentary::Commentary;
use super::conclusion::Conclusion;
use super::line::Line;
use super::remarks::Remark;
use super::temptations::Temptation;
use crate::budget::{Budget, Limit};
use crate::game::card::ACE;
use crate::game::{Board, Card, Place, Playthrough, Position, Step};
use crate::solver::{Aim, Evidence, Outcome, Search, Status, Verdict};

/// Finds a solution as `aim` asks, the reasons for its moves, and a tempting move that would lose.
/// [`Aim::Calm`] gives the one to learn from.
///
/// ```
/// use freecell::words::{Language, Voice};
/// use freecell::{Aim, Budget, Deal, Position, Rules, coach};
///
/// let position = Position::dealt(Deal::new(617)?, Rules::FREECELL);
/// let explanation = coach::explain(position, Aim::Quick, &mut Budget::default());
/// assert!(explanation.text(Voice::new(Language::English)).contains("the ace of"));
/// assert!(explanation.text(Voice::new(Language::Spanish)).contains("el as de"));
/// assert!(explanation.page(Voice::default()).contains("<title>Deal 617"));
/// # Ok::<(), freecell::NoSuchDeal>(())
/// ```
pub fn explain(position: impl Into<Position>, aim: Aim, budget: &mut Budget) -> Explanation {
    let position = position.into();
    let outcome = Search::new(&position.board, aim, Evidence::Obstacles).run(budget);
    let mut explanation = Explanation::of_outcome(position, outcome);
    let mut coach = Coach::for_hints(budget);
    explanation.temptation = coach.temptation(&explanation.line).filter(|_| !coach.has_defect);
    explanation
}

/// Finds the reason for each move of a player's game. It needs no search, and says only what is plain to see.
pub fn explain_game(game: &Playthrough) -> Explanation {
    Explanation {
        position: game.start.clone(),
        line: Line::of_game(game),
        temptation: None,
        outcome: None,
        conclusion: None,
        assumes_cards_stay_home: false,
    }
}

/// Like [`explain_game`], and also searches for the move that lost the game. That gets a bounded effort, whatever
/// the budget; [`review`](super::review()) has no such bound.
pub fn explain_and_judge(game: &Playthrough, budget: &mut Budget) -> Explanation {
    let mut coach = Coach::for_hints(budget);
    let conclusion = coach.on_the_side(|coach| coach.conclude(game));
    let assumes_cards_stay_home = coach.assumes_cards_stay_home && conclusion.winnable() == Ok(false);
    Explanation { conclusion: Some(conclusion), assumes_cards_stay_home, ..explain_game(game) }
}

/// The answer of [`explain`], [`explain_game`] or [`explain_and_judge`].
#[derive(Clone, Debug)]
pub struct Explanation {
    pub(crate) position: Position,
    pub(crate) line: Line,
    /// A losing move that a win avoids, with the index of the step that it plays in its place.
    pub(crate) temptation: Option<(usize, Temptation)>,
    pub(crate) outcome: Option<Outcome>,
    /// What became of a player's game.
    pub(crate) conclusion: Option<Conclusion>,
    /// That game is proved lost only while no card comes back from home.
    pub(crate) assumes_cards_stay_home: bool,
}

impl Explanation {
    /// Explains what a search of the position has found.
    pub fn of_outcome(position: impl Into<Position>, outcome: Outcome) -> Explanation {
        let position = position.into();
        let line = Line::of_verdict(&position.board, &outcome.verdict);
        Explanation {
            line,
            position,
            temptation: None,
            outcome: Some(outcome),
            conclusion: None,
            assumes_cards_stay_home: false,
        }
    }

    /// The steps that are explained.
    pub fn steps(&self) -> impl ExactSizeIterator<Item = &Step> {
        self.line.steps.iter().map(|facts| &facts.step)
    }

    /// What the search came to, if there was one.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.outcome.as_ref()
    }

    /// The number, from 1, of the move that lost the game, if [`explain_and_judge`] has found one.
    pub(crate) fn lost_at(&self) -> Option<usize> {
        self.conclusion.as_ref()?.loss().map(|loss| loss.number)
    }

    pub(crate) fn commentary(&self) -> Commentary<'_> {
        let mut commentary = Commentary::of(&self.line).with_blame(self.conclusion.as_ref().and_then(Conclusion::loss));
        commentary.remarks.extend(self.temptation.clone().map(|(index, found)| (index, Remark::Temptation(found))));
        commentary
    }

    /// Whether the game is won or can be, as far as that is known.
    pub(crate) fn wins(&self) -> Option<bool> {
        match (&self.conclusion, self.outcome.as_ref().map(|outcome| &outcome.verdict)) {
            (Some(conclusion), _) => conclusion.winnable().ok(),
            (None, Some(Verdict::Solved(_))) => Some(true),
            (None, Some(Verdict::Unsolvable(_))) => Some(false),
            (None, Some(Verdict::Unknown(_)) | None) => None,
        }
    }

    /// Done unless a limit came first. That a position is lost is an answer too, and so is a player's game that is
    /// told and not judged.
    pub fn status(&self) -> Status {
        if let Some(Conclusion::Unknown { limit: limit @ (Limit::Interrupted | Limit::Defect), .. }) = self.conclusion {
            return limit.into();
        }
        match self.outcome.as_ref().map(|outcome| outcome.verdict.status()) {
            None | Some(Status::Lost) => Status::Done,
            Some(status) => status,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ace {
    pub(crate) card: Card,
    pub(crate) place: Place,
    pub(crate) covered_by: usize,
}

/// Where the aces are, the easiest to reach first.
pub(crate) fn aces(board: &Board) -> Vec<Ace> {
    let located = |card| {
        let (place, covered_by) = board.locate(card);
        Ace { card, place, covered_by }
    };
    let mut aces: Vec<Ace> = Card::deck(ACE).map(located).collect();
    aces.sort_by_key(|ace| ace.covered_by);
    aces
}
