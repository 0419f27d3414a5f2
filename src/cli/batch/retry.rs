//! The option `--retry`.

use std::path::PathBuf;

use super::deals::BYTES_A_RECORDED_RANGE;
use crate::batch::record::{Header, Record, RecordError};
use crate::cli::exit::Failure;
use crate::cli::memory::MemoryLimit;
use crate::cli::{files_in_use, input, merge, output};

#[derive(clap::Args)]
#[command(next_help_heading = "Long runs")]
pub(super) struct RetryArgs {
    /// Decide the unknown deals of these records, with the rules and options that they were made with
    #[arg(
        long,
        value_name = "FILE",
        num_args = 1..,
        requires = "output",
        conflicts_with_all = [
            "ranges", "deals", "boards", "RulesArgs", "AimArgs", "solutions", "notation", "min_cells", "check_proofs",
        ],
    )]
    retry: Vec<PathBuf>,
}

impl RetryArgs {
    /// The joint header of the records, with only their unknown deals; `None` if the option is not given.
    pub(super) fn header(&self, memory: MemoryLimit) -> Result<Option<Header>, Failure> {
        let Some(first) = self.retry.first() else { return Ok(None) };
        self.retry.iter().for_each(|path| files_in_use::add_input(path));
        // A record that cannot be read is reported below.
        let ranges: usize = self.retry.iter().map(|path| Record::most_ranges(path).unwrap_or(0)).sum();
        memory.room_beside(ranges * BYTES_A_RECORDED_RANGE)?;
        let joined = merge::read(&self.retry, Record::read)?.joined;
        let joined = joined.ok_or_else(|| Failure::Record(input::name(first), RecordError::NotARecord))?;
        let (deals, boards) = joined.unknown().map_err(|cause| Failure::Read("a record".into(), cause))?;
        if boards > 0 {
            output::warning(format_args!(
                "a record does not hold its boards, so those that are unknown ({boards}) are left"
            ));
        }
        Ok(Some(Header::new(joined.header.rules, deals, None, None, joined.header.contents)))
    }
}
