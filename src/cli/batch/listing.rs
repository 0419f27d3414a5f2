//! What a batch says of each deal.

use crate::batch::entry::Name;
use crate::batch::tally::{Class, Kind};
use crate::batch::{Finding, Findings};
use crate::cli::draw::Look;
use crate::cli::merge::OnlyArgs;
use crate::cli::moves::NotationArgs;
use crate::cli::options::AimArgs;
use crate::cli::output;
use crate::names::Named;
use crate::report::Report;
use crate::text::moves;
use crate::words::{self, Language};
use crate::{Aim, Board, Verdict};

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
    pub(super) min_cells: bool,

    #[command(flatten)]
    pub(super) only: OnlyArgs,

    #[command(flatten)]
    aim: AimArgs,

    #[command(flatten)]
    notation: NotationArgs,
}

impl ListingArgs {
    fn lists_moves(&self) -> bool {
        self.solutions || self.notation.notation.is_some()
    }

    fn lists_lengths(&self) -> bool {
        self.aim.or(Aim::Quick) != Aim::Quick
    }

    /// Whether there is more to say of a deal than its verdict.
    fn has_details(&self) -> bool {
        self.min_cells || self.lists_moves() || self.lists_lengths()
    }

    pub(super) fn lists_deals(&self) -> bool {
        self.json || self.has_details() || !self.only.only.is_empty()
    }

    fn records_solved_deals(&self) -> bool {
        if self.only.only.is_empty() { self.has_details() } else { self.only.only.contains(&Kind::Solved) }
    }

    /// A solution that nobody sees is not worth tidying.
    pub(super) fn aim(&self) -> Aim {
        let is_seen = self.lists_moves() && Class::Solved.is_among(&self.only.only);
        if is_seen || self.lists_lengths() { self.aim.or(Aim::Quick) } else { Aim::Verdict }
    }

    /// The flags that change what a record holds, each with whether it is given.
    pub(super) fn recorded_flags(&self) -> [(&'static str, bool); 6] {
        [
            ("--solutions", self.lists_moves()),
            ("--min-cells", self.min_cells),
            ("--short", self.aim() == Aim::Short),
            ("--shortest", self.aim() == Aim::Shortest),
            ("--only solved", self.records_solved_deals() && !self.has_details()),
            ("--only unsolvable,unknown", !self.records_solved_deals() && self.has_details()),
        ]
    }

    /// Appends the line of a record, unless the counts tell all that is wanted of this deal.
    pub(super) fn record(&self, text: &mut Vec<u8>, name: &Name, finding: Finding) {
        let is_ordinary =
            |(_, findings): (_, &Findings)| findings.class() == Class::Solved && findings.stopped().is_none();
        if self.records_solved_deals() || name.deal().is_none() || !finding.is_ok_and(is_ordinary) {
            self.report(name, finding.inspect_err(|cause| output::error(cause))).write_line(text);
        }
    }

    /// Appends what standard output gets.
    pub(super) fn describe(&self, look: Look, text: &mut Vec<u8>, name: &Name, finding: Finding) {
        let class =
            finding.inspect_err(|cause| output::error(cause)).map_or(Class::Unreadable, |(_, found)| found.class());
        match finding {
            _ if !self.lists_deals() || !class.is_among(&self.only.only) => {}
            _ if self.json => self.report(name, finding).write_line(text),
            Ok((board, findings)) if self.lists_moves() => {
                text.extend(self.solution(look, name, board, findings).bytes())
            }
            Ok((_, Findings { outcome, fewest_cells, .. })) => {
                let mut fields = vec![name.to_string()];
                fields.extend(fewest_cells.map(|fewest| words::cells::fewest(&fewest, Language::English)));
                fields.extend(self.lists_lengths().then(|| words::length::listed(&outcome.verdict)));
                fields.extend((!self.has_details()).then(|| class.kind().name().into()));
                text.extend((fields.join(" ") + "\n").bytes());
            }
            Err(_) => {}
        }
    }

    fn report(&self, name: &Name, finding: Finding) -> Report {
        let (board, findings) = match finding {
            Ok(found) => found,
            Err(cause) => return Report::named(name).with_error(cause),
        };
        match Report::named(name).with_findings(findings) {
            report if self.lists_moves() => report.with_moves(board, &findings.outcome.verdict),
            report if self.lists_lengths() => report.with_length(&findings.outcome.verdict),
            report => report,
        }
    }

    fn solution(&self, look: Look, name: &Name, board: &Board, findings: &Findings) -> String {
        let language = look.voice.language;
        let title =
            name.deal().map_or_else(|| name.to_string(), |deal| words::title(Some(deal), board.rules(), language));
        let answer = match (self.notation.notation, &findings.outcome.verdict) {
            (Some(notation), Verdict::Solved(solution)) => moves::write(board, solution.moves(), notation),
            _ => look.outcome(board, &findings.outcome),
        };
        let fewest =
            findings.fewest_cells.map_or(String::new(), |fewest| words::cells::heading(&fewest, language) + "\n");
        format!("{title}\n{fewest}\n{answer}\n")
    }
}
