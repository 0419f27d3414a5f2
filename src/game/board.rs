//! A position: where every card lies, and under which rules.

use std::fmt;
use std::num::NonZero;

use crate::game::card::DECK_SIZE;
use crate::game::kpat::Candidates;
use crate::game::pile::Pile;
use crate::game::rules::{MAX_CELLS, MAX_COLUMNS};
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

/// Where each pile starts among the slots of a board. A column has slots for the whole deck, and a cell has one.
const STARTS: [u16; Pile::COUNT] = {
    let mut starts = [0; Pile::COUNT];
    let mut pile = 1;
    while pile < Pile::COUNT {
        starts[pile] = starts[pile - 1] + if pile <= MAX_COLUMNS { DECK_SIZE as u16 } else { 1 };
        pile += 1;
    }
    starts
};
const SLOTS: usize = MAX_COLUMNS * DECK_SIZE + MAX_CELLS;

/// A valid position: each card of the deck is in exactly one place.
#[derive(Clone)]
pub struct Board {
    rules: Rules,
    // Fixed arrays keep a board off the heap: a batch makes millions of them.
    slots: [Card; SLOTS],
    /// The slot after the last card of each pile.
    ends: [u16; Pile::COUNT],
    /// The card of each cell once more, in the form that [`Board::cells`] lends. The other piles' entries are never
    /// read, and are there so that a move need not ask which kind of pile it changes.
    cells: [Option<Card>; Pile::COUNT],
    /// A bit for each pile, set if it is empty.
    empty: u32,
    foundations: [u8; 4],
    /// The cards that have come back from home, and not moved since. KPat does not send those home by itself.
    taken_back: u64,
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
        board.foundations = foundations;
        for (column, cards) in columns.iter().enumerate() {
            for &card in cards {
                board.put(card, Place::Column(column as u8));
            }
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
            rules,
            slots: [Card::from_index(0); SLOTS],
            ends: STARTS,
            cells: [None; Pile::COUNT],
            empty: u32::MAX,
            foundations: [0; 4],
            taken_back: 0,
            candidates: Candidates::default(),
        }
    }

    /// The rules that this board is played by.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The columns from left to right, each with its buried card first.
    pub fn columns(&self) -> impl ExactSizeIterator<Item = &[Card]> + Clone {
        (0..self.rules.columns()).map(|column| self.column(column))
    }

    /// The free cells from left to right.
    pub fn cells(&self) -> &[Option<Card>] {
        &self.cells[MAX_COLUMNS..][..self.rules.cells()]
    }

    /// The highest rank of `suit` that is home, 0 for none.
    pub fn foundation(&self, suit: Suit) -> u8 {
        self.foundations[suit as usize]
    }

    /// Whether every card is home.
    pub fn is_won(&self) -> bool {
        self.foundations == [self.rules.top_rank(); 4]
    }

    /// The same position under other rules, which must have its deck, its columns and the cells that it uses.
    pub(crate) fn under(&self, rules: Rules) -> Board {
        Board { rules, ..self.clone() }
    }

    pub(crate) fn column(&self, column: usize) -> &[Card] {
        self.cards_at(Place::Column(column as u8))
    }

    pub(crate) fn free_cells(&self) -> usize {
        self.free_cell_bits().count_ones() as usize
    }

    pub(crate) fn cells_in_use(&self) -> usize {
        self.rules.cells() - self.free_cells()
    }

    pub(crate) fn empty_columns(&self) -> usize {
        self.empty_column_bits().count_ones() as usize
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

    pub(crate) fn first_free_cell(&self) -> Option<Place> {
        NonZero::new(self.free_cell_bits()).map(|cells| Place::Cell(cells.trailing_zeros() as u8))
    }

    pub(crate) fn first_empty_column(&self) -> Option<Place> {
        NonZero::new(self.empty_column_bits()).map(|columns| Place::Column(columns.trailing_zeros() as u8))
    }

    fn free_cell_bits(&self) -> u32 {
        (self.empty >> MAX_COLUMNS) & ((1 << self.rules.cells()) - 1)
    }

    fn empty_column_bits(&self) -> u32 {
        self.empty & ((1 << self.rules.columns()) - 1)
    }

    pub(crate) fn cards_left(&self) -> usize {
        self.places().map(|place| self.cards_at(place).len()).sum()
    }

    /// The card that a foundation needs, unless it is full.
    pub(crate) fn next_home(&self, suit: Suit) -> Option<Card> {
        Card::new(self.foundation(suit) + 1, suit).filter(|card| card.rank() <= self.rules.top_rank())
    }

    /// The card that ends a foundation, unless it is empty.
    pub(crate) fn last_home(&self, suit: Suit) -> Option<Card> {
        Card::new(self.foundation(suit), suit)
    }

    /// Where a card is, and how many cards lie on it in a column.
    pub(crate) fn locate(&self, card: Card) -> (Place, usize) {
        let within = |place| Some((place, self.cards_at(place).iter().rev().position(|&other| other == card)?));
        self.places().find_map(within).unwrap_or((Place::Home, 0))
    }

    /// Equal for two boards of one game exactly if they differ only in the order of columns and cells.
    pub(crate) fn identity(&self) -> Vec<u8> {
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
        self.taken_back
    }

    /// The cards in a column or cell; none for the foundations.
    pub(crate) fn cards_at(&self, place: Place) -> &[Card] {
        self.cards_in(Pile::at(place))
    }

    #[inline(always)]
    pub(crate) fn cards_in(&self, pile: Pile) -> &[Card] {
        &self.slots[STARTS[pile.index()].into()..self.ends[pile.index()].into()]
    }

    /// Every column, then every cell.
    pub(crate) fn places(&self) -> impl Iterator<Item = Place> + Clone + use<> {
        let columns = (0..self.rules.columns() as u8).map(Place::Column);
        columns.chain((0..self.rules.cells() as u8).map(Place::Cell))
    }

    /// Adds a card without asking the rules.
    #[inline(always)]
    pub(crate) fn put(&mut self, card: Card, place: Place) {
        self.push(card, Pile::at(place));
    }

    #[inline(always)]
    fn push(&mut self, card: Card, pile: Pile) {
        if pile == Pile::HOME {
            self.foundations[card.suit() as usize] = card.rank();
            return;
        }
        let pile = pile.index();
        let end = self.ends[pile];
        self.slots[usize::from(end)] = card;
        self.ends[pile] = end + 1;
        self.cells[pile] = Some(card);
        self.empty &= !(1 << pile);
    }

    /// Carries out a move that the referee has allowed.
    pub(crate) fn transfer(&mut self, Move { from, to, count, suit, .. }: Move) {
        if let Some(card) = suit.filter(|_| from == Place::Home).and_then(|suit| self.last_home(suit)) {
            self.foundations[card.suit() as usize] -= 1;
            self.taken_back |= card.bit();
            self.put(card, to);
        } else {
            self.transfer_between(Pile::at(from), Pile::at(to), count);
        }
    }

    #[inline(always)]
    pub(crate) fn transfer_between(&mut self, from: Pile, to: Pile, count: u8) {
        let from = from.index();
        let end = self.ends[from] - u16::from(count);
        let head = self.slots[usize::from(end)];
        self.ends[from] = end;
        self.cells[from] = None;
        self.empty |= u32::from(end == STARTS[from]) << from;
        self.taken_back &= !head.bit();
        self.push(head, to);
        for above in 1..usize::from(count) {
            let card = self.slots[usize::from(end) + above];
            self.taken_back &= !card.bit();
            self.push(card, to);
        }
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
    for card in Card::deck(rules.top_rank()) {
        let at_home = card.rank() <= foundations[card.suit() as usize];
        match in_play.clone().filter(|&&other| other == card).count() + usize::from(at_home) {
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
        self.rules == other.rules && self.cells() == other.cells() && self.columns().eq(other.columns())
    }
}

impl Eq for Board {}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Board")
            .field("rules", &self.rules)
            .field("foundations", &self.foundations)
            .field("cells", &self.cells())
            .field("columns", &self.columns().collect::<Vec<_>>())
            .finish()
    }
}
