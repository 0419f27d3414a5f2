//! The referee: the rules of play, written to be obviously right.

use std::hint::select_unpredictable;
use std::mem::discriminant;
use std::sync::LazyLock;

use crate::game::card::DECK_SIZE;
use crate::game::pile::Pile;
use crate::game::support::Support;
use crate::game::tableau::Tableau;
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
    pub fn play_step(&mut self, chosen: Move) -> Result<Step, Illegal> {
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

    /// The legal moves that lead to different positions. Of the empty cells only the first is a destination, and so it
    /// is of the empty columns. A move that only changes the order of the cells or the columns is left out.
    ///
    /// ```
    /// use freecell::{Deal, Rules};
    ///
    /// let board = Deal::new(1)?.board(Rules::FREECELL);
    /// assert_eq!((board.distinct_moves().len(), board.legal_moves().len()), (8, 32));
    /// # Ok::<(), freecell::NoSuchDeal>(())
    /// ```
    pub fn distinct_moves(&self) -> Vec<Move> {
        let is_alike = |one: Place, other: Place| discriminant(&one) == discriminant(&other);
        let first_empty = |like| self.places().find(|&place| is_alike(place, like) && self.cards_at(place).is_empty());
        let is_distinct = |&Move { from, to, count, .. }: &Move| {
            let only_reorders = is_alike(from, to) && self.cards_at(from).len() == usize::from(count);
            to == Place::Home || !self.cards_at(to).is_empty() || (first_empty(to) == Some(to) && !only_reorders)
        };
        self.legal_moves().into_iter().filter(is_distinct).collect()
    }

    /// How many cards at the free end of a column or cell form a run.
    pub(crate) fn run_length(&self, place: Place) -> usize {
        let cards = self.cards_at(place);
        let links = cards.windows(2).rev().take_while(|pair| self.rules().builds_on(pair[1], pair[0]));
        links.count() + usize::from(!cards.is_empty())
    }

    /// The cards that a move takes, if it is legal.
    pub(crate) fn judge(&self, Move { from, to, count, suit, .. }: Move) -> Result<&[Card], Illegal> {
        let (source, destination) = (self.pile_at(from)?, self.pile_at(to)?);
        if from == Place::Home && !self.rules().lets_cards_back() {
            return Err(Illegal::FromHome);
        }
        if source == destination || count == 0 {
            return Err(Illegal::Pointless);
        }
        if from == Place::Home {
            let last = self.last_home(suit.ok_or(Illegal::WhichFoundation)?).filter(|_| count == 1);
            let card = last.ok_or(Illegal::TooFewCards(from))?;
            self.tableau().judge_landing(card, destination)?;
            return Ok(std::slice::from_ref(&DECK[card.index()]));
        }
        let cards = self.cards_at(from);
        let staying = cards.len().checked_sub(count.into()).ok_or(Illegal::TooFewCards(from))?;
        self.tableau().judge(cards[staying], destination)?;
        Ok(&cards[staying..])
    }

    /// The pile of a place, if the rules have that place.
    fn pile_at(&self, place: Place) -> Result<Pile, Illegal> {
        match place {
            Place::Column(column) if usize::from(column) >= self.rules().columns() => Err(Illegal::NoSuchPlace(place)),
            Place::Cell(cell) if usize::from(cell) >= self.rules().cells() => Err(Illegal::NoSuchPlace(place)),
            _ => Ok(Pile::at(place)),
        }
    }
}

impl Tableau {
    /// How many cards move if `head` goes to a pile of the game with all that lie on it, provided that this is legal.
    #[inline(always)]
    pub(crate) fn judge(&self, head: Card, to: Pile) -> Result<u8, Illegal> {
        let from = self.pile_of(head);
        if from == Pile::HOME {
            return Err(Illegal::FromHome);
        }
        if from == to {
            return Err(Illegal::Pointless);
        }
        if self.end_of(from) == Support::on(head) {
            return self.judge_landing(head, to).map(|()| 1);
        }
        if !to.is_column() {
            return Err(Illegal::OneCardOnly);
        }
        self.judge_landing(head, to)?;
        self.judge_run(head, to)
    }

    #[inline(always)]
    fn judge_landing(&self, card: Card, to: Pile) -> Result<(), Illegal> {
        let end = self.end_of(to);
        // Selecting takes no branch. No processor can predict where a card goes.
        let on_card = select_unpredictable(to.is_column(), self.rules.children_of(end), 0);
        let on_table = select_unpredictable(to.is_column(), self.rules.starters(), u64::MAX);
        let elsewhere = select_unpredictable(to == Pile::HOME, self.due(), on_table);
        let taken = select_unpredictable(end.is_card(), on_card, elsewhere);
        if taken & card.bit() != 0 {
            return Ok(());
        }
        Err(match (to.place(), end.parent()) {
            (Place::Home, _) => Illegal::NotNextHome(card),
            (Place::Cell(_), Some(occupant)) => Illegal::CellTaken(occupant),
            (_, Some(parent)) => Illegal::DoesNotBuild(card, parent),
            (_, None) => Illegal::CannotFill(card),
        })
    }

    #[inline(always)]
    fn judge_run(&self, head: Card, to: Pile) -> Result<u8, Illegal> {
        let mut cards = 0;
        let mut highest_break = None;
        let mut child = None;
        for card in self.back_to(head) {
            if let Some(child) = child.replace(card).filter(|&child| !self.rules.builds_on(child, card)) {
                highest_break = Some(Illegal::NotARun(child, card));
            }
            cards += 1;
        }
        highest_break.map_or(Ok(()), Err)?;
        let (free_cells, into_empty) = (self.free_cells(), self.is_empty(to));
        let spare_columns = self.empty_columns() - usize::from(into_empty);
        let limit = self.rules.run_limit(free_cells, spare_columns, into_empty);
        if cards > limit {
            return Err(Illegal::RunTooLong { cards, free_cells, spare_columns, limit });
        }
        Ok(cards as u8)
    }
}
