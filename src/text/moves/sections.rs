//! Cuts a catalog of any length into the parts that each hold one deal's moves.

use std::io::Read;
use std::mem;

use encoding_rs_io::DecodeReaderBytes;

use super::lines::{Content, content, stated_rules, words};
use super::{Fault, MAX_SOLUTION_BYTES, json, printed, title};
use crate::game::{Deal, Rules};
use crate::text::clean::clean;
use crate::text::decode::decode;
use crate::text::labels;
use crate::text::lines::decoded;

/// As many as in `## Game 617`.
const WORDS_IN_A_BARE_HEADING: usize = 3;

/// The lines from one title that names a deal to the next, or one object of JSON. Those above the first have no title,
/// and nor do those after JSON, or from the summary of a batch on.
#[derive(Default)]
pub(crate) struct Section {
    pub(super) title: Option<Deal>,
    /// How many lines of the catalog stand above it.
    pub(super) lines_above: usize,
    /// It is cleaned.
    pub(super) text: String,
    /// Whether it has moves, or says that there are none. If not, its title is only a remark.
    pub(super) has_answer: bool,
    pub(super) is_json: bool,
}

impl Section {
    pub(super) fn deal(&self) -> Option<Deal> {
        if self.is_json { json::deal(self.text.lines().next()?) } else { self.title }
    }
}

/// The sections of a text, in order. An error is the last item.
pub(super) struct Sections<R> {
    source: DecodeReaderBytes<R, Vec<u8>>,
    /// The start of a line whose end has not been read.
    unfinished: Vec<u8>,
    /// Whole lines, cleaned. They are all of the text, if that is short enough for one solution.
    block: String,
    blocks: usize,
    is_last_block: bool,
    /// How far the block has been cut, and how many lines lie above that point in the text.
    offset: usize,
    lines_above: usize,
    follows_blank_line: bool,
    /// The section that is being read, and the one before it, which it may yet turn out to belong to.
    current: Option<Section>,
    previous: Option<Section>,
}

impl<R: Read> Sections<R> {
    pub(super) fn new(source: R) -> Sections<R> {
        Sections {
            source: decoded(source),
            unfinished: Vec::new(),
            block: String::new(),
            blocks: 0,
            is_last_block: false,
            offset: 0,
            lines_above: 0,
            follows_blank_line: true,
            current: Some(Section::default()),
            previous: None,
        }
    }

    /// The whole text once it has been read, unless it is too long for one solution.
    pub(super) fn into_whole(self) -> Result<String, Fault> {
        if self.blocks == 1 { Ok(self.block) } else { Err(Fault::LongSolution { line: 1 }) }
    }

    fn read_block(&mut self) -> Result<(), Fault> {
        let mut bytes = mem::take(&mut self.unfinished);
        let room = MAX_SOLUTION_BYTES + 1 - bytes.len();
        bytes.reserve(if self.blocks > 0 { room } else { 0 });
        let read = self.source.by_ref().take(room as u64).read_to_end(&mut bytes);
        self.is_last_block = read.map_err(|cause| Fault::Read(cause.to_string()))? < room;
        if !self.is_last_block {
            let last = |end: u8| bytes.iter().rposition(|&byte| byte == end);
            let Some(end) = last(b'\n').or_else(|| last(b'\r')) else {
                decode(&bytes).map_err(|_| Fault::NotText)?;
                return Err(Fault::LongSolution { line: self.lines_above + 1 });
            };
            self.unfinished = bytes.split_off(end + 1);
        }
        self.block = clean(&decode(&bytes).map_err(|_| Fault::NotText)?);
        (self.blocks, self.offset) = (self.blocks + 1, 0);
        Ok(())
    }

