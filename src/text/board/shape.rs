//! What the game knows about how columns can look.

use crate::game::{Card, Deal, Rules};

/// From left to right, each with its buried card first.
pub(super) type Columns = Vec<Vec<Card>>;

/// How a game is dealt.
pub(super) struct DealtShape {
    rules: Rules,
    /// The height of each column.
    pub(super) heights: Vec<usize>,
    /// The cells that get a card.
    pub(super) cells: Vec<usize>,
    /// The number of cards.
    pub(super) deck: usize,
}

impl DealtShape {
    pub(super) fn of(rules: Rules) -> DealtShape {
        let dealt = Deal::MINUS_TWO.board(rules);
        DealtShape {
            rules,
            heights: dealt.columns().map(<[Card]>::len).collect(),
            cells: (0..rules.cells()).filter(|&cell| dealt.cells()[cell].is_some()).collect(),
            deck: Card::deck(rules.top_rank()).count(),
        }
    }

    /// Whether play could have led from a deal to these columns, in some order.
    ///
    /// No move puts a card on a stranger, which is a card that it does not build on. So a card that lies on one
    /// is where it was dealt, and no deeper than a deal goes.
    pub(super) fn allows(&self, columns: &Columns) -> bool {
        let unmoved = |column: &Vec<Card>| {
            let last_stranger = column.windows(2).rposition(|pair| !self.rules.builds_on(pair[1], pair[0]));
            last_stranger.map_or(0, |index| index + 2)
        };
        let mut depths: Vec<usize> = columns.iter().map(unmoved).collect();
        let mut heights = self.heights.clone();
        depths.sort_unstable();
        heights.sort_unstable();
        depths.iter().rev().zip(heights.iter().rev()).all(|(depth, height)| depth <= height)
    }

    /// How many cards lie on a card that they build on. Play makes many such pairs, and chance few.
    pub(super) fn built_pairs(&self, columns: &Columns) -> usize {
        let pairs = columns.iter().flat_map(|column| column.windows(2));
        pairs.filter(|pair| self.rules.builds_on(pair[1], pair[0])).count()
    }
}
