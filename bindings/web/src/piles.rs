//! Cards and places as the numbers that the scripts have for them.
//!
//! The library's `report::table` says which they are, and here they are read back.

use freecell::report::table;
use freecell::{Board, Card, Place, Rules, Step, Suit};
use serde_json::{Value, json};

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
    let [from, to] = [step.from, step.to].map(|place| table::pile(place, step.cards[0], rules));
    json!({"cards": table::indices(&step.cards), "from": from, "to": to, "isAutomatic": step.automatic})
}
