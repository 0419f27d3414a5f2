//! What people read about a batch.

use super::summary::{Figure, Summary, Timing};
use super::tally::{CellCounts, NameList};
use crate::game::Named;
use crate::game::rules::MAX_CELLS;
use crate::solver::Verdict;
use crate::words::{Language, Setting, Voice, counted, grouped, stop};

const LABEL_WIDTH: usize = 12;
const HISTOGRAM_LABEL_WIDTH: usize = 10;
const LONGEST_BAR: u64 = 40;

/// The table of counts, and then a paragraph for each thing that there is to say.
pub(super) fn summary(summary: &Summary, voice: Voice) -> String {
    let voice = Voice { language: Language::English, ..voice };
    let mut paragraphs = vec![table(summary)];
    paragraphs.extend(histogram(&summary.tally.fewest_cells));
    paragraphs.extend(lists(summary, voice));
    paragraphs.extend(omissions(summary));
    paragraphs.extend(faults(summary));
    paragraphs.join("\n\n") + "\n"
}

fn table(summary: &Summary) -> String {
    let mut counts = vec![
        ("Deals", summary.deals()),
        ("Solved", summary.solved()),
        ("Unsolvable", summary.unsolvable().count()),
        ("Unknown", summary.unknown()),
    ];
    let rare_counts = [("Unreadable", summary.unreadable().count()), ("Not tried", summary.not_tried())];
    counts.extend(rare_counts.into_iter().filter(|&(_, count)| count > 0));

    let width = grouped(summary.deals()).len();
    let mut rows: Vec<_> =
        counts.iter().map(|&(label, count)| (label, format!("{:>width$}", grouped(count)))).collect();
    if let Some(count) = summary.checked_proofs() {
        rows.push(("Checked", counted(count, "proof")));
    }
    if let Some(mean) = summary.mean_length() {
        let lengths = &summary.tally.lengths;
        let proved = format!("{} of {} proved shortest", grouped(lengths.shortest), grouped(lengths.solutions));
        rows.push(("Mean length", format!("{mean:.2} moves ({proved})")));
    }
    if let Some(Timing { deals, elapsed }) = summary.timing {
        let seconds = elapsed.as_secs_f64();
        rows.push(("Time", format!("{seconds:.2} s ({} deals/s)", grouped((deals as f64 / seconds) as u64))));
    }
    rows.iter().map(|(label, value)| format!("{label:<LABEL_WIDTH$}{value}")).collect::<Vec<_>>().join("\n")
}

/// A row for each number of cells from the lowest to the highest that some deal needs.
fn histogram(counts: &CellCounts) -> Option<String> {
    let is_needed = |&count: &u64| count > 0;
    let numbers = counts.iter().position(is_needed)?..=counts.iter().rposition(is_needed)?;
    let total: u64 = counts.iter().sum();
    let largest = *counts.iter().max()?;
    let width = grouped(largest).len();
    let rows = numbers.map(|cells| {
        let label = if cells > MAX_CELLS { format!("over {MAX_CELLS}") } else { cells.to_string() };
        let count = counts[cells];
        let percent = 100.0 * count as f64 / total as f64;
        let bar = "#".repeat((count * LONGEST_BAR).div_ceil(largest) as usize);
        let row = format!("\n  {label:<HISTOGRAM_LABEL_WIDTH$}{:>width$}  {percent:>5.1}%  {bar}", grouped(count));
        row.trim_end().to_owned()
    });
    Some(format!("Fewest cells{}", rows.collect::<String>()))
}

/// The deals that are not simply solved, by what became of them.
fn lists(summary: &Summary, voice: Voice) -> impl Iterator<Item = String> {
    let tally = &summary.tally;
    let mut lists = vec![("Proved unsolvable".to_owned(), &tally.unsolvable)];
    for (label, stopped) in [("Unknown", &tally.undecided), ("Not proved shortest", &tally.lengths.stopped)] {
        lists.extend(
            stopped.by_limit().map(|(limit, deals)| (format!("{label} because {}", stop(limit, voice)), deals)),
        );
    }
    lists.push(("Unreadable".into(), &tally.unreadable));
    lists.retain(|(_, deals)| deals.count() > 0);
    lists.into_iter().map(move |(label, deals)| format!("{label}: {}", names(deals, voice)))
}

/// Deal numbers are not grouped, so that they can be pasted into a command.
fn names(deals: &NameList, voice: Voice) -> String {
    let first = deals.first().iter().map(ToString::to_string).collect::<Vec<_>>().join(" ");
    match deals.count() - deals.first().len() as u64 {
        0 => first,
        more => format!("{first} and {} more ({} lists every deal)", grouped(more), voice.setting(Setting::Json)),
    }
}

/// The options and figures that a summary of records cannot give for all deals.
fn omissions(summary: &Summary) -> impl Iterator<Item = String> {
    let figure = |figure: &Figure| match figure {
        Figure::CheckedProofs => "the number of checked proofs",
        Figure::FewestCells => "the histogram of the fewest cells",
        Figure::MeanLength => "the mean length",
    };
    let omissions: [(&str, Vec<&str>); 2] = [
        ("Dropped (not true of every record)", summary.dropped.iter().map(|flag| flag.name()).collect()),
        ("Left out (the records' sums miss deals or count them twice)", summary.unsummed.iter().map(figure).collect()),
    ];
    let omissions = omissions.into_iter().filter(|(_, names)| !names.is_empty());
    omissions.map(|(label, names)| format!("{label}: {}", names.join(", ")))
}

/// What is wrong with records that were joined.
fn faults(summary: &Summary) -> impl Iterator<Item = String> {
    let faults = [
        ("Gaps", summary.gaps(), "in no record"),
        ("Overlaps", summary.overlaps(), "decided alike in several records and counted once"),
        ("Conflicts", summary.conflicts(), "with results that contradict each other, and not counted"),
    ];
    let faults = faults.into_iter().filter(|(_, deals, _)| deals.count() > 0);
    faults.map(|(label, deals, meaning)| format!("{label} ({}, {meaning}): {deals}", counted(deals.count(), "deal")))
}

/// What follows the name of a deal in a list of lengths.
pub(super) fn length(verdict: &Verdict) -> String {
    let Verdict::Solved(solution) = verdict else { return verdict.kind().name().into() };
    match solution.lower_bound().filter(|_| !solution.is_shortest()) {
        Some(bound) => format!("{} (at least {bound})", solution.moves().len()),
        None => solution.moves().len().to_string(),
    }
}
