//! What a solution must do when it has no detour to spare, or only one.
//!
//! With none to spare, it makes one detour for each forced unit, and one for each unit that some cheapest solution of
//! the [relaxation](super::super::bound) takes away. Those units are among the [movers](super::movers). Every other
//! fixed card *stays* until it goes home. And outside the forced units, a card that has moved remains on its parent until
//! it goes home, since the detour of a mover starts at a fixed card and carries both along.
//!
//! A card that stays goes home before all that lie beneath it, and before the higher cards of their suits. Following that
//! from card to card gives, for each card, some that can only go home *after* it. If one of those lies on it, that card
//! is *late*: each of the two waits for the other. The bound cannot see such a deadlock, because it takes a card that has
//! moved to be out of the way.
//!
//! So a late card costs a spare detour, which moves either that card or a fixed one.

use super::super::Puzzle;
use super::super::bound::Burden;
use super::super::successors::MacroMove;
use super::movers::Movers;
use crate::engine::core::planes::{ALL_CARDS, CLUBS, Cards, highest, lowest, lowest_rank, up_to_rank};
use crate::engine::core::position::Position;
use crate::engine::strategy::Technique;

#[derive(Clone, Copy, Default)]
pub(super) struct Thrift {
    /// The fixed cards that it holds for, which are those that a [`Burden`] leaves to the relaxation.
    pub(super) fixed: Cards,
    movers: Cards,
    /// The cards that would be late on a parent, by [how the two suits differ](Position::on_parents_of).
    late: [Cards; 4],
}

impl Thrift {
    #[inline(always)]
    pub(super) fn new(puzzle: &Puzzle, movers: &Movers, fixed: Cards) -> Thrift {
        let Puzzle { start, bound, .. } = puzzle;
        if !puzzle.uses(Technique::Thrift) {
            return Thrift { fixed, movers: ALL_CARDS, late: [0; 4] };
        }
        let movers = movers.of(bound, fixed);
        let mut late = [0; 4];
        for suit in 0..4 {
            // What goes home after a card also goes after the lower ones of its suit, so the highest is taken first.
            let mut after = 0;
            let mut to_follow = fixed & !movers;
            while let card @ 1.. = highest(to_follow & CLUBS << suit) {
                after |= card;
                while let next @ 1.. = lowest(to_follow & after) {
                    // It holds back all that the cards beneath it do.
                    to_follow &= !(next | start.buried[next]);
                    after |= start.held_back[next];
                }
                let of_lower_rank = after & up_to_rank(lowest_rank(card) as u8);
                for (difference, late) in late.iter_mut().enumerate() {
                    *late |= of_lower_rank & CLUBS << (suit ^ difference);
                }
            }
        }
        Thrift { fixed, movers, late }
    }

    /// The cards of a position that may be lifted or lead a detour, unless it has no solution with so few to spare.
    #[inline(always)]
    pub(super) fn allowed_cards(&self, position: Position, burden: Burden, to_spare: usize) -> Option<Cards> {
        match (to_spare, position.on_parents_of(self.late) & !burden.forced_units) {
            (0, 0) => Some(burden.forced_units | self.movers),
            (0, _) => None,
            (1, late @ 1..) => Some(burden.forced_units | self.fixed | late),
            _ => Some(ALL_CARDS),
        }
    }

    /// Whether a macro move is known to leave a late card in the `next` position, and no detour to spare.
    #[inline(always)]
    pub(super) fn rules_out(&self, chosen: MacroMove, next: Position, burden: Burden, to_spare: usize) -> bool {
        let is_all_waste = chosen.moved() & (burden.fixed | burden.forced_units) == 0;
        let leaves_none = (to_spare == 0) | (is_all_waste & (chosen.detours() == to_spare));
        // What a forced unit has moved has had its detour.
        let may_part = burden.forced_units & !chosen.cards;
        leaves_none & (next.on_parents_of(self.late) & !may_part != 0)
    }
}
