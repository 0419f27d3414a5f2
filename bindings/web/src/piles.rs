//! Cards and places as the numbers that the scripts have for them.
//!
//! A card is `4 * (rank - 1) + suit`. The piles are the columns, then the cells, and then the four foundations.

use freecell::{Board, Card, Place, Rules, Step, Suit};
use serde_json::{Value, json};

pub(crate) fn number_of(card: Card) -> usize {
    4 * usize::from(card.rank() - 1) + card.suit() as usize
}

pub(crate) fn numbers_of(cards: &[Card]) -> Vec<usize> {
    cards.iter().copied().map(number_of).collect()
}

pub(crate) fn card_of(number: usize) -> Result<Card, String> {
    let rank = u8::try_from(number / 4 + 1).ok();
    rank.and_then(|rank| Card::new(rank, Suit::ALL[number % 4])).ok_or_else(|| format!("there is no card {number}"))
}

pub(crate) fn place_of(pile: usize, rules: Rules) -> Place {
    match pile.checked_sub(rules.columns()) {
        None => Place::Column(pile as u8),
        Some(cell) if cell < rules.cells() => Place::Cell(cell as u8),
        Some(_) => Place::Home,
    }
}

/// The pile of a place. At home, that depends on the card.
pub(crate) fn pile_of(place: Place, card: Card, rules: Rules) -> usize {
    match place {
        Place::Column(column) => usize::from(column),
        Place::Cell(cell) => rules.columns() + usize::from(cell),
        Place::Home => rules.columns() + rules.cells() + card.suit() as usize,
    }
}

pub(crate) fn piles_of(board: &Board) -> Vec<Vec<usize>> {
    let home = |suit| (1..=board.foundation(suit)).filter_map(|rank| Card::new(rank, suit)).map(number_of).collect();
    let cells = board.cells().iter().map(|cell| numbers_of(cell.as_slice()));
    board.columns().map(numbers_of).chain(cells).chain(Suit::ALL.map(home)).collect()
}

pub(crate) fn board_of(piles: &[Vec<usize>], rules: Rules) -> Result<Board, String> {
    let cards = |pile: &Vec<usize>| pile.iter().copied().map(card_of).collect::<Result<Vec<_>, _>>();
    let piles = piles.iter().map(cards).collect::<Result<Vec<_>, _>>()?;
    if piles.len() != rules.columns() + rules.cells() + Suit::ALL.len() {
        return Err("the piles do not fit the rules".into());
    }
    let (columns, rest) = piles.split_at(rules.columns());
    let (cells, home) = rest.split_at(rules.cells());
    let cells: Vec<_> = cells.iter().map(|cell| cell.first().copied()).collect();
    let foundations = std::array::from_fn(|suit| home[suit].last().map_or(0, |card| card.rank()));
    Board::new(rules, columns, &cells, foundations).map_err(|fault| fault.to_string())
}

/// `Step` in `engine.js` describes it.
pub(crate) fn step_of(step: &Step, rules: Rules) -> Value {
    let [from, to] = [step.from, step.to].map(|place| pile_of(place, step.cards[0], rules));
    json!({"cards": numbers_of(&step.cards), "from": from, "to": to, "isAutomatic": step.automatic})
}
