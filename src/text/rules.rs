//! Rules as options, JSON and titles state them: a game, and single rules that differ from it.

use std::sync::LazyLock;

use serde::de::Error;
use serde::{Deserialize, Deserializer};

use super::excerpt;
use super::vocabulary::{DEAL, is_one_of};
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
// A misspelt rule that was passed over would give the verdict of another game.
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct StatedRules {
    /// The game, which sets the rules that are left out.
    #[serde(deserialize_with = "by_name_or_title")]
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
    /// The highest rank of a short deck, which only the library can ask for.
    pub(crate) ranks: Option<u8>,
}

fn by_name<'de, D: Deserializer<'de>, T: Named>(json: D) -> Result<Option<T>, D::Error> {
    look_up(json, T::from_name)
}

fn by_name_or_title<'de, D: Deserializer<'de>>(json: D) -> Result<Option<Variant>, D::Error> {
    look_up(json, game_named)
}

fn look_up<'de, D: Deserializer<'de>, T: Named>(json: D, named: fn(&str) -> Option<T>) -> Result<Option<T>, D::Error> {
    let names = || T::ALL.iter().map(|value| value.name()).collect::<Vec<_>>().join(", ");
    let unknown = |name: &str| D::Error::custom(format!("'{}' is unknown (there are {})", excerpt(name), names()));
    let known = |name: String| named(&name).ok_or_else(|| unknown(&name));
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
            "game" => self.game = Some(game_named(value)?),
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

    /// These rules, with the program and the count of `rules` unless they have their own. JSON names the defaults too, so
    /// those state nothing.
    pub(super) fn with_play_of(self, rules: Rules) -> StatedRules {
        StatedRules {
            program: self.program.filter(|&program| program != Program::default()).or(Some(rules.program())),
            count: self.count.filter(|&count| count != Count::default()).or(Some(rules.count())),
            ..self
        }
    }

    /// These rules, with `others` for what they leave out. To name a game is to state all its rules.
    pub fn or(self, others: StatedRules) -> StatedRules {
        let StatedRules { program, count, ranks, .. } = others;
        let cells = others.cells.filter(|_| self.game == others.game);
        let beyond_game = StatedRules { cells, program, count, ranks, ..StatedRules::default() };
        self.with_more(if self.game.is_some() { beyond_game } else { others })
    }

    /// These rules, with `more` of the same text for what they leave out.
    pub(super) fn with_more(self, more: StatedRules) -> StatedRules {
        StatedRules {
            game: self.game.or(more.game),
            cells: self.cells.or(more.cells),
            columns: self.columns.or(more.columns),
            build: self.build.or(more.build),
            fill: self.fill.or(more.fill),
            runs: self.runs.or(more.runs),
            program: self.program.or(more.program),
            count: self.count.or(more.count),
            ranks: self.ranks.or(more.ranks),
        }
    }

    /// Our titles start with the name of their game, and end in the other [`differences`], in brackets. Gives the text
    /// without those, and what they state. It knows both languages, and the options that stood in brackets at first.
    pub(super) fn in_title(text: &str) -> Option<(String, StatedRules)> {
        let named = text.lines().find_map(game_in);
        let in_brackets = text.split('(').skip(1).find_map(|rest| {
            let (inside, _) = rest.split_once(')')?;
            Some((format!("({inside})"), StatedRules::default().with_listed(inside)?))
        });
        let (brackets, mut stated) = in_brackets.or(named.map(|_| Default::default()))?;
        stated.game = stated.game.or(named.map(|(_, game)| game));
        Some((text.replacen(&brackets, "", 1).replacen(named.map_or("", |(name, _)| name), "", 1), stated))
    }

    /// These rules and those in a list of [`differences`] or their names. `None` if one is unknown.
    pub(super) fn with_listed(self, list: &str) -> Option<StatedRules> {
        list.split(',').try_fold(self, |stated, part| {
            let part = as_option(part.trim());
            let (name, value) = part.split_once(' ').filter(|(name, _)| !NOT_IN_BRACKETS.contains(name))?;
            stated.with_option(name, value)
        })
    }
}

/// A game goes by its option, and by the names that titles give it.
fn game_named(name: &str) -> Option<Variant> {
    Variant::from_name(&name.replace([' ', '_'], "-")).or_else(|| game_titled(name))
}

fn game_titled(name: &str) -> Option<Variant> {
    Variant::from_name(as_option(name).strip_prefix("game ")?)
}

/// The first game other than FreeCell that `words` name, and the index of its first word. They are in lower case, and have
/// no apostrophes.
pub(super) fn game_among(words: &[&str]) -> Option<(usize, Variant)> {
    static GAMES: LazyLock<Vec<(Vec<String>, Variant)>> = LazyLock::new(|| {
        let spelt = |name: &str| name.to_lowercase().replace('\'', "").split(' ').map(String::from).collect();
        let named = Variant::ALL.iter().filter(|&&game| game != Variant::Freecell);
        let named = named.flat_map(|&game| names_of("game", game).map(|name| (name, game)));
        named.chain(OTHER_SPELLINGS).map(|(name, game)| (spelt(name), game)).collect()
    });
    (0..words.len()).find_map(|start| {
        let is_here = |name: &[String]| {
            let here = words.get(start..start + name.len());
            here.is_some_and(|here| here.iter().zip(name).all(|(word, part)| is_one_of(word, &[part])))
        };
        let mut candidates = GAMES.iter().filter(|(name, _)| words[start].starts_with(&name[0]));
        candidates.find(|(name, _)| is_here(name)).map(|&(_, game)| (start, game))
    })
}

