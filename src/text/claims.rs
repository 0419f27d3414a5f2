//! What a line above a board or above moves says of the game and of its number of cells.
//!
//! People also write there how their game stands, as in `Stuck with 1 free cell`. To take that for a rule, or to pass
//! over a rule, would give the verdict of another game. So each claim says whether it is plainly about the rules.

use super::card;
use super::rules::game_among;
use super::vocabulary::{DEAL, DEALS, is_digits, is_one_of};
use crate::game::rules::MAX_CELLS;
use crate::game::{Rules, Variant};

/// Other ways to write a count of cells and to end its clause, each with what is read in its place.
const SPELLINGS: [(&str, &str); 17] = [
    ("--cells ", " cells: "),
    ("free-cell", "freecell"),
    ("free cell", "freecell"),
    ("-cell", " cells, "),
    ("-freecell", " cells, "),
    ("a single ", "1 "),
    ("with only ", "with "),
    (" sola ", " "),
    (" única ", " "),
    ("celda libre", "freecell"),
    ("celdas libres", "freecells"),
    ("=", ":"),
    (" :", ":"),
    (" (", ", "),
    (" - ", ", "),
    (" | ", ", "),
    (" ,", ","),
];
/// What sets a word off in Markdown and in prose.
const EMPHASIS: [char; 5] = ['*', '`', '"', '“', '”'];
const WORDS_FOR_CELLS: [&str; 10] =
    ["cells", "cell", "freecells", "celdas", "celda", "casillas", "casilla", "reserves", "numfcs", "fcs"];
/// These are cells only after one of [`WITH`]. Elsewhere they are the game, as in `Windows 7 FreeCell`, or empty columns.
const DOUBTFUL_WORDS_FOR_CELLS: [&str; 2] = ["freecell", "huecos"];
const WITH: [&str; 2] = ["with", "con"];
/// Beside one of these words, a count is that of only some of the cells.
const STATES_OF_CELLS: [&str; 15] = [
    "used",
    "needed",
    "left",
    "remain",
    "remaining",
    "empty",
    "full",
    "filled",
    "occupied",
    "free",
    "usadas",
    "ocupadas",
    "vacías",
    "queda",
    "quedan",
];
/// A count in a line with one of these words is part of a sentence, which may be about anything.
const IN_A_SENTENCE: [&str; 18] = [
    "i", "me", "we", "you", "stuck", "have", "has", "had", "got", "is", "are", "was", "were", "still", "tengo", "hay",
    "estoy", "atascado",
];
/// A line with one of these words may name a game only to compare it with the one that is played.
const COMPARING: [&str; 13] =
    ["like", "unlike", "than", "but", "vs", "versus", "or", "also", "next", "instead", "tags", "como", "que"];
/// So may a line that has one of these words before the game.
const BEFORE_A_MENTION: [&str; 6] = ["i", "we", "by", "usually", "normalmente", "freecell"];
/// What follows one of these words is about another game than the one that is played.
pub(super) const ABOUT_OTHER_GAMES: [&str; 9] =
    ["fewest", "min", "minimum", "mínimo", "unsolvable", "impossible", "not", "uses", "needs"];
/// A line with one of these words, or with one for a deal, names what stands below it. `Carta blanca` is FreeCell.
const IN_A_TITLE: [&str; 17] = [
    "freecell",
    "blanca",
    "solitaire",
    "solitario",
    "puzzle",
    "challenge",
    "reto",
    "position",
    "posición",
    "board",
    "tablero",
    "rules",
    "reglas",
    "variant",
    "variante",
    "version",
    "columns",
];
/// A count in the title of a solution is a rule, whatever leads to it: `#617 Ann 2 freecells`, `Solution using 2 cells`.
const SOLUTION: [&str; 3] = ["solution", "solutions", "solución"];
/// These words leave a count beside them as plain as it is by itself.
const LINKING: [&str; 8] = ["a", "the", "for", "by", "de", "playing", "played", "solved"];

