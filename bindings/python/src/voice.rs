//! How the library is to speak to a Python user.

use freecell::Named;
use freecell::words::{Language, Setting, Voice};
use pyo3::prelude::*;

use crate::names::choice;

pub(crate) fn in_language(language: &str) -> PyResult<Voice> {
    Ok(Voice::new(choice("language", language)?).with_setting_names(keyword))
}

/// For exceptions and warnings.
pub(crate) fn english() -> Voice {
    Voice::new(Language::English).with_setting_names(keyword)
}

/// A setting as it is typed in a call.
fn keyword(setting: Setting) -> Option<String> {
    Some(match setting {
        Setting::TimeLimit => "`time_limit`".into(),
        Setting::MemoryLimit => "`memory_limit`".into(),
        Setting::Cells => "`cells`".into(),
        Setting::Columns => "`columns`".into(),
        Setting::Build => "`build`".into(),
        Setting::Fill => "`fill`".into(),
        Setting::Game => "`game`".into(),
        Setting::Layout(layout) => format!("layout=\"{}\"", layout.name()),
        Setting::Program(program) => format!("program=\"{}\"", program.name()),
        Setting::Notation(notation) => format!("notation=\"{}\"", notation.name()),
        Setting::ManyBoards => "`freecell.batch`".into(),
        _ => return None,
    })
}
