//! Numbered deals.

use std::fmt;

use super::layout::lay_out;
use super::shuffle::{self, Deck};
use crate::game::{Board, Rules};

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

    /// A deal of KPat, from 1 to 2,147,483,647. It has Microsoft's shuffle, which KPat lays out in its own way in some games.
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
        lay_out(self.deck(), rules, self.is_kpat())
    }

    /// The same for many deals, which is quicker if they are PySolFC's.
    pub(crate) fn boards(deals: &[Deal], rules: Rules) -> Vec<Board> {
        const SIDE_BY_SIDE: usize = 8;
        let mut boards = Vec::with_capacity(deals.len());
        for group in deals.chunks(SIDE_BY_SIDE) {
            if let Ok(group) = <[Deal; SIDE_BY_SIDE]>::try_from(group)
                && group.iter().all(|deal| matches!(deal.0, Numbering::Pysol(FIRST_OWN_PYSOL_DEAL..)))
            {
                let decks = shuffle::pysol(group.map(|deal| deal.number() as u128));
                boards.extend(decks.into_iter().map(|deck| lay_out(deck, rules, false)));
            } else {
                boards.extend(group.iter().map(|deal| deal.board(rules)));
            }
        }
        boards
    }

    fn deck(self) -> Deck {
        match self.0 {
            Numbering::Joke => shuffle::joke(),
            Numbering::Microsoft(number) | Numbering::Kpat(number) => shuffle::microsoft(number),
            Numbering::Pysol(number @ ..FIRST_OWN_PYSOL_DEAL) => shuffle::microsoft(number as u64),
            Numbering::Pysol(number) => shuffle::pysol([number])[0],
        }
    }
}

impl fmt::Display for Deal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.prefix(), self.number())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn deals_are_the_same_together_as_alone() {
        // Seeds of one, two and three words meet in a group.
        for first in [FIRST_OWN_PYSOL_DEAL - 10, (1 << 32) - 3, (1 << 64) - 3, LAST_PYSOL_DEAL - 19] {
            let deals: Vec<Deal> = (first..first + 20).map(|number| Deal::pysol(number).unwrap()).collect();
            let alone: Vec<Board> = deals.iter().map(|deal| deal.board(Rules::FREECELL)).collect();
            assert_eq!(Deal::boards(&deals, Rules::FREECELL), alone);
        }
    }
}
