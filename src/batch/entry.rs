//! One item of a batch.

use std::fmt;
use std::sync::Arc;

use crate::game::{Board, Deal};

/// What a result is filed under.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Name {
    Deal(Deal),
    /// Where a board was read, a file or a file and a line; and which board of the batch it is, from 1.
    Source(Arc<str>, u64),
}

impl Name {
    pub(crate) fn deal(&self) -> Option<Deal> {
        match self {
            Name::Deal(deal) => Some(*deal),
            Name::Source(..) => None,
        }
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Name::Deal(deal) => deal.fmt(f),
            Name::Source(source, _) => source.fmt(f),
        }
    }
}

pub(crate) enum Entry {
    Deal(Deal),
    /// A board, or why its source gave none.
    Board(Name, Result<Box<Board>, String>),
}
