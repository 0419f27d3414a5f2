//! What the reader of a list has assumed or left out.

use std::fmt;

use crate::text::excerpt;

/// So many headings get a note of their own. Of every other kind, only the first does.
const MOST_HEADINGS: usize = 5;

/// Something that the reader of a list assumed, and that the user should hear of. It prints as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ListNote {
    line: usize,
    kind: Kind,
    quoted: String,
    /// The count of later lines of the same kind, which have no note of their own.
    more: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Heading,
    /// The deals are not read from the first column.
    Column,
    EmptyField,
    /// A number after the deal could be a deal too.
    OtherNumber,
    /// A comment holds nothing but a deal.
    Comment,
    PossibleTitle,
    /// A row sums up those above it.
    Summary,
}

impl fmt::Display for ListNote {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ListNote { line, kind, quoted, more } = self;
        match kind {
            Kind::Heading => write!(f, "line {line} is taken for a heading: {quoted}"),
            Kind::Column => write!(f, "the deals are read from the column '{quoted}'"),
            Kind::EmptyField => write!(f, "line {line} is left out, since its field for the deal is empty: {quoted}"),
            Kind::OtherNumber => write!(f, "line {line}: {quoted} is left out, since only one deal of a line is read"),
            Kind::Comment => write!(f, "line {line}: {quoted} is left out, since '# ' starts a comment"),
            Kind::Summary => write!(f, "line {line} is left out, since it sums up the others: {quoted}"),
            Kind::PossibleTitle => write!(f, "line {line} may be a title, but its number is read as a deal: {quoted}"),
        }?;
        match more {
            0 => Ok(()),
            1 => write!(f, " (and 1 more line like it)"),
            _ => write!(f, " (and {more} more lines like it)"),
        }
    }
}

/// The notes on a list. They stay few, however long it is.
#[derive(Debug, Default)]
pub(super) struct Notes(Vec<ListNote>);

impl Notes {
    pub(super) fn all(&self) -> &[ListNote] {
        &self.0
    }

    pub(super) fn add(&mut self, line: usize, kind: Kind, quoted: &str) {
        let most = if kind == Kind::Heading { MOST_HEADINGS } else { 1 };
        match self.0.iter_mut().filter(|note| note.kind == kind).nth(most - 1) {
            Some(_) if kind == Kind::Column => {}
            Some(last) => last.more += 1,
            None => self.0.push(ListNote { line, kind, quoted: excerpt(quoted), more: 0 }),
        }
    }
}
