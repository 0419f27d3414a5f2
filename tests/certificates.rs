//! Certificates that users have stored must keep opening and holding.

use freecell::{Budget, Certificate, Deal, Rules};

/// The states and the dead layers that the check of a `file` has confirmed.
fn holds(file: &[u8], deal: u64, cells: usize) -> u64 {
    let board = Deal::new(deal).unwrap().board(Rules::FREECELL.with_cells(cells).unwrap());
    let checked = Certificate::read_from(file, 1 << 20).unwrap().check_within(&board, &mut Budget::default()).unwrap();
    checked.states + checked.dead_layers
}

#[test]
fn a_file_of_format_1_holds() {
    assert!(holds(include_bytes!("samples/format-1.proof"), 90, 1) > 1000);
}

#[test]
fn a_file_of_format_2_holds() {
    assert!(holds(include_bytes!("samples/format-2.proof"), 90, 1) > 1000);
}

#[test]
fn the_example_in_the_manual_holds() {
    let mut blocks = include_str!("../docs/certificates.md").split("```");
    let example = blocks.find_map(|block| block.strip_prefix("text")).unwrap();
    assert_eq!(holds(example.as_bytes(), 5, 0), 2);
}
