//! The record of a batch: JSON Lines that survive a crash, as described in `docs/formats.md`.
//!
//! A [`Header`] is followed by *blocks*: the lines of some listed deals, in order, and a [`Checkpoint`] that
//! says which deals are done. A block counts only if its checkpoint is whole and agrees with its lines.
//!
//! A checkpoint also has the sums of its deals. Some records have *unlisted* sums, which their lines do not tell: that is
//! how a census keeps a histogram without a line for each deal. Such a sum cannot be taken apart, so its block is never
//! cut, and a merge that has a deal in two of them leaves the figure out.

mod block;
mod checkpoint;
mod checksum;
mod deal_line;
mod error;
mod file;
mod header;
mod index;
mod lines;
mod merge;
mod open;
mod recording;
mod stored_moves;

pub(crate) use self::checkpoint::Checkpoint;
pub use self::error::{RecordError, RecordFault};
pub use self::file::{IfExists, RecordFile};
pub(crate) use self::header::Header;
pub use self::index::Damage;
pub use self::merge::Merge;
pub use self::open::Record;
pub use self::recording::{Recording, StoppedRecording};

const FORMAT: u32 = 1;
