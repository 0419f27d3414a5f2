//! The JSON Schema of all output. The types here only say which parts of a report each command prints.
#![allow(dead_code, reason = "the fields are for the schema, and no value is ever made")]

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;

use super::check::CheckReport;
use super::coach::{ExplainReport, HintReport, RateReport, ReviewReport};
use super::proof::{CellsReport, JudgementReport, ObstaclesReport};
use super::{DealReport, FORMAT, LengthReport, MoveReport, OutcomeReport, PositionReport};
use crate::batch::record::{Checkpoint, Header};

/// Declares the object of a command: the fields that all have, some parts, and fields that may be absent.
macro_rules! object {
    ($(#[$doc:meta])* $name:ident $title:literal [$($part:ident: $of:ty),*] $($field:ident: $type:ty),*) => {
        $(#[$doc])*
        #[derive(JsonSchema)]
        #[schemars(rename = $title)]
        struct $name {
            #[schemars(extend("const" = FORMAT))]
            format: u32,
            deal: Option<DealReport>,
            $(#[schemars(flatten)] $part: $of,)*
            $(#[schemars(skip_serializing_if = "Option::is_none")] $field: Option<$type>,)*
        }
    };
}

object!(#[doc = "`freecell solve --json`"] Solve "solve"
    [outcome: OutcomeReport, position: PositionReport, length: Option<LengthReport>]
    obstacles: ObstaclesReport, moves: Vec<MoveReport>);
object!(#[doc = "A line of `freecell batch --json` or `freecell merge --json`, or a deal in a record"] Batch "batch"
    [outcome: OutcomeReport, cells: Option<CellsReport>, length: Option<LengthReport>]
    source: String, board_number: u64, checked: bool, moves: Vec<MoveReport>);
object!(#[doc = "Such a line for a board that could not be read"] Unreadable "batch-error" [fault: Fault]);
object!(#[doc = "`freecell show --json`"] Show "show" [position: PositionReport]);
object!(#[doc = "`freecell check --json` for moves"] Check "check" [check: CheckReport, position: PositionReport]);
object!(#[doc = "`freecell check --proof --json`"] CheckProof "check-proof" [judgement: JudgementReport, position: PositionReport]);
object!(#[doc = "`freecell explain --json`"] Explain "explain"
    [explanation: ExplainReport, position: PositionReport, outcome: Option<OutcomeReport>, length: Option<LengthReport>]
    obstacles: ObstaclesReport);
object!(#[doc = "`freecell hint --json`"] Hint "hint" [hint: HintReport, position: PositionReport]);
object!(#[doc = "`freecell review --json`"] Review "review" [review: ReviewReport, position: PositionReport]);
object!(#[doc = "`freecell rate --json`"] Rate "rate" [rating: RateReport, position: PositionReport]);

#[derive(JsonSchema)]
struct Fault {
    source: String,
    board_number: u64,
    error: String,
}

/// Any object that `freecell` prints or stores. Later versions may add fields.
#[derive(JsonSchema)]
#[schemars(untagged, rename = "freecell")]
enum Output {
    Solve(Solve),
    Batch(Batch),
    Unreadable(Unreadable),
    Show(Show),
    Check(Check),
    CheckProof(CheckProof),
    Explain(Explain),
    Hint(Hint),
    Review(Review),
    Rate(Rate),
    Header(Header),
    Checkpoint(Checkpoint),
}

pub(crate) fn text() -> String {
    let schema = SchemaSettings::draft2020_12().for_serialize().into_generator().into_root_schema_for::<Output>();
    format!("{:#}\n", schema.as_value())
}
