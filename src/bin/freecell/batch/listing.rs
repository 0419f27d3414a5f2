//! What a batch finds out and prints about each deal.

use std::io;

use anstream::AutoStream;

use crate::list::ListArgs;
use crate::options::AimArgs;
use crate::voice;
use freecell::Aim;
use freecell::batch::{Batch, Summary, Workers};

#[derive(clap::Args)]
pub(super) struct ListingArgs {
    /// Print the moves of each deal too
    #[arg(long)]
    solutions: bool,

    /// Find the fewest cells that win each deal, and sum them up in a histogram
    #[arg(long)]
    min_cells: bool,

    /// Find the difficulty of each deal, as `freecell rate` does
    #[arg(long)]
    rate: bool,

    #[command(flatten)]
    pub(super) list: ListArgs,

    #[command(flatten)]
    aim: AimArgs,
}

impl ListingArgs {
    /// Makes `batch` find out what these options ask for.
    pub(super) fn apply_to<'a>(&self, mut batch: Batch<'a>) -> Batch<'a> {
        if self.solutions {
            batch = batch.with_moves();
        }
        if let Some(notation) = self.list.moves.notation {
            batch = batch.with_notation(notation);
        }
        if self.min_cells {
            batch = batch.with_fewest_cells();
        }
        if self.rate {
            batch = batch.with_ratings();
        }
        if let Some(aim) = self.length_aim() {
            batch = batch.with_aim(aim);
        }
        batch.with_only(&self.list.only)
    }

    /// Whether there is more to print than the summary.
    pub(super) fn lists_deals(&self) -> bool {
        let has_details = self.wants_moves() || self.min_cells || self.rate || self.length_aim().is_some();
        self.list.is_for_programs() || has_details || !self.list.only.is_empty()
    }

    /// Decides `batch`, and lists its deals on standard output if that is asked for.
    pub(super) fn run(&self, batch: Batch, workers: &Workers) -> io::Result<Summary> {
        if self.list.json {
            batch.write_json(workers, io::stdout())
        } else if self.list.csv {
            batch.write_csv(workers, io::stdout())
        } else if self.lists_deals() {
            // The voice has colours only where they are wanted, so the text is spared the search for them.
            let out = if voice::is_coloured() { anstream::stdout() } else { AutoStream::always_ansi(io::stdout()) };
            batch.write_text(workers, out, voice::of_stdout(), self.list.moves.notation)
        } else {
            Ok(batch.summarise(workers))
        }
    }

    fn wants_moves(&self) -> bool {
        self.solutions || self.list.moves.notation.is_some()
    }

    /// The aim, if it is about length. Otherwise the batch tidies only the solutions that it prints.
    fn length_aim(&self) -> Option<Aim> {
        Some(self.aim.or(Aim::Quick)).filter(|&aim| aim != Aim::Quick)
    }
}
