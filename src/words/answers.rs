//! The whole text of each answer, as the `freecell` program prints it.

use super::narration::narrate;
use super::{Voice, coach, moves, obstacles};
use crate::coach::explain::Line;
use crate::coach::hint::Judged;
use crate::coach::{Explanation, Hint, MovesCheck, Rating, Review};
use crate::game::{Board, Position, Step};
use crate::solver::{Outcome, Verdict};
use crate::text;

impl Step {
    /// Which cards move, from where, and onto what. It reads back as a move.
    pub fn text(&self, voice: Voice) -> String {
        if self.automatic { super::automatic(std::slice::from_ref(self), voice) } else { super::step(self, voice) }
    }
}

impl Outcome {
    /// The verdict in a sentence or two, with no line end.
    pub fn headline(&self, voice: Voice) -> String {
        super::verdict(self, voice)
    }

    /// The numbered steps from `start`, the board that was solved, and then the verdict.
    pub fn text(&self, start: &Board, voice: Voice) -> String {
        let mut text = String::new();
        if let Verdict::Solved(solution) = &self.verdict {
            let mut number = 0;
            for steps in solution.steps(start).chunk_by(|a, b| a.automatic && b.automatic) {
                text += &if steps[0].automatic {
                    format!("     {}\n", super::automatic(steps, voice))
                } else {
                    number += 1;
                    format!("{number:>3}. {}\n", super::step(&steps[0], voice))
                };
            }
        }
        if !text.is_empty() {
            text.push('\n');
        }
        text + &voice.bold(&self.headline(voice)) + "\n"
    }

    /// What keeps `start` from being won. It is empty unless the verdict has a proof with its obstacles.
    pub fn obstacles_text(&self, start: &Board, voice: Voice) -> String {
        voice.paragraphs(&obstacles::of(start, &self.verdict, voice))
    }
}

impl Explanation {
    /// The board, the narration, and the verdict if there was a search.
    pub fn text(&self, voice: Voice) -> String {
        let verdict = self.outcome.as_ref().map_or(String::new(), |outcome| {
            let headline = voice.answer(&[outcome.headline(voice)]);
            format!("\n{headline}{}", outcome.obstacles_text(&self.position.board, voice))
        });
        format!("{}\n{}{verdict}", self.position.text(voice), narration(&self.line, voice))
    }
}

/// The aces, then each phase under its title.
fn narration(line: &Line, voice: Voice) -> String {
    let told = narrate(line, voice);
    let mut text = voice.paragraph("", &told.opening);
    for chapter in told.chapters {
        text += &format!("\n{}\n", voice.bold(&chapter.title));
        for (steps, paragraph) in chapter.paragraphs {
            let numbers = match &line.steps[steps] {
                [only] if !only.step.automatic => format!("{}.", only.number),
                [first, .., last] if !first.step.automatic => format!("{}-{}.", first.number, last.number),
                _ => String::new(),
            };
            text += &voice.paragraph(&format!("{numbers:>8} "), &paragraph);
        }
        text += &voice.paragraph("  ", &chapter.closing);
    }
    text
}

impl Hint {
    /// The board, whether it can be won, the next move with its reason, and every move if they were judged.
    pub fn text(&self, voice: Voice) -> String {
        let answer = voice.answer(&coach::hint(&self.advice, voice));
        let all = self.all_moves.as_ref().map_or(String::new(), |all| judged_moves(&self.position.board, all, voice));
        format!("{}\n{answer}{all}", self.position.text(voice))
    }
}

/// Each move that differs from those before it, with its mark.
fn judged_moves(board: &Board, all: &[Judged], voice: Voice) -> String {
    let line = |Judged { step, wins, .. }: &Judged| {
        let mark = coach::mark(*wins, voice.language);
        let written = text::moves::write(board, &[step.into()], voice.notation);
        format!("  {mark:<9}{:<6}{}\n", written.trim_end(), super::step(step, voice))
    };
    let lines: Vec<String> = all.iter().filter(|judged| judged.is_distinct).map(line).collect();
    format!("\n{}\n{}", coach::all_moves(lines.len(), voice.language), lines.concat())
}

impl Review {
    /// The board on which the advice can be followed, and then the advice.
    pub fn text(&self, voice: Voice) -> String {
        let board = self.loss().map_or(&self.game.board, |loss| &loss.better.start);
        let title = coach::reviewed(self.lost_at(), voice.language);
        format!("{}\n{}", voice.drawing(&title, board), voice.answer(&coach::review(&self.conclusion, voice)))
    }
}

impl Rating {
    /// The board, and a row for each figure.
    pub fn text(&self, voice: Voice) -> String {
        format!("{}\n{}", self.position.text(voice), voice.rows(&coach::rating(self, voice)))
    }
}

impl MovesCheck {
    /// How the moves end. Unless they win, also the board there and any settings under which they would.
    pub fn text(&self, voice: Voice) -> String {
        let game = &self.game;
        let mut text = if game.is_won() { String::new() } else { Position::from(&game.board).text(voice) + "\n" };
        text += &(moves::ending(game, voice) + "\n");
        text.extend(self.advice(voice).map(|advice| advice + "\n"));
        text
    }
}
