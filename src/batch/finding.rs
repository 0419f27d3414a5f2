//! What a batch found out about one deal or board.

use super::contents::Contents;
use super::decision::{Class, Decision};
use super::entry::{Name, Origin};
use crate::game::Board;
use crate::report::Report;
use crate::solver::{FewestCells, Outcome, VerdictKind};
use crate::text::Notation;

/// What became of one deal or board of a batch.
#[derive(Clone, Debug)]
pub struct Finding {
    pub(super) name: Name,
    /// What was asked for.
    pub(super) contents: Contents,
    /// The board and what was decided, or why there was no board.
    pub(super) decided: Result<(Board, Decision), String>,
}

impl Finding {
    /// Which deal or board this is about.
    pub fn name(&self) -> &Name {
        &self.name
    }

    /// How it is counted. That is the kind of its verdict, except that an unreadable board is unknown, and so is a deal
    /// whose fewest cells were asked for and not found.
    pub fn kind(&self) -> VerdictKind {
        self.class().kind()
    }

    /// The starting position, unless it was unreadable.
    pub fn board(&self) -> Option<&Board> {
        self.decided.as_ref().ok().map(|(board, _)| board)
    }

    /// The verdict and the work that it took, unless the board was unreadable.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.decision().map(|decision| &decision.outcome)
    }

    /// What is known of the fewest cells, if they were asked for.
    pub fn fewest_cells(&self) -> Option<FewestCells> {
        self.decision()?.fewest_cells
    }

    /// The JSON object for this finding, with all that the batch asked for.
    pub fn report(&self) -> Report {
        match &self.decided {
            Ok((board, decision)) if self.contents.moves => self.figures().with_moves(board, &decision.outcome.verdict),
            _ => self.figures(),
        }
    }

    /// Adds the moves to `report` as one string, if they were asked for and so was a `notation`.
    pub(super) fn with_notation(&self, report: Report, notation: Option<Notation>) -> Report {
        match (&self.decided, notation.filter(|_| self.contents.moves)) {
            (Ok((board, decision)), Some(notation)) => report.with_notation(board, &decision.outcome.verdict, notation),
            _ => report,
        }
    }

    /// The report without its moves.
    pub(super) fn figures(&self) -> Report {
        let mut report = match &self.name.0 {
            Origin::Deal(deal) => Report::new(Some(*deal)),
            Origin::Board { source, number } => Report::of_batch_board(source, *number),
        };
        let (board, decision) = match &self.decided {
            Ok(decided) => decided,
            Err(cause) => return report.with_error(cause),
        };
        report = report.with_outcome(&decision.outcome).with_guess(board);
        if let Some(fewest) = decision.fewest_cells {
            report = report.with_fewest_cells(fewest);
        }
        if self.contents.ratings {
            report = report.with_difficulty(decision.difficulty);
        }
        if decision.rests_on_checked_proofs() {
            report = report.with_checked_proofs();
        }
        let has_length = self.contents.moves || self.contents.lengths;
        if has_length { report.with_length(&decision.outcome.verdict) } else { report }
    }

    pub(super) fn decision(&self) -> Option<&Decision> {
        self.decided.as_ref().ok().map(|(_, decision)| decision)
    }

    pub(super) fn has_guessed_rules(&self) -> bool {
        self.board().is_some_and(|board| board.candidates.guess().is_some())
    }

    pub(super) fn class(&self) -> Class {
        self.decision().map_or(Class::Unreadable, Decision::class)
    }

    /// Whether a record needs a line for it, because counting it as solved would not tell all that is wanted.
    pub(super) fn needs_a_line(&self) -> bool {
        let is_plainly_solved = |decision: &Decision| decision.class() == Class::Solved && decision.stopped().is_none();
        self.contents.lists_solved || self.name.deal().is_none() || !self.decision().is_some_and(is_plainly_solved)
    }
}
