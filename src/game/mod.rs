//! The plain game: cards, rules, boards, moves, numbered deals and the referee. Nothing here knows of a search.

mod autoplay;
mod board;
pub(crate) mod card;
pub(crate) mod deal;
pub(crate) mod kpat;
pub(crate) mod layout;
pub(crate) mod move_list;
pub(crate) mod moves;
pub(crate) mod named_move;
mod names;
pub(crate) mod pile;
pub(crate) mod playthrough;
mod position;
mod referee;
pub(crate) mod rules;
mod shuffle;
pub(crate) mod support;
pub(crate) mod tableau;
mod twister;

pub use self::board::{Board, BoardError};
pub use self::card::{Card, Suit};
pub use self::deal::{Deal, NoSuchDeal};
pub use self::moves::{Move, Place, Step};
pub use self::names::Named;
pub use self::playthrough::Playthrough;
pub use self::position::Position;
pub use self::referee::Illegal;
pub use self::rules::{Build, Count, Fill, Program, Rules, RulesError, Runs, Variant};
