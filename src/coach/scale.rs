//! The scale of a game: what a novice spends on its deals, from the easiest to the hardest.
//!
//! The scales of the usual games are stored. Any other is measured when it is first needed, from a smaller sample.

use std::sync::{Mutex, PoisonError};

use super::{Coach, SIDE_EFFORT};
use crate::budget::{Alarm, Budget, Limit};
use crate::game::{Board, Count, Deal, Named, Program, Rules};
use crate::solver::Solver;

/// Every program that numbers its deals as Microsoft does has these.
pub(crate) const CLASSIC_DEALS: u64 = 32_000;
/// The novice's tries at a position, each with another seed.
pub(super) const TRIES: u64 = 16;
/// It is stored with each rating, and goes up when a release rates deals otherwise than the one before.
pub(crate) const VERSION: u32 = 2;
/// A scale has a mark for each of these shares of the deals, in thousandths.
const SHARES: [u64; 21] =
    [0, 5, 10, 25, 50, 100, 175, 250, 325, 400, 500, 600, 675, 750, 825, 900, 950, 975, 990, 995, 999];
/// A line for each game, with its name, cells and columns, and then its marks. `calibrate` makes it.
const STORED: &str = include_str!("scales.txt");
/// For a scale that is not stored.
const SMALL_SAMPLE: Sample = Sample { deals: 200, positions: SIDE_EFFORT };

/// So many deals that can be won, or those that are found within so many positions.
#[derive(Clone, Copy)]
struct Sample {
    deals: usize,
    positions: u64,
}

/// The total efforts that the [`SHARES`] of the deals stay below. Only deals that a glance wins count.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Scale([u64; SHARES.len()]);

impl Scale {
    /// It depends on the rules alone, so of the `budget` only the time and the interrupt count. Where no deal is found
    /// that can be won, FreeCell's stands in.
    pub(super) fn of(rules: Rules, budget: &mut Budget) -> Result<Scale, Limit> {
        static KNOWN: Mutex<Vec<(Rules, Scale)>> = Mutex::new(Vec::new());
        let known = || KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        let rules = rules.with_program(Program::Any).with_count(Count::Moves);
        if let Some(&(_, scale)) = known().iter().find(|(other, _)| *other == rules) {
            return Ok(scale);
        }
        // The lock is not held meanwhile, because a thread that waits for a search takes up other work.
        let scale = match Scale::stored(rules) {
            None => Scale::measured(rules, 1..=CLASSIC_DEALS, SMALL_SAMPLE, &budget.alarm())?,
            stored => stored,
        };
        let scale = scale.or_else(|| Scale::stored(Rules::FREECELL)).expect("FreeCell's scale is stored");
        known().push((rules, scale));
        Ok(scale)
    }

    /// The thousandths of the deals that take less than this effort.
    pub(super) fn share_below(self, total: u64) -> u64 {
        let Scale(marks) = self;
        match marks.partition_point(|&mark| mark < total) {
            0 => 0,
            passed if passed == marks.len() => SHARES[passed - 1],
            next => {
                let last = next - 1;
                SHARES[last] + (SHARES[next] - SHARES[last]) * (total - marks[last]) / (marks[next] - marks[last])
            }
        }
    }

    fn stored(rules: Rules) -> Option<Scale> {
        let label = label(rules)?;
        let marks = STORED.lines().find_map(|line| line.strip_prefix(&label))?;
        let marks: Vec<u64> = marks.split_whitespace().filter_map(|mark| mark.parse().ok()).collect();
        marks.try_into().ok().map(Scale)
    }

    /// From the first deals of these `numbers` that can be won, if any can.
    fn measured(
        rules: Rules,
        numbers: impl Iterator<Item = u64>,
        sample: Sample,
        alarm: &Alarm,
    ) -> Result<Option<Scale>, Limit> {
        let mut budget = Budget::default();
        let mut coach = Coach::new(&mut budget);
        let mut efforts = Vec::new();
        for board in numbers.flat_map(Deal::new).map(|deal| deal.board(rules)) {
            if efforts.len() == sample.deals || coach.budget.positions() >= sample.positions {
                break;
            }
            alarm.check()?;
            if coach.glance(&board) == Ok(true) {
                efforts.push(total_effort(&mut coach.solver, &board));
            }
        }
        efforts.sort_unstable();
        Ok((!efforts.is_empty()).then(|| Scale(SHARES.map(|share| efforts[share as usize * efforts.len() / 1000]))))
    }
}

