//! The names of choices, the same in options, in JSON and in certificates.

use crate::budget::Limit;
use crate::game::{Build, Count, Fill, Program, Runs, Variant};

pub(crate) trait Named: Copy + PartialEq + 'static {
    /// Every value, with its name.
    const NAMES: &[(Self, &str)];

    fn name(self) -> &'static str {
        Self::NAMES.iter().find(|(value, _)| *value == self).map_or("", |(_, name)| name)
    }

    fn from_name(wanted: &str) -> Option<Self> {
        Self::NAMES.iter().find(|(_, name)| name.eq_ignore_ascii_case(wanted)).map(|&(value, _)| value)
    }
}

impl Named for Program {
    const NAMES: &[(Self, &str)] = &[
        (Program::Any, "any"),
        (Program::Windows, "windows"),
        (Program::FreecellPro, "freecell-pro"),
        (Program::Kpat, "kpat"),
        (Program::Pysol, "pysol"),
    ];
}

impl Named for Count {
    const NAMES: &[(Self, &str)] = &[(Count::Moves, "moves"), (Count::Cards, "cards")];
}

impl Named for Build {
    const NAMES: &[(Self, &str)] =
        &[(Build::AlternateColours, "alternate-colours"), (Build::SameSuit, "same-suit"), (Build::AnySuit, "any-suit")];
}

impl Named for Fill {
    const NAMES: &[(Self, &str)] = &[(Fill::AnyCard, "any-card"), (Fill::Kings, "kings"), (Fill::Nothing, "nothing")];
}

impl Named for Limit {
    const NAMES: &[(Self, &str)] = &[
        (Limit::Time, "time-limit"),
        (Limit::Memory, "memory-limit"),
        (Limit::Interrupted, "interrupted"),
        (Limit::Defect, "defect"),
        (Limit::Positions, "position-limit"),
    ];
}

impl Named for Runs {
    const NAMES: &[(Self, &str)] = &[(Runs::Limited, "limited"), (Runs::Whole, "whole")];
}

impl Named for Variant {
    const NAMES: &[(Self, &str)] = &[
        (Variant::Freecell, "freecell"),
        (Variant::BakersGame, "bakers-game"),
        (Variant::Forecell, "forecell"),
        (Variant::EightOff, "eight-off"),
        (Variant::Seahaven, "seahaven"),
        (Variant::RelaxedFreecell, "relaxed-freecell"),
    ];
}
