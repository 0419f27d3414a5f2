//! Any bytes give moves that the referee can judge, or an error. The first byte picks the rules.

#![no_main]

use freecell::text::{Notation, decode, moves_of_deal, read_moves, stated_rules};
use freecell::{Deal, Named, Playthrough, Program, Rules};

const COLUMN_COUNTS: [usize; 6] = [8, 9, 10, 11, 12, 13];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&choice, bytes)) = bytes.split_first() else { return };
    let Ok(text) = decode(bytes) else { return };
    let program = Program::ALL[usize::from(choice) % Program::ALL.len()];
    let columns = COLUMN_COUNTS[usize::from(choice) % COLUMN_COUNTS.len()];
    let rules = Rules::FREECELL.with_program(program).with_columns(columns).expect("up to 13 columns are allowed");
    let start = Deal::new(1).expect("deal 1 exists").board(rules);
    drop(moves_of_deal(&text, Deal::new(1).ok()));
    drop(stated_rules(&text));
    for &notation in Notation::ALL {
        if let Ok(moves) = read_moves(&text, Some(notation), rules) {
            Playthrough::new(&start, &moves);
        }
    }
});
