//! Why a certificate was not confirmed.

use std::fmt;

use crate::budget::Limit;
use crate::game::{Card, Named, Rules};
use crate::proof::certificate::{CardSet, Lies};

/// Why a certificate was not confirmed. None of these says that the position can be won.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CheckError {
    /// It is for other rules than those of the position.
    #[error("the certificate is for other rules: {}", differences(*certificate, *position))]
    OtherRules {
        /// The rules of the certificate.
        certificate: Rules,
        /// The rules of the position.
        position: Rules,
    },
    /// It is for another position.
    #[error("the certificate is for another position")]
    OtherPosition,
    /// It is about this position, but is no proof.
    #[error("the certificate has a flaw: {0}")]
    Flaw(Flaw),
    /// A limit stopped the check before it could tell.
    #[error("the check {}", stopped(*.0))]
    Stopped(Limit),
}

/// Where and why a certificate is no proof. It prints as part of a sentence.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct Flaw(pub(crate) Fault);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Fault {
    #[error("it has {0} games, and must have 1 to {most}", most = crate::proof::certificate::MAX_GAMES)]
    Games(usize),
    #[error("game {0} is not allowed: {1}")]
    Game(usize, &'static str),
    #[error("{0} is not allowed: {1}")]
    Layer(LayerName, &'static str),
    #[error("state {number} of {0} is impossible: {2}", number = .1 + 1)]
    State(LayerName, usize, &'static str),
    #[error("the start is not covered")]
    Start,
    #[error("in the region of state {number} of {0}, moving {2} leads to a state that is not covered", number = .1 + 1)]
    Escape(LayerName, usize, Exit),
    #[error("{0} is listed as dead, but moving {1} can lead to a layer that is not")]
    Alive(LayerName, Card),
}

/// The stuck cards and the cards at home. It prints as the line of a layer in the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct LayerName(pub(super) CardSet, pub(super) CardSet);

impl fmt::Display for LayerName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"layer {:x} {:x}\"", self.0, self.1)
    }
}

/// A move that leaves its layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Exit {
    pub(crate) card: Card,
    /// `None` for home.
    pub(super) to: Option<Lies>,
}

impl fmt::Display for Exit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let destination = match self.to {
            None => "home",
            Some(Lies::InCell) => "to a cell",
            Some(Lies::AtBase) => "to an empty column",
            Some(Lies::OnSomeParent | Lies::On(_)) => "onto a parent",
        };
        write!(f, "{} {destination}", self.card)
    }
}

impl From<Fault> for CheckError {
    fn from(fault: Fault) -> CheckError {
        CheckError::Flaw(Flaw(fault))
    }
}

impl From<Limit> for CheckError {
    fn from(limit: Limit) -> CheckError {
        CheckError::Stopped(limit)
    }
}

fn stopped(limit: Limit) -> &'static str {
    match limit {
        Limit::Time => "reached the time limit",
        Limit::Memory => "reached the memory limit",
        Limit::Positions => "reached the limit on positions",
        Limit::Interrupted | Limit::Autoplay | Limit::Defect => "was interrupted",
    }
}

fn differences(certificate: Rules, position: Rules) -> String {
    let settings = |rules: Rules| {
        [
            ("cells", rules.cells().to_string()),
            ("columns", rules.columns().to_string()),
            ("ranks", rules.top_rank().to_string()),
            ("build", rules.build().name().to_owned()),
            ("fill", rules.fill().name().to_owned()),
            ("runs", rules.runs().name().to_owned()),
        ]
    };
    let pairs = settings(certificate).into_iter().zip(settings(position)).filter(|(its, ours)| its != ours);
    pairs.map(|((what, its), (_, ours))| format!("{what} {its}, not {ours}")).collect::<Vec<_>>().join("; ")
}
