//! Any bytes give moves that the referee can judge, or an error.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| freecell::internals::fuzz_moves(bytes));
