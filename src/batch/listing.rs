//! The findings of a batch as text: a line for each, or a catalog of solutions.

use super::contents::Contents;
use super::decision::Decision;
use super::entry::Name;
use super::finding::Finding;
use crate::game::{Board, Count, Move, Named, Program, Rules};
use crate::solver::{Verdict, VerdictKind};
use crate::text::{Notation, moves};
use crate::words::{self, Language, MOVE, Voice, say};

/// The widths on a screen of the fewest cells and of a length. Only a limit makes the first longer.
const CELLS_WIDTH: usize = "Celdas".len();
const LENGTH_WIDTH: usize = "100 (at least 100)".len();

/// How the findings of one batch are written.
#[derive(Clone, Copy)]
pub(super) struct Listing {
    pub(super) contents: Contents,
    pub(super) voice: Voice,
    pub(super) notation: Option<Notation>,
    /// The width of the longest name, as far as that is known beforehand.
    pub(super) name_width: usize,
}

impl Listing {
    /// It is empty unless the lines are for a screen.
    pub(super) fn heading(self) -> String {
        if !self.voice.is_for_a_screen || self.contents.moves {
            return String::new();
        }
        let [deal, cells, length, difficulty, verdict] = self.voice.language.pick(
            ["Deal", "Cells", "Moves", "Difficulty", "Verdict"],
            ["Reparto", "Celdas", "Movimientos", "Dificultad", "Resultado"],
        );
        let mut fields = vec![(deal.into(), 0)];
        fields.extend(self.contents.fewest_cells.then(|| (cells.into(), CELLS_WIDTH)));
        fields.extend(self.contents.lengths.then(|| (length.into(), LENGTH_WIDTH)));
        fields.extend(self.contents.ratings.then(|| (difficulty.into(), 0)));
        if fields.len() == 1 {
            fields.push((verdict.into(), 0));
        }
        self.line(fields)
    }

    /// An unreadable board has no text.
    pub(super) fn text(self, finding: &Finding) -> String {
        match &finding.decided {
            Ok((board, decision)) if self.contents.moves => self.solution(&finding.name, board, decision),
            Ok((board, decision)) => self.figures(&finding.name, board, decision),
            Err(_) => String::new(),
        }
    }

    /// The line of a deal of which only the verdict is wanted.
    pub(super) fn verdict(self, name: &Name, kind: VerdictKind) -> String {
        self.line(vec![(name.to_string(), 0), (kind.name().into(), 0)])
    }

    /// Scripts read this line, so it is in English for everyone.
    fn figures(self, name: &Name, board: &Board, decision: &Decision) -> String {
        let verdict = &decision.outcome.verdict;
        let mut fields = vec![(name.to_string(), 0)];
        fields
            .extend(decision.fewest_cells.map(|known| (words::cells::fewest(&known, Language::English), CELLS_WIDTH)));
        fields.extend(self.contents.lengths.then(|| (length(verdict), LENGTH_WIDTH)));
        fields.extend(decision.difficulty.map(|known| {
            let width = if self.voice.is_for_a_screen { "99.9".len() } else { 0 };
            (format!("{:width$.1} {}", known.percentile, known.level().name()), 0)
        }));
        if fields.len() == 1 {
            fields.push((decision.class().kind().name().into(), 0));
        }
        let is_provisional = verdict.assumes_cards_stay_home()
            || decision.fewest_cells.is_some_and(|fewest| fewest.assumes_cards_stay_home);
        fields.extend(is_provisional.then(|| ("(while no card comes back)".into(), 0)));
        let guess = words::kpat::guess(board, Voice { language: Language::English, ..self.voice });
        fields.extend(guess.map(|guess| (format!("# {guess}"), 0)));
        self.line(fields)
    }

    /// Each field comes with its width on a screen. The first is a name.
    fn line(self, mut fields: Vec<(String, usize)>) -> String {
        fields[0].1 = self.name_width.max(self.voice.language.pick("Deal", "Reparto").len());
        let padded = |(field, width): &(String, usize)| match self.voice.is_for_a_screen {
            true => format!("{field:width$}  "),
            false => format!("{field} "),
        };
        fields.iter().map(padded).collect::<String>().trim_end().to_owned() + "\n"
    }

    fn solution(self, name: &Name, board: &Board, decision: &Decision) -> String {
        let language = self.voice.language;
        let mut title = match name.deal() {
            Some(deal) => words::title(Some(deal), board.rules(), language),
            None => name.to_string(),
        };
        if let Verdict::Solved(solution) = &decision.outcome.verdict {
            title += &self.after_title(solution.moves(), board.rules());
        }
        let fewest =
            decision.fewest_cells.map_or(String::new(), |known| words::cells::heading(&known, language) + "\n");
        let difficulty =
            decision.difficulty.map_or(String::new(), |known| words::rating::heading(known, language) + "\n");
        let answer = match (self.notation, &decision.outcome.verdict) {
            (Some(notation), Verdict::Solved(solution)) => moves::write(board, solution.moves(), notation),
            _ => decision.outcome.text(board, self.voice),
        };
        format!("{title}\n{fewest}{difficulty}\n{answer}\n")
    }

    /// The length of the moves, and the options that they must be played with. The reader of titles knows these
    /// options, so they are the program's in every front end.
    fn after_title(self, moves: &[Move], rules: Rules) -> String {
        let language = self.voice.language;
        let mut text = format!(", {}", language.counted(moves.len() as u64, MOVE));
        let yours = moves.iter().filter(|next| !next.automatic).count();
        if yours < moves.len() {
            text += &say!(language, " ({yours} yours)", " ({yours} tuyos)");
        }
        let notation = self.notation.unwrap_or(Notation::Standard);
        let options = [
            ("for", rules.program().name(), rules.program() != Program::Any),
            ("count", rules.count().name(), rules.count() != Count::Moves),
            ("notation", notation.name(), notation != Notation::Standard),
        ];
        let needed = options.iter().filter(|(.., is_needed)| *is_needed);
        let options: String = needed.map(|(name, value, _)| format!(" --{name} {value}")).collect();
        if options.is_empty() { text } else { format!("{text},{options}") }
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
