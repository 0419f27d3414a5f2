//! Any bytes give a board that reads back from its own text, or a harmless error.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| freecell::internals::fuzz_board(bytes));
