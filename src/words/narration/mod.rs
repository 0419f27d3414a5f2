//! Tells a game as a player would: by its plans. Each sentence states what the [coach](crate::coach) has derived.

mod frame;
mod lesson;
mod remarks;
mod steps;

use std::ops::Range;

pub(crate) use self::frame::aces;
use self::steps::MOST_LISTED;
use super::phrases::Gains;
use super::{Voice, say};
use crate::coach::commentary::Commentary;
use crate::coach::facts::{Gain, Purpose};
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
    /// Whether the board is worth drawing again before it.
    pub(crate) needs_drawing: bool,
    pub(crate) title: String,
    pub(crate) plan: String,
    pub(crate) steps: Range<usize>,
    /// Its steps, each with the moves home after it. A paragraph with no steps is about a move that was not played.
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

/// What the first step of a win gains, and what that leads to, in a few sentences.
pub(crate) fn first_plan(win: &Line, voice: Voice) -> String {
    let narrator = Narrator { voice, line: win, commentary: &Commentary::of(win) };
    let (language, phase, first) = (voice.language, Phase::first_plan(win), &win.steps[0]);
    let gain = that_gain(win, voice);
    let is_said = match (phase.goal, first.purpose) {
        (Goal::DigOut(card), Some(Purpose { gain, .. })) => gain == Gain::Home(card),
        (Goal::DigOut(_), None) => false,
        (Goal::EmptyColumn(column), _) => column == first.step.from,
        _ => true,
    };
    // With the rule for its run, a hint has no words left for the plan.
    let aim = (!is_said).then(|| say!(language, "the next aim is to {}", "el objetivo es {}", narrator.goal(&phase)));
    voice.sentences(gain.into_iter().chain(narrator.room(first).or(aim)))
}

/// "That uncovers AC, which can go home", of the first step of a win.
pub(crate) fn that_gain(win: &Line, voice: Voice) -> Option<String> {
    let (language, gain) = (voice.language, voice.language.that(&voice.gain(win, 0, Gains::Any)?));
    Some(match win.steps[0].purpose {
        Some(Purpose { gain: Gain::Home(card), in_the_way: 0 })
            if win.boards[1].next_home(card.suit()) == Some(card) =>
        {
            say!(language, "{gain}, which can go home", "{gain}, que ya puede subir")
        }
        _ => gain,
    })
}

impl Narrator<'_> {
    fn chapter(&self, phase: &Phase) -> Chapter {
        let before = self.commentary.phases.iter().find(|before| before.steps.end == phase.steps.start);
        let detours =
            |before: &Phase| self.line.steps[before.steps.clone()].iter().filter(|facts| !facts.goes_home()).count();
        // One detour is easy to keep in mind.
        let has_changed = before.is_some_and(|before| detours(before) > 1 || before.steps.len() > MOST_LISTED);
        Chapter {
            needs_drawing: has_changed && phase.goal != Goal::Finish,
            title: self.voice.language.heading(&self.goal(phase)),
            plan: self.plan(phase),
            steps: phase.steps.clone(),
            paragraphs: self.paragraphs(phase),
            closing: self.closing(phase),
        }
    }
}
