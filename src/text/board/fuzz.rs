//! What must hold for any bytes at all.

use super::{Given, Layout, read, write};
use crate::game::Rules;
use crate::text::decode::decode;
use crate::words::{self};

/// Reads `bytes` as a board.
///
/// # Panics
///
/// If a board does not read back from its own text, or an error holds a control character.
pub fn fuzz_board(bytes: &[u8]) {
    let layout = [None, Some(Layout::Columns), Some(Layout::Rows)][bytes.len() % 3];
    match read(&decode(bytes), Rules::FREECELL, Given { layout, ..Given::default() }) {
        Ok(first) => {
            let again = read(&write(&first.board), first.board.rules(), Given::default());
            assert_eq!(again.map(|again| again.board).map_err(|error| error.faults.len()), Ok(first.board));
        }
        Err(error) => {
            assert!(
                !words::board::error(&error, crate::words::Voice::default())
                    .contains(|c: char| c.is_control() && c != '\n')
            )
        }
    }
}
