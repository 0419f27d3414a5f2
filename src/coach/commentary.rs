//! All that a narration tells of a line.

use super::conclusion::Loss;
use super::line::Line;
use super::phases::{self, Phase};
use super::remarks::{self, Remark};

pub(crate) struct Commentary<'a> {
    pub(crate) line: &'a Line,
    pub(crate) phases: Vec<Phase>,
    /// What a teacher would point out, each with the index of its step.
    pub(crate) remarks: Vec<(usize, Remark)>,
}

impl Commentary<'_> {
    /// What can be said with no search.
    pub(crate) fn of(line: &Line) -> Commentary<'_> {
        Commentary { line, phases: phases::cut(line), remarks: remarks::of(line) }
    }

    /// Adds a remark on the move that lost the game, if one did.
    pub(crate) fn with_blame(mut self, loss: Option<&Loss>) -> Self {
        self.remarks.extend(loss.map(|loss| (loss.index, Remark::Loss(Box::new(loss.clone())))));
        self
    }

    pub(crate) fn remarks_on(&self, index: usize) -> impl Iterator<Item = &Remark> {
        self.remarks.iter().filter(move |(step, _)| *step == index).map(|(_, remark)| remark)
    }
}
