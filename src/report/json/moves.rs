//! The moves of a report.

use std::sync::LazyLock;

use serde::{Serialize, Serializer};

use super::values::Text;
use crate::game::card::DECK_SIZE;
use crate::game::pile::Pile;
use crate::game::{Board, Card, Move, Place, Step};

#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(super) struct MoveReport {
    #[cfg_attr(feature = "schema", schemars(with = "Vec<Text<Card>>"))]
    cards: Run,
    from: Text<Place>,
    to: Text<Place>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    auto: bool,
}

/// A bit for each card of a run, whose ranks give their order.
#[derive(Clone, Copy, Debug)]
struct Run(u64);

impl Iterator for Run {
    type Item = Card;

    fn next(&mut self) -> Option<Card> {
        let highest = self.0.checked_ilog2()?;
        self.0 ^= 1 << highest;
        Some(Card::from_index(highest as usize))
    }
}

impl Serialize for Run {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.map(Text).collect::<Vec<_>>())
    }
}

impl MoveReport {
    fn new(cards: &[Card], Move { from, to, automatic, .. }: Move) -> MoveReport {
        let cards = Run(cards.iter().fold(0, |set, card| set | card.bit()));
        MoveReport { cards, from: Text(from), to: Text(to), auto: automatic }
    }

    /// As far as the `moves` are legal from `start`.
    pub(super) fn of_each(start: &Board, moves: &[Move]) -> Vec<MoveReport> {
        let mut board = start.clone();
        let mut reports = Vec::with_capacity(moves.len());
        for &next in moves {
            let Ok(cards) = board.judge(next) else { break };
            reports.push(MoveReport::new(cards, next));
            board.transfer(next);
        }
        reports
    }
}

impl From<Step> for MoveReport {
    fn from(step: Step) -> MoveReport {
        MoveReport::new(&step.cards, Move::from(&step))
    }
}

/// Some text, padded so that copying it takes one instruction and no branch.
#[derive(Clone, Copy)]
struct Piece<const N: usize>([u8; N], usize);

impl<const N: usize> Piece<N> {
    fn new(text: String) -> Self {
        Piece(std::array::from_fn(|at| text.as_bytes().get(at).copied().unwrap_or(0)), text.len())
    }

    #[inline(always)]
    fn append_to(&self, out: &mut Vec<u8>) {
        let end = out.len() + self.1;
        out.extend_from_slice(&self.0);
        out.truncate(end);
    }
}

/// The text of a move, in pieces by card and by pile.
struct Pieces {
    cards: [Piece<8>; DECK_SIZE],
    from: [Piece<16>; Pile::COUNT],
    to: [Piece<16>; Pile::COUNT],
}

static PIECES: LazyLock<Pieces> = LazyLock::new(|| {
    let place = |pile: usize| Pile::first_of(1 << pile).place();
    Pieces {
        cards: std::array::from_fn(|card| Piece::new(format!(r#""{}","#, Card::from_index(card)))),
        from: std::array::from_fn(|pile| Piece::new(format!(r#"],"from":"{}""#, place(pile)))),
        to: std::array::from_fn(|pile| Piece::new(format!(r#","to":"{}""#, place(pile)))),
    }
});

/// Appends the field `moves` as serde would, and closes the object. Serde would take longer over it than it takes to
/// find, straighten and replay the moves.
pub(super) fn write_last_field(moves: &[MoveReport], out: &mut Vec<u8>) {
    let pieces = &*PIECES;
    out.extend_from_slice(br#","moves":["#);
    for next in moves {
        out.extend_from_slice(br#"{"cards":["#);
        next.cards.for_each(|card| pieces.cards[card.index()].append_to(out));
        out.pop();
        pieces.from[Pile::at(next.from.0).index()].append_to(out);
        pieces.to[Pile::at(next.to.0).index()].append_to(out);
        if next.auto {
            out.extend_from_slice(br#","auto":true"#);
        }
        out.extend_from_slice(b"},");
    }
    out.pop_if(|last| *last == b',');
    out.extend_from_slice(b"]}");
}

#[cfg(test)]
mod tests {
    use crate::{Board, Deal, Position, Program, Rules, Solver, Variant};

    #[test]
    fn a_line_is_what_serde_writes() {
        let wide = Rules::FREECELL.with_columns(13).unwrap().with_cells(10).unwrap();
        let games = [Rules::FREECELL.with_program(Program::Windows), Rules::of(Variant::EightOff), wide];
        let mut positions = games.map(|rules| Position::dealt(Deal::new(3).unwrap(), rules)).to_vec();
        positions.push(Position::from(&Board::new(Rules::FREECELL, &[], &[], [13; 4]).unwrap()));
        for position in positions {
            let report = Solver::default().solve(&position.board).report(&position);
            assert!(report.to_string().contains(r#""moves":["#));
            assert_eq!(format!("{report}\n").into_bytes(), report.line());
        }
    }
}
