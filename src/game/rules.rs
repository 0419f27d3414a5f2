//! The rules of the game, as data.

use std::ops::RangeInclusive;

use crate::game::Card;
use crate::game::card::KING;
use crate::game::support::Support;

pub(crate) const MAX_CELLS: usize = 10;
pub(crate) const MAX_COLUMNS: usize = 13;

/// Which card may lie on a card one rank higher.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Build {
    /// A card of the other colour, as in FreeCell.
    AlternateColours,
    /// A card of the same suit.
    SameSuit,
    /// A card of any suit.
    AnySuit,
}

/// Which card may start an empty column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Fill {
    /// Any card, as in FreeCell.
    AnyCard,
    /// Only a card of the highest rank.
    Kings,
    /// None: an empty column stays empty.
    Nothing,
}

/// How many cards of a run may move at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Runs {
    /// As many as could move one at a time through the cells and empty columns, as in FreeCell.
    Limited,
    /// All, however little room there is. This outranks a [`Program`]'s limit and [`Count::Cards`].
    Whole,
}

/// A game of the FreeCell family. It gives the [rules to start from](Rules::of), and says how a deal is laid out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Variant {
    /// 8 columns, 4 cells, and runs in alternating colours.
    #[default]
    Freecell,
    /// FreeCell with runs in suit.
    BakersGame,
    /// FreeCell in which only a king fills a column, and the last 4 cards are dealt to the cells.
    Forecell,
    /// 8 columns, 8 cells of which 4 are dealt a card, runs in suit, and only a king fills a column.
    EightOff,
    /// 10 columns, 4 cells of which 2 are dealt a card, runs in suit, and only a king fills a column.
    Seahaven,
    /// FreeCell with runs that move whole.
    RelaxedFreecell,
    /// Streets and Alleys, with the aces at home from the start.
    BeleagueredCastle,
    /// Beleaguered Castle in which a card that can go home as it is dealt does so.
    Citadel,
    /// 8 columns, no cells, and runs of any suits.
    StreetsAndAlleys,
    /// 13 columns with the kings at the bottom, no cells, runs of any suits, and an empty column stays empty.
    BakersDozen,
    /// Baker's Dozen with 10 columns, and two aces at home from the start.
    GoodMeasure,
}

/// The program in which the moves are played. It changes the moves, and never makes a position unsolvable. One that
/// [lets cards come back from home](Rules::lets_cards_back) can make a position winnable.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Program {
    /// Any program that plays nothing by itself and moves the longest runs that the rules allow.
    #[default]
    Any,
    /// FreeCell of Windows 95 to XP.
    Windows,
    /// FreeCell Pro.
    FreecellPro,
    /// KDE's KPatience.
    Kpat,
    /// PySolFC, as it is set up by default.
    Pysol,
    /// GNOME's Aisleriot.
    Aisleriot,
}

/// What one move is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Count {
    /// A run moves in one move.
    #[default]
    Moves,
    /// One card moves at a time.
    Cards,
}

/// Why there are no such rules.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// The solver does not play with so many.
    #[error("the number of {what} must be from {} to {}, not {given}", allowed.start(), allowed.end())]
    OutOfRange {
        /// "cells", "columns" or "ranks".
        what: &'static str,
        /// The number that was asked for.
        given: usize,
        /// The numbers that can be played.
        allowed: RangeInclusive<usize>,
    },
    /// Both [`Runs::Whole`] and [`Count::Cards`] were asked for.
    #[error("where runs move whole they are no shorthand for single cards, so the count cannot be \"cards\"")]
    WholeRunsByCards,
}

/// The rules under which a board is played. The default is standard FreeCell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    cells: u8,
    columns: u8,
    top_rank: u8,
    build: Build,
    fill: Fill,
    runs: Runs,
    variant: Variant,
    program: Program,
    count: Count,
}

impl Default for Rules {
    fn default() -> Rules {
        Rules::FREECELL
    }
}

impl Rules {
    /// The numbers of free cells that can be played.
    pub const CELLS: RangeInclusive<usize> = 0..=MAX_CELLS;

    /// The numbers of columns to offer a player. [`Rules::with_columns`] also takes fewer, which suit a small deck.
    pub const OFFERED_COLUMNS: RangeInclusive<usize> = 4..=MAX_COLUMNS;

