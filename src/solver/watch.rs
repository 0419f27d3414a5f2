//! What happens between two turns of a search: a look at the clock, and a word to the caller.

use std::time::Instant;

use super::options::Options;
use super::outcome::Limit;

/// How far a long search has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The positions looked at so far.
    pub positions: u64,
    /// The bytes that the search holds.
    pub memory: u64,
    /// The position is proved lost, and its [`Evidence`](crate::Evidence) is being gathered.
    pub proved: bool,
    /// The length of the best solution so far.
    pub length: Option<usize>,
    /// No solution has fewer moves than this.
    pub lower_bound: Option<usize>,
}

pub(super) struct Watch<'a> {
    pub(super) options: &'a Options,
    deadline: Option<Instant>,
    tell: &'a mut dyn FnMut(Progress),
    pub(super) progress: Progress,
}

impl<'a> Watch<'a> {
    pub(super) fn start(options: &'a Options, tell: &'a mut dyn FnMut(Progress)) -> Watch<'a> {
        let deadline = options.time_limit.and_then(|limit| Instant::now().checked_add(limit));
        Watch { options, deadline, tell, progress: Progress::default() }
    }

    pub(super) fn lift_time_limit(&mut self) {
        self.deadline = None;
    }

    /// Reports the progress, and says whether a limit ends the search.
    pub(super) fn check(&mut self) -> Result<(), Limit> {
        (self.tell)(self.progress);
        if self.options.interrupt.is_raised() {
            Err(Limit::Interrupted)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Limit::Time)
        } else {
            Ok(())
        }
    }
}
