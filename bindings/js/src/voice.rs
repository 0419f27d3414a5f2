//! How the library speaks to an app's users.

use std::cell::RefCell;
use std::collections::BTreeMap;

use freecell::Named;
use freecell::text::Layout;
use freecell::words::{Face, Language, Setting, Voice};
use serde::Deserialize;

/// Of a value that cannot be read, a message quotes so many characters.
const LONGEST_QUOTE: usize = 40;

type Labels = BTreeMap<String, String>;

thread_local! {
    /// Those of the last voice that was made. A voice takes a plain function, which can find them only here.
    static LABELS: RefCell<Option<Labels>> = const { RefCell::new(None) };
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Speech {
    language: String,
    symbols: bool,
    /// What the app calls its settings. Without them, messages name the options of the package.
    labels: Option<Labels>,
}

impl Speech {
    /// It holds until the next voice is made.
    pub(crate) fn voice(&self) -> Voice {
        LABELS.set(self.labels.clone());
        let missing: &[Setting] = match self.labels {
            Some(_) => &[Setting::TimeLimit, Setting::MemoryLimit, Setting::ManyBoards],
            None => &[Setting::ManyBoards],
        };
        let voice =
            Voice::new(Language::first_of([&self.language])).without_settings(missing).with_setting_names(name_of);
        if self.symbols { voice.with_face(Face::Printed) } else { voice }
    }
}

fn name_of(setting: Setting) -> Option<String> {
    let (option, value, label) = match setting {
        Setting::TimeLimit => ("timeLimit", None, ""),
        Setting::MemoryLimit => ("memoryLimit", None, ""),
        Setting::Game => ("game", None, "game"),
        Setting::Cells => ("cells", None, "cells"),
        Setting::Columns => ("columns", None, "columns"),
        Setting::Build => ("build", None, "build"),
        Setting::Fill => ("fill", None, "fill"),
        Setting::Layout(Layout::Rows) => ("layout", Some("rows"), "rowsLayout"),
        Setting::Layout(layout) => ("layout", Some(layout.name()), "columnsLayout"),
        Setting::Program(program) => ("for", Some(program.name()), program.name()),
        Setting::Notation(notation) => ("notation", Some(notation.name()), ""),
        _ => return None,
    };
    LABELS.with_borrow(|labels| match (labels, value) {
        (Some(labels), _) => labels.get(label).cloned(),
        (None, Some(value)) => Some(format!("`{option}: \"{value}\"`")),
        (None, None) => Some(format!("`{option}`")),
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
