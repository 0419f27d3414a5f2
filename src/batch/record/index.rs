//! Finds the sound blocks of a record.

use std::collections::VecDeque;
use std::fs::{self, File};
use std::ops::{Range, RangeInclusive};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, io};

use serde::de::IgnoredAny;

use super::block::{Blocks, Item};
use super::checksum::Checksum;
use super::header::{Opening, SIGNATURE};
use super::lines::{Boundary, Lines};
use super::{Checkpoint, Header, RecordFault};
use crate::batch::blocks::{MOST_LINES, page_of};
use crate::batch::contents::Contents;
use crate::batch::slots::{Slot, Slots};
use crate::batch::sums::Sums;
use crate::solver::VerdictKind;

/// Room for a header with the longest list of deals.
const LONGEST_HEADER: u64 = 1 << 28;
/// Room for any other line, besides the deals of the header that a checkpoint may repeat.
const LONGEST_LINE: u64 = 1 << 21;
const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";
/// How the header and the line of a deal begin, and no checkpoint does.
const FORMAT_FIELD: &[u8] = br#"{"format":"#;

/// What is known of a record without holding its lines: its header, its deals, and where its sound blocks are.
pub(super) struct Index {
    pub(super) path: PathBuf,
    /// The handle that has the file locked, if this process has. Windows and SMB let no other read it then.
    held: Option<Arc<File>>,
    pub(super) header: Header,
    pub(super) header_checksum: Checksum,
    longest_line: u64,
    /// What the header says, less what the lines belie.
    pub(super) contents: Contents,
    pub(super) done: Slots,
    pub(super) chains: Vec<Chain>,
    /// The deals before which no block may end, because one sum is over them and deals of an earlier page.
    pub(super) uncuttable: Slots,
    /// Whether it has, or is to have, moves or lengths.
    pub(super) has_lengths: bool,
    /// Whether every checkpoint has the number of checked proofs.
    pub(super) counts_proofs: bool,
    /// Where the last sound block ends.
    pub(super) sound_bytes: u64,
    /// An end that a crash has cut off is no damage.
    pub(super) damage: Option<Damage>,
}

/// Sound blocks that follow each other, both in the file and in the order of the deals.
pub(super) struct Chain {
    pub(super) slots: RangeInclusive<Slot>,
    bytes: Range<u64>,
}

impl Index {
    /// `None` if the file is empty, or was cut off in its first line.
    pub(super) fn read(path: &Path) -> Result<Option<Index>, RecordFault> {
        if !fs::metadata(path)?.is_file() {
            return Err(RecordFault::NotAFile);
        }
        let index = Index::read_held(path, &Arc::new(File::open(path)?), None)?;
        // There may be more records than a process can keep open.
        Ok(index.map(|index| Index { held: None, ..index }))
    }

    /// Reads through `file`, now and later. The `expected` header stands in for a damaged one,
    /// if the checksum of some block shows that it is the right one.
    pub(super) fn read_held(
        path: &Path,
        file: &Arc<File>,
        expected: Option<&Header>,
    ) -> Result<Option<Index>, RecordFault> {
        let mut lines = Lines::new(file, 0..u64::MAX, LONGEST_LINE);
        if let Some(header) = expected {
            lines.longest += header.line().0.len() as u64;
        } else if lines.peek()?.windows(SIGNATURE.len()).any(|text| text == SIGNATURE.as_bytes()) {
            lines.longest = LONGEST_HEADER;
        }
        let Some(line) = lines.next()? else { return Ok(None) };
        let line = line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(line);
        let opening = Header::parse(line);
        if opening.is_err() && is_start_of_header(line) && !lines.was_whole() {
            return Ok(None);
        }
        let (opening, fault) = match (opening, expected) {
            (Ok(opening), _) => (opening, None),
            (Err(fault), Some(header)) => {
                (Opening { header: header.clone(), checksum: header.line().1, is_sealed: true }, Some(fault))
            }
            (Err(fault), None) => return Err(fault),
        };
        let Opening { header, checksum, is_sealed } = opening;
        lines.longest = LONGEST_LINE + lines.boundary.offset.min(lines.longest);
        let mut index = Index {
            path: path.into(),
            held: Some(Arc::clone(file)),
            contents: header.contents,
            has_lengths: header.contents.moves || header.contents.lengths,
            header,
            header_checksum: checksum,
            longest_line: lines.longest,
            done: Slots::default(),
            chains: Vec::new(),
            uncuttable: Slots::default(),
            counts_proofs: true,
            sound_bytes: lines.boundary.offset,
            damage: None,
        };
        if fault.is_some() {
            index.note_damage(Boundary::default(), lines.boundary);
        }
        index.find_blocks(file, lines, is_sealed)?;
        match fault {
            Some(fault) if index.done.is_empty() => Err(fault),
            _ => Ok(Some(index)),
        }
    }

    pub(super) fn open(&self) -> io::Result<Arc<File>> {
        self.held.clone().map_or_else(|| File::open(&self.path).map(Arc::new), Ok)
    }

    pub(super) fn blocks_of(&self, chain: &Chain, file: &Arc<File>) -> Blocks {
        self.blocks_in(chain.bytes.clone(), file)
    }

