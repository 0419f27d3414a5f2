//! The shapes of reports, for the JSON Schema. The types here only say which parts each kind of report has.
#![allow(dead_code, reason = "the fields are for the schema, and no value is ever made")]

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};

use super::check::CheckReport;
use super::coach::{DifficultyReport, ExplainReport, HintReport, RateReport, ReviewReport};
use super::proof::{CellsReport, JudgementReport, ObstaclesReport};
use super::{DealReport, FORMAT, LengthReport, MoveReport, OutcomeReport, PositionReport, Text, Word};
use crate::game::{Card, Deal, Named, Place};

/// Declares the object of a command: the fields that all have, some parts, and fields that may be absent.
macro_rules! object {
    ($(#[$doc:meta])* $name:ident $title:literal [$($part:ident: $of:ty),*] $($field:ident: $type:ty),*) => {
        $(#[$doc])*
        #[derive(JsonSchema)]
        #[schemars(rename = $title)]
        pub(crate) struct $name {
            #[schemars(extend("const" = FORMAT))]
            format: u32,
            deal: Option<DealReport>,
            #[schemars(skip_serializing_if = "Option::is_none")]
            assumes: Option<Vec<Word<super::Assumption>>>,
            #[schemars(skip_serializing_if = "Option::is_none")]
            other_games: Option<Vec<super::OtherGameReport>>,
            $(#[schemars(flatten)] $part: $of,)*
            $(#[schemars(skip_serializing_if = "Option::is_none")] $field: Option<$type>,)*
        }
    };
}

object!(#[doc = "`freecell solve --json`"] Solve "solve"
    [outcome: OutcomeReport, position: PositionReport, length: Option<LengthReport>]
    obstacles: ObstaclesReport, notation: String, moves: Vec<MoveReport>);
object!(#[doc = "A line of `freecell batch --json`, `freecell merge --json` or `freecell pick --json`, or a deal in a record"] Batch "batch"
    [outcome: OutcomeReport, cells: Option<CellsReport>, difficulty: Option<DifficultyReport>, length: Option<LengthReport>]
    source: String, board_number: u64, checked: bool, rules: super::RulesReport, notation: String, moves: Vec<MoveReport>);
object!(#[doc = "Such a line for a board that could not be read"] Unreadable "batch-error" [fault: Fault]);
object!(#[doc = "`freecell show --json`"] Show "show" [position: PositionReport]);
object!(#[doc = "`freecell check --json` for moves"] Check "check" [check: CheckReport, position: PositionReport]
    line: usize);
object!(#[doc = "A line of `freecell check --json` for a solution in a catalog that could not be read"] CheckUnreadable "check-error"
    [fault: CatalogFault]);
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

#[derive(JsonSchema)]
struct CatalogFault {
    line: usize,
    error: String,
}

/// What a value prints as, as a regular expression.
trait Pattern {
    const NAME: &str;
    const PATTERN: &str;
}

impl Pattern for Card {
    const NAME: &str = "card";
    const PATTERN: &str = "^[A2-9TJQK][CDHS]$";
}

impl Pattern for Place {
    const NAME: &str = "place";
    const PATTERN: &str = "^([1-9]|1[0-3]|[a-gi-k]|home)$";
}

impl Pattern for Deal {
    const NAME: &str = "prefixed-deal";
    const PATTERN: &str = "^(kpat|pysol):[0-9]+$";
}

impl<T: Pattern> JsonSchema for Text<T> {
    fn schema_name() -> Cow<'static, str> {
        T::NAME.into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"type": "string", "pattern": T::PATTERN})
    }
}

impl<T: Named> JsonSchema for Word<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        std::any::type_name::<T>().into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"type": "string", "enum": T::ALL.iter().map(|value| value.name()).collect::<Vec<_>>()})
    }
}
