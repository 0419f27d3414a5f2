//! The JSON that the commands print, as described in `docs/json.md`.
//!
//! Nothing here holds a time, so the same question always gets the same bytes.

mod check;
mod coach;
mod moves;
mod proof;
#[cfg(feature = "schema")]
pub(crate) mod schema;
mod storage;
mod values;

use std::fmt;

use serde::{Deserialize, Serialize};

use self::moves::MoveReport;
use self::values::{Text, Word};
use crate::budget::Limit;
use crate::game::card::KING;
use crate::game::kpat::KpatGame;
use crate::game::{Board, Build, Card, Count, Deal, Fill, Position, Program, Rules, Runs, Suit, Variant};
use crate::solver::{Outcome, Verdict, VerdictKind};
use crate::text::moves::write_unbroken;
use crate::text::{Notation, rule_arguments};
use crate::words::{self, Language};

/// Raised when a field changes its meaning or goes away; new fields leave it alone.
const FORMAT: u32 = 1;

/// One JSON object, as `--json` prints it. It serializes with serde, and displays as one line.
///
/// ```
/// use freecell::{Deal, Position, Rules, Solver};
///
/// let position = Position::dealt(Deal::new(617)?, Rules::FREECELL);
/// let report = Solver::default().solve(&position.board).report(&position);
/// assert!(report.to_string().starts_with(r#"{"format":1,"deal":617,"verdict":"solved""#));
/// assert_eq!(serde_json::to_value(&report)?["board"]["columns"][0][0], "7D");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
pub struct Report(Parts);

/// A deal, with whichever parts were asked for.
#[derive(Clone, Debug, Default, Serialize)]
struct Parts {
    format: u32,
    deal: Option<DealReport>,
    #[serde(skip_serializing_if = "Option::is_none")]
    source: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    board_number: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
    #[serde(flatten)]
    outcome: Option<OutcomeReport>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    assumes: Vec<Word<Assumption>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    other_games: Vec<OtherGameReport>,
    #[serde(flatten)]
    cells: Option<proof::CellsReport>,
    #[serde(skip_serializing_if = "Option::is_none")]
    obstacles: Option<proof::ObstaclesReport>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    checked: bool,
    #[serde(flatten)]
    judgement: Option<proof::JudgementReport>,
    #[serde(flatten)]
    check: Option<check::CheckReport>,
    #[serde(flatten)]
    coach: Option<coach::CoachReport>,
    #[serde(flatten)]
    position: Option<PositionReport>,
    /// For moves that come without a `position`.
    #[serde(skip_serializing_if = "Option::is_none")]
    rules: Option<RulesReport>,
    #[serde(flatten)]
    length: Option<LengthReport>,
    #[serde(skip_serializing_if = "Option::is_none")]
    notation: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Vec<MoveReport>>,
}

/// What an answer takes for granted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Assumption {
    /// The rules let a card come back from home, and a proof leaves such moves out.
    NoCardComesBack,
    /// The board is from a file that does not say which of several games it is.
    GuessedRules,
}

/// A game that the board may be from, in place of the one that was guessed.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct OtherGameReport {
    name: String,
    /// The arguments that choose it.
    options: Vec<String>,
}

impl Position {
    /// The rules and the board.
    pub fn report(&self) -> Report {
        Report::new(self.deal).with_position(&self.board)
    }
}

impl Outcome {
    /// The verdict on `start`, the position that was solved, with its moves or its obstacles.
    pub fn report(&self, start: &Position) -> Report {
        start
            .report()
            .with_outcome(self)
            .with_obstacles(&start.board, &self.verdict)
            .with_moves(&start.board, &self.verdict)
    }

    /// The same, with the moves also as one string in this dialect.
    pub fn report_with_notation(&self, start: &Position, notation: Notation) -> Report {
        self.report(start).with_notation(&start.board, &self.verdict, notation)
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}

impl Report {
    pub(crate) fn new(deal: Option<Deal>) -> Report {
        Report(Parts { format: FORMAT, deal: deal.map(DealReport::from), ..Parts::default() })
    }

    /// The start of the line of a board in a batch: where it was read, and which board of the batch it is.
    pub(crate) fn of_batch_board(source: &str, number: u64) -> Report {
        Report(Parts { source: Some(source.into()), board_number: Some(number), ..Report::new(None).0 })
    }

    /// All that a record knows of a deal which it counts as solved and does not list.
    pub(crate) fn solved(deal: Deal) -> Report {
        Report(Parts {
            outcome: Some(OutcomeReport { verdict: Word(VerdictKind::Solved), reason: None, positions: None }),
            ..Report::new(Some(deal)).0
        })
    }

    pub(crate) fn with_error(self, error: &str) -> Report {
        Report(Parts { error: Some(error.into()), ..self.0 })
    }

    pub(crate) fn with_outcome(self, outcome: &Outcome) -> Report {
        self.with_verdict(&outcome.verdict, Some(outcome.positions))
    }

    fn with_verdict(self, verdict: &Verdict, positions: Option<u64>) -> Report {
        let reason = if let Verdict::Unknown(limit) = *verdict { Some(Word(limit)) } else { None };
        Report(Parts { outcome: Some(OutcomeReport { verdict: Word(verdict.kind()), reason, positions }), ..self.0 })
            .assuming(Assumption::NoCardComesBack, verdict.assumes_cards_stay_home())
    }

