//! A FreeCell solver that replays every solution and proves every "unsolvable".
//!
//! Get a [`Board`] from a numbered [`Deal`] or from [`Board::new`], under some [`Rules`], and hand
//! it to a [`Solver`]. The [`Verdict`] is one of three, which are never confused: a [`Solution`]
//! that the referee ([`Board::play`]) has replayed, a [`Proof`] that there is none, or the
//! [`Limit`] of the [`Options`] that stopped the search.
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
//! The default feature `cli` builds the `freecell` program; turn it off to get the library alone.

// Some private helpers serve the program alone. The full build is the one that reports dead code.
#![cfg_attr(not(feature = "cli"), allow(dead_code))]

mod board;
mod budget;
mod card;
mod certificate;
mod checker;
mod engine;
mod game;
mod moves;
mod names;
mod rules;
mod solver;
#[cfg(test)]
mod testing;

#[cfg(feature = "cli")]
mod batch;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "cli")]
mod coach;
#[cfg(feature = "cli")]
mod page;
#[cfg(feature = "cli")]
mod record;
#[cfg(feature = "cli")]
mod report;
#[cfg(feature = "cli")]
mod text;
#[cfg(feature = "cli")]
mod words;

pub use board::{Board, BoardError, BoardFault};
pub use budget::heap::tune_allocator;
pub use budget::{Budget, Interrupt, Limit, Progress};
pub use card::{Card, Suit};
pub use certificate::{Certificate, CertificateError, Obstacles};
pub use checker::{CheckError, Checked, Flaw};
pub use game::deal::{Deal, NoSuchDeal};
pub use game::referee::Illegal;
pub use moves::{Move, Place, Step};
pub use rules::{Build, Count, Fill, Program, Rules, RulesError, Runs, Variant};
pub use solver::{Aim, Evidence, FewestCells, Options, Outcome, Proof, Solution, Solver, Verdict};

/// Makes the README's example a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

/// For this package's own trainer, benchmarks and fuzz targets. No part of the library's interface.
#[doc(hidden)]
pub mod internals {
    #[cfg(feature = "cli")]
    pub use crate::coach::difficulty::calibrate;
    pub use crate::engine::quick::train::train;
    #[cfg(feature = "cli")]
    pub use crate::text::board::fuzz::fuzz_board;
    #[cfg(feature = "cli")]
    pub use crate::text::moves::fuzz_moves;
}