/// The name of a game with its comma, if a line starts as "Seahaven, deal 5" does.
fn game_in(line: &str) -> Option<(&str, Variant)> {
    let line = line.trim_start_matches([' ', '#', '*']);
    let (name, rest) = line.split_once(", ").filter(|(name, _)| name.len() <= LONGEST_NAME)?;
    let subject = rest.split([' ', ',']).next()?.to_lowercase();
    let game = game_titled(name)?;
    (is_one_of(&subject, DEAL) || is_one_of(&subject, &["position", "posición"])).then(|| (&line[..=name.len()], game))
}

/// The [options](rule_options) that a title states, apart from the cells: `game seahaven`, `columns 9`.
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

/// What players call each of the [`differences`] apart from the columns, in English and in Spanish. Titles are read by
/// these names, so one that has been released must stay readable.
const NAMES: [(&str, [&str; 2]); 19] = [
    ("game freecell", ["FreeCell", "FreeCell"]),
    ("game bakers-game", ["Baker's Game", "Juego de Baker"]),
    ("game forecell", ["ForeCell", "ForeCell"]),
    ("game eight-off", ["Eight Off", "Eight Off"]),
    ("game seahaven", ["Seahaven", "Seahaven"]),
    ("game relaxed-freecell", ["Relaxed FreeCell", "FreeCell relajado"]),
    ("game beleaguered-castle", ["Beleaguered Castle", "Castillo asediado"]),
    ("game citadel", ["Citadel", "Ciudadela"]),
    ("game streets-and-alleys", ["Streets and Alleys", "Calles y callejones"]),
    ("game bakers-dozen", ["Baker's Dozen", "Docena del fraile"]),
    ("game good-measure", ["Good Measure", "Buena medida"]),
    ("build alternate-colours", ["alternate colours", "colores alternos"]),
    ("build same-suit", ["same suit", "mismo palo"]),
    ("build any-suit", ["any suit", "cualquier palo"]),
    ("fill any-card", ["any card fills a column", "huecos para cualquier carta"]),
    ("fill kings", ["only kings fill a column", "huecos solo para reyes"]),
    ("fill nothing", ["empty columns stay empty", "los huecos quedan vacíos"]),
    ("runs limited", ["runs need room", "secuencias limitadas"]),
    ("runs whole", ["runs move whole", "secuencias enteras"]),
];
/// Names in the titles of boards and steps that users have kept.
const FORMER_NAMES: [(&str, &str); 1] = [("game bakers-game", "Baker")];
/// What people also write in their own titles.
const OTHER_SPELLINGS: [(&str, Variant); 6] = [
    ("8 off", Variant::EightOff),
    ("eightoff", Variant::EightOff),
    ("bakersgame", Variant::BakersGame),
    ("fore cell", Variant::Forecell),
    ("sea haven", Variant::Seahaven),
    ("freecell relaxed", Variant::RelaxedFreecell),
];
/// What they call single rules.
const OTHER_NAMES: [(&str, &str); 17] = [
    ("build alternate-colours", "red on black"),
    ("build alternate-colours", "red black"),
    ("build alternate-colours", "opposite colour"),
    ("build alternate-colours", "opposite color"),
    ("build alternate-colours", "alternate colors"),
    ("build alternate-colours", "alternating colors"),
    ("build alternate-colours", "alternating colours"),
    ("build same-suit", "by suit"),
    ("build same-suit", "in suit"),
    ("build same-suit", "build by suit"),
    ("build same-suit", "build down by suit"),
    ("build any-suit", "regardless of suit"),
    ("fill any-card", "any card"),
    ("fill kings", "kings only"),
    ("fill kings", "king only"),
    ("fill kings", "only kings"),
    ("fill kings", "only a king"),
];
const LONGEST_NAME: usize = 30;

/// The English and the Spanish name of a value of an option.
pub(crate) fn names_of(option: &str, value: impl Named) -> [&'static str; 2] {
    let wanted = format!("{option} {}", value.name());
    NAMES.iter().find(|(known, _)| *known == wanted).expect("every value has its names").1
}

/// The English and the Spanish names of the values of an option. With no option, they are those of all single rules.
pub(crate) fn values_of(option: &str) -> impl Iterator<Item = [&'static str; 2]> {
    let is_of = move |known: &str| known.starts_with(option) && known.starts_with("game") == (option == "game");
    NAMES.into_iter().filter_map(move |(known, names)| is_of(known).then_some(names))
}

/// Each name of a rule other than a game, with what it states.
pub(super) fn single_rules() -> impl Iterator<Item = (StatedRules, &'static str)> {
    static RULES: LazyLock<Vec<(StatedRules, &str)>> = LazyLock::new(|| {
        let names = values_of("").flatten().chain(OTHER_NAMES.map(|(_, name)| name));
        names.filter_map(|name| Some((StatedRules::default().with_listed(name)?, name))).collect()
    });
    RULES.iter().copied()
}

/// The option that a name stands for, or else the words themselves.
fn as_option(words: &str) -> String {
    let words = words.replace('’', "'");
    let names = NAMES.iter().flat_map(|&(option, names)| names.map(|name| (option, name)));
    let known = names.chain(FORMER_NAMES).chain(OTHER_NAMES).find(|(_, name)| name.eq_ignore_ascii_case(&words));
    let columns = || [" columns", " columnas"].iter().find_map(|unit| words.strip_suffix(unit));
    known.map(|(option, _)| option.into()).or_else(|| Some(format!("columns {}", columns()?))).unwrap_or(words.clone())
}

/// The cells, if they are not those of the game.
pub(crate) fn unusual_cells(rules: Rules) -> Option<usize> {
    Some(rules.cells()).filter(|&cells| cells != Rules::of(rules.variant()).cells())
}
