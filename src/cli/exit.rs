//! How a command ends.

use std::io;

use super::language::current;
use crate::batch::record::RecordError;
use crate::batch::tally::Tally;
use crate::budget::Limit;
use crate::coach::Winnable;
use crate::game::RulesError;
use crate::solver::Verdict;
use crate::text::board::ReadError;
use crate::text::deal_list::ListError;
use crate::text::deals::DealError;
use crate::text::moves::MovesError;
use crate::words::{self, say};

/// The exit codes that scripts rely on.
#[derive(Clone, Copy, Debug)]
pub(super) enum Exit {
    Done = 0,
    Unsolvable = 1,
    Failed = 2,
    Unknown = 3,
    Interrupted = 130,
}

impl From<&Verdict> for Exit {
    fn from(verdict: &Verdict) -> Exit {
        match verdict {
            Verdict::Solved(solution) if solution.stopped() == Some(Limit::Interrupted) => Exit::Interrupted,
            Verdict::Solved(_) => Exit::Done,
            Verdict::Unsolvable(_) => Exit::Unsolvable,
            Verdict::Unknown(limit) => Exit::from(*limit),
        }
    }
}

impl From<&Tally> for Exit {
    fn from(tally: &Tally) -> Exit {
        match (tally.unreadable.count, tally.unknown()) {
            (1.., _) => Exit::Failed,
            (0, 1..) => Exit::Unknown,
            (0, 0) => Exit::Done,
        }
    }
}

impl From<Winnable> for Exit {
    fn from(winnable: Winnable) -> Exit {
        winnable.map_or_else(Exit::from, |winnable| if winnable { Exit::Done } else { Exit::Unsolvable })
    }
}

impl From<Limit> for Exit {
    fn from(limit: Limit) -> Exit {
        match limit {
            Limit::Interrupted => Exit::Interrupted,
            Limit::Time | Limit::Memory | Limit::Positions | Limit::Defect => Exit::Unknown,
        }
    }
}

/// Why a command could not do its job. Each ends in [`Exit::Failed`].
#[derive(Debug, thiserror::Error)]
pub(super) enum Failure {
    #[error(transparent)]
    Deal(#[from] DealError),
    #[error(transparent)]
    Rules(#[from] RulesError),
    #[error("{}", say!(current(), "'{}' is not a deal number, and there is no such file", "'{}' no es un número de reparto, y no existe ese archivo", .0))]
    NoSuchPosition(String),
    #[error("'{0}' is a range of deals: use `freecell batch {0}`")]
    RangeForPosition(String),
    #[error("{}", say!(current(), "cannot read {}: {}", "no se puede leer {}: {}", .0, .1))]
    Read(String, io::Error),
    #[error("{}", say!(current(), "{} is larger than 1 MiB, which is the limit for a board or a solution", "{} pasa de 1 MiB, que es el límite para un tablero o una solución", .0))]
    TooLarge(String),
    #[error("{}", say!(current(), "{} is not a text file", "{} no es un archivo de texto", .0))]
    NotText(String),
    #[error("{}: {}", .0, words::board::error(.1, current()))]
    Board(String, ReadError),
    #[error("{0}: {1}")]
    List(String, ListError),
    #[error("{}: {}", .0, words::moves::error(.1, current()))]
    Moves(String, MovesError),
    #[error("--moves: {} (`freecell check` {})", .0, current().pick("shows the board there", "muestra el tablero en ese punto"))]
    IllegalMove(String),
    #[error("where runs move whole they are no shorthand for single cards, so --count cards cannot be used")]
    WholeRunsByCards,
    #[error("the position and the {0} cannot both come from standard input")]
    StdinTwice(&'static str),
    #[error("{limit} of memory is too little: at least {needed} is needed (see --memory-limit)")]
    TooLittleMemory { limit: bytesize::ByteSize, needed: bytesize::ByteSize },
    #[error("the deals and boards do not fit in {0} of memory: raise --memory-limit, or split them up")]
    InputTooLarge(bytesize::ByteSize),
    #[error("cannot start the threads (lower --threads): {0}")]
    Threads(#[from] rayon::ThreadPoolBuildError),
    #[error("{0}: {1}")]
    Record(String, RecordError),
    #[error("cannot write {0}: {1}; what was stored before is safe, and --resume goes on from there")]
    Store(String, io::Error),
    #[error("cannot write the output: {0}")]
    Write(io::Error),
    #[error("cannot write {0}: {1}")]
    WriteFile(String, io::Error),
    #[error("{0} cannot go to standard output, which carries the verdict: give a name other than -")]
    FileToStdout(&'static str),
}
