//! Which deals and boards a batch is to decide.

use std::ops::Range;
use std::path::PathBuf;

use crate::Board;
use crate::batch::entry::Entry;
use crate::batch::slots::{Shard, Slot, Slots, deal_at, slot_of, span_of, span_of_boards};
use crate::cli::exit::Failure;
use crate::cli::options::RulesArgs;
use crate::cli::{board_files, input};
use crate::text::{self, deals::DealRange};

const MICROSOFT_DEALS: &str = "1-32000";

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
    /// A record takes each deal once, and in the order of their numbers.
    pub(super) fn work(&self, rules: &RulesArgs, is_recorded: bool) -> Result<Work<'_>, Failure> {
        let mut ranges = self.ranges.iter().map(|word| word.parse()).collect::<Result<Vec<DealRange>, _>>()?;
        for path in &self.deals {
            ranges.extend(input::read_deals(path)?);
        }
        if self.ranges.is_empty() && self.deals.is_empty() && self.boards.is_empty() {
            ranges.push(MICROSOFT_DEALS.parse()?);
        }
        let (counted, streamed) =
            self.boards.split_at(if is_recorded || self.shard.is_some() { self.boards.len() } else { 0 });
        let boards: Vec<Entry> = board_files::entries(counted, rules).collect();
        let mut spans: Vec<_> = ranges.into_iter().map(span_of).chain([span_of_boards(boards.len())]).collect();
        let mut whole = Slots::default();
        if is_recorded {
            whole.extend(spans);
            spans = whole.spans().collect();
        }
        if let Some(shard) = self.shard {
            spans = shard.of(&spans);
        }
        Ok(Work { whole, spans, boards, streamed })
    }

    /// The work on these deals, in place of any that the arguments name.
    pub(super) fn work_on(&self, whole: Slots) -> Work<'_> {
        let spans: Vec<_> = whole.spans().collect();
        let spans = self.shard.map(|shard| shard.of(&spans)).unwrap_or(spans);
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
        /// A range is in several sets, and is written out in two lines.
        const FOR_A_RECORDED_RANGE: usize = 600;
        size_of_val(self.spans.as_slice())
            + self.whole.spans().count() * FOR_A_RECORDED_RANGE
            + self.boards.len() * (size_of::<Entry>() + size_of::<Board>())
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
        let (of_deals, of_boards): (Vec<_>, Vec<_>) =
            self.spans.into_iter().partition(|span| deal_at(span.start).is_some());
        let of_boards: Slots = of_boards.into_iter().collect();
        let is_wanted =
            move |entry: &Entry| matches!(entry, Entry::Board(name, _) if of_boards.contains(slot_of(name)));
        let deals = of_deals.into_iter().flatten().filter_map(deal_at).map(Entry::Deal);
        deals.chain(self.boards.into_iter().filter(is_wanted)).chain(board_files::entries(self.streamed, rules))
    }
}
