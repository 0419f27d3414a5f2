//! The searches, on packed positions. Private: its answers reach users only through the solver.

mod cpu;
mod hash;
pub(crate) mod plan;
pub(crate) mod planes;
pub(crate) mod prover;
pub(crate) mod quick;
pub(crate) mod short;

/// Shows that a complete search ran dry. Only the engine can make one.
pub(crate) struct Exhausted(());

impl Exhausted {
    fn new() -> Exhausted {
        Exhausted(())
    }
}
