//! What the network is told of a position. Nearly every feature counts the cards of some kind that have some trait.
//!
//! The features of a layer are the same in all its positions, and are worked out once. A unit is *forced* here if it is
//! fixed and lies above a lower card of one of its suits. The traits and their bounds were found by trial.

use super::super::Puzzle;
use super::super::bound::Outline;
use super::super::play::Sight;
use super::network::UNITS;
use crate::engine::core::planes::{CLUBS, Cards, children, count, each, lowest, next_home, parents, up_to_rank};
use crate::engine::core::start::Start;
use crate::engine::core::weights::{Table, tables};

// A table is named for the cards that it counts, and has a row for each trait, in the order of the code below.
tables! {
    /// It is 1 in every position.
    BIAS: 1 x UNITS,
    /// The detours that the bound counts for the layer alone.
    LAYER_DETOURS: 3 x UNITS,
    /// For each suit, the units on its lowest fixed card, the fewest first.
    FIRST_DIGS: 4 x UNITS,
    DECK: 5 x UNITS,
    FIXED: 9 x UNITS,
    FIXED_BASES: 10 x UNITS,
    FORCED: 8 x UNITS,
    FORCED_BY_PARENTS: 3 x UNITS,
    FORCED_WITHOUT_PARENT: 3 x UNITS,
    NEXT_HOME_BY_DEPTH: 3 x UNITS,
    MOVED: 4 x UNITS,
    STEADY_TOPS: 3 x UNITS,
    /// The first table of a position: the detours that the bound counts beyond those of the layer.
    FURTHER_DETOURS: 1 x UNITS,
    EMPTY_COLUMNS: 2 x UNITS,
    FREE_CELLS: 2 x UNITS,
    ROOM: 3 x UNITS,
    IN_CELLS: 7 x UNITS,
    IN_CELLS_BY_PARENTS: 6 x UNITS,
    BASES: 7 x UNITS,
    BASES_BY_PARENTS: 4 x UNITS,
    FORCED_IN_SIGHT: 5 x UNITS,
    FORCED_AND_COVERED: 3 x UNITS,
    STEADY_IN_SIGHT: 4 x UNITS,
    HIDDEN_WITH_PARENT: 3 x UNITS,
    HIDDEN_WITH_PARENT_SOON: 2 x UNITS,
    LAID: 5 x UNITS,
    LAID_IN_THE_WAY: 4 x UNITS,
    TOPS: 8 x UNITS,
    NEXT_HOME_IN_SIGHT: 3 x UNITS,
    SECOND: 2 x UNITS,
    THIRD: 1 x UNITS,
    /// No feature, but the weight of each of the network's units in the guess.
    OUTPUT: 1 x UNITS,
}

pub(super) const FEATURES: usize = OUTPUT.first_row;
pub(super) const LAYER_FEATURES: usize = FURTHER_DETOURS.first_row;
pub(super) const POSITION_FEATURES: usize = FEATURES - LAYER_FEATURES;

const KINGS: Cards = !up_to_rank(12);
const HIGH: Cards = !up_to_rank(10);
const LOW: Cards = up_to_rank(5);
/// Two more features let a detour weigh otherwise while a layer has few of them, or many.
const FEW_DETOURS: usize = 6;
const MANY_DETOURS: usize = 14;
/// More free cells, or more empty columns, count as so many. The network has seen no more cells in training.
const MOST_COUNTED: usize = 4;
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

/// The values of so many features, from that of row `FIRST` on.
struct Features<const FIRST: usize, const N: usize>([i16; N]);

impl<const FIRST: usize, const N: usize> Features<FIRST, N> {
    #[inline(always)]
    fn set<const M: usize>(&mut self, table: Table, numbers: [usize; M]) {
        debug_assert_eq!(table.rows, M, "{}", table.name);
        for (row, number) in (table.first_row..).zip(numbers) {
            self.0[row - FIRST] = number as i16;
        }
    }

