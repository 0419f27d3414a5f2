//! The JSON Schema of all reports and records.

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;

use crate::batch::record::{Checkpoint, Header};
use crate::report::schema::{
    Batch, Check, CheckProof, CheckUnreadable, Explain, Hint, Rate, Review, Show, Solve, Unreadable,
};

/// Any object that `freecell` prints or stores. Later versions may add fields.
#[derive(JsonSchema)]
#[schemars(untagged, rename = "freecell")]
#[allow(dead_code, reason = "the variants are for the schema, and no value is ever made")]
enum Output {
    Solve(Solve),
    Batch(Batch),
    Unreadable(Unreadable),
    Show(Show),
    Check(Check),
    CheckUnreadable(CheckUnreadable),
    CheckProof(CheckProof),
    Explain(Explain),
    Hint(Hint),
    Review(Review),
    Rate(Rate),
    Header(Header),
    Checkpoint(Checkpoint),
}

/// The JSON Schema (draft 2020-12) of every report, and of every line of a record.
///
/// ```
/// let schema: serde_json::Value = serde_json::from_str(&freecell::json_schema())?;
/// assert!(schema["$defs"]["record-header"].is_object());
/// # Ok::<(), serde_json::Error>(())
/// ```
pub fn json_schema() -> String {
    let schema = SchemaSettings::draft2020_12().for_serialize().into_generator().into_root_schema_for::<Output>();
    format!("{:#}\n", schema.as_value())
}
