//! What is said about the length of a solution.

use super::{counted, grouped, stop};
use crate::batch::tally::Lengths;
use crate::{Solution, Verdict};

/// The line after the steps. The reader of moves knows it by its first two words.
pub(super) fn solved(solution: &Solution) -> String {
    let length = solution.moves().len();
    let shares = match solution.moves().iter().filter(|next| next.automatic).count() {
        0 => String::new(),
        automatic => format!(" ({} yours, {automatic} automatic)", length - automatic),
    };
    let proved = match (solution.lower_bound(), solution.stopped()) {
        _ if solution.is_shortest() => ", the fewest possible (proved)".into(),
        (Some(bound), Some(limit)) => format!("; at least {bound} are needed. Not proved shortest: {}", stop(limit)),
        _ => String::new(),
    };
    format!("Solved in {}{shares}{proved}.", counted(length as u64, "move"))
}

/// What follows the name of a deal in a list of lengths.
pub(crate) fn listed(verdict: &Verdict) -> String {
    match verdict {
        Verdict::Solved(solution) => match solution.lower_bound().filter(|_| !solution.is_shortest()) {
            Some(bound) => format!("{} (at least {bound})", solution.moves().len()),
            None => solution.moves().len().to_string(),
        },
        Verdict::Unsolvable(_) => "unsolvable".into(),
        Verdict::Unknown(_) => "unknown".into(),
    }
}

/// The row of a summary, if any solution was shortened.
pub(super) fn mean(lengths: &Lengths) -> Option<String> {
    let Lengths { solutions, moves, shortest, .. } = *lengths;
    (solutions > 0).then(|| {
        let mean = moves as f64 / solutions as f64;
        format!("{mean:.2} moves ({} of {} proved shortest)", grouped(shortest), grouped(solutions))
    })
}
