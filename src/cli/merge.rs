//! `freecell merge`, and the handling of records that `batch` shares with it.

use std::io;
use std::path::{Path, PathBuf};

use super::exit::Failure;
use super::options::named;
use super::{input, output, progress};
use crate::Status;
use crate::batch::record::merge::{Merge, MergeError};
use crate::batch::record::{Existing, Record, RecordError, Recorder};
use crate::cli::progress::Activity;
use crate::solver::VerdictKind;

const EXAMPLES: &str = "\
Examples:
  freecell merge part-*.jsonl
  freecell batch --retry part-*.jsonl --time-limit 1h --output again.jsonl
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
    #[arg(long, value_name = "VERDICT,...", value_delimiter = ',', ignore_case = true, value_parser = named::<VerdictKind>())]
    pub(super) only: Vec<VerdictKind>,
}

pub(super) fn run(args: &Args) -> Result<Status, Failure> {
    let output = args.output.as_deref();
    output.map_or(Ok(()), super::files_in_use::add_output)?;
    let existing = if args.force { Existing::Replace } else { Existing::Refuse };
    let is_output = |path: &Path| output.is_some_and(|output| same_file::is_same_file(path, output).unwrap_or(false));
    let replaced: Vec<&Path> = args.records.iter().map(PathBuf::as_path).filter(|path| is_output(path)).collect();
    // A record that is to be replaced is locked before it is read. A new one is not made until all is well.
    let held = replaced.first().map(|path| claim(path, existing)).transpose()?;
    let Inputs { joined, has_empty_file } = read(&args.records, |path| match &held {
        Some(recorder) if replaced.contains(&path) => recorder.read(),
        _ => Record::read(path),
    })?;
    let Some(joined) = joined else { return Ok(Status::Unknown) };
    if let Some(path) = replaced.first() {
        joined.must_keep_all_of(path).map_err(|cause| Failure::Record(input::name(path), cause))?;
    }
    let claimed = output.map(|path| held.map_or_else(|| claim(path, existing), Ok)).transpose()?;

    let merged = &joined.summary;
    let summary = crate::batch::sentences::counts(&merged.tally, joined.header.deals.count(), None)
        + &crate::batch::sentences::omissions(merged)
        + &crate::batch::sentences::faults(merged);
    let exit = match Status::from(&merged.tally) {
        _ if !merged.conflicts.is_empty() => Status::Failed,
        Status::Done if has_empty_file || !merged.gaps.is_empty() => Status::Unknown,
        exit => exit,
    };
    // The list comes first, because the output may replace one of the records.
    let listed = list(&joined, args.json, &args.only)?;
    if let Some((path, mut recorder)) = output.zip(claimed) {
        progress::during(Activity::JoiningRecords, || recorder.replace_with(joined))
            .map_err(|cause| Failure::WriteFile(input::name(path), cause))?;
    }
    let Some(()) = listed else { return Ok(Status::Done) };
    output::summary(&summary, args.json)?;
    Ok(exit)
}

/// The records that a command names.
pub(super) struct Inputs {
    /// `None` if all are empty.
    pub(super) joined: Option<Merge>,
    has_empty_file: bool,
}

/// Reads and joins records, and warns of those that are empty or damaged.
pub(super) fn read(
    paths: &[PathBuf],
    read_one: impl Fn(&Path) -> Result<Option<Record>, RecordError>,
) -> Result<Inputs, Failure> {
    let mut records = Vec::new();
    for path in paths {
        let name = input::name(path);
        let record = progress::during(Activity::ReadingRecords, || read_one(path));
        let Some(record) = record.map_err(|cause| Failure::Record(name.clone(), cause))? else {
            output::warning(format_args!("{name} is empty, so the deals that it was meant for are missing"));
            continue;
        };
        if let Some(damage) = &record.damage {
            output::warning(format_args!("{name}: {}; nothing there counts", crate::batch::sentences::damage(damage)));
        }
        records.push(record);
    }
    let has_empty_file = records.len() < paths.len();
    Ok(Inputs { has_empty_file, joined: progress::during(Activity::JoiningRecords, || Merge::new(records))? })
}

impl From<MergeError> for Failure {
    fn from(error: MergeError) -> Failure {
        match error {
            MergeError::Refused(path, cause) => Failure::Record(input::name(&path), cause),
            MergeError::Io(cause) => Failure::Read("a record".into(), cause),
        }
    }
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

/// Lists the deals if that is asked for; `None` if the reader has gone.
pub(super) fn list(records: &Merge, json: bool, OnlyArgs { only }: &OnlyArgs) -> Result<Option<()>, Failure> {
    output::unless_closed(if json || !only.is_empty() { records.list(only, json, io::stdout().lock()) } else { Ok(()) })
}
