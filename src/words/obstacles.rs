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

pub(super) fn sentences(board: &Board, obstacles: &Obstacles, voice: Voice) -> Vec<String> {
    let language = voice.language;
    let located = |cards: &[Card]| {
        let columns = (0..).zip(board.columns()).filter_map(|(column, pile)| {
            let here: Vec<_> = pile.iter().copied().filter(|card| cards.contains(card)).collect();
            let place = language.place(Place::Column(column));
            (!here.is_empty()).then(|| say!(language, "{} in {place}", "{} de {place}", voice.all_of(&here)))
        });
        columns.collect::<Vec<_>>()
    };
    let always = |words| say!(language, "however you play, {words}", "juegues como juegues, {words}");
    let mut sentences = Vec::from_iter(foundations(board, obstacles, language).map(always));
    let them = if obstacles.immovable.len() == 1 { "it" } else { "them" };
    if !obstacles.immovable.is_empty() {
        sentences.push(say!(
            language,
            "{} can never move",
            "nunca podrás mover {}",
            language.none_of(&located(&obstacles.immovable), "and")
        ));
    }
    let buried = obstacles.buried(board);
    match buried.len() {
        0 => {}
        1..=FEW => sentences.push(say!(
            language,
            "beneath {them}, {} can never be freed",
            "tampoco podrás liberar lo que hay debajo: {}",
            language.all_of(&located(&buried))
        )),
        count => sentences.push(say!(
            language,
            "the {count} cards beneath {them} can never be freed, including {}",
            "las {count} cartas que hay debajo no saldrán nunca, entre ellas {}",
            language.all_of(&located(&telling(&buried, obstacles)))
        )),
    }
    sentences.iter().map(|words| language.sentence(words)).collect()
}

/// The one thing that says most, as part of a sentence.
pub(super) fn gravest(board: &Board, obstacles: &Obstacles, voice: Voice) -> Option<String> {
    let language = voice.language;
    let gain = |suit: Suit| obstacles.highest_home[suit as usize] - board.foundation(suit);
    if Suit::ALL.into_iter().all(|suit| gain(suit) == 0) {
        return foundations(board, obstacles, language);
    }
    let lowest = levels(board, obstacles).into_iter().next()?;
    Some(level(&lowest, language))
}

/// The suits that get no further than one rank.
struct Level {
    suits: Vec<Suit>,
    rank: u8,
}

/// The levels of the suits that are never finished, the lowest first.
fn levels(board: &Board, obstacles: &Obstacles) -> Vec<Level> {
    let at = |rank| Suit::ALL.into_iter().filter(|&suit| obstacles.highest_home[suit as usize] == rank).collect();
    let all = (0..board.rules().top_rank()).map(|rank| Level { suits: at(rank), rank });
    all.filter(|level| !level.suits.is_empty()).collect()
}

fn level(Level { suits, rank }: &Level, language: Language) -> String {
    if *rank == 0 {
        let names: Vec<String> = suits.iter().map(|&suit| one_of(suit, language)).collect();
        let names = language.none_of(&names, "or");
        return say!(language, "no {names} ever gets home", "no sube ninguna carta {names}");
    }
    say!(language, "{} never get past {}", "{} no pasan de {}", language.suits(suits), language.height(*rank))
}

fn foundations(board: &Board, obstacles: &Obstacles, language: Language) -> Option<String> {
    if Suit::ALL.iter().all(|&suit| obstacles.highest_home[suit as usize] == board.foundation(suit)) {
        return Some(match obstacles.highest_home {
            [0, 0, 0, 0] => say!(language, "no card ever gets home", "ninguna carta llega a su base"),
            _ => say!(language, "no other card ever gets home", "ya no sube ninguna carta más"),
        });
    }
    let clauses: Vec<String> = levels(board, obstacles).iter().map(|each| level(each, language)).collect();
    (!clauses.is_empty()).then(|| language.clauses(&clauses))
}

/// The buried cards that a foundation waits for, or else the lowest.
fn telling(buried: &[Card], obstacles: &Obstacles) -> Vec<Card> {
    let is_awaited = |card: &Card| card.rank() == obstacles.highest_home[card.suit() as usize] + 1;
    let awaited: Vec<_> = buried.iter().copied().filter(is_awaited).collect();
    if awaited.is_empty() { Vec::from_iter(buried.iter().copied().min()) } else { awaited }
}

/// "club", "de tréboles".
fn one_of(suit: Suit, language: Language) -> String {
    let name = language.suit(suit);
    language.pick(name.trim_end_matches('s').to_owned(), format!("de {name}"))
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
    fn spanish_repeats_the_preposition_before_each_suit() {
        let stuck = Level { suits: vec![Suit::Clubs, Suit::Spades], rank: 0 };
        assert_eq!(level(&stuck, Language::Spanish), "no sube ninguna carta de tréboles ni de picas");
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
                "However you play, no spade or heart ever gets home, and diamonds never get past the two.",
                "KD in column 1 and AC in column 6 can never move.",
                "The 4 cards beneath them can never be freed, including AS in column 6.",
            ]
        );
    }
}
