//! What the layers of a proof tell a player.

use super::{CardSet, ListedLayers};
use crate::game::{Board, Card, Suit};

/// Facts about a lost position that hold however it is played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Obstacles {
    /// For each suit of [`Suit::ALL`], a rank that its foundation never gets past; 0 if its ace never gets home.
    pub(crate) highest_home: [u8; 4],
    /// The cards that can never move, and so keep all beneath them buried. At most one for each column.
    pub(crate) immovable: Vec<Card>,
}

impl Obstacles {
    /// `layers` must be all those of a proof for `board`.
    pub(crate) fn new(board: &Board, layers: &ListedLayers) -> Obstacles {
        let ever_home = layers.iter().fold(0, |cards, layer| cards | layer.home);
        let always_stuck = layers.iter().fold(!0, |cards, layer| cards & layer.stuck);
        let holds = |cards: CardSet, card: Card| cards >> card.index() & 1 == 1;
        let deck = Card::deck(board.rules().top_rank());
        let rank_home = |suit| deck.clone().filter(|&card| card.suit() == suit && holds(ever_home, card)).count() as u8;
        let last_stuck = |column: &[Card]| column.iter().copied().rfind(|&card| holds(always_stuck, card));
        Obstacles {
            highest_home: Suit::ALL.map(rank_home),
            immovable: board.columns().filter_map(last_stuck).collect(),
        }
    }

    /// The immovable cards, and those beneath them.
    pub(crate) fn stuck(&self, board: &Board) -> Vec<Card> {
        [self.immovable.clone(), self.buried(board)].concat()
    }

    /// The cards of `board` that lie beneath an immovable one, column by column.
    pub(crate) fn buried(&self, board: &Board) -> Vec<Card> {
        let depth = |column: &[Card]| column.iter().position(|card| self.immovable.contains(card)).unwrap_or(0);
        board.columns().flat_map(|column| &column[..depth(column)]).copied().collect()
    }
}
