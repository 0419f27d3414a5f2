//! What `check` adds to a report.

use serde::Serialize;

use super::{Parts, Report, Word};
use crate::coach::{CatalogEntry, MovesCheck};
use crate::game::Program;
use crate::game::playthrough::Ending;
use crate::text::moves::{Notation, Reading};
use crate::words::{self, Voice};

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(super) struct CheckReport {
    valid: bool,
    won: bool,
    played: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    left_over: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    failed_at: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    wins_with: Vec<ReadingReport>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    legal_with: Vec<ReadingReport>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct ReadingReport {
    #[serde(rename = "for")]
    program: Word<Program>,
    notation: Word<Notation>,
}

impl MovesCheck {
    /// How the game ended, the board there, and the other readings under which its moves win.
    pub fn report(&self, voice: Voice) -> Report {
        let MovesCheck { game, winning, legal, .. } = self;
        let (left_over, refusal) = match &game.ending {
            Ending::Won { left_over } => (Some(*left_over), None),
            Ending::Unfinished => (None, None),
            Ending::Refused(refusal) => (None, Some(refusal)),
        };
        let named = |other: &Reading| ReadingReport { program: Word(other.program), notation: Word(other.notation) };
        let check = CheckReport {
            valid: refusal.is_none(),
            won: game.is_won(),
            played: game.played,
            left_over,
            failed_at: refusal.map(|refusal| refusal.written.number),
            reason: refusal.map(|refusal| words::moves::reason(refusal.reason, &game.board, voice)),
            wins_with: winning.iter().map(named).collect(),
            legal_with: legal.iter().map(named).collect(),
        };
        Report(Parts { check: Some(check), ..Report::new(game.start.deal).with_position(&game.board).0 })
    }
}

impl CatalogEntry {
    /// The report of its check with its `line`, or else the `error` that keeps it from being read.
    pub fn report(&self, voice: Voice) -> Report {
        let report = match &self.check {
            Ok(check) => check.report(voice),
            Err(error) => Report::new(self.deal).with_error(&error.message(voice)),
        };
        Report(Parts { line: Some(self.line), ..report.0 })
    }
}
