//! A text that has the moves of many deals, each under a title or in an object of JSON.

use std::io::Read;

use super::lines::{self, Content, content, is_plain};
use super::printed::says_no_solution;
use super::sections::{Section, Sections};
use super::{Fault, MovesError, Notation, Script, title};
use crate::game::{Board, Deal, Position, Rules};
use crate::text::board::{BoardOptions, read_board};
use crate::text::rules::StatedRules;

/// The part of a text that is about `deal`, or all of it if it is no catalog. Either way it is cleaned.
///
/// The lines above that part are left empty, so that an error gives the number that a line has in the whole text.
pub(super) fn part_about(source: impl Read, deal: Option<Deal>) -> Result<String, Fault> {
    let mut sections = Sections::new(source);
    let mut heading = String::new();
    let (mut titles, mut solutions, mut own) = (0, 0, Vec::new());
    // `#1`, `#2` and so on before moves may only number the lines, and then the deal is not among them.
    let mut numbers_lines = true;
    for (index, section) in sections.by_ref().enumerate() {
        let section = section?;
        if index == 0 {
            heading = heading_of(&section);
        }
        let Some(its_deal) = section.deal() else { continue };
        titles += 1;
        numbers_lines = numbers_lines && Deal::new(titles) == Ok(its_deal) && Some(its_deal) != deal && {
            let line = section.text.lines().next().unwrap_or_default().trim_start();
            line.starts_with('#') && content(line) == Content::TitledMoves
        };
        solutions += usize::from(section.has_answer);
        if section.has_answer && Some(its_deal) == deal && own.len() < 2 {
            own.push(section);
        }
    }
    if solutions < 2 || numbers_lines {
        return sections.into_whole();
    }
    let deal = deal.ok_or(Fault::WhichDeal { solutions })?;
    match &own[..] {
        [] => Err(Fault::NotInCatalog(deal)),
        [only] => Ok(format!("{heading}{}{}", "\n".repeat(only.lines_above - heading.lines().count()), only.text)),
        [first, second, ..] => {
            Err(Fault::TwiceInCatalog { deal, lines: [first.lines_above + 1, second.lines_above + 1] })
        }
    }
}

/// The remarks above the first title, which may state the rules for all. Each keeps its line.
fn heading_of(top: &Section) -> String {
    top.text.lines().flat_map(|line| [if content(line) == Content::Remark { line } else { "" }, "\n"]).collect()
}

/// A catalog that is read from its start to its end.
pub(crate) struct Catalog<R> {
    sections: Sections<R>,
    /// What its heading says, once that has been read.
    common: Option<Common>,
}

/// What holds for all the moves of a catalog, unless their own title says otherwise.
#[derive(Clone, Copy)]
pub(crate) struct Common {
    rules: StatedRules,
    notation: Notation,
}

impl<R: Read> Catalog<R> {
    pub(crate) fn new(source: R) -> Catalog<R> {
        Catalog { sections: Sections::new(source), common: None }
    }

    /// The next sections, until they have so many bytes. There are none only at the end.
    pub(crate) fn take(&mut self, bytes: usize) -> Result<Vec<(Section, Common)>, MovesError> {
        let (mut taken, mut taken_bytes) = (Vec::new(), 0);
        while taken_bytes < bytes
            && let Some(section) = self.sections.next().transpose().map_err(MovesError)?
        {
            let common = match self.common {
                Some(common) => common,
                None => *self.common.insert(Common {
                    rules: lines::stated_rules(&heading_of(&section)).map_err(MovesError)?,
                    notation: Notation::of_text(&section.text),
                }),
            };
            // A short solution takes more memory once it is played than its text does.
            taken_bytes += section.text.len().max(size_of::<Board>());
            taken.push((section, common));
        }
        Ok(taken)
    }
}

/// What a section of a catalog holds.
pub(crate) enum Holding<'a> {
    /// It is a heading, or a part of a record that is about no one deal.
    Nothing,
    /// It is about this deal or a board, and claims no win.
    NoMoves(Option<Deal>),
    Moves(Box<Position>, Script<'a>, Notation),
}

impl Section {
    /// The number of its first line.
    pub(crate) fn line(&self) -> usize {
        self.lines_above + 1
    }

    /// Whether its title says how many moves follow, so that none may be missing or left over.
    pub(crate) fn states_length(&self) -> bool {
        self.title.is_some() && title::states_length(self.text.lines().next().unwrap_or_default())
    }

    /// The rules that are `given` outrank those that the catalog states.
    pub(crate) fn holding(&self, common: Common, given: StatedRules) -> Result<Holding<'_>, Fault> {
        let script = Script::new(&self.text)?;
        let deal = match &script {
            Script::Json(json) if !json.is_answer() => return Ok(Holding::Nothing),
            Script::Json(json) if !json.claims_win() => return Ok(Holding::NoMoves(json.deal())),
            Script::Json(json) => json.deal(),
            Script::Lines(text) if self.title.is_none() => {
                let has_moves = text.lines().any(is_plain)
                    || script.read(common.notation, Rules::FREECELL).is_ok_and(|moves| !moves.is_empty());
                return if has_moves { Err(Fault::NoPosition) } else { Ok(Holding::Nothing) };
            }
            Script::Lines(text)
                if !self.has_answer || text.lines().take_while(|line| !is_plain(line)).any(says_no_solution) =>
            {
                if text.lines().any(is_plain) {
                    return Err(Fault::NoPosition);
                }
                return if self.states_length() { Err(Fault::NoMoves) } else { Ok(Holding::NoMoves(self.title)) };
            }
            Script::Lines(_) => self.title,
        };
        let stated = given.or(script.stated_rules()?.or(common.rules));
        let position = match (deal, &script) {
            (Some(deal), _) => Position::dealt(deal, stated.rules().map_err(Fault::Rules)?),
            (None, Script::Json(json)) if json.has_board() => {
                let read = read_board(&self.text, BoardOptions::new(stated, None).map_err(Fault::Rules)?);
                read.map_err(|_| Fault::NoPosition)?.board.into()
            }
            (None, _) => return Err(Fault::NoPosition),
        };
        let notation = if common.notation == Notation::Standard { script.notation() } else { common.notation };
        Ok(Holding::Moves(Box::new(position), script, notation))
    }

    /// Its deal, and the fault as it is told of the whole catalog.
    pub(crate) fn failure(&self, mut fault: Fault) -> (Option<Deal>, MovesError) {
        if let Some(line) = fault.line() {
            *line += self.lines_above;
        }
        (self.deal(), MovesError(fault))
    }
}
