//! Standard notation, such as `3a 72 bh`, in its two dialects.

use crate::game::card::KING;
use crate::game::moves::CELL_LETTERS;
use crate::game::playthrough::{Action, Cards};
use crate::game::rules::MAX_COLUMNS;
use crate::game::{Board, Card, Move, Place, Rules, Step};

const MOVES_A_LINE: usize = 10;
/// Stands between a move and its number of cards, as in `68v3`.
const COUNT_MARK: char = 'v';
/// On a table with so many columns, some have a name of two digits.
const WIDE_TABLE: usize = 10;
const LONGEST_NAME: usize = 2;
/// The index of the cell `f`.
const CELL_F: u8 = 5;

/// A dialect of standard notation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Notation {
    /// That of the players' catalogs.
    Standard,
    /// That of `fc-solve -snx`.
    FcSolve,
}

/// Why a word is no move.
#[derive(Debug)]
pub(super) enum Unreadable {
    NotAMove,
    Ambiguous,
}

impl Notation {
    /// The dialect that a text shows: fc-solve's if a title names it, or the text has the lines that fc-solve prints
    /// around its moves, and else the standard one.
    pub(crate) fn of_text(text: &str) -> Notation {
        let signs = ["-=-=", "This game is solveable", "--notation fc-solve"];
        if signs.iter().any(|sign| text.contains(sign)) { Notation::FcSolve } else { Notation::Standard }
    }

    fn cell_letters(self) -> &'static str {
        match self {
            Notation::Standard => CELL_LETTERS,
            Notation::FcSolve => "abcdefgklm",
        }
    }

    /// What a move without a count takes.
    fn uncounted(self) -> Cards {
        match self {
            Notation::Standard => Cards::Longest,
            Notation::FcSolve => Cards::Fewest,
        }
    }

    /// The place that has this name, in lower case.
    pub fn place(self, name: &str) -> Option<Place> {
        if name == "h" || name == "home" {
            return Some(Place::Home);
        }
        if name.starts_with(|first| ('1'..='9').contains(&first)) {
            let number: u8 = name.parse().ok()?;
            return (usize::from(number) <= MAX_COLUMNS).then_some(Place::Column(number - 1));
        }
        let cell = self.cell_letters().bytes().position(|letter| name.as_bytes() == [letter])?;
        Some(Place::Cell(cell as u8))
    }

    /// Some solvers write `f` for the foundation, which is clear in a game that has no such cell.
    fn destination(self, name: &str, rules: Rules) -> Option<Place> {
        match self.place(name)? {
            Place::Cell(CELL_F) if rules.cells() <= usize::from(CELL_F) => Some(Place::Home),
            place => Some(place),
        }
    }

    pub(super) fn name_of(self, place: Place) -> &'static str {
        match place {
            Place::Column(_) => place.name(),
            Place::Cell(cell) => &self.cell_letters()[usize::from(cell)..][..1],
            Place::Home => "h",
        }
    }

    fn write_word(self, from: Place, to: Place, count: Option<u8>, text: &mut String) {
        let [source, destination] = [from, to].map(|place| self.name_of(place));
        text.extend([source, if source.len() + destination.len() > 2 { "-" } else { "" }, destination]);
        text.extend(count.map(|count| match self {
            Notation::Standard => format!("{COUNT_MARK}{count}"),
            Notation::FcSolve => format!("{COUNT_MARK}{count:x}"),
        }));
    }

    /// What a move between two places means in this dialect. fc-solve lists the program's moves home too.
    pub(super) fn action(self, from: Place, to: Place, count: Option<u8>) -> Action {
        match (self, to, count) {
            (Notation::FcSolve, Place::Home, None) => Action::Home { from },
            _ => Action::Play { from, to, cards: count.map_or(self.uncounted(), Cards::Count) },
        }
    }

    /// The moves in a word of lower case: one, or several that are run together.
    pub(super) fn read_word(self, word: &str, rules: Rules) -> Result<Vec<Action>, Unreadable> {
        if !word.is_ascii() {
            return Err(Unreadable::NotAMove);
        }
        if let Some(single) = self.single(word, rules)? {
            return Ok(vec![single]);
        }
        let mut actions = Vec::new();
        for piece in word.split('-') {
            actions.extend(self.run_together(piece, rules).ok_or(Unreadable::NotAMove)?);
        }
        // Some words of English, such as "face", are spelt with the names of cells alone.
        let names_column_or_home = word.contains(|c: char| c.is_ascii_digit() || c == 'h');
        if names_column_or_home { Ok(actions) } else { Err(Unreadable::NotAMove) }
    }

    /// The move that a whole word is, or `None` if the word is not one move.
    pub(super) fn single(self, word: &str, rules: Rules) -> Result<Option<Action>, Unreadable> {
        // The word is cut at any byte below.
        if !word.is_ascii() {
            return Ok(None);
        }
        if word.len() == 2 {
            let places = self.place(&word[..1]).zip(self.destination(&word[1..], rules));
            return Ok(places.map(|(from, to)| self.action(from, to, None)));
        }
        let (places, cards) = match word.split_once(COUNT_MARK) {
            Some((_, digits)) if count(digits).is_none() => return Ok(None),
            Some((places, digits)) => (places, count(digits)),
            None => (word, None),
        };
        let read = |(from, to)| Some(self.action(self.place(from)?, self.destination(to, rules)?, cards));
        if let Some((from, to)) = places.split_once('-') {
            // On a narrow table `12-13` is two moves.
            let is_two_moves = rules.columns() < WIDE_TABLE && from.len() == 2 && to.len() == 2;
            return Ok(if is_two_moves { None } else { read((from, to)) });
        }
        if places.len() == 2 {
            return Ok(read(places.split_at(1)));
        }
        // fc-solve puts no hyphen beside a column above 9, so each way to split the word is tried.
        let exists = |name: &str| name.len() == 1 || name.parse().is_ok_and(|column: usize| column <= rules.columns());
        let splits = (1..places.len()).take(LONGEST_NAME).map(|middle| places.split_at(middle));
        let mut meanings = splits.filter(|&(from, to)| exists(from) && exists(to)).filter_map(read);
        let first = meanings.next();
        if meanings.next().is_some() { Err(Unreadable::Ambiguous) } else { Ok(first) }
    }

    /// The moves of an ASCII word such as `3a68v1bh`, in which each place and each count is one character.
    fn run_together(self, word: &str, rules: Rules) -> Option<Vec<Action>> {
        let mut actions = Vec::new();
        let mut rest = word;
        loop {
            let from = self.place(take_character(&mut rest)?)?;
            let to = self.destination(take_character(&mut rest)?, rules)?;
            let mut cards = None;
            if let Some(after_mark) = rest.strip_prefix(COUNT_MARK) {
                rest = after_mark;
                cards = Some(count(take_character(&mut rest)?)?);
            }
            actions.push(self.action(from, to, cards));
            if rest.is_empty() {
                return Some(actions);
            }
        }
    }
}

