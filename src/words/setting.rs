//! The things that a message may advise a user to change. Each front end has its own name for them.

use super::{Voice, say};
use crate::game::{Named, Program, Rules};
use crate::text::board::Layout;
use crate::text::moves::Notation;
use crate::text::rule_options;

/// Something that a user can choose. See [`Voice::with_setting_names`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Setting {
    /// The time limit.
    TimeLimit,
    /// The memory limit.
    MemoryLimit,
    /// The number of free cells.
    Cells,
    /// The number of columns.
    Columns,
    /// The game of the family.
    Game,
    /// This way to read the lines of a board.
    Layout(Layout),
    /// This program as the one in which the moves are played.
    Program(Program),
    /// This dialect of notation.
    Notation(Notation),
    /// A batch of boards, in place of a single one.
    ManyBoards,
    /// Output as JSON.
    Json,
    /// The way in which runs build.
    Build,
    /// What fills an empty column.
    Fill,
    /// All the settings that make these rules.
    Rules(Rules),
}

impl Voice {
    pub(crate) fn has(self, setting: Setting) -> bool {
        !self.missing_settings.contains(&setting)
    }

    /// What the front end calls a setting, or else plain words for it.
    pub(crate) fn setting(self, setting: Setting) -> String {
        let language = self.language;
        (self.setting_names)(setting).unwrap_or_else(|| match setting {
            Setting::TimeLimit => say!(language, "the time limit", "el límite de tiempo"),
            Setting::MemoryLimit => say!(language, "the memory limit", "el límite de memoria"),
            Setting::Cells => say!(language, "the number of cells", "el número de celdas"),
            Setting::Columns => say!(language, "the number of columns", "el número de columnas"),
            Setting::Game => say!(language, "the choice of game", "la elección del juego"),
            Setting::Layout(layout) => say!(language, "the layout \"{}\"", "la disposición \"{}\"", layout.name()),
            Setting::Program(program) => say!(language, "the program \"{}\"", "el programa \"{}\"", program.name()),
            Setting::Notation(notation) => say!(language, "the notation \"{}\"", "la notación \"{}\"", notation.name()),
            Setting::ManyBoards => say!(language, "a batch", "un lote"),
            Setting::Json => say!(language, "the JSON output", "la salida JSON"),
            Setting::Build => say!(language, "how runs build", "cómo se forman las secuencias"),
            Setting::Fill => say!(language, "what fills an empty column", "qué puede ocupar una columna vacía"),
            Setting::Rules(rules) => {
                let options: Vec<_> =
                    rule_options(rules).iter().map(|(name, value)| format!("{name} {value}")).collect();
                say!(language, "the rules \"{}\"", "las reglas \"{}\"", options.join(", "))
            }
        })
    }
}
