//! The summary of a batch.

use std::time::Duration;

use crate::batch::record::Damage;
use crate::batch::record::merge::{Figure, Merged};
use crate::batch::slots::Slots;
use crate::batch::tally::{CellCounts, DealList, Lengths, Tally};
use crate::game::rules::MAX_CELLS;
use crate::words::{counted, grouped, stop};

const BAR_WIDTH: u64 = 40;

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
    lines.extend(mean(&tally.lengths).map(|mean| format!("{:<12}{mean}", "Mean length")));
    lines.extend(run.map(|(deals, elapsed)| {
        let seconds = elapsed.as_secs_f64();
        format!("{:<12}{seconds:.2} s ({} deals/s)", "Time", grouped((deals as f64 / seconds) as u64))
    }));
    lines.extend(histogram(&tally.fewest_cells).map(|histogram| format!("\n{histogram}")));
    if tally.unsolvable.count > 0 {
        lines.push(format!("\nProved unsolvable: {}", deal_list(&tally.unsolvable)));
    }
    for (label, stopped) in [("Unknown", &tally.undecided), ("Not proved shortest", &tally.lengths.stopped)] {
        for (limit, deals) in stopped.by_limit() {
            lines.push(format!(
                "\n{label} because {}: {}",
                stop(limit, crate::words::Voice::default().with_setting_names(crate::cli::voice::option)),
                deal_list(deals)
            ));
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
    let faults = [
        ("Gaps", &merged.gaps, "in no record"),
        ("Overlaps", &merged.overlaps, "decided alike in several records and counted once"),
        ("Conflicts", &merged.conflicts, "with results that contradict each other, and not counted"),
    ];
    let paragraph = |(label, deals, meaning): (&str, &Slots, &str)| {
        (!deals.is_empty()).then(|| format!("\n{label} ({}, {meaning}): {deals}\n", counted(deals.count(), "deal")))
    };
    faults.into_iter().filter_map(paragraph).collect()
}

/// The options and figures that a summary of records cannot give for all deals.
pub(crate) fn omissions(merged: &Merged) -> String {
    let figure = |figure: &Figure| match figure {
        Figure::CheckedProofs => "the number of checked proofs".into(),
        Figure::FewestCells => "the histogram of the fewest cells".into(),
        Figure::MeanLength => "the mean length".into(),
    };
    let omissions: [(&str, Vec<String>); 2] = [
        ("Dropped (not true of every record)", merged.dropped.iter().map(ToString::to_string).collect()),
        ("Left out (the records' sums miss deals or count them twice)", merged.unsummed.iter().map(figure).collect()),
    ];
    let paragraph =
        |(label, names): (&str, Vec<String>)| (!names.is_empty()).then(|| format!("\n{label}: {}\n", names.join(", ")));
    omissions.into_iter().filter_map(paragraph).collect()
}

/// Where a record is damaged.
pub(crate) fn damage(Damage { lines, other_places }: &Damage) -> String {
    let first = match (lines.start(), lines.end()) {
        (first, last) if first == last => format!("line {first}"),
        (first, last) => format!("lines {first}-{last}"),
    };
    match other_places {
        0 => format!("there is damage in {first}"),
        _ => format!("there is damage in {first} and in {}", counted(*other_places, "other place")),
    }
}

/// A row for each number from the lowest to the highest that some deal needs.
fn histogram(counts: &CellCounts) -> Option<String> {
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

/// The row of a summary, if any solution was shortened.
fn mean(lengths: &Lengths) -> Option<String> {
    let Lengths { solutions, moves, shortest, .. } = *lengths;
    (solutions > 0).then(|| {
        let mean = moves as f64 / solutions as f64;
        format!("{mean:.2} moves ({} of {} proved shortest)", grouped(shortest), grouped(solutions))
    })
}
