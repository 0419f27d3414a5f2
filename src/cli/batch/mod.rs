//! `freecell batch`.

mod deals;
mod listing;
mod recording;
mod retry;

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::sync::OnceLock;
use std::time::Instant;

use self::deals::{DealsArgs, Work};
use self::listing::ListingArgs;
use self::recording::RecordArgs;
use self::retry::RetryArgs;
use super::exit::Failure;
use super::memory::MemoryLimit;
use super::options::{LimitArgs, RulesArgs};
use super::proof_files::ProofDirectory;
use super::voice;
use super::{files_in_use, merge, output, progress};
use crate::Status;
use crate::batch::entry::Name;
use crate::batch::record::{Contents, Header};
use crate::batch::slots::Slots;
use crate::batch::{Batch, Keep};
use crate::game::{Board, Rules};
use crate::proof::Certificate;
use crate::solver::Options;

const EXAMPLES: &str = "\
Examples:
  freecell batch
  freecell batch 1-1000 11982 --cells 3 --time-limit 10s
  freecell batch 1-1000 --min-cells --check-proofs
  freecell batch 1-100 --shortest
  freecell batch --deals list.txt --json --solutions > results.jsonl
  freecell batch 1-100000000 --check-proofs --shard 3/8 --output part-3.jsonl --resume
  freecell batch --retry part-*.jsonl --time-limit 1h --output again.jsonl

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
    retry: RetryArgs,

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

    /// The rules, contents and deals of this run: those that were asked for, or those of the records to retry.
    fn task(&self, memory: MemoryLimit) -> Result<(Rules, Contents, Work<'_>), Failure> {
        if let Some(Header { rules, contents, deals, .. }) = self.retry.header(memory)? {
            return Ok((rules, contents, self.deals.work_on(deals)));
        }
        let rules = self.rules.rules()?;
        let work = self.deals.work(&self.rules, self.record.output.is_some(), memory)?;
        Ok((rules, self.listing.contents(self.check_proofs), work))
    }

    fn header(&self, rules: Rules, contents: Contents, work: &Work) -> Header {
        let shard = self.deals.shard.map(|shard| shard.to_string());
        Header::new(rules, work.whole.clone(), work.fingerprint(), shard, contents)
    }
}

pub(super) fn run(args: &Args) -> Result<Status, Failure> {
    let listing = &args.listing;
    let memory = args.limits.memory();
    let (rules, contents, mut work) = args.task(memory)?;
    let requested = work.count();
    let shares = memory.divide(work.bytes())?;
    let threads = rayon::ThreadPoolBuilder::new().num_threads(shares.threads).build()?;
    let directory = args.prepare_outputs()?;
    let recording = args.record.begin(|| args.header(rules, contents, &work))?;
    if let Some(recording) = &recording {
        work.spans = Slots::from_iter(work.spans).without(&recording.done).spans().collect();
    }
    let options = Options { aim: contents.aim(), ..args.limits.start(&shares) };
    let (interrupt, failed_write) = (&options.interrupt.clone(), OnceLock::new());
    let keep = directory.as_ref().map(|directory| {
        |name: &Name, board: &Board, certificate: &Certificate| {
            if let Err(failure) = directory.write(name, board, certificate) {
                failed_write.get_or_init(|| failure);
                interrupt.raise();
            }
        }
    });
    let (look, is_recorded) = (voice::of_stdout(), recording.is_some());
    // Lines that scroll by show the progress themselves, and would tear the bar.
    let bar = progress::bar(work.count(), !is_recorded && listing.lists_deals(contents) && io::stdout().is_terminal());
    let batch = Batch {
        rules,
        options,
        finds_fewest_cells: contents.fewest_cells,
        checks_proofs: contents.checked_proofs,
        keep: keep.as_ref().map(|keep| keep as &Keep),
        backlog_bytes: shares.backlog_bytes,
        describe: &|text, name, finding| {
            if is_recorded {
                listing::record(contents, text, name, finding)
            } else {
                listing.describe(contents, look, text, name, finding)
            }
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
    let mut omissions = String::new();
    let (tried, tally) = if let Some(mut recording) = recording {
        let stored = recording.fill(|store| batch.record(&threads, entries, contents.cut(), store));
        let tried = end_bar();
        stored?;
        let record = recording.finish(!interrupt.is_raised())?;
        omissions = crate::batch::sentences::omissions(&record.summary);
        (tried, merge::list(&record, listing.json, &listing.only)?.map(|()| record.summary.tally))
    } else {
        let ended = batch.run(&threads, entries, listing_output(listing));
        (end_bar(), output::unless_closed(ended)?)
    };
    failed_write.into_inner().map_or(Ok(()), Err)?;
    let Some(tally) = tally else { return Ok(Status::Done) };
    let counts = crate::batch::sentences::counts(&tally, requested, Some((tried, started.elapsed())));
    output::summary(&(counts + &omissions), listing.json)?;
    Ok(if interrupt.is_raised() { Status::Interrupted } else { Status::from(&tally) })
}

/// JSON has no styles, so it is spared the search for them.
fn listing_output(listing: &ListingArgs) -> Box<dyn Write + Send> {
    if listing.json { Box::new(io::stdout()) } else { Box::new(anstream::stdout()) }
}
