//! The searches, on packed positions. The engine is private: its answers reach users only through the solver.
//!
//! - [`quick`] finds most wins in microseconds, and proves nothing.
//! - `dive` does the same for a batch, with many deals side by side in the lanes of a vector.
//! - [`prover`] is complete: it ends with a win, or with the proof that there is none.
//! - [`survey`] is a second complete search, for games that build in suit.
//! - [`short`] looks for short and shortest wins.
//!
//! The [`strategy`] says which of them a game gets, and they share the [`core`]. `docs/architecture.md` has a glossary.

pub(crate) mod core;
#[cfg(feature = "batch")]
pub(crate) mod dive;
pub(crate) mod plan;
pub(crate) mod prover;
pub(crate) mod quick;
pub(crate) mod short;
pub(crate) mod strategy;
pub(crate) mod survey;
#[cfg(feature = "train")]
pub(crate) mod train;

use crate::game::Rules;

/// Shows that a complete search ran out of positions. A `Proof` is made from nothing else.
///
/// Each variant holds a token whose field is private to the module of one complete search. So the quick search and
/// the beam search, which leave positions out, cannot make one.
pub(crate) enum Exhausted {
    Prover(prover::Exhausted),
    Survey(survey::Exhausted),
}

/// The inner loops are compiled once for this many columns, and once for the most that any rules have.
const STANDARD_COLUMNS: usize = Rules::FREECELL.columns();