    /// The lines up to the next one that starts a section.
    fn next_part(&mut self) -> Result<Option<Section>, Fault> {
        while let Some(current) = &mut self.current {
            let Some(line) = self.block[self.offset..].split_inclusive('\n').next() else {
                if self.is_last_block {
                    break;
                }
                self.read_block()?;
                continue;
            };
            let starts_object = starts_object(line);
            let is_json =
                starts_object || (current.is_json && !line.starts_with(|c: char| c.is_alphanumeric() || c == '#'));
            let title = if is_json { None } else { title_in(line, self.follows_blank_line) };
            let leaves_solution = !is_json && (current.is_json || starts_summary(line));
            let is_between_solutions = title.is_some() && current.title.is_some() && current.has_answer;
            let own_length = if is_between_solutions { start_of_labels(current)? } else { current.text.len() };
            let finished = (title.is_some() || starts_object || leaves_solution).then(|| {
                let mut text = String::with_capacity(current.text.len());
                text.extend(current.text.drain(own_length..));
                let lines_above = self.lines_above - text.lines().count();
                let has_answer = starts_object || title.is_some_and(|(_, content)| content == Content::TitledMoves);
                let title = title.map(|(deal, _)| deal);
                mem::replace(current, Section { title, lines_above, text, has_answer, is_json: starts_object })
            });
            self.follows_blank_line = line.trim_ascii().is_empty();
            if !current.has_answer && current.title.is_some() && finished.is_none() && !self.follows_blank_line {
                current.has_answer = !matches!(content(line), Content::Nothing | Content::Remark);
            }
            current.text += line;
            (self.offset, self.lines_above) = (self.offset + line.len(), self.lines_above + 1);
            // Cleaning can make a text longer, so this is not what refuses a single solution.
            if current.text.len() > MAX_SOLUTION_BYTES && self.blocks > 1 {
                return Err(Fault::LongSolution { line: current.lines_above + 1 });
            }
            if finished.is_some() {
                return Ok(finished);
            }
        }
        Ok(self.current.take())
    }

    /// A second title of one deal starts a section only if there are answers under both.
    fn next_section(&mut self) -> Result<Option<Section>, Fault> {
        while let Some(part) = self.next_part()? {
            match &mut self.previous {
                Some(whole)
                    if whole.title.is_some()
                        && whole.title == part.title
                        && !(whole.has_answer && part.has_answer)
                        && whole.text.len() <= MAX_SOLUTION_BYTES =>
                {
                    whole.text += &part.text;
                    whole.has_answer |= part.has_answer;
                }
                Some(whole) => return Ok(Some(mem::replace(whole, part))),
                None => self.previous = Some(part),
            }
        }
        Ok(self.previous.take())
    }
}

impl<R: Read> Iterator for Sections<R> {
    type Item = Result<Section, Fault>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_section().inspect_err(|_| (self.current, self.previous) = (None, None)).transpose()
    }
}

/// The parts of an object that is spread over lines are indented, and name no deal.
fn starts_object(line: &str) -> bool {
    let opens =
        line.strip_prefix('{').is_some_and(|rest| rest.trim_ascii_start().chars().next().is_none_or(|c| c == '"'));
    opens || (line.trim_ascii_start().starts_with('{') && json::deal(line).is_some())
}

/// Where the labelled rules start that end a `section`, but are about the next one. They belong to the solution that they
/// touch, so they are in doubt if they touch both or neither.
fn start_of_labels(section: &Section) -> Result<usize, Fault> {
    let is_label = |line: &&str| {
        line.contains([':', '=']) && labels::starts(&line.to_lowercase()) && content(line) == Content::Remark
    };
    let text = section.text.trim_end();
    let length: usize = text.split_inclusive('\n').rev().take_while(is_label).map(str::len).sum();
    let (above, labelled) = text.split_at(text.len() - length);
    let states_nothing =
        || labelled.is_empty() || stated_rules(labelled).is_ok_and(|stated| stated.rules() == Ok(Rules::FREECELL));
    match (above.ends_with("\n\n"), section.text.ends_with("\n\n")) {
        (true, false) => Ok(above.len()),
        (blank_above, blank_below) if blank_above == blank_below && !states_nothing() => {
            Err(Fault::RulesBetweenSolutions { line: section.lines_above + above.lines().count() + 1 })
        }
        _ => Ok(section.text.len()),
    }
}

fn starts_summary(line: &str) -> bool {
    line.starts_with(['D', 'R']) && printed::starts_batch_summary(&words(&line.to_lowercase()))
}

/// The deal that a line names and what the line holds, if it is a title.
fn title_in(line: &str, starts_paragraph: bool) -> Option<(Deal, Content)> {
    let deal = title::may_name_deal(line).then(|| title::deal(&line.to_lowercase()))??;
    let content = content(line);
    let is_title = match content {
        // `## Game 617` is a heading, but `# game 5 has the same trick` among moves is not.
        Content::Nothing => starts_paragraph || line.split_whitespace().count() <= WORDS_IN_A_BARE_HEADING,
        // A comment after the title does not count.
        Content::Remark | Content::TitledMoves => {
            line.split_once(" # ").is_none_or(|(before, _)| title::deal(&before.to_lowercase()).is_some())
        }
        Content::Answer => false,
    };
    is_title.then_some((deal, content))
}
