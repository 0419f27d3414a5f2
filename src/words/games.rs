//! The names of games and rules, as players know them.

use super::Voice;
use super::language::{COLUMN, FREE_CELL};
use crate::game::{Build, Fill, Named, Position, Rules, RulesError, Runs, Variant};
use crate::text::rules::{in_spanish, unusual_cells};

impl Variant {
    /// The game's name, such as "Baker's Dozen".
    pub fn text(self, voice: Voice) -> String {
        let english = match self {
            Variant::Freecell => return "FreeCell".into(),
            Variant::BakersGame => "Baker's Game",
            Variant::Forecell => "ForeCell",
            Variant::EightOff => "Eight Off",
            Variant::Seahaven => "Seahaven",
            Variant::RelaxedFreecell => "Relaxed FreeCell",
            Variant::BeleagueredCastle => "Beleaguered Castle",
            Variant::Citadel => "Citadel",
            Variant::StreetsAndAlleys => "Streets and Alleys",
            Variant::BakersDozen => "Baker's Dozen",
            Variant::GoodMeasure => "Good Measure",
        };
        named("game", self, english, voice)
    }
}

impl Build {
    /// The rule in a few words.
    pub fn text(self, voice: Voice) -> String {
        let english = match self {
            Build::AlternateColours => "alternate colours",
            Build::SameSuit => "same suit",
            Build::AnySuit => "any suit",
        };
        named("build", self, english, voice)
    }
}

impl Fill {
    /// The rule in a few words.
    pub fn text(self, voice: Voice) -> String {
        let english = match self {
            Fill::AnyCard => "any card fills a column",
            Fill::Kings => "only kings fill a column",
            Fill::Nothing => "empty columns stay empty",
        };
        named("fill", self, english, voice)
    }
}

impl Runs {
    /// The rule in a few words.
    pub fn text(self, voice: Voice) -> String {
        let english = match self {
            Runs::Limited => "runs need room",
            Runs::Whole => "runs move whole",
        };
        named("runs", self, english, voice)
    }
}

/// The Spanish names are those that the reader of titles knows.
fn named(option: &str, value: impl Named, english: &str, voice: Voice) -> String {
    voice.language.pick(english.into(), in_spanish(&format!("{option} {}", value.name())))
}

impl Rules {
    /// The game's name, and then each rule that differs from it: "Seahaven, 3 free cells".
    pub fn text(self, voice: Voice) -> String {
        let (language, usual) = (voice.language, Rules::of(self.variant()));
        let parts = [
            Some(self.variant().text(voice)),
            unusual_cells(self).map(|cells| language.counted(cells as u64, FREE_CELL)),
            (self.columns() != usual.columns()).then(|| language.counted(self.columns() as u64, COLUMN)),
            (self.build() != usual.build()).then(|| self.build().text(voice)),
            (self.fill() != usual.fill()).then(|| self.fill().text(voice)),
            (self.runs() != usual.runs()).then(|| self.runs().text(voice)),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }
}

impl RulesError {
    /// What it prints, in the language of `voice`.
    pub fn message(&self, voice: Voice) -> String {
        let spanish = match self {
            RulesError::OutOfRange { what, given, allowed } => {
                let what = match *what {
                    "cells" => "celdas",
                    "columns" => "columnas",
                    _ => "valores",
                };
                format!("el número de {what} debe estar entre {} y {}, no {given}", allowed.start(), allowed.end())
            }
            RulesError::WholeRunsByCards => {
                "si las secuencias se mueven enteras, no se puede contar carta a carta".into()
            }
        };
        voice.language.pick(self.to_string(), spanish)
    }
}

impl Position {
    /// "Deal 617" or "Position", with no rules.
    pub fn name(&self, voice: Voice) -> String {
        super::name(self.deal, voice.language)
    }

    /// The heading of a page: the name, and the rules unless they are FreeCell's.
    pub(crate) fn heading(&self, voice: Voice) -> String {
        let rules = self.board.rules();
        let is_usual = rules.game() == Rules::FREECELL && rules.variant() == Variant::Freecell;
        if is_usual { self.name(voice) } else { format!("{} · {}", self.name(voice), rules.text(voice)) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::words::Language;

    #[test]
    fn rules_are_told_by_their_game_and_what_differs() {
        let rules = Rules::of(Variant::BakersDozen).with_cells(1).unwrap().with_fill(Fill::Kings);
        let told = [Language::English, Language::Spanish].map(|language| rules.text(Voice::new(language)));
        assert_eq!(told[0], "Baker's Dozen, 1 free cell, only kings fill a column");
        assert_eq!(told[1], "Docena del fraile, 1 celda libre, huecos solo para reyes");
    }
}
