//! Reading and writing moves, as described in `docs/moves.md`.

mod json;
mod lines;
mod notation;
mod reading;
mod sentence;
#[cfg(test)]
mod tests;

pub(crate) use self::json::stated_rules;
pub(crate) use self::notation::{Notation, write};
pub(crate) use self::reading::Reading;
use crate::game::card::{KING, rank_letter};
use crate::game::playthrough::{Playthrough, Written};
use crate::game::{Card, Deal, Named, Program, Rules, Suit};

/// Why a text is not a list of moves. The sentences are in [`crate::words::moves`].
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum MovesError {
    NotAMove { line: usize, word: String },
    Ambiguous { line: usize, word: String },
    NotAStep { line: usize, text: String },
    NoMoves,
    Json(String),
    Entry { number: usize, fault: String },
}

/// Reads moves in any of the forms that are known. Without a `notation`, it is the [`evident`] one.
pub(crate) fn read(text: &str, notation: Option<Notation>, rules: Rules) -> Result<Vec<Written>, MovesError> {
    let notation = notation.unwrap_or_else(|| evident(text));
    if json::is_json(text) { json::read(text, notation, rules) } else { lines::read(text, notation, rules) }
}

/// Standard, unless the text has the frame that fc-solve prints.
pub(crate) fn evident(text: &str) -> Notation {
    if text.contains("-=-=") || text.contains("This game is solveable") {
        Notation::FcSolve
    } else {
        Notation::Standard
    }
}

/// For the fuzzer: reads any bytes as moves, and plays what it has read. The first byte picks the rules.
pub fn fuzz_moves(bytes: &[u8]) {
    let Some((&choice, bytes)) = bytes.split_first() else { return };
    let (choice, text) = (usize::from(choice), super::decode::decode(bytes));
    let rules = Rules::FREECELL.with_program(Program::ALL[choice % Program::ALL.len()]);
    let rules = rules.with_columns(8 + choice % 6).expect("up to 13 columns are allowed");
    let start = Deal::new(1).expect("deal 1 exists").board(rules);
    drop(stated_rules(&text));
    for &notation in Notation::ALL {
        if let Ok(moves) = read(&text, Some(notation), rules) {
            assert!(Playthrough::new(&start, &moves).played <= moves.len());
        }
    }
}

/// A card in lower case, with its suit as a letter or a symbol.
fn card(word: &str) -> Option<Card> {
    let (end, suit) = word.char_indices().next_back()?;
    let suit = match suit {
        'c' | '♣' | '♧' => Suit::Clubs,
        's' | '♠' | '♤' => Suit::Spades,
        'd' | '♦' | '♢' => Suit::Diamonds,
        'h' | '♥' | '♡' => Suit::Hearts,
        _ => return None,
    };
    let name = if &word[..end] == "10" { "t" } else { &word[..end] };
    Card::new((1..=KING).find(|&rank| name.chars().eq(rank_letter(rank).to_lowercase()))?, suit)
}
