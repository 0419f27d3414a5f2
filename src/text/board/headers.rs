//! The lines that give the free cells and the foundations.

use super::fault::Fault;
use super::tokens::{Kind, Token};
use crate::game::rules::MAX_CELLS;

const CELLS: &[&str] = &["freecells", "freecell", "cells", "cell", "fc", "free", "reserve", "reserves", "celdas"];
const HOME: &[&str] = &["foundations", "foundation", "founds", "found", "decks", "home", "homecells", "bases"];
/// Words that only lengthen a label, as in "Home cells".
const FILLERS: &[&str] = &["cells", "cell", "piles", "libres"];

/// fc-solve prints this many characters for each cell, all blank for an empty one.
const PRINTED_CELL: usize = 4;

#[derive(Default)]
pub(super) struct Headers<'a> {
    pub(super) cells: Vec<Option<Token<'a>>>,
    pub(super) has_cells: bool,
    /// The number of cells, if the text says it.
    pub(super) cell_count: Option<usize>,
    /// The top card of each foundation, if the text has that header.
    pub(super) home: Option<[Option<Token<'a>>; 4]>,
    pub(super) faults: Vec<Fault>,
}

impl<'a> Headers<'a> {
    /// Takes in a line if it is a header, or both headers side by side.
    pub(super) fn take(&mut self, tokens: &[Token<'a>]) -> bool {
        let is_label = |token: &Token| token.kind == Kind::Word && (token.is_any(CELLS) || token.is_any(HOME));
        let mut rest = &tokens[tokens.iter().take_while(|token| token.kind == Kind::Gap).count()..];
        let is_title = rest.iter().any(|token| token.is_prose() && !is_label(token) && !token.is_any(FILLERS));
        let has_card = rest.iter().any(|token| token.card().is_some());
        let Some(first) = rest.first().filter(|first| is_label(first)) else { return false };
        // The game's name starts many a title.
        let is_name =
            first.is_any(&["freecell"]) || (first.is_any(&["free"]) && rest.len() > 1 && rest[1].is_any(&["cell"]));
        if (is_title && !(has_card && first.after.contains(':'))) || (is_name && (!has_card || rest.len() > MAX_CELLS))
        {
            return false;
        }
        while let [label, tail @ ..] = rest {
            let words = 1 + tail.iter().take_while(|token| token.is_any(FILLERS)).count();
            let end = words + rest[words..].iter().take_while(|token| !is_label(token)).count();
            if label.is_any(HOME) {
                self.take_home(&rest[words..end]);
            } else {
                self.take_cells(rest[words - 1], &rest[words..end]);
            }
            rest = &rest[end..];
        }
        true
    }

    /// Takes in the first line of fc-solve's own drawing: the cells, then four piles such as `H-0`.
    pub(super) fn take_unlabelled(&mut self, tokens: &[Token<'a>]) -> bool {
        let Some((cells, piles)) = tokens.split_last_chunk::<4>() else { return false };
        let is_pile = |token: &Token| matches!(token.kind, Kind::Card(_) | Kind::Zero(_)) && token.text.contains('-');
        if !piles.iter().all(is_pile) || cells.iter().any(is_pile) || cells.iter().any(|cell| cell.card().is_none()) {
            return false;
        }
        self.take_home(piles);
        cells.iter().for_each(|&cell| self.put_in_cell(cell, cell.spot.start / PRINTED_CELL));
        true
    }

    /// Notes the number in a title such as "Deal 1 with 2 free cells".
    pub(super) fn take_title(&mut self, tokens: &[Token]) {
        for words in tokens.windows(3) {
            if let Kind::Number(count) = words[1].kind
                && words[0].is_any(&["with", "con"])
                && words[2].is_any(&["free", "cells", "cell", "freecells", "celdas", "celda"])
            {
                self.cell_count.get_or_insert(count);
            }
        }
    }

    fn take_home(&mut self, tokens: &[Token<'a>]) {
        let piles = self.home.get_or_insert_default();
        for &token in tokens {
            let suit = match token.kind {
                Kind::Card(card) => Some(card.suit()),
                Kind::Zero(suit) => Some(suit),
                Kind::Gap | Kind::Number(0) => continue,
                Kind::Number(_) | Kind::Word => None,
            };
            if suit.is_none_or(|suit| piles[suit as usize].replace(token).is_some()) {
                self.faults.push(Fault::NotAFoundation(token.spot));
            }
        }
    }

    fn take_cells(&mut self, label: Token, tokens: &[Token<'a>]) {
        if let [Token { kind: Kind::Number(count @ 1..), .. }] = tokens {
            self.cell_count = Some(*count);
            return;
        }
        if std::mem::replace(&mut self.has_cells, true) {
            self.faults.push(Fault::RepeatedHeader(label.spot));
        }
        let is_name = |token: &Token| token.text.len() == 1 && token.after.starts_with([':', '=']);
        let origin = label.spot.end + 1;
        let is_printed = tokens.iter().all(|token| {
            token.card().is_some() && token.field == 0 && token.spot.end.saturating_sub(origin) % PRINTED_CELL == 0
        });
        let is_table = tokens.first().is_some_and(|first| first.field > label.field);
        let mut next = self.cells.len();
        for &token in tokens {
            if is_name(&token) && token.kind != Kind::Gap {
                next = token.number().map_or_else(|| named_cell(token.text), |number| number.saturating_sub(1));
                continue;
            }
            if is_table {
                next = next.max(token.field - label.field - 1);
            } else if is_printed {
                next = next.max((token.spot.start.saturating_sub(origin)) / PRINTED_CELL);
            }
            self.put_in_cell(token, next);
            next += 1;
        }
        // Our drawing names each cell, the empty ones too.
        if !tokens.is_empty() && !label.after.contains(':') && tokens.iter().step_by(2).all(is_name) {
            self.cell_count = Some(self.cells.len());
        }
    }

    fn put_in_cell(&mut self, token: Token<'a>, cell: usize) {
        self.cells.resize(self.cells.len().max(cell), None);
        self.cells.push((!matches!(token.kind, Kind::Gap | Kind::Number(0))).then_some(token));
    }
}

/// `h` is for home, so no cell has that name.
fn named_cell(name: &str) -> usize {
    "abcdefgijk".find(&name.to_ascii_lowercase()).unwrap_or_default()
}
