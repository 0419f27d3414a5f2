//! The record of a batch: JSON Lines that survive a crash, as described in `docs/census.md`.
//!
//! A [`Header`] is followed by *blocks*: the lines of some listed deals, in order, and a [`Checkpoint`] that
//! says which deals are done. A block counts only if its checkpoint is whole and agrees with its lines.

mod block;
mod checkpoint;
mod checksum;
mod contents;
mod deal_line;
mod error;
mod file;
mod header;
mod index;
mod lines;
mod merge;
mod open;
mod recording;

pub(crate) use self::checkpoint::Checkpoint;
pub(crate) use self::contents::{Contents, Flag};
pub use self::error::{RecordError, RecordFault};
pub use self::file::{IfExists, RecordFile};
pub(crate) use self::header::Header;
use self::index::Index;
pub use self::merge::Merge;
pub use self::open::{Damage, Record};
pub use self::recording::{Recording, StoppedRecording};

const FORMAT: u32 = 1;
