//! What all searches share: sets of cards, the start, the table of positions and the processor's instructions.

pub(crate) mod cpu;
pub(super) mod hash;
pub(super) mod pages;
pub(super) mod parts;
pub(crate) mod planes;
pub(super) mod start;
pub(super) mod table;
