//! Boards in exactly the text or the JSON that this library writes.
//!
//! Programs hand those back by the million, and weighing what else a text could mean takes ten times as long as winning
//! its board. Whatever differs in the least is left to the full reader.

use serde::Deserialize;

use super::write::printed_form;
use crate::game::card::{ACE, KING, rank_letter};
use crate::game::{Board, Card, Rules, Suit};
use crate::text::rules::StatedRules;

/// The board of a text that is just what is printed for it under these `rules`.
pub(super) fn from_text(text: &str, rules: Rules) -> Option<Board> {
    let mut lines = text.lines().peekable();
    let mut section =
        |label: &str| lines.next_if(|line| line.starts_with(label)).map_or("", |line| &line[label.len()..]);
    let mut foundations = [0; 4];
    for (rank_home, word) in foundations.iter_mut().zip(section("Foundations: ").split(' ')) {
        *rank_home = word.bytes().last().and_then(rank).unwrap_or(0);
    }
    let cells: Vec<Option<Card>> = section("Freecells: ").split(' ').take(rules.cells()).map(card).collect();
    let column = |line: &str| line.trim_start_matches(':').split_ascii_whitespace().map(card).collect();
    let columns: Vec<Vec<Card>> = lines.take(rules.columns()).map(column).collect::<Option<_>>()?;
    Board::new(rules, &columns, &cells, foundations)
        .ok()
        .filter(|board| printed_form(board).trim_end() == text.trim_end())
}

#[derive(Deserialize)]
struct Report<'a> {
    rules: StatedRules,
    #[serde(borrow)]
    board: Piles<'a>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Piles<'a> {
    #[serde(borrow)]
    columns: Vec<Vec<&'a str>>,
    cells: Vec<Option<&'a str>>,
    foundations: Foundations,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "UPPERCASE")]
struct Foundations {
    c: u8,
    s: u8,
    d: u8,
    h: u8,
}

/// The board of a report, if that states these `rules`.
pub(super) fn from_json(text: &str, rules: Rules) -> Option<Board> {
    let Report { rules: stated, board } = serde_json::from_str(text).ok().filter(|_| text.starts_with('{'))?;
    // A report states all its rules. Where one is left out, a key beside them may state it.
    stated
        .game
        .and(stated.cells)
        .and(stated.build)
        .and(stated.fill)
        .and(stated.runs)
        .and(stated.program)
        .and(stated.count)?;
    let stated = stated.with_play_of(rules).rules().ok()?;
    if stated != rules || (board.columns.len(), board.cells.len()) != (rules.columns(), rules.cells()) {
        return None;
    }
    let column = |words: &Vec<&str>| words.iter().copied().map(card).collect();
    let columns: Vec<Vec<Card>> = board.columns.iter().map(column).collect::<Option<_>>()?;
    let cell = |word: &Option<&str>| word.map_or(Some(None), |word| card(word).map(Some));
    let cells: Vec<Option<Card>> = board.cells.iter().map(cell).collect::<Option<_>>()?;
    let Foundations { c, s, d, h } = board.foundations;
    Board::new(rules, &columns, &cells, [c, s, d, h]).ok()
}

fn card(word: &str) -> Option<Card> {
    let &[rank_byte, suit_byte] = word.as_bytes() else { return None };
    Card::new(rank(rank_byte)?, Suit::ALL.into_iter().find(|suit| suit.letter() == char::from(suit_byte))?)
}

fn rank(letter: u8) -> Option<u8> {
    (ACE..=KING).find(|&rank| rank_letter(rank) == char::from(letter))
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::super::{BoardOptions, read_any_form};
    use super::*;
    use crate::testing::{random_position, random_rules, random_walk, scale};

    #[test]
    fn what_is_written_is_read_here_as_the_full_reader_reads_it() {
        let mut rng = Rng::with_seed(25);
        for _ in 0..200 * scale() {
            let top_rank = rng.u8(3..=KING);
            let rules = random_rules(&mut rng, top_rank);
            let start = random_position(&mut rng, rules);
            for board in random_walk(&mut rng, start).step_by(10).take(3) {
                let text = board.to_string();
                assert_eq!(from_text(&text, rules).as_ref(), Some(&board), "{text}");
                assert_eq!(from_text(&text.replacen('A', "a", 1), rules).is_none(), text.contains('A'), "{text}");
            }
        }
        for (number, &variant) in (1..=220).zip(<crate::Variant as crate::Named>::ALL.iter().cycle()) {
            let rules = Rules::of(variant);
            let dealt = crate::Deal::new(number).unwrap().board(rules);
            let board = random_walk(&mut rng, dealt).take(number as usize % 30 + 1).last().unwrap();
            let full = |text: &str| {
                let reading = read_any_form(text, rules, BoardOptions { default_rules: rules, ..Default::default() });
                reading.map(|reading| (reading.board, reading.notes.len())).ok()
            };
            let text = board.to_string();
            assert_eq!(from_text(&text, rules).map(|board| (board, 0)), full(&text), "{text}");
            #[cfg(feature = "serde")]
            {
                let json = serde_json::to_string(&board).unwrap();
                assert_eq!(from_json(&json, rules).as_ref(), Some(&board), "{json}");
                assert_eq!(full(&json), Some((board, 0)), "{json}");
                assert_eq!(from_json(&json, rules.with_cells(9).unwrap()), None);
            }
        }
    }
}
