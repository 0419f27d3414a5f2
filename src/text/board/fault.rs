//! Why a text is no board, as facts. The sentences are in [`crate::words::board`].

use std::ops::Range;

use super::kpat::KpatFault;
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
    NotACard {
        spot: Spot,
        meant: Option<Card>,
    },
    NotAFoundation(Spot),
    RepeatedHeader(Spot),
    Repeated(Card, Vec<Spot>),
    AlsoHome(Card, Vec<Spot>),
    Missing {
        cards: Vec<Card>,
        /// The foundations that would account for them all.
        home: Option<[u8; 4]>,
        /// The text gives no cells, and the game has enough of them for all these cards.
        fit_in_cells: bool,
    },
    TooManyCells {
        spot: Spot,
        cells: usize,
    },
    ColumnCount {
        found: usize,
        expected: usize,
    },
    /// Play could have led to the board under either layout.
    ColumnsOrRows,
    /// No play leads to the board, and its text could be laid out otherwise.
    Unreachable,
    /// Only with its columns reversed could play have led to the board.
    UpsideDown,
    /// The first line has no label, and could be meant in two ways.
    TopLineInDoubt(Spot),
    ClubsOrCorazones,
    Undecodable(Spot),
    /// There is more text than any board has.
    TooLong,
    GapsNotShown,
    /// Other lines of cards have no such label.
    UnknownLabel(Spot),
    /// Other lines of cards have a number.
    NoLabel(Spot),
    /// A card has no place but in a line of prose.
    CardInProse(Spot),
    RanksFromZero(Spot),
    Unaligned,
    BrokenJson(Spot),
    NoBoardInJson,
    SeveralBoards,
    Kpat(KpatFault),
    Rules(RulesError),
    UnknownRules(String),
    /// This line has the label of an option, and no value of it.
    UnknownRule {
        line: String,
        option: &'static str,
    },
    /// This line gives another value to a rule than an earlier one.
    Contradiction(String),
    /// This line names a game, and may be a remark.
    GameInDoubt(String),
    /// This line may count the cells of the game, or only some of them.
    CellsInDoubt(String),
    /// The board and the moves that start from it state different rules.
    OtherRulesThanMoves {
        board: Rules,
        moves: Rules,
    },
    Position(BoardError),
}

impl From<Fault> for Vec<Fault> {
    fn from(fault: Fault) -> Vec<Fault> {
        vec![fault]
    }
}

impl Fault {
    /// How much is wrong. A fault of shape counts least, since every card was found then.
    pub(super) fn weight(&self) -> usize {
        match self {
            Fault::Missing { cards, .. } => 1 + cards.len(),
            Fault::ColumnCount { .. } | Fault::Unaligned | Fault::UnknownLabel(_) | Fault::NoLabel(_) => 1,
            Fault::ColumnsOrRows | Fault::Unreachable | Fault::UpsideDown => 1,
            Fault::GapsNotShown | Fault::TopLineInDoubt(_) => 0,
            _ => 2,
        }
    }

    pub(crate) fn spots(&self) -> &[Spot] {
        match self {
            Fault::NotACard { spot, .. }
            | Fault::NotAFoundation(spot)
            | Fault::RepeatedHeader(spot)
            | Fault::UnknownLabel(spot)
            | Fault::NoLabel(spot)
            | Fault::Undecodable(spot)
            | Fault::TopLineInDoubt(spot)
            | Fault::CardInProse(spot)
            | Fault::RanksFromZero(spot)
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
    pub(crate) fn cards_taken_home(&self) -> Vec<Card> {
        let Assumption::Home(ranks) = self.0 else { return Vec::new() };
        let of_suit = |suit: Suit| (1..=ranks[suit as usize]).filter_map(move |rank| Card::new(rank, suit));
        Suit::ALL.into_iter().flat_map(of_suit).collect()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Assumption {
    /// The text states this number of cells.
    Cells(usize),
    /// It marks empty cells, but has fewer places than the game has cells.
    MoreCells {
        listed: usize,
        played: usize,
    },
    /// It states these rules.
    Rules(Rules),
    /// A game that KPat saved seems to have these rules.
    KpatRules(Rules),
    /// No header gives the foundations, so they were worked out from the absent cards.
    Home([u8; 4]),
    /// The line of this number has no label, and holds the cells or the foundations.
    TopLine(usize),
    /// These columns, counted from 0, are not written down.
    EmptyColumns(Vec<usize>),
    /// A list of all the cards goes across the columns.
    DealtAcross,
    SpanishLetters,
    /// The columns are as they are written, though play could only have led to their reverse.
    BuriedCardFirst,
    /// The text states the program or the count of these rules.
    Play(Rules),
}

/// Why a text is no board. It prints every fault, and quotes the lines that they are in.
#[derive(Clone, Debug)]
pub struct ReadError {
    pub(crate) faults: Vec<Fault>,
    /// The cleaned text, which holds no control character but tabs and line ends.
    pub(crate) text: String,
}

impl ReadError {
    pub(super) fn new(faults: Vec<Fault>, text: &str) -> ReadError {
        ReadError { faults, text: text.into() }
    }

    /// The bytes of the text that `spot` covers. What lies beyond the end of its line is cut off.
    pub(crate) fn bytes(&self, spot: Spot) -> Range<usize> {
        let line_start = self.text.split_inclusive('\n').take(spot.line - 1).map(str::len).sum();
        let line = self.text[line_start..].lines().next().unwrap_or_default();
        let offset = |position| line_start + line.chars().take(position).map(char::len_utf8).sum::<usize>();
        offset(spot.start)..offset(spot.end)
    }

    /// What is written at `spot`.
    pub(crate) fn word(&self, spot: Spot) -> String {
        crate::text::excerpt(&self.text[self.bytes(spot)])
    }
}
