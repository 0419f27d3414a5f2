//! A FreeCell solver that replays every solution and proves every "unsolvable".

mod board;
mod card;
mod engine;
mod game;
mod moves;
mod rules;
mod solver;

pub use board::{Board, BoardError, BoardFault};
pub use card::{Card, Suit};
pub use game::deal::{Deal, NoSuchDeal};
pub use game::referee::Illegal;
pub use moves::{Move, Place, Step};
pub use rules::{Build, Fill, Rules, RulesError};
pub use solver::{Interrupt, Limit, Options, Outcome, Proof, Solution, Solver, Verdict};
