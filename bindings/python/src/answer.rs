//! What the library found. It is put into words or JSON only when Python asks for that.

use freecell::batch::Finding;
use freecell::coach::{Explanation, Hint, MovesCheck, Pick, ProofCheck, Rating, Review};
use freecell::text::Notation;
use freecell::words::Voice;
use freecell::{Named, Outcome, Position, Rules, Step, Verdict};
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};

use crate::board::Board;
use crate::convert::to_json;
use crate::limits::Limits;
use crate::position::position_of;
use crate::{certificate, moves, voice};

/// The large kinds are boxed, since a batch makes millions of answers and each is as large as the largest kind.
pub(crate) enum Found {
    Position(Position),
    Outcome(Position, Outcome),
    Finding(Finding),
    MovesCheck(Box<MovesCheck>),
    ProofCheck(Position, ProofCheck),
    Hint(Box<Hint>),
    Explanation(Box<Explanation>),
    Review(Box<Review>),
    Rating(Box<Rating>),
    Pick(Pick, Rules),
}

#[pyclass(frozen, module = "freecell._native")]
pub(crate) struct Answer {
    found: Found,
    /// The dialect in which its texts name moves.
    notation: Option<Notation>,
}

#[pymethods]
impl Answer {
    /// What the program prints. A finding of a batch is told as `solve` tells its outcome.
    fn text(&self, language: &str) -> PyResult<String> {
        let voice = self.voice(language)?;
        Ok(match &self.found {
            Found::Position(position) => position.text(voice),
            Found::Outcome(position, outcome) => outcome_text(position, outcome, voice),
            Found::Finding(finding) => {
                let (board, outcome) = decided(finding);
                outcome_text(&position_of(finding.name().deal(), board.clone()), outcome, voice)
            }
            Found::MovesCheck(check) => check.text(voice),
            Found::ProofCheck(_, check) => check.text(voice),
            Found::Hint(hint) => hint.text(voice),
            Found::Explanation(explanation) => explanation.text(voice),
            Found::Review(review) => review.text(voice),
            Found::Rating(rating) => rating.text(voice),
            Found::Pick(pick, _) => pick.text(voice),
        })
    }

    /// What the program prints with `--json`.
    fn report(&self, language: &str) -> PyResult<String> {
        let voice = self.voice(language)?;
        Ok(to_json(&match &self.found {
            Found::Position(position) => position.report(),
            Found::Outcome(position, outcome) => outcome.report(position),
            Found::Finding(finding) => finding.report(),
            Found::MovesCheck(check) => check.report(voice),
            Found::ProofCheck(position, check) => check.report(position, voice),
            Found::Hint(hint) => hint.report(voice),
            Found::Explanation(explanation) => explanation.report(voice),
            Found::Review(review) => review.report(voice),
            Found::Rating(rating) => rating.report(),
            Found::Pick(pick, _) => pick.report(),
        }))
    }

    /// The board, where the report leaves it out or is slow to make.
    fn board(&self) -> Option<Board> {
        match &self.found {
            Found::Pick(pick, rules) => Some(Board(pick.deal().board(*rules))),
            _ => self.decided().map(|(board, _)| Board(board.clone())),
        }
    }

    /// The verdict of a search, with no need of the report.
    fn verdict<'py>(&self, py: Python<'py>) -> Option<Bound<'py, PyString>> {
        self.decided().map(|(_, outcome)| PyString::intern(py, outcome.verdict.kind().name()))
    }

    /// The same for the length of its solution.
    fn length(&self) -> Option<usize> {
        if let Verdict::Solved(solution) = &self.decided()?.1.verdict { Some(solution.moves().len()) } else { None }
    }

    /// The moves that it names, each with the card that it goes onto, which a report leaves out. Those of a hint are
    /// the next move, if there is one, and then all that were judged. Those of a review are the losing move and a better one.
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let steps: Vec<Step> = match (&self.found, self.decided()) {
            (_, Some((board, Outcome { verdict: Verdict::Solved(solution), .. }))) => solution.steps(board),
            (Found::Hint(hint), _) => {
                hint.next_step().into_iter().chain(hint.all_moves().map(|(step, _)| step)).cloned().collect()
            }
            (Found::Explanation(explanation), _) => explanation.steps().cloned().collect(),
            (Found::Review(review), _) => {
                review.losing_step().into_iter().chain(review.better_step()).cloned().collect()
            }
            _ => Vec::new(),
        };
        PyTuple::new(py, moves::to_python(py, &steps)?)
    }

    /// The file of the certificate and its size, if one was made.
    fn certificate(&self, py: Python<'_>, limits: &Limits) -> PyResult<Option<(Vec<u8>, certificate::Size)>> {
        let Found::Outcome(_, Outcome { verdict: Verdict::Unsolvable(proof), .. }) = &self.found else {
            return Ok(None);
        };
        let Some(made) = proof.certificate() else { return Ok(None) };
        let bytes = limits.run(py, |budget| certificate::to_bytes(made, budget))??;
        Ok(Some((bytes, certificate::size_of(made))))
    }
}

impl Answer {
    pub(crate) fn new(found: Found, notation: Option<Notation>) -> Answer {
        Answer { found, notation }
    }

    fn decided(&self) -> Option<(&freecell::Board, &Outcome)> {
        match &self.found {
            Found::Outcome(position, outcome) => Some((&position.board, outcome)),
            Found::Finding(finding) => Some(decided(finding)),
            _ => None,
        }
    }

    fn voice(&self, language: &str) -> PyResult<Voice> {
        let voice = voice::in_language(language)?;
        Ok(self.notation.map_or(voice, |notation| voice.with_notation(notation)))
    }
}

pub(crate) fn decided(finding: &Finding) -> (&freecell::Board, &Outcome) {
    finding.board().zip(finding.outcome()).expect("a board is read before it is added to a batch")
}

fn outcome_text(position: &Position, outcome: &Outcome, voice: Voice) -> String {
    let board = &position.board;
    format!("{}\n{}{}", position.text(voice), outcome.text(board, voice), outcome.obstacles_text(board, voice))
}
