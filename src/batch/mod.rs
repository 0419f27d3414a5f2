//! Decides many deals or boards on many threads, and keeps records that can be resumed and merged.
//!
//! A [`Batch`] says what to decide and what to find out. [`Workers`] are the threads that do it, with their limits.
//! Each deal or board gives a [`Finding`], and the whole gives a [`Summary`]. Findings come in the order of the
//! batch and do not depend on the number of threads. The memory that a run takes does not grow with its length.
//!
//! ```
//! use freecell::batch::{Batch, Workers};
//! use freecell::{Options, Rules, Status, VerdictKind};
//!
//! let mut limits = Options::default();
//! limits.time_limit = Some(std::time::Duration::from_secs(60));
//! let workers = Workers::new(2)?.with_limits(limits);
//! let mut lost = Vec::new();
//! let summary = Batch::of("11980-11989".parse()?, Rules::FREECELL).run(&workers, |finding| {
//!     if finding.kind() == VerdictKind::Unsolvable {
//!         lost.push(finding.name().to_string());
//!     }
//! });
//! assert_eq!(lost, ["11982"]);
//! assert_eq!((summary.solved(), summary.status()), (9, Status::Done));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Records
//!
//! A *record* is a file of JSON Lines that holds the results of a batch and survives a crash. [`Batch::record`]
//! starts or resumes one. A long run can be split into [`Shard`]s, each with its own record, and a [`Merge`] joins
//! records, lists their deals and [retries](Merge::retry) the unknown ones. `docs/formats.md` describes the format.
//!
//! ```
//! use freecell::batch::{Batch, IfExists, Merge, RecordFile, Shard, Workers};
//! use freecell::{Rules, Status};
//!
//! # let directory = tempfile::tempdir()?;
//! let workers = Workers::new(2)?;
//! let parts = ["part-1.jsonl", "part-2.jsonl"].map(|name| directory.path().join(name));
//! for (number, path) in (1..).zip(&parts) {
//!     let batch = Batch::of("1-100".parse()?, Rules::FREECELL).with_shard(Shard::new(number, 2)?);
//!     batch.record(RecordFile::lock(path, IfExists::Resume)?)?.run(&workers)?.finish()?;
//! }
//!
//! let first_half = Merge::open(&parts[..1])?;
//! assert_eq!(first_half.summary().gaps().to_string(), "51-100");
//! assert_eq!(first_half.summary().status(), Status::Unknown);
//!
//! let whole = Merge::open(&parts)?;
//! assert_eq!(whole.summary().solved(), 100);
//! whole.write_record(RecordFile::lock(directory.path().join("all.jsonl"), IfExists::Refuse)?)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// The private parts use these words, each in one sense:
// - An *entry* is a deal or a board of a batch. Where the difference does not matter, both are called deals.
// - A *slot* is the number of an entry on one line of all possible entries, and a *span* is a range of slots.
// - A *chunk* is the entries that a worker takes at one time, and a *stretch* is the results of consecutive chunks.
// - A *block* is the part of a record that ends with a checkpoint, and a *chain* is blocks that are in order.

mod blocks;
mod board_file;
mod collector;
mod contents;
mod decision;
mod entry;
mod finding;
mod input;
mod listing;
pub(crate) mod record;
mod request;
mod run;
mod sentences;
mod shard;
mod share_won;
mod slots;
mod summary;
mod sums;
mod table;
mod tally;
mod unfinished;
pub mod whole_file;
mod worker;
mod workers;

pub use self::board_file::{BoardFileError, read_boards, read_piped_boards};
pub use self::entry::{BoardEntry, Name};
pub use self::finding::Finding;
pub use self::record::{
    Damage, IfExists, Merge, Record, RecordError, RecordFault, RecordFile, Recording, StoppedRecording,
};
pub use self::request::Batch;
pub use self::shard::{NoSuchShard, Shard};
pub use self::summary::Summary;
pub use self::tally::NameList;
pub use self::workers::Workers;

const POISONED: &str = "another worker panicked";
