//! Rules as options, JSON and titles state them: a game, and single rules that differ from it.

use serde::de::Error;
use serde::{Deserialize, Deserializer};

use super::excerpt;
use crate::game::{Build, Count, Fill, Named, Program, Rules, RulesError, Runs, Variant};

/// What is left out is as in the game, and that is FreeCell unless it is named.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct StatedRules {
    #[serde(deserialize_with = "by_name")]
    pub(crate) game: Option<Variant>,
    pub(crate) cells: Option<usize>,
    pub(crate) columns: Option<usize>,
    #[serde(deserialize_with = "by_name")]
    pub(crate) build: Option<Build>,
    #[serde(deserialize_with = "by_name")]
    pub(crate) fill: Option<Fill>,
    #[serde(deserialize_with = "by_name")]
    pub(crate) runs: Option<Runs>,
    #[serde(rename = "for", deserialize_with = "by_name")]
    pub(crate) program: Option<Program>,
    #[serde(deserialize_with = "by_name")]
    pub(crate) count: Option<Count>,
}

fn by_name<'de, D: Deserializer<'de>, T: Named>(json: D) -> Result<Option<T>, D::Error> {
    let known =
        |name: String| T::from_name(&name).ok_or_else(|| D::Error::custom(format!("'{}' is unknown", excerpt(&name))));
    Option::deserialize(json)?.map(known).transpose()
}

impl StatedRules {
    pub(crate) fn rules(self) -> Result<Rules, RulesError> {
        let game = Rules::of(self.game.unwrap_or_default());
        Ok(game
            .with_cells(self.cells.unwrap_or(game.cells()))?
            .with_columns(self.columns.unwrap_or(game.columns()))?
            .with_build(self.build.unwrap_or(game.build()))
            .with_fill(self.fill.unwrap_or(game.fill()))
            .with_runs(self.runs.unwrap_or(game.runs()))
            .with_program(self.program.unwrap_or_default())
            .with_count(self.count.unwrap_or_default()))
    }

    /// These, with `others` where these are silent. Naming a game is not being silent on its rules.
    pub(crate) fn or(self, others: StatedRules) -> StatedRules {
        let shape = if self.game.is_some() { self } else { others };
        StatedRules {
            game: shape.game,
            cells: self.cells.or(others.cells.filter(|_| self.game.is_none() || self.game == others.game)),
            columns: self.columns.or(shape.columns),
            build: self.build.or(shape.build),
            fill: self.fill.or(shape.fill),
            runs: self.runs.or(shape.runs),
            program: self.program.or(others.program),
            count: self.count.or(others.count),
        }
    }

    /// Reads what [`differences`] gives, parted by commas. `None` unless all of the text is that.
    pub(crate) fn from_differences(text: &str) -> Option<StatedRules> {
        let mut stated = StatedRules::default();
        for part in text.split(',') {
            match part.trim().split_once(' ')? {
                ("game", name) => stated.game = Some(Variant::from_name(name)?),
                ("columns", number) => stated.columns = Some(number.parse().ok()?),
                ("build", name) => stated.build = Some(Build::from_name(name)?),
                ("fill", name) => stated.fill = Some(Fill::from_name(name)?),
                ("runs", name) => stated.runs = Some(Runs::from_name(name)?),
                _ => return None,
            }
        }
        Some(stated)
    }
}

/// The options, less their hyphens, that make these rules: `game seahaven`, `columns 9`. Cells are left out.
pub(crate) fn differences(rules: Rules) -> Vec<String> {
    let settings = |rules: Rules| {
        [
            format!("columns {}", rules.columns()),
            format!("build {}", rules.build().name()),
            format!("fill {}", rules.fill().name()),
            format!("runs {}", rules.runs().name()),
        ]
    };
    let game = (rules.variant() != Variant::Freecell).then(|| format!("game {}", rules.variant().name()));
    let usual = settings(Rules::of(rules.variant()));
    game.into_iter().chain(settings(rules).into_iter().filter(|setting| !usual.contains(setting))).collect()
}

/// The cells, if they are not those of the game.
pub(crate) fn unusual_cells(rules: Rules) -> Option<usize> {
    Some(rules.cells()).filter(|&cells| cells != Rules::of(rules.variant()).cells())
}
