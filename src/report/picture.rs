//! A board as a picture.

use crate::game::{Board, Card, Place, Suit};
use crate::words::{Face, Voice};

/// Lengths in pixels. A pile is a card and the gap beside it, and a row is what shows of a covered card.
const CARD_WIDTH: usize = 48;
const CARD_HEIGHT: usize = 64;
const GAP: usize = 8;
const PILE_WIDTH: usize = CARD_WIDTH + GAP;
const ROW_HEIGHT: usize = 22;
/// Where the cells and the foundations start, and the columns. Each has a row of names above it.
const CELLS_TOP: usize = ROW_HEIGHT;
const COLUMNS_TOP: usize = CELLS_TOP + CARD_HEIGHT + ROW_HEIGHT + GAP;

impl Board {
    /// The board as an SVG image, with the names that moves give its cells and columns. It has no script or style
    /// sheet, so it can stand in a page or a notebook.
    pub fn picture(&self) -> String {
        let piles = self.rules().columns().max(self.rules().cells() + Suit::ALL.len());
        let covered = self.columns().map(<[Card]>::len).max().unwrap_or(0).saturating_sub(1);
        let (width, height) = (GAP + piles * PILE_WIDTH, COLUMNS_TOP + covered * ROW_HEIGHT + CARD_HEIGHT + GAP);
        let mut drawn = String::new();
        for place in self.places() {
            let (left, top) = match place {
                Place::Cell(cell) => (GAP + usize::from(cell) * PILE_WIDTH, CELLS_TOP),
                Place::Column(column) => (GAP + usize::from(column) * PILE_WIDTH, COLUMNS_TOP),
                Place::Home => continue,
            };
            drawn += &pile(place.name(), self.cards_at(place), left, top);
        }
        for (from_right, suit) in (1..).zip(Suit::ALL.into_iter().rev()) {
            let ace = Card::new(1, suit).map(|ace| ace.text(Voice::default().with_face(Face::Printed)));
            drawn += &pile(
                &ace.unwrap_or_default().replace('A', "h "),
                self.last_home(suit).as_slice(),
                width - from_right * PILE_WIDTH,
                CELLS_TOP,
            );
        }
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="16" text-anchor="middle"><rect width="{width}" height="{height}" rx="8" fill="#1d6b3c"/>{drawn}</svg>"##
        )
    }
}

/// A place under its name, with its cards from the buried one down.
fn pile(name: &str, cards: &[Card], left: usize, top: usize) -> String {
    let outline = |top: usize, fill: &str| {
        format!(
            r##"<rect x="{left}" y="{top}" width="{CARD_WIDTH}" height="{CARD_HEIGHT}" rx="5" fill="{fill}" stroke="#0f3d21"/>"##
        )
    };
    let label = |words: &str, baseline: usize, fill: &str| {
        format!(r#"<text x="{}" y="{baseline}" fill="{fill}">{words}</text>"#, left + CARD_WIDTH / 2)
    };
    let mut drawn = label(name, top - 5, "#d5eadc") + &outline(top, "#185a32");
    for (row, &card) in cards.iter().enumerate() {
        let (top, colour) = (top + row * ROW_HEIGHT, if card.is_red() { "#c01020" } else { "#111" });
        drawn += &outline(top, "#fff");
        drawn += &label(&card.text(Voice::default().with_face(Face::Printed)), top + ROW_HEIGHT - 5, colour);
    }
    drawn
}
