//! How the library speaks on the page.

use freecell::text::Layout;
use freecell::words::{Face, Language, Setting, Voice};

/// Of a value that cannot be read, a message quotes so many characters.
const LONGEST_QUOTE: usize = 40;

pub(crate) fn voice_of(language: &str) -> Voice {
    let language = Language::first_of([language]);
    let voice = Voice::new(language).with_face(Face::Printed);
    voice.without_settings(&[Setting::TimeLimit, Setting::MemoryLimit, Setting::ManyBoards]).with_setting_names(
        match language {
            Language::Spanish => |setting| names_of(setting).map(|[_, spanish]| format!("«{spanish}»")),
            _ => |setting| names_of(setting).map(|[english, _]| format!("“{english}”")),
        },
    )
}

/// What `words.js` calls a setting, in English and in Spanish.
fn names_of(setting: Setting) -> Option<[&'static str; 2]> {
    Some(match setting {
        Setting::Game => ["Game", "Juego"],
        Setting::Cells => ["Free cells", "Celdas libres"],
        Setting::Columns => ["Columns", "Columnas"],
        Setting::Build => ["Runs build in", "Secuencias"],
        Setting::Fill => ["Empty columns", "Columnas vacías"],
        Setting::Layout(Layout::Rows) => ["Each line is a row", "Cada línea es una fila"],
        Setting::Layout(_) => ["Each line is a column", "Cada línea es una columna"],
        Setting::Program(_) => ["Any other app, or real cards", "Otra app, o cartas de verdad"],
        _ => return None,
    })
}

pub(crate) fn in_language<T>(voice: Voice, english: T, spanish: T) -> T {
    if voice.language() == Language::Spanish { spanish } else { english }
}

/// Why a text is no value for the field of this name.
pub(crate) fn no_value(name: &str, text: &str, voice: Voice) -> String {
    let quoted: String = text.chars().take(LONGEST_QUOTE).collect();
    let (english, spanish) = match name {
        "deal" => (
            "is not a deal number from 1 to 8589934591".into(),
            "no es un número de reparto entre 1 y 8589934591".into(),
        ),
        "field" => ("is no field of a link".into(), "no es un campo de un enlace".into()),
        _ => (format!("is no value for '{name}'"), format!("no vale para '{name}'")),
    };
    format!("'{quoted}' {}", in_language::<String>(voice, english, spanish))
}
