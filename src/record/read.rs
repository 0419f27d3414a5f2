//! Reads a record as far as it is sound, and notes where its blocks lie.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::Value;

use super::{Checkpoint, FORMAT, Header, RecordError, SIGNATURE};
use crate::Limit;
use crate::batch::entry::Name;
use crate::batch::slots::{Slot, Slots, slot_of};
use crate::batch::tally::{Class, Kind, Tally};
use crate::names::Named;
use crate::text::deals::parse_deal;

/// Room for a header or a checkpoint with the longest list of deals.
const LONGEST_LINE: u64 = 1 << 28;
const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

/// What is known of a record without holding its lines.
pub(crate) struct Record {
    pub(crate) path: PathBuf,
    pub(crate) header: Header,
    pub(crate) done: Slots,
    /// The checkpoints' sums.
    pub(super) sums: Tally,
    /// The first slot and the bytes of the lines of each block that has any.
    pub(super) blocks: Vec<(Slot, Range<u64>)>,
    /// Where the last sound block ends.
    pub(super) sound_bytes: u64,
    /// The number of the first line that is unsound, unless that is only the cut end of the file.
    pub(crate) damaged_line: Option<u64>,
}

/// The line of one deal.
pub(crate) struct Listed {
    pub(crate) name: Name,
    pub(crate) class: Class,
    /// What stopped the search for a shorter solution.
    pub(super) stopped: Option<Limit>,
    pub(crate) line: Vec<u8>,
}

/// The fields of such a line that a summary needs.
#[derive(Deserialize)]
struct Fields {
    deal: Value,
    source: Option<String>,
    board_number: Option<u64>,
    error: Option<String>,
    verdict: Option<String>,
    reason: Option<String>,
    min_cells_bounds: Option<Value>,
    stopped: Option<String>,
    shortest: Option<bool>,
}

impl Listed {
    fn parse(line: &[u8]) -> Option<Listed> {
        let fields: Fields = serde_json::from_slice(line).ok()?;
        let name = match fields.deal {
            Value::Null => Name::Source(fields.source?.replace(char::is_control, "?").into(), fields.board_number?),
            Value::String(word) => Name::Deal(parse_deal(&word).ok()?),
            number => Name::Deal(parse_deal(&number.to_string()).ok()?),
        };
        let open_cells = fields.min_cells_bounds.as_ref().and_then(|bounds| bounds["reason"].as_str());
        let class = match (open_cells.or(fields.reason.as_deref()), fields.verdict.as_deref().and_then(Kind::from_name))
        {
            (Some(reason), Some(_)) => Class::Unknown(Limit::from_name(reason)?),
            (None, Some(Kind::Solved)) => Class::Solved,
            (None, Some(Kind::Unsolvable)) => Class::Unsolvable,
            _ => fields.error.map(|_| Class::Unreadable)?,
        };
        let stopped = fields.stopped.as_deref().and_then(Limit::from_name).filter(|_| fields.shortest != Some(true));
        Some(Listed { name, class, stopped, line: [line, b"\n"].concat() })
    }

    pub(super) fn slot(&self) -> Slot {
        slot_of(&self.name)
    }
}

/// The lines of a file, or of a stretch of it.
pub(super) struct Lines {
    file: io::Take<BufReader<File>>,
    line: Vec<u8>,
    number: u64,
    offset: u64,
}

impl Lines {
    pub(super) fn open(path: &Path, bytes: Range<u64>) -> io::Result<Lines> {
        let mut file = File::open(path)?;
        file.seek(SeekFrom::Start(bytes.start))?;
        Ok(Lines {
            file: BufReader::new(file).take(bytes.end - bytes.start),
            line: Vec::new(),
            number: 0,
            offset: bytes.start,
        })
    }

    /// The next line that is not blank.
    fn next(&mut self) -> io::Result<Option<&[u8]>> {
        loop {
            self.line.clear();
            let length = self.file.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut self.line)?;
            if length == 0 {
                return Ok(None);
            }
            (self.number, self.offset) = (self.number + 1, self.offset + length as u64);
            if !self.line.trim_ascii().is_empty() {
                return Ok(Some(self.line.trim_ascii()));
            }
        }
    }

    /// The next deal of a block that was found sound.
    pub(super) fn next_listed(&mut self) -> io::Result<Option<Listed>> {
        let changed = || io::Error::other("a record changed while it was being read");
        self.next()?.map(|line| Listed::parse(line).ok_or_else(changed)).transpose()
    }
}

/// The lines since the last checkpoint.
#[derive(Default)]
struct Block {
    slots: Slots,
    last: Option<Slot>,
    tally: Tally,
}

impl Record {
    pub(crate) fn read(path: &Path) -> Result<Record, RecordError> {
        if !std::fs::metadata(path)?.is_file() {
            return Err(RecordError::NotAFile);
        }
        let mut lines = Lines::open(path, 0..u64::MAX)?;
        let header = header(lines.next()?.unwrap_or_default())?;
        let (done, sums, blocks) = Default::default();
        let mut record =
            Record { path: path.into(), header, done, sums, blocks, sound_bytes: lines.offset, damaged_line: None };
        let (mut block, mut block_end) = (Block::default(), 0);
        while let Some(line) = lines.next()? {
            if let Some(listed) = Listed::parse(line).filter(|listed| block.last < Some(listed.slot())) {
                block.slots.insert(listed.slot());
                (block.last, block_end) = (Some(listed.slot()), lines.offset);
                block.tally.count(listed.name, listed.class);
            } else if let Ok(checkpoint) = serde_json::from_slice(line)
                && record.take_in(std::mem::take(&mut block), block_end, checkpoint).is_some()
            {
                record.sound_bytes = lines.offset;
            } else {
                record.damaged_line = lines.line.ends_with(b"\n").then_some(lines.number);
                break;
            }
        }
        Ok(record)
    }

    /// Adds a block whose lines end at byte `end`, if its checkpoint agrees with them and with the record so far.
    fn take_in(&mut self, block: Block, end: u64, checkpoint: Checkpoint) -> Option<()> {
        let Checkpoint { done, solved, unsolvable, unknown, listed, sums } = checkpoint;
        let found = Checkpoint::new(Slots::default(), &block.tally, block.slots.count());
        let agrees = (found.unsolvable, found.unknown, found.listed) == (unsolvable, unknown, listed)
            && done.count().checked_sub(unsolvable + unknown) == Some(solved)
            && block.slots.without(&done).is_empty()
            && done.without(&self.header.deals).is_empty()
            && done.shared_with(&self.done).is_empty();
        self.sums.append(&sums.into_tally(done.count()).filter(|_| agrees)?);
        self.done.extend(done.spans());
        self.blocks.extend(block.slots.spans().next().map(|first| (first.start, self.sound_bytes..end)));
        Some(())
    }
}

fn header(line: &[u8]) -> Result<Header, RecordError> {
    let value: Value = serde_json::from_slice(line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(line)).unwrap_or_default();
    match value["format"].as_u64().filter(|_| value["record"] == SIGNATURE) {
        Some(format) if format > FORMAT.into() => Err(RecordError::LaterFormat(format)),
        Some(_) => Header::deserialize(value).map_err(|_| RecordError::NotARecord),
        None => Err(RecordError::NotARecord),
    }
}
