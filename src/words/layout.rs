//! Drawings of boards, and paragraphs set to a width.

use anstream::adapter::strip_str;
use anstyle::{AnsiColor, Style};

use super::{Voice, labels};
use crate::game::{Board, Card, Place, Position, Rules, Suit};

/// The width of a column of the drawing, with the gap before it.
const COLUMN_WIDTH: usize = 4;

impl Position {
    /// The heading above the board: the deal's number, and the rules that are not FreeCell's.
    pub(crate) fn title(&self, voice: Voice) -> String {
        super::title(self.deal, self.board.rules(), voice.language)
    }

    /// The title, the cells and foundations, then the columns as they lie on the screen. It reads back as a board.
    pub fn text(&self, voice: Voice) -> String {
        voice.drawing(&self.title(voice), &self.board)
    }
}

impl Voice {
    /// The board at some `moment` of a game. It reads back as a board, so its title states any unusual rules too.
    pub(super) fn drawing_at(self, moment: &str, board: &Board) -> String {
        let [title, usual] = [board.rules(), Rules::FREECELL].map(|rules| super::title(None, rules, self.language));
        let title = if title == usual { moment.into() } else { format!("{title}, {}", moment.to_lowercase()) };
        self.drawing(&title, board)
    }

    pub(super) fn drawing(self, title: &str, board: &Board) -> String {
        let card_or = |card: Option<Card>, gap: &str| card.map_or(gap.into(), |card| self.card(card));
        let mut lines = vec![self.bold(title), String::new()];
        let [cells_label, home_label] = labels(self.language);
        if !board.cells().is_empty() {
            let named = |(cell, &card)| format!("{}:{}", Place::Cell(cell), card_or(card, "--"));
            let cells: Vec<_> = (0..).zip(board.cells()).map(named).collect();
            lines.push(format!("{:<7}{}", cells_label, cells.join("  ")));
        }
        let home = Suit::ALL.map(|suit| card_or(Card::new(board.foundation(suit), suit), "--"));
        lines.push(format!("{:<7}{}", home_label, home.join("  ")));
        lines.push(String::new());
        let numbers: String = (1..=board.rules().columns()).map(|number| format!("{number:>COLUMN_WIDTH$}")).collect();
        lines.push(self.paint(Style::new().dimmed(), &numbers));
        for depth in 0..board.columns().map(<[Card]>::len).max().unwrap_or(0) {
            let row = board.columns().map(|column| right_aligned(&card_or(column.get(depth).copied(), "")));
            lines.push(row.collect::<String>().trim_end().to_owned());
        }
        lines.join("\n") + "\n"
    }

    /// A verdict, marked by whether it `wins`, and the paragraphs after it.
    pub(super) fn answer(self, wins: Option<bool>, paragraphs: &[String]) -> String {
        let Some((verdict, rest)) = paragraphs.split_first() else { return String::new() };
        self.paragraph("", &self.marked(wins, verdict)) + &self.paragraphs(rest)
    }

    /// A text in bold: green if it tells of a win, and red if of a loss.
    pub(super) fn marked(self, wins: Option<bool>, text: &str) -> String {
        let colour = wins.map(|wins| if wins { AnsiColor::Green } else { AnsiColor::Red }.into());
        // The end of a card's own colour would end this one too.
        self.paint(Style::new().bold().fg_color(colour), &strip_str(text).to_string())
    }

    pub(super) fn paragraphs(self, texts: &[String]) -> String {
        texts.iter().map(|text| self.paragraph("", text)).collect()
    }

    /// Texts with their labels beside them.
    pub(super) fn rows(self, rows: &[(&str, String)]) -> String {
        let width = rows.iter().map(|(label, _)| label.chars().count() + 2).max().unwrap_or(0);
        rows.iter().map(|(label, text)| self.paragraph(&format!("{label:<width$}"), text)).collect()
    }

    /// A paragraph whose further lines start beneath the end of `lead`.
    pub(super) fn paragraph(self, lead: &str, text: &str) -> String {
        let Some(width) = self.width else { return format!("{lead}{text}\n") };
        let indent = " ".repeat(lead.chars().count());
        let options = textwrap::Options::new(width).word_splitter(textwrap::WordSplitter::NoHyphenation);
        textwrap::fill(text, options.initial_indent(lead).subsequent_indent(&indent)) + "\n"
    }

    pub(super) fn bold(self, text: &str) -> String {
        self.paint(Style::new().bold(), text)
    }
}

/// A card at the right of its column of the drawing. Its colour takes no room.
fn right_aligned(card: &str) -> String {
    " ".repeat(COLUMN_WIDTH - strip_str(card).to_string().chars().count()) + card
}
