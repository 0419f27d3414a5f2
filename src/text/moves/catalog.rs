//! Finds one deal's moves in a text that has those of many, each under a title or on a line of JSON.

use super::lines::{Content, content};
use super::{Fault, json, title};
use crate::game::Deal;

/// As many as in `## Game 617`.
const WORDS_IN_A_BARE_HEADING: usize = 3;

/// The lines from one title that names a deal to the next.
struct Section {
    deal: Deal,
    /// The index of the title's line.
    start: usize,
    /// Whether it has moves, or says that there are none. If not, its title is only a remark.
    has_answer: bool,
}

/// The part of a cleaned text that is about `deal`, or `None` if the text is no catalog.
///
/// The lines of the other deals are left empty, so that an error gives the number that a line has in the whole text.
pub(super) fn entry(text: &str, deal: Option<Deal>) -> Result<Option<String>, Fault> {
    let lines: Vec<&str> = text.lines().collect();
    let is_json = json::is_json(text);
    let mut sections = if is_json { json_sections(&lines) } else { titled_sections(&lines) };
    let first_title = sections.first().filter(|_| !is_json).map_or(0, |section| section.start);
    sections.dedup_by(|next, section| {
        let is_second_title = section.deal == next.deal && !(section.has_answer && next.has_answer);
        section.has_answer |= is_second_title && next.has_answer;
        is_second_title
    });
    let answers = sections.iter().filter(|section| section.has_answer).count();
    // `#1`, `#2` and so on before moves may only number the lines, and then the deal is not among them.
    let numbers_a_line = |(section, number): (&Section, u64)| {
        let line = lines[section.start].trim_start();
        Deal::new(number) == Ok(section.deal)
            && Some(section.deal) != deal
            && line.starts_with('#')
            && content(line) == Content::TitledMoves
    };
    if answers < 2 || sections.iter().zip(1..).all(numbers_a_line) {
        return Ok(None);
    }

    let deal = deal.ok_or(Fault::WhichDeal { solutions: answers })?;
    let mut wanted = (0..sections.len()).filter(|&index| sections[index].deal == deal && sections[index].has_answer);
    let index = wanted.next().ok_or(Fault::NotInCatalog(deal))?;
    if let Some(second) = wanted.next() {
        return Err(Fault::TwiceInCatalog { deal, lines: [index, second].map(|index| sections[index].start + 1) });
    }
    let own_lines = sections[index].start..sections.get(index + 1).map_or(lines.len(), |next| next.start);
    // The title of the whole catalog may state the rules.
    let is_kept = |index, line| own_lines.contains(&index) || (index < first_title && content(line) == Content::Remark);
    Ok(Some(
        (0..)
            .zip(lines.iter())
            .flat_map(|(index, &line)| [if is_kept(index, line) { line } else { "" }, "\n"])
            .collect(),
    ))
}

fn json_sections(lines: &[&str]) -> Vec<Section> {
    let section = |(start, line): (usize, &&str)| Some(Section { deal: json::deal(line)?, start, has_answer: true });
    lines.iter().enumerate().filter_map(section).collect()
}

fn titled_sections(lines: &[&str]) -> Vec<Section> {
    let mut sections: Vec<Section> = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        let content = content(line);
        let starts_paragraph = lines[..index].last().is_none_or(|above| above.trim().is_empty());
        let title = match content {
            // `## Game 617` is a heading, but `# game 5 has the same trick` among moves is not.
            Content::Nothing if starts_paragraph || line.split_whitespace().count() <= WORDS_IN_A_BARE_HEADING => line,
            Content::Remark | Content::TitledMoves => line.split(" # ").next().unwrap_or(line),
            _ => "",
        };
        if let Some(deal) = title::deal(&title.to_lowercase()) {
            sections.push(Section { deal, start: index, has_answer: false });
        }
        if let Some(section) = sections.last_mut() {
            section.has_answer |= !matches!(content, Content::Nothing | Content::Remark);
        }
    }
    sections
}
