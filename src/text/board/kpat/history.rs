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

/// The position of a saved game, and all that its moves show of its rules.
#[derive(Default)]
pub(super) struct History {
    pub(super) family: Family,
    pub(super) current: Table,
    pub(super) columns: usize,
    /// How many cards were dealt to cells.
    pub(super) dealt_cells: usize,
    /// How many cards were dealt to the foundations.
    pub(super) dealt_home: u8,
    pub(super) is_dealt_face_down: bool,
    /// The number, from 1, of the last cell that ever held a card.
    used_cells: usize,
    /// Each card that was moved to a column, with the card that it was put on.
    placed: BTreeSet<(Card, Option<Card>)>,
}

/// The games that KPat saves under one name.
#[derive(Clone, Copy, Default)]
pub(super) enum Family {
    #[default]
    Freecell,
    Castle,
    BakersDozen,
}

/// Where the cards lie. The empty columns and cells at the end are left out.
#[derive(Default)]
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

/// Follows the file from tag to tag.
#[derive(Default)]
struct Replay {
    history: History,
    locations: BTreeMap<Card, Location>,
    /// The cards that the open state lists.
    listed: BTreeSet<Card>,
    /// Those of them that changed place. The others were only turned over.
    moved: BTreeSet<Card>,
    /// Where the open move puts its next card.
    next: Option<Location>,
    is_dealt: bool,
    is_at_current: bool,
    is_past_current: bool,
}

impl History {
    pub(super) fn parse(text: &str) -> Result<History, KpatFault> {
        const NESTING: [&str; 4] = ["kpat-game", "state", "move", "card"];
        let mut reader = Reader::from_str(text);
        reader.config_mut().expand_empty_elements = true;
        let mut replay = Replay::default();
        let mut depth = 0;
        loop {
            let is_sound = match reader.read_event() {
                Ok(Event::Start(tag)) if NESTING.get(depth).is_some_and(|&name| tag.name().as_ref() == name) => {
                    if depth == 0 {
                        replay.history.family = family_of(&tag)?;
                    }
                    depth += 1;
                    replay.open(&tag).is_some()
                }
                Ok(Event::End(tag)) => {
                    depth -= 1;
                    tag.name().as_ref() != "state" || replay.close_state().is_some()
                }
                Ok(Event::Eof) if depth == 0 && replay.is_past_current => return Ok(replay.history),
                Ok(Event::Start(_) | Event::Eof) | Err(_) => false,
                Ok(Event::Text(stray)) if depth > 0 => stray.trim().is_empty(),
                Ok(_) => true,
            };
            if !is_sound {
                let read = text.bytes().take(reader.buffer_position() as usize);
                return Err(KpatFault::Damaged { line: 1 + read.filter(|&byte| byte == b'\n').count() });
            }
        }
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

impl Replay {
    fn open(&mut self, tag: &BytesStart) -> Option<()> {
        match tag.name().as_ref() {
            "state" => self.is_at_current = attribute(tag, "current").is_some_and(|value| value == "true"),
            "move" => {
                let position = attribute(tag, "position")?.parse().ok().filter(|&position| position < DECK_SIZE)?;
                self.next = Some((Pile::named(&attribute(tag, "pile")?)?, position));
            }
            "card" => {
                let suit = card::suit(&attribute(tag, "suit")?, Letters::English)?;
                let card = Card::new(card::rank(&attribute(tag, "rank")?)?, suit)?;
                let (pile, position) = self.next?;
                self.next = Some((pile, position + 1));
                if self.locations.insert(card, (pile, position)) != Some((pile, position)) {
                    self.moved.insert(card);
                }
                let is_face_down = attribute(tag, "turn").is_some_and(|turn| turn == "face-down");
                self.history.is_dealt_face_down |= is_face_down && !self.is_dealt;
                return self.listed.insert(card).then_some(());
            }
            // This is the root, and a file holds one game.
            _ => return (!self.is_dealt && attribute(tag, "game-type").is_some()).then_some(()),
        }
        Some(())
    }

    fn close_state(&mut self) -> Option<()> {
        let table = Table::of(&self.locations)?;
        self.listed.clear();
        let moved = std::mem::take(&mut self.moved);
        let history = &mut self.history;
        if self.is_dealt {
            for column in &table.columns {
                let parents = std::iter::once(None).chain(column.iter().copied().map(Some));
                history.placed.extend(column.iter().copied().zip(parents).filter(|(card, _)| moved.contains(card)));
            }
        } else {
            history.dealt_cells = table.cells.iter().flatten().count();
            history.dealt_home = table.foundations.iter().sum();
        }
        history.columns = history.columns.max(table.columns.len());
        history.used_cells = history.used_cells.max(table.cells.len());
        if !self.is_past_current {
            history.current = table;
        }
        self.is_past_current |= self.is_at_current;
        self.is_dealt = true;
        Some(())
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
        (number("store", MAX_COLUMNS).map(Pile::Column)).or(number("freecell", MAX_CELLS).map(Pile::Cell)).or(number(
            "target",
            Suit::ALL.len(),
        )
        .map(Pile::Foundation))
    }
}

fn family_of(root: &BytesStart) -> Result<Family, KpatFault> {
    match attribute(root, "game-type").as_deref() {
        // A file that names no game is found to be damaged later.
        Some("freecell") | None => Ok(Family::Freecell),
        Some("castle") => Ok(Family::Castle),
        Some("bakersdozen") => Ok(Family::BakersDozen),
        Some(game) => Err(KpatFault::OtherGame(excerpt(game).replace(char::is_control, "?"))),
    }
}

fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    Some(tag.try_get_attribute(name).ok()??.value.into_owned())
}
