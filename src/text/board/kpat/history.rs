//! The XML of a saved game. It lists states: first the deal, then one for each move, with the cards that changed place.
//!
//! ```xml
//! <kpat-game game-type="freecell" deal-number="1">
//!   <state current="true">
//!     <move pile="store0" position="0"> <card suit="diamonds" rank="jack"/> ... </move>
//! ```
//!
//! The states after the current one are moves that the player has undone.

use std::collections::{BTreeMap, BTreeSet};

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::KpatFault;
use crate::game::card::DECK_SIZE;
use crate::game::rules::{MAX_CELLS, MAX_COLUMNS};
use crate::game::{Card, Rules, Suit};
use crate::text::card::{self, Letters};
use crate::text::excerpt;

const ROOT: &str = "kpat-game";

type Xml<'a> = Reader<&'a [u8]>;

/// The position of a saved game, and all that its moves show of its rules.
#[derive(Default)]
pub(super) struct History {
    /// KPat's name for a whole family of games.
    pub(super) family: Option<String>,
    pub(super) dealt: Table,
    pub(super) is_dealt_face_down: bool,
    current: Option<Table>,
    pub(super) columns: usize,
    /// The number, from 1, of the last cell that ever held a card.
    used_cells: usize,
    /// Each card that was moved to a column, with the card that it was put on.
    placed: BTreeSet<(Card, Option<Card>)>,
    /// Where each card lies after the last state that was read.
    locations: BTreeMap<Card, Location>,
}

/// Where the cards lie. The empty columns and cells at the end are left out.
#[derive(Clone, Default)]
pub(super) struct Table {
    pub(super) columns: Vec<Vec<Card>>,
    pub(super) cells: Vec<Option<Card>>,
    pub(super) foundations: [u8; 4],
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Pile {
    Column(usize),
    Cell(usize),
    Foundation(usize),
}

/// A pile, and the number of cards below.
type Location = (Pile, usize);

impl History {
    /// The history, and the position that was on the screen.
    pub(super) fn parse(text: &str) -> Result<(History, Table), KpatFault> {
        let mut xml = Reader::from_str(text);
        xml.config_mut().expand_empty_elements = true;
        let mut history = History::default();
        let whole = each_child(&mut xml, ROOT, |xml, game| {
            // A file holds one game.
            history.family.is_none().then_some(())?;
            history.family = Some(attribute(game, "game-type")?);
            each_child(xml, "state", |xml, state| history.take_state(xml, state))
        });
        let family = history.family.as_deref();
        if let Some(other) = family.filter(|family| !["freecell", "castle", "bakersdozen"].contains(family)) {
            return Err(KpatFault::OtherGame(excerpt(other).replace(char::is_control, "?")));
        }
        let line_ends = text.bytes().take(xml.buffer_position() as usize).filter(|&byte| byte == b'\n');
        let current = whole.and(history.current.take()).ok_or(KpatFault::Damaged { line: 1 + line_ends.count() })?;
        Ok((history, current))
    }

    fn take_state(&mut self, xml: &mut Xml, state: &BytesStart) -> Option<()> {
        let is_deal = self.locations.is_empty();
        let mut listed = BTreeMap::new();
        each_child(xml, "move", |xml, tag| {
            let pile = Pile::named(&attribute(tag, "pile")?)?;
            let mut positions = attribute(tag, "position")?.parse().ok().filter(|&first| first < DECK_SIZE)?..;
            each_child(xml, "card", |xml, tag| {
                let suit = card::suit(&attribute(tag, "suit")?, Letters::English)?;
                let card = Card::new(card::rank(&attribute(tag, "rank")?)?, suit)?;
                self.is_dealt_face_down |= is_deal && attribute(tag, "turn").is_some_and(|turn| turn == "face-down");
                listed.insert(card, (pile, positions.next()?)).is_none().then_some(())?;
                each_child(xml, "", |_, _| None)
            })
        })?;
        // A card that is listed where it lay was only turned over.
        listed.retain(|&card, &mut location| self.locations.insert(card, location) != Some(location));
        let table = Table::of(&self.locations)?;
        for (card, (pile, below)) in listed {
            if let (Pile::Column(column), false) = (pile, is_deal) {
                self.placed.insert((card, table.columns[column][..below].last().copied()));
            }
        }
        self.columns = self.columns.max(table.columns.len());
        self.used_cells = self.used_cells.max(table.cells.len());
        if is_deal {
            self.dealt = table.clone();
        }
        if attribute(state, "current").is_some_and(|value| value == "true") {
            self.current.get_or_insert(table);
        }
        Some(())
    }

    /// Whether these rules have the columns and cells that were used, and allow each card where it was put.
    pub(super) fn obeys(&self, rules: Rules) -> bool {
        let is_allowed = |&(card, parent): &(Card, Option<Card>)| match parent {
            Some(parent) => rules.builds_on(card, parent),
            None => rules.starts_column(card),
        };
        rules.columns() == self.columns && rules.cells() >= self.used_cells && self.placed.iter().all(is_allowed)
    }
}

impl Table {
    /// `None` unless the whole deck lies in piles without gaps, with one card to a cell and the foundations in order.
    fn of(locations: &BTreeMap<Card, Location>) -> Option<Table> {
        let cards: BTreeMap<Location, Card> = locations.iter().map(|(&card, &location)| (location, card)).collect();
        let mut table = Table::default();
        for (&(pile, position), &card) in &cards {
            match pile {
                Pile::Column(column) => {
                    table.columns.resize(column + 1, Vec::new());
                    (table.columns[column].len() == position).then(|| table.columns[column].push(card))?;
                }
                Pile::Cell(cell) if position == 0 => {
                    table.cells.resize(cell, None);
                    table.cells.push(Some(card));
                }
                Pile::Foundation(_) if usize::from(card.rank()) == position + 1 => {
                    table.foundations[card.suit() as usize] += 1;
                }
                Pile::Cell(_) | Pile::Foundation(_) => return None,
            }
        }
        (cards.len() == DECK_SIZE).then_some(table)
    }
}

impl Pile {
    /// Reads a name such as `store7`.
    fn named(name: &str) -> Option<Pile> {
        let number = |kind: &str, count: usize| name.strip_prefix(kind)?.parse().ok().filter(|&number| number < count);
        let column = number("store", MAX_COLUMNS).map(Pile::Column);
        let cell = number("freecell", MAX_CELLS).map(Pile::Cell);
        column.or(cell).or(number("target", Suit::ALL.len()).map(Pile::Foundation))
    }
}

/// Reads up to the end of the open element, and lets `read` take each child. `None` if one is not a sound `name`.
fn each_child(xml: &mut Xml, name: &str, mut read: impl FnMut(&mut Xml, &BytesStart) -> Option<()>) -> Option<()> {
    loop {
        match xml.read_event().ok()? {
            Event::Start(tag) if tag.name().as_ref() == name => read(xml, &tag)?,
            Event::Start(_) => return None,
            Event::Text(stray) if name != ROOT && !stray.trim().is_empty() => return None,
            Event::End(_) => return Some(()),
            Event::Eof => return (name == ROOT).then_some(()),
            _ => {}
        }
    }
}

fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    Some(tag.try_get_attribute(name).ok()??.value.into_owned())
}
