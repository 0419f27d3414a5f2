//! The options with which `batch` and `merge` list their deals.

use std::io;

use super::exit::Failure;
use super::moves::NotationArgs;
use super::options::named;
use super::{output, voice};
use freecell::VerdictKind;
use freecell::batch::{Merge, Summary};

#[derive(clap::Args)]
pub(super) struct ListArgs {
    /// Print one JSON object a deal; the summary goes to standard error
    #[arg(long)]
    pub(super) json: bool,

    /// Print a table for pandas or a spreadsheet; the summary goes to standard error
    #[arg(long, conflicts_with = "json")]
    pub(super) csv: bool,

    /// List only the deals with these verdicts; the summary counts all
    #[arg(long, value_name = "VERDICT,...", value_delimiter = ',', ignore_case = true, value_parser = named::<VerdictKind>())]
    pub(super) only: Vec<VerdictKind>,

    #[command(flatten)]
    pub(super) moves: NotationArgs,
}

impl ListArgs {
    /// Whether standard output is for programs, and so holds nothing but the list.
    pub(super) fn is_for_programs(&self) -> bool {
        self.json || self.csv
    }

    pub(super) fn apply_to(&self, merge: Merge) -> Merge {
        self.moves.notation.into_iter().fold(merge, Merge::with_notation)
    }

    /// Lists the deals of records if that is asked for. It gives `None` if the reader has gone.
    pub(super) fn print(&self, merge: &Merge) -> Result<Option<()>, Failure> {
        let out = io::stdout().lock();
        output::unless_closed(match self {
            ListArgs { json: true, .. } => merge.write_json(&self.only, out),
            ListArgs { csv: true, .. } => merge.write_csv(&self.only, out),
            _ if self.only.is_empty() => Ok(()),
            _ => merge.write_text(&self.only, out, voice::of_stdout()),
        })
    }

    pub(super) fn print_summary(&self, summary: &Summary) -> Result<(), Failure> {
        if !self.is_for_programs() {
            return output::print(summary.text(voice::of_stdout()));
        }
        output::tell(&summary.text(voice::of_stderr()));
        Ok(())
    }
}
