//! How a command ends.

use std::io;

use crate::text::board::ReadError;
use crate::text::deal_list::ListError;
use crate::text::deals::DealError;
use crate::text::moves::MovesError;
use crate::{Limit, RulesError, Verdict};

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

impl From<Limit> for Exit {
    fn from(limit: Limit) -> Exit {
        match limit {
            Limit::Interrupted => Exit::Interrupted,
            Limit::Time | Limit::Memory | Limit::Defect => Exit::Unknown,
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
    #[error("'{0}' is not a deal number, and there is no such file")]
    NoSuchPosition(String),
    #[error("'{0}' is a range of deals: use `freecell batch {0}`")]
    RangeForPosition(String),
    #[error("cannot read {0}: {1}")]
    Read(String, io::Error),
    #[error("{0} is larger than 1 MiB, which is the limit for a board or a solution")]
    TooLarge(String),
    #[error("{0} is not a text file")]
    NotText(String),
    #[error("{0}: {1}")]
    Board(String, ReadError),
    #[error("{0}: {1}")]
    List(String, ListError),
    #[error("{0}: {1}")]
    Moves(String, MovesError),
    #[error("--moves: {0} (`freecell check` shows the board there)")]
    IllegalMove(String),
    #[error("the position and the {0} cannot both come from standard input")]
    StdinTwice(&'static str),
    #[error("{limit} of memory is too little: at least {needed} is needed (see --memory-limit)")]
    TooLittleMemory { limit: bytesize::ByteSize, needed: bytesize::ByteSize },
    #[error("cannot start the threads (lower --threads): {0}")]
    Threads(#[from] rayon::ThreadPoolBuildError),
    #[error("cannot write the output: {0}")]
    Write(io::Error),
    #[error("cannot write {0}: {1}")]
    WriteFile(String, io::Error),
    #[error("certificates cannot go to standard output, which carries the verdict: give a name other than -")]
    ProofToStdout,
}
