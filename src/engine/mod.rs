//! The searches, on packed positions. Private: its answers reach users only through the solver.

pub(crate) mod memory;
