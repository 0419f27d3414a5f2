//! The free cells and the foundations.

use super::fault::Fault;
use super::tokens::{Kind, Token};
use crate::game::card::ACE;
use crate::game::moves::CELL_LETTERS;
use crate::game::rules::MAX_CELLS;
use crate::text::claims::Cells;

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
    "huecos",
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
    "casa",
    "bases",
    "base",
    "fundaciones",
    "fundación",
];
/// Words that only lengthen a label, as in "Home cells".
const FILLERS: &[&str] = &["cells", "cell", "piles", "libres"];

/// fc-solve prints this many characters for each cell, all blank for an empty one.
const PRINTED_CELL: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Section {
    Cells,
    Home,
}

impl Section {
    pub(super) fn named_by(token: &Token) -> Option<Section> {
        let is_among = |names| token.kind == Kind::Word && token.is_any(names);
        // `F1:` is a foundation, and `O1:` an open cell.
        let is_pile = |letter| is_among(letter) && token.number().is_some() && token.after.starts_with(':');
        if is_among(HOME) || is_pile(&["f"]) {
            Some(Section::Home)
        } else {
            (is_among(CELLS) || is_pile(&["o"])).then_some(Section::Cells)
        }
    }

    /// Whether a line of these words starts with the label of a section, and is no title.
    pub(super) fn starts(words: &[Token]) -> bool {
        let Some(first) = words.first().filter(|first| Section::named_by(first).is_some()) else { return false };
        let is_expected =
            |token: &Token| Section::named_by(token).is_some() || token.is_any(FILLERS) || token.names_a_suit();
        let has_prose = words.iter().any(|token| token.is_prose() && !is_expected(token));
        let has_card = words.iter().any(|token| token.card().is_some());
        let has_colon = words.iter().take(2).any(|token| token.after.contains(':'));
        // The game's name starts many a title.
        let names_game = first.is_any(&["freecell"])
            || (first.is_any(&["free"]) && words.get(1).is_some_and(|second| second.is_any(&["cell"])));
        (!has_prose || (has_card && has_colon)) && !(names_game && (!has_card || words.len() > MAX_CELLS))
    }

    /// Whether a line only names the cells and then the foundations, in the order that a top line has anyway.
    pub(super) fn heads_top_line(tokens: &[Token]) -> bool {
        let home = tokens.iter().position(|token| Section::named_by(token) == Some(Section::Home));
        home.is_some_and(|home| {
            Section::headed_by(&tokens[..home]) == Some(Section::Cells) && Section::headed_by(&tokens[home..]).is_some()
        })
    }

    /// The section that a line is the heading of, if it has one label and nothing else.
    pub(super) fn headed_by(tokens: &[Token]) -> Option<Section> {
        let (label, rest) = tokens.split_first()?;
        Section::named_by(label).filter(|_| label.number().is_none() && rest.iter().all(|token| token.is_any(FILLERS)))
    }
}

/// What a text says under the labels of the cells and of the foundations.
#[derive(Clone, Default)]
pub(super) struct Sections<'a> {
    /// A card or a gap for each cell from the left, if the cells are given.
    pub(super) cells: Option<Vec<Option<Token<'a>>>>,
    /// The number of cells, if a drawing names each.
    pub(super) drawn_cells: Option<usize>,
    /// The number in each line such as `Free cells: 2`.
    pub(super) counted_cells: Vec<Cells>,
    /// What is written of the foundations, if they are given.
    pub(super) home: Option<Vec<Token<'a>>>,
    pub(super) faults: Vec<Fault>,
}

impl<'a> Sections<'a> {
    /// Whether either section has a label.
    pub(super) fn has_any(&self) -> bool {
        self.cells.is_some() || self.home.is_some()
    }

