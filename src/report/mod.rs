//! Answers for programs and browsers. Each answer has a method `report`, which gives the JSON of `--json`, and
//! explanations and reviews have a method `page`, which gives HTML.

#[cfg(feature = "serde")]
mod json;
mod page;
mod picture;
pub mod table;

#[cfg(feature = "batch")]
pub(crate) use self::json::Assumption;
#[cfg(feature = "serde")]
pub use self::json::Report;
#[cfg(feature = "schema")]
pub(crate) use self::json::RulesReport;
#[cfg(feature = "schema")]
pub(crate) use self::json::schema;
