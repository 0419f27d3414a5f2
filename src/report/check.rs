//! What `check` adds to a report.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Report, Word};
use crate::game::Program;
use crate::game::playthrough::{Ending, Playthrough};
use crate::text::moves::{Notation, Reading};
use crate::words::{self, Voice};

#[derive(Serialize, JsonSchema)]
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
}

#[derive(Serialize, JsonSchema)]
struct ReadingReport {
    #[serde(rename = "for")]
    program: Word<Program>,
    notation: Word<Notation>,
}

impl Report {
    /// Adds how a game ended, and the other readings under which its moves win.
    pub(crate) fn with_check(self, game: &Playthrough, winning: &[Reading], voice: Voice) -> Report {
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
        };
        Report { check: Some(check), ..self }
    }
}
