//! What a batch found out about one deal or board, and how that is written.

use super::contents::Contents;
use super::decision::{Class, Decision};
use super::entry::{Name, Origin};
use crate::game::{Board, Named};
use crate::report::Report;
use crate::solver::{FewestCells, Outcome, Verdict, VerdictKind};
use crate::text::{Notation, moves};
use crate::words::{self, Language, Voice};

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
        if self.contents.moves {
            report.with_moves(board, &decision.outcome.verdict)
        } else if self.contents.lengths {
            report.with_length(&decision.outcome.verdict)
        } else {
            report
        }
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

    /// An unreadable board has no text.
    pub(super) fn text(&self, voice: Voice, notation: Option<Notation>) -> String {
        match &self.decided {
            Ok((board, decision)) if self.contents.moves => self.solution(board, decision, voice, notation),
            Ok((board, decision)) => self.line(board, decision, voice),
            Err(_) => String::new(),
        }
    }

    /// Scripts read this line, so it is in English for everyone.
    fn line(&self, board: &Board, decision: &Decision, voice: Voice) -> String {
        let mut fields = vec![self.name.to_string()];
        fields.extend(decision.fewest_cells.map(|fewest| words::cells::fewest(&fewest, Language::English)));
        fields.extend(self.contents.lengths.then(|| length(&decision.outcome.verdict)));
        fields.extend(decision.difficulty.map(|known| format!("{:.1} {}", known.percentile, known.level().name())));
        if fields.len() == 1 {
            fields.push(self.kind().name().into());
        }
        let is_provisional = decision.outcome.verdict.assumes_cards_stay_home()
            || decision.fewest_cells.is_some_and(|fewest| fewest.assumes_cards_stay_home);
        fields.extend(is_provisional.then(|| "(while no card comes back)".into()));
        let guess = words::kpat::guess(board, Voice { language: Language::English, ..voice });
        fields.extend(guess.map(|guess| format!("# {guess}")));
        fields.join(" ") + "\n"
    }

    fn solution(&self, board: &Board, decision: &Decision, voice: Voice, notation: Option<Notation>) -> String {
        let title = match self.name.deal() {
            Some(deal) => words::title(Some(deal), board.rules(), voice.language),
            None => self.name.to_string(),
        };
        let fewest = match decision.fewest_cells {
            Some(fewest) => words::cells::heading(&fewest, voice.language) + "\n",
            None => String::new(),
        };
        let difficulty =
            decision.difficulty.map_or(String::new(), |known| words::rating::heading(known, voice.language) + "\n");
        let answer = match (notation, &decision.outcome.verdict) {
            (Some(notation), Verdict::Solved(solution)) => moves::write(board, solution.moves(), notation),
            _ => decision.outcome.text(board, voice),
        };
        format!("{title}\n{fewest}{difficulty}\n{answer}\n")
    }
}

/// What follows the name of a deal in a list of lengths.
fn length(verdict: &Verdict) -> String {
    let Verdict::Solved(solution) = verdict else { return verdict.kind().name().into() };
    match solution.lower_bound().filter(|_| !solution.is_shortest()) {
        Some(bound) => format!("{} (at least {bound})", solution.moves().len()),
        None => solution.moves().len().to_string(),
    }
}
