//! A FreeCell solver that replays every solution and proves every "unsolvable".
//!
//! Get a [`Board`] from a numbered [`Deal`] or from [`Board::new`], under some [`Rules`], and hand
//! it to a [`Solver`]. The [`Verdict`] is one of three, which are never confused: a [`Solution`]
//! that the referee ([`Board::play`]) has replayed, a [`Proof`] that there is none, or the
//! [`Limit`] that stopped the search.
//!
//! ```
//! use freecell::{Deal, Options, Rules, Solver, Verdict};
//!
//! let mut solver = Solver::new(Options::default());
//! let deal = Deal::new(11982)?;
//!
//! let four_cells = deal.board(Rules::FREECELL);
//! assert!(matches!(solver.solve(&four_cells).verdict, Verdict::Unsolvable(_)));
//!
//! let five_cells = deal.board(Rules::FREECELL.with_cells(5)?);
//! assert!(matches!(solver.solve(&five_cells).verdict, Verdict::Solved(_)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A call that searches spends a [`Budget`] of time, positions and memory. A [`Solver`] makes one for each position
//! from its [`Options`], and a [`Search`] can pause when one runs out and go on with the next.
//!
//! | Module | Job |
//! |---|---|
//! | [`text`] | Reads and prints cards, deals, boards and moves |
//! | [`coach`] | Explains, hints, reviews and rates |
//! | [`words`] | Says all of that in English or Spanish |
//! | [`report`] | Gives it as a web page, or with the feature `serde` as JSON |
//! | `batch` | With the feature `batch`, decides many deals on many threads and keeps their records |
//!
//! The default feature `cli` builds the `freecell` program; turn it off to get the library alone.

// Some private helpers serve only reports and batches. The full build is the one that reports dead code.
#![cfg_attr(not(feature = "schema"), allow(dead_code))]

mod budget;
mod engine;
mod game;
mod proof;
mod solver;
#[cfg(test)]
mod testing;

#[cfg(feature = "batch")]
pub mod batch;
pub mod coach;
pub mod report;
#[cfg(feature = "schema")]
mod schema;
pub mod text;
pub mod words;

pub use budget::heap::tune_allocator;
pub use budget::{Budget, Interrupt, Limit, Progress};
pub use game::{
    Board, BoardError, Build, Card, Count, Deal, Fill, Illegal, Move, Named, NoSuchDeal, Place, Playthrough, Position,
    Program, Rules, RulesError, Runs, Step, Suit, Variant,
};
pub use proof::{Certificate, CertificateError, CheckError, Checked, Flaw};
#[cfg(feature = "schema")]
pub use schema::json_schema;
pub use solver::{
    Aim, Evidence, FewestCells, Options, Outcome, Proof, Search, Solution, Solver, Status, Verdict, VerdictKind,
};

/// Makes the README's example a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

/// The same for the library's manual.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;

/// For this package's own trainers and benchmarks. No part of the library's interface.
#[cfg(feature = "train")]
#[doc(hidden)]
pub mod internals {
    pub use crate::coach::scale::calibrate;
    pub use crate::solver::{Course, Technique, Techniques};
}
