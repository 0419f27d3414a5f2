//! `freecell batch`.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar, ProgressState, ProgressStyle};

use super::draw::Look;
use super::exit::{Exit, Failure};
use super::moves::NotationArgs;
use super::options::{AimArgs, LimitArgs, RulesArgs};
use super::proof_files::ProofDirectory;
use super::{board_files, input, output};
use crate::batch::entry::{Entry, Name};
use crate::batch::{Batch, Finding, Findings, Keep};
use crate::report::Report;
use crate::text::deals::DealRange;
use crate::text::moves;
use crate::words::{self, Language};
use crate::{Aim, Certificate, Options, Verdict};

const MICROSOFT_DEALS: &str = "1-32000";

const EXAMPLES: &str = "\
Examples:
  freecell batch
  freecell batch 1-1000 11982 --cells 3 --time-limit 10s
  freecell batch 1-1000 --min-cells --check-proofs
  freecell batch 1-100 --shortest
  freecell batch --deals list.txt --json --solutions > results.jsonl

Exit codes:
  0 every deal decided, 2 bad input, 3 some deal unknown, 130 interrupted";

/// Decide many deals, on all cores
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Deals, each as N or FIRST-LAST [default: 1-32000]
    #[arg(value_name = "RANGE", allow_negative_numbers = true)]
    ranges: Vec<String>,

    /// Read deals from a file, the first word of each line; - for standard input
    #[arg(long, value_name = "FILE")]
    deals: Vec<PathBuf>,

    /// Decide boards: files of one board each, or JSON Lines with one board a line
    #[arg(long, value_name = "FILE", num_args = 1..)]
    boards: Vec<PathBuf>,

    /// Print one JSON object a deal; the summary goes to standard error
    #[arg(long)]
    json: bool,

    /// Print the moves of each deal too
    #[arg(long)]
    solutions: bool,

    /// Find the fewest cells that win each deal, and sum them up in a histogram
    #[arg(long)]
    min_cells: bool,

    /// Pass each proof through the independent checker
    #[arg(long)]
    check_proofs: bool,

    /// Keep the certificate of each proof in this directory, as 11982.proof and so on
    #[arg(long, value_name = "DIR")]
    proofs: Option<PathBuf>,

    #[command(flatten)]
    aim: AimArgs,

    #[command(flatten)]
    notation: NotationArgs,

    #[command(flatten)]
    rules: RulesArgs,

    #[command(flatten)]
    limits: LimitArgs,
}

impl Args {
    fn ranges(&self) -> Result<Vec<DealRange>, Failure> {
        let mut ranges = self.ranges.iter().map(|word| word.parse()).collect::<Result<Vec<_>, _>>()?;
        for path in &self.deals {
            ranges.extend(input::read_deals(path)?);
        }
        if ranges.is_empty() && self.boards.is_empty() {
            ranges.push(MICROSOFT_DEALS.parse()?);
        }
        Ok(ranges)
    }

    fn lists_moves(&self) -> bool {
        self.solutions || self.notation.notation.is_some()
    }

    fn lists_lengths(&self) -> bool {
        self.aim.or(Aim::Quick) != Aim::Quick
    }

    fn lists_deals(&self) -> bool {
        self.json || self.min_cells || self.lists_moves() || self.lists_lengths()
    }

    /// A solution that nobody sees is not worth tidying.
    fn aim(&self) -> Aim {
        if self.lists_moves() || self.lists_lengths() { self.aim.or(Aim::Quick) } else { Aim::Verdict }
    }

