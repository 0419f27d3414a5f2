//! The summary of a batch.

use std::time::Duration;

use super::{Language, cells, counted, grouped, length, stop};
use crate::batch::slots::Slots;
use crate::batch::tally::{DealList, Tally};
use crate::record::merge::Merged;

/// So many ranges of a set are named.
const MOST_RANGES: usize = 200;

/// The end of a batch that was asked for `requested` deals, with the deals and the time of the run if there was one.
pub(crate) fn counts(tally: &Tally, requested: u64, run: Option<(u64, Duration)>) -> String {
    let tried = tally.tried();
    let requested = requested.max(tried);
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
    lines.extend(run.map(|(deals, elapsed)| {
        let seconds = elapsed.as_secs_f64();
        format!("{:<12}{seconds:.2} s ({} deals/s)", "Time", grouped((deals as f64 / seconds) as u64))
    }));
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

/// What is wrong with records that were joined, a paragraph for each kind of fault.
pub(crate) fn faults(merged: &Merged) -> String {
    let sums = if merged.lacks_sums { "; cells, lengths and checked proofs cannot be summed" } else { "" };
    let faults = [
        ("Gaps", &merged.gaps, "in no record".into()),
        ("Overlaps", &merged.overlaps, format!("decided alike in several records and counted once{sums}")),
        ("Conflicts", &merged.conflicts, "solved in one record, unsolvable in another, and not counted".into()),
    ];
    let paragraph = |(label, deals, meaning): (&str, &Slots, String)| {
        (!deals.is_empty())
            .then(|| format!("\n{label} ({}, {meaning}): {}\n", counted(deals.count(), "deal"), ranges(deals)))
    };
    faults.into_iter().filter_map(paragraph).collect()
}

/// The ranges of a set, as they can be pasted into a command.
pub(crate) fn ranges(deals: &Slots) -> String {
    let listed = deals.words().take(MOST_RANGES).collect::<Vec<_>>().join(" ");
    match deals.spans().count().saturating_sub(MOST_RANGES) {
        0 => listed,
        more => format!("{listed} and {} more", counted(more as u64, "range")),
    }
}
