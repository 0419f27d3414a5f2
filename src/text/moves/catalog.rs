//! Finds one deal's moves in a text that has those of many, each under a title or on a line of JSON.

use std::ops::Range;

use super::lines::{Content, content};
use super::{Fault, json, title};
use crate::game::Deal;

/// As many as in `## Game 617`.
const WORDS_IN_A_BARE_HEADING: usize = 3;

/// The lines from one title that names a deal to the next.
struct Section {
    deal: Deal,
    lines: Range<usize>,
    /// Whether it has moves, or says that there are none. If not, its title is only a remark.
    has_answer: bool,
}

/// A line that names a deal.
#[derive(Clone, Copy)]
struct Title {
    deal: Deal,
    /// The index of the line.
    start: usize,
}

/// Telling what a line holds is slow, so that is asked only of the few lines on which the answer depends.
struct Catalog<'a> {
    lines: Vec<&'a str>,
    is_json: bool,
    /// The lines that name a deal. Some may turn out to be no titles.
    mentions: Vec<Title>,
}

/// The part of a cleaned text that is about `deal`, or `None` if the text is no catalog.
///
/// The lines above it are left empty, so that an error gives the number that a line has in the whole text.
pub(super) fn entry(text: &str, deal: Option<Deal>) -> Result<Option<String>, Fault> {
    let catalog = Catalog::new(text);
    let Catalog { lines, is_json, mentions } = &catalog;
    // `#1`, `#2` and so on before moves may only number the lines, and then the deal is not among them.
    let numbers_a_line = |(section, number): (Section, u64)| {
        let line = lines[section.lines.start].trim_start();
        Deal::new(number) == Ok(section.deal)
            && Some(section.deal) != deal
            && line.starts_with('#')
            && content(line) == Content::TitledMoves
    };
    let answers = || catalog.sections_from(0).filter(|section| section.has_answer);
    if answers().nth(1).is_none() || catalog.sections_from(0).zip(1..).all(numbers_a_line) {
        return Ok(None);
    }

    let deal = deal.ok_or_else(|| Fault::WhichDeal { solutions: answers().count() })?;
    let answer_from = |mut line: usize| {
        loop {
            let mention = mentions[catalog.mentions_above(line)..].iter().find(|title| title.deal == deal)?;
            let section = catalog.sections_from(mention.start).next()?;
            if section.deal == deal && section.has_answer {
                return Some(section);
            }
            line = section.lines.end;
        }
    };
    let own_lines = answer_from(0).ok_or(Fault::NotInCatalog(deal))?.lines;
    if let Some(second) = answer_from(own_lines.end) {
        return Err(Fault::TwiceInCatalog { deal, lines: [own_lines.start + 1, second.lines.start + 1] });
    }
    // The title of the whole catalog may state the rules.
    let first_title = catalog.titles_from(0).next().filter(|_| !is_json).map_or(0, |title| title.start);
    let is_kept = |index, line| own_lines.contains(&index) || (index < first_title && content(line) == Content::Remark);
    let kept = (0..own_lines.end).zip(lines).map(|(index, &line)| if is_kept(index, line) { line } else { "" });
    Ok(Some(kept.flat_map(|line| [line, "\n"]).collect()))
}

impl<'a> Catalog<'a> {
    fn new(text: &'a str) -> Catalog<'a> {
        let lines: Vec<&str> = text.lines().collect();
        let is_json = json::is_json(text);
        let mention = |(start, line): (usize, &&str)| {
            let deal = match is_json {
                true => json::deal(line),
                false if title::may_name_deal(line) => title::deal(&line.to_lowercase()),
                false => None,
            };
            Some(Title { deal: deal?, start })
        };
        let mentions = lines.iter().enumerate().filter_map(mention).collect();
        Catalog { lines, is_json, mentions }
    }

    fn mentions_above(&self, line: usize) -> usize {
        self.mentions.partition_point(|title| title.start < line)
    }

    fn titles_from(&self, line: usize) -> impl Iterator<Item = Title> {
        let later = &self.mentions[self.mentions_above(line)..];
        later.iter().copied().filter(|title| self.is_json || self.is_title(title.start))
    }

    fn is_title(&self, index: usize) -> bool {
        let line = self.lines[index];
        let starts_paragraph = self.lines[..index].last().is_none_or(|above| above.trim().is_empty());
        match content(line) {
            // `## Game 617` is a heading, but `# game 5 has the same trick` among moves is not.
            Content::Nothing => starts_paragraph || line.split_whitespace().count() <= WORDS_IN_A_BARE_HEADING,
            // A comment after the title does not count.
            Content::Remark | Content::TitledMoves => {
                line.split_once(" # ").is_none_or(|(before, _)| title::deal(&before.to_lowercase()).is_some())
            }
            Content::Answer => false,
        }
    }

    /// The sections that start at this line or later. A second title of one deal starts a section only if there are
    /// answers under both.
    fn sections_from(&self, line: usize) -> impl Iterator<Item = Section> {
        let ends = self.titles_from(line).skip(1).map(|next| next.start).chain([self.lines.len()]);
        let is_answer = |line: &&str| self.is_json || !matches!(content(line), Content::Nothing | Content::Remark);
        let section = move |(Title { deal, start }, end)| Section {
            deal,
            lines: start..end,
            has_answer: self.lines[start..end].iter().any(is_answer),
        };
        let mut parts = self.titles_from(line).zip(ends).map(section).peekable();
        std::iter::from_fn(move || {
            let mut whole = parts.next()?;
            while let Some(part) =
                parts.next_if(|next| next.deal == whole.deal && !(whole.has_answer && next.has_answer))
            {
                whole.lines.end = part.lines.end;
                whole.has_answer |= part.has_answer;
            }
            Some(whole)
        })
    }
}
