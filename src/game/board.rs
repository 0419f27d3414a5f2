//! A position: where every card lies, and under which rules.

use std::fmt;

use crate::game::card::DECK_SIZE;
use crate::game::kpat::Candidates;
use crate::game::pile::Pile;
use crate::game::rules::{MAX_CELLS, MAX_COLUMNS};
use crate::game::tableau::Tableau;
use crate::game::{Card, Fill, Move, Place, Rules, Suit};

/// One reason why some cards do not make a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
enum BoardFault {
    #[error("there are more columns than the rules have")]
    TooManyColumns,
    #[error("there are more cells than the rules have")]
    TooManyCells,
    #[error("a rank is above the highest of the deck")]
    RankTooHigh,
    #[error("{0} appears more than once")]
    Repeated(Card),
    #[error("{0} is missing")]
    Missing(Card),
}

/// Every reason why some cards do not make a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", faults.iter().map(ToString::to_string).collect::<Vec<_>>().join("; "))]
pub struct BoardError {
    /// At least one fault.
    faults: Vec<BoardFault>,
}

/// A valid position: each card of the deck is in exactly one place.
#[derive(Clone)]
pub struct Board {
    tableau: Tableau,
    // The same cards once more, in the form that a board lends. Fixed arrays keep it off the heap: a batch makes millions.
    columns: [[Card; DECK_SIZE]; MAX_COLUMNS],
    heights: [u8; MAX_COLUMNS],
    cells: [Option<Card>; MAX_CELLS],
    /// The games that KPat may have saved this from. Every answer about the board tells if its rules are a guess.
    pub(crate) candidates: Candidates,
}

impl Board {
    /// Lays out a position.
    ///
    /// Each column starts with its buried card. Columns and cells that are left out are empty.
    /// `foundations` holds the highest rank at home for each suit of [`Suit::ALL`], 0 for none.
    pub fn new(
        rules: Rules,
        columns: &[Vec<Card>],
        cells: &[Option<Card>],
        foundations: [u8; 4],
    ) -> Result<Board, BoardError> {
        let faults = find_faults(rules, columns, cells, foundations);
        if !faults.is_empty() {
            return Err(BoardError { faults });
        }
        let mut board = Board::bare(rules);
        let is_home = |card: &Card| card.rank() <= foundations[card.suit() as usize];
        Card::deck(rules.top_rank()).filter(is_home).for_each(|card| board.put(card, Place::Home));
        for (column, cards) in columns.iter().enumerate() {
            board.fill_column(column, cards.iter().copied());
        }
        for (cell, &card) in cells.iter().enumerate() {
            if let Some(card) = card {
                board.put(card, Place::Cell(cell as u8));
            }
        }
        Ok(board)
    }

    /// A table with no cards yet. The caller must [`put`](Board::put) each card of the deck once.
    pub(crate) fn bare(rules: Rules) -> Board {
        Board {
            tableau: Tableau::bare(rules),
            columns: [[Card::from_index(0); DECK_SIZE]; MAX_COLUMNS],
            heights: [0; MAX_COLUMNS],
            cells: [None; MAX_CELLS],
            candidates: Candidates::default(),
        }
    }

    /// The rules that this board is played by.
    pub fn rules(&self) -> Rules {
        self.tableau.rules
    }

    pub(crate) fn tableau(&self) -> &Tableau {
        &self.tableau
    }

    /// The columns from left to right, each with its buried card first.
    pub fn columns(&self) -> impl ExactSizeIterator<Item = &[Card]> + Clone {
        (0..self.rules().columns()).map(|column| self.column(column))
    }

    /// The free cells from left to right.
    pub fn cells(&self) -> &[Option<Card>] {
        &self.cells[..self.rules().cells()]
    }

    /// The highest rank of `suit` that is home, 0 for none.
    pub fn foundation(&self, suit: Suit) -> u8 {
        self.tableau.foundation(suit)
    }

    /// Whether every card is home.
    pub fn is_won(&self) -> bool {
        self.tableau.is_won()
    }

    /// The same position under other rules, which must have its deck, its columns and the cells that it uses.
    pub(crate) fn under(&self, rules: Rules) -> Board {
        Board { tableau: self.tableau.under(rules), ..self.clone() }
    }

    pub(crate) fn column(&self, column: usize) -> &[Card] {
        &self.columns[column][..self.heights[column].into()]
    }

    pub(crate) fn free_cells(&self) -> usize {
        self.tableau.free_cells()
    }

    pub(crate) fn cells_in_use(&self) -> usize {
        self.rules().cells() - self.free_cells()
    }

    pub(crate) fn empty_columns(&self) -> usize {
        self.tableau.empty_columns()
    }

    /// The empty columns, unless no card may fill one.
    pub(crate) fn fillable_columns(&self) -> usize {
        if self.rules().fill() == Fill::Nothing { 0 } else { self.empty_columns() }
    }

    /// The run that ends a column, from its highest card down.
    pub(crate) fn run_at(&self, place: Place) -> &[Card] {
        let cards = self.cards_at(place);
        &cards[cards.len() - self.run_length(place)..]
    }

    pub(crate) fn cards_left(&self) -> usize {
        self.places().map(|place| self.cards_at(place).len()).sum()
    }

    /// The card that a foundation needs, unless it is full.
    pub(crate) fn next_home(&self, suit: Suit) -> Option<Card> {
        Card::new(self.foundation(suit) + 1, suit).filter(|card| card.rank() <= self.rules().top_rank())
    }

