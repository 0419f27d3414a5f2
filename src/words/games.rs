//! The names of games and rules, as players know them.

use super::language::{COLUMN, FREE_CELL};
use super::{Language, Voice, say};
use crate::game::{Build, Deal, Fill, Named, Position, Rules, RulesError, Runs, Variant};
use crate::text::rules::{names_of, unusual_cells, values_of};

impl Variant {
    /// The game's name, such as "Baker's Dozen".
    pub fn text(self, voice: Voice) -> String {
        named("game", self, voice)
    }
}

impl Build {
    /// The rule in a few words.
    pub fn text(self, voice: Voice) -> String {
        named("build", self, voice)
    }
}

impl Fill {
    /// The rule in a few words.
    pub fn text(self, voice: Voice) -> String {
        named("fill", self, voice)
    }
}

impl Runs {
    /// The rule in a few words.
    pub fn text(self, voice: Voice) -> String {
        named("runs", self, voice)
    }
}

fn named(option: &str, value: impl Named, voice: Voice) -> String {
    let [english, spanish] = names_of(option, value);
    voice.language.pick(english, spanish).into()
}

/// The fault of a `line` that has the label of an `option`, and none of its values.
pub(super) fn unknown_rule(line: &str, option: &str, language: Language) -> String {
    let known =
        values_of(option).map(|[english, spanish]| language.pick(english, spanish)).collect::<Vec<_>>().join(", ");
    say!(
        language,
        "'{line}' names no rule that is known (there are: {known}); put '# ' before a remark",
        "'{line}' no nombra ninguna regla conocida (hay: {known}); pon '# ' delante de un comentario"
    )
}

impl Rules {
    /// The game's name, and then each rule that differs from it: "Seahaven, 3 free cells".
    pub fn text(self, voice: Voice) -> String {
        let cells = unusual_cells(self).map(|cells| voice.language.counted(cells as u64, FREE_CELL));
        [self.variant().text(voice)]
            .into_iter()
            .chain(cells)
            .chain(self.other_rules(voice))
            .collect::<Vec<_>>()
            .join(", ")
    }

    /// The rules that are not those of the game, apart from the cells.
    fn other_rules(self, voice: Voice) -> Vec<String> {
        let usual = Rules::of(self.variant());
        let rules = [
            (self.columns() != usual.columns()).then(|| voice.language.counted(self.columns() as u64, COLUMN)),
            (self.build() != usual.build()).then(|| self.build().text(voice)),
            (self.fill() != usual.fill()).then(|| self.fill().text(voice)),
            (self.runs() != usual.runs()).then(|| self.runs().text(voice)),
        ];
        rules.into_iter().flatten().collect()
    }
}

/// [`Rules::text`], with the cells even if they are the usual ones.
pub(super) fn rules_with_cells(rules: Rules, voice: Voice) -> String {
    let cells = voice.language.counted(rules.cells() as u64, FREE_CELL);
    [rules.variant().text(voice)]
        .into_iter()
        .chain(rules.other_rules(voice))
        .chain([cells])
        .collect::<Vec<_>>()
        .join(", ")
}

/// The heading above a board: "Deal 617", or "Seahaven, deal 5 with 3 free cells (9 columns)". It reads back.
pub(crate) fn title(deal: Option<Deal>, rules: Rules, language: Language) -> String {
    let (voice, mut title) = (Voice::new(language), super::name(deal, language));
    if rules.variant() != Variant::Freecell {
        title = format!("{}, {}", rules.variant().text(voice), title.to_lowercase());
    }
    title.extend(
        unusual_cells(rules)
            .map(|cells| say!(language, " with {}", " con {}", language.counted(cells as u64, FREE_CELL))),
    );
    let others = rules.other_rules(voice);
    if others.is_empty() { title } else { format!("{title} ({})", others.join(", ")) }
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
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rules_are_told_by_their_game_and_what_differs() {
        let rules = Rules::of(Variant::BakersDozen).with_cells(1).unwrap().with_fill(Fill::Kings);
        let told = [Language::English, Language::Spanish].map(|language| rules.text(Voice::new(language)));
        assert_eq!(told[0], "Baker's Dozen, 1 free cell, only kings fill a column");
        assert_eq!(told[1], "Docena del fraile, 1 celda libre, huecos solo para reyes");
    }
}
