//! How each game lays a shuffled deck out. Deals are PySolFC's, unless they are asked for as KPat's.

use super::shuffle::Deck;
use crate::game::card::{ACE, KING};
use crate::game::{Board, Card, Place, Rules, Variant};

/// The aces that Good Measure takes out of the deck.
const GOOD_MEASURE_ACES: usize = 2;

/// The starting position. A short deck is the shuffle without its high cards.
#[inline]
pub(super) fn lay_out(shuffled: Deck, rules: Rules, is_kpat: bool) -> Board {
    let short: Vec<Card>;
    let deck = if rules.top_rank() == KING {
        &shuffled[..]
    } else {
        short = shuffled.into_iter().filter(|card| card.rank() <= rules.top_rank()).collect();
        &short
    };
    let mut board = Board::bare(rules);
    match rules.variant() {
        Variant::StreetsAndAlleys => deal_across(&mut board, deck),
        Variant::BeleagueredCastle | Variant::Citadel => deal_castle(&mut board, deck),
        Variant::BakersDozen | Variant::GoodMeasure => deal_dozen(&mut board, deck.to_vec(), is_kpat),
        _ if is_kpat => deal_cells_first(&mut board, deck),
        _ => deal_cells_last(&mut board, deck),
    }
    board
}

/// One card to each column, from left to right and round again.
fn deal_across(board: &mut Board, cards: &[Card]) {
    let columns = board.rules().columns();
    for column in 0..columns.min(cards.len()) {
        board.fill_column(column, cards[column..].iter().step_by(columns).copied());
    }
}

fn deal_cells_first(board: &mut Board, deck: &[Card]) {
    let (in_cells, others) = deck.split_at(cells_dealt_by_kpat(board.rules()).into());
    in_cells.iter().zip(0..).for_each(|(&card, cell)| board.put(card, Place::Cell(cell)));
    deal_across(board, others);
}

fn deal_cells_last(board: &mut Board, deck: &[Card]) {
    let cells = dealt_cells(board.rules());
    let (others, in_cells) = deck.split_at(deck.len() - cells.len());
    deal_across(board, others);
    in_cells.iter().zip(cells).for_each(|(&card, cell)| board.put(card, Place::Cell(cell)));
}

/// The aces start at home. In Citadel each card that can follow them does, and its column goes without.
fn deal_castle(board: &mut Board, deck: &[Card]) {
    let (aces, others): (Vec<Card>, Vec<Card>) = deck.iter().partition(|card| card.rank() == ACE);
    aces.into_iter().for_each(|ace| board.put(ace, Place::Home));
    let is_citadel = board.rules().variant() == Variant::Citadel;
    let columns_in_turn = (0..board.rules().columns() as u8).map(Place::Column).cycle();
    for (card, column) in others.into_iter().zip(columns_in_turn) {
        let goes_home = is_citadel && board.next_home(card.suit()) == Some(card);
        board.put(card, if goes_home { Place::Home } else { column });
    }
}

fn deal_dozen(board: &mut Board, mut deck: Vec<Card>, is_kpat: bool) {
    let rules = board.rules();
    let is_good_measure = rules.variant() == Variant::GoodMeasure;
    // PySolFC deals these games from the other end of the deck. KPat has no Good Measure.
    if is_good_measure || !is_kpat {
        deck.reverse();
    }
    bury_kings(&mut deck, rules);
    if is_good_measure {
        // The aces leave after the kings have moved, so a king can end up off the bottom of a column.
        for _ in 0..GOOD_MEASURE_ACES {
            let last_ace = deck.iter().rposition(|card| card.rank() == ACE).expect("a deck has four aces");
            board.put(deck.remove(last_ace), Place::Home);
        }
    }
    deal_across(board, &deck);
}

/// Each king in turn changes places with the deepest card that would be dealt beneath it and is no king.
fn bury_kings(deck: &mut [Card], rules: Rules) {
    let is_king = |card: Card| card.rank() == rules.top_rank();
    for place in 0..deck.len() {
        let mut beneath = (place % rules.columns()..place).step_by(rules.columns());
        if is_king(deck[place])
            && let Some(deepest) = beneath.find(|&other| !is_king(deck[other]))
        {
            deck.swap(place, deepest);
        }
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
        Variant::Forecell => (short_row, 0, 1),
        Variant::EightOff => (short_row, 0, 2),
        Variant::Seahaven => (short_row, 1, 1),
        _ => (0, 0, 1),
    };
    let has_those_cells = first + stride * count.saturating_sub(1) < rules.cells();
    let (first, stride) = if has_those_cells { (first, stride) } else { (0, 1) };
    (0..count.min(rules.cells())).map(move |number| (first + stride * number) as u8)
}