    /// The card that ends a foundation, unless it is empty.
    pub(crate) fn last_home(&self, suit: Suit) -> Option<Card> {
        Card::new(self.foundation(suit), suit)
    }

    /// Where a card is, and how many cards lie on it in a column.
    pub(crate) fn locate(&self, card: Card) -> (Place, usize) {
        let place = self.tableau.pile_of(card).place();
        (place, self.cards_at(place).iter().rev().take_while(|&&other| other != card).count())
    }

    /// Equal for two boards of one game exactly if they differ only in the order of columns and cells.
    pub fn key(&self) -> Vec<u8> {
        let mut columns: Vec<&[Card]> = self.columns().collect();
        columns.sort_unstable();
        let mut cells = self.cells().to_vec();
        cells.sort_unstable();
        let mut bytes = Vec::with_capacity(DECK_SIZE + MAX_COLUMNS + MAX_CELLS);
        for pile in columns.into_iter().chain(cells.iter().map(Option::as_slice)) {
            bytes.extend(pile.iter().map(|card| card.index() as u8).chain([u8::MAX]));
        }
        bytes
    }

    pub(crate) fn taken_back(&self) -> u64 {
        self.tableau.taken_back()
    }

    /// The cards in a column or cell; none for the foundations.
    #[inline]
    pub(crate) fn cards_at(&self, place: Place) -> &[Card] {
        match place {
            Place::Column(column) => self.column(column.into()),
            Place::Cell(cell) => self.cells[usize::from(cell)].as_slice(),
            Place::Home => &[],
        }
    }

    /// Every column, then every cell.
    pub(crate) fn places(&self) -> impl Iterator<Item = Place> + Clone + use<> {
        let columns = (0..self.rules().columns() as u8).map(Place::Column);
        columns.chain((0..self.rules().cells() as u8).map(Place::Cell))
    }

    /// Adds a card without asking the rules. The cards of a suit must go home in their order.
    #[inline(always)]
    pub(crate) fn put(&mut self, card: Card, place: Place) {
        self.tableau.put(card, Pile::at(place));
        self.list(card, place);
    }

    /// The same for all the cards of a column, the buried one first.
    #[inline(always)]
    pub(super) fn fill_column(&mut self, column: usize, cards: impl Iterator<Item = Card>) {
        let height = self.columns[column].iter_mut().zip(cards).map(|(row, card)| *row = card).count();
        self.heights[column] = height as u8;
        self.tableau.fill_column(Pile::at(Place::Column(column as u8)), &self.columns[column][..height]);
    }

    #[inline(always)]
    fn list(&mut self, card: Card, place: Place) {
        match place {
            Place::Column(column) => {
                let height = &mut self.heights[usize::from(column)];
                self.columns[usize::from(column)][usize::from(*height)] = card;
                *height += 1;
            }
            Place::Cell(cell) => self.cells[usize::from(cell)] = Some(card),
            Place::Home => {}
        }
    }

    /// Carries out a move that the referee has allowed.
    pub(crate) fn transfer(&mut self, Move { from, to, count, suit, .. }: Move) {
        let head = match from {
            Place::Column(column) => {
                let column = usize::from(column);
                self.heights[column] -= count;
                let staying = usize::from(self.heights[column]);
                (staying..staying + usize::from(count)).for_each(|row| self.list(self.columns[column][row], to));
                return self.tableau.transfer(self.columns[column][staying], Pile::at(to));
            }
            Place::Cell(cell) => {
                self.cells[usize::from(cell)].take().inspect(|&card| self.tableau.transfer(card, Pile::at(to)))
            }
            Place::Home => {
                suit.and_then(|suit| self.last_home(suit)).inspect(|&card| self.tableau.take_back(card, Pile::at(to)))
            }
        };
        self.list(head.expect("the referee has found the card"), to);
    }
}

fn find_faults(rules: Rules, columns: &[Vec<Card>], cells: &[Option<Card>], foundations: [u8; 4]) -> Vec<BoardFault> {
    let in_play = columns.iter().flatten().chain(cells.iter().flatten());
    let mut faults = Vec::new();
    if columns.len() > rules.columns() {
        faults.push(BoardFault::TooManyColumns);
    }
    if cells.iter().skip(rules.cells()).any(Option::is_some) {
        faults.push(BoardFault::TooManyCells);
    }
    let mut ranks = in_play.clone().map(|card| card.rank()).chain(foundations);
    if ranks.any(|rank| rank > rules.top_rank()) {
        faults.push(BoardFault::RankTooHigh);
    }
    let mut copies = [0; DECK_SIZE];
    in_play.for_each(|card| copies[card.index()] += 1);
    for card in Card::deck(rules.top_rank()) {
        let at_home = card.rank() <= foundations[card.suit() as usize];
        match copies[card.index()] + usize::from(at_home) {
            0 => faults.push(BoardFault::Missing(card)),
            1 => {}
            _ => faults.push(BoardFault::Repeated(card)),
        }
    }
    faults
}

// Written out because the arrays keep stale cards past the end of each pile.
impl PartialEq for Board {
    fn eq(&self, other: &Board) -> bool {
        self.rules() == other.rules() && self.cells() == other.cells() && self.columns().eq(other.columns())
    }
}

impl Eq for Board {}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Board")
            .field("rules", &self.rules())
            .field("foundations", &Suit::ALL.map(|suit| self.foundation(suit)))
            .field("cells", &self.cells())
            .field("columns", &self.columns().collect::<Vec<_>>())
            .finish()
    }
}
