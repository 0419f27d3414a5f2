//! What is said about certificates.

use super::{Language, counted, stop};
use crate::budget::Limit;
use crate::proof::{Certificate, CheckError, Checked};
use crate::solver::Verdict;

/// What `check` makes of a certificate.
pub(crate) enum Judgement {
    Holds(Checked),
    /// With the reason, as part of a sentence.
    Fails(String),
    Stopped(Limit),
}

pub(crate) fn judgement(judgement: &Judgement) -> String {
    match judgement {
        Judgement::Holds(checked) => {
            format!("The proof holds: no way of playing wins ({} checked).", counted(checked.states, "state"))
        }
        Judgement::Fails(reason) => format!("The proof fails: {reason}."),
        Judgement::Stopped(Limit::Interrupted) => "Unknown: the check was interrupted.".into(),
        Judgement::Stopped(limit) => format!("Unknown: {}.", stop(*limit, Language::English)),
    }
}

/// Why the checker refused, and the option that would help.
pub(crate) fn refusal(error: &CheckError) -> String {
    match error {
        CheckError::OtherRules { certificate, position } if certificate.cells() != position.cells() => {
            format!("{error} (try --cells {})", certificate.cells())
        }
        _ => error.to_string(),
    }
}

pub(crate) fn written(certificate: &Certificate, file: &str) -> String {
    format!("The certificate ({}) is in {file}.", counted(certificate.states() as u64, "state"))
}

pub(crate) fn not_written(verdict: &Verdict, file: &str) -> String {
    let why = if matches!(verdict, Verdict::Solved(_)) { "the position can be won" } else { "the verdict is unknown" };
    format!("No certificate was written to {file}: {why}.")
}
