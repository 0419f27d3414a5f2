//! The whole text of a solution, a narration and a check, as the `freecell` program prints it.

use super::narration::{Narration, narrate};
use super::{Voice, kpat, moves, obstacles, proviso, review, say};
use crate::coach::line::Line;
use crate::coach::{Explanation, MovesCheck};
use crate::game::{Board, Card, Place, Position, Step};
use crate::solver::{Outcome, Verdict};

/// So many moves home fit on one line of a terminal.
const CARDS_A_LINE: usize = 10;

impl Card {
    /// The card as the voice writes it.
    pub fn text(self, voice: Voice) -> String {
        voice.card(self)
    }
}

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
        let (steps, wins) = match &self.verdict {
            Verdict::Solved(solution) => (numbered_steps(&solution.steps(start), voice), Some(true)),
            Verdict::Unsolvable(_) => (String::new(), Some(false)),
            Verdict::Unknown(_) => (String::new(), None),
        };
        let gap = if steps.is_empty() { "" } else { "\n" };
        // The reader of moves passes over the line of the verdict, so all of it is on that line.
        let guess = kpat::guess(start, voice).map_or(String::new(), |guess| format!(" {guess}"));
        format!("{steps}{gap}{}{guess}\n", voice.marked(wins, &self.headline(voice)))
    }

    /// What keeps `start` from being won. It is empty unless the verdict has a proof with its obstacles.
    pub fn obstacles_text(&self, start: &Board, voice: Voice) -> String {
        voice.paragraphs(&obstacles::of(start, &self.verdict, voice))
    }
}

fn numbered_steps(steps: &[Step], voice: Voice) -> String {
    let width = if voice.groups_moves_home { "100-109".len() } else { "100".len() };
    let belong_together = |a: &Step, b: &Step| {
        let both_go_home = a.to == Place::Home && b.to == Place::Home;
        both_go_home && a.automatic == b.automatic && (a.automatic || voice.groups_moves_home)
    };
    let mut text = String::with_capacity(64 * steps.len());
    let mut played = 0;
    for group in steps.chunk_by(belong_together) {
        if group[0].automatic {
            text += &format!("{:width$}  {}\n", "", super::automatic(group, voice));
            continue;
        }
        for line in group.chunks(CARDS_A_LINE) {
            if let [step] = line {
                let mut digits = itoa::Buffer::new();
                let number = digits.format(played + 1);
                text.extend(std::iter::repeat_n(' ', width.saturating_sub(number.len())));
                text.extend([number, ". "]);
                super::write_step(step, voice, &mut text);
                text.push('\n');
            } else {
                let numbers = format!("{}-{}", played + 1, played + line.len());
                text += &format!("{numbers:>width$}. {}\n", moves_home(line, voice));
            }
            played += line.len();
        }
    }
    text
}

/// The reader of moves knows these words.
fn moves_home(steps: &[Step], voice: Voice) -> String {
    let cards: Vec<Card> = steps.iter().map(|step| step.cards[0]).collect();
    say!(voice.language, "Move {} to the foundations", "Mueve {} a las bases", voice.run(&cards))
}

impl Explanation {
    /// The board, the narration, and the verdict if there was a search.
    pub fn text(&self, voice: Voice) -> String {
        let told = narration(&self.line, narrate(&self.commentary(), voice), voice);
        let verdict = self.verdict_paragraphs(voice);
        let gap = if verdict.is_empty() { "" } else { "\n" };
        format!("{}\n{told}{gap}{}", self.position.text(voice), voice.answer(self.wins(), &verdict))
    }

    pub(crate) fn verdict_paragraphs(&self, voice: Voice) -> Vec<String> {
        let mut paragraphs = Vec::new();
        if let Some(outcome) = &self.outcome {
            paragraphs.push(outcome.headline(voice));
            paragraphs.extend(obstacles::of(&self.position.board, &outcome.verdict, voice));
        }
        paragraphs.extend(self.conclusion.iter().map(|conclusion| review::verdict(conclusion, voice)));
        paragraphs.extend(proviso(self.assumes_cards_stay_home, voice.language));
        paragraphs.extend(kpat::guess(&self.position.board, voice));
        paragraphs
    }
}

/// The aces, each phase under its board and its title, and the lesson.
fn narration(line: &Line, told: Narration, voice: Voice) -> String {
    const INDENT: &str = "  ";
    let mut text = voice.paragraph("", &told.opening);
    let aside = |words: &str| if words.is_empty() { String::new() } else { voice.paragraph(INDENT, words) };
    for chapter in told.chapters {
        if chapter.needs_drawing {
            let (first, language) = (chapter.steps.start, voice.language);
            let title = say!(language, "After move {}", "Tras el movimiento {}", line.steps[first - 1].number);
            text += &format!("\n{}", voice.drawing_at(&title, &line.boards[first]));
        }
        text += &format!("\n{}\n{}", voice.bold(&chapter.title), aside(&chapter.plan));
        for (steps, paragraph) in chapter.paragraphs {
            let mut numbers = line.steps[steps].iter().filter(|facts| !facts.step.automatic).map(|facts| facts.number);
            let numbers = match (numbers.next(), numbers.next_back()) {
                (Some(first), Some(last)) => format!("{first}-{last}."),
                (Some(only), None) => format!("{only}."),
                (None, _) => String::new(),
            };
            text += &voice.paragraph(&format!("{numbers:>8} "), &paragraph);
        }
        text += &aside(&chapter.closing);
    }
    text.extend(
        told.lesson.map(|lesson| format!("\n{}\n{}", voice.bold(voice.language.lesson_title()), aside(&lesson))),
    );
    text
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