    /// Standard FreeCell: 4 cells, 8 columns, runs in alternating colours.
    pub const FREECELL: Rules = Rules {
        cells: 4,
        columns: 8,
        top_rank: KING,
        build: Build::AlternateColours,
        fill: Fill::AnyCard,
        runs: Runs::Limited,
        variant: Variant::Freecell,
        program: Program::Any,
        count: Count::Moves,
    };

    /// The rules of a game of the family.
    pub const fn of(variant: Variant) -> Rules {
        let rules = Rules { variant, ..Rules::FREECELL };
        let in_suit_on_kings = rules.with_build(Build::SameSuit).with_fill(Fill::Kings);
        let castle = Rules { cells: 0, ..rules.with_build(Build::AnySuit) };
        match variant {
            Variant::Freecell => rules,
            Variant::BakersGame => rules.with_build(Build::SameSuit),
            Variant::Forecell => rules.with_fill(Fill::Kings),
            Variant::EightOff => Rules { cells: 8, ..in_suit_on_kings },
            Variant::Seahaven => Rules { columns: 10, ..in_suit_on_kings },
            Variant::RelaxedFreecell => rules.with_runs(Runs::Whole),
            Variant::BeleagueredCastle | Variant::Citadel | Variant::StreetsAndAlleys => castle,
            Variant::BakersDozen => Rules { columns: 13, ..castle.with_fill(Fill::Nothing) },
            Variant::GoodMeasure => Rules { columns: 10, ..castle.with_fill(Fill::Nothing) },
        }
    }

    /// The same rules with 0 to 10 free cells.
    pub fn with_cells(self, cells: usize) -> Result<Rules, RulesError> {
        let cells = within("cells", cells, Rules::CELLS)?;
        Ok(Rules { cells, ..self })
    }

    /// The same rules with 1 to 13 columns.
    pub fn with_columns(self, columns: usize) -> Result<Rules, RulesError> {
        let columns = within("columns", columns, 1..=MAX_COLUMNS)?;
        Ok(Rules { columns, ..self })
    }

    /// The same rules with a deck that stops at a rank from 1 to 13.
    pub fn with_top_rank(self, top_rank: u8) -> Result<Rules, RulesError> {
        let top_rank = within("ranks", top_rank.into(), 1..=KING.into())?;
        Ok(Rules { top_rank, ..self })
    }

    /// The same rules with another way to build runs.
    pub const fn with_build(self, build: Build) -> Rules {
        Rules { build, ..self }
    }

    /// The same rules with another way to fill an empty column.
    pub const fn with_fill(self, fill: Fill) -> Rules {
        Rules { fill, ..self }
    }

    /// The same rules with another limit on runs.
    pub const fn with_runs(self, runs: Runs) -> Rules {
        Rules { runs, ..self }
    }

    /// The same rules with the autoplay and the limit on runs of a program.
    pub const fn with_program(self, program: Program) -> Rules {
        Rules { program, ..self }
    }

    /// The same rules with runs that move as one, or one card at a time.
    pub const fn with_count(self, count: Count) -> Rules {
        Rules { count, ..self }
    }

    /// The program in which the moves are played.
    pub const fn program(self) -> Program {
        self.program
    }

    /// What one move is.
    pub const fn count(self) -> Count {
        match self.runs {
            Runs::Limited => self.count,
            Runs::Whole => Count::Moves,
        }
    }

    /// The game as the engine and certificates know it: without its way to deal, and without a program.
    pub(crate) const fn game(self) -> Rules {
        Rules { variant: Variant::Freecell, program: Program::Any, count: Count::Moves, ..self }
    }

    /// Whether the program lets a player take a card back from its foundation in this game.
    pub const fn lets_cards_back(self) -> bool {
        let is_castle =
            matches!(self.variant, Variant::BeleagueredCastle | Variant::Citadel | Variant::StreetsAndAlleys);
        match self.program {
            Program::Pysol => !is_castle,
            Program::Kpat => is_castle || matches!(self.variant, Variant::BakersDozen | Variant::GoodMeasure),
            Program::Any | Program::Windows | Program::FreecellPro | Program::Aisleriot => false,
        }
    }

    /// Whether taking a card back can be of use. In suit it cannot: the one card that goes on it is home too.
    pub(crate) fn can_gain_by_taking_back(self) -> bool {
        self.lets_cards_back() && self.build != Build::SameSuit
    }

