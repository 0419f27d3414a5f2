//! Which games get dives, how many, and with which weights.

#![cfg_attr(not(feature = "batch"), allow(dead_code, reason = "only a batch dives"))]

use super::Training;
use crate::game::card::KING;
use crate::game::{Build, Fill, Rules, Variant};

/// With fewer cells, too few dives win.
const FEWEST_CELLS: usize = 2;
/// With fewer columns, more cards are dealt to one than a dive can hold.
const FEWEST_COLUMNS: usize = 8;

#[derive(Clone, Copy)]
pub(crate) struct Diving {
    /// How many dives a deal gets. More would win too few deals to pay for themselves.
    pub(crate) dives: usize,
    pub(crate) weights: Training,
}

impl Diving {
    /// There is none if dives do not suit the rules. The program that they are played in makes no difference.
    #[inline]
    pub(crate) fn of(rules: Rules) -> Option<Diving> {
        let deals_cards_home =
            matches!(rules.variant(), Variant::BeleagueredCastle | Variant::Citadel | Variant::GoodMeasure);
        if deals_cards_home
            || rules.top_rank() < KING
            || rules.columns() < FEWEST_COLUMNS
            || rules.cells() < FEWEST_CELLS
        {
            return None;
        }
        let (dives, weights) = match (rules.build(), rules.fill()) {
            (Build::AlternateColours, Fill::AnyCard) => (256, Training::Freecell),
            (Build::AlternateColours, Fill::Kings) => (256, Training::Forecell),
            (Build::SameSuit, Fill::AnyCard) => (16, Training::Freecell),
            (Build::SameSuit, Fill::Kings) => (32, Training::Seahaven),
            (Build::AnySuit, _) | (_, Fill::Nothing) => return None,
        };
        Some(Diving { dives, weights })
    }
}
