//! The macro moves of a position. Every claim that a solution is shortest rests on none being missed here.
//!
//! # Why macro moves are enough
//!
//! Take a solution, and in it a move to a cell that does not empty a column. If that move is made later, the cell is
//! free for longer, so every other move stays legal until one needs the card that it uncovers. If the card leaves
//! its cell before that, one direct move does the work of two. So some shortest solution makes each such move just
//! before the move that needs it.
//!
//! A *macro move* is therefore one main move, together with the cards that are *lifted* into cells to uncover its
//! source and its target. A move to a cell is a main move only if it empties a column.
//!
//! ```text
//! source  ... 9C 6H KD        lift KD and 2S, then move 6H onto 7S:
//! target  ... 7S 2S           three detours, which need two free cells
//! ```

use super::play::Sight;
use crate::engine::core::planes::{ByCard, Cards, card_of, children, count, each, next_home, parents};
use crate::engine::core::start::Start;
use crate::engine::plan::{Shift, Target};

#[derive(Clone, Copy)]
pub(super) struct MacroMove {
    pub(super) lifted: Cards,
    /// The main move, the cards that it carries, and the parent, if any, that it puts them on.
    pub(super) shift: Shift,
    pub(super) cards: Cards,
    pub(super) parent: Cards,
}

impl MacroMove {
    #[inline(always)]
    fn of_one_card(lifted: Cards, card: Cards, to: Target) -> MacroMove {
        MacroMove { lifted, shift: Shift::of(card, to), cards: card, parent: 0 }
    }

    #[inline(always)]
    pub(super) fn detours(self) -> usize {
        count(self.lifted) + usize::from(self.shift.to != Target::HOME)
    }

    /// Whether it moves none of the `fixed` cards, and sends none home. Such a move makes no card safe, and uncovers none
    /// that is: a child of a safe card would be home.
    #[inline(always)]
    pub(super) fn keeps_layer(self, fixed: Cards) -> bool {
        self.moved() & fixed == 0 && self.shift.to != Target::HOME
    }

    /// All the cards that change places.
    #[inline(always)]
    pub(super) fn moved(self) -> Cards {
        self.lifted | self.cards
    }
}

/// Finds the macro moves of one position, in which no safe card is in sight.
struct Generator<'a> {
    start: &'a Start,
    sight: &'a Sight,
    /// The cards that may make a detour.
    allowed: Cards,
    /// The cards that are on top of their columns, or that lifting can bring there.
    reach: Cards,
    /// For each of those, the cards to lift.
    lifts: ByCard,
}

/// Visits each macro move in which only `allowed` cards are lifted, or lead a main move other than home.
#[inline(always)]
pub(super) fn macro_moves(start: &Start, sight: &Sight, allowed: Cards, mut visit: impl FnMut(MacroMove)) {
    debug_assert!(start.safe_cards(sight.spelled_out) & (sight.tops | sight.cells) == 0);
    let mut generator = Generator { start, sight, allowed, reach: sight.tops, lifts: ByCard::EMPTY };
    let (safe_within_reach, last_of_columns) = generator.lift();
    let next = next_home(sight.spelled_out.home());
    for card in each((generator.reach | safe_within_reach | sight.cells) & next) {
        visit(MacroMove::of_one_card(generator.lifts[card], card, Target::HOME));
    }
    for card in each(last_of_columns) {
        visit(MacroMove::of_one_card(generator.lifts[card], card, Target::CELL));
    }
    generator.move_to_columns(visit);
}

impl Generator<'_> {
    /// Lifts the cards of each column one by one, as far as the free cells allow.
    ///
    /// Two kinds of card end the lifting, and are returned. A safe card goes home as soon as it is uncovered, so what
    /// lies deeper is reached from the next position. And the last card of a column empties it by going to a cell.
    #[inline(always)]
    fn lift(&mut self) -> (Cards, Cards) {
        let Generator { start, sight, .. } = *self;
        let safe = start.safe_cards(sight.spelled_out);
        let mut safe_within_reach = 0;
        let mut liftable = 0;
        let mut on_top = sight.tops;
        for _ in 0..sight.free_cells {
            let mut uncovered = 0;
            liftable |= on_top & self.allowed;
            for card in each(on_top & self.allowed) {
                let under = start.card_under(sight, card);
                self.lifts[under] = self.lifts[card] | card;
                uncovered |= under;
            }
            safe_within_reach |= uncovered & safe;
            on_top = uncovered & !safe;
            self.reach |= on_top;
        }
        (safe_within_reach, liftable & sight.spelled_out.bases())
    }

    /// Visits the moves of each run, or single card, to a parent or an empty column.
    #[inline(always)]
    fn move_to_columns(&self, mut visit: impl FnMut(MacroMove)) {
        let Generator { start, sight, allowed, reach, .. } = *self;
        let Sight { spelled_out, free_cells, empty_columns, .. } = *sight;
        let build = start.rules.build();
        let fit_parent = children(build, reach) & allowed;
        // A run that has a column to itself gains nothing from another empty one.
        let fit_empty_column = if empty_columns > 0 { start.starters & !spelled_out.bases() & allowed } else { 0 };

        let longest = start.rules.run_limit(free_cells, empty_columns, false);
        // Only the runs that have a head with somewhere to go are followed, which saves a sweep 18% of its instructions.
        let heads = (fit_parent | fit_empty_column) & !spelled_out.home();
        let mut ends_of_runs = heads;
        let mut ends = heads;
        for _ in 1..longest.min(start.rules.top_rank().into()) {
            ends = spelled_out.lying_on(ends);
            ends_of_runs |= ends;
        }

        for top in each(ends_of_runs & (reach | sight.cells)) {
            let lifted = self.lifts[top];
            let cells_left = free_cells - count(lifted);
            let mut head = top;
            let mut cards = top;
            for length in 1..longest + 1 {
                let card = card_of(head);
                if head & fit_empty_column != 0 && length <= start.rules.run_limit(cells_left, empty_columns - 1, true)
                {
                    visit(MacroMove { lifted, shift: Shift { card, to: Target::EMPTY_COLUMN }, cards, parent: 0 });
                }
                for parent in each(parents(build, head & fit_parent) & reach) {
                    if self.can_move_onto(parent, top, length) {
                        let shift = Shift { card, to: Target::on(card_of(parent)) };
                        visit(MacroMove { lifted: lifted | self.lifts[parent], shift, cards, parent });
                    }
                }
                head = spelled_out.beneath(head);
                cards |= head;
                if head == 0 {
                    break;
                }
            }
        }
    }

    /// Whether a run of so many cards, which ends with `top`, can go onto a `parent` of its head within reach.
    #[inline(always)]
    fn can_move_onto(&self, parent: Cards, top: Cards, length: usize) -> bool {
        let off_source = self.lifts[top];
        let off_target = self.lifts[parent];
        let parent_is_beneath_source = off_target & top != 0;
        if parent_is_beneath_source {
            // The card is lifted with the others, and comes back from its cell. A run would do so card by card,
            // in several macro moves.
            let lies_on_parent_already = off_target == off_source | top;
            return length == 1 && !lies_on_parent_already;
        }
        // A parent that lay above the source has gone to a cell, where it takes no card.
        let parent_is_in_other_column = (off_source | top) & parent == 0;
        let cells_left = self.sight.free_cells.checked_sub(count(off_source | off_target));
        parent_is_in_other_column
            && cells_left
                .is_some_and(|cells| length <= self.start.rules.run_limit(cells, self.sight.empty_columns, false))
    }
}
