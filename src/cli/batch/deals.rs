//! Which deals and boards a batch is to decide.

use std::ops::Range;
use std::path::PathBuf;

use crate::batch::entry::Entry;
use crate::batch::slots::{Shard, Slot, Slots, deal_at, slot_of, span_of, span_of_boards};
use crate::cli::exit::Failure;
use crate::cli::memory::MemoryLimit;
use crate::cli::options::RulesArgs;
use crate::cli::{board_files, input};
use crate::game::Board;
use crate::text;
use crate::text::deals::DealRange;

const MICROSOFT_DEALS: &str = "1-32000";
/// A range of a record is in several sets, and is written out in two lines.
pub(super) const BYTES_A_RECORDED_RANGE: usize = 600;
/// With room for the name of its source.
const BYTES_A_BOARD: usize = size_of::<Entry>() + size_of::<Board>() + 200;

#[derive(clap::Args)]
pub(super) struct DealsArgs {
    /// Deals, each as N or FIRST-LAST [default: 1-32000]
    #[arg(value_name = "RANGE", allow_negative_numbers = true)]
    ranges: Vec<String>,

    /// Read deals from a file, the first word of each line; - for standard input
    #[arg(long, value_name = "FILE")]
    deals: Vec<PathBuf>,

    /// Decide boards: files of one board each, or JSON Lines with one board a line
    #[arg(long, value_name = "FILE", num_args = 1..)]
    pub(super) boards: Vec<PathBuf>,

    /// Do only part I, from 1, of N equal parts
    #[arg(long, value_name = "I/N")]
    pub(super) shard: Option<Shard>,
}

/// The work of one run.
pub(super) struct Work<'a> {
    /// That of all shards together, if it is kept in a record.
    pub(super) whole: Slots,
    /// The share of this run, in the order in which it is done.
    pub(super) spans: Vec<Range<Slot>>,
    /// The boards that have slots. They are read beforehand, to be counted.
    boards: Vec<Entry>,
    /// The files of boards that are read only as they are needed.
    streamed: &'a [PathBuf],
}

impl DealsArgs {
    /// A record takes each deal once, and in the order of their numbers. Input that does not fit in the `memory`
    /// is refused as soon as that shows, and not once it has been read.
    pub(super) fn work(&self, rules: &RulesArgs, is_recorded: bool, memory: MemoryLimit) -> Result<Work<'_>, Failure> {
        let counts_boards = is_recorded || self.shard.is_some();
        let (counted, streamed) = self.boards.split_at(if counts_boards { self.boards.len() } else { 0 });
        let mut work = Work { whole: Slots::default(), spans: Vec::new(), boards: Vec::new(), streamed };
        let span_bytes = size_of::<Range<Slot>>() + if is_recorded { BYTES_A_RECORDED_RANGE } else { 0 };
        let mut add = |range: DealRange| {
            let span = span_of(range);
            match work.spans.last_mut() {
                Some(last) if last.end == span.start => last.end = span.end,
                _ => work.spans.push(span),
            }
            memory.room_beside(work.spans.len() * span_bytes).map(drop)
        };
        self.ranges.iter().try_for_each(|word| add(word.parse()?))?;
        self.deals.iter().try_for_each(|path| input::read_deals(path, &mut add))?;
        if self.ranges.is_empty() && self.deals.is_empty() && self.boards.is_empty() {
            add(MICROSOFT_DEALS.parse()?)?;
        }
        for entry in board_files::entries(counted, rules) {
            work.boards.push(entry);
            memory.room_beside(work.spans.len() * span_bytes + work.boards.len() * BYTES_A_BOARD)?;
        }
        work.spans.push(span_of_boards(work.boards.len()));
        if is_recorded {
            work.whole.extend(work.spans);
            work.spans = work.whole.spans().collect();
        }
        if let Some(shard) = self.shard {
            work.spans = shard.of(work.spans);
        }
        work.spans.shrink_to_fit();
        Ok(work)
    }

    /// The work on these deals, in place of any that the arguments name.
    pub(super) fn work_on(&self, whole: Slots) -> Work<'_> {
        let spans: Vec<_> = whole.spans().collect();
        let spans = if let Some(shard) = self.shard { shard.of(spans) } else { spans };
        Work { whole, spans, boards: Vec::new(), streamed: &[] }
    }
}

impl<'a> Work<'a> {
    /// The deals and boards, where a file that is yet to be read counts as one.
    pub(super) fn count(&self) -> u64 {
        self.spans.iter().map(|span| (span.end - span.start) as u64).sum::<u64>() + self.streamed.len() as u64
    }

    /// About what it holds, with the sets of deals that a record needs.
    pub(super) fn bytes(&self) -> usize {
        size_of_val(self.spans.as_slice())
            + self.whole.spans().count() * BYTES_A_RECORDED_RANGE
            + self.boards.len() * BYTES_A_BOARD
    }

    /// Tells these boards from others, if there are any.
    pub(super) fn fingerprint(&self) -> Option<String> {
        let written = |entry: &Entry| match entry {
            Entry::Board(_, Ok(board)) => format!("{}\n{}", board.cells().len(), text::board::write(board)),
            _ => "unreadable\n".into(),
        };
        (!self.boards.is_empty()).then(|| text::fingerprint(self.boards.iter().map(written)))
    }

    pub(super) fn entries(self, rules: &'a RulesArgs) -> impl Iterator<Item = Entry> + Send + 'a {
        let of_boards: Slots = self.spans.iter().filter(|span| deal_at(span.start).is_none()).cloned().collect();
        let is_wanted =
            move |entry: &Entry| matches!(entry, Entry::Board(name, _) if of_boards.contains(slot_of(name)));
        let deals = self.spans.into_iter().flatten().filter_map(deal_at).map(Entry::Deal);
        deals.chain(self.boards.into_iter().filter(is_wanted)).chain(board_files::entries(self.streamed, rules))
    }
}
