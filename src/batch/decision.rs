//! What was found out about one board, and how that is counted.

use crate::budget::Limit;
use crate::coach::difficulty::Difficulty;
use crate::solver::{FewestCells, Outcome, Verdict, VerdictKind};

/// All that was found out about a board.
#[derive(Clone, Debug)]
pub(super) struct Decision {
    pub(super) outcome: Outcome,
    pub(super) fewest_cells: Option<FewestCells>,
    /// It is there if it was asked for and the board can be won.
    pub(super) difficulty: Option<Difficulty>,
    /// How many proofs the checker confirmed.
    pub(super) checked_proofs: u64,
}

impl Decision {
    /// A deal whose fewest cells were asked for and not found is unknown, whatever its verdict.
    pub(super) fn class(&self) -> Class {
        match (self.fewest_cells.and_then(|fewest| fewest.stopped), &self.outcome.verdict) {
            (Some(limit), _) | (None, &Verdict::Unknown(limit)) => Class::Unknown(limit),
            (None, Verdict::Solved(_)) => Class::Solved,
            (None, Verdict::Unsolvable(proof)) if proof.assumes_cards_stay_home() => Class::Provisional,
            (None, Verdict::Unsolvable(_)) => Class::Unsolvable,
        }
    }

    /// The limit, if any, that cut any of its searches short.
    pub(super) fn stopped(&self) -> Option<Limit> {
        self.fewest_cells.and_then(|fewest| fewest.stopped).or(limit_of(&self.outcome))
    }

    pub(super) fn rests_on_checked_proofs(&self) -> bool {
        self.checked_proofs > 0 && !matches!(self.outcome.verdict, Verdict::Unknown(Limit::Defect))
    }
}

/// What stopped the search for a verdict, or for a shorter solution.
pub(super) fn limit_of(outcome: &Outcome) -> Option<Limit> {
    match &outcome.verdict {
        Verdict::Solved(solution) => solution.stopped(),
        Verdict::Unsolvable(_) => None,
        Verdict::Unknown(limit) => Some(*limit),
    }
}

/// How a deal is counted. This tells more than its [`VerdictKind`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Class {
    Solved,
    Unsolvable,
    /// Unsolvable while no card comes back from home, which the rules allow.
    Provisional,
    Unknown(Limit),
    Unreadable,
}

impl Class {
    pub(super) fn kind(self) -> VerdictKind {
        match self {
            Class::Solved => VerdictKind::Solved,
            Class::Unsolvable | Class::Provisional => VerdictKind::Unsolvable,
            Class::Unknown(_) | Class::Unreadable => VerdictKind::Unknown,
        }
    }

    /// An empty list asks for all.
    pub(super) fn is_among(self, only: &[VerdictKind]) -> bool {
        only.is_empty() || only.contains(&self.kind())
    }
}
