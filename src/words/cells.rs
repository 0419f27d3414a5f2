//! What is said about the fewest cells that win.

use super::grouped;
use crate::FewestCells;
use crate::batch::tally::CellCounts;
use crate::rules::MAX_CELLS;

const BAR_WIDTH: u64 = 40;

/// The number, or what is known of it.
pub(crate) fn fewest(fewest: &FewestCells) -> String {
    match (fewest.exact(), fewest.stopped, fewest.at_most) {
        (Some(cells), ..) => cells.to_string(),
        (None, None, _) => format!("over {MAX_CELLS}"),
        (None, Some(_), Some(at_most)) => format!("unknown ({} to {at_most})", fewest.at_least),
        (None, Some(_), None) => format!("unknown ({} or more)", fewest.at_least),
    }
}

/// The line above a solution.
pub(crate) fn heading(known: &FewestCells) -> String {
    format!("Fewest cells: {}", fewest(known))
}

/// A row for each number from the lowest to the highest that some deal needs.
pub(super) fn histogram(counts: &CellCounts) -> Option<String> {
    let is_needed = |&count: &u64| count > 0;
    let numbers = counts.iter().position(is_needed)?..=counts.iter().rposition(is_needed)?;
    let (total, most) = (counts.iter().sum::<u64>(), *counts.iter().max()?);
    let width = grouped(most).len();
    let rows = numbers.map(|cells| {
        let label = if cells > MAX_CELLS { format!("over {MAX_CELLS}") } else { cells.to_string() };
        let (count, bar) = (counts[cells], "#".repeat((counts[cells] * BAR_WIDTH).div_ceil(most) as usize));
        let share = 100.0 * count as f64 / total as f64;
        format!("\n  {label:<10}{:>width$}  {share:>5.1}%  {bar}", grouped(count)).trim_end().to_owned()
    });
    Some(format!("Fewest cells{}", rows.collect::<String>()))
}
