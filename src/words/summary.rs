//! The summary of a batch.

use std::time::Duration;

use super::{Language, cells, counted, grouped, length, stop};
use crate::batch::tally::{DealList, Tally};

/// The end of a batch that was asked for `requested` deals.
pub(crate) fn summary(tally: &Tally, requested: u64, elapsed: Duration) -> String {
    let (tried, seconds) = (tally.tried(), elapsed.as_secs_f64());
    let requested = requested.max(tried);
    let rate = grouped((tried as f64 / seconds) as u64);
    let mut rows = vec![
        ("Deals", requested),
        ("Solved", tally.solved),
        ("Unsolvable", tally.unsolvable.count),
        ("Unknown", tally.unknown()),
    ];
    if tally.unreadable.count > 0 {
        rows.push(("Unreadable", tally.unreadable.count));
    }
    if tried < requested {
        rows.push(("Not tried", requested - tried));
    }
    let width = grouped(requested).len();
    let mut lines: Vec<_> = rows.iter().map(|&(label, n)| format!("{label:<12}{:>width$}", grouped(n))).collect();
    lines.extend(tally.checked_proofs.map(|count| format!("{:<12}{}", "Checked", counted(count, "proof"))));
    lines.extend(length::mean(&tally.lengths).map(|mean| format!("{:<12}{mean}", "Mean length")));
    lines.push(format!("{:<12}{seconds:.2} s ({rate} deals/s)", "Time"));
    lines.extend(cells::histogram(&tally.fewest_cells).map(|histogram| format!("\n{histogram}")));
    if tally.unsolvable.count > 0 {
        lines.push(format!("\nProved unsolvable: {}", deal_list(&tally.unsolvable)));
    }
    for (label, stopped) in [("Unknown", &tally.undecided), ("Not proved shortest", &tally.lengths.stopped)] {
        for (limit, deals) in stopped.by_limit() {
            lines.push(format!("\n{label} because {}: {}", stop(limit, Language::English), deal_list(deals)));
        }
    }
    if tally.unreadable.count > 0 {
        lines.push(format!("\nUnreadable: {}", deal_list(&tally.unreadable)));
    }
    lines.join("\n") + "\n"
}

/// Deal numbers are not grouped, so that they can be pasted into a command.
fn deal_list(deals: &DealList) -> String {
    let listed = deals.first.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ");
    match deals.count - deals.first.len() as u64 {
        0 => listed,
        more => format!("{listed} and {} more (--json lists every deal)", grouped(more)),
    }
}
