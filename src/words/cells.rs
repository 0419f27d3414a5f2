//! What is said about the fewest cells that win.

use super::{Language, say};
use crate::game::rules::MAX_CELLS;
use crate::solver::FewestCells;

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
