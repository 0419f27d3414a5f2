//! `freecell._native`, the private module on which the Python package is built.
//!
//! The package in `python/freecell` is the interface: it checks the types of the arguments and makes the objects
//! that users see. This crate only calls the library. Plain values cross as text, so that Python can compare and
//! pickle them: a deal as its name, and rules, boards and moves as the library's JSON.

mod answer;
mod batch;
mod certificate;
mod convert;
mod game;
mod limits;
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
        certificate::{certificate_size, check_certificate},
        game::{Game, check_moves, move_text, write_moves},
        limits::Limits,
        names::names,
        position::{board_text, deal_board, decode, looks_like_deals, read_board},
        rules::StatedRules,
        searches::{explain, hint, show, solve},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
