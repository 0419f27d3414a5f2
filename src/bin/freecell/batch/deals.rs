//! Which deals and boards a batch is to decide.

use std::path::PathBuf;

use crate::exit::Failure;
use crate::language::pick;
use crate::memory::MemoryLimit;
use crate::options::RulesArgs;
use crate::{board_files, input};
use freecell::Deal;
use freecell::batch::{Batch, Shard};
use freecell::text::DealRange;

const MICROSOFT_DEALS: &str = "1-32000";

#[derive(clap::Args)]
pub(super) struct DealsArgs {
    /// Deals, each as N or FIRST-LAST [default: 1-32000]
    #[arg(value_name = "RANGE", allow_negative_numbers = true)]
    ranges: Vec<String>,

    /// Read deals from a file, one a line or in a column headed "deal"; - for standard input
    #[arg(long, value_name = "FILE")]
    deals: Vec<PathBuf>,

    /// Decide boards: files of one board each, or JSON Lines with one board a line
    #[arg(long, value_name = "FILE", num_args = 1..)]
    pub(super) boards: Vec<PathBuf>,

    /// Do only part I, from 1, of N equal parts
    #[arg(long, value_name = "I/N")]
    pub(super) shard: Option<Shard>,
}

/// Where the results of a batch go.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Destination {
    Stdout,
    Record,
}

impl Destination {
    /// The memory that the input of `batch` takes on its way there.
    pub(super) fn input_bytes(self, batch: &Batch) -> usize {
        batch.bytes() + if self == Destination::Record { batch.record_bytes() } else { 0 }
    }
}

impl DealsArgs {
    /// For those who give one number, and may have meant so many deals.
    pub(super) fn note_on_one_deal(&self) -> Option<String> {
        let [word] = &self.ranges[..] else { return None };
        let deal: Deal = word.parse().ok().filter(|_| self.deals.is_empty() && self.boards.is_empty())?;
        let range =
            Some(format!("1-{deal}")).filter(|range| deal.number() > 1 && range.parse::<DealRange>().is_ok())?;
        Some(pick(
            format!("{deal} is one deal. For all deals up to it, use `freecell batch {range}`.\n"),
            format!("{deal} es un solo reparto. Para todos los repartos hasta él, usa `freecell batch {range}`.\n"),
        ))
    }

    /// The deals and boards of all shards. Input that does not fit in the `memory` is refused as soon as that shows,
    /// and not once it has been read.
    pub(super) fn read<'a>(
        &'a self,
        rules: &'a RulesArgs,
        destination: Destination,
        memory: MemoryLimit,
    ) -> Result<Batch<'a>, Failure> {
        let mut batch = Batch::new(rules.rules()?);
        let must_fit = |batch: &Batch| memory.room_beside(destination.input_bytes(batch)).map(drop);
        let mut add = |range: DealRange| {
            batch.add_range(range);
            must_fit(&batch)
        };
        self.ranges.iter().try_for_each(|word| add(word.parse()?))?;
        self.deals.iter().try_for_each(|path| input::read_deals(path, rules.rules()?, &mut add))?;
        if self.ranges.is_empty() && self.deals.is_empty() && self.boards.is_empty() {
            add(MICROSOFT_DEALS.parse()?)?;
        }
        // A record and a shard hold all their boards, so those are read here, within the limit.
        let holds_boards = destination == Destination::Record || self.shard.is_some();
        for boards in self.boards.iter().map(|path| board_files::entries(path, rules)) {
            if holds_boards {
                for board in boards {
                    batch.add_board(board);
                    must_fit(&batch)?;
                }
            } else {
                batch.add_board_stream(boards);
            }
        }
        // The record would do this anyway. Done now, the memory that it frees goes to the searches.
        if destination == Destination::Record {
            batch.sort_deals();
        }
        Ok(batch)
    }
}
