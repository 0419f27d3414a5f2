//! Moves as fc-solve hands them out.

use freecell::text::fc_solve::FOUNDATIONS;
use freecell::{Place, Step};

/// fc-solve's `fcs_move_t`.
#[repr(C)]
pub(crate) struct PackedMove {
    kind: u8,
    source: u8,
    destination: u8,
    cards: u8,
}

impl From<&Step> for PackedMove {
    fn from(step: &Step) -> PackedMove {
        let foundation = FOUNDATIONS.iter().take_while(|&&suit| suit != step.cards[0].suit()).count() as u8;
        let (kind, source, destination) = match (step.from, step.to) {
            (Place::Column(from), Place::Column(to)) => (0, from, to),
            (Place::Column(from), Place::Cell(to)) => (1, from, to),
            (Place::Cell(from), Place::Column(to)) => (2, from, to),
            (Place::Cell(from), Place::Cell(to)) => (3, from, to),
            (Place::Column(from), Place::Home) => (4, from, foundation),
            (Place::Cell(from), Place::Home) => (5, from, foundation),
            (Place::Home, _) => unreachable!("no legal move takes a card from a foundation"),
        };
        PackedMove { kind, source, destination, cards: step.cards.len() as u8 }
    }
}