    fn blocks_in(&self, bytes: Range<u64>, file: &Arc<File>) -> Blocks {
        Blocks::new(Lines::new(file, bytes, self.longest_line), self.header_checksum)
    }

    /// Goes from checkpoint to checkpoint. One with a checksum is tried on as many lines as it says it has,
    /// so that a block does not fall with the checkpoint before it.
    fn find_blocks(&mut self, file: &Arc<File>, mut lines: Lines, mut is_sealed: bool) -> io::Result<()> {
        let mut after_checkpoint = lines.boundary;
        let mut line_starts = VecDeque::new();
        let mut has_stray_line = false;
        loop {
            let line_start = lines.boundary;
            let Some(line) = lines.next()? else { break };
            let is_of_a_deal = line.starts_with(FORMAT_FIELD);
            let checkpoint = if is_of_a_deal { None } else { Checkpoint::parse(line) };
            line_starts.truncate(MOST_LINES);
            line_starts.push_front(line_start);
            let Some(checkpoint) = checkpoint else {
                has_stray_line |= !is_of_a_deal && lines.was_whole();
                continue;
            };
            let has_checksum = checkpoint.checksum.is_some();
            is_sealed |= has_checksum;
            let own_start = usize::try_from(checkpoint.listed).ok().and_then(|listed| line_starts.get(listed));
            let start = own_start.copied().filter(|_| has_checksum).unwrap_or(after_checkpoint);
            let is_sound =
                has_checksum == is_sealed && self.add_block(file, start.offset..lines.boundary.offset, &checkpoint)?;
            self.note_damage(after_checkpoint, if is_sound { start } else { lines.boundary });
            after_checkpoint = lines.boundary;
            line_starts.clear();
            has_stray_line = false;
        }
        if has_stray_line {
            self.note_damage(after_checkpoint, lines.boundary);
        }
        Ok(())
    }

    fn note_damage(&mut self, start: Boundary, end: Boundary) {
        match &mut self.damage {
            _ if start == end => {}
            Some(damage) => damage.other_places += 1,
            None => self.damage = Some(Damage { lines: start.lines_before + 1..=end.lines_before, other_places: 0 }),
        }
    }

    /// Adds the block in `bytes`, if its checkpoint agrees with its lines and with the record so far.
    fn add_block(&mut self, file: &Arc<File>, bytes: Range<u64>, checkpoint: &Checkpoint) -> io::Result<bool> {
        let done = &checkpoint.done;
        let is_new = done.without(&self.header.deals).is_empty() && done.shared_with(&self.done).is_empty();
        let Some(first) = done.first().filter(|_| is_new) else { return Ok(false) };
        let mut blocks = self.blocks_in(bytes.clone(), file);
        let mut has_lengths = false;
        let mut has_unchecked_proof = false;
        let (last, unlisted) = loop {
            match blocks.next()? {
                Some(Item::Deal(listed)) if done.contains(listed.slot()) => {
                    has_lengths |= listed.length.is_some();
                    has_unchecked_proof |= listed.class.kind() == VerdictKind::Unsolvable && !listed.is_checked;
                }
                Some(Item::End { last, unlisted }) => break (last, unlisted),
                _ => return Ok(false),
            }
        };
        self.done.extend(done.spans());
        self.has_lengths |= has_lengths;
        self.contents.checked_proofs &= !has_unchecked_proof;
        self.counts_proofs &= checkpoint.checked_proofs.is_some();
        if unlisted != Sums::default() && page_of(first) != page_of(last) {
            self.uncuttable.extend(std::iter::once(first + 1..last + 1));
        }
        self.sound_bytes = bytes.end;
        match self.chains.last_mut() {
            Some(chain) if chain.bytes.end == bytes.start && *chain.slots.end() < first => {
                *chain = Chain { slots: *chain.slots.start()..=last, bytes: chain.bytes.start..bytes.end };
            }
            _ => self.chains.push(Chain { slots: first..=last, bytes }),
        }
        Ok(true)
    }
}

/// The lines of a record that do not count. It prints as a clause that says where they are.
#[derive(Clone, Debug)]
pub struct Damage {
    /// The numbers of the lines in the first damaged place.
    lines: RangeInclusive<u64>,
    other_places: u64,
}

impl fmt::Display for Damage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.lines.clone().into_inner() {
            (first, last) if first == last => write!(f, "there is damage in line {first}")?,
            (first, last) => write!(f, "there is damage in lines {first}-{last}")?,
        }
        if self.other_places > 0 {
            let ending = if self.other_places == 1 { "" } else { "s" };
            write!(f, " and in {} other place{ending}", self.other_places)?;
        }
        Ok(())
    }
}

/// A crash can leave the header or a part of it, and zeros in place of what followed.
fn is_start_of_header(line: &[u8]) -> bool {
    let written = &line[..line.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)];
    let start = format!(r#"{{"format":{},"record":"{SIGNATURE}""#, super::FORMAT);
    written.iter().zip(start.as_bytes()).all(|(found, wanted)| found == wanted)
        && serde_json::from_slice::<IgnoredAny>(written).err().is_none_or(|cause| cause.is_eof())
}
