//! Rules under a label, as in `Build: same suit` or `Cells: 2, Fill: kings`. All text is in lower case.
//!
//! A label promises a rule. To pass over one that is not known would give the verdict of another game, so it is reported.

use super::claims::{self, has_any, words};
use super::rules::{StatedRules, single_rules};

/// Each label, with the option whose value follows it.
const LABELS: [(&str, &str); 20] = [
    ("game", "game"),
    ("variant", "game"),
    ("juego", "game"),
    ("variante", "game"),
    ("build", "build"),
    ("building", "build"),
    ("fill", "fill"),
    ("runs", "runs"),
    ("sequences", "runs"),
    ("rules", ANY),
    ("reglas", ANY),
    ("cells", STATE),
    ("free cells", STATE),
    ("freecells", STATE),
    ("number of cells", STATE),
    ("number of free cells", STATE),
    ("numfcs", STATE),
    ("celdas", STATE),
    ("celdas libres", STATE),
    ("empty columns", STATE),
];
/// Any rule may follow such a label.
const ANY: &str = "";
/// A rule may follow such a label, but so may a remark on how the game stands.
const STATE: &str = "state";
/// Values that name a rule only under the label of its option.
const SHORT_VALUES: [(&str, &str, &str); 9] = [
    ("build", "suit", "same-suit"),
    ("build", "any", "any-suit"),
    ("build", "alternate", "alternate-colours"),
    ("build", "alternating", "alternate-colours"),
    ("fill", "king", "kings"),
    ("fill", "any", "any-card"),
    ("fill", "none", "nothing"),
    ("runs", "supermoves", "limited"),
    ("runs", "unlimited", "whole"),
];
/// A value of only these words states no rule. Some stand for the usual ones, and some tell how the game is or went.
const NO_RULE: &str = "freecell solitaire standard classic normal usual default microsoft ms windows kpat pysol aisleriot \
                       the as down easy medium hard expert master grandmaster daily random new won lost solved unsolved \
                       solvable unsolvable unknown stuck over solitario estándar clásico fácil difícil ganado perdido";
/// These are names of games that cannot be played here, or parts of names that do not tell which game is meant.
const OTHER_GAMES: &str = "baker bakers relaxed eight castle penguin tuxedo stalactites fortress stronghold spider \
                           scorpion simon klondike yukon canfield";
/// With one of these words, free text is about building, filling or runs.
const ABOUT_RULES: &str = "suit suits colour colours color colors king kings queens column columns build fill runs \
                           sequences palo colores reyes columna columnas secuencias";
/// Beside one of these words, the name of a rule may mean its opposite.
const NEGATIONS: [&str; 6] = ["not", "no", "never", "but", "except", "salvo"];

/// Whether a line starts with the label of a rule.
pub(super) fn starts(line: &str) -> bool {
    line.split_once([':', '=']).is_some_and(|(label, _)| option_of(label).is_some())
}

/// How runs build and move and what fills a column, as far as a line says. Its game and its cells are left to [`claims`].
///
/// If a value names nothing that is known, it also gives the option of that value, which is empty after `Rules:`.
pub(super) fn read(line: &str) -> (StatedRules, Option<&'static str>) {
    let (mut stated, mut unknown, mut last) = (StatedRules::default(), None, None);
    for clause in line.split([',', ';', '|']).flat_map(|part| part.split(" - ")) {
        // A label holds for the clauses that follow, but the name of a game may be followed by the rest of a title.
        let (option, value) = match clause.split_once([':', '=']) {
            Some((label, value)) => (option_of(label), value),
            None => (last.filter(|&option| option != "game"), clause),
        };
        last = option;
        let Some(option) = option else {
            let named = single_rules().find(|(_, name)| *name == bare(value));
            stated = named.map_or(stated, |(rule, _)| rule.or(stated));
            continue;
        };
        match named_in(option, value) {
            Some(named) => stated = named.or(stated),
            None if promises_a_rule(option, value) => unknown = unknown.or(Some(option)),
            None => {}
        }
    }
    (stated, unknown)
}

/// The single rules in the value of a label.
fn named_in(option: &str, value: &str) -> Option<StatedRules> {
    let value = words(value).into_iter().map(bare).collect::<Vec<_>>().join(" ");
    let short = SHORT_VALUES.iter().find(|&&(of, short, _)| (of, short) == (option, &value));
    let in_full = short.map_or(value.replace(' ', "-"), |&(.., name)| name.into());
    let none = StatedRules::default();
    let as_option = if option == ANY { none.with_listed(&value) } else { none.with_option(option, &in_full) };
    let as_option = as_option.filter(|stated| stated.game.is_none());
    let mentioned = single_rules().filter(|(_, name)| format!(" {value} ").contains(&format!(" {name} ")));
    let is_negated = has_any(&words(&value), &[&NEGATIONS]);
    as_option.or_else(|| mentioned.map(|(rule, _)| rule).reduce(StatedRules::or).filter(|_| !is_negated))
}

/// Whether a value in which no single rule was found is likely meant as a rule all the same.
fn promises_a_rule(option: &str, value: &str) -> bool {
    let named = words(value.split('(').next().unwrap_or(value));
    let is_among = |list: &str, word: &str| list.split(' ').any(|known| known == bare(word));
    let names_any = |list| named.iter().any(|word| is_among(list, word));
    // With a digit, it is a deal, a version or an amount.
    let is_unknown = !value.contains(char::is_numeric) && !named.iter().all(|word| is_among(NO_RULE, word));
    let lacks_game = || claims::game(value).is_none();
    match option {
        STATE => false,
        // Several words after these two labels are as often a remark.
        "game" => (names_any(OTHER_GAMES) || (is_unknown && named.len() == 1)) && lacks_game(),
        ANY => (names_any(OTHER_GAMES) && lacks_game()) || (is_unknown && names_any(ABOUT_RULES)),
        _ => is_unknown,
    }
}

fn option_of(label: &str) -> Option<&'static str> {
    LABELS.iter().find(|(known, _)| *known == bare(label)).map(|&(_, option)| option)
}

fn bare(words: &str) -> &str {
    words.trim_matches(|c: char| !c.is_alphanumeric())
}
