//! Rules as options, JSON and titles state them: a game, and single rules that differ from it.

use serde::de::Error;
use serde::{Deserialize, Deserializer};

use super::excerpt;
use crate::game::{Build, Count, Fill, Named, Program, Rules, RulesError, Runs, Variant};

/// A title gives the cells in words, and does not say how moves are played and counted.
const NOT_IN_BRACKETS: [&str; 3] = ["cells", "for", "count"];

/// Rules that somebody has asked for. What is left out is as in the game, and that is FreeCell unless it is named.
///
/// ```
/// use freecell::text::StatedRules;
/// use freecell::Variant;
///
/// let mut stated = StatedRules::default();
/// stated.game = Some(Variant::Seahaven);
/// stated.cells = Some(3);
/// let rules = stated.rules()?;
/// assert_eq!((rules.columns(), rules.cells()), (10, 3));
/// # Ok::<(), freecell::RulesError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct StatedRules {
    /// The game, which sets the rules that are left out.
    #[serde(deserialize_with = "by_name")]
    pub game: Option<Variant>,
    /// The number of free cells.
    pub cells: Option<usize>,
    /// The number of columns.
    pub columns: Option<usize>,
    /// How runs build.
    #[serde(deserialize_with = "by_name")]
    pub build: Option<Build>,
    /// What fills an empty column.
    #[serde(deserialize_with = "by_name")]
    pub fill: Option<Fill>,
    /// How many cards of a run may move at once.
    #[serde(deserialize_with = "by_name")]
    pub runs: Option<Runs>,
    /// The program in which the moves are played.
    #[serde(rename = "for", deserialize_with = "by_name")]
    pub program: Option<Program>,
    /// What one move is.
    #[serde(deserialize_with = "by_name")]
    pub count: Option<Count>,
}

fn by_name<'de, D: Deserializer<'de>, T: Named>(json: D) -> Result<Option<T>, D::Error> {
    let known =
        |name: String| T::from_name(&name).ok_or_else(|| D::Error::custom(format!("'{}' is unknown", excerpt(&name))));
    Option::deserialize(json)?.map(known).transpose()
}

impl StatedRules {
    /// The whole rules, unless a number is out of range or two of them contradict each other.
    pub fn rules(self) -> Result<Rules, RulesError> {
        let rules = self.over(Rules::FREECELL)?;
        let is_count_overruled = self.count.is_some_and(|count| count != rules.count());
        if is_count_overruled { Err(RulesError::WholeRunsByCards) } else { Ok(rules) }
    }

    /// These rules and one more, by the name and the value that [`rule_options`] gives it. `None` if either is unknown.
    pub fn with_option(mut self, name: &str, value: &str) -> Option<StatedRules> {
        match name {
            "game" => self.game = Some(Variant::from_name(value)?),
            "cells" => self.cells = Some(value.parse().ok()?),
            "columns" => self.columns = Some(value.parse().ok()?),
            "build" => self.build = Some(Build::from_name(value)?),
            "fill" => self.fill = Some(Fill::from_name(value)?),
            "runs" => self.runs = Some(Runs::from_name(value)?),
            "for" => self.program = Some(Program::from_name(value)?),
            "count" => self.count = Some(Count::from_name(value)?),
            _ => return None,
        }
        Some(self)
    }

    /// The whole rules, with `defaults` for what is left out.
    pub(super) fn over(self, defaults: Rules) -> Result<Rules, RulesError> {
        let game = self.game.map_or(defaults, Rules::of);
        Ok(game
            .with_cells(self.cells.unwrap_or(game.cells()))?
            .with_columns(self.columns.unwrap_or(game.columns()))?
            .with_build(self.build.unwrap_or(game.build()))
            .with_fill(self.fill.unwrap_or(game.fill()))
            .with_runs(self.runs.unwrap_or(game.runs()))
            .with_program(self.program.unwrap_or(defaults.program()))
            .with_count(self.count.unwrap_or(defaults.count())))
    }

