//! What stands in the way of a lost position.

use super::{joined, place};
use crate::{Board, Card, Obstacles, Place, Suit};

/// So few buried cards are all named.
const FEW: usize = 3;

/// A sentence for each thing that the proof shows; none if it shows nothing of use.
pub(crate) fn sentences(board: &Board, obstacles: &Obstacles, face: impl Fn(Card) -> String) -> Vec<String> {
    let located = |cards: &[Card]| {
        let columns = (0..).zip(board.columns()).filter_map(|(column, pile)| {
            let here: Vec<_> = pile.iter().filter(|card| cards.contains(card)).map(|&card| face(card)).collect();
            (!here.is_empty()).then(|| format!("{} in {}", joined(&here, "and"), place(Place::Column(column))))
        });
        joined(&columns.collect::<Vec<_>>(), "and")
    };
    let mut sentences = Vec::from_iter(foundations(board, obstacles, &face));
    let them = if obstacles.immovable.len() == 1 { "it" } else { "them" };
    if !obstacles.immovable.is_empty() {
        sentences.push(format!("{} can never move.", located(&obstacles.immovable)));
    }
    let buried = obstacles.buried(board);
    match buried.len() {
        0 => {}
        1..=FEW => sentences.push(format!("Beneath {them}, {} can never be freed.", located(&buried))),
        count => sentences.push(format!(
            "The {count} cards beneath {them} can never be freed, including {}.",
            located(&telling(&buried, obstacles))
        )),
    }
    sentences
}

fn foundations(board: &Board, obstacles: &Obstacles, face: impl Fn(Card) -> String) -> Option<String> {
    let highest = |suit: Suit| obstacles.highest_home[suit as usize];
    if Suit::ALL.iter().all(|&suit| highest(suit) == board.foundation(suit)) {
        let other = if obstacles.highest_home == [0; 4] { "" } else { " other" };
        return Some(format!("However you play, no{other} card ever gets home."));
    }
    let unfinished = Suit::ALL.into_iter().filter(|&suit| highest(suit) < board.rules().top_rank());
    let last_cards: Vec<_> = unfinished.filter_map(|suit| Card::new(highest(suit), suit)).map(face).collect();
    let never_started: Vec<_> = Suit::ALL.into_iter().filter(|&suit| highest(suit) == 0).map(one_of).collect();
    let mut clauses = Vec::new();
    if !last_cards.is_empty() {
        clauses.push(format!("the foundations get no further than {}", joined(&last_cards, "and")));
    }
    if !never_started.is_empty() {
        clauses.push(format!("no {} ever gets home", joined(&never_started, "or")));
    }
    (!clauses.is_empty()).then(|| format!("However you play, {}.", clauses.join(", and ")))
}

/// The buried cards that a foundation waits for, or else the lowest.
fn telling(buried: &[Card], obstacles: &Obstacles) -> Vec<Card> {
    let is_awaited = |card: &Card| card.rank() == obstacles.highest_home[card.suit() as usize] + 1;
    let awaited: Vec<_> = buried.iter().copied().filter(is_awaited).collect();
    if awaited.is_empty() { Vec::from_iter(buried.iter().copied().min()) } else { awaited }
}

fn one_of(suit: Suit) -> &'static str {
    match suit {
        Suit::Clubs => "club",
        Suit::Spades => "spade",
        Suit::Diamonds => "diamond",
        Suit::Hearts => "heart",
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Deal, Rules};

    fn told(highest_home: [u8; 4], immovable: &[(usize, usize)]) -> Vec<String> {
        let board = Deal::new(1).unwrap().board(Rules::FREECELL);
        let immovable = immovable.iter().map(|&(column, depth)| board.column(column)[depth]).collect();
        sentences(&board, &Obstacles { highest_home, immovable }, |card| card.to_string())
    }

    #[test]
    fn only_what_informs_is_said() {
        assert!(told([13; 4], &[]).is_empty());
        assert_eq!(
            told([0; 4], &[(0, 0)]),
            ["However you play, no card ever gets home.", "JD in column 1 can never move."]
        );
        assert_eq!(
            told([13, 0, 2, 0], &[(0, 1), (5, 3)]),
            [
                "However you play, the foundations get no further than 2D, and no spade or heart ever gets home.",
                "KD in column 1 and AC in column 6 can never move.",
                "The 4 cards beneath them can never be freed, including AS in column 6.",
            ]
        );
    }
}
