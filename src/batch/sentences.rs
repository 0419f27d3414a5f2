//! What people read about a batch.

use super::share_won::ShareWon;
use super::summary::{Summary, Timing};
use super::sums::{CellCounts, Figure, LengthSums};
use super::tally::NameList;
use crate::coach::scale::VERSION;
use crate::game::Named;
use crate::game::rules::MAX_CELLS;
use crate::words::{DEAL, Language, PROOF, Setting, Voice, say, stop};

const LONGEST_BAR: u64 = 40;
/// The lists of a summary on a screen name so many deals together.
const NAMES_ON_A_SCREEN: usize = 20;

impl Summary {
    /// The whole summary for people to read: a table of counts, and then a paragraph for each thing that there is to say.
    pub fn text(&self, voice: Voice) -> String {
        let language = voice.language;
        let mut paragraphs = vec![table(self, language)];
        if self.figures.contains(&Figure::FewestCells) {
            paragraphs.extend(histogram(&self.tally.sums.fewest_cells, language));
        }
        paragraphs.extend(lists(self, voice));
        paragraphs.extend(omissions(self, language));
        paragraphs.extend(other_scales(self, language));
        paragraphs.extend(faults(self, language));
        paragraphs.join("\n\n") + "\n"
    }
}

/// Where the figures of the table and the histogram start.
fn label_width(language: Language) -> usize {
    language.pick(12, 16)
}

fn table(summary: &Summary, language: Language) -> String {
    let mut counts = vec![
        (language.pick("Deals", "Repartos"), summary.deals()),
        (language.pick("Solved", "Resueltos"), summary.solved()),
        (language.pick("Unsolvable", "Sin solución"), summary.unsolvable().count),
        (language.pick("Unknown", "Sin decidir"), summary.unknown()),
    ];
    let rare_counts = [
        (language.pick("Unreadable", "Ilegibles"), summary.tally.unreadable.count),
        (language.pick("Not tried", "Sin intentar"), summary.deals() - summary.tally.tried()),
    ];
    counts.extend(rare_counts.into_iter().filter(|&(_, count)| count > 0));

    let width = language.grouped(summary.deals()).len();
    let mut rows: Vec<_> =
        counts.iter().map(|&(label, count)| (label, format!("{:>width$}", language.grouped(count)))).collect();
    rows.extend(share_won(summary, language).map(|share| (language.pick("Share won", "Se gana el"), share)));
    let sums = &summary.tally.sums;
    if summary.figures.contains(&Figure::CheckedProofs) {
        rows.push((language.pick("Checked", "Comprobadas"), language.counted(sums.checked_proofs, PROOF)));
    }
    let LengthSums { solutions, moves, shortest } = sums.lengths;
    if summary.figures.contains(&Figure::MeanLength) && solutions > 0 {
        let [shortest, all] = [shortest, solutions].map(|count| language.grouped(count));
        let mean = say!(
            language,
            "{} moves ({shortest} of {all} proved shortest)",
            "{} movimientos (mínimo demostrado en {shortest} de {all})",
            language.decimal(moves as f64 / solutions as f64, 2)
        );
        rows.push((language.pick("Mean length", "Longitud media"), mean));
    }
    if let Some(Timing { deals, elapsed }) = summary.timing {
        let seconds = elapsed.as_secs_f64();
        let rate = language.grouped((deals as f64 / seconds) as u64);
        let time = say!(language, "{} s ({rate} deals/s)", "{} s ({rate} repartos/s)", language.decimal(seconds, 2));
        rows.push((language.pick("Time", "Tiempo"), time));
    }
    let label_width = label_width(language);
    rows.iter().map(|(label, value)| format!("{label:<label_width$}{value}")).collect::<Vec<_>>().join("\n")
}

/// There is none for a single deal. More deals get more digits, so that one loss always shows.
fn share_won(summary: &Summary, language: Language) -> Option<String> {
    let (won, lost, unknown) = (summary.solved(), summary.unsolvable().count, summary.unknown());
    let deals = Some(won + lost + unknown).filter(|&deals| deals > 1)?;
    let ShareWon { known, low, high } = ShareWon::of(won, lost, unknown);
    let digits = deals.ilog10().max(1);
    let scale = 10_f64.powi(digits as i32);
    let percent =
        |share: f64, round: fn(f64) -> f64| language.decimal(round(100.0 * share * scale) / scale, digits as usize);
    let (known, low, high) = (percent(known, f64::round), percent(low, f64::floor), percent(high, f64::ceil));
    let or_more = if unknown > 0 { language.pick(" or more", " o más") } else { "" };
    Some(say!(
        language,
        "{known}%{or_more} (95% interval: {low}% to {high}%)",
        "{known}%{or_more} (intervalo del 95%: de {low}% a {high}%)"
    ))
}