/// A rule that a line names.
#[derive(Clone, Copy)]
pub(super) struct Claim<T> {
    pub(super) value: T,
    /// The line is worded as a title is, and not as a remark.
    pub(super) is_plain: bool,
}

/// A number of cells.
#[derive(Clone, Copy)]
pub(super) struct Cells {
    pub(super) count: usize,
    /// They are called free, which players say of all the cells and also of the empty ones.
    pub(super) are_called_free: bool,
}

/// The game other than FreeCell that a line in lower case names: `seahaven`, `game: baker's game`, `eight off #5`.
pub(super) fn game(line: &str) -> Option<Claim<Variant>> {
    let line = line.replace(['\'', '’', '´', '`'], "");
    let words = words(&line);
    let (start, game) = game_among(&words)?;
    let is_idiom = game == Variant::GoodMeasure && words[..start].last() == Some(&"for");
    let is_mention =
        has_any(&words, &[&COMPARING, &ABOUT_OTHER_GAMES]) || has_any(&words[..start], &[&BEFORE_A_MENTION]);
    Some(Claim { value: game, is_plain: !is_idiom && !is_mention })
}

/// The count in a line in lower case: `numfcs=3`, `cells: 3`, `3 free cells`, `2-cell`, `zero freecells`, `con 3 celdas`.
pub(super) fn cells(line: &str) -> Option<Claim<Cells>> {
    // Each of the words for cells has one of these in it, and most lines have none.
    if !["cel", "fc", "casilla", "reserves", "huecos"].iter().any(|part| line.contains(part)) {
        return None;
    }
    let line = SPELLINGS.iter().fold(line.replace(EMPHASIS, ""), |line, (other, usual)| line.replace(other, usual));
    let words = words(&line);
    let (at, noun, count) = find_count(&line, &words)?;
    let is_plain = states_a_rule(&words, at, noun == words[at]);
    let cells = Cells { count, are_called_free: noun.starts_with("free") };
    // Whatever a remark means by the usual four, the game stays what it is.
    (is_plain || count != Rules::FREECELL.cells()).then_some(Claim { value: cells, is_plain })
}

/// The index of the first of two words that count cells, the word for the cells, and the count.
fn find_count<'a>(line: &str, words: &[&'a str]) -> Option<(usize, &'a str, usize)> {
    let is_state =
        |at: Option<usize>| at.and_then(|at| words.get(at)).is_some_and(|it| is_one_of(it, &STATES_OF_CELLS));
    let after_label = |at: usize| {
        let is_field = words[at].ends_with([',', ';']) && line.contains(&[words[at], words[at + 1]].concat());
        // `Cells 2` needs no colon if it ends the line and has no count before it. `Cell 2` is the name of one.
        let ends_line = at + 2 == words.len()
            && is_digits(words[at + 1])
            && words[at].trim_end_matches(',').ends_with('s')
            && words[..at].last().is_none_or(|before| count(before).is_none());
        let is_named = is_label(words[at], &WORDS_FOR_CELLS)
            || ((is_field || ends_line) && is_one_of(words[at], &WORDS_FOR_CELLS));
        let count = count(words[at + 1].trim_end_matches(|c: char| !c.is_alphanumeric())).filter(|_| is_named)?;
        let is_of_some = words[at + 1].ends_with(char::is_alphanumeric)
            && (is_state(Some(at + 2)) || words.get(at + 2) == Some(&"of"));
        (!is_state(at.checked_sub(1)) && !is_of_some).then_some((at, words[at], count))
    };
    let before_noun = |at: usize| {
        let (count, noun) = (count(words[at])?, words[at + 1]);
        let follows = |known: &[&str]| words[..at].last().is_some_and(|before| is_one_of(before, known));
        let is_one_freecell = count == 1
            && noun.starts_with("freecell")
            && !follows(DEAL)
            && !words.get(at + 2).is_some_and(|after| is_one_of(after, DEAL));
        let is_abbreviated = at + 2 == words.len() && is_one_of(noun, &["fc"]) && !follows(DEAL);
        let is_noun = is_one_of(noun, &WORDS_FOR_CELLS)
            || is_abbreviated
            || ((follows(&WITH) || is_one_freecell) && is_one_of(noun, &DOUBTFUL_WORDS_FOR_CELLS));
        let is_of_some =
            (noun.ends_with(char::is_alphabetic) && is_state(Some(at + 2))) || follows(&["queda", "quedan"]);
        // Headings number the cells: `Cell 1  Cell 2`.
        let is_numbered =
            noun.ends_with("cell") && words.get(at + 2).is_some_and(|after| after.starts_with(char::is_numeric));
        (is_noun && !is_of_some && !is_numbered && (count <= MAX_CELLS || follows(&WITH))).then_some((at, noun, count))
    };
    let mut pairs = 0..words.len().saturating_sub(1);
    pairs.clone().find_map(after_label).or_else(|| pairs.find_map(before_noun))
}

