//! A FreeCell solver that replays every solution and proves every "unsolvable".

mod board;
mod card;
mod engine;
mod game;
mod moves;
mod rules;
mod solver;

#[cfg(feature = "cli")]
mod batch;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "cli")]
mod report;
#[cfg(feature = "cli")]
mod text;
#[cfg(feature = "cli")]
mod words;

pub use board::{Board, BoardError, BoardFault};
pub use card::{Card, Suit};
pub use game::deal::{Deal, NoSuchDeal};
pub use game::referee::Illegal;
pub use moves::{Move, Place, Step};
pub use rules::{Build, Fill, Rules, RulesError};
pub use solver::{Interrupt, Limit, Options, Outcome, Proof, Solution, Solver, Verdict};
