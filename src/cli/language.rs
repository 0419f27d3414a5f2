//! The language of this run.

use std::sync::OnceLock;

use super::options::named;
use crate::words::{Language, Voice};

static CHOSEN: OnceLock<Language> = OnceLock::new();

#[derive(clap::Args)]
pub(super) struct LanguageArgs {
    /// The language of steps, coaching and errors in boards and moves [default: from the locale]
    #[arg(long, global = true, value_name = "LANG", ignore_case = true, value_parser = named::<Language>())]
    lang: Option<Language>,
}

impl LanguageArgs {
    /// Settles what [`current`] gives.
    pub(super) fn choose(&self) {
        CHOSEN.get_or_init(|| self.lang.unwrap_or_else(of_locale));
    }
}

pub(super) fn current() -> Language {
    CHOSEN.get().copied().unwrap_or_default()
}

/// The voice for messages and JSON.
pub(super) fn plain_voice() -> Voice {
    Voice::plain(current())
}

fn of_locale() -> Language {
    sys_locale::get_locale().map_or(Language::English, |locale| Language::of_locale(&locale))
}
