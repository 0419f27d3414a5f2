//! Why a text is no board, as facts. The sentences are in [`crate::words::board`].

use std::collections::BTreeMap;

use crate::game::{BoardError, Card, Rules, RulesError, Suit};

/// A stretch of a line. Lines count from 1, characters from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Spot {
    pub(crate) line: usize,
    pub(crate) start: usize,
    pub(crate) end: usize,
}

#[derive(Clone, Debug)]
pub(crate) enum Fault {
    Empty,
    NoCards,
    NotACard { spot: Spot, meant: Option<Card> },
    NotAFoundation(Spot),
    RepeatedHeader(Spot),
    Repeated(Card, Vec<Spot>),
    AlsoHome(Card, Vec<Spot>),
    Missing { cards: Vec<Card>, could_be_home: bool },
    TooManyCells { spot: Spot, cells: usize },
    ColumnCount { found: usize, expected: usize },
    Ambiguous,
    ShortRows,
    Unaligned,
    BrokenJson(Spot),
    NoBoardInJson,
    SeveralBoards,
    Rules(RulesError),
    UnknownRules(String),
    Position(BoardError),
}

impl Fault {
    pub(crate) fn spots(&self) -> &[Spot] {
        match self {
            Fault::NotACard { spot, .. }
            | Fault::NotAFoundation(spot)
            | Fault::RepeatedHeader(spot)
            | Fault::TooManyCells { spot, .. }
            | Fault::BrokenJson(spot) => std::slice::from_ref(spot),
            Fault::Repeated(_, spots) | Fault::AlsoHome(_, spots) => spots,
            _ => &[],
        }
    }
}

/// Something that the reader of a board assumed, and that the user should hear of. It prints as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note(pub(crate) Assumption);

impl Note {
    /// The cards that the text does not account for, and that this note takes to be home. Most notes have none.
    pub fn cards_taken_home(&self) -> Vec<Card> {
        let Assumption::Home(ranks) = self.0 else { return Vec::new() };
        let of_suit = |suit: Suit| (1..=ranks[suit as usize]).filter_map(move |rank| Card::new(rank, suit));
        Suit::ALL.into_iter().flat_map(of_suit).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Assumption {
    /// The text states this number of cells.
    Cells(usize),
    /// It states these rules.
    Rules(Rules),
    /// No header gives the foundations, so they were worked out from the absent cards.
    Home([u8; 4]),
}

/// Why a text is no board. It prints every fault, and quotes the lines that they are in.
#[derive(Clone, Debug)]
pub struct ReadError {
    pub(crate) faults: Vec<Fault>,
    /// By number. They hold no control character but tabs.
    pub(crate) lines: BTreeMap<usize, String>,
}

impl ReadError {
    pub(super) fn new(faults: Vec<Fault>, text: &str) -> ReadError {
        let all: Vec<_> = text.lines().collect();
        let mut lines = BTreeMap::new();
        for spot in faults.iter().flat_map(Fault::spots) {
            lines.entry(spot.line).or_insert_with(|| all.get(spot.line - 1).copied().unwrap_or_default().to_owned());
        }
        ReadError { faults, lines }
    }

    /// What is written at `spot`.
    pub(crate) fn word(&self, spot: Spot) -> String {
        let word: String = self.lines[&spot.line].chars().take(spot.end).skip(spot.start).collect();
        crate::text::excerpt(&word)
    }
}
