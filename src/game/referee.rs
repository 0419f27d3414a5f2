//! The referee: the rules of play, written to be obviously right.

use std::sync::LazyLock;

use crate::game::card::DECK_SIZE;
use crate::game::pile::Pile;
use crate::game::{Board, Card, Move, Place, Step, Suit};

/// Every card. A board holds only the rank of a foundation, so a move from home borrows its card from here.
static DECK: LazyLock<[Card; DECK_SIZE]> = LazyLock::new(|| std::array::from_fn(Card::from_index));

/// Why a move may not be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Illegal {
    /// The rules have no such column or cell.
    #[error("there is no place {0}")]
    NoSuchPlace(Place),
    /// The move ends where it starts, or moves no card.
    #[error("the move changes nothing")]
    Pointless,
    /// Under these rules no card comes back from the foundations.
    #[error("a card cannot leave the foundations")]
    FromHome,
    /// The move takes a card back from home, and does not say which.
    #[error("the move does not say which card comes back")]
    WhichFoundation,
    /// The place holds fewer cards than the move takes.
    #[error("there are not enough cards in {0}")]
    TooFewCards(Place),
    /// Cells and foundations take one card at a time.
    #[error("only one card at a time can go there")]
    OneCardOnly,
    /// The cell already holds this card.
    #[error("the cell already holds {0}")]
    CellTaken(Card),
    /// The card is not the next of its suit.
    #[error("{0} cannot go home yet")]
    NotNextHome(Card),
    /// The cards to move are not a run: the first does not build on the second.
    #[error("{0} does not build on {1}, so they do not move together")]
    NotARun(Card, Card),
    /// The first card does not build on the second.
    #[error("{0} does not go on {1}")]
    DoesNotBuild(Card, Card),
    /// The rules do not let this card start a column.
    #[error("{0} may not fill an empty column")]
    CannotFill(Card),
    /// There is too little room to move so many cards.
    #[error("{cards} cards, but there is room to move only {limit}")]
    RunTooLong {
        /// The length of the run.
        cards: usize,
        /// The empty cells.
        free_cells: usize,
        /// The empty columns, not counting the destination.
        spare_columns: usize,
        /// The longest run that could move.
        limit: usize,
    },
}

impl Board {
    /// Plays a move, or says why it is illegal and leaves the board as it was.
    ///
    /// It plays that move alone: a [`Playthrough`](crate::Playthrough) also plays what a program adds.
    #[inline]
    pub fn play(&mut self, chosen: Move) -> Result<(), Illegal> {
        self.judge(chosen)?;
        self.transfer(chosen);
        Ok(())
    }

    /// Like [`Board::play`], and tells which cards moved onto what.
    pub(crate) fn play_step(&mut self, chosen: Move) -> Result<Step, Illegal> {
        let cards = self.judge(chosen)?.to_vec();
        let onto = self.cards_at(chosen.to).last().copied();
        self.transfer(chosen);
        Ok(Step { cards, from: chosen.from, to: chosen.to, onto, automatic: chosen.automatic })
    }

    /// Every legal move.
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut legal = Vec::new();
        for from in self.places() {
            for count in 1..=self.run_length(from) as u8 {
                let moves = self.places().chain([Place::Home]).map(|to| Move::run(from, to, count));
                legal.extend(moves.filter(|&candidate| self.judge(candidate).is_ok()));
            }
        }
        for suit in Suit::ALL.into_iter().filter(|_| self.rules().lets_cards_back()) {
            legal.extend(self.places().map(|to| Move::back(suit, to)).filter(|&back| self.judge(back).is_ok()));
        }
        legal
    }

    /// How many cards at the free end of a column or cell form a run.
    pub(crate) fn run_length(&self, place: Place) -> usize {
        let cards = self.cards_at(place);
        let links = cards.windows(2).rev().take_while(|pair| self.rules().builds_on(pair[1], pair[0]));
        links.count() + usize::from(!cards.is_empty())
    }

    /// The cards that a move takes, if it is legal.
    pub(crate) fn judge(&self, Move { from, to, count, suit, .. }: Move) -> Result<&[Card], Illegal> {
        let (from, to) = (self.pile_at(from)?, self.pile_at(to)?);
        if from != Pile::HOME || !self.rules().lets_cards_back() {
            return self.judge_between(from, to, count);
        }
        if from == to || count == 0 {
            return Err(Illegal::Pointless);
        }
        let last = self.last_home(suit.ok_or(Illegal::WhichFoundation)?).filter(|_| count == 1);
        let card = last.ok_or(Illegal::TooFewCards(Place::Home))?;
        self.judge_landing(std::slice::from_ref(&DECK[card.index()]), to)
    }

    /// The same for a move from a column or a cell, between places that [`Board::pile_at`] has found or that hold a card.
    #[inline(always)]
    pub(crate) fn judge_between(&self, from: Pile, to: Pile, count: u8) -> Result<&[Card], Illegal> {
        if from == Pile::HOME {
            return Err(Illegal::FromHome);
        }
        if from == to || count == 0 {
            return Err(Illegal::Pointless);
        }
        let source = self.cards_in(from);
        let staying = source.len().checked_sub(count.into()).ok_or_else(|| Illegal::TooFewCards(from.place()))?;
        self.judge_landing(&source[staying..], to)
    }

    #[inline(always)]
    fn judge_landing<'a>(&self, cards: &'a [Card], to: Pile) -> Result<&'a [Card], Illegal> {
        if to.is_column() {
            self.judge_column(cards, to)?;
        } else if cards.len() > 1 {
            return Err(Illegal::OneCardOnly);
        } else if to == Pile::HOME {
            if cards[0].rank() != self.foundation(cards[0].suit()) + 1 {
                return Err(Illegal::NotNextHome(cards[0]));
            }
        } else if let Some(&occupant) = self.cards_in(to).last() {
            return Err(Illegal::CellTaken(occupant));
        }
        Ok(cards)
    }

    #[inline(always)]
    fn judge_column(&self, cards: &[Card], to: Pile) -> Result<(), Illegal> {
        let card = cards[0];
        match self.cards_in(to).last() {
            Some(&parent) if !self.rules().builds_on(card, parent) => Err(Illegal::DoesNotBuild(card, parent)),
            None if !self.rules().starts_column(card) => Err(Illegal::CannotFill(card)),
            _ if cards.len() > 1 => self.judge_run(cards, to),
            _ => Ok(()),
        }
    }

    #[inline(always)]
    fn judge_run(&self, cards: &[Card], to: Pile) -> Result<(), Illegal> {
        for pair in cards.windows(2) {
            if !self.rules().builds_on(pair[1], pair[0]) {
                return Err(Illegal::NotARun(pair[1], pair[0]));
            }
        }
        let free_cells = self.free_cells();
        let into_empty = self.cards_in(to).is_empty();
        let spare_columns = self.empty_columns() - usize::from(into_empty);
        let limit = self.rules().run_limit(free_cells, spare_columns, into_empty);
        if cards.len() > limit {
            return Err(Illegal::RunTooLong { cards: cards.len(), free_cells, spare_columns, limit });
        }
        Ok(())
    }

    /// The pile of a place, if the rules have that place.
    #[inline(always)]
    pub(crate) fn pile_at(&self, place: Place) -> Result<Pile, Illegal> {
        match place {
            Place::Column(column) if usize::from(column) >= self.rules().columns() => Err(Illegal::NoSuchPlace(place)),
            Place::Cell(cell) if usize::from(cell) >= self.rules().cells() => Err(Illegal::NoSuchPlace(place)),
            _ => Ok(Pile::at(place)),
        }
    }
}
