//! How cards are written and named.

use anstyle::{AnsiColor, Style};

use super::{Language, Setting, say};
use crate::game::card::rank_letter;
use crate::game::{Build, Card, Rules, Suit};
use crate::text::moves::Notation;

/// What a card looks like in a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Face {
    /// `TH`.
    Letters,
    /// `10♥`.
    Printed,
}

/// A language, and a way to write in it. The default is plain English, with each paragraph on one line.
#[derive(Clone, Copy, Debug)]
pub struct Voice {
    pub(crate) language: Language,
    pub(crate) face: Face,
    pub(crate) colour: bool,
    pub(crate) width: Option<usize>,
    pub(crate) groups_moves_home: bool,
    pub(crate) is_for_a_screen: bool,
    pub(crate) notation: Notation,
    pub(crate) setting_names: fn(Setting) -> Option<String>,
    pub(crate) missing_settings: &'static [Setting],
}

impl Default for Voice {
    fn default() -> Voice {
        Voice::new(Language::English)
    }
}

impl Voice {
    /// Plain text in a language. Spanish has suit symbols, since its readers take `C` for hearts.
    pub fn new(language: Language) -> Voice {
        Voice {
            language,
            face: language.pick(Face::Letters, Face::Printed),
            colour: false,
            width: None,
            groups_moves_home: false,
            is_for_a_screen: false,
            notation: Notation::Standard,
            setting_names: |_| None,
            missing_settings: &[],
        }
    }

    /// Writes cards in this way.
    pub fn with_face(self, face: Face) -> Voice {
        Voice { face, ..self }
    }

    /// Makes red cards red and headings bold, and colours winning and losing, with the escape codes of a terminal.
    pub fn with_colour(self) -> Voice {
        Voice { colour: true, ..self }
    }

    /// Wraps paragraphs at so many characters.
    pub fn with_width(self, width: usize) -> Voice {
        Voice { width: Some(width), ..self }
    }

    /// Lists the successive moves home of a solution on one line. They still read back.
    pub fn with_grouped_moves_home(self) -> Voice {
        Voice { groups_moves_home: true, ..self }
    }

    /// Writes for a person at a screen, and for no script: a list has a heading and aligned columns, and a summary
    /// names few deals.
    pub fn for_a_screen(self) -> Voice {
        Voice { is_for_a_screen: true, ..self }
    }

    /// Writes single moves in this dialect.
    pub fn with_notation(self, notation: Notation) -> Voice {
        Voice { notation, ..self }
    }

    /// Lets advice such as "raise the time limit" use the names that a front end has for its settings.
    /// Where `names` gives none, plain words are used.
    pub fn with_setting_names(self, names: fn(Setting) -> Option<String>) -> Voice {
        Voice { setting_names: names, ..self }
    }

    /// Keeps messages from advising a limit or a batch that the front end does not offer.
    pub fn without_settings(self, missing: &'static [Setting]) -> Voice {
        Voice { missing_settings: missing, ..self }
    }

    /// The language that it speaks.
    pub fn language(self) -> Language {
        self.language
    }

    pub(crate) fn card(self, card: Card) -> String {
        let mut text = String::new();
        self.write_card(card, &mut text);
        text
    }

    fn write_card(self, card: Card, text: &mut String) {
        // Black cards keep the terminal's own colour, which shows on any background.
        if self.colour && card.is_red() {
            return *text += &self.paint(AnsiColor::Red.on_default(), &Voice { colour: false, ..self }.card(card));
        }
        match (self.face, card.rank()) {
            (Face::Printed, 10) => *text += "10",
            (_, rank) => text.push(rank_letter(rank)),
        }
        text.push(match self.face {
            Face::Letters => card.suit().letter(),
            Face::Printed => ['♣', '♠', '♦', '♥'][card.suit() as usize],
        });
    }

    pub(crate) fn paint(self, style: Style, text: &str) -> String {
        if self.colour { format!("{style}{text}{style:#}") } else { text.into() }
    }

    /// The cards of a run, side by side.
    pub(super) fn run(self, cards: &[Card]) -> String {
        let mut text = String::new();
        for &card in cards {
            self.write_card(card, &mut text);
            text.push(' ');
        }
        text.pop();
        text
    }

    /// A card in a sentence, where Spanish gives it an article.
    pub(super) fn the(self, card: Card) -> String {
        let mut text = String::new();
        self.write_the(card, &mut text);
        text
    }

    pub(super) fn write_the(self, card: Card, text: &mut String) {
        if self.language == Language::Spanish {
            text.extend([article(card.rank()), " "]);
        }
        self.write_card(card, text);
    }

    /// "AS, 2S and 3S".
    pub(super) fn all_of(self, cards: &[Card]) -> String {
        self.language.all_of(&cards.iter().map(|&card| self.the(card)).collect::<Vec<_>>())
    }
}

/// The jota and the dama are feminine.
fn is_feminine(rank: u8) -> bool {
    matches!(rank, 11 | 12)
}

fn article(rank: u8) -> &'static str {
    if is_feminine(rank) { "la" } else { "el" }
}

impl Language {
    fn rank(self, rank: u8) -> String {
        match rank {
            1 => self.pick("ace", "as").into(),
            11 => self.pick("jack", "jota").into(),
            12 => self.pick("queen", "dama").into(),
            13 => self.pick("king", "rey").into(),
            _ => self.number(rank.into()),
        }
    }

    /// "the three": how far a foundation has come.
    pub(super) fn height(self, rank: u8) -> String {
        format!("{} {}", self.pick("the", article(rank)), self.rank(rank))
    }

    /// "clubs and spades", "los tréboles y las picas".
    pub(super) fn suits(self, suits: &[Suit]) -> String {
        let article = |suit| self.pick("", if suit == Suit::Spades { "las " } else { "los " });
        self.all_of(&suits.iter().map(|&suit| format!("{}{}", article(suit), self.suit(suit))).collect::<Vec<_>>())
    }

    pub(super) fn suit(self, suit: Suit) -> &'static str {
        self.pick(["clubs", "spades", "diamonds", "hearts"], ["tréboles", "picas", "diamantes", "corazones"])
            [suit as usize]
    }

    /// "two of clubs".
    pub(crate) fn bare_name(self, card: Card) -> String {
        say!(self, "{} of {}", "{} de {}", self.rank(card.rank()), self.suit(card.suit()))
    }

    /// "the two of clubs".
    pub(super) fn name(self, card: Card) -> String {
        format!("{} {}", self.pick("the", article(card.rank())), self.bare_name(card))
    }

    /// "a red four": what `card`, which is no king, may be put on.
    pub(super) fn parent(self, rules: Rules, card: Card) -> String {
        let rank = card.rank() + 1;
        let (name, (a, ending)) = (self.rank(rank), if is_feminine(rank) { ("una", 'a') } else { ("un", 'o') });
        match (rules.build(), Card::new(rank, card.suit())) {
            (Build::SameSuit, Some(parent)) => self.name(parent),
            (Build::AlternateColours, _) if card.is_red() => say!(self, "a black {name}", "{a} {name} negr{ending}"),
            (Build::AlternateColours, _) => say!(self, "a red {name}", "{a} {name} roj{ending}"),
            _ => say!(self, "any {name}", "cualquier {name}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_terminal_gets_symbols_with_or_without_colour() {
        let ace = Card::new(1, Suit::Hearts).unwrap();
        let voice = |colour| Voice { face: Face::Printed, colour, ..Voice::default() };
        assert_eq!(voice(true).card(ace), "\x1b[31mA♥\x1b[0m");
        assert_eq!(voice(false).card(ace), "A♥");
    }
}
