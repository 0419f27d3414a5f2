//! The words that more than one reader knows, in English and in Spanish.

/// The number after one of these words is a deal.
pub(super) const DEAL: &[&str] = &["deal", "game", "reparto", "partida", "juego"];
pub(super) const DEALS: &[&str] = &["deals", "games", "repartos", "partidas", "juegos"];
pub(super) const COLUMN: &[&str] = &["column", "col", "cascade", "pile", "stack", "columna", "pila"];
/// The number before one of these words is an amount, and so neither a deal nor a move.
pub(super) const UNITS: &[&str] = &[
    "moves",
    "free",
    "cells",
    "freecells",
    "tries",
    "attempts",
    "minutes",
    "seconds",
    "movimientos",
    "celda",
    "celdas",
    "intentos",
    "minutos",
];

/// Whether a word is among the `known` ones, whatever its case and the punctuation after it.
pub(super) fn is_one_of(word: &str, known: &[&str]) -> bool {
    let word = word.trim_end_matches(|c: char| !c.is_alphanumeric());
    known.iter().any(|known| known.eq_ignore_ascii_case(word))
}

/// Whether a word is a whole number in ASCII digits, with no sign.
pub(super) fn is_digits(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}
