//! How the searches for short solutions see a position, and play a macro move in it.

use super::successors::{MacroMove, macro_moves};
use crate::engine::core::planes::{ACES, CLUBS, Cards, bit, count, each, lowest_index, rank_below, safe_home};
use crate::engine::core::position::Position;
use crate::engine::core::start::Start;
use crate::engine::plan::Target;
use crate::engine::strategy::{Technique, Techniques};

/// What a player sees of a position.
#[derive(Clone, Copy)]
pub(super) struct Sight {
    /// The position with only its stuck cards marked as fixed.
    pub(super) spelled_out: Position,
    /// The cards in columns with nothing on them.
    pub(super) tops: Cards,
    pub(super) cells: Cards,
    /// The cards that go home as soon as they are uncovered.
    pub(super) safe: Cards,
    pub(super) free_cells: usize,
    pub(super) empty_columns: usize,
}

/// The cards of a position that lie on parents, by the suits of those. It follows a run upwards in far fewer
/// instructions than [`Position::lying_on`].
pub(super) struct Riders([Cards; 4]);

impl Riders {
    #[inline(always)]
    pub(super) fn new(position: Position) -> Riders {
        let on = |suit: u32| position.lying_on(CLUBS << suit);
        Riders([on(0), on(1), on(2), on(3)])
    }

    /// The card, if any, that lies on this one as on its parent.
    #[inline(always)]
    pub(super) fn on(&self, card: Cards) -> Cards {
        let index = lowest_index(card);
        self.0[index % 4] & rank_below(ACES << (index - index % 4))
    }
}

impl Start {
    /// The start with all the cards of its columns marked as fixed.
    pub(super) fn unmoved(&self) -> Position {
        self.position.with_fixed(self.in_columns())
    }

    /// The start, once the safe cards have gone home.
    pub(super) fn root(&self) -> Position {
        self.settled(self.unmoved(), |_| {})
    }

    pub(super) fn won(&self) -> Position {
        self.position.with_at_home(self.deck)
    }

    #[inline(always)]
    pub(super) fn is_won(&self, position: Position) -> bool {
        position.home() == self.deck
    }

    /// The cards beneath the stuck ones of these `fixed` cards.
    #[inline(always)]
    pub(super) fn hidden(&self, fixed: Cards) -> Cards {
        self.fixed_tops(fixed).fold(0, |hidden, top| hidden | self.buried[top])
    }

    /// What there is to see in a position with these `hidden` cards.
    #[inline(always)]
    pub(super) fn sight(&self, position: Position, hidden: Cards) -> Sight {
        debug_assert_eq!(hidden, self.hidden(position.fixed()));
        let spelled_out = position.with_as_in(position.fixed(), self.position);
        let cells = position.cells();
        Sight {
            spelled_out,
            tops: spelled_out.tops(self.deck & !position.home()) & !hidden,
            cells,
            safe: self.safe_cards(position),
            free_cells: self.rules.cells() - count(cells),
            empty_columns: self.rules.columns() - count(spelled_out.bases()),
        }
    }

    /// The card that `card` lies on, if any.
    #[inline(always)]
    pub(super) fn card_under(&self, sight: &Sight, card: Cards) -> Cards {
        sight.spelled_out.beneath(card) | self.under[card & sight.spelled_out.fixed()]
    }

    /// Visits the macro moves of a position, with no pruning.
    #[inline(always)]
    pub(super) fn all_macro_moves(&self, from: Position, visit: impl FnMut(MacroMove)) {
        macro_moves(
            self,
            &self.sight(from, self.hidden(from.fixed())),
            self.deck,
            Techniques::ALL.without(Technique::WholeRuns),
            visit,
        );
    }

    /// Plays a macro move, and then sends the safe cards home.
    #[inline(always)]
    pub(super) fn play(&self, from: Position, chosen: MacroMove) -> Position {
        let next = self.unsettled(from, chosen);
        if self.may_settle(chosen, from.fixed(), self.safe_cards(from)) { self.settled(next, |_| {}) } else { next }
    }

    #[inline(always)]
    pub(super) fn safe_cards(&self, position: Position) -> Cards {
        safe_home(self.rules.build(), position.home()) & self.deck
    }

    /// Whether a macro move can bring a safe card into sight, from a settled position with these `fixed` and `safe` cards.
    /// Asking first saves a sweep 6% of its instructions.
    #[inline(always)]
    pub(super) fn may_settle(&self, chosen: MacroMove, fixed: Cards, safe: Cards) -> bool {
        chosen.shift.to == Target::HOME || self.under[bit(chosen.shift.card) & fixed] & safe != 0
    }

    /// Plays a macro move alone.
    #[inline(always)]
    pub(super) fn unsettled(&self, from: Position, MacroMove { lifted, cards, shift, .. }: MacroMove) -> Position {
        from.with_as_in(cards & from.fixed(), self.position).with_in_cells(lifted).moved(shift)
    }

    /// Sends the safe cards home, and tells `sent` of each in a playable order.
    ///
    /// That makes no solution longer, and only fixed cards can be in the way: see "Settling" in `docs/certificates.md`.
    #[inline(always)]
    pub(super) fn settled(&self, mut position: Position, mut sent: impl FnMut(Cards)) -> Position {
        loop {
            let fixed = position.fixed();
            let is_clear = |&card: &Cards| self.above[card & fixed] & fixed == 0;
            let Some(card) = each(self.safe_cards(position)).find(is_clear) else {
                return position;
            };
            position = position.with_at_home(card);
            sent(card);
        }
    }
}
