//! `freecell batch`.

mod deals;
mod listing;
mod recording;

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::sync::OnceLock;
use std::time::Instant;

use self::deals::{DealsArgs, Work};
use self::listing::ListingArgs;
use self::recording::RecordArgs;
use super::draw::Look;
use super::exit::{Exit, Failure};
use super::options::{LimitArgs, RulesArgs};
use super::proof_files::ProofDirectory;
use super::{files_in_use, merge, output, progress};
use crate::batch::entry::Name;
use crate::batch::slots::Slots;
use crate::batch::{Batch, Keep};
use crate::record::Header;
use crate::report::RulesReport;
use crate::{Board, Certificate, Options, Rules, words};

const EXAMPLES: &str = "\
Examples:
  freecell batch
  freecell batch 1-1000 11982 --cells 3 --time-limit 10s
  freecell batch 1-1000 --min-cells --check-proofs
  freecell batch 1-100 --shortest
  freecell batch --deals list.txt --json --solutions > results.jsonl
  freecell batch 1-100000000 --check-proofs --shard 3/8 --output part-3.jsonl --resume

Exit codes:
  0 every deal decided, 2 bad input, 3 some deal unknown, 130 interrupted";

/// Decide many deals, on all cores
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[command(flatten)]
    deals: DealsArgs,

    /// Pass each proof through the independent checker
    #[arg(long)]
    check_proofs: bool,

    /// Keep the certificate of each proof in this directory, as 11982.proof and so on
    #[arg(long, value_name = "DIR")]
    proofs: Option<PathBuf>,

    #[command(flatten)]
    listing: ListingArgs,

    #[command(flatten)]
    record: RecordArgs,

    #[command(flatten)]
    rules: RulesArgs,

    #[command(flatten)]
    limits: LimitArgs,
}

impl Args {
    /// Sees that neither the record nor a certificate takes the place of another file of this run.
    fn prepare_outputs(&self) -> Result<Option<ProofDirectory<'_>>, Failure> {
        // Boards may be opened only when their turn comes.
        self.deals.boards.iter().for_each(|path| files_in_use::add_input(path));
        let record = self.record.output.as_deref();
        let directory = self.proofs.as_deref().map(|path| ProofDirectory::prepare(path, record)).transpose()?;
        record.map_or(Ok(()), files_in_use::add_output)?;
        Ok(directory)
    }

    fn header(&self, rules: Rules, work: &Work) -> Header {
        let flags = self.listing.recorded_flags().into_iter().chain([("--check-proofs", self.check_proofs)]);
        let options = flags.filter(|&(_, is_given)| is_given).map(|(flag, _)| flag.into()).collect();
        let shard = self.deals.shard.map(|shard| shard.to_string());
        Header::new(serde_json::json!(RulesReport::from(rules)), work.whole.clone(), work.fingerprint(), shard, options)
    }
}

pub(super) fn run(args: &Args) -> Result<Exit, Failure> {
    let (rules, listing) = (args.rules.rules()?, &args.listing);
    let mut work = args.deals.work(&args.rules, args.record.output.is_some())?;
    let requested = work.count();
    let budget = args.limits.budget(work.bytes())?;
    let threads = rayon::ThreadPoolBuilder::new().num_threads(budget.threads).build()?;
    let directory = args.prepare_outputs()?;
    let recording = args.record.begin(|| args.header(rules, &work))?;
    if let Some(recording) = &recording {
        work.spans = Slots::from_iter(work.spans).without(&recording.done).spans().collect();
    }
    let options = Options { aim: listing.aim(), ..args.limits.start(&budget) };
    let (interrupt, failed_write) = (&options.interrupt.clone(), OnceLock::new());
    let keep = directory.as_ref().map(|directory| {
        |name: &Name, board: &Board, certificate: &Certificate| {
            if let Err(failure) = directory.write(name, board, certificate) {
                failed_write.get_or_init(|| failure);
                interrupt.raise();
            }
        }
    });
    let (look, is_recorded) = (Look::of_stdout(), recording.is_some());
    // Lines that scroll by show the progress themselves, and would tear the bar.
    let bar = progress::bar(work.count(), !is_recorded && listing.lists_deals() && io::stdout().is_terminal());
    let batch = Batch {
        rules,
        options,
        finds_fewest_cells: listing.min_cells,
        checks_proofs: args.check_proofs,
        keep: keep.as_ref().map(|keep| keep as &Keep),
        backlog_bytes: budget.backlog_bytes,
        describe: &|text, name, finding| {
            if is_recorded { listing.record(text, name, finding) } else { listing.describe(look, text, name, finding) }
        },
        progress: &|deals| bar.inc(deals),
    };

    let (started, entries) = (Instant::now(), work.entries(&args.rules));
    let end_bar = || {
        // Read first, because finishing the bar fills it.
        let tried = bar.position();
        bar.finish_and_clear();
        tried
    };
    let (tried, tally) = if let Some(mut recording) = recording {
        let stored = recording.fill(|store| batch.record(&threads, entries, store));
        let tried = end_bar();
        stored?;
        let record = recording.finish(!interrupt.is_raised())?;
        (tried, merge::list(&record, listing.json, &listing.only)?.map(|merged| merged.tally))
    } else {
        let ended = batch.run(&threads, entries, listing_output(listing));
        (end_bar(), output::unless_closed(ended)?)
    };
    failed_write.into_inner().map_or(Ok(()), Err)?;
    let Some(tally) = tally else { return Ok(Exit::Done) };
    output::summary(&words::summary::counts(&tally, requested, Some((tried, started.elapsed()))), listing.json)?;
    Ok(if interrupt.is_raised() { Exit::Interrupted } else { Exit::from(&tally) })
}

/// JSON has no styles, so it is spared the search for them.
fn listing_output(listing: &ListingArgs) -> Box<dyn Write + Send> {
    if listing.json { Box::new(io::stdout()) } else { Box::new(anstream::stdout()) }
}
