//! What all searches share: sets of cards, the start, positions and their layers, the table of positions and the
//! processor's instructions.

pub(crate) mod cpu;
pub(crate) mod hash;
pub(super) mod layer;
pub(super) mod pages;
pub(super) mod parts;
pub(crate) mod planes;
pub(crate) mod position;
pub(super) mod start;
pub(crate) mod table;
pub(super) mod vector;
pub(super) mod weights;
