//! What the network is told of a position. Nearly every feature counts the cards of some kind that have some trait.
//!
//! The features of a layer are the same in all its positions, and are worked out once. A unit is *forced* here if it is
//! fixed and lies above a lower card of one of its suits.

use super::super::Puzzle;
use super::super::bound::Outline;
use super::super::play::Sight;
use crate::engine::core::planes::{CLUBS, Cards, children, count, each, lowest, next_home, parents, up_to_rank};
use crate::engine::core::start::Start;

pub(super) const LAYER_FEATURES: usize = 56;
pub(super) const POSITION_FEATURES: usize = 72;

const KINGS: Cards = !up_to_rank(12);
const HIGH: Cards = !up_to_rank(10);
const LOW: Cards = up_to_rank(5);
/// The degrees of nearness to home, as the most units that lie in the way.
const NEARNESS: [usize; 4] = [0, 1, 3, 6];

/// The sets of cards that depend on the layer alone.
#[derive(Clone, Copy, Default)]
pub(super) struct Scene {
    pub(super) outline: Outline,
    pub(super) home: Cards,
    /// The heads of the forced units.
    forced: Cards,
    /// Those of them that lie under at most two fixed cards.
    forced_soon: Cards,
    /// For each degree of nearness, the cards that can go home once so many units have moved.
    near: [Cards; NEARNESS.len()],
}

/// Fills a list of features in order.
struct Features<const N: usize> {
    values: [i16; N],
    filled: usize,
}

impl<const N: usize> Features<N> {
    #[inline(always)]
    fn starting_with<const M: usize>(numbers: [usize; M]) -> Self {
        let mut values = [0; N];
        for (value, number) in values.iter_mut().zip(numbers) {
            *value = number as i16;
        }
        Features { values, filled: M }
    }

    /// For each trait, adds the number of the `cards` that have it.
    #[inline(always)]
    fn count<const M: usize>(&mut self, cards: Cards, traits: [Cards; M]) {
        for with_trait in traits {
            self.values[self.filled] = count(cards & with_trait) as i16;
            self.filled += 1;
        }
    }

    #[inline(always)]
    fn finish(self) -> [i16; N] {
        assert!(self.filled == N);
        self.values
    }
}

const ANY: Cards = !0;

impl Scene {
    #[inline(always)]
    pub(super) fn new(
        Puzzle { start, bound, .. }: &Puzzle,
        fixed: Cards,
        home: Cards,
    ) -> (Scene, [i16; LAYER_FEATURES]) {
        let outline = bound.outline(start, fixed);
        let build = start.rules.build();
        let heads = fixed & bound.stacks.heads;
        let forced = bound.stacks.forced_heads(fixed);
        // The fixed cards under none, at most one, at most two and at most three others.
        let mut within = [0; 4];
        for mut card in start.fixed_tops(fixed) {
            let mut upper = 0;
            for within in &mut within {
                upper |= card;
                *within |= upper;
                card = start.under[card];
            }
        }
        let (near, mut digs) = nearness(start, fixed, home, heads, forced);
        digs.sort_unstable();
        let scene = Scene { outline, home, forced, forced_soon: forced & within[2], near };

        let moved = start.deck & !(fixed | home);
        let has_parent_in_sight = children(build, moved | within[0]);
        let has_steady_parent = children(build, fixed & !forced);
        let detours = outline.detours;
        let mut features = Features::starting_with([1, detours, detours.min(6), detours.saturating_sub(14)]);
        features.values[4..8].copy_from_slice(&digs);
        features.filled = 8;
        features.count(start.deck, [home, near[0], near[1], near[2], near[3]]);
        features
            .count(fixed, [ANY, outline.hidden, heads, near[1], near[2], near[3], up_to_rank(1), up_to_rank(2), LOW]);
        features.count(
            fixed & start.position.bases(),
            [ANY, within[0], within[1], within[2], within[3], KINGS, HIGH, LOW, near[2], near[3]],
        );
        features.count(forced, [ANY, KINGS, HIGH, LOW, near[2], near[3], within[0], within[1]]);
        features.count(forced, [has_parent_in_sight, has_steady_parent, children(build, within[2])]);
        features.count(forced & !has_parent_in_sight, [within[0], within[1], !has_steady_parent]);
        features.count(next_home(home), [fixed, within[1], within[3]]);
        features.count(moved, [!has_parent_in_sight, HIGH, KINGS, !has_parent_in_sight & !near[2]]);
        features.count(within[0] & !forced & !start.position.bases(), [ANY, HIGH, parents(build, forced)]);
        (scene, features.finish())
    }