    fn describe(&self, look: Look, text: &mut Vec<u8>, name: &Name, finding: Finding) {
        let (board, findings @ Findings { outcome, fewest_cells, .. }) = match finding {
            Ok(found) => found,
            Err(cause) => {
                output::error(cause);
                if self.json {
                    Report::named(name).with_error(cause).write_line(text);
                }
                return;
            }
        };
        let language = look.voice.language;
        let report = || Report::named(name).with_findings(findings);
        match (self.json, self.lists_moves()) {
            (true, true) => report().with_moves(board, &outcome.verdict).write_line(text),
            (true, false) if self.lists_lengths() => report().with_length(&outcome.verdict).write_line(text),
            (true, false) => report().write_line(text),
            (false, true) => {
                let title = name
                    .deal()
                    .map_or_else(|| name.to_string(), |deal| words::title(Some(deal), board.rules(), language));
                let answer = match (self.notation.notation, &outcome.verdict) {
                    (Some(notation), Verdict::Solved(solution)) => moves::write(board, solution.moves(), notation),
                    _ => look.outcome(board, outcome),
                };
                let fewest =
                    fewest_cells.map_or(String::new(), |fewest| words::cells::heading(&fewest, language) + "\n");
                text.extend(format!("{title}\n{fewest}\n{answer}\n").bytes());
            }
            (false, false) if self.lists_deals() => {
                let mut fields = vec![name.to_string()];
                fields.extend(fewest_cells.map(|fewest| words::cells::fewest(&fewest, Language::English)));
                fields.extend(self.lists_lengths().then(|| words::length::listed(&outcome.verdict)));
                text.extend((fields.join(" ") + "\n").bytes());
            }
            (false, false) => {}
        }
    }
}

pub(super) fn run(args: &Args) -> Result<Exit, Failure> {
    let rules = args.rules.rules()?;
    let ranges = args.ranges()?;
    let requested = ranges.iter().map(|range| range.count()).sum();
    let budget = args.limits.budget(size_of_val(ranges.as_slice()))?;
    let threads = rayon::ThreadPoolBuilder::new().num_threads(budget.threads).build()?;
    let directory = args.proofs.as_deref().map(ProofDirectory::prepare).transpose()?;
    let options = Options { aim: args.aim(), ..args.limits.start(&budget) };
    let (interrupt, failed_write) = (&options.interrupt.clone(), OnceLock::new());
    let keep = directory.as_ref().map(|directory| {
        |name: &Name, certificate: &Certificate| {
            if let Err(failure) = directory.write(name, certificate) {
                failed_write.get_or_init(|| failure);
                interrupt.raise();
            }
        }
    });
    let look = Look::of_stdout();
    // Lines that scroll by show the progress themselves, and would tear the bar.
    let lists_on_terminal = args.lists_deals() && io::stdout().is_terminal();
    let bar =
        if lists_on_terminal { ProgressBar::hidden() } else { progress_bar(requested + args.boards.len() as u64) };
    let batch = Batch {
        rules,
        options,
        finds_fewest_cells: args.min_cells,
        checks_proofs: args.check_proofs,
        keep: keep.as_ref().map(|keep| keep as &Keep),
        backlog_bytes: budget.backlog_bytes,
        describe: &|text, name, finding| args.describe(look, text, name, finding),
        progress: &|deals| bar.inc(deals),
    };

    let started = Instant::now();
    let deals = ranges.iter().flat_map(|range| range.deals()).map(Entry::Deal);
    let boards = args.boards.iter().flat_map(|path| board_files::entries(path, &args.rules));
    let ended = batch.run(&threads, deals.chain(boards), listing_output(args));
    bar.finish_and_clear();
    failed_write.into_inner().map_or(Ok(()), Err)?;
    let Some(tally) = output::unless_closed(ended)? else { return Ok(Exit::Done) };

    let summary = words::summary(&tally, requested, started.elapsed());
    if args.json {
        output::tell(&summary);
    } else {
        output::print(summary)?;
    }
    Ok(if interrupt.is_raised() {
        Exit::Interrupted
    } else if tally.unreadable.count > 0 {
        Exit::Failed
    } else if tally.unknown() > 0 {
        Exit::Unknown
    } else {
        Exit::Done
    })
}

/// JSON has no styles, so it is spared the search for them.
fn listing_output(args: &Args) -> Box<dyn Write + Send> {
    if args.json { Box::new(io::stdout()) } else { Box::new(anstream::stdout()) }
}

/// A bar on standard error, which hides itself unless that is a terminal.
fn progress_bar(deals: u64) -> ProgressBar {
    let rate = |state: &ProgressState, out: &mut dyn std::fmt::Write| {
        let _ = write!(out, "{}", HumanCount(state.per_sec() as u64));
    };
    let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len}  {rate} deals/s  {eta} left")
        .expect("the template is well formed")
        .with_key("rate", rate);
    let bar = ProgressBar::new(deals).with_style(style);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(200));
    }
    bar
}
