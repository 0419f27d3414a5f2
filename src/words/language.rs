//! The languages that players can read us in.

use crate::game::{Named, Place};

/// A language that the library speaks. Its [name](Named::name) is its code, such as `"es"`.
// Sentences are written by matching on this, so that a missing translation does not compile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Language {
    /// English.
    #[default]
    #[strum(serialize = "en")]
    English,
    /// Spanish.
    #[strum(serialize = "es")]
    Spanish,
}

/// Formats the one of an English and a Spanish text that is in the given language.
macro_rules! say {
    ($language:expr, $english:literal, $spanish:literal $(, $argument:expr)* $(,)?) => {
        match $language {
            $crate::words::Language::English => format!($english $(, $argument)*),
            $crate::words::Language::Spanish => format!($spanish $(, $argument)*),
        }
    };
}
pub(crate) use say;

/// Something that is counted: its English name, and its Spanish singular and plural.
#[derive(Clone, Copy)]
pub(crate) struct Noun(&'static str, &'static str, &'static str);

pub(super) const CARD: Noun = Noun("card", "carta", "cartas");
pub(super) const CELL: Noun = Noun("cell", "celda", "celdas");
pub(super) const COLUMN: Noun = Noun("column", "columna", "columnas");
pub(super) const EMPTY_COLUMN: Noun = Noun("empty column", "columna vacía", "columnas vacías");
pub(super) const OTHER_EMPTY_COLUMN: Noun = Noun("other empty column", "columna vacía más", "columnas vacías más");
pub(super) const FREE_CELL: Noun = Noun("free cell", "celda libre", "celdas libres");
pub(crate) const DEAL: Noun = Noun("deal", "reparto", "repartos");
pub(crate) const PROOF: Noun = Noun("proof", "demostración", "demostraciones");
pub(super) const DEAD_LAYER: Noun = Noun("dead layer", "capa muerta", "capas muertas");
pub(super) const STATE: Noun = Noun("state", "estado", "estados");
pub(crate) const MOVE: Noun = Noun("move", "movimiento", "movimientos");
pub(super) const POSITION: Noun = Noun("position", "posición", "posiciones");

impl Language {
    /// The first language that we speak among locales such as `es_MX.UTF-8` and `es-419`, or else English.
    pub fn first_of(locales: impl IntoIterator<Item = impl AsRef<str>>) -> Language {
        let spoken = |locale: &str| {
            let code = locale.split(|c: char| !c.is_ascii_alphabetic()).next()?;
            Language::from_name(&code.to_ascii_lowercase())
        };
        locales.into_iter().find_map(|locale| spoken(locale.as_ref())).unwrap_or_default()
    }

    /// The one of two texts that is in this language.
    pub(crate) fn pick<T>(self, english: T, spanish: T) -> T {
        match self {
            Language::English => english,
            Language::Spanish => spanish,
        }
    }

    /// "1 card", "1,200 cards".
    pub(crate) fn counted(self, count: u64, noun: Noun) -> String {
        format!("{} {}", self.grouped(count), self.inflected(count, noun))
    }

    /// "1,200".
    pub(crate) fn grouped(self, number: u64) -> String {
        match number {
            ..1000 => number.to_string(),
            _ => format!("{}{}{:03}", self.grouped(number / 1000), self.pick(',', '.'), number % 1000),
        }
    }

    /// "1.25".
    pub(crate) fn decimal(self, number: f64, places: usize) -> String {
        format!("{number:.places$}").replace('.', self.pick(".", ","))
    }

    /// "no card", "3 cards". In Spanish this and the next two suit feminine nouns only.
    pub(super) fn some(self, count: usize, noun: Noun) -> String {
        if count == 0 { self.spelled(0, noun) } else { self.counted(count as u64, noun) }
    }

    /// "no card", "three cards".
    pub(super) fn spelled(self, count: usize, noun: Noun) -> String {
        format!("{} {}", self.number(count), self.inflected(count.max(1) as u64, noun))
    }

    /// A small number as a word.
    pub(super) fn number(self, count: usize) -> String {
        let words = self.pick(
            ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"],
            ["ninguna", "una", "dos", "tres", "cuatro", "cinco", "seis", "siete", "ocho", "nueve", "diez"],
        );
        words.get(count).map_or_else(|| count.to_string(), |&word| word.into())
    }

    fn inflected(self, count: u64, Noun(english, singular, plural): Noun) -> String {
        if count == 1 { self.pick(english, singular).into() } else { say!(self, "{english}s", "{plural}") }
    }

    /// "a", "a and b", "a, b and c".
    pub(super) fn all_of(self, items: &[impl ToString]) -> String {
        joined(items, self.pick("and", "y"))
    }

    /// Like [`Language::all_of`], with a comma before the last clause.
    pub(super) fn clauses(self, clauses: &[String]) -> String {
        match clauses.split_last() {
            Some((last, others)) if !others.is_empty() => {
                say!(self, "{}, and {last}", "{}, y {last}", others.join(", "))
            }
            _ => clauses.concat(),
        }
    }

    /// Like [`Language::all_of`], with a comma before the last part if any has an "and" of its own.
    pub(super) fn parts(self, parts: &[String]) -> String {
        let is_nested = parts.iter().any(|part| part.contains(self.pick(" and ", " y ")));
        if is_nested { self.clauses(parts) } else { self.all_of(parts) }
    }

    /// "a", "a or b", "a, b or c".
    pub(super) fn any_of(self, items: &[impl ToString]) -> String {
        joined(items, self.pick("or", "o"))
    }

    /// A list after a negation, where Spanish ends with "ni" and English with the given link.
    pub(super) fn none_of(self, items: &[impl ToString], english_link: &str) -> String {
        joined(items, self.pick(english_link, "ni"))
    }

    /// "column 3", "la columna 3".
    pub(super) fn place(self, place: Place) -> String {
        let mut text = String::new();
        self.write_place(place, &mut text);
        text
    }

    pub(super) fn write_place(self, place: Place, text: &mut String) {
        text.extend(match place {
            Place::Column(_) => [self.pick("column ", "la columna "), place.name()],
            Place::Cell(_) => [self.pick("cell ", "la celda "), place.name()],
            Place::Home => [self.pick("its foundation", "su base"), ""],
        });
    }

    /// A heading: `words` with a capital, and in Spanish with the contractions that filling in articles calls for.
    pub(super) fn heading(self, words: &str) -> String {
        let words = self.pick(words.into(), words.replace(" de el ", " del ").replace(" a el ", " al "));
        let mut letters = words.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
    }

    /// The same with a full stop.
    pub(super) fn sentence(self, words: &str) -> String {
        self.heading(words) + "."
    }
}

fn joined(items: &[impl ToString], last_link: &str) -> String {
    let items: Vec<_> = items.iter().map(ToString::to_string).collect();
    match items.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} {last_link} {last}", others.join(", ")),
        _ => items.concat(),
    }
}