    /// Whether a card can only go home or onto a parent of any suit, as in Baker's Dozen.
    #[inline]
    pub(crate) fn is_roomless(self) -> bool {
        self.cells() == 0 && self.fill() == Fill::Nothing && self.build() == Build::AnySuit
    }

    /// The same game with the same verdicts, in a program that plays nothing by itself and moves the longest runs.
    pub(crate) const fn without_autoplay(self) -> Rules {
        self.game().with_program(if self.lets_cards_back() { Program::Pysol } else { Program::Any })
    }

    /// The number of free cells.
    pub const fn cells(self) -> usize {
        self.cells as usize
    }

    /// The number of columns.
    pub const fn columns(self) -> usize {
        self.columns as usize
    }

    /// The highest rank in the deck: 13 for a full one.
    pub const fn top_rank(self) -> u8 {
        self.top_rank
    }

    /// How runs build.
    pub const fn build(self) -> Build {
        self.build
    }

    /// What fills an empty column.
    pub const fn fill(self) -> Fill {
        self.fill
    }

    /// How many cards of a run may move at once.
    pub const fn runs(self) -> Runs {
        self.runs
    }

    /// The game that these rules started from.
    pub const fn variant(self) -> Variant {
        self.variant
    }

    /// Whether `card` may be put on `parent` in a column.
    #[inline(always)]
    pub(crate) fn builds_on(self, card: Card, parent: Card) -> bool {
        self.children_of(Support::on(parent)) & card.bit() != 0
    }

    /// The cards that may be put on a card in a column, with a [bit](Card::bit) for each.
    #[inline(always)]
    pub(crate) fn children_of(self, parent: Support) -> u64 {
        // For each suit of the parent, from the right, a digit with a bit for each suit of the child.
        let suits: u64 = match self.build {
            Build::AlternateColours => 0x33cc,
            Build::SameSuit => 0x8421,
            Build::AnySuit => 0xffff,
        };
        let (rank, suit) = (parent.index() / 4, parent.index() % 4);
        (suits >> (4 * suit) & 0xf) << (4 * rank) >> 4
    }

    /// Whether `card` may be put in an empty column.
    pub(crate) fn starts_column(self, card: Card) -> bool {
        self.starters() & card.bit() != 0
    }

    /// Those cards, with a bit for each.
    #[inline(always)]
    pub(super) fn starters(self) -> u64 {
        match self.fill {
            Fill::AnyCard => u64::MAX,
            Fill::Kings => 0xf << (4 * (self.top_rank - 1)),
            Fill::Nothing => 0,
        }
    }

    /// The longest run that can move at once, given the empty columns other than its destination.
    ///
    /// A limited run is shorthand for single moves: each free cell parks one card, and each empty column
    /// that takes any card doubles the total.
    pub(crate) fn longest_run(self, free_cells: usize, spare_columns: usize) -> usize {
        match (self.runs, self.fill) {
            (Runs::Whole, _) => KING.into(),
            (Runs::Limited, Fill::AnyCard) => (free_cells + 1) << spare_columns,
            (Runs::Limited, Fill::Kings | Fill::Nothing) => free_cells + 1,
        }
    }

    /// The longest run that the program accepts as one move, onto a card or `into_empty` column.
    #[inline(always)]
    pub(crate) fn run_limit(self, free_cells: usize, spare_columns: usize, into_empty: bool) -> usize {
        let longest = self.longest_run(free_cells, spare_columns);
        match (self.count, self.program) {
            _ if self.runs == Runs::Whole => longest,
            (Count::Cards, _) => 1,
            (_, Program::Windows) if into_empty => free_cells + 1,
            (_, Program::Windows) => longest.min((free_cells + 1) * (spare_columns + 1)),
            (_, Program::FreecellPro) => self.longest_run(free_cells, spare_columns.min(4)),
            (_, Program::Aisleriot) if self.build == Build::AnySuit => 1,
            (_, Program::Any | Program::Kpat | Program::Pysol | Program::Aisleriot) => longest,
        }
    }
}

fn within(what: &'static str, given: usize, allowed: RangeInclusive<usize>) -> Result<u8, RulesError> {
    if allowed.contains(&given) { Ok(given as u8) } else { Err(RulesError::OutOfRange { what, given, allowed }) }
}
