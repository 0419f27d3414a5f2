//! Tells a game as a player would: by its plans. Each sentence states what the [coach](crate::coach) has derived.

mod frame;
mod lesson;
mod remarks;
mod steps;

use std::ops::Range;

pub(crate) use self::frame::aces;
use super::{Voice, say};
use crate::coach::commentary::Commentary;
use crate::coach::line::Line;
use crate::coach::phases::{Goal, Phase};

pub(crate) struct Narration {
    /// Where the aces are.
    pub(crate) opening: String,
    pub(crate) chapters: Vec<Chapter>,
    /// For each step, what is said of it alone.
    pub(crate) steps: Vec<String>,
    pub(crate) lesson: Option<String>,
}

/// The words for a phase. Its plan and its closing may be empty.
pub(crate) struct Chapter {
    pub(crate) title: String,
    pub(crate) plan: String,
    pub(crate) steps: Range<usize>,
    /// Its steps, a few at a time. A paragraph with no steps is about a move that was not played.
    pub(crate) paragraphs: Vec<(Range<usize>, String)>,
    pub(crate) closing: String,
}

#[derive(Clone, Copy)]
struct Narrator<'a> {
    voice: Voice,
    line: &'a Line,
    commentary: &'a Commentary<'a>,
}

pub(crate) fn narrate(commentary: &Commentary, voice: Voice) -> Narration {
    let line = commentary.line;
    let narrator = Narrator { voice, line, commentary };
    Narration {
        opening: frame::opening(line.start(), voice),
        chapters: commentary.phases.iter().map(|phase| narrator.chapter(phase)).collect(),
        steps: (0..line.steps.len()).map(|index| narrator.step(index)).collect(),
        lesson: narrator.lesson(),
    }
}

/// What is said of the first step of a line that has one.
pub(crate) fn first_step(line: &Line, voice: Voice) -> String {
    Narrator { voice, line, commentary: &Commentary::of(line) }.step(0)
}

/// The small plan that the first step of a win starts, in one paragraph.
pub(crate) fn first_plan(win: &Line, voice: Voice) -> String {
    let narrator = Narrator { voice, line: win, commentary: &Commentary::of(win) };
    let phase = Phase::first_plan(win);
    let aim = (!matches!(phase.goal, Goal::PlayFreeCards | Goal::Finish))
        .then(|| voice.sentences([say!(voice.language, "the plan is to {}", "el plan es {}", narrator.goal(&phase))]));
    let moves = narrator.paragraphs(&phase).into_iter().map(|(_, text)| text);
    let parts = aim.into_iter().chain([narrator.plan(&phase)]).chain(moves);
    parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
}

impl Narrator<'_> {
    fn chapter(&self, phase: &Phase) -> Chapter {
        Chapter {
            title: self.voice.language.heading(&self.goal(phase)),
            plan: self.plan(phase),
            steps: phase.steps.clone(),
            paragraphs: self.paragraphs(phase),
            closing: self.closing(phase),
        }
    }
}
