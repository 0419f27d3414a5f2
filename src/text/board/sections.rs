//! The free cells and the foundations.

use super::fault::Fault;
use super::tokens::{Kind, Token};
use crate::game::moves::CELL_LETTERS;
use crate::game::rules::MAX_CELLS;

const CELLS: &[&str] = &[
    "freecells",
    "freecell",
    "cells",
    "cell",
    "fc",
    "free",
    "reserve",
    "reserves",
    "celdas",
    "celda",
    "casillas",
    "libres",
    "reserva",
];
const HOME: &[&str] = &[
    "foundations",
    "foundation",
    "founds",
    "found",
    "decks",
    "home",
    "homecells",
    "aces",
    "ases",
    "bases",
    "base",
    "fundaciones",
    "fundación",
];
/// Words that only lengthen a label, as in "Home cells".
const FILLERS: &[&str] = &["cells", "cell", "piles", "libres"];
/// Words that only join the foundations into a sentence.
const JOINERS: &[&str] = &["and", "y"];

/// fc-solve prints this many characters for each cell, all blank for an empty one.
const PRINTED_CELL: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Section {
    Cells,
    Home,
}

impl Section {
    fn named_by(token: &Token) -> Option<Section> {
        let is_among = |names| token.kind == Kind::Word && token.is_any(names);
        if is_among(HOME) { Some(Section::Home) } else { is_among(CELLS).then_some(Section::Cells) }
    }

    /// Whether a line of these words starts with the label of a section, and is no title.
    pub(super) fn starts(words: &[Token]) -> bool {
        let Some(first) = words.first().filter(|first| Section::named_by(first).is_some()) else { return false };
        let is_expected = |token: &Token| {
            Section::named_by(token).is_some() || token.is_any(FILLERS) || token.is_any(JOINERS) || token.names_a_suit()
        };
        let has_prose = words.iter().any(|token| token.is_prose() && !is_expected(token));
        let has_card = words.iter().any(|token| token.card().is_some());
        let has_colon = words.iter().take(2).any(|token| token.after.contains(':'));
        // The game's name starts many a title.
        let is_name = first.is_any(&["freecell"])
            || (first.is_any(&["free"]) && words.get(1).is_some_and(|second| second.is_any(&["cell"])));
        (!has_prose || (has_card && has_colon)) && !(is_name && (!has_card || words.len() > MAX_CELLS))
    }

    /// The section that a line is the heading of, if it has one label and nothing else.
    pub(super) fn headed_by(tokens: &[Token]) -> Option<Section> {
        let (label, rest) = tokens.split_first()?;
        Section::named_by(label).filter(|_| rest.iter().all(|token| token.is_any(FILLERS)))
    }
}

/// What a text says under the labels of the cells and of the foundations.
#[derive(Clone, Default)]
pub(super) struct Sections<'a> {
    /// A card or a gap for each cell from the left, if the cells are given.
    pub(super) cells: Option<Vec<Option<Token<'a>>>>,
    /// The number of cells, if the text states it.
    pub(super) cell_count: Option<usize>,
    /// What is written of the foundations, if they are given.
    pub(super) home: Option<Vec<Token<'a>>>,
    pub(super) faults: Vec<Fault>,
}

impl<'a> Sections<'a> {
    /// Whether nothing stands in a section yet, so that a line with no label may belong to it.
    pub(super) fn is_open(&self, section: Section) -> bool {
        match section {
            Section::Cells => self.cells.as_ref().is_none_or(Vec::is_empty),
            Section::Home => self.home.as_ref().is_none_or(Vec::is_empty),
        }
    }

