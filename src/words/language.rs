//! The languages that players can read us in.

use crate::names::Named;

/// Sentences are written by matching on this, so that a missing translation does not compile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Language {
    #[default]
    English,
    Spanish,
}

impl Named for Language {
    const NAMES: &[(Language, &str)] = &[(Language::English, "en"), (Language::Spanish, "es")];
}

impl Language {
    /// The language of a locale such as `es_MX.UTF-8` or `es-419`; English for any that we do not speak.
    pub(crate) fn of_locale(locale: &str) -> Language {
        let code = locale.split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default();
        Language::from_name(&code.to_ascii_lowercase()).unwrap_or_default()
    }

    /// The one of two texts that is in this language.
    pub(crate) fn pick<T>(self, english: T, spanish: T) -> T {
        match self {
            Language::English => english,
            Language::Spanish => spanish,
        }
    }
}
