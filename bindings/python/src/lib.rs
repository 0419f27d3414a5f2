//! `freecell._native`, the private module on which the Python package is built.
//!
//! The package in `python/freecell` is the interface: it checks the types of the arguments and makes the objects
//! that users see. This crate only calls the library. A deal crosses as its name, and a report as its JSON. Boards
//! and moves cross as objects, since programs that play make millions of them.

mod answer;
mod batch;
mod board;
mod certificate;
mod convert;
mod game;
mod limits;
mod moves;
mod names;
mod position;
mod rules;
mod searches;
mod voice;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        answer::Answer,
        batch::{Batch, Deals},
        board::Board,
        certificate::{certificate_size, check_certificate},
        game::{Game, check_moves, write_moves},
        limits::Limits,
        moves::{move_notation, move_text},
        names::names,
        position::{deal_board, decode, looks_like_deals, read_board},
        rules::StatedRules,
        searches::{explain, hint, pick, rate, review, show, solve},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
