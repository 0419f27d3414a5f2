//! What a line above a board or above moves says of the game and of its number of cells.
//!
//! People also write there how their game stands, as in `Stuck with 1 free cell`. To take that for a rule, or to pass
//! over a rule, would give the verdict of another game. So each claim says whether it is plainly about the rules.

use super::card;
use super::rules::game_among;
use super::vocabulary::{DEAL, DEALS, is_digits, is_one_of};
use crate::game::rules::MAX_CELLS;
use crate::game::{Rules, Variant};

/// Other ways to write a count of cells, each with what is read in its place.
const SPELLINGS: [(&str, &str); 9] = [
    ("free-cell", "freecell"),
    ("free cell", "freecell"),
    ("-cell", " cells"),
    ("-freecell", " cells"),
    ("celda libre", "freecell"),
    ("celdas libres", "freecells"),
    ("=", ":"),
    (" :", ":"),
    (" (", ", "),
];
const WORDS_FOR_CELLS: [&str; 7] = ["cells", "freecells", "celdas", "casillas", "reserves", "numfcs", "fcs"];
/// After a number other than 1, these are part of a name, as in `Game 3 FreeCell`, unless one of [`WITH`] leads to it.
const WORDS_FOR_ONE_CELL: [&str; 4] = ["cell", "freecell", "celda", "casilla"];
const WITH: [&str; 3] = ["with", "con", "using"];
/// Beside one of these words, a count is that of only some of the cells.
const STATES_OF_CELLS: [&str; 14] = [
    "used",
    "needed",
    "left",
    "remain",
    "remaining",
    "empty",
    "full",
    "filled",
    "occupied",
    "usadas",
    "ocupadas",
    "vacías",
    "queda",
    "quedan",
];
/// A line with one of these words is a sentence, which may be about anything.
const IN_A_SENTENCE: [&str; 24] = [
    "i", "me", "we", "you", "stuck", "have", "has", "had", "got", "is", "are", "was", "were", "still", "now", "help",
    "like", "than", "but", "tengo", "hay", "estoy", "atascado", "como",
];
/// What follows one of these words is about another game than the one that is played.
pub(super) const ABOUT_OTHER_GAMES: [&str; 8] =
    ["fewest", "minimum", "mínimo", "unsolvable", "impossible", "not", "uses", "needs"];
/// A line with one of these words, or with one for a deal, names what stands below it.
const IN_A_TITLE: [&str; 10] =
    ["freecell", "solution", "solutions", "solución", "position", "posición", "board", "tablero", "rules", "reglas"];
/// These words leave a claim that follows them as plain as it is by itself.
const LEADING: [&str; 12] =
    ["a", "the", "of", "de", "del", "in", "en", "playing", "played", "solved", "variant", "variante"];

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
    let line = line.replace(['\'', '’'], "");
    let words = words(&line);
    let (start, game) = game_among(&words)?;
    let is_apart = words[..start].last().is_none_or(|before| {
        before.ends_with([':', ',', '-']) || is_digits(before.trim_start_matches('#')) || leads(before)
    });
    Some(Claim { value: game, is_plain: is_apart && !is_sentence(&words) })
}

/// The count in a line in lower case: `numfcs=3`, `cells: 3`, `3 free cells`, `2-cell`, `zero freecells`, `con 3 celdas`.
pub(super) fn cells(line: &str) -> Option<Claim<Cells>> {
    // Each of the words for cells has one of these in it, and most lines have none.
    if !["cel", "fcs", "casilla", "reserves"].iter().any(|part| line.contains(part)) {
        return None;
    }
    let line = SPELLINGS.iter().fold(line.to_owned(), |line, (other, usual)| line.replace(other, usual));
    let words = words(&line);
    let is_state =
        |at: Option<usize>| at.and_then(|at| words.get(at)).is_some_and(|it| is_one_of(it, &STATES_OF_CELLS));
    // The word for cells and the count, where the first of the two is at `at`.
    let after_label = |at: usize| {
        let is_label = is_one_of(words[at], &WORDS_FOR_CELLS) && words[at].ends_with(':');
        let count = count(words[at + 1].trim_end_matches(|c: char| !c.is_alphanumeric())).filter(|_| is_label)?;
        (!is_state(at.checked_sub(1))).then_some((at, words[at], count))
    };
    let before_noun = |at: usize| {
        let (count, noun) = (count(words[at])?, words[at + 1]);
        let follows = |known: &[&str]| words[..at].last().is_some_and(|before| is_one_of(before, known));
        let may_be_deal = follows(DEAL) || follows(&["freecell"]);
        let may_be_singular = follows(&WITH) || (count == 1 && !may_be_deal);
        let is_noun = is_one_of(noun, &WORDS_FOR_CELLS) || (may_be_singular && is_one_of(noun, &WORDS_FOR_ONE_CELL));
        let is_of_some =
            (noun.ends_with(char::is_alphabetic) && is_state(Some(at + 2))) || follows(&["queda", "quedan"]);
        (is_noun && !is_of_some && (count <= MAX_CELLS || follows(&WITH))).then_some((at, noun, count))
    };
    let mut pairs = 0..words.len().saturating_sub(1);
    let (at, noun, count) = pairs.clone().find_map(after_label).or_else(|| pairs.find_map(before_noun))?;

    let names_subject =
        |word: &&str| word.starts_with('#') || [DEAL, DEALS, &IN_A_TITLE].iter().any(|known| is_one_of(word, known));
    let is_title = words.iter().filter(|&&word| !std::ptr::eq(word, noun)).any(names_subject) || game(&line).is_some();
    // `No free cells` by itself is what a player says whose cells are full, or are all empty.
    let stands_alone = words[..at].iter().all(|word| leads(word) || is_one_of(word, &WITH)) && words[at] != "no";
    let is_plain = (is_title || stands_alone || noun.ends_with(':')) && !is_sentence(&words);
    let cells = Cells { count, are_called_free: noun.starts_with("free") };
    // Whatever a remark means by the usual four, the game stays what it is.
    (is_plain || count != Rules::FREECELL.cells()).then_some(Claim { value: cells, is_plain })
}

/// The words of a line, each with the mark that ends it.
pub(super) fn words(line: &str) -> Vec<&str> {
    let words = line.split_inclusive(|c: char| !c.is_alphanumeric() && c != '#').map(str::trim);
    words.filter(|word| word.contains(char::is_alphanumeric)).collect()
}

fn leads(word: &str) -> bool {
    [DEAL, &IN_A_TITLE, &LEADING].iter().any(|known| is_one_of(word, known))
}

fn is_sentence(words: &[&str]) -> bool {
    // `I.` is the initial of a name.
    words.iter().any(|&word| word != "i." && (is_one_of(word, &IN_A_SENTENCE) || is_one_of(word, &ABOUT_OTHER_GAMES)))
}

/// A number of cells, in digits or in words.
fn count(word: &str) -> Option<usize> {
    match word {
        "zero" | "no" | "cero" | "sin" => Some(0),
        "one" | "una" => Some(1),
        _ if is_digits(word) => word.parse().ok(),
        // The names of the ranks up to ten are numbers, but their letters are not.
        _ => card::rank(word).map(usize::from).filter(|&rank| word.len() > 1 && rank <= MAX_CELLS),
    }
}
