//! What is said about certificates.

use super::{Language, Setting, Voice, counted, stop};
use crate::budget::Limit;
use crate::coach::ProofCheck;
use crate::proof::CheckError;

impl ProofCheck {
    /// Whether the proof holds and, if not, why. It is in English, whatever the language of the voice.
    pub fn text(&self, voice: Voice) -> String {
        let voice = Voice { language: Language::English, ..voice };
        match self {
            ProofCheck::Holds(checked) => {
                format!("The proof holds: no way of playing wins ({} checked).\n", counted(checked.states, "state"))
            }
            ProofCheck::Unreadable(error) => format!("The proof fails: {error}.\n"),
            ProofCheck::Refused(error) => format!("The proof fails: {}.\n", refusal(error, voice)),
            ProofCheck::Stopped(Limit::Interrupted) => "Unknown: the check was interrupted.\n".into(),
            ProofCheck::Stopped(limit) => format!("Unknown: {}.\n", stop(*limit, voice)),
        }
    }
}

/// Why the checker refused, and the setting that would help.
pub(crate) fn refusal(error: &CheckError, voice: Voice) -> String {
    match error {
        CheckError::OtherRules { certificate, position } if certificate.cells() != position.cells() => {
            format!("{error} (try {} {})", voice.setting(Setting::Cells), certificate.cells())
        }
        _ => error.to_string(),
    }
}
