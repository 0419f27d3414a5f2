//! What stands in the way of a lost position.

use super::{Language, Voice, say};
use crate::game::{Board, Card, Place, Suit};
use crate::proof::Obstacles;
use crate::solver::Verdict;

/// So few buried cards are all named.
const FEW: usize = 3;

/// A sentence for each thing that the verdict's proof shows; none if it shows nothing of use.
pub(crate) fn of(board: &Board, verdict: &Verdict, voice: Voice) -> Vec<String> {
    let Verdict::Unsolvable(proof) = verdict else { return Vec::new() };
    proof.obstacles().map(|obstacles| sentences(board, obstacles, voice)).unwrap_or_default()
}

fn sentences(board: &Board, obstacles: &Obstacles, voice: Voice) -> Vec<String> {
    let language = voice.language;
    let located = |cards: &[Card]| {
        let columns = (0..).zip(board.columns()).filter_map(|(column, pile)| {
            let here: Vec<_> = pile.iter().copied().filter(|card| cards.contains(card)).collect();
            let place = language.place(Place::Column(column));
            (!here.is_empty()).then(|| say!(language, "{} in {place}", "{} de {place}", voice.all_of(&here)))
        });
        language.all_of(&columns.collect::<Vec<_>>())
    };
    let mut sentences = Vec::from_iter(foundations(board, obstacles, voice));
    let them = if obstacles.immovable.len() == 1 { "it" } else { "them" };
    if !obstacles.immovable.is_empty() {
        sentences.push(say!(language, "{} can never move", "nunca podrás mover {}", located(&obstacles.immovable)));
    }
    let buried = obstacles.buried(board);
    match buried.len() {
        0 => {}
        1..=FEW => sentences.push(say!(
            language,
            "beneath {them}, {} can never be freed",
            "tampoco podrás liberar lo que hay debajo: {}",
            located(&buried)
        )),
        count => sentences.push(say!(
            language,
            "the {count} cards beneath {them} can never be freed, including {}",
            "las {count} cartas que hay debajo no saldrán nunca, entre ellas {}",
            located(&telling(&buried, obstacles))
        )),
    }
    sentences.iter().map(|words| language.sentence(words)).collect()
}

fn foundations(board: &Board, obstacles: &Obstacles, voice: Voice) -> Option<String> {
    let language = voice.language;
    let highest = |suit: Suit| obstacles.highest_home[suit as usize];
    let mut clauses = Vec::new();
    if Suit::ALL.iter().all(|&suit| highest(suit) == board.foundation(suit)) {
        let other = if obstacles.highest_home == [0; 4] { "" } else { language.pick(" other", " otra") };
        clauses.push(say!(language, "no{other} card ever gets home", "ninguna{other} carta llega a su base"));
    } else {
        let unfinished = Suit::ALL.into_iter().filter(|&suit| highest(suit) < board.rules().top_rank());
        let last: Vec<_> = unfinished.filter_map(|suit| Card::new(highest(suit), suit)).collect();
        let never = Suit::ALL.into_iter().filter(|&suit| highest(suit) == 0).map(|suit| one_of(suit, language));
        let (last, never) = (voice.all_of(&last), language.any_of(&never.collect::<Vec<_>>()));
        if !last.is_empty() {
            clauses.push(say!(
                language,
                "the foundations get no further than {last}",
                "las bases llegan como mucho hasta {last}"
            ));
        }
        if !never.is_empty() {
            clauses.push(say!(language, "no {never} ever gets home", "no sube ninguna carta de {never}"));
        }
    }
    let clauses = clauses.join(language.pick(", and ", ", y "));
    (!clauses.is_empty()).then(|| say!(language, "however you play, {clauses}", "juegues como juegues, {clauses}"))
}

/// The buried cards that a foundation waits for, or else the lowest.
fn telling(buried: &[Card], obstacles: &Obstacles) -> Vec<Card> {
    let is_awaited = |card: &Card| card.rank() == obstacles.highest_home[card.suit() as usize] + 1;
    let awaited: Vec<_> = buried.iter().copied().filter(is_awaited).collect();
    if awaited.is_empty() { Vec::from_iter(buried.iter().copied().min()) } else { awaited }
}

fn one_of(suit: Suit, language: Language) -> &'static str {
    language.pick(language.suit(suit).trim_end_matches('s'), language.suit(suit))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Deal, Rules};

    fn told(highest_home: [u8; 4], immovable: &[(usize, usize)]) -> Vec<String> {
        let board = Deal::new(1).unwrap().board(Rules::FREECELL);
        let immovable = immovable.iter().map(|&(column, depth)| board.column(column)[depth]).collect();
        sentences(&board, &Obstacles { highest_home, immovable }, Voice::new(Language::English))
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
