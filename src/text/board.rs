//! Boards as text: one column a line, the buried card first, under optional headers.
//!
//! ```text
//! Foundations: C-J S-K D-Q H-K
//! Freecells: - KC - -
//! QC KD
//! :
//! ```

use super::{BYTE_ORDER_MARK, excerpt};
use crate::board::{Board, BoardError};
use crate::card::{Card, KING, Suit, rank_letter};
use crate::rules::Rules;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum ReadError {
    #[error("it is empty")]
    Empty,
    #[error("line {0}: '{1}' is not a card; cards look like AS, 7D or TH")]
    NotACard(usize, String),
    #[error("line {0}: '{1}' is not a foundation; foundations look like H-5 or S-0, each suit once")]
    NotAFoundation(usize, String),
    #[error("line {0}: this header was already given")]
    RepeatedHeader(usize),
    #[error("expected {expected} columns but found {found}; write one column a line, and ':' for an empty one")]
    ColumnCount { found: usize, expected: usize },
    #[error("these lines look like the rows of a deal; write one column a line")]
    Rows,
    #[error(transparent)]
    Cards(#[from] BoardError),
}

/// Reads a position.
pub(crate) fn read(text: &str, rules: Rules) -> Result<Board, ReadError> {
    let text = text.trim_start_matches(BYTE_ORDER_MARK).replace("\r\n", "\n").replace('\r', "\n");
    if text.trim().is_empty() {
        return Err(ReadError::Empty);
    }
    let (mut foundations, mut cells) = (None, None);
    // `None` stands for a blank line.
    let mut lines = Vec::new();
    for (number, line) in (1..).zip(text.lines().map(str::trim)) {
        let (label, rest) = line.split_once(':').unwrap_or(("", line));
        let repeated = match label.to_ascii_lowercase().as_str() {
            "foundations" => foundations.replace(read_foundations(number, rest)?).is_some(),
            "freecells" => cells.replace(read_cells(number, rest)?).is_some(),
            _ => {
                let words = line.strip_prefix(':').unwrap_or(line).split_whitespace();
                let cards = words.map(|word| read_card(number, word)).collect::<Result<Vec<_>, _>>()?;
                lines.push((!line.is_empty()).then_some(cards));
                false
            }
        };
        if repeated {
            return Err(ReadError::RepeatedHeader(number));
        }
    }
    let columns = choose_columns(lines, rules.columns())?;
    Ok(Board::new(rules, &columns, &cells.unwrap_or_default(), foundations.unwrap_or_default())?)
}

/// Blank lines are mere spacing when the other lines are enough, and empty columns otherwise.
fn choose_columns(lines: Vec<Option<Vec<Card>>>, expected: usize) -> Result<Vec<Vec<Card>>, ReadError> {
    let found = lines.iter().flatten().count();
    if lines.iter().flatten().map(Vec::len).eq([8, 8, 8, 8, 8, 8, 4]) {
        Err(ReadError::Rows)
    } else if found == expected {
        Ok(lines.into_iter().flatten().collect())
    } else if lines.len() == expected {
        Ok(lines.into_iter().map(Option::unwrap_or_default).collect())
    } else {
        Err(ReadError::ColumnCount { found, expected })
    }
}

fn read_foundations(line: usize, text: &str) -> Result<[u8; 4], ReadError> {
    let mut ranks = [None; 4];
    for word in text.split_whitespace() {
        let parsed = word.split_once('-').and_then(|(suit, rank)| parse_suit(suit).zip(parse_rank(rank)));
        match parsed {
            Some((suit, rank)) if ranks[suit as usize].is_none() => ranks[suit as usize] = Some(rank),
            _ => return Err(ReadError::NotAFoundation(line, excerpt(word))),
        }
    }
    Ok(ranks.map(Option::unwrap_or_default))
}

fn read_cells(line: usize, text: &str) -> Result<Vec<Option<Card>>, ReadError> {
    // fc-solve gives each cell four characters, all blank for an empty one.
    let fields: Option<Vec<&str>> =
        (0..text.len()).step_by(4).map(|start| text.get(start..start + 4)?.strip_prefix("  ").map(str::trim)).collect();
    let words = fields.unwrap_or_else(|| text.split_whitespace().collect());
    let read_cell = |word| if matches!(word, "" | "-") { Ok(None) } else { read_card(line, word).map(Some) };
    words.into_iter().map(read_cell).collect()
}

fn read_card(line: usize, word: &str) -> Result<Card, ReadError> {
    let parts = word.split_at_checked(word.len().saturating_sub(1));
    parts
        .and_then(|(rank, suit)| Card::new(parse_rank(rank)?, parse_suit(suit)?))
        .ok_or_else(|| ReadError::NotACard(line, excerpt(word)))
}

fn parse_rank(text: &str) -> Option<u8> {
    if text == "10" { Some(10) } else { (0..=KING).find(|&rank| is_letter(text, rank_letter(rank))) }
}

fn parse_suit(text: &str) -> Option<Suit> {
    Suit::ALL.into_iter().find(|suit| is_letter(text, suit.letter()))
}

fn is_letter(text: &str, capital: char) -> bool {
    text.chars().map(|letter| letter.to_ascii_uppercase()).eq([capital])
}

/// Writes a position so that [`read`] gives it back. A header appears only if it has a card.
pub(crate) fn write(board: &Board) -> String {
    let mut lines = Vec::new();
    if Suit::ALL.iter().any(|&suit| board.foundation(suit) > 0) {
        let piles = Suit::ALL.map(|suit| format!("{}-{}", suit.letter(), rank_letter(board.foundation(suit))));
        lines.push(format!("Foundations: {}", piles.join(" ")));
    }
    if board.cells().iter().any(Option::is_some) {
        let cells: Vec<_> = board.cells().iter().map(|cell| cell.map_or("-".into(), |card| card.to_string())).collect();
        lines.push(format!("Freecells: {}", cells.join(" ")));
    }
    for column in board.columns() {
        let cards: Vec<_> = column.iter().map(Card::to_string).collect();
        lines.push(if cards.is_empty() { ":".into() } else { cards.join(" ") });
    }
    lines.join("\n") + "\n"
}
