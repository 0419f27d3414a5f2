//! Numbered deals.

use std::fmt;

use super::shuffle;
use crate::game::{Board, Card, Place, Rules, Variant};

/// The last deal of FreeCell Pro's numbering.
pub(crate) const LAST_DEAL: u64 = (1 << 33) - 1;
/// KPat keeps its number in a signed integer of 32 bits.
pub(crate) const LAST_KPAT_DEAL: u64 = i32::MAX as u64;
/// PySolFC pads its numbers with zeros to so many digits.
pub(crate) const PYSOL_DIGITS: usize = 20;
pub(crate) const LAST_PYSOL_DEAL: u128 = 10_u128.pow(PYSOL_DIGITS as u32) - 1;
pub(crate) const KPAT_PREFIX: &str = "kpat:";
pub(crate) const PYSOL_PREFIX: &str = "pysol:";
/// Below this, PySolFC deals as Microsoft does.
pub(crate) const FIRST_OWN_PYSOL_DEAL: u128 = 32_000;

/// A number that names no deal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no deal {number}: deals are numbered from 1 to {last}")]
pub struct NoSuchDeal {
    number: u128,
    last: u128,
}

/// The name of a shuffle. It prints as `617`, `-2`, `kpat:617` or `pysol:617`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Deal(Numbering);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Numbering {
    Joke,
    Microsoft(u64),
    Kpat(u64),
    Pysol(u128),
}

impl Deal {
    /// The joke deal -2 of Windows.
    pub const MINUS_TWO: Deal = Deal(Numbering::Joke);

    /// A Microsoft or FreeCell Pro deal, from 1 to 8,589,934,591.
    pub fn new(number: u64) -> Result<Deal, NoSuchDeal> {
        match number {
            1..=LAST_DEAL => Ok(Deal(Numbering::Microsoft(number))),
            _ => Err(NoSuchDeal { number: number.into(), last: LAST_DEAL.into() }),
        }
    }

    /// A deal of KPat, from 1 to 2,147,483,647. It is Microsoft's, unless the game starts with cards in the cells.
    pub fn kpat(number: u64) -> Result<Deal, NoSuchDeal> {
        match number {
            1..=LAST_KPAT_DEAL => Ok(Deal(Numbering::Kpat(number))),
            _ => Err(NoSuchDeal { number: number.into(), last: LAST_KPAT_DEAL.into() }),
        }
    }

    /// A PySolFC deal, from 1 to the last number of 20 digits.
    pub fn pysol(number: u128) -> Result<Deal, NoSuchDeal> {
        match number {
            1..=LAST_PYSOL_DEAL => Ok(Deal(Numbering::Pysol(number))),
            _ => Err(NoSuchDeal { number, last: LAST_PYSOL_DEAL }),
        }
    }

    /// The deal's number in its own numbering.
    pub fn number(self) -> i128 {
        match self.0 {
            Numbering::Joke => -2,
            Numbering::Microsoft(number) | Numbering::Kpat(number) => number.into(),
            Numbering::Pysol(number) => number as i128,
        }
    }

    /// Whether the number is one of PySolFC's.
    pub fn is_pysol(self) -> bool {
        matches!(self.0, Numbering::Pysol(_))
    }

    /// Whether the number is one of KPat's.
    pub fn is_kpat(self) -> bool {
        matches!(self.0, Numbering::Kpat(_))
    }

    /// What is written before the number to name its numbering. Microsoft's has none.
    pub(crate) fn prefix(self) -> &'static str {
        match self.0 {
            Numbering::Joke | Numbering::Microsoft(_) => "",
            Numbering::Kpat(_) => KPAT_PREFIX,
            Numbering::Pysol(_) => PYSOL_PREFIX,
        }
    }

    /// The deal so many places on in the same numbering, if there is one.
    pub fn offset(self, places: u64) -> Option<Deal> {
        match self.0 {
            Numbering::Joke => (places == 0).then_some(self),
            Numbering::Microsoft(number) => Deal::new(number.checked_add(places)?).ok(),
            Numbering::Kpat(number) => Deal::kpat(number.checked_add(places)?).ok(),
            Numbering::Pysol(number) => Deal::pysol(number + u128::from(places)).ok(),
        }
    }

    /// The starting position. A short deck is the full shuffle without its high cards.
    pub fn board(self, rules: Rules) -> Board {
        let deck = match self.0 {
            Numbering::Joke => shuffle::joke(),
            Numbering::Microsoft(number) | Numbering::Kpat(number) => shuffle::microsoft(number),
            Numbering::Pysol(number @ ..FIRST_OWN_PYSOL_DEAL) => shuffle::microsoft(number as u64),
            Numbering::Pysol(number) => shuffle::pysol(number),
        };
        let mut board = Board::bare(rules);
        let mut cards = deck.into_iter().filter(|card| card.rank() <= rules.top_rank());
        if self.is_kpat() {
            (0..cells_dealt_by_kpat(rules)).zip(&mut cards).for_each(|(cell, card)| board.put(card, Place::Cell(cell)));
            deal_across(&mut board, cards);
        } else {
            let cells = dealt_cells(rules);
            deal_across(&mut board, cards.by_ref().take(4 * usize::from(rules.top_rank()) - cells.len()));
            cards.zip(cells).for_each(|(card, cell)| board.put(card, Place::Cell(cell)));
        }
        board
    }
}

fn deal_across(board: &mut Board, cards: impl Iterator<Item = Card>) {
    for (card, column) in cards.zip((0..board.rules().columns() as u8).cycle()) {
        board.put(card, Place::Column(column));
    }
}

/// How many cells, from the left, KPat fills before it deals the columns. It knows a game by its rules and not by its
/// name: with one rule changed it is a custom game, which has all its cards in the columns.
pub(crate) fn cells_dealt_by_kpat(rules: Rules) -> u8 {
    const GAMES: [(Variant, u8); 3] = [(Variant::Forecell, 4), (Variant::EightOff, 4), (Variant::Seahaven, 2)];
    let settings = |rules: Rules| (rules.cells(), rules.columns(), rules.build(), rules.fill());
    GAMES.into_iter().find(|&(game, _)| settings(Rules::of(game)) == settings(rules)).map_or(0, |(_, cells)| cells)
}

/// The cells that get the cards of a last, short row. Where the game's own are missing, they are filled from the left.
fn dealt_cells(rules: Rules) -> impl ExactSizeIterator<Item = u8> {
    let short_row = 4 * usize::from(rules.top_rank()) % rules.columns();
    // How many cells get a card, the first of them, and the distance from one to the next.
    let (count, first, stride) = match rules.variant() {
        Variant::Freecell | Variant::BakersGame | Variant::RelaxedFreecell => (0, 0, 1),
        Variant::Forecell => (short_row, 0, 1),
        Variant::EightOff => (short_row, 0, 2),
        Variant::Seahaven => (short_row, 1, 1),
    };
    let has_those_cells = first + stride * count.saturating_sub(1) < rules.cells();
    let (first, stride) = if has_those_cells { (first, stride) } else { (0, 1) };
    (0..count.min(rules.cells())).map(move |number| (first + stride * number) as u8)
}

impl fmt::Display for Deal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.prefix(), self.number())
    }
}