    /// Takes in a line that starts with a label. It may have both sections side by side. The game has so many `cells`.
    pub(super) fn take_labelled(&mut self, tokens: &[Token<'a>], cells: usize) {
        let mut rest = tokens;
        while let [label, tail @ ..] = rest {
            let words = 1 + tail.iter().take_while(|token| token.is_any(FILLERS)).count();
            let end = words + rest[words..].iter().take_while(|token| Section::named_by(token).is_none()).count();
            let content = &rest[words..end];
            if Section::named_by(label) == Some(Section::Home) {
                self.take_foundations(
                    content.iter().copied().filter(|token| !is_name(token) || token.number().is_none()),
                );
            } else {
                // A dash can stand for the colon.
                let has_dash =
                    !rest[words - 1].after.contains(':') && content.len() == cells + 1 && content[0].kind == Kind::Gap;
                let are_called_free = rest[..words].iter().any(|word| word.is_any(&["free", "freecells", "libres"]));
                self.take_labelled_cells(rest[words - 1], are_called_free, &content[usize::from(has_dash)..]);
            }
            rest = &rest[end..];
        }
    }

    pub(super) fn take_under_heading(&mut self, section: Section, heading: Token, tokens: &[Token<'a>]) {
        match section {
            Section::Home => self.take_foundations(tokens.iter().copied()),
            Section::Cells => self.set_cells(heading, tokens.iter().copied().enumerate()),
        }
    }

    pub(super) fn take_foundations(&mut self, tokens: impl IntoIterator<Item = Token<'a>>) {
        self.home.get_or_insert_default().extend(tokens);
    }

    fn take_labelled_cells(&mut self, label: Token, are_called_free: bool, tokens: &[Token<'a>]) {
        if let [only @ Token { kind: Kind::Number(count), .. }] = tokens
            && !is_name(only)
            && (*count > 0 || label.number().is_none())
        {
            self.counted_cells.push(Cells { count: *count, are_called_free });
            return;
        }
        let origin = label.spot.end + 1;
        let is_printed = tokens.iter().all(|token| {
            token.card().is_some() && token.field == 0 && token.spot.end.saturating_sub(origin) % PRINTED_CELL == 0
        });
        let is_in_fields = tokens.first().is_some_and(|first| first.field > label.field);
        let mut placed = Vec::new();
        let own_number = label.number().filter(|_| tokens.len() <= 1);
        let mut next = own_number.map_or(0, |number| number.saturating_sub(1)).min(MAX_CELLS);
        for &token in tokens {
            if is_name(&token) {
                let by_letter =
                    CELL_LETTERS.chars().position(|letter| token.text.eq_ignore_ascii_case(&letter.to_string()));
                next = by_letter.or(token.number().map(|number| number.saturating_sub(1))).unwrap_or(next);
                continue;
            }
            if is_in_fields {
                next = next.max(token.field - label.field - 1);
            } else if is_printed && own_number.is_none() {
                next = next.max(token.spot.start.saturating_sub(origin) / PRINTED_CELL);
            }
            placed.push((next, token));
            next += 1;
        }
        if placed.is_empty() && (!tokens.is_empty() || own_number.is_some()) {
            // "Cell 3:" with nothing after it.
            self.cells.get_or_insert_default();
            return;
        }
        self.set_cells(label, placed);
        // Our drawing names each cell, the empty ones too.
        let is_plural = label.text.ends_with(['s', 'S']);
        if !tokens.is_empty() && is_plural && !label.after.contains(':') && tokens.iter().step_by(2).all(is_name) {
            self.drawn_cells = self.cells.as_ref().map(Vec::len);
        }
    }

    /// Puts each token in the cell of its number, or in the next that is still to be had.
    pub(super) fn set_cells(&mut self, label: Token, tokens: impl IntoIterator<Item = (usize, Token<'a>)>) {
        let cells = self.cells.get_or_insert_default();
        let mut tokens = tokens.into_iter().peekable();
        // Only a line such as "Cell 2: KS" goes on where another left off.
        if tokens.peek().map_or(0, |&(cell, _)| cell) < cells.len() {
            self.faults.push(Fault::RepeatedHeader(label.spot));
        }
        for (cell, token) in tokens {
            cells.resize(cells.len().max(cell), None);
            cells.push((!token.marks_no_card()).then_some(token));
        }
    }
}

/// Whether this names one cell or one foundation, as in `a:KS` or `Cell 2: KS`.
fn is_name(token: &Token) -> bool {
    token.text.len() == 1 && token.kind != Kind::Gap && token.after.starts_with([':', '='])
}

/// The rank at home for each suit, or the first token that does not belong among foundations.
///
/// A foundation is written as its top card, as all of its cards, or as a range such as "clubs A-4".
pub(super) fn foundations<'a>(tokens: &[Token<'a>]) -> Result<[u8; 4], Token<'a>> {
    let mut piles: [Vec<(u8, Token)>; 4] = Default::default();
    let mut last_suit = None;
    for &token in tokens {
        match token.kind {
            Kind::Card(card) => {
                piles[card.suit() as usize].push((card.rank(), token));
                last_suit = Some(card.suit());
            }
            Kind::Zero(suit) => piles[suit as usize].push((0, token)),
            _ if token.marks_no_card() || token.names_a_suit() => {}
            // `S-` is an empty foundation.
            _ if is_name(&token) || (token.after.starts_with('-') && token.is_any(&["c", "s", "d", "h", "t", "p"])) => {
            }
            _ => match last_suit.zip(token.bare_rank()) {
                Some((suit, rank)) => piles[suit as usize].push((rank, token)),
                None => return Err(token),
            },
        }
    }
    let mut ranks = [0; 4];
    for (pile, top) in piles.iter_mut().zip(&mut ranks) {
        let is_whole = (1..).take(pile.len()).all(|due| pile.iter().any(|&(rank, _)| rank == due));
        let is_range = matches!(pile[..], [(ACE, ace), _] if ace.after == "-");
        if let ([_, .., (_, last)], false) = (pile.as_slice(), is_whole || is_range) {
            return Err(*last);
        }
        *top = pile.iter().map(|&(rank, _)| rank).max().unwrap_or(0);
    }
    Ok(ranks)
}
