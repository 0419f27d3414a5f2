//! Whether some cards can be laid out on their parents, in columns and in cells.

use crate::engine::core::cpu::accelerated;
use crate::engine::core::planes::{
    BLACK, Cards, FIRST_TWINS, count, highest, lowest, siblings, tallied_children, tally,
};
use crate::engine::core::start::Start;
use crate::game::Build;

/// Cards that are being laid out, and the room that is left for them.
///
/// Siblings have the same parents, so only numbers matter. Where siblings outnumber the parents that can bear them, the
/// extra ones are *orphans*, and each needs a column or a cell. To give those to any other card would gain nothing. In a
/// cell an orphan bears no child, which can make another orphan.
#[derive(Clone, Copy, Debug)]
pub(super) struct Layout {
    pub(super) unplaced: Cards,
    /// The cards that may have a child put on them.
    pub(super) bearers: Cards,
    pub(super) columns: usize,
    pub(super) cells: usize,
}

impl Layout {
    #[inline(always)]
    pub(super) fn fits(mut self, start: &Start) -> bool {
        let build = start.rules.build();
        loop {
            let Layout { unplaced, bearers, columns, cells } = self;
            let (children, places) = (tally(build, unplaced), tallied_children(build, tally(build, bearers)));
            let orphans = children & !places;
            if count(orphans) > columns + cells {
                return false;
            }
            let barred_from_columns = unplaced & siblings(build, orphans & !start.starters);
            if barred_from_columns != 0 {
                let Some(rest) = self.with_in_cells(build, barred_from_columns) else { return false };
                self = rest;
                continue;
            }
            // So many orphans cannot go to cells without making others, unless they bear no child anyway.
            let needed = count(tallied_children(build, tally(build, orphans)) & !tally(build, places & !children));
            let candidates = unplaced & siblings(build, orphans);
            if needed <= columns {
                return true;
            } else if count(orphans) == columns + cells && needed > columns + count(candidates & !bearers) {
                return false;
            }
            return self.fits_with_orphan_among(start, siblings(build, highest(orphans)) & unplaced);
        }
    }

    /// Tries both places for one of these siblings.
    #[inline(never)]
    fn fits_with_orphan_among(self, start: &Start, cards: Cards) -> bool {
        accelerated!({
            let unplaced = self.unplaced ^ lowest(preferring(cards, self.bearers));
            self.columns > 0 && Layout { unplaced, columns: self.columns - 1, ..self }.fits(start)
                || self.with_in_cells(start.rules.build(), cards).is_some_and(
                    #[inline(always)]
                    |rest| rest.fits(start),
                )
        })
    }

    /// What is left once one of each set of siblings among `cards` is in a cell. A card that may bear no child loses
    /// nothing there, so it goes first.
    #[inline(always)]
    fn with_in_cells(self, build: Build, cards: Cards) -> Option<Layout> {
        let Layout { unplaced, bearers, columns, cells } = self;
        let chosen = first_siblings(build, cards & !(bearers & siblings(build, cards & !bearers)));
        let cells = cells.checked_sub(count(chosen))?;
        Some(Layout { unplaced: unplaced ^ chosen, bearers: bearers & !chosen, columns, cells })
    }
}

/// Of each set of siblings among `cards`, the lowest.
#[inline(always)]
fn first_siblings(build: Build, cards: Cards) -> Cards {
    let first_twins = cards & !((cards & FIRST_TWINS) << 1);
    match build {
        Build::AlternateColours => first_twins,
        Build::SameSuit => cards,
        Build::AnySuit => first_twins & (BLACK | !siblings(build, cards & BLACK)),
    }
}

/// Those of `cards` that are `wanted`, or all of them if none is.
#[inline(always)]
pub(super) fn preferring(cards: Cards, wanted: Cards) -> Cards {
    if cards & wanted != 0 { cards & wanted } else { cards }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::core::planes::{each, parents};
    use crate::testing::{random_position, random_rules, scale};

    /// Tries every place for every card. The highest goes first, so that a card's parents are placed before it.
    fn fits_by_brute_force(layout: Layout, start: &Start) -> bool {
        let Layout { bearers, columns, cells, .. } = layout;
        let card @ 1.. = highest(layout.unplaced) else { return true };
        let rest = Layout { unplaced: layout.unplaced ^ card, ..layout };
        let fits = |rest| fits_by_brute_force(rest, start);
        let parent = lowest(parents(start.rules.build(), card) & bearers);
        (parent != 0 && fits(Layout { bearers: bearers ^ parent, ..rest }))
            || (columns > 0 && card & start.starters != 0 && fits(Layout { columns: columns - 1, ..rest }))
            || (cells > 0 && fits(Layout { bearers: bearers & !card, cells: cells - 1, ..rest }))
    }

    #[test]
    fn a_layout_fits_exactly_if_brute_force_finds_places() {
        let mut rng = fastrand::Rng::with_seed(10);
        let mut counts = [0, 0];
        for _ in 0..400 * scale() {
            let rules = random_rules(&mut rng, 6);
            let start = Start::new(&random_position(&mut rng, rules));
            for _ in 0..100 {
                let unplaced = rng.u64(..) & start.deck;
                let moving = rng.choice(each(start.deck).collect::<Vec<_>>()).unwrap();
                let bearers = (unplaced | (rng.u64(..) & rng.u64(..) & start.deck)) & !moving;
                let layout = Layout { unplaced, bearers, columns: rng.usize(..=3), cells: rng.usize(..=4) };
                let fits = fits_by_brute_force(layout, &start);
                assert_eq!(layout.fits(&start), fits, "{layout:?} {rules:?}");
                counts[usize::from(fits)] += 1;
            }
        }
        assert!(counts.iter().all(|&count| count > 5000), "{counts:?}");
    }
}