    /// Sets each row of a table to the number of the `cards` that have its trait.
    #[inline(always)]
    fn count<const M: usize>(&mut self, table: Table, cards: Cards, traits: [Cards; M]) {
        debug_assert_eq!(table.rows, M, "{}", table.name);
        for (row, with_trait) in (table.first_row..).zip(traits) {
            self.0[row - FIRST] = count(cards & with_trait) as i16;
        }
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
        let mut features = Features::<0, LAYER_FEATURES>([0; _]);
        features.set(BIAS, [1]);
        features.set(LAYER_DETOURS, [detours, detours.min(FEW_DETOURS), detours.saturating_sub(MANY_DETOURS)]);
        features.set(FIRST_DIGS, digs);
        features.count(DECK, start.deck, [home, near[0], near[1], near[2], near[3]]);
        let traits = [ANY, outline.hidden, heads, near[1], near[2], near[3], up_to_rank(1), up_to_rank(2), LOW];
        features.count(FIXED, fixed, traits);
        let traits = [ANY, within[0], within[1], within[2], within[3], KINGS, HIGH, LOW, near[2], near[3]];
        features.count(FIXED_BASES, fixed & start.position.bases(), traits);
        features.count(FORCED, forced, [ANY, KINGS, HIGH, LOW, near[2], near[3], within[0], within[1]]);
        features.count(FORCED_BY_PARENTS, forced, [has_parent_in_sight, has_steady_parent, children(build, within[2])]);
        let traits = [within[0], within[1], !has_steady_parent];
        features.count(FORCED_WITHOUT_PARENT, forced & !has_parent_in_sight, traits);
        features.count(NEXT_HOME_BY_DEPTH, next_home(home), [fixed, within[1], within[3]]);
        features.count(MOVED, moved, [!has_parent_in_sight, HIGH, KINGS, !has_parent_in_sight & !near[2]]);
        features.count(STEADY_TOPS, within[0] & !forced & !start.position.bases(), [ANY, HIGH, parents(build, forced)]);
        (scene, features.0)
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
        let Sight { spelled_out, tops, cells, free_cells, empty_columns, .. } = *sight;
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
        let mut features = Features::<LAYER_FEATURES, POSITION_FEATURES>([0; _]);
        features.set(FURTHER_DETOURS, [detours.saturating_sub(outline.detours)]);
        features.set(EMPTY_COLUMNS, [empty_columns.min(MOST_COUNTED), empty_columns.min(1)]);
        features.set(FREE_CELLS, [free_cells.min(MOST_COUNTED), free_cells.min(1)]);
        features.set(ROOM, [room.min(1), room.min(2), room.min(3)]);
        features.count(IN_CELLS, cells, [near[0], near[1], near[2], near[3], KINGS, HIGH, LOW]);
        let traits = [has_parent, has_parent_soon, has_parent_later, is_wanted_soon, is_wanted, is_wanted_by_cell];
        features.count(IN_CELLS_BY_PARENTS, cells, traits);
        let bases_in_sight = spelled_out.bases() & !outline.hidden;
        features.count(BASES, bases_in_sight, [ANY, near[1], near[2], near[3], KINGS, HIGH, LOW]);
        features.count(BASES_BY_PARENTS, bases_in_sight, [has_parent, has_parent_soon, tops, bears_two]);
        let forced_in_sight = forced & !outline.hidden;
        let traits = [tops, bears_two, has_parent, has_parent_soon, has_parent_later];
        features.count(FORCED_IN_SIGHT, forced_in_sight, traits);
        let traits = [has_parent, KINGS, !(has_parent | has_parent_soon)];
        features.count(FORCED_AND_COVERED, forced_in_sight & bears_one, traits);
        let traits = [bears_one, bears_two, has_parent, bears_one & near[2]];
        features.count(STEADY_IN_SIGHT, stuck & !forced & !outline.hidden, traits);
        features.count(HIDDEN_WITH_PARENT, forced & outline.hidden & has_parent, [second, third, ANY]);
        features.count(HIDDEN_WITH_PARENT_SOON, forced & outline.hidden & has_parent_soon, [second, ANY]);
        features.count(LAID, laid_on_parents, [near[1], near[2], near[3], HIGH, has_parent]);
        features.count(LAID_IN_THE_WAY, laid_on_parents, [blocks(0), blocks(1), blocks(2), blocks(3)]);
        let traits = [near[0], near[1], near[2], HIGH, LOW, is_wanted_soon, is_wanted, is_wanted_by_cell];
        features.count(TOPS, tops, traits);
        features.count(NEXT_HOME_IN_SIGHT, next_home(home), [tops, second, third]);
        features.count(SECOND, second, [spelled_out.bases(), near[1]]);
        features.count(THIRD, third, [spelled_out.bases()]);
        features.0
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
) -> ([Cards; NEARNESS.len()], [usize; 4]) {
    let mut near = [0; NEARNESS.len()];
    let mut first_digs = [0; 4];
    for (suit, first_dig) in first_digs.iter_mut().enumerate() {
        let suit = CLUBS << suit;
        let mut too_far = [0; NEARNESS.len()];
        let mut in_the_way = 0;
        *first_dig = count(start.above[lowest(fixed & suit)] & heads);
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
