//! Boards and solutions as a player sees them.

use std::io::IsTerminal;

use anstream::ColorChoice;
use anstyle::{AnsiColor, Style};

use crate::game::playthrough::Playthrough;
use crate::{Board, Card, Deal, Outcome, Place, Suit, Verdict, words};

/// The width of a column of the drawing, with the gap before it.
const SLOT: usize = 4;

/// How much standard output can show.
#[derive(Clone, Copy)]
pub(super) struct Look {
    symbols: bool,
    colour: bool,
}

impl Look {
    pub(super) fn of_stdout() -> Look {
        let stdout = std::io::stdout();
        Look { symbols: stdout.is_terminal(), colour: anstream::AutoStream::choice(&stdout) != ColorChoice::Never }
    }

    /// The title, the cells and foundations, then the columns as they lie on the screen.
    pub(super) fn board(self, deal: Option<Deal>, board: &Board) -> String {
        let mut lines = vec![self.paint(Style::new().bold(), &words::title(deal, board.rules())), String::new()];
        if !board.cells().is_empty() {
            let named = |(cell, &card)| format!("{}:{}", Place::Cell(cell), self.slot(card, "--"));
            let cells: Vec<_> = (0..).zip(board.cells()).map(named).collect();
            lines.push(format!("{:<7}{}", words::CELLS, cells.join("  ")));
        }
        let home = Suit::ALL.map(|suit| self.slot(Card::new(board.foundation(suit), suit), "--"));
        lines.push(format!("{:<7}{}", words::HOME, home.join("  ")));
        lines.push(String::new());
        let numbers: String = (1..=board.rules().columns()).map(|number| format!("{number:>SLOT$}")).collect();
        lines.push(self.paint(Style::new().dimmed(), &numbers));
        for depth in 0..board.columns().map(<[Card]>::len).max().unwrap_or(0) {
            let slots = board.columns().map(|column| format!("  {}", self.slot(column.get(depth).copied(), "  ")));
            lines.push(slots.collect::<String>().trim_end().to_owned());
        }
        lines.join("\n") + "\n"
    }

    /// The numbered steps, if there are any, and the verdict.
    pub(super) fn outcome(self, start: &Board, outcome: &Outcome) -> String {
        let mut text = String::new();
        if let Verdict::Solved(solution) = &outcome.verdict {
            let mut number = 0;
            for steps in solution.steps(start).chunk_by(|a, b| a.automatic && b.automatic) {
                text += &if steps[0].automatic {
                    format!("     {}\n", words::automatic(steps, |card| self.card(card)))
                } else {
                    number += 1;
                    format!("{number:>3}. {}\n", words::step(&steps[0], |card| self.card(card)))
                };
            }
        }
        if !text.is_empty() {
            text.push('\n');
        }
        text + &self.paint(Style::new().bold(), &words::verdict(outcome)) + "\n"
    }

    /// What keeps `board` from being won, if the verdict tells.
    pub(super) fn obstacles(self, board: &Board, verdict: &Verdict) -> String {
        let Verdict::Unsolvable(proof) = verdict else { return String::new() };
        let told = proof.obstacles().map(|known| words::obstacles::sentences(board, known, |card| self.card(card)));
        told.into_iter().flatten().map(|sentence| sentence + "\n").collect()
    }

    /// How written moves end and, unless they win, the board there.
    pub(super) fn ending(self, game: &Playthrough) -> String {
        let board = if game.is_won() { String::new() } else { self.board(None, &game.board) + "\n" };
        board + &words::moves::ending(game, |card| self.card(card)) + "\n"
    }

    fn slot(self, card: Option<Card>, empty: &str) -> String {
        card.map_or(empty.into(), |card| self.card(card))
    }

    fn card(self, card: Card) -> String {
        let suit = match card.suit() {
            suit if !self.symbols => suit.letter(),
            Suit::Clubs => '♣',
            Suit::Spades => '♠',
            Suit::Diamonds => '♦',
            Suit::Hearts => '♥',
        };
        // Black cards keep the terminal's own colour, which shows on any background.
        let style = if card.is_red() { AnsiColor::Red.on_default() } else { Style::new() };
        self.paint(style, &format!("{}{suit}", crate::card::rank_letter(card.rank())))
    }

    fn paint(self, style: Style, text: &str) -> String {
        if self.colour { format!("{style}{text}{style:#}") } else { text.into() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_terminal_gets_symbols_with_or_without_colour() {
        let ace = Card::new(1, Suit::Hearts).unwrap();
        assert_eq!(Look { symbols: true, colour: true }.card(ace), "\x1b[31mA♥\x1b[0m");
        assert_eq!(Look { symbols: true, colour: false }.card(ace), "A♥");
    }
}
