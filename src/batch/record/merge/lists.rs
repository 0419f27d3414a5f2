//! The deals of joined records, one by one.

use std::io::{self, BufWriter, Write};

use super::Merge;
use super::agreement::Agreed;
use super::records::Joined;
use crate::batch::contents::Contents;
use crate::batch::decision::Class;
use crate::batch::entry::Name;
use crate::batch::listing::Listing;
use crate::batch::record::deal_line::DealLine;
use crate::batch::record::stored_moves::with_notation;
use crate::batch::slots::{deal_at, name_width};
use crate::batch::table::Table;
use crate::game::Deal;
use crate::report::Report;
use crate::solver::VerdictKind;
use crate::text::Notation;
use crate::words::Voice;

/// A deal in the list of a merge.
enum Listed<'a> {
    Line(&'a DealLine),
    /// The records only count it, so it is solved.
    Counted(Deal),
}

impl Merge {
    /// Gives the moves that the records hold, in JSON and in CSV, as one string in this dialect too.
    pub fn with_notation(self, notation: Notation) -> Merge {
        Merge { notation: Some(notation), ..self }
    }

    /// Calls `visit` for each deal of the kinds in `only`, or for all if none is named, in the order of their numbers.
    /// It stops at the first error.
    pub fn list(
        &self,
        only: &[VerdictKind],
        mut visit: impl FnMut(&Name, VerdictKind) -> io::Result<()>,
    ) -> io::Result<()> {
        self.for_each_listed(only, &mut |listed| match listed {
            Listed::Line(line) => visit(&line.name, line.class.kind()),
            Listed::Counted(deal) => visit(&Name::of_deal(deal), VerdictKind::Solved),
        })
    }

    /// Writes a line with the name and the verdict of each deal of [`Merge::list`].
    pub fn write_text(&self, only: &[VerdictKind], out: impl Write, voice: Voice) -> io::Result<()> {
        let name_width = name_width(self.records.done.spans());
        let listing = Listing { contents: Contents::default(), voice, notation: None, name_width };
        let mut out = BufWriter::new(out);
        out.write_all(listing.heading().as_bytes())?;
        self.list(only, |name, kind| out.write_all(listing.verdict(name, kind).as_bytes()))?;
        out.flush()
    }

    /// Writes the deals of [`Merge::list`] as JSON Lines, as a batch does. Those that the records only count have
    /// no `positions`.
    pub fn write_json(&self, only: &[VerdictKind], out: impl Write) -> io::Result<()> {
        let mut out = BufWriter::new(out);
        self.for_each_line(only, self.notation, |line| out.write_all(line))?;
        out.flush()
    }

    /// Writes them as CSV, with the columns that all the records can fill.
    pub fn write_csv(&self, only: &[VerdictKind], out: impl Write) -> io::Result<()> {
        let header = &self.records.header;
        let has_boards = header.deals.last().is_some_and(|slot| deal_at(slot).is_none());
        let table = Table::new(header.contents, header.rules, has_boards, self.notation);
        let (mut out, mut row) = (BufWriter::new(out), Vec::new());
        out.write_all(table.heading().as_bytes())?;
        self.for_each_line(only, table.notation, |line| {
            row.clear();
            table.write_row(line, &mut row);
            out.write_all(&row)
        })?;
        out.flush()
    }

    fn for_each_line(
        &self,
        only: &[VerdictKind],
        notation: Option<Notation>,
        mut visit: impl FnMut(&[u8]) -> io::Result<()>,
    ) -> io::Result<()> {
        self.for_each_listed(only, &mut |listed| match listed {
            Listed::Line(line) => visit(&with_notation(&line.text, self.records.header.rules, notation)),
            Listed::Counted(deal) => visit(&Report::solved(deal).line()),
        })
    }

    fn for_each_listed(&self, only: &[VerdictKind], visit: &mut dyn FnMut(Listed) -> io::Result<()>) -> io::Result<()> {
        // The deals between the lines are solved. There can be billions, so they are passed only if they are wanted.
        let wants_solved = Class::Solved.is_among(only);
        let mut unvisited = self.records.done.spans().filter(|_| wants_solved).flatten().peekable();
        self.records.walk(|Joined { slot, agreed, .. }| {
            while let Some(passed) = unvisited.next_if(|&next| next <= slot) {
                let is_only_counted = passed < slot || matches!(agreed, Agreed::Solved);
                if is_only_counted && let Some(deal) = deal_at(passed) {
                    visit(Listed::Counted(deal))?;
                }
            }
            match agreed {
                Agreed::Listed(line) if line.class.is_among(only) => visit(Listed::Line(&line)),
                _ => Ok(()),
            }
        })?;
        unvisited.filter_map(deal_at).try_for_each(|deal| visit(Listed::Counted(deal)))
    }
}
