//! Difficulty: how long a novice searches for a win, as a percentile among the Microsoft deals.

use std::sync::LazyLock;

use crate::game::Board;
use crate::solver::Solver;

/// The novice's tries at a position, each with another seed.
const TRIES: u64 = 48;
/// The scale has a mark for each tenth of a percent.
const MARKS: usize = 1000;
/// For each mark, the effort that so many thousandths of the deals stay below. `calibrate` makes it.
static SCALE: LazyLock<Vec<u64>> =
    LazyLock::new(|| include_str!("difficulty.txt").split_whitespace().filter_map(|mark| mark.parse().ok()).collect());

/// How hard a deal is. Its [name](crate::Named::name) is that of `freecell pick --level`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Level {
    /// Like the easiest quarter of the Microsoft deals.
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
    /// The positions that the novice looks at in a try, on average.
    pub(crate) effort: u64,
    /// The share of the Microsoft deals that take less effort, from 0 to 99.9.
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

    pub(crate) fn of(board: &Board) -> Difficulty {
        Difficulty::of_total(total_effort(&mut Solver::default(), board))
    }

    /// The difficulty, if it is of this level. The tries end as soon as their effort is too great for that.
    pub(crate) fn if_of_level(board: &Board, level: Level) -> Option<Difficulty> {
        let mut solver = Solver::default();
        let mut total = 0;
        for seed in 1..=TRIES {
            total += solver.novice_effort(board, seed);
            if Difficulty::of_total(total).level() as u8 > level as u8 {
                return None;
            }
        }
        Some(Difficulty::of_total(total)).filter(|difficulty| difficulty.level() == level)
    }

    fn of_total(total: u64) -> Difficulty {
        let passed = SCALE.partition_point(|&mark| mark < total);
        Difficulty { effort: total / TRIES, percentile: (100 * passed) as f64 / MARKS as f64 }
    }
}

fn total_effort(solver: &mut Solver, board: &Board) -> u64 {
    (1..=TRIES).map(|seed| solver.novice_effort(board, seed)).sum()
}

/// The text of the scale, from so many of the training deals.
#[cfg(feature = "train")]
pub fn calibrate(deals: usize) -> String {
    use rayon::prelude::*;

    use crate::game::{Deal, Rules};
    use crate::solver::TRAINING_DEALS;

    let sample: Vec<Deal> = TRAINING_DEALS.flat_map(Deal::new).take(deals.max(MARKS)).collect();
    let effort = |solver: &mut Solver, deal: &Deal| total_effort(solver, &deal.board(Rules::FREECELL));
    let mut efforts: Vec<u64> = sample.par_iter().map_init(Solver::default, effort).collect();
    efforts.sort_unstable();
    let marks: Vec<String> = (1..MARKS).map(|mark| efforts[mark * efforts.len() / MARKS].to_string()).collect();
    marks.chunks(16).map(|line| line.join(" ") + "\n").collect()
}