    /// These rules, with `others` for what they leave out. To name a game is to state all its rules.
    pub fn or(self, others: StatedRules) -> StatedRules {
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

    /// Our titles end in the [`differences`], in brackets and in either language. Gives them as written, and as read.
    pub(super) fn in_brackets(text: &str) -> Option<(&str, StatedRules)> {
        text.split('(').skip(1).find_map(|rest| {
            let (inside, _) = rest.split_once(')')?;
            let stated = inside.split(',').try_fold(StatedRules::default(), |stated, part| {
                let part = in_english(part.trim());
                let (name, value) = part.split_once(' ').filter(|(name, _)| !NOT_IN_BRACKETS.contains(name))?;
                stated.with_option(name, value)
            });
            Some((inside, stated?))
        })
    }
}

/// The [options](rule_options) that a title has in its brackets: `game seahaven`, `columns 9`.
pub(crate) fn differences(rules: Rules) -> Vec<String> {
    let options = rule_options(rules).into_iter().filter(|(name, _)| !NOT_IN_BRACKETS.contains(&name.as_str()));
    options.map(|(name, value)| format!("{name} {value}")).collect()
}

/// The options that make these rules, each with its value and without its hyphens. FreeCell needs none.
///
/// ```
/// use freecell::{Rules, Variant, text};
///
/// let options = text::rule_options(Rules::of(Variant::Seahaven).with_cells(3)?);
/// assert_eq!(options, [("game".into(), "seahaven".into()), ("cells".into(), "3".into())]);
/// # Ok::<(), freecell::RulesError>(())
/// ```
pub fn rule_options(rules: Rules) -> Vec<(String, String)> {
    let usual = Rules::of(rules.variant());
    let options = [
        ("game", rules.variant().name().into(), rules.variant() != Variant::Freecell),
        ("columns", rules.columns().to_string(), rules.columns() != usual.columns()),
        ("build", rules.build().name().into(), rules.build() != usual.build()),
        ("fill", rules.fill().name().into(), rules.fill() != usual.fill()),
        ("runs", rules.runs().name().into(), rules.runs() != usual.runs()),
        ("cells", rules.cells().to_string(), rules.cells() != usual.cells()),
        ("for", rules.program().name().into(), rules.program() != Program::Any),
        ("count", rules.count().name().into(), rules.count() != Count::Moves),
    ];
    options.into_iter().filter_map(|(name, value, is_needed)| is_needed.then(|| (name.into(), value))).collect()
}

/// The same as the words of a command line: `--game`, `seahaven`, `--cells`, `3`.
pub fn rule_arguments(rules: Rules) -> Vec<String> {
    rule_options(rules).into_iter().flat_map(|(name, value)| [format!("--{name}"), value]).collect()
}

/// What a Spanish title has for each of the [`differences`], apart from the columns. No word may look like a move,
/// as "de" does.
const SPANISH: [(&str, &str); 18] = [
    ("game bakers-game", "Baker"),
    ("game forecell", "ForeCell"),
    ("game eight-off", "Eight Off"),
    ("game seahaven", "Seahaven"),
    ("game relaxed-freecell", "FreeCell relajado"),
    ("game beleaguered-castle", "Castillo asediado"),
    ("game citadel", "Ciudadela"),
    ("game streets-and-alleys", "Calles y callejones"),
    ("game bakers-dozen", "Docena del fraile"),
    ("game good-measure", "Buena medida"),
    ("build alternate-colours", "colores alternos"),
    ("build same-suit", "mismo palo"),
    ("build any-suit", "cualquier palo"),
    ("fill any-card", "huecos para cualquier carta"),
    ("fill kings", "huecos solo para reyes"),
    ("fill nothing", "los huecos quedan vacíos"),
    ("runs limited", "secuencias limitadas"),
    ("runs whole", "secuencias enteras"),
];

/// One of the [`differences`], in Spanish.
pub(crate) fn in_spanish(difference: &str) -> String {
    let known = SPANISH.iter().find(|(english, _)| *english == difference).map(|(_, spanish)| (*spanish).into());
    known.or_else(|| Some(format!("{} columnas", difference.strip_prefix("columns ")?))).unwrap_or(difference.into())
}

fn in_english(part: &str) -> String {
    let known =
        SPANISH.iter().find(|(_, spanish)| spanish.eq_ignore_ascii_case(part)).map(|(english, _)| (*english).into());
    known.or_else(|| Some(format!("columns {}", part.strip_suffix(" columnas")?))).unwrap_or(part.into())
}

/// The cells, if they are not those of the game.
pub(crate) fn unusual_cells(rules: Rules) -> Option<usize> {
    Some(rules.cells()).filter(|&cells| cells != Rules::of(rules.variant()).cells())
}