/// Removes the first character of an ASCII text, and returns it.
fn take_character<'a>(text: &mut &'a str) -> Option<&'a str> {
    let (first, rest) = text.split_at_checked(1)?;
    *text = rest;
    Some(first)
}

/// No run is longer than 13, so a count in decimal cannot be mistaken for one in hex.
fn count(digits: &str) -> Option<u8> {
    let radix = if digits.len() == 1 { 16 } else { 10 };
    u8::from_str_radix(digits, radix).ok().filter(|count| (1..=KING).contains(count))
}

/// Moves that are legal from `start`, ten a line.
pub(crate) fn write(start: &Board, moves: &[Move], notation: Notation) -> String {
    let text = write_lines(start, moves, notation, MOVES_A_LINE);
    if text.is_empty() { text } else { text + "\n" }
}

/// The same with no line end, except around a card that comes back from home.
pub(crate) fn write_unbroken(start: &Board, moves: &[Move], notation: Notation) -> String {
    write_lines(start, moves, notation, usize::MAX)
}

fn write_lines(start: &Board, moves: &[Move], notation: Notation, moves_a_line: usize) -> String {
    let mut board = start.clone();
    let mut text = String::with_capacity(4 * moves.len());
    let mut on_line = 0;
    for &next in moves {
        if !next.automatic || notation == Notation::FcSolve {
            // A move that names its card has a line of its own, since `4c` or `2h` beside it could be taken for a card.
            let named = return_from_home(&board, next);
            let starts_line = on_line == moves_a_line || named.is_some();
            if on_line > 0 {
                text.push(if starts_line { '\n' } else { ' ' });
            }
            on_line = if named.is_some() { moves_a_line } else { 1 + if starts_line { 0 } else { on_line } };
            match named {
                Some(named) => text += &named,
                None => write_word(&board, next, notation, &mut text),
            }
        }
        board.transfer(next);
    }
    text
}

fn return_from_home(board: &Board, Move { to, suit, .. }: Move) -> Option<String> {
    Some(name_return(board.last_home(suit?)?, to, board.cards_at(to).last().copied()))
}

/// Notation has one name for all four foundations, so a card that leaves one is named.
fn name_return(card: Card, to: Place, onto: Option<Card>) -> String {
    match (to, onto) {
        (_, Some(parent)) => format!("{card} on {parent}"),
        (Place::Cell(_), None) => format!("{card} to cell {to}"),
        (_, None) => format!("{card} to column {to}"),
    }
}

impl Step {
    /// The step in notation. With no board to show what is meant, one from a column to an empty column always has
    /// its count, as in `68v1`, unless the dialect means one card anyway.
    pub fn notation(&self, notation: Notation) -> String {
        let Move { from, to, count, .. } = self.into();
        if let (Place::Home, Some(&card)) = (from, self.cards.first()) {
            return name_return(card, to, self.onto);
        }
        let leaves_choice = matches!((from, to, self.onto), (Place::Column(_), Place::Column(_), None));
        let mut text = String::new();
        let is_counted = leaves_choice && (count > 1 || notation == Notation::Standard);
        notation.write_word(from, to, is_counted.then_some(count), &mut text);
        text
    }
}

fn write_word(board: &Board, Move { from, to, count, .. }: Move, notation: Notation, text: &mut String) {
    // Only an empty column leaves a choice of how many cards to move.
    let leaves_choice = matches!(to, Place::Column(_)) && board.cards_at(to).is_empty();
    let is_counted =
        leaves_choice && !notation.uncounted().resolve(board, from, to).is_ok_and(|meant| meant.count == count);
    notation.write_word(from, to, is_counted.then_some(count), text);
}
