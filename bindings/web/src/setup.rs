//! A game as the page's address holds it: a few named texts.

use std::collections::BTreeMap;

use freecell::coach::LiveGame;
use freecell::text::{self, BoardOptions, StatedRules};
use freecell::words::{Language, Voice};
use freecell::{Deal, Named, Position};
use serde::{Deserialize, Serialize};

/// Raised if the meaning of a field changes, so that old links can still be read.
const VERSION: &str = "1";
/// What parts the lines of a board.
const LINE_MARK: &str = "/";
/// Of a value that cannot be read, a message quotes so many characters.
const LONGEST_QUOTE: usize = 40;

/// The fields are `v`, `lang`, `deal` or `board`, `moves`, and the names of the options for rules. A `pasted` board is
/// in any form that people type.
#[derive(Deserialize, Serialize)]
pub(crate) struct Setup(BTreeMap<String, String>);

impl Setup {
    pub(crate) fn of(game: &LiveGame, language: Language) -> Setup {
        let start = game.start();
        let mut fields = vec![("v", VERSION.to_owned()), ("lang", language.name().into())];
        fields.push(match start.deal {
            Some(deal) => ("deal", deal.to_string()),
            None => ("board", start.board.to_string().trim_end().replace('\n', LINE_MARK)),
        });
        let moves = game.moves_text();
        fields.extend((!moves.is_empty()).then_some(("moves", moves)));
        let fields = fields.into_iter().map(|(name, value)| (name.into(), value));
        Setup(fields.chain(text::rule_options(start.board.rules())).collect())
    }

    pub(crate) fn language(&self) -> Language {
        Language::first_of(self.0.get("lang"))
    }

    /// The game, and what had to be assumed about its board.
    pub(crate) fn open(&self, voice: Voice) -> Result<(LiveGame, Vec<String>), String> {
        self.value("v", |version| (version == VERSION).then_some(()))?;
        let mut options = BoardOptions::default();
        options.rules = self.stated_rules()?;
        options.default_rules = options.rules.rules().map_err(|cause| cause.to_string())?;
        let board = self.0.get("board").map(|lines| lines.replace(LINE_MARK, "\n")).or(self.0.get("pasted").cloned());
        let (start, notes) = match (self.value("deal", |number| number.trim().parse::<Deal>().ok())?, board) {
            (Some(deal), _) => (Position::dealt(deal, options.default_rules), Vec::new()),
            (None, board) => {
                let reading =
                    text::read_board(&board.unwrap_or_default(), options).map_err(|fault| fault.message(voice))?;
                (reading.board.into(), reading.notes.iter().map(|note| note.message(voice)).collect())
            }
        };
        let mut game = LiveGame::new(start);
        if let Some(moves) = self.0.get("moves") {
            game.play_text(moves, None).map_err(|fault| fault.message(voice))?;
        }
        Ok((game, notes))
    }

    fn stated_rules(&self) -> Result<StatedRules, String> {
        let number = |name, range: std::ops::RangeInclusive<usize>| {
            self.value(name, |text| text.parse().ok().filter(|number| range.contains(number)))
        };
        let mut stated = StatedRules::default();
        stated.game = self.value("game", Named::from_name)?;
        stated.cells = number("cells", 0..=10)?;
        stated.columns = number("columns", 4..=13)?;
        stated.build = self.value("build", Named::from_name)?;
        stated.fill = self.value("fill", Named::from_name)?;
        stated.runs = self.value("runs", Named::from_name)?;
        stated.program = self.value("for", Named::from_name)?;
        stated.count = self.value("count", Named::from_name)?;
        Ok(stated)
    }

    /// A field that is there must make sense.
    fn value<T>(&self, name: &str, read: impl Fn(&str) -> Option<T>) -> Result<Option<T>, String> {
        let Some(text) = self.0.get(name) else { return Ok(None) };
        let quoted: String = text.chars().take(LONGEST_QUOTE).collect();
        read(text).map(Some).ok_or_else(|| match (self.language(), name) {
            (Language::Spanish, "deal") => format!("'{quoted}' no es un número de reparto entre 1 y 8589934591"),
            (Language::Spanish, "v") => "es de una versión más nueva de esta página".into(),
            (Language::Spanish, _) => format!("'{quoted}' no vale para '{name}'"),
            (_, "deal") => format!("'{quoted}' is not a deal number from 1 to 8589934591"),
            (_, "v") => "it is from a later version of this page".into(),
            _ => format!("'{quoted}' is no value for '{name}'"),
        })
    }
}
