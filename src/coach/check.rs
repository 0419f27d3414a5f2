//! Judges what someone else has found: a list of moves, or a certificate.

use crate::budget::Limit;
use crate::game::{Playthrough, Position};
use crate::proof::{CertificateError, CheckError, Checked};
use crate::solver::Status;
use crate::text::moves::{self, Fault, MovesError, Notation, Reading, Script};

/// Plays the moves in `text` from a position, and says whether they win.
///
/// The text may be notation, printed steps or JSON. Without a `notation`, the dialect is the one that it shows.
/// Of a catalog, the moves of the position's deal are played. The position's board may stand above the moves.
///
/// ```
/// use freecell::words::Voice;
/// use freecell::{Deal, Position, Rules, Status, coach};
///
/// let check = coach::check_moves(Position::dealt(Deal::new(1)?, Rules::FREECELL), "1a 1a", None)?;
/// assert_eq!(check.status(), Status::Lost);
/// assert!(check.text(Voice::default()).contains("Move 2, from column 1 to cell a, is illegal"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn check_moves(
    start: impl Into<Position>,
    text: &str,
    notation: Option<Notation>,
) -> Result<MovesCheck, MovesError> {
    let start = start.into();
    let text = moves::moves_of_deal(text, start.deal)?;
    let script = Script::new(&text).map_err(MovesError)?;
    MovesCheck::new(start, &script, notation.unwrap_or(script.notation())).map_err(MovesError)
}

/// The answer of [`check_moves`].
#[derive(Clone, Debug)]
pub struct MovesCheck {
    pub(crate) game: Playthrough,
    pub(crate) tried: Reading,
    /// If the moves do not win as they were tried, the nearest readings under which they do.
    pub(crate) winning: Vec<Reading>,
    /// If a move is illegal as it was tried, the nearest readings under which none is.
    pub(crate) legal: Vec<Reading>,
}

impl MovesCheck {
    pub(super) fn new(start: Position, script: &Script, notation: Notation) -> Result<MovesCheck, Fault> {
        let rules = start.board.rules();
        let moves = match (script.read(notation, rules), script) {
            // What reads is left whole, since the drawing of `solve` is read with its steps.
            (Err(fault), Script::Lines(text)) => {
                let rest = moves::without_board(text, &start.board).ok_or(fault)?;
                return MovesCheck::new(start, &Script::new(&rest)?, notation);
            }
            (moves, _) => moves?,
        };
        let tried = Reading { program: rules.program(), notation };
        let game = Playthrough::new(start, &moves);
        let (board, is_legal) = (&game.start.board, |game: &Playthrough| game.illegal_move().is_none());
        let winning = if game.is_won() { Vec::new() } else { tried.nearest(script, board, Playthrough::is_won) };
        let legal = if is_legal(&game) { Vec::new() } else { tried.nearest(script, board, is_legal) };
        Ok(MovesCheck { game, tried, winning, legal })
    }

    /// The game, as far as its moves are legal.
    pub fn game(&self) -> &Playthrough {
        &self.game
    }

    /// Done if the moves win, and else lost.
    pub fn status(&self) -> Status {
        if self.game.is_won() { Status::Done } else { Status::Lost }
    }
}

/// What came of reading and checking a certificate. Make one from the result of either step.
#[derive(Debug)]
#[non_exhaustive]
pub enum ProofCheck {
    /// The position cannot be won.
    Holds(Checked),
    /// The file is no whole certificate.
    Unreadable(CertificateError),
    /// The certificate is no proof for this position.
    Refused(CheckError),
    /// A limit came first.
    Stopped(Limit),
}

impl ProofCheck {
    /// Done if the proof holds, and lost if it fails.
    pub fn status(&self) -> Status {
        match self {
            ProofCheck::Holds(_) => Status::Done,
            ProofCheck::Unreadable(_) | ProofCheck::Refused(_) => Status::Lost,
            ProofCheck::Stopped(limit) => Status::from(*limit),
        }
    }
}

impl From<Result<Checked, CheckError>> for ProofCheck {
    fn from(checked: Result<Checked, CheckError>) -> ProofCheck {
        match checked {
            Ok(checked) => ProofCheck::Holds(checked),
            Err(CheckError::Stopped(limit)) => ProofCheck::Stopped(limit),
            Err(refusal) => ProofCheck::Refused(refusal),
        }
    }
}

impl From<CertificateError> for ProofCheck {
    fn from(error: CertificateError) -> ProofCheck {
        match error {
            CertificateError::TooLarge => ProofCheck::Stopped(Limit::Memory),
            damage => ProofCheck::Unreadable(damage),
        }
    }
}