    pub(crate) fn assuming(mut self, assumption: Assumption, is_made: bool) -> Report {
        if is_made && self.0.assumes.iter().all(|made| made.0 != assumption) {
            self.0.assumes.push(Word(assumption));
        }
        self
    }

    pub(crate) fn with_position(self, board: &Board) -> Report {
        Report(Parts { position: Some(PositionReport { rules: board.rules().into(), board: board.into() }), ..self.0 })
            .with_guess(board)
    }

    /// Says so if the rules of `board` are a guess.
    pub(crate) fn with_guess(self, board: &Board) -> Report {
        let Some((_, others)) = board.candidates.guess() else { return self };
        let other = |game: KpatGame| OtherGameReport {
            name: words::kpat::name(game, Language::English),
            options: rule_arguments(game.rules()),
        };
        Report(Parts { other_games: others.map(other).collect(), ..self.0 }).assuming(Assumption::GuessedRules, true)
    }

    /// Adds the length of the verdict's solution, if it has one, and what is proved about it.
    pub(crate) fn with_length(self, verdict: &Verdict) -> Report {
        let Verdict::Solved(solution) = verdict else { return self };
        let length = LengthReport {
            length: solution.moves().len(),
            shortest: solution.is_shortest(),
            lower_bound: solution.lower_bound(),
            stopped: solution.stopped().map(Word),
        };
        Report(Parts { length: Some(length), ..self.0 })
    }

    /// Adds the moves that win from `start` and their length, if the verdict has any.
    pub(crate) fn with_moves(self, start: &Board, verdict: &Verdict) -> Report {
        let Verdict::Solved(solution) = verdict else { return self };
        let needs_rules = self.0.position.is_none() && start.rules() != Rules::FREECELL;
        Report(Parts {
            rules: needs_rules.then(|| start.rules().into()),
            moves: Some(MoveReport::of_each(start, solution.moves())),
            ..self.with_length(verdict).0
        })
    }

    /// Adds those moves as one string.
    pub(crate) fn with_notation(self, start: &Board, verdict: &Verdict, notation: Notation) -> Report {
        let Verdict::Solved(solution) = verdict else { return self };
        Report(Parts { notation: Some(write_unbroken(start, solution.moves(), notation)), ..self.0 })
    }

    /// The object as one line.
    pub(crate) fn line(self) -> Vec<u8> {
        let mut line = Vec::new();
        self.write_line(&mut line);
        line
    }

    /// Appends the object as one line.
    pub(crate) fn write_line(mut self, out: &mut Vec<u8>) {
        let moves = self.0.moves.take();
        serde_json::to_writer(&mut *out, &self).expect("keys are strings, and a vector takes any bytes");
        if let Some(moves) = &moves {
            out.pop();
            moves::write_last_field(moves, out);
        }
        out.push(b'\n');
    }
}

/// The numbers of KPat and PySolFC are text: they need their prefix, and some are too long for most JSON readers.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged)]
enum DealReport {
    Number(i64),
    Prefixed(Text<Deal>),
}

impl From<Deal> for DealReport {
    fn from(deal: Deal) -> DealReport {
        if deal.prefix().is_empty() {
            DealReport::Number(deal.number() as i64)
        } else {
            DealReport::Prefixed(Text(deal))
        }
    }
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct OutcomeReport {
    verdict: Word<VerdictKind>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<Word<Limit>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    positions: Option<u64>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct LengthReport {
    length: usize,
    shortest: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    lower_bound: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stopped: Option<Word<Limit>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct PositionReport {
    rules: RulesReport,
    board: BoardReport,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) struct RulesReport {
    game: Word<Variant>,
    cells: usize,
    columns: usize,
    /// The highest rank of a deck that stops below the king.
    #[serde(skip_serializing_if = "Option::is_none")]
    ranks: Option<u8>,
    build: Word<Build>,
    fill: Word<Fill>,
    runs: Word<Runs>,
    #[serde(rename = "for")]
    program: Word<Program>,
    count: Word<Count>,
}

impl From<Rules> for RulesReport {
    fn from(rules: Rules) -> RulesReport {
        RulesReport {
            game: Word(rules.variant()),
            cells: rules.cells(),
            columns: rules.columns(),
            ranks: Some(rules.top_rank()).filter(|&rank| rank != KING),
            build: Word(rules.build()),
            fill: Word(rules.fill()),
            runs: Word(rules.runs()),
            program: Word(rules.program()),
            count: Word(rules.count()),
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct BoardReport {
    columns: Vec<Vec<Text<Card>>>,
    cells: Vec<Option<Text<Card>>>,
    foundations: FoundationsReport,
}

impl From<&Board> for BoardReport {
    fn from(board: &Board) -> BoardReport {
        BoardReport {
            columns: board.columns().map(|column| column.iter().copied().map(Text).collect()).collect(),
            cells: board.cells().iter().map(|cell| cell.map(Text)).collect(),
            foundations: Suit::ALL.map(|suit| board.foundation(suit)).into(),
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "UPPERCASE")]
struct FoundationsReport {
    c: u8,
    d: u8,
    h: u8,
    s: u8,
}

impl From<[u8; 4]> for FoundationsReport {
    fn from([c, s, d, h]: [u8; 4]) -> FoundationsReport {
        FoundationsReport { c, d, h, s }
    }
}