pub(super) fn total_effort(solver: &mut Solver, board: &Board) -> u64 {
    (1..=TRIES).map(|seed| solver.novice_effort(board, seed)).sum()
}

/// How the stored line for these rules would start, unless they differ from their game's in more than room.
fn label(rules: Rules) -> Option<String> {
    let (game, cells, columns) = (rules.variant(), rules.cells(), rules.columns());
    let usual = Rules::of(game).with_cells(cells).and_then(|usual| usual.with_columns(columns));
    (usual == Ok(rules)).then(|| format!("{} {cells} {columns}:", game.name()))
}

/// Every game, and FreeCell with other cells or with other columns. With four columns too few deals can be won.
#[cfg(any(test, feature = "train"))]
fn usual_games() -> Vec<Rules> {
    let games = crate::game::Variant::ALL.iter().map(|&game| Rules::of(game));
    let cells = Rules::CELLS.flat_map(|cells| Rules::FREECELL.with_cells(cells));
    let columns = Rules::OFFERED_COLUMNS.skip(1).flat_map(|columns| Rules::FREECELL.with_columns(columns));
    games.chain(cells.chain(columns).filter(|&rules| rules != Rules::FREECELL)).collect()
}

/// The text of the stored scales, from the training deals.
#[cfg(feature = "train")]
pub fn calibrate() -> String {
    use rayon::prelude::*;

    let line = |rules: Rules| {
        let sample = Sample { deals: if rules == Rules::FREECELL { 20_000 } else { 2000 }, positions: 8_000_000 };
        let Scale(marks) =
            Scale::measured(rules, crate::solver::TRAINING_DEALS, sample, &Budget::default().alarm()).ok()??;
        Some(format!("{} {}\n", label(rules)?, marks.map(|mark| mark.to_string()).join(" ")))
    };
    usual_games().into_par_iter().filter_map(line).collect()
}

#[cfg(test)]
mod tests {
    use rayon::prelude::*;

    use super::*;

    #[test]
    fn a_share_lies_between_those_of_its_marks() {
        let scale = Scale(SHARES.map(|share| 100 + 2 * share));
        assert_eq!([0, 100, 102, 947, 2098, 9000].map(|total| scale.share_below(total)), [0, 0, 1, 423, 999, 999]);
        assert_eq!([7, 8].map(|total| Scale([7; _]).share_below(total)), [0, 999]);
    }

    #[test]
    fn a_time_limit_stops_the_measuring_of_a_scale_and_leaves_no_trace() {
        let hurried = |rules| Scale::of(rules, &mut Budget::default().with_time(std::time::Duration::ZERO));
        let unusual = Rules::of(crate::game::Variant::Forecell).with_cells(9).unwrap();
        assert_eq!(hurried(unusual), Err(Limit::Time));
        assert!(hurried(Rules::FREECELL.with_program(Program::Windows)).is_ok());
        assert_ne!(Scale::of(unusual, &mut Budget::default()).unwrap(), hurried(Rules::FREECELL).unwrap());
    }

    /// This fails if the novice has changed and `calibrate` has not been run.
    #[test]
    fn the_middle_of_other_deals_is_near_the_middle_of_each_stored_scale() {
        usual_games().into_par_iter().for_each(|rules| {
            let (sample, alarm) = (Sample { deals: 60, ..SMALL_SAMPLE }, Budget::default().alarm());
            let Scale(marks) = Scale::measured(rules, 1..=CLASSIC_DEALS, sample, &alarm).unwrap().unwrap();
            let share = Scale::stored(rules).unwrap().share_below(marks[SHARES.len() / 2]);
            assert!((300..700).contains(&share), "{share} in {rules:?}");
        });
    }
}
