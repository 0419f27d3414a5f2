//! Everything that people read, in English and Spanish.
//!
//! Each answer of the library has a method `text`, which takes a [`Voice`].
//!
//! ```
//! use freecell::words::{Face, Language, Voice};
//! use freecell::{Deal, Position, Rules};
//!
//! let position = Position::dealt(Deal::new(617)?, Rules::FREECELL);
//! let drawing = position.text(Voice::new(Language::Spanish).with_face(Face::Printed));
//! assert!(drawing.starts_with("Reparto 617") && drawing.contains("7♦"));
//! # Ok::<(), freecell::NoSuchDeal>(())
//! ```

mod answers;
pub(crate) mod board;
mod catalog;
pub(crate) mod cells;
mod games;
pub(crate) mod hint;
pub(crate) mod kpat;
mod language;
mod layout;
pub(crate) mod length;
mod live;
mod mistake;
pub(crate) mod moves;
pub(crate) mod narration;
pub(crate) mod obstacles;
pub(crate) mod page;
mod phrases;
pub(crate) mod proof;
pub(crate) mod rating;
pub(crate) mod review;
mod setting;
#[cfg(test)]
mod tests;
pub(crate) mod trial;
mod voice;

pub(crate) use self::games::title;
pub use self::language::Language;
use self::language::POSITION;
pub(crate) use self::language::say;
#[cfg(feature = "batch")]
pub(crate) use self::language::{DEAL, MOVE, PROOF};
pub use self::setting::Setting;
pub use self::voice::{Face, Voice};
use crate::budget::Limit;
use crate::game::{Deal, Place, Program, Step};
use crate::solver::{Outcome, Verdict};

/// The labels of the cells and of the foundations in a drawing.
pub(crate) fn labels(language: Language) -> [&'static str; 2] {
    language.pick(["Cells", "Home"], ["Celdas", "Bases"])
}

/// "Deal 617" or "Position".
fn name(deal: Option<Deal>, language: Language) -> String {
    match deal {
        Some(deal) => say!(language, "Deal {deal}", "Reparto {deal}"),
        None => language.pick("Position", "Posición").into(),
    }
}

/// Which cards move, from where, onto what. The reader of moves knows these words.
pub(crate) fn step(step: &Step, voice: Voice) -> String {
    let mut text = String::new();
    write_step(step, voice, &mut text);
    text
}

/// A batch writes millions of these, so it is put together in place.
fn write_step(step: &Step, voice: Voice, text: &mut String) {
    *text += voice.language.pick("Move ", "Mueve ");
    write_route(step, voice, text);
}

/// What follows the verb of a step.
fn write_route(step: &Step, voice: Voice, text: &mut String) {
    let language = voice.language;
    if let [card] = step.cards[..] {
        voice.write_the(card, text);
    } else {
        *text += language.pick("", "la secuencia ");
        *text += &voice.run(&step.cards);
    }
    *text += language.pick(" from ", " de ");
    language.write_place(step.from, text);
    match (step.to, step.onto) {
        (to, Some(parent)) => {
            *text += language.pick(" onto ", " sobre ");
            voice.write_the(parent, text);
            *text += language.pick(" in ", " de ");
            language.write_place(to, text);
        }
        (to @ Place::Column(_), None) => {
            *text += language.pick(" to empty column ", " a la columna vacía ");
            *text += to.name();
        }
        (to, None) => {
            *text += language.pick(" to ", " a ");
            language.write_place(to, text);
        }
    }
}

/// The cards that the program sends home by itself.
pub(crate) fn automatic(steps: &[Step], voice: Voice) -> String {
    let cards = voice.run(&steps.iter().map(|step| step.cards[0]).collect::<Vec<_>>());
    match steps {
        [_] => say!(voice.language, "Automatic: {cards} goes home", "Automático: {cards} sube a su base"),
        _ => say!(voice.language, "Automatic: {cards} go home", "Automático: {cards} suben a su base"),
    }
}

/// The answer for one position.
pub(crate) fn verdict(outcome: &Outcome, voice: Voice) -> String {
    let language = voice.language;
    let positions = language.counted(outcome.positions, POSITION);
    match &outcome.verdict {
        Verdict::Solved(solution) if solution.moves().is_empty() => {
            say!(language, "Solved: every card is already home.", "Resuelto: todas las cartas están ya en su base.")
        }
        Verdict::Solved(solution) => length::solved(solution, outcome.verdict.assumes_cards_stay_home(), voice),
        Verdict::Unsolvable(proof) if proof.assumes_cards_stay_home() => say!(
            language,
            "Unsolvable. This is a proof ({positions}), but {}",
            "Sin solución. Está demostrado ({positions}), pero {}",
            only_while_cards_stay_home(language)
        ),
        Verdict::Unsolvable(_) => say!(
            language,
            "Unsolvable. This is a proof: a complete search ({positions}) found that no way of playing wins.",
            "Sin solución. Está demostrado: una búsqueda completa ({positions}) descarta toda forma de ganar."
        ),
        Verdict::Unknown(limit) => {
            say!(language, "Unknown after {positions}: {}.", "Sin decidir tras {positions}: {}.", stop(*limit, voice))
        }
    }
}

/// The paragraph for an answer that calls something lost, if the search through the moves from home did not finish.
fn proviso(assumes_cards_stay_home: bool, language: Language) -> Option<String> {
    let condition = only_while_cards_stay_home(language);
    assumes_cards_stay_home.then(|| {
        say!(
            language,
            "What is called lost here is proved so {condition}",
            "Lo que aquí se da por perdido lo está {condition}"
        )
    })
}

fn while_cards_stay_home(language: Language) -> &'static str {
    language.pick(" while no card comes back from home", " mientras ninguna carta baje de su base")
}

fn only_while_cards_stay_home(language: Language) -> &'static str {
    language.pick(
        "only while no card comes back from home. This program allows that, and the search through such moves found no \
         win but did not finish.",
        "solo mientras ninguna carta baje de su base. Este programa lo permite, y la búsqueda con esas jugadas no ha \
         hallado solución, pero no ha terminado.",
    )
}

/// Why a search stopped, as part of a sentence.
pub(crate) fn stop(limit: Limit, voice: Voice) -> String {
    let language = voice.language;
    let raise = |limit| match voice.has(limit) {
        true => say!(language, " (raise {})", " (aumenta {})", voice.setting(limit)),
        false => String::new(),
    };
    match limit {
        Limit::Time => say!(language, "the time ran out{}", "se agotó el tiempo{}", raise(Setting::TimeLimit)),
        Limit::Memory => say!(language, "the memory ran out{}", "se agotó la memoria{}", raise(Setting::MemoryLimit)),
        Limit::Positions => {
            say!(language, "the search reached its limit of positions", "la búsqueda llegó a su límite de posiciones")
        }
        Limit::Autoplay => say!(
            language,
            "each win that was found needs a card that KPat plays home by itself (turn that off in KPat, and use {})",
            "cada solución hallada necesita una carta que KPat sube por su cuenta (desactívalo en KPat y usa {})",
            voice.setting(Setting::Program(Program::Any))
        ),
        Limit::Defect => say!(
            language,
            "a check refused what the search found (this is a bug: please report it)",
            "una comprobación rechazó el resultado de la búsqueda (es un fallo del programa: avísanos)",
        ),
        Limit::Interrupted => say!(language, "the search was interrupted", "se interrumpió la búsqueda"),
    }
}
