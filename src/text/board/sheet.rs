//! Gathers the [lines](super::lines) of a text by what their labels say: the cells, the foundations, and the rest.
//!
//! Nothing is guessed here. A line with no label, or an unknown one, is left for the [readings](super::reading).

use super::lines::{FEWEST_IN_A_PATTERN, Line, Sort, misspelt_cards};
use super::sections::{Section, Sections};
use super::tokens::{Kind, Token};
use crate::game::{Rules, Suit};

/// Nobody marks an empty column with more dashes than this.
const WIDEST_MARK: usize = 10;

#[derive(Default)]
pub(super) struct Sheet<'a> {
    pub(super) sections: Sections<'a>,
    pub(super) lines: Vec<Line<'a>>,
    /// The blank lines just below the last line.
    pub(super) blanks_below: usize,
    /// The heading of each column, if they stand side by side above the cards.
    pub(super) ruler: Option<Vec<Token<'a>>>,
    /// The section whose heading has nothing to it, and stands just above the first line.
    pub(super) awaited: Option<Section>,
    /// A heading has taken the line below it, and nothing shows that the table starts only after that.
    pub(super) heading_took_a_line: bool,
    /// It has a line such as `Founds: C-4` of PySol, which writes a column a line, and a blank line for an empty one.
    pub(super) is_pysols: bool,
    /// A label or a heading stands between the first line and any others.
    pub(super) is_first_line_apart: bool,
    /// A heading such as "Free cells   Foundations" promises a line with the cards that are home.
    pub(super) announces_top_line: bool,
    /// The cards that are named in titles and other prose.
    pub(super) mentions: Vec<Token<'a>>,
    /// The words that may be meant as cards, in lines that are passed over as prose.
    pub(super) misspelt: Vec<Token<'a>>,
}

impl<'a> Sheet<'a> {
    pub(super) fn new(text: &'a str, sorts: &[Sort<'a>], rules: Rules) -> Sheet<'a> {
        let mut sheet = Sheet {
            is_pysols: text.lines().any(|line| line.starts_with("Founds: ") && line.get(9..10) == Some("-")),
            ..Sheet::default()
        };
        // Above the table, such a rule stands for no empty column.
        let texts: Vec<&str> = text.lines().take(sorts.len()).collect();
        let is_long_rule = |number: usize| texts[number - 1].trim().chars().count() > WIDEST_MARK;
        let mut blanks = 0;
        let mut next = 0;
        while let Some(sort) = sorts.get(next) {
            next += 1;
            if matches!(sort, Sort::Sections(_) | Sort::TableHeading) {
                sheet.awaited = sheet.awaited.filter(|_| !sheet.lines.is_empty());
                sheet.is_first_line_apart |= sheet.lines.iter().filter(|line| !line.is_empty()).count() == 1;
            }
            match sort {
                Sort::Blank if sheet.lines.is_empty() && is_long_rule(next) => blanks = 0,
                Sort::Blank => blanks += 1,
                Sort::Sections(tokens) => match Section::headed_by(tokens) {
                    Some(section) => {
                        let (taken, count, is_closed) = lines_under_heading(tokens, &sorts[next..]);
                        if taken.is_empty() && sheet.lines.is_empty() {
                            sheet.awaited = Some(section);
                        }
                        // A gap, or a card for each foundation, shows that the line is no column.
                        let has_places = taken.iter().any(|token| token.marks_no_card())
                            || (section == Section::Home && taken.len() == Suit::ALL.len());
                        sheet.heading_took_a_line |=
                            !is_closed && !has_places && taken.iter().any(|token| token.card().is_some());
                        sheet.sections.take_under_heading(section, tokens[0], &taken);
                        next += count;
                    }
                    None => sheet.sections.take_labelled(tokens, rules.cells()),
                },
                Sort::Foundation(tokens) => sheet.sections.take_foundations(tokens.iter().copied()),
                // Above it there may be lines for the cells and the foundations, but no more.
                Sort::Ruler(headings)
                    if headings.len() == rules.columns() && sheet.lines.len() <= 2 && sheet.ruler.is_none() =>
                {
                    sheet.ruler = Some(headings.clone());
                }
                Sort::Ruler(_) | Sort::TableHeading => {}
                Sort::Prose(tokens) => {
                    sheet.announces_top_line |= Section::heads_top_line(tokens);
                    // "As" is also a word of English and of Spanish.
                    let is_mention = |token: &&Token| token.card().is_some() && !["as", "As"].contains(&token.text);
                    sheet.mentions.extend(tokens.iter().filter(is_mention));
                    sheet.misspelt.extend(misspelt_cards(tokens));
                }
                Sort::Cards(line) => {
                    sheet.push(Line { blanks_above: blanks, ..line.clone() });
                    sheet.blanks_below = sorts[next..].iter().take_while(|sort| matches!(sort, Sort::Blank)).count();
                }
            }
            if !matches!(sort, Sort::Blank) {
                blanks = 0;
            }
        }
        sheet.drop_markers();
        sheet
    }

    fn push(&mut self, line: Line<'a>) {
        // A label such as "Column 3" on a line of its own has no field yet, and its cards follow below.
        let heading = self.lines.last_mut().filter(|last| last.label.number.is_some() && last.fields == 0);
        // They come in one line, or one a line. Any further line may be a column whose label is lost.
        let continues = |heading: &Line| {
            let is_stacked = heading.tokens.windows(2).take(1).all(|pair| pair[0].spot.line < pair[1].spot.line);
            heading.tokens.is_empty() || (is_stacked && line.tokens.len() == 1)
        };
        match heading {
            Some(heading) if !line.has_label() && heading.label.calls.is_some() && continues(heading) => {
                heading.tokens.extend(line.tokens);
            }
            _ => self.lines.extend(split_piles(line)),
        }
    }

    /// Removes what only the lines together show to be no card and no column: bullets, the labels `C1`, `C2` and so
    /// on, and a stray label with nothing after it.
    fn drop_markers(&mut self) {
        let mut filled: Vec<_> = self.lines.iter_mut().filter(|line| !line.is_empty()).collect();
        let has_bullets = filled.iter().all(|line| {
            let (bullet, rest) = (line.tokens[0], &line.tokens[1..]);
            bullet.text == "-" && bullet.after.starts_with(' ') && rest.iter().all(|token| token.text != "-")
        });
        let has_labels = filled.len() >= FEWEST_IN_A_PATTERN
            && filled.iter().all(|line| line.tokens[0].number().is_some())
            && filled.windows(2).all(|pair| pair[0].tokens[0].number() < pair[1].tokens[0].number())
            && filled.iter().all(|line| line.tokens[0].text.get(..1) == filled[0].tokens[0].text.get(..1))
            && filled[0].tokens[0].number() == Some(1)
            && filled[0].tokens.len() > 1;
        for line in filled.iter_mut().filter(|_| has_bullets || has_labels) {
            let marker = line.tokens.remove(0);
            line.label.number = if has_labels { marker.number() } else { line.label.number };
            line.first_field = marker.field + usize::from(has_labels);
        }
        let are_numbered = filled.iter().any(|line| line.label.number.is_some());
        let are_named_otherwise = filled.iter().all(|line| line.label.unknown.is_some());
        self.lines.retain(|line| {
            let is_stray_number = line.label.number.is_some() && line.label.calls.is_none() && !are_numbered;
            let is_stray_word = line.label.unknown.is_some() && (line.tokens.is_empty() || !are_named_otherwise);
            !(line.is_empty() && (is_stray_number || is_stray_word))
        });
    }
}

