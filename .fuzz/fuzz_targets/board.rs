//! Any bytes give a board that reads back from its own text, or an error without control characters.

#![no_main]

use freecell::text::{BoardOptions, Layout, decode, read_board};

const LAYOUTS: [Option<Layout>; 3] = [None, Some(Layout::Columns), Some(Layout::Rows)];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(text) = decode(bytes) else { return };
    let mut options = BoardOptions::default();
    options.layout = LAYOUTS[bytes.len() % LAYOUTS.len()];
    match read_board(&text, options) {
        Ok(first) => {
            let mut same_rules = BoardOptions::default();
            same_rules.default_rules = first.board.rules();
            let again = read_board(&first.board.to_string(), same_rules).expect("a printed board reads");
            assert_eq!(again.board, first.board);
        }
        Err(error) => assert!(!error.to_string().contains(|c: char| c.is_control() && c != '\n')),
    }
});
