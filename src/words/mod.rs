//! The sentences that players read, as functions of facts. How a card looks is up to the caller.

pub(crate) mod board;
pub(crate) mod cells;
mod language;
pub(crate) mod length;
pub(crate) mod moves;
pub(crate) mod obstacles;
pub(crate) mod proof;

use std::time::Duration;

use bytesize::ByteSize;

pub(crate) use self::language::Language;
use crate::batch::tally::{DealList, Tally};
use crate::{Card, Deal, Limit, Outcome, Place, Progress, Rules, Step, Verdict};

pub(crate) const CELLS: &str = "Cells";
pub(crate) const HOME: &str = "Home";

/// The heading above a board.
pub(crate) fn title(deal: Option<Deal>, rules: Rules) -> String {
    let name = deal.map_or("Position".into(), |deal| format!("Deal {deal}"));
    if rules.cells() == Rules::FREECELL.cells() {
        name
    } else {
        format!("{name} with {}", counted(rules.cells() as u64, "free cell"))
    }
}

/// Which cards move, from where, onto what.
pub(crate) fn step(step: &Step, face: impl Fn(Card) -> String) -> String {
    let cards = step.cards.iter().map(|&card| face(card)).collect::<Vec<_>>().join(" ");
    let destination = match (step.to, step.onto) {
        (to, Some(parent)) => format!("onto {} in {}", face(parent), place(to)),
        (to @ Place::Column(_), None) => format!("to empty {}", place(to)),
        (to, None) => format!("to {}", place(to)),
    };
    format!("Move {cards} from {} {destination}", place(step.from))
}

/// The cards that the program sends home by itself.
pub(crate) fn automatic(steps: &[Step], face: impl Fn(Card) -> String) -> String {
    let cards: Vec<String> = steps.iter().flat_map(|step| &step.cards).map(|&card| face(card)).collect();
    format!("Automatic: {} {} home", cards.join(" "), if cards.len() == 1 { "goes" } else { "go" })
}

fn place(place: Place) -> String {
    match place {
        Place::Column(_) => format!("column {place}"),
        Place::Cell(_) => format!("cell {place}"),
        Place::Home => "its foundation".into(),
    }
}

/// The answer for one position.
pub(crate) fn verdict(outcome: &Outcome) -> String {
    let positions = counted(outcome.positions, "position");
    match &outcome.verdict {
        Verdict::Solved(solution) if solution.moves().is_empty() => "Solved: every card is already home.".into(),
        Verdict::Solved(solution) => length::solved(solution),
        Verdict::Unsolvable(_) => {
            format!("Unsolvable. This is a proof: a complete search ({positions}) found that no way of playing wins.")
        }
        Verdict::Unknown(limit) => format!("Unknown after {positions}: {}.", stop(*limit)),
    }
}

/// How a search is getting on.
pub(crate) fn progress(progress: Progress, elapsed: Duration) -> String {
    let (positions, memory) = (counted(progress.positions, "position"), ByteSize(progress.memory));
    let time = humantime::format_duration(Duration::from_secs(elapsed.as_secs()));
    if progress.proved {
        format!("Unsolvable. Gathering the evidence: {positions}, {memory}, {time}")
    } else if let (Some(length), Some(bound)) = (progress.length, progress.lower_bound) {
        format!("Best {length} moves, at least {bound} needed: {positions}, {memory}, {time}")
    } else {
        let rate = grouped((progress.positions as f64 / elapsed.as_secs_f64()) as u64);
        format!("Searching: {positions}, {memory}, {rate} a second, {time}")
    }
}

fn stop(limit: Limit) -> &'static str {
    match limit {
        Limit::Time => "the time ran out (raise --time-limit)",
        Limit::Memory => "the memory ran out (raise --memory-limit)",
        Limit::Defect => "a check refused what the search found (this is a bug: please report it)",
        Limit::Interrupted => "the search was interrupted",
    }
}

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
            lines.push(format!("\n{label} because {}: {}", stop(limit), deal_list(deals)));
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

/// "a", "a and b", "a, b and c".
fn joined(items: &[impl ToString], last_link: &str) -> String {
    let items: Vec<_> = items.iter().map(ToString::to_string).collect();
    match items.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} {last_link} {last}", others.join(", ")),
        _ => items.concat(),
    }
}

fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

fn grouped(number: u64) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", grouped(number / 1000), number % 1000) }
}
