//! What a batch says of each deal.

use crate::batch::entry::Name;
use crate::batch::record::Contents;
use crate::batch::tally::Class;
use crate::batch::{Finding, Findings};
use crate::cli::merge::OnlyArgs;
use crate::cli::moves::NotationArgs;
use crate::cli::options::AimArgs;
use crate::cli::output;
use crate::game::{Board, Named};
use crate::report::Report;
use crate::solver::VerdictKind;
use crate::solver::{Aim, Verdict};
use crate::text::moves;
use crate::words::Voice;
use crate::words::{self, Language};

#[derive(clap::Args)]
pub(super) struct ListingArgs {
    /// Print one JSON object a deal; the summary goes to standard error
    #[arg(long)]
    pub(super) json: bool,

    /// Print the moves of each deal too
    #[arg(long)]
    solutions: bool,

    /// Find the fewest cells that win each deal, and sum them up in a histogram
    #[arg(long)]
    min_cells: bool,

    #[command(flatten)]
    pub(super) only: OnlyArgs,

    #[command(flatten)]
    aim: AimArgs,

    #[command(flatten)]
    notation: NotationArgs,
}

impl ListingArgs {
    /// What is to be found out and kept of each deal.
    pub(super) fn contents(&self, checked_proofs: bool) -> Contents {
        let aim = self.aim.or(Aim::Quick);
        let only = &self.only.only;
        let mut contents = Contents {
            moves: self.solutions || self.notation.notation.is_some(),
            fewest_cells: self.min_cells,
            lengths: aim != Aim::Quick,
            shortest: aim == Aim::Shortest,
            lists_solved: only.contains(&VerdictKind::Solved),
            checked_proofs,
        };
        contents.lists_solved |= only.is_empty() && contents.has_details();
        contents
    }

    pub(super) fn lists_deals(&self, contents: Contents) -> bool {
        self.json || contents.has_details() || !self.only.only.is_empty()
    }

    /// Appends what standard output gets.
    pub(super) fn describe(&self, contents: Contents, look: Voice, text: &mut Vec<u8>, name: &Name, finding: Finding) {
        let class =
            finding.inspect_err(|cause| output::error(cause)).map_or(Class::Unreadable, |(_, found)| found.class());
        match finding {
            _ if !self.lists_deals(contents) || !class.is_among(&self.only.only) => {}
            _ if self.json => report(contents, name, finding).write_line(text),
            Ok((board, findings)) if contents.moves => text.extend(self.solution(look, name, board, findings).bytes()),
            Ok((_, Findings { outcome, fewest_cells, .. })) => {
                let mut fields = vec![name.to_string()];
                fields.extend(fewest_cells.map(|fewest| words::cells::fewest(&fewest, Language::English)));
                fields.extend(contents.lengths.then(|| words::length::listed(&outcome.verdict)));
                fields.extend((!contents.has_details()).then(|| class.kind().name().into()));
                text.extend((fields.join(" ") + "\n").bytes());
            }
            Err(_) => {}
        }
    }

    fn solution(&self, look: Voice, name: &Name, board: &Board, findings: &Findings) -> String {
        let language = look.language;
        let title =
            name.deal().map_or_else(|| name.to_string(), |deal| words::title(Some(deal), board.rules(), language));
        let answer = match (self.notation.notation, &findings.outcome.verdict) {
            (Some(notation), Verdict::Solved(solution)) => moves::write(board, solution.moves(), notation),
            _ => findings.outcome.text(board, look),
        };
        let fewest =
            findings.fewest_cells.map_or(String::new(), |fewest| words::cells::heading(&fewest, language) + "\n");
        format!("{title}\n{fewest}\n{answer}\n")
    }
}

/// Appends the line of a record, unless the counts tell all that is wanted of this deal.
pub(super) fn record(contents: Contents, text: &mut Vec<u8>, name: &Name, finding: Finding) {
    let is_ordinary = |(_, findings): (_, &Findings)| findings.class() == Class::Solved && findings.stopped().is_none();
    if contents.lists_solved || name.deal().is_none() || !finding.is_ok_and(is_ordinary) {
        report(contents, name, finding.inspect_err(|cause| output::error(cause))).write_line(text);
    }
}

fn report(contents: Contents, name: &Name, finding: Finding) -> Report {
    let mut report = match name {
        Name::Deal(deal) => Report::new(Some(*deal)),
        Name::Source(source, number) => Report::of_batch_board(source, *number),
    };
    let (board, findings) = match finding {
        Ok(found) => found,
        Err(cause) => return report.with_error(cause),
    };
    if let Some(fewest) = findings.fewest_cells {
        report = report.with_fewest_cells(fewest);
    }
    if findings.rests_on_checked_proofs() {
        report = report.with_checked_proofs();
    }
    match report.with_outcome(&findings.outcome) {
        report if contents.moves => report.with_moves(board, &findings.outcome.verdict),
        report if contents.lengths => report.with_length(&findings.outcome.verdict),
        report => report,
    }
}
