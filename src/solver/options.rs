//! What a caller can ask of the solver.

use std::time::Duration;

use crate::budget::{Budget, DEFAULT_MEMORY, Interrupt};
use crate::engine::strategy::{Technique, Techniques};

/// What to search for, and the [`Budget`] that each position gets. Start from the default and set the fields that
/// matter.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The time for one position; none by default.
    pub time_limit: Option<Duration>,
    /// How many positions the searches for one position may look at; any number by default. Unlike the time limit, it
    /// gives the same result on a busy machine as on an idle one.
    pub position_limit: Option<u64>,
    /// The bytes that the searches may hold; 1 GiB by default.
    pub memory_limit: u64,
    /// Stops the search from another thread.
    pub interrupt: Interrupt,
    /// What comes with the verdict "unsolvable".
    pub evidence: Evidence,
    /// How good a solution is wanted.
    pub aim: Aim,
}

/// How good a [`Solution`](crate::Solution) is wanted. Its length is counted as the board's rules say.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Aim {
    /// The first that is found, however it wanders: the fastest way to a verdict.
    #[default]
    Verdict,
    /// The first that is found, without its needless moves.
    Quick,
    /// A near-shortest one, for some tens of milliseconds. A hard deal of a tighter game than FreeCell can take seconds.
    Short,
    /// One that is proved shortest, or the best so far if a limit stops the search.
    Shortest,
    /// One that keeps few cards in the cells, and not for long. It is some moves longer than a short one.
    Calm,
}

/// What a [`Proof`](crate::Proof) holds. More than the verdict takes up to as long again as the proof.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Evidence {
    /// Nothing more.
    #[default]
    Verdict,
    /// The obstacles to a win, which the text and the report then name, if the limits leave room to find them.
    Obstacles,
    /// The obstacles and a certificate. Making them is free of the time limit; if another limit
    /// stops it, the verdict is "unknown".
    Certificate,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            time_limit: None,
            position_limit: None,
            memory_limit: DEFAULT_MEMORY,
            interrupt: Interrupt::default(),
            evidence: Evidence::default(),
            aim: Aim::default(),
        }
    }
}

impl Options {
    /// A fresh budget with these limits.
    pub fn budget<'a>(&self) -> Budget<'a> {
        let mut budget = Budget::new(self.memory_limit, self.interrupt.clone()).with_time(self.time_limit);
        budget.allow_positions(self.position_limit);
        budget
    }

    pub(crate) fn request(&self) -> Request {
        Request { aim: self.aim, evidence: self.evidence, ..Request::VERDICT }
    }
}

/// What is wanted of one position, apart from the limits.
#[derive(Clone, Copy)]
pub(crate) struct Request {
    pub(crate) aim: Aim,
    pub(crate) evidence: Evidence,
    /// A certificate will be checked and dropped, so it should be small, and need not be easy to read.
    pub(crate) is_only_checked: bool,
    /// The width of the beam that looks for a short solution.
    pub(crate) beam_width: usize,
    /// A win may take a card back from home, if the rules allow that.
    pub(crate) may_take_back: bool,
    /// Those that the strategy may use.
    pub(crate) techniques: Techniques,
}

impl Request {
    pub(crate) const VERDICT: Request = Request {
        aim: Aim::Verdict,
        evidence: Evidence::Verdict,
        is_only_checked: false,
        beam_width: 450,
        may_take_back: true,
        techniques: Techniques::ALL,
    };

    /// For a short solution that is only a means to an end. A pursuit could take far longer than all the rest.
    pub(crate) fn without_pursuit(self) -> Request {
        Request { techniques: self.techniques.without(Technique::Pursuit), ..self }
    }
}