    /// Takes in a line that starts with a label. It may have both sections side by side.
    pub(super) fn take_labelled(&mut self, tokens: &[Token<'a>]) {
        let mut rest = tokens;
        while let [label, tail @ ..] = rest {
            let words = 1 + tail.iter().take_while(|token| token.is_any(FILLERS)).count();
            let end = words + rest[words..].iter().take_while(|token| Section::named_by(token).is_none()).count();
            if Section::named_by(label) == Some(Section::Home) {
                self.home.get_or_insert_default().extend(&rest[words..end]);
            } else {
                self.take_labelled_cells(rest[words - 1], &rest[words..end]);
            }
            rest = &rest[end..];
        }
    }

    pub(super) fn take_under_heading(&mut self, section: Section, heading: Token, tokens: &[Token<'a>]) {
        match section {
            Section::Home => self.home.get_or_insert_default().extend(tokens),
            Section::Cells => self.set_cells(heading, tokens.iter().copied().enumerate()),
        }
    }

    /// Notes the number in a title such as "Deal 1 with 2 free cells".
    pub(super) fn take_title(&mut self, tokens: &[Token]) {
        for words in tokens.windows(3) {
            if let Kind::Number(count) = words[1].kind
                && words[0].is_any(&["with", "con"])
                && words[2].is_any(CELLS)
            {
                self.cell_count.get_or_insert(count);
            }
        }
    }

    fn take_labelled_cells(&mut self, label: Token, tokens: &[Token<'a>]) {
        if let [Token { kind: Kind::Number(count @ 1..), .. }] = tokens {
            self.cell_count = Some(*count);
            return;
        }
        let is_name =
            |token: &Token| token.text.len() == 1 && token.kind != Kind::Gap && token.after.starts_with([':', '=']);
        let origin = label.spot.end + 1;
        let is_printed = tokens.iter().all(|token| {
            token.card().is_some() && token.field == 0 && token.spot.end.saturating_sub(origin) % PRINTED_CELL == 0
        });
        let is_in_fields = tokens.first().is_some_and(|first| first.field > label.field);
        let mut placed = Vec::new();
        let mut next = 0;
        for &token in tokens {
            if is_name(&token) {
                let by_letter =
                    CELL_LETTERS.iter().position(|letter| token.text.eq_ignore_ascii_case(&letter.to_string()));
                next = by_letter.or(token.number().map(|number| number.saturating_sub(1))).unwrap_or(next);
                continue;
            }
            if is_in_fields {
                next = next.max(token.field - label.field - 1);
            } else if is_printed {
                next = next.max(token.spot.start.saturating_sub(origin) / PRINTED_CELL);
            }
            placed.push((next, token));
            next += 1;
        }
        self.set_cells(label, placed);
        // Our drawing names each cell, the empty ones too.
        if !tokens.is_empty() && !label.after.contains(':') && tokens.iter().step_by(2).all(is_name) {
            self.cell_count = self.cells.as_ref().map(Vec::len);
        }
    }

    /// Puts each token in the cell of its number, or in the next that is still to be had.
    pub(super) fn set_cells(&mut self, label: Token, tokens: impl IntoIterator<Item = (usize, Token<'a>)>) {
        if !self.is_open(Section::Cells) {
            self.faults.push(Fault::RepeatedHeader(label.spot));
        }
        let cells = self.cells.get_or_insert_default();
        for (cell, token) in tokens {
            cells.resize(cells.len().max(cell), None);
            cells.push((!token.marks_no_card()).then_some(token));
        }
    }
}

/// The rank at home for each suit, or the first token that does not belong among foundations.
///
/// A foundation is written as its top card, or as all of its cards.
pub(super) fn foundations<'a>(tokens: &[Token<'a>]) -> Result<[u8; 4], Token<'a>> {
    let mut piles: [Vec<(u8, Token)>; 4] = Default::default();
    for &token in tokens {
        match token.kind {
            Kind::Card(card) => piles[card.suit() as usize].push((card.rank(), token)),
            Kind::Zero(suit) => piles[suit as usize].push((0, token)),
            _ if token.marks_no_card() || token.names_a_suit() || token.is_any(JOINERS) => {}
            _ => return Err(token),
        }
    }
    let mut ranks = [0; 4];
    for (pile, top) in piles.iter_mut().zip(&mut ranks) {
        let is_whole = (1..).take(pile.len()).all(|due| pile.iter().any(|&(rank, _)| rank == due));
        if let ([_, .., (_, last)], false) = (pile.as_slice(), is_whole) {
            return Err(*last);
        }
        *top = pile.iter().map(|&(rank, _)| rank).max().unwrap_or(0);
    }
    Ok(ranks)
}
