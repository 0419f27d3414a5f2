//! `freecell merge`, and the handling of records that `batch` shares with it.

use std::io;
use std::path::{Path, PathBuf};

use super::exit::{Exit, Failure};
use super::options::named;
use super::whole_file::WholeFile;
use super::{input, output};
use crate::batch::tally::Kind;
use crate::record::merge::{Merge, Merged};
use crate::record::{Existing, Record, Recorder};
use crate::words;

const EXAMPLES: &str = "\
Examples:
  freecell merge part-*.jsonl
  freecell merge part-*.jsonl --json --only unknown | freecell batch --deals - --output again.jsonl
  freecell merge part-*.jsonl again.jsonl --output census.jsonl

Exit codes:
  0 every deal decided, 2 bad input or a conflict, 3 some deal unknown or missing";

/// Join the records of `batch --output`, and name gaps, overlaps and conflicts
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The records, in any order
    #[arg(value_name = "FILE", required = true)]
    records: Vec<PathBuf>,

    /// Print one JSON object a deal; the summary goes to standard error
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    only: OnlyArgs,

    /// Write the joined record to this file
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Replace that file if it exists
    #[arg(long, requires = "output")]
    force: bool,
}

#[derive(clap::Args)]
pub(super) struct OnlyArgs {
    /// List only the deals with these verdicts; the summary counts all
    #[arg(long, value_name = "VERDICT,...", value_delimiter = ',', ignore_case = true, value_parser = named::<Kind>())]
    pub(super) only: Vec<Kind>,
}

pub(super) fn run(args: &Args) -> Result<Exit, Failure> {
    args.output.as_deref().map_or(Ok(()), super::files_in_use::add_output)?;
    let records = read(&args.records)?;
    let existing = if args.force { Existing::Replace } else { Existing::Refuse };
    let claimed = args.output.as_deref().map(|path| Ok::<_, Failure>((path, claim(path, existing)?))).transpose()?;
    // The list comes first, because the output may replace one of the records.
    let merged = list(&records, args.json, &args.only)?;
    if let Some((path, _lock)) = claimed {
        WholeFile(path).write(|file| records.write(file))?;
    }
    let Some(merged) = merged else { return Ok(Exit::Done) };
    let summary =
        words::summary::counts(&merged.tally, records.wanted.count(), None) + &words::summary::faults(&merged);
    output::summary(&summary, args.json)?;
    Ok(match Exit::from(&merged.tally) {
        _ if !merged.conflicts.is_empty() => Exit::Failed,
        Exit::Done if !merged.gaps.is_empty() => Exit::Unknown,
        exit => exit,
    })
}

pub(super) fn read(paths: &[impl AsRef<Path>]) -> Result<Merge, Failure> {
    let mut records = Vec::new();
    for path in paths.iter().map(AsRef::as_ref) {
        let record = Record::read(path).map_err(|cause| Failure::Record(input::name(path), cause))?;
        if let Some(line) = record.damaged_line {
            output::warning(format_args!(
                "{}: line {line} is damaged, so nothing from there on counts",
                input::name(path)
            ));
        }
        records.push(record);
    }
    Merge::new(records).map_err(|(path, cause)| Failure::Record(input::name(&path), cause))
}

pub(super) fn claim(path: &Path, existing: Existing) -> Result<Recorder, Failure> {
    if input::is_stdin(path) {
        return Err(Failure::FileToStdout("a record"));
    }
    let recorder = Recorder::claim(path, existing).map_err(|cause| Failure::Record(input::name(path), cause))?;
    if !recorder.is_locked {
        output::warning(format_args!("{} cannot be locked here: see that no other run uses it", input::name(path)));
    }
    Ok(recorder)
}

/// Lists the deals if that is asked for, and sums them up; `None` if the reader has gone.
pub(super) fn list(records: &Merge, json: bool, OnlyArgs { only }: &OnlyArgs) -> Result<Option<Merged>, Failure> {
    let listed = if json || !only.is_empty() { records.list(only, json, io::stdout().lock()) } else { Ok(()) };
    let Some(()) = output::unless_closed(listed)? else { return Ok(None) };
    records.summarise().map(Some).map_err(|cause| Failure::Read("a record".into(), cause))
}
