//! Tells a game as a player would. Each sentence states [facts](crate::coach::facts) and nothing else.

/// Like [`say`], with several ways to say one thing, which are used in turn.
macro_rules! vary {
    ($narrator:expr, [$($english:literal),+ $(,)?], [$($spanish:literal),+ $(,)?] $(,)?) => {{
        let ways = $narrator.voice.language.pick(vec![$(format!($english)),+], vec![$(format!($spanish)),+]);
        $narrator.next_of(concat!($($english),+), ways)
    }};
}

mod frame;
mod steps;

use std::collections::HashMap;
use std::ops::Range;

pub(crate) use self::frame::aces;
use super::Voice;
use crate::coach::explain::{Line, Phase};
use crate::coach::facts::Facts;
use crate::game::{Card, Place};

pub(crate) struct Narration {
    /// Where the aces are.
    pub(crate) opening: String,
    pub(crate) chapters: Vec<Chapter>,
    /// For each step, what is said of it alone.
    pub(crate) steps: Vec<String>,
}

/// The words for a phase.
pub(crate) struct Chapter {
    pub(crate) title: String,
    pub(crate) steps: Range<usize>,
    /// Its steps, with routine ones taken together.
    pub(crate) paragraphs: Vec<(Range<usize>, String)>,
    pub(crate) closing: String,
}

struct Narrator<'a> {
    voice: Voice,
    game: &'a Line,
    /// How often each thing has been said.
    turns: HashMap<&'static str, usize>,
    /// The run that was last pointed out.
    noted_run: &'a [Card],
}

pub(crate) fn narrate(game: &Line, voice: Voice) -> Narration {
    let mut narrator = Narrator::new(game, voice);
    let steps: Vec<String> = game.steps.iter().map(|facts| narrator.step(facts)).collect();
    let chapters = game.phases.iter().map(|phase| narrator.chapter(phase, &steps)).collect();
    Narration { opening: frame::opening(&game.start, voice), chapters, steps }
}

/// What is said of the first step of a game that has one, when the rest is not shown.
pub(crate) fn first_step(game: &Line, voice: Voice) -> String {
    Narrator::new(game, voice).step(&game.steps[0])
}

impl<'a> Narrator<'a> {
    fn new(game: &'a Line, voice: Voice) -> Narrator<'a> {
        Narrator { voice, game, turns: HashMap::new(), noted_run: &[] }
    }

    fn next_of(&mut self, thing: &'static str, mut ways: Vec<String>) -> String {
        let turn = self.turns.entry(thing).or_default();
        *turn += 1;
        ways.swap_remove((*turn - 1) % ways.len())
    }

    fn chapter(&mut self, phase: &'a Phase, told_alone: &[String]) -> Chapter {
        let is_routine = |facts: &Facts| facts.step.to == Place::Home;
        let belong_together =
            |a: &Facts, b: &Facts| is_routine(a) && is_routine(b) && a.step.automatic == b.step.automatic;
        let (mut paragraphs, mut first) = (Vec::new(), phase.steps.start);
        for group in self.game.steps[phase.steps.clone()].chunk_by(belong_together) {
            let text = if group.len() == 1 { told_alone[first].clone() } else { self.cards_home(group, phase.goal) };
            paragraphs.push((first..first + group.len(), text));
            first += group.len();
        }
        Chapter { title: self.title(phase.goal), steps: phase.steps.clone(), paragraphs, closing: self.closing(phase) }
    }
}