    /// The features of a position of this layer, for which the bound is so many `detours`.
    #[inline(always)]
    pub(super) fn features(
        &self,
        Puzzle { start, .. }: &Puzzle,
        sight: &Sight,
        detours: usize,
    ) -> [i16; POSITION_FEATURES] {
        let Scene { outline, home, forced, forced_soon, near } = *self;
        let Sight { spelled_out, tops, cells, free_cells, empty_columns } = *sight;
        let build = start.rules.build();
        let in_columns = start.deck & !(home | cells);
        let stuck = spelled_out.fixed();
        let one_down = |cards: Cards| {
            each(cards & stuck).fold(spelled_out.beneath(cards), |under, card| under | start.under[card])
        };
        let second = one_down(tops);
        let third = one_down(second);
        let has_parent = children(build, tops);
        let has_parent_soon = children(build, second) & !has_parent;
        let has_parent_later = children(build, third | cells) & !has_parent & !has_parent_soon;
        let bears_one = spelled_out.beneath(in_columns);
        let bears_two = spelled_out.beneath(bears_one);
        let is_wanted_soon = parents(build, forced_soon);
        let is_wanted = parents(build, forced);
        let is_wanted_by_cell = parents(build, cells);
        let laid_on_parents = in_columns & !outline.fixed & !spelled_out.bases();
        let blocks = |degree: usize| spelled_out.lying_on(near[degree]) & !near[degree];

        let room = free_cells + empty_columns;
        let mut features = Features::starting_with([
            detours.saturating_sub(outline.detours),
            empty_columns.min(4),
            empty_columns.min(1),
            free_cells.min(4),
            free_cells.min(1),
            room.min(1),
            room.min(2),
            room.min(3),
        ]);
        features.count(cells, [near[0], near[1], near[2], near[3], KINGS, HIGH, LOW]);
        features.count(
            cells,
            [has_parent, has_parent_soon, has_parent_later, is_wanted_soon, is_wanted, is_wanted_by_cell],
        );
        let bases_in_sight = spelled_out.bases() & !outline.hidden;
        features.count(bases_in_sight, [ANY, near[1], near[2], near[3], KINGS, HIGH, LOW]);
        features.count(bases_in_sight, [has_parent, has_parent_soon, tops, bears_two]);
        let forced_in_sight = forced & !outline.hidden;
        features.count(forced_in_sight, [tops, bears_two, has_parent, has_parent_soon, has_parent_later]);
        features.count(forced_in_sight & bears_one, [has_parent, KINGS, !(has_parent | has_parent_soon)]);
        features.count(stuck & !forced & !outline.hidden, [bears_one, bears_two, has_parent, bears_one & near[2]]);
        features.count(forced & outline.hidden & has_parent, [second, third, ANY]);
        features.count(forced & outline.hidden & has_parent_soon, [second, ANY]);
        features.count(laid_on_parents, [near[1], near[2], near[3], HIGH, has_parent]);
        features.count(laid_on_parents, [blocks(0), blocks(1), blocks(2), blocks(3)]);
        features.count(tops, [near[0], near[1], near[2], HIGH, LOW, is_wanted_soon, is_wanted, is_wanted_by_cell]);
        features.count(next_home(home), [tops, second, third]);
        features.count(second, [spelled_out.bases(), near[1]]);
        features.count(third, [spelled_out.bases()]);
        features.finish()
    }
}

/// The cards of each degree of [nearness](NEARNESS), and for each suit the units on its lowest fixed card.
#[inline(always)]
fn nearness(
    start: &Start,
    fixed: Cards,
    home: Cards,
    heads: Cards,
    forced: Cards,
) -> ([Cards; NEARNESS.len()], [i16; 4]) {
    let mut near = [0; NEARNESS.len()];
    let mut first_digs = [0; 4];
    for (suit, first_dig) in first_digs.iter_mut().enumerate() {
        let suit = CLUBS << suit;
        let mut too_far = [0; NEARNESS.len()];
        let mut in_the_way = 0;
        *first_dig = count(start.above[lowest(fixed & suit)] & heads) as i16;
        for card in each(fixed & suit) {
            in_the_way |= start.above[card] & heads;
            // A lower card of the suit is home by then, unless it had to make a detour first.
            let units = count(in_the_way & !(suit & (card - 1) & !forced));
            for (too_far, most) in too_far.iter_mut().zip(NEARNESS) {
                *too_far |= if units > most { card } else { 0 };
            }
            if units > NEARNESS[NEARNESS.len() - 1] {
                break;
            }
        }
        for (near, too_far) in near.iter_mut().zip(too_far) {
            *near |= suit & !home & lowest(too_far).wrapping_sub(1);
        }
    }
    (near, first_digs)
}