/// The tokens of the lines that belong to a heading such as "Free cells", how many lines of `below` that uses up,
/// and whether another heading or label ends them.
fn lines_under_heading<'a>(heading: &[Token], below: &[Sort<'a>]) -> (Vec<Token<'a>>, usize, bool) {
    let content = |sort: &Sort<'a>| match sort {
        Sort::Cards(line) if line.label.number.is_none() && line.label.calls.is_none() && !line.label.is_colon => {
            line.label.unknown.is_none().then(|| line.tokens.clone())
        }
        Sort::Ruler(tokens) | Sort::Prose(tokens) if tokens.iter().all(|token| token.kind == Kind::Gap) => {
            Some(tokens.iter().copied().filter(|token| !token.text.starts_with("---")).collect())
        }
        Sort::Prose(tokens) if tokens.iter().any(|token| token.names_a_suit()) => Some(tokens.clone()),
        Sort::Blank => Some(Vec::new()),
        _ => None,
    };
    let block: Vec<Vec<Token>> = below.iter().map_while(content).collect();
    // The cells stand in one line, or one a line. Foundations in full can take several.
    let filled = block.iter().filter(|tokens| !tokens.is_empty()).count();
    let is_one_section = Section::headed_by(heading) == Some(Section::Home)
        || filled == 1
        || block.iter().all(|tokens| tokens.len() <= 1);
    let is_closed = match below.get(block.len()) {
        Some(Sort::TableHeading) => is_one_section,
        Some(Sort::Cards(line)) => is_one_section && line.label.number.is_some_and(|number| number <= 1),
        Some(Sort::Sections(_) | Sort::Ruler(_)) => filled == 1,
        _ => false,
    };
    // With a colon, it may be a label with no cards, which is how fc-solve writes empty cells.
    let has_colon = heading.iter().any(|token| token.after.contains(':'));
    let takes_next = !has_colon && block.first().is_some_and(|tokens| !tokens.is_empty());
    let count = if is_closed { block.len() } else { usize::from(takes_next) };
    (block[..count].concat(), count, is_closed)
}

/// A whole board on one line, such as `JD KD / 2D KC` or `[[JD, KD], [2D, KC]]`, becomes a line for each part.
fn split_piles(line: Line) -> Vec<Line> {
    const FEWEST_CARDS_IN_A_PILE: usize = 3;
    for mark in [']', ')', '/', '|', ';', ':', '\t', ','] {
        let parts: Vec<_> = line.tokens.split_inclusive(|token| token.after.contains(mark)).collect();
        let is_pile = |part: &&&[Token]| part.iter().filter_map(|token| token.card()).count() >= FEWEST_CARDS_IN_A_PILE;
        if parts.iter().filter(is_pile).count() >= FEWEST_IN_A_PATTERN {
            return parts.iter().map(|part| Line { tokens: part.to_vec(), fields: 1, ..Line::default() }).collect();
        }
    }
    vec![line]
}