/// Whether the count in the two words at `at` is plainly that of all the cells.
fn states_a_rule(words: &[&str], at: usize, is_labelled: bool) -> bool {
    let (before, after) = (&words[..at], &words[at + 2..]);
    let names_subject = |words: &[&str]| {
        words.iter().any(|word| word.starts_with('#')) || has_any(words, &[DEAL, DEALS, &IN_A_TITLE, &SOLUTION])
    };
    let is_title = names_subject(before) || names_subject(after) || game(&words.join(" ")).is_some();
    // `No free cells` by itself is what a player says whose cells are full, or are all empty.
    let stands_alone = before.iter().all(|&word| has_any(&[word], &[&LINKING, &WITH])) && words[at] != "no";
    // Other words right after the cells say how they stand, as in `2 cells in use`.
    let runs_on = words[at + 1].ends_with(char::is_alphabetic)
        && after.first().is_some_and(|&next| {
            next.ends_with(char::is_alphabetic)
                && !names_subject(&[next])
                && !is_one_of(next, &LINKING)
                && game(&after.join(" ")).is_none()
        });
    // So do other words right before the count, as in `Deal 1, down to 1 free cell`.
    let is_led_to = before.last().is_some_and(|&word| {
        word.ends_with(char::is_alphabetic) && !names_subject(&[word]) && !has_any(&[word], &[&LINKING, &WITH])
    }) && !words[0].starts_with('#')
        && !has_any(before, &[&SOLUTION])
        && game(&before.join(" ")).is_none();
    // `I.` is the initial of a name.
    let is_sentence = words.iter().any(|&word| word != "i." && has_any(&[word], &[&IN_A_SENTENCE, &ABOUT_OTHER_GAMES]));
    (is_labelled || ((is_title || stands_alone) && !runs_on && !is_led_to)) && !is_sentence
}

/// The words of a line, each with the mark that ends it.
pub(super) fn words(line: &str) -> Vec<&str> {
    let words = line.split_inclusive(|c: char| !c.is_alphanumeric() && c != '#').map(str::trim);
    words.filter(|word| word.contains(char::is_alphanumeric)).collect()
}

fn is_label(word: &str, known: &[&str]) -> bool {
    word.ends_with(':') && is_one_of(word, known)
}

pub(super) fn has_any(words: &[&str], lists: &[&[&str]]) -> bool {
    words.iter().any(|word| lists.iter().any(|known| is_one_of(word, known)))
}

/// A number of cells, in digits or in words.
fn count(word: &str) -> Option<usize> {
    match word {
        "zero" | "no" | "without" | "cero" | "sin" => Some(0),
        "one" | "una" => Some(1),
        _ if is_digits(word) => word.parse().ok(),
        // The names of the ranks up to ten are numbers, but their letters are not.
        _ => card::rank(word).map(usize::from).filter(|&rank| word.len() > 1 && rank <= MAX_CELLS),
    }
}
