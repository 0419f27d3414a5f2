//! `Serialize` and `Deserialize` for the values of the game, in the forms that reports give them.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::values::{Text, Word};
use super::{BoardReport, DealReport, FoundationsReport, PositionReport, RulesReport};
use crate::game::card::KING;
use crate::game::{Board, Card, Deal, Move, Place, Rules, Step, Suit};
use crate::text::Notation;

impl Serialize for Card {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Card {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Card, D::Error> {
        String::deserialize(from)?.parse().map_err(D::Error::custom)
    }
}

impl Serialize for Place {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Place {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Place, D::Error> {
        let place = Notation::Standard.place(&String::deserialize(from)?);
        place.ok_or_else(|| D::Error::custom("a place is a column such as \"1\", a cell such as \"a\", or \"home\""))
    }
}

/// A number, or a string such as `"pysol:617"`.
impl Serialize for Deal {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        DealReport::from(*self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Deal {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Deal, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged)]
        enum Stored {
            Number(i64),
            Name(String),
        }

        let name = match Stored::deserialize(from)? {
            Stored::Number(number) => number.to_string(),
            Stored::Name(name) => name,
        };
        name.parse().map_err(D::Error::custom)
    }
}

/// The `rules` of a report.
impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        RulesReport::from(*self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Rules {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Rules, D::Error> {
        rules_of(RulesReport::deserialize(from)?)
    }
}

fn rules_of<E: Error>(stored: RulesReport) -> Result<Rules, E> {
    let Word(game) = stored.game;
    let rules = Rules::of(game).with_build(stored.build.0).with_fill(stored.fill.0).with_runs(stored.runs.0);
    let rules = rules.with_program(stored.program.0).with_count(stored.count.0);
    let rules = rules.with_cells(stored.cells).and_then(|rules| rules.with_columns(stored.columns));
    rules.and_then(|rules| rules.with_top_rank(stored.ranks.unwrap_or(KING))).map_err(E::custom)
}

/// The `rules` and the `board` of a report, so any report that has them deserializes as a board.
impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        PositionReport { rules: self.rules().into(), board: self.into() }.serialize(serializer)
    }
}

/// It fails unless the cards make a position.
impl<'de> Deserialize<'de> for Board {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Board, D::Error> {
        let PositionReport { rules, board } = PositionReport::deserialize(from)?;
        let BoardReport { columns, cells, foundations: FoundationsReport { c, d, h, s } } = board;
        let cards = |column: Vec<Text<Card>>| column.into_iter().map(|Text(card)| card).collect();
        let columns: Vec<Vec<Card>> = columns.into_iter().map(cards).collect();
        let cells: Vec<Option<Card>> = cells.into_iter().map(|cell| cell.map(|Text(card)| card)).collect();
        Board::new(rules_of(rules)?, &columns, &cells, [c, s, d, h]).map_err(D::Error::custom)
    }
}

/// A move or a step. One of a report names its cards, and reads as either.
#[derive(Serialize, Deserialize)]
struct StoredMove {
    #[serde(skip_serializing_if = "Option::is_none")]
    cards: Option<Vec<Card>>,
    from: Place,
    to: Place,
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    onto: Option<Card>,
    /// The letter of the foundation that a card comes back from.
    #[serde(skip_serializing_if = "Option::is_none")]
    suit: Option<char>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    auto: bool,
}

/// `{"from": "3", "to": "a", "count": 1}`, with `"auto": true` if the program plays it.
impl Serialize for Move {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Move { from, to, count, automatic, suit } = *self;
        let suit = suit.map(Suit::letter);
        StoredMove { cards: None, from, to, count: Some(count), onto: None, suit, auto: automatic }
            .serialize(serializer)
    }
}

/// It also reads the `moves` of a report.
impl<'de> Deserialize<'de> for Move {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Move, D::Error> {
        let StoredMove { cards, from, to, count, suit, auto, .. } = StoredMove::deserialize(from)?;
        let named_suit = Suit::ALL.into_iter().find(|known| Some(known.letter()) == suit);
        let suit = named_suit.or_else(|| Some(cards.as_ref()?.first()?.suit())).filter(|_| from == Place::Home);
        let count = count.or_else(|| cards?.len().try_into().ok()).ok_or_else(|| D::Error::missing_field("count"))?;
        Ok(Move { from, to, count, automatic: auto, suit })
    }
}

/// A move as in a report, with `onto` if it went onto a card.
impl Serialize for Step {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Step { cards, from, to, onto, automatic } = self.clone();
        StoredMove { cards: Some(cards), from, to, count: None, onto, suit: None, auto: automatic }
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Step {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Step, D::Error> {
        let StoredMove { cards, from, to, onto, auto, .. } = StoredMove::deserialize(from)?;
        let cards = cards.filter(|cards| !cards.is_empty()).ok_or_else(|| D::Error::missing_field("cards"))?;
        Ok(Step { cards, from, to, onto, automatic: auto })
    }
}

#[cfg(test)]
mod tests {
    use std::fmt::Debug;

    use serde::de::DeserializeOwned;
    use serde_json::json;

    use super::*;
    use crate::testing::{SMALL_GAMES, solution_of};
    use crate::{Position, Program, Solver};

    fn assert_reads_back<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: &T) {
        assert_eq!(&serde_json::from_str::<T>(&serde_json::to_string(value).unwrap()).unwrap(), value);
    }

    #[test]
    fn boards_rules_deals_moves_and_steps_read_back() {
        let mut solver = Solver::default();
        for (board, _) in SMALL_GAMES.iter().filter(|(_, winnable)| *winnable).take(300) {
            let solution = solution_of(&mut solver, board);
            assert_reads_back(&(board.clone(), board.rules(), solution.moves().to_vec(), solution.steps(board)));
        }
        assert_reads_back(&[
            Deal::MINUS_TWO,
            Deal::new(617).unwrap(),
            Deal::kpat(617).unwrap(),
            Deal::pysol(10_u128.pow(19)).unwrap(),
        ]);
    }

    #[test]
    fn a_report_reads_as_its_board_and_its_moves() {
        let position = Position::dealt(Deal::new(617).unwrap(), Rules::FREECELL.with_program(Program::Kpat));
        let report = json!(Solver::default().solve(&position.board).report(&position));
        let mut board = Board::deserialize(&report).unwrap();
        assert_eq!(board, position.board);
        Vec::<Move>::deserialize(&report["moves"]).unwrap().into_iter().for_each(|next| board.play(next).unwrap());
        assert!(board.is_won());
    }

    #[test]
    fn what_is_no_position_is_refused() {
        let whole = json!(Deal::new(1).unwrap().board(Rules::FREECELL));
        for (field, value, cause) in [
            ("/board/columns/0/0", json!("KD"), "KD appears more than once"),
            ("/board/foundations/C", json!(200), "above the highest"),
            ("/rules/cells", json!(11), "from 0 to 10"),
            ("/rules/game", json!("spider"), "spider"),
        ] {
            let mut changed = whole.clone();
            *changed.pointer_mut(field).unwrap() = value;
            let error = Board::deserialize(changed).unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }
}
