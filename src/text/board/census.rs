//! Checks that each card is there once, wherever it lies.

use super::fault::Fault;
use super::lines::Sheet;
use super::tokens::{Kind, Token};
use crate::game::{Card, Rules, Suit};
use crate::text::card::likeness;

/// Without a header, this few absent cards are more likely forgotten than home.
const MOST_FORGOTTEN: usize = 4;

/// The rank at home for each suit, or every fault of the cards.
pub(super) fn check(sheet: &Sheet, rules: Rules) -> Result<[u8; 4], Vec<Fault>> {
    let headers = &sheet.headers;
    let on_table = sheet.card_lines().flat_map(|line| &line.tokens).filter(|token| token.kind != Kind::Gap);
    let in_play: Vec<Token> = headers.cells.iter().flatten().chain(on_table).copied().collect();
    if in_play.is_empty() && headers.home.is_none() {
        return Err(vec![Fault::NoCards]);
    }
    let spots = |card| in_play.iter().filter(move |token| token.card() == Some(card)).map(|token| token.spot);
    let deck = Card::deck(rules.top_rank());
    let absent: Vec<Card> = deck.clone().filter(|&card| spots(card).next().is_none()).collect();
    let home = match headers.home {
        Some(piles) => piles.map(|top| top.and_then(Token::card).map_or(0, Card::rank)),
        None if headers.has_cells || absent.len() > MOST_FORGOTTEN => lowest_runs(&absent),
        None => [0; 4],
    };
    let is_home = |card: Card| card.rank() <= home[card.suit() as usize];
    let mut missing: Vec<Card> = absent.iter().copied().filter(|&card| !is_home(card)).collect();

    let mut faults = headers.faults.clone();
    for token in in_play.iter().filter(|token| token.card().is_none()) {
        faults.push(Fault::NotACard { spot: token.spot, meant: take_likeliest(token.text, &mut missing) });
    }
    for card in deck {
        let spots: Vec<_> = spots(card).collect();
        if is_home(card) && !spots.is_empty() {
            faults.push(Fault::AlsoHome(card, spots));
        } else if spots.len() > 1 {
            faults.push(Fault::Repeated(card, spots));
        }
    }
    if !missing.is_empty() {
        let could_be_home = usize::from(lowest_runs(&missing).iter().sum::<u8>()) == missing.len();
        faults.push(Fault::Missing { could_be_home: could_be_home && faults.is_empty(), cards: missing });
    }
    if let Some(beyond) = headers.cells.iter().skip(rules.cells()).flatten().next() {
        faults.push(Fault::TooManyCells { spot: beyond.spot, cells: rules.cells() });
    }
    if faults.is_empty() { Ok(home) } else { Err(faults) }
}

/// For each suit, how many of `cards` follow one another from the ace.
fn lowest_runs(cards: &[Card]) -> [u8; 4] {
    let run = |suit| (1..).map_while(|rank| Card::new(rank, suit)).take_while(|card| cards.contains(card)).count();
    Suit::ALL.map(|suit| run(suit) as u8)
}

fn take_likeliest(word: &str, missing: &mut Vec<Card>) -> Option<Card> {
    let word = word.to_lowercase();
    let (index, &card) = missing.iter().enumerate().max_by_key(|&(_, &card)| likeness(&word, card))?;
    (missing.len() == 1 || likeness(&word, card) > 0).then(|| missing.remove(index))
}
