//! Boards and solutions as a player sees them.

use std::io::IsTerminal;

use anstream::ColorChoice;
use anstyle::Style;

use super::language;
use crate::coach::explain::Explanation;
use crate::coach::hint::Judged;
use crate::game::playthrough::Playthrough;
use crate::game::{Board, Card, Deal, Place, Suit};
use crate::solver::{Outcome, Verdict};
use crate::text::moves::{self, Notation};
use crate::words::{self, Face, Voice};

/// The width of a column of the drawing, with the gap before it.
const SLOT: usize = 4;
/// Longer lines of prose are hard to read, however wide the terminal.
const WIDEST_PROSE: usize = 100;

/// How much standard output can show.
#[derive(Clone, Copy)]
pub(super) struct Look {
    pub(super) voice: Voice,
    /// Where prose is wrapped. A pipe gets each paragraph on one line.
    width: Option<usize>,
}

impl Look {
    pub(super) fn of_stdout() -> Look {
        let stdout = std::io::stdout();
        let face = if stdout.is_terminal() { Face::Symbols } else { Face::Letters };
        let colour = anstream::AutoStream::choice(&stdout) != ColorChoice::Never;
        let width = stdout.is_terminal().then(|| textwrap::termwidth().min(WIDEST_PROSE));
        Look { voice: Voice { language: language::current(), face, colour }, width }
    }

    pub(super) fn board(self, deal: Option<Deal>, board: &Board) -> String {
        self.titled_board(&words::title(deal, board.rules(), self.voice.language), board)
    }

    /// The title, the cells and foundations, then the columns as they lie on the screen.
    pub(super) fn titled_board(self, title: &str, board: &Board) -> String {
        let mut lines = vec![self.bold(title), String::new()];
        let [cells_label, home_label] = words::labels(self.voice.language);
        if !board.cells().is_empty() {
            let named = |(cell, &card)| format!("{}:{}", Place::Cell(cell), self.slot(card, "--"));
            let cells: Vec<_> = (0..).zip(board.cells()).map(named).collect();
            lines.push(format!("{:<7}{}", cells_label, cells.join("  ")));
        }
        let home = Suit::ALL.map(|suit| self.slot(Card::new(board.foundation(suit), suit), "--"));
        lines.push(format!("{:<7}{}", home_label, home.join("  ")));
        lines.push(String::new());
        let numbers: String = (1..=board.rules().columns()).map(|number| format!("{number:>SLOT$}")).collect();
        lines.push(self.voice.paint(Style::new().dimmed(), &numbers));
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
                    format!("     {}\n", words::automatic(steps, self.voice))
                } else {
                    number += 1;
                    format!("{number:>3}. {}\n", words::step(&steps[0], self.voice))
                };
            }
        }
        if !text.is_empty() {
            text.push('\n');
        }
        text + &self.bold(&words::verdict(outcome, self.voice.language)) + "\n"
    }

    /// What keeps `board` from being won, if the verdict tells.
    pub(super) fn obstacles(self, board: &Board, verdict: &Verdict) -> String {
        words::obstacles::of(board, verdict, self.voice).iter().map(|sentence| self.prose("", sentence)).collect()
    }

    /// How written moves end and, unless they win, the board there.
    pub(super) fn ending(self, game: &Playthrough) -> String {
        let board = if game.is_won() { String::new() } else { self.board(None, &game.board) + "\n" };
        board + &words::moves::ending(game, self.voice) + "\n"
    }

    /// The aces, then each phase under its title.
    pub(super) fn narration(self, game: &Explanation) -> String {
        let told = words::narration::narrate(game, self.voice);
        let mut text = self.prose("", &told.opening);
        for chapter in told.chapters {
            text += &format!("\n{}\n", self.bold(&chapter.title));
            for (steps, paragraph) in chapter.paragraphs {
                let (first, last) = (&game.steps[steps.start], &game.steps[steps.end - 1]);
                let numbers = match steps.len() {
                    _ if first.step.automatic => String::new(),
                    1 => format!("{}.", first.number),
                    _ => format!("{}-{}.", first.number, last.number),
                };
                text += &self.prose(&format!("{numbers:>8} "), &paragraph);
            }
            text += &self.prose("  ", &chapter.closing);
        }
        text
    }

    /// A verdict in bold, and the paragraphs after it.
    pub(super) fn answer(self, paragraphs: &[String]) -> String {
        let styled =
            paragraphs.iter().enumerate().map(|(index, text)| if index == 0 { self.bold(text) } else { text.clone() });
        styled.map(|text| self.prose("", &text)).collect()
    }

    /// Each move that differs from those before it, with its mark.
    pub(super) fn judged_moves(self, board: &Board, all: &[Judged], notation: Notation) -> String {
        let line = |Judged { step, wins, .. }: &Judged| {
            let (mark, written) =
                (words::coach::mark(*wins, self.voice.language), moves::write(board, &[step.into()], notation));
            format!("  {mark:<9}{:<6}{}\n", written.trim_end(), words::step(step, self.voice))
        };
        let lines: Vec<String> = all.iter().filter(|judged| judged.is_distinct).map(line).collect();
        format!("\n{}\n{}", words::coach::all_moves(lines.len(), self.voice.language), lines.concat())
    }

    /// Texts with their labels beside them.
    pub(super) fn rows(self, rows: &[(&str, String)]) -> String {
        let width = rows.iter().map(|(label, _)| label.chars().count() + 2).max().unwrap_or(0);
        rows.iter().map(|(label, text)| self.prose(&format!("{label:<width$}"), text)).collect()
    }

    /// A paragraph whose further lines start beneath the end of `lead`.
    fn prose(self, lead: &str, text: &str) -> String {
        let Some(width) = self.width else { return format!("{lead}{text}\n") };
        let indent = " ".repeat(lead.chars().count());
        let options = textwrap::Options::new(width).word_splitter(textwrap::WordSplitter::NoHyphenation);
        textwrap::fill(text, options.initial_indent(lead).subsequent_indent(&indent)) + "\n"
    }

    fn slot(self, card: Option<Card>, empty: &str) -> String {
        card.map_or(empty.into(), |card| self.voice.card(card))
    }

    fn bold(self, text: &str) -> String {
        self.voice.paint(Style::new().bold(), text)
    }
}