/// A row for each number of cells from the lowest to the highest that some deal needs.
fn histogram(counts: &CellCounts, language: Language) -> Option<String> {
    let is_needed = |&count: &u64| count > 0;
    let numbers = counts.iter().position(is_needed)?..=counts.iter().rposition(is_needed)?;
    let total: u64 = counts.iter().sum();
    let largest = *counts.iter().max()?;
    let width = language.grouped(largest).len();
    let label_width = label_width(language);
    let rows = numbers.map(|cells| {
        let label = match cells {
            ..=MAX_CELLS => format!("  {cells}"),
            _ => say!(language, "  over {MAX_CELLS}", "  más de {MAX_CELLS}"),
        };
        let count = counts[cells];
        let percent = language.decimal(100.0 * count as f64 / total as f64, 1);
        let bar = "#".repeat((count * LONGEST_BAR).div_ceil(largest) as usize);
        let row = format!("\n{label:<label_width$}{:>width$}  {percent:>5}%  {bar}", language.grouped(count));
        row.trim_end().to_owned()
    });
    Some(say!(language, "Fewest cells{}", "Mínimo de celdas{}", rows.collect::<String>()))
}

/// The deals that are not simply solved, by what became of them.
fn lists(summary: &Summary, voice: Voice) -> impl Iterator<Item = String> {
    let language = voice.language;
    let tally = &summary.tally;
    let provisional = say!(
        language,
        "Of those, only while no card comes back from home",
        "De ellos, solo si ninguna carta baja de su base"
    );
    let mut lists = vec![
        (say!(language, "Proved unsolvable", "Sin solución (demostrado)"), &tally.unsolvable),
        (provisional, &tally.provisional),
    ];
    for (label, stopped) in [
        (language.pick("Unknown because", "Sin decidir porque"), &tally.undecided),
        (language.pick("Not proved shortest because", "Mínimo sin demostrar porque"), &tally.not_proved_shortest),
    ] {
        lists.extend(stopped.by_limit().map(|(limit, deals)| (format!("{label} {}", stop(limit, voice)), deals)));
    }
    lists.push((say!(language, "Unreadable", "Ilegibles"), &tally.unreadable));
    let guessed = say!(
        language,
        "Under guessed rules, since KPat saves none ({} names the other games)",
        "Con reglas supuestas, pues KPat no las guarda ({} nombra los otros juegos)",
        voice.setting(Setting::Json)
    );
    lists.push((guessed, &tally.guessed));
    lists.retain(|(_, deals)| deals.count > 0);
    let most = if voice.is_for_a_screen { NAMES_ON_A_SCREEN / lists.len().max(1) } else { usize::MAX };
    lists.into_iter().map(move |(label, deals)| format!("{label}: {}", names(deals, most, voice)))
}

/// Deal numbers are not grouped, so that they can be pasted into a command.
fn names(deals: &NameList, most: usize, voice: Voice) -> String {
    let named: Vec<String> = deals.first.iter().take(most).map(ToString::to_string).collect();
    let first = named.join(" ");
    match deals.count - named.len() as u64 {
        0 => first,
        more => say!(
            voice.language,
            "{first} and {} more ({} lists every deal)",
            "{first} y {} más ({} los da todos)",
            voice.language.grouped(more),
            voice.setting(Setting::Json)
        ),
    }
}

/// The options and figures that a summary of records cannot give for all deals.
fn omissions(summary: &Summary, language: Language) -> impl Iterator<Item = String> {
    let figure = |figure: &Figure| match figure {
        Figure::CheckedProofs => {
            language.pick("the number of checked proofs", "el número de demostraciones comprobadas")
        }
        Figure::FewestCells => language.pick("the histogram of the fewest cells", "el histograma del mínimo de celdas"),
        Figure::MeanLength => language.pick("the mean length", "la longitud media"),
    };
    let dropped = language.pick("Dropped (not true of every record)", "Se descarta (no vale para todos los registros)");
    let left_out = language.pick(
        "Left out (the records' sums miss deals or count them twice)",
        "Se omite (las sumas de los registros se dejan repartos o los cuentan dos veces)",
    );
    let omissions: [(&str, Vec<&str>); 2] = [
        (dropped, summary.dropped.iter().map(|flag| flag.name()).collect()),
        (left_out, summary.left_out.iter().map(figure).collect()),
    ];
    let omissions = omissions.into_iter().filter(|(_, names)| !names.is_empty());
    omissions.map(|(label, names)| format!("{label}: {}", names.join(", ")))
}

fn other_scales(summary: &Summary, language: Language) -> Option<String> {
    (summary.on_other_scales > 0).then(|| {
        say!(
            language,
            "Rated on the scale of another release (their lines lack \"scale\":{VERSION}): {}",
            "Valorados con la escala de otra versión (a sus líneas les falta \"scale\":{VERSION}): {}",
            language.counted(summary.on_other_scales, DEAL)
        )
    })
}

/// What is wrong with records that were joined.
fn faults(summary: &Summary, language: Language) -> impl Iterator<Item = String> {
    let gaps = language.pick(["Gaps", "in no record"], ["Lagunas", "en ningún registro"]);
    let overlaps = language.pick(
        ["Overlaps", "decided alike in several records and counted once"],
        ["Repetidos", "con el mismo resultado en varios registros, que cuenta una vez"],
    );
    let conflicts = language.pick(
        ["Conflicts", "with results that contradict each other, and not counted"],
        ["Conflictos", "con resultados que se contradicen y no cuentan"],
    );
    let faults = [(gaps, &summary.gaps), (overlaps, &summary.overlaps), (conflicts, &summary.conflicts)];
    let faults = faults.into_iter().filter(|(_, deals)| !deals.is_empty());
    faults.map(move |([label, meaning], deals)| {
        format!("{label} ({}, {meaning}): {deals}", language.counted(deals.count(), DEAL))
    })
}
