//! The record of a batch: JSON Lines that survive a crash, as described in `docs/census.md`.
//!
//! A [`Header`] is followed by *blocks*: the lines of some listed deals, in order, and a [`Checkpoint`] that
//! says which deals are done. A block counts only if its checkpoint is whole and agrees with its lines.

mod block;
mod checkpoint;
mod checksum;
mod contents;
mod header;
mod lines;
mod listed;
pub(crate) mod merge;
mod read;
mod write;

use std::io;

pub(crate) use self::checkpoint::Checkpoint;
pub(crate) use self::contents::{Contents, Flag};
pub(crate) use self::header::Header;
pub(crate) use self::read::{Damage, Record};
pub(crate) use self::write::{Existing, Recorder};

const FORMAT: u32 = 1;

/// Why a record cannot be used.
#[derive(Debug, thiserror::Error)]
pub(crate) enum RecordError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("a record must be an ordinary file")]
    NotAFile,
    #[error("it is not a record: its first line is not what `freecell batch --output` writes")]
    NotARecord,
    #[error("its first line is damaged; the `batch` command that made it mends that under --resume")]
    DamagedHeader,
    #[error("it is a record of format {0}, and this version of freecell reads only format {FORMAT}")]
    LaterFormat(u64),
    #[error("it exists already: --force replaces it, and `batch --resume` goes on with it")]
    Exists,
    #[error("another run is using it")]
    InUse,
    #[error("it was made with other {what}: {its}, not {ours}")]
    Differs { what: &'static str, its: String, ours: String },
    #[error("it tries the unknown deals of another record again, but without {0}; `batch --retry` keeps the options")]
    RetriedWithout(Flag),
    #[error("it is one of the records that are read, and replacing it would lose {0}; give another name")]
    WouldLose(Loss),
}

/// What would be gone if a record were replaced by something that was made from it.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub(crate) enum Loss {
    #[error("its damaged lines")]
    DamagedLines,
    #[error("the deals that are in conflict")]
    Conflicts,
    #[error("its {0}")]
    Flag(Flag),
    #[error("its sums")]
    Sums,
}
