//! Standard notation, such as `3a 72 bh`, in its two dialects.

use crate::game::moves::CELL_LETTERS;
use crate::game::playthrough::{Action, Cards};
use crate::game::rules::{MAX_CELLS, MAX_COLUMNS};
use crate::game::{Board, Move, Place, Rules};

const MOVES_A_LINE: usize = 10;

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
    /// The dialect that a text shows: fc-solve's if it has the lines that fc-solve prints around its moves, and
    /// else the standard one.
    pub fn of_text(text: &str) -> Notation {
        let is_framed = text.contains("-=-=") || text.contains("This game is solveable");
        if is_framed { Notation::FcSolve } else { Notation::Standard }
    }

    fn cell_letters(self) -> [char; MAX_CELLS] {
        match self {
            Notation::Standard => CELL_LETTERS,
            Notation::FcSolve => ['a', 'b', 'c', 'd', 'e', 'f', 'g', 'k', 'l', 'm'],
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
    pub(crate) fn place(self, name: &str) -> Option<Place> {
        if name == "h" || name == "home" {
            return Some(Place::Home);
        }
        if name.starts_with(|first| ('1'..='9').contains(&first)) {
            return name.parse().ok().filter(|&n: &u8| usize::from(n) <= MAX_COLUMNS).map(|n| Place::Column(n - 1));
        }
        let cell = self.cell_letters().into_iter().position(|letter| name.chars().eq([letter]))?;
        Some(Place::Cell(cell as u8))
    }

    fn name_of(self, place: Place) -> String {
        match place {
            Place::Column(_) => place.to_string(),
            Place::Cell(cell) => self.cell_letters()[usize::from(cell)].into(),
            Place::Home => "h".into(),
        }
    }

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
            actions.extend(self.pairs(piece).ok_or(Unreadable::NotAMove)?);
        }
        // Some words of English are pairs of cells.
        if word.contains(|c: char| c.is_ascii_digit() || c == 'h') { Ok(actions) } else { Err(Unreadable::NotAMove) }
    }

    fn single(self, word: &str, rules: Rules) -> Result<Option<Action>, Unreadable> {
        let (places, count) = match word.split_once('v').map(|(places, digits)| (places, count(digits))) {
            Some((_, None)) => return Ok(None),
            Some(counted) => counted,
            None => (word, None),
        };
        let read = |(from, to)| Some(self.action(self.place(from)?, self.place(to)?, count));
        if let Some((from, to)) = places.split_once('-') {
            // On a narrow table `12-13` is two moves.
            let are_pairs = rules.columns() < 10 && from.len() == 2 && to.len() == 2;
            return Ok(read((from, to)).filter(|_| !are_pairs));
        }
        if places.len() == 2 {
            return Ok(read(places.split_at(1)));
        }
        // fc-solve puts no hyphen beside a column above 9.
        let exists = |name: &str| name.len() == 1 || name.parse().is_ok_and(|column: usize| column <= rules.columns());
        let splits = (1..places.len().min(3)).map(|middle| places.split_at(middle));
        let mut readings = splits.filter(|&(from, to)| exists(from) && exists(to)).filter_map(read);
        match (readings.next(), readings.next()) {
            (Some(_), Some(_)) => Err(Unreadable::Ambiguous),
            (only, _) => Ok(only),
        }
    }

    fn pairs(self, mut rest: &str) -> Option<Vec<Action>> {
        let mut actions = Vec::new();
        loop {
            let (from, to) = (self.place(rest.get(..1)?)?, self.place(rest.get(1..2)?)?);
            let cards = if rest[2..].starts_with('v') { Some(count(rest.get(3..4)?)?) } else { None };
            actions.push(self.action(from, to, cards));
            rest = &rest[if cards.is_some() { 4 } else { 2 }..];
            if rest.is_empty() {
                return Some(actions);
            }
        }
    }
}

/// No run is longer than 13, so a count in decimal cannot be mistaken for one in hex.
fn count(digits: &str) -> Option<u8> {
    let radix = if digits.len() == 1 { 16 } else { 10 };
    u8::from_str_radix(digits, radix).ok().filter(|count| (1..=13).contains(count))
}

/// Moves that are legal from `start`, ten a line.
pub(crate) fn write(start: &Board, moves: &[Move], notation: Notation) -> String {
    let mut board = start.clone();
    let mut words = Vec::new();
    for &next in moves {
        if !next.automatic || notation == Notation::FcSolve {
            words.push(word(&board, next, notation));
        }
        board.transfer(next);
    }
    words.chunks(MOVES_A_LINE).map(|line| line.join(" ") + "\n").collect()
}

fn word(board: &Board, Move { from, to, count, .. }: Move, notation: Notation) -> String {
    let names = [from, to].map(|place| notation.name_of(place));
    let places = names.join(if names.iter().any(|name| name.len() > 1) { "-" } else { "" });
    match notation {
        _ if notation.uncounted().resolve(board, from, to).is_ok_and(|meant| meant.count == count) => places,
        Notation::Standard => format!("{places}v{count}"),
        Notation::FcSolve => format!("{places}v{count:x}"),
    }
}
