//! What is said about the fewest cells that win.

use super::{Language, grouped, say};
use crate::batch::tally::CellCounts;
use crate::game::rules::MAX_CELLS;
use crate::solver::FewestCells;

const BAR_WIDTH: u64 = 40;

/// The number, or what is known of it.
pub(crate) fn fewest(fewest: &FewestCells, language: Language) -> String {
    let at_least = fewest.at_least;
    match (fewest.exact(), fewest.stopped, fewest.at_most) {
        (Some(cells), ..) => cells.to_string(),
        (None, None, _) => say!(language, "over {MAX_CELLS}", "más de {MAX_CELLS}"),
        (None, Some(_), Some(most)) => {
            say!(language, "unknown ({at_least} to {most})", "no se sabe (de {at_least} a {most})")
        }
        (None, Some(_), None) => say!(language, "unknown ({at_least} or more)", "no se sabe ({at_least} o más)"),
    }
}

/// The line above a solution.
pub(crate) fn heading(known: &FewestCells, language: Language) -> String {
    say!(language, "Fewest cells: {}", "Mínimo de celdas: {}", fewest(known, language))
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
