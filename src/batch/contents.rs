//! What a batch finds out, and its record holds, besides verdicts.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::blocks::Cut;
use super::sums::Figure;
use crate::game::Named;
use crate::solver::Aim;

/// An option of a batch that changes what its record holds. The names are part of the format of a header.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
pub(super) enum Flag {
    #[strum(serialize = "--solutions")]
    Solutions,
    #[strum(serialize = "--min-cells")]
    MinCells,
    #[strum(serialize = "--short")]
    Short,
    #[strum(serialize = "--shortest")]
    Shortest,
    #[strum(serialize = "--calm")]
    Calm,
    #[strum(serialize = "--rate")]
    Rate,
    #[strum(serialize = "--only solved")]
    OnlySolved,
    #[strum(serialize = "--only unsolvable,unknown")]
    OnlyExceptions,
    #[strum(serialize = "--check-proofs")]
    CheckProofs,
}

impl fmt::Display for Flag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// What holds for every deal of a record. It is stored as the flags that ask for it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Vec<String>", try_from = "Vec<String>")]
pub(super) struct Contents {
    pub(super) moves: bool,
    pub(super) fewest_cells: bool,
    /// Solutions are short, unless they are shortest or calm.
    pub(super) lengths: bool,
    pub(super) shortest: bool,
    pub(super) calm: bool,
    pub(super) ratings: bool,
    /// Otherwise most solved deals are only counted.
    pub(super) lists_solved: bool,
    pub(super) checked_proofs: bool,
}

impl Contents {
    /// Whether there is more to say of a deal than its verdict.
    pub(super) fn has_details(self) -> bool {
        self.moves || self.fewest_cells || self.lengths || self.ratings
    }

    fn is_short(self) -> bool {
        self.lengths && !self.shortest && !self.calm
    }

    /// A solution that nobody sees is not worth tidying.
    pub(super) fn aim(self) -> Aim {
        match self {
            Contents { shortest: true, .. } => Aim::Shortest,
            Contents { calm: true, .. } => Aim::Calm,
            Contents { lengths: true, .. } => Aim::Short,
            Contents { moves: true, lists_solved: true, .. } => Aim::Quick,
            _ => Aim::Verdict,
        }
    }

    pub(super) fn figures(self) -> impl Iterator<Item = Figure> {
        given([
            (Figure::CheckedProofs, self.checked_proofs),
            (Figure::FewestCells, self.fewest_cells),
            (Figure::MeanLength, self.lengths),
        ])
    }

    /// Whether checkpoints sum up more than the lines of the deals tell. No line says how many proofs
    /// the fewest cells of its deal took.
    pub(super) fn has_unlisted_sums(self) -> bool {
        (!self.lists_solved && (self.fewest_cells || self.lengths)) || (self.fewest_cells && self.checked_proofs)
    }

    pub(super) fn cut(self) -> Cut {
        if self.has_unlisted_sums() { Cut::ByPage } else { Cut::BySize }
    }

    pub(super) fn shared_with(self, other: Contents) -> Contents {
        Contents {
            moves: self.moves && other.moves,
            fewest_cells: self.fewest_cells && other.fewest_cells,
            // A mean of calm and short solutions together would be neither's.
            lengths: self.lengths && other.lengths && self.calm == other.calm,
            calm: self.calm && other.calm,
            ratings: self.ratings && other.ratings,
            shortest: self.shortest && other.shortest,
            lists_solved: self.lists_solved && other.lists_solved,
            checked_proofs: self.checked_proofs && other.checked_proofs,
        }
    }

    /// The flags for what these contents promise and `other` does not.
    pub(super) fn beyond(self, other: Contents) -> impl Iterator<Item = Flag> + Clone {
        let other_has_lines = other.lists_solved || !self.lists_solved;
        given([
            (Flag::Solutions, self.moves && !other.moves),
            (Flag::MinCells, self.fewest_cells && !other.fewest_cells),
            (Flag::Short, self.is_short() && (other.calm || !other.lengths)),
            (Flag::Calm, self.calm && !other.calm),
            (Flag::Rate, self.ratings && !other.ratings),
            (Flag::Shortest, self.shortest && !other.shortest),
            (Flag::CheckProofs, self.checked_proofs && !other.checked_proofs),
            // Where details are lost, it goes without saying that their lines are.
            (Flag::OnlySolved, !other_has_lines && self.has_details() == self.shared_with(other).has_details()),
        ])
    }

    pub(super) fn flags(self) -> impl Iterator<Item = Flag> {
        given([
            (Flag::Solutions, self.moves),
            (Flag::MinCells, self.fewest_cells),
            (Flag::Short, self.is_short()),
            (Flag::Shortest, self.shortest),
            (Flag::Calm, self.calm),
            (Flag::Rate, self.ratings),
            (Flag::OnlySolved, self.lists_solved && !self.has_details()),
            (Flag::OnlyExceptions, !self.lists_solved && self.has_details()),
            (Flag::CheckProofs, self.checked_proofs),
        ])
    }
}

fn given<T: Clone, const N: usize>(choices: [(T, bool); N]) -> impl Iterator<Item = T> + Clone {
    choices.into_iter().filter_map(|(choice, is_given)| is_given.then_some(choice))
}

impl From<Contents> for Vec<String> {
    fn from(contents: Contents) -> Vec<String> {
        contents.flags().map(|flag| flag.to_string()).collect()
    }
}

impl TryFrom<Vec<String>> for Contents {
    type Error = &'static str;

    fn try_from(names: Vec<String>) -> Result<Contents, Self::Error> {
        let flags: Option<Vec<Flag>> = names.iter().map(|name| Flag::from_name(name)).collect();
        let flags = flags.ok_or("an option is unknown")?;
        let has = |flag| flags.contains(&flag);
        let mut contents = Contents {
            moves: has(Flag::Solutions),
            fewest_cells: has(Flag::MinCells),
            lengths: has(Flag::Short) || has(Flag::Shortest) || has(Flag::Calm),
            calm: has(Flag::Calm),
            ratings: has(Flag::Rate),
            shortest: has(Flag::Shortest),
            lists_solved: has(Flag::OnlySolved),
            checked_proofs: has(Flag::CheckProofs),
        };
        contents.lists_solved |= contents.has_details() && !has(Flag::OnlyExceptions);
        Ok(contents)
    }
}
