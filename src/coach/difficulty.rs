//! Difficulty: how long a novice searches for a win, as a percentile among the deals of the same game.

use super::scale::{Scale, TRIES, total_effort};
use crate::budget::{Budget, Limit};
use crate::game::Board;
use crate::solver::Solver;

/// How hard a deal is. Its [name](crate::Named::name) is that of `freecell pick --level`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Level {
    /// Like the easiest quarter of the deals of its game that can be won.
    Easy,
    /// Like the half in the middle.
    Medium,
    /// Like the next fifth.
    Hard,
    /// Like the last twentieth.
    Hardest,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Difficulty {
    /// What a try costs the novice, on average.
    pub(crate) effort: u64,
    /// The share of the game's deals that take less effort, from 0 to 99.9.
    pub(crate) percentile: f64,
}

impl Difficulty {
    pub(crate) fn level(self) -> Level {
        match self.percentile {
            ..25.0 => Level::Easy,
            ..75.0 => Level::Medium,
            ..95.0 => Level::Hard,
            _ => Level::Hardest,
        }
    }

    /// The `budget` can stop only the measuring of a [`Scale`].
    pub(crate) fn of(board: &Board, solver: &mut Solver, budget: &mut Budget) -> Result<Difficulty, Limit> {
        let scale = Scale::of(board.rules(), budget)?;
        let total = total_effort(solver, board);
        Ok(Difficulty { effort: total / TRIES, percentile: scale.share_below(total) as f64 / 10.0 })
    }
}
