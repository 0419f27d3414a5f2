//! The language of this run.

use std::env;
use std::sync::OnceLock;

use indicatif::HumanCount;

use super::options::named;
use freecell::words::Language;

static CHOSEN: OnceLock<Language> = OnceLock::new();

#[derive(clap::Args)]
pub(super) struct LanguageArgs {
    /// The language of answers, and of errors in boards and moves [default: from the locale]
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

/// The one of two texts that is in the language of this run.
pub(super) fn pick<T>(english: T, spanish: T) -> T {
    if current() == Language::Spanish { spanish } else { english }
}

/// A number with its thousands parted as this language does.
pub(super) fn grouped(number: u64) -> String {
    HumanCount(number).to_string().replace(',', pick(",", "."))
}

/// Chooses as gettext does: `LANGUAGE` is a list that outranks the locale, unless that is the C locale.
fn of_locale() -> Language {
    let variable = |name| env::var(name).ok().filter(|value| !value.is_empty());
    match ["LC_ALL", "LC_MESSAGES", "LANG"].into_iter().find_map(variable) {
        Some(locale) if is_c_locale(&locale) => Language::English,
        Some(locale) => Language::first_of(variable("LANGUAGE").unwrap_or(locale).split(':')),
        // These systems keep the user's languages in their settings. Elsewhere, no locale means the C locale.
        None if cfg!(any(windows, target_vendor = "apple")) => Language::first_of(sys_locale::get_locales()),
        None => Language::English,
    }
}

fn is_c_locale(locale: &str) -> bool {
    matches!(locale.split('.').next(), Some("C" | "POSIX"))
}
