//! The signature of the searches: the positions that they look at, and the moves that they find, on fixed deals.
//!
//! A change that is meant to leave the searches alone must leave the files in `signature/` alone. After one that is meant
//! to change them, `SNAPSHOTS=overwrite cargo test --test signature` writes them anew.

use std::fmt::Write;
use std::ops::RangeInclusive;

use freecell::{Aim, Budget, Build, Count, Deal, Evidence, Fill, Program, Rules, Search, Variant, Verdict};
use snapbox::{assert_data_eq, file};
use strum::VariantArray;

fn cells(cells: usize) -> Rules {
    Rules::FREECELL.with_cells(cells).unwrap()
}

/// Every named game, and rules that differ from FreeCell's in each way that the searches tell apart.
fn games() -> Vec<(&'static str, Rules)> {
    let named = Variant::VARIANTS.iter().map(|&variant| (variant.into(), Rules::of(variant)));
    let others = [
        ("3 cells", cells(3)),
        ("2 cells", cells(2)),
        ("1 cell", cells(1)),
        ("6 columns", Rules::FREECELL.with_columns(6).unwrap()),
        ("10 columns", Rules::FREECELL.with_columns(10).unwrap()),
        ("any suit, 1 cell", cells(1).with_build(Build::AnySuit)),
        ("counting cards", Rules::FREECELL.with_count(Count::Cards)),
    ];
    named.chain(others).collect()
}

/// One line of a signature. A limit on the positions of each deal keeps the rare hard one from slowing the test.
fn line(name: &str, rules: Rules, deals: RangeInclusive<u64>, aim: Aim, evidence: Evidence) -> String {
    const MOST_POSITIONS: u64 = 500_000;
    let (mut positions, mut moves, mut bounds, mut lost, mut unknown, mut entries) = (0, 0, 0, 0, 0, 0);
    for number in deals {
        let board = Deal::new(number).unwrap().board(rules);
        let outcome = Search::new(&board, aim, evidence).run(&mut Budget::default().with_positions(MOST_POSITIONS));
        positions += outcome.positions;
        match outcome.verdict {
            Verdict::Solved(solution) => {
                moves += solution.moves().len();
                bounds += solution.lower_bound().unwrap_or(0);
            }
            Verdict::Unsolvable(proof) => {
                lost += 1;
                entries +=
                    proof.certificate().map_or(0, |certificate| certificate.states() + certificate.dead_layers());
            }
            Verdict::Unknown(_) => unknown += 1,
        }
    }
    let mut line = format!("{name}: {positions} positions");
    let sums = [
        (moves, "moves"),
        (bounds, "at least"),
        (lost, "lost"),
        (unknown, "unknown"),
        (entries, "states and dead layers"),
    ];
    for (sum, what) in sums.into_iter().filter(|&(sum, _)| sum > 0) {
        write!(line, ", {sum} {what}").unwrap();
    }
    line + "\n"
}

fn of_each_game(deals: RangeInclusive<u64>, aim: Aim, evidence: Evidence) -> String {
    games().into_iter().map(|(name, rules)| line(name, rules, deals.clone(), aim, evidence)).collect()
}

/// Sprints, thorough attempts, unloading, the survey and the prover.
#[test]
fn verdicts() {
    assert_data_eq!(of_each_game(1..=40, Aim::Verdict, Evidence::Verdict), file!["signature/verdicts.txt"]);
}

/// What ordinary deals do not reach: later sprints, several explorers, autoplay, and cards that come back from home.
#[test]
fn special_verdicts() {
    let kpat_any_suit = cells(1).with_build(Build::AnySuit).with_program(Program::Kpat);
    let cases = [
        ("2000 deals", Rules::FREECELL, 1..=2000),
        ("deal 11982", Rules::FREECELL, 11982..=11982),
        ("no cells", cells(0), 1..=60),
        ("a vast game", cells(0), 300_145_332..=300_145_332),
        ("columns stay empty", cells(6).with_fill(Fill::Nothing), 1..=5),
        ("autoplay", kpat_any_suit, 1..=30),
        ("cards come back", cells(1).with_program(Program::Pysol), 1..=6),
    ];
    let lines = cases.map(|(name, rules, deals)| line(name, rules, deals, Aim::Verdict, Evidence::Verdict));
    assert_data_eq!(lines.concat(), file!["signature/special-verdicts.txt"]);
}

#[test]
fn certificates() {
    assert_data_eq!(of_each_game(1..=12, Aim::Verdict, Evidence::Certificate), file!["signature/certificates.txt"]);
}

/// The beams.
#[test]
fn short_solutions() {
    assert_data_eq!(of_each_game(2..=4, Aim::Short, Evidence::Verdict), file!["signature/short.txt"]);
}

/// The sweeps, and the beams between them.
#[test]
fn shortest_solutions() {
    let large = line("large sweeps", Rules::FREECELL, 1..=1, Aim::Shortest, Evidence::Verdict);
    assert_data_eq!(of_each_game(2..=2, Aim::Shortest, Evidence::Verdict) + &large, file!["signature/shortest.txt"]);
}

#[test]
fn calm_solutions() {
    assert_data_eq!(of_each_game(2..=2, Aim::Calm, Evidence::Verdict), file!["signature/calm.txt"]);
}

/// The untrained search that ratings come from.
#[test]
fn ratings() {
    let rating =
        |number| freecell::coach::rate(Deal::new(number).unwrap().board(Rules::FREECELL), &mut Budget::default());
    let lines = (1..=10).map(|number| format!("deal {number}: {:.1}\n", rating(number).percentile().unwrap()));
    assert_data_eq!(lines.collect::<String>(), file!["signature/ratings.txt"]);
}

#[cfg(feature = "batch")]
#[test]
fn dives() {
    use freecell::batch::{Batch, Workers};

    let workers = Workers::new(1).unwrap();
    let lines = [(4, "1-4000"), (3, "1-500"), (2, "1-100")].map(|(count, deals)| {
        let mut positions = 0;
        Batch::of(deals.parse().unwrap(), cells(count))
            .run(&workers, |finding| positions += finding.outcome().unwrap().positions);
        format!("{count} cells: {positions} positions\n")
    });
    assert_data_eq!(lines.concat(), file!["signature/dives.txt"]);
}
