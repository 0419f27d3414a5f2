//! How an answer ends, in the terms of the program's exit codes.

use super::Verdict;
use crate::budget::Limit;

/// What an answer comes to. Every front end can report it as the `freecell` program does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// The question is answered. If it was whether something wins or holds, it does.
    Done,
    /// The position is proved lost, the moves do not win, or the proof fails.
    Lost,
    /// The input was bad, or a file could not be read or written.
    Failed,
    /// A limit left the answer open.
    Unknown,
    /// The work was interrupted.
    Interrupted,
}

impl Status {
    /// 0, 1, 2, 3 or 130, in the order above.
    pub const fn exit_code(self) -> u8 {
        match self {
            Status::Done => 0,
            Status::Lost => 1,
            Status::Failed => 2,
            Status::Unknown => 3,
            Status::Interrupted => 130,
        }
    }
}

impl From<Limit> for Status {
    fn from(limit: Limit) -> Status {
        match limit {
            Limit::Interrupted => Status::Interrupted,
            Limit::Time | Limit::Memory | Limit::Positions | Limit::Autoplay | Limit::Defect => Status::Unknown,
        }
    }
}

impl Verdict {
    /// A solution counts as done even if a limit kept it from being proved shortest, unless that was an interrupt.
    pub fn status(&self) -> Status {
        match self {
            Verdict::Solved(solution) if solution.stopped() == Some(Limit::Interrupted) => Status::Interrupted,
            Verdict::Solved(_) => Status::Done,
            Verdict::Unsolvable(_) => Status::Lost,
            Verdict::Unknown(limit) => Status::from(*limit),
        }
    }
}
