//! The record of a batch: JSON Lines that survive a crash, as described in `docs/census.md`.
//!
//! A [`Header`] is followed by *blocks*: the lines of some listed deals, in order, and a [`Checkpoint`] that
//! says which deals are done. A block counts only once its checkpoint is whole and agrees with its lines.

pub(crate) mod merge;
mod read;
mod write;

use std::io;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub(crate) use self::read::Record;
pub(crate) use self::write::{Existing, Recorder};
use crate::batch::slots::Slots;
use crate::batch::tally::{CellCounts, Tally};

const SIGNATURE: &str = "freecell-batch";
const FORMAT: u32 = 1;

/// Why a record cannot be used.
#[derive(Debug, thiserror::Error)]
pub(crate) enum RecordError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("a record must be an ordinary file")]
    NotAFile,
    #[error("it is not a record: its first line is not what `freecell batch --output` writes")]
    NotARecord,
    #[error("it is a record of format {0}, and this version of freecell reads only format {FORMAT}")]
    LaterFormat(u64),
    #[error("it exists already: --force replaces it, and `batch --resume` goes on with it")]
    Exists,
    #[error("another run is using it")]
    InUse,
    #[error("it was made with other {what}: {its}, not {ours}")]
    Differs { what: &'static str, its: String, ours: String },
}

/// What a batch was asked to do.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "record-header")]
pub(crate) struct Header {
    format: u32,
    record: String,
    #[schemars(with = "crate::report::RulesReport")]
    rules: Value,
    /// Those of all shards together.
    pub(crate) deals: Slots,
    /// Tells one list of boards from another.
    #[serde(skip_serializing_if = "Option::is_none")]
    boards: Option<String>,
    shard: Option<String>,
    /// The flags that change what is recorded.
    options: Vec<String>,
}

impl Header {
    pub(crate) fn new(
        rules: Value,
        deals: Slots,
        boards: Option<String>,
        shard: Option<String>,
        options: Vec<String>,
    ) -> Header {
        Header { format: FORMAT, record: SIGNATURE.into(), rules, deals, boards, shard, options }
    }

    /// Fails unless the verdicts of both are about the same games.
    fn must_be_about(&self, ours: &Header) -> Result<(), RecordError> {
        // Where the moves are played changes no verdict.
        self.must_have_rules_of(ours, &["for", "count"])?;
        match (&self.boards, &ours.boards) {
            (Some(its), Some(ours)) => {
                must_equal("boards", format!("fingerprint {its}"), format!("fingerprint {ours}"))
            }
            _ => Ok(()),
        }
    }

    /// Fails unless both describe one run.
    fn must_be(&self, ours: &Header) -> Result<(), RecordError> {
        self.must_have_rules_of(ours, &[])?;
        self.must_be_about(ours)?;
        if self.deals != ours.deals {
            let [its, ours] = [self, ours].map(|header| crate::words::summary::ranges(&header.deals));
            return Err(RecordError::Differs { what: "deals", its, ours });
        }
        let [its_shard, our_shard] = [self, ours].map(|header| header.shard.clone().unwrap_or("all".into()));
        must_equal("shards", its_shard, our_shard)?;
        let flags =
            |header: &Header| Some(header.options.join(" ")).filter(|flags| !flags.is_empty()).unwrap_or("none".into());
        must_equal("options", flags(self), flags(ours))
    }

    fn must_have_rules_of(&self, ours: &Header, except: &[&str]) -> Result<(), RecordError> {
        let mut rules =
            ours.rules.as_object().into_iter().flatten().filter(|(name, _)| !except.contains(&name.as_str()));
        rules.try_for_each(|(name, value)| {
            must_equal("rules", format!("{name} {}", self.rules[name]), format!("{name} {value}"))
        })
    }
}

fn must_equal(what: &'static str, its: String, ours: String) -> Result<(), RecordError> {
    if its == ours { Ok(()) } else { Err(RecordError::Differs { what, its, ours }) }
}

/// The line that ends a block.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "record-checkpoint")]
pub(crate) struct Checkpoint {
    done: Slots,
    solved: u64,
    unsolvable: u64,
    /// Unreadable boards count as unknown here.
    unknown: u64,
    /// The lines in the block.
    listed: u64,
    #[serde(flatten)]
    sums: Sums,
}

impl Checkpoint {
    fn new(done: Slots, tally: &Tally, listed: u64) -> Checkpoint {
        let (solved, unsolvable, unknown) =
            (tally.solved, tally.unsolvable.count, tally.unknown() + tally.unreadable.count);
        let lengths = &tally.lengths;
        let sums = Sums {
            checked_proofs: tally.checked_proofs,
            deals_by_min_cells: Some(tally.fewest_cells).filter(|counts| *counts != CellCounts::default()),
            lengths: (lengths.solutions > 0).then_some(LengthSums {
                solutions: lengths.solutions,
                moves: lengths.moves,
                shortest: lengths.shortest,
            }),
        };
        Checkpoint { done, solved, unsolvable, unknown, listed, sums }
    }
}

/// The rest of a summary, which the listed lines do not tell.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
struct Sums {
    #[serde(skip_serializing_if = "Option::is_none")]
    checked_proofs: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    deals_by_min_cells: Option<CellCounts>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lengths: Option<LengthSums>,
}

#[derive(Debug, Default, Serialize, Deserialize, JsonSchema)]
struct LengthSums {
    solutions: u64,
    moves: u64,
    shortest: u64,
}

impl Sums {
    /// `None` if they are more than any run could have counted.
    fn into_tally(self, deals: u64) -> Option<Tally> {
        /// More than the moves, or the proofs, of one deal.
        const MOST_A_DEAL: u64 = 1 << 16;
        let LengthSums { solutions, moves, shortest } = self.lengths.unwrap_or_default();
        let fewest_cells = self.deals_by_min_cells.unwrap_or_default();
        let mut tally = Tally { checked_proofs: self.checked_proofs, fewest_cells, ..Tally::default() };
        (tally.lengths.solutions, tally.lengths.moves, tally.lengths.shortest) = (solutions, moves, shortest);
        let mut sums = fewest_cells.into_iter().chain([solutions, moves, shortest]).chain(self.checked_proofs);
        sums.all(|sum| sum <= deals.saturating_mul(MOST_A_DEAL)).then_some(tally)
    }
}

fn line_of(value: &impl Serialize) -> Vec<u8> {
    let mut line = serde_json::to_vec(value).expect("these have only string keys");
    line.push(b'\n');
    line
}
