//! What a title above moves says of the deal and the rules. All text is in lower case.

use crate::game::Deal;
use crate::text::rules::StatedRules;
use crate::text::vocabulary::{DEAL, is_digits, is_one_of};
use crate::text::{claims, labels, offset_in};

/// What may stand between a word for a deal and its number.
const WORDS_FOR_NUMBER: [&str; 5] = ["no", "number", "nº", "n°", "número"];
/// A title names its deal within so many words, as in `Solution to Microsoft game 617`.
const WORDS_TO_THE_DEAL: usize = 5;

/// The deal that a line names, as `#617 Anonymous`, `F#617` and `Solution to game no. 617` do.
pub(super) fn deal(line: &str) -> Option<Deal> {
    let words = line.split_whitespace().map(|word| word.trim_matches(|c| "*=[](),.:;".contains(c)));
    let mut follows_label = false;
    for (index, word) in words.filter(|word| word.contains(char::is_alphanumeric)).take(WORDS_TO_THE_DEAL).enumerate() {
        // In `Attempt #2` the number is no deal.
        let number = match word.split_once('#') {
            Some(("", number)) => (index == 0 || follows_label).then_some(number),
            Some((label, number)) => (label.len() == 1 || labels_a_deal(label)).then_some(number),
            None => follows_label.then_some(word),
        };
        if let Some(deal) = number.and_then(|number| number.parse().ok()) {
            return Some(deal);
        }
        follows_label = labels_a_deal(word) || (follows_label && WORDS_FOR_NUMBER.contains(&word));
    }
    None
}

/// A quick test, in any case, that spares most moves a look by [`deal`]. Notation has no letter after `h`, as each label
/// does, and a step starts with its verb and a card.
pub(super) fn may_name_deal(line: &str) -> bool {
    let numbering = line.bytes().take_while(|byte| matches!(byte, b' ' | b'0'..=b'9' | b'-' | b'.')).count();
    let step = ["Move ", "Mueve el ", "Mueve la "].iter().find_map(|start| line[numbering..].strip_prefix(start));
    let names_card = step.is_some_and(|rest| matches!(rest.as_bytes(), [b'A' | b'1'..=b'9' | b'T' | b'J' | b'Q' | b'K', suit, ..] if !suit.is_ascii_lowercase() && *suit != b' '));
    !names_card
        && line.bytes().fold(false, |found, byte| found | matches!(byte.to_ascii_lowercase(), b'#' | b'i'..=b'z'))
}

fn labels_a_deal(word: &str) -> bool {
    is_one_of(word, DEAL) || is_one_of(word, &["freecell"])
}

/// The rules that a line states over those `above` it: a game, a count of cells, and the options in our own titles. It also
/// says whether the line leaves the game or the cells in doubt.
pub(in crate::text) fn rules(line: &str, above: StatedRules) -> (StatedRules, bool) {
    let other_games = claims::words(line).into_iter().find(|word| claims::ABOUT_OTHER_GAMES.contains(word));
    let own = &line[..other_games.map_or(line.len(), |word| offset_in(line, word))];
    let (game, cells) = (claims::game(own), claims::cells(own));

    let named = StatedRules::in_title(line).map(|(_, stated)| stated).unwrap_or_default();
    let named = named.with_more(labels::read(line).0);
    let claimed = StatedRules {
        game: named.game.or(game.filter(|claim| claim.is_plain).map(|claim| claim.value)),
        cells: cells.filter(|claim| claim.is_plain).map(|claim| claim.value.count),
        ..named
    };
    let options = line.split(" --").skip(1).filter_map(|option| option.split_once(' '));
    let stated = options.fold(claimed, |stated, (name, rest)| {
        stated.with_option(name, rest.split([' ', ',']).next().unwrap_or(rest)).unwrap_or(stated)
    });
    // Only a second game starts afresh.
    let stated = if above.game.is_some() { stated.or(above) } else { stated.with_more(above) };
    (stated, (game.is_some() && stated.game.is_none()) || (cells.is_some() && stated.cells.is_none()))
}

/// Whether a title gives the length of a solution, which must then follow it.
pub(super) fn states_length(line: &str) -> bool {
    let words: Vec<&str> = line.split_whitespace().collect();
    words.windows(2).any(|pair| is_digits(pair[0]) && pair[0] != "0" && is_one_of(pair[1], &["moves", "movimientos"]))
}
