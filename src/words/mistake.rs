//! What is said of a move that loses, or costs a cell.

use super::phrases::Form;
use super::{Language, Voice, obstacles, say};
use crate::coach::line::Line;
use crate::coach::mistake::{Blunder, Mistake, Use};
use crate::game::{Board, Rules, Step};
use crate::text::moves;

/// What the losing move takes away, what the `better` one keeps, and what comes of the loss.
pub(super) fn reason(blunder: &Blunder, better: &Line, voice: Voice) -> String {
    let consequence = blunder.obstacles.as_ref().and_then(|found| obstacles::gravest(&blunder.lost, found, voice));
    let consequence =
        consequence.map(|words| say!(voice.language, "from then on, {words}", "a partir de ahí, {words}"));
    voice.sentences([takes_away(blunder, voice)].into_iter().chain(consequence).chain([keeps(blunder, better, voice)]))
}

/// "Better was to park TC (8d)."
pub(super) fn better_move(better: &Line, voice: Voice) -> String {
    let step = better.first_step();
    let deed = voice.deed(step, Form::Infinitive);
    let written = written(better.start(), step, voice);
    voice.language.sentence(&say!(voice.language, "better was to {deed} ({written})", "era mejor {deed} ({written})"))
}

/// A move in the voice's notation.
pub(super) fn written(board: &Board, step: &Step, voice: Voice) -> String {
    moves::write(board, &[step.into()], voice.notation).trim_end().into()
}

fn takes_away(Blunder { step, mistake, lost, .. }: &Blunder, voice: Voice) -> String {
    let language = voice.language;
    let card = voice.the(step.cards[0]);
    let cell = match lost.free_cells() {
        0 => language.pick("the last free cell", "la última celda libre"),
        _ => language.pick("a cell", "una celda"),
    };
    let waits = |need: Option<_>| match need.map(|need| voice.awaited(lost.rules(), step.cards[0], need)) {
        Some(awaited) => say!(language, "is left waiting for {awaited}", "se queda esperando a {awaited}"),
        None => say!(language, "cannot go back", "ya no puede volver"),
    };
    match *mistake {
        Mistake::CellTooEarly(need) => {
            say!(language, "{card} takes {cell} and {}", "{card} ocupa {cell} y {}", waits(need))
        }
        Mistake::WrongCardInCell(need) => say!(
            language,
            "{cell} goes to the wrong card: {card} {}",
            "{cell} es para la carta equivocada: {card} {}",
            waits(need)
        ),
        Mistake::ParentInCell(child) => say!(
            language,
            "{card} is needed in the columns to take {}, and cannot get back in time",
            "{card} hace falta en las columnas para recibir {}, y no vuelve a tiempo",
            voice.the(child)
        ),
        Mistake::WrongCardInColumn(_) => say!(
            language,
            "{card} uses up an empty column, and cannot go back",
            "{card} gasta una columna vacía y ya no puede volver"
        ),
        Mistake::HomeTooSoon(_) => {
            say!(
                language,
                "once {card} is home, no card can go on it",
                "con {card} en su base, ya no se le puede poner nada encima"
            )
        }
        Mistake::Covered(parent, _) => say!(
            language,
            "{card} covers {}, and cannot go back",
            "{card} tapa {} y ya no puede volver",
            voice.the(parent)
        ),
    }
}

fn keeps(Blunder { step, mistake, .. }: &Blunder, better: &Line, voice: Voice) -> String {
    let language = voice.language;
    let card = voice.the(step.cards[0]);
    let first = &better.steps[0];
    let other = voice.the(first.card());
    let kept = match *mistake {
        Mistake::CellTooEarly(_) => say!(language, "keeps that cell free", "deja libre esa celda"),
        Mistake::WrongCardInCell(_) => {
            let later = language.later(first.stay.unwrap_or(1));
            say!(
                language,
                "gives the cell to {other}, which is out again {later}",
                "le da la celda a {other}, que sale {later}"
            )
        }
        Mistake::ParentInCell(_) => say!(language, "keeps {card} in the columns", "mantiene {card} en las columnas"),
        Mistake::WrongCardInColumn(_) if first.fills_column() => {
            say!(language, "gives the column to {other}", "le da esa columna a {other}")
        }
        Mistake::WrongCardInColumn(Some(heir)) => {
            say!(language, "keeps the column for {}", "guarda esa columna para {}", voice.the(heir))
        }
        Mistake::WrongCardInColumn(None) => say!(
            language,
            "keeps the column empty, so that longer runs can move",
            "deja vacía esa columna, y así se mueven secuencias más largas"
        ),
        Mistake::HomeTooSoon(Some(child)) => {
            say!(language, "keeps {card} in play to take {}", "deja {card} en juego para recibir {}", voice.the(child))
        }
        Mistake::HomeTooSoon(None) => say!(language, "keeps {card} in play", "deja {card} en juego"),
        Mistake::Covered(parent, _) if first.step.onto == Some(parent) => {
            say!(language, "puts {other} there instead", "pone ahí {other}")
        }
        Mistake::Covered(parent, wanted) => {
            let purpose = wanted.map_or(String::new(), |wanted| format!(" {}", purpose(wanted, voice)));
            say!(language, "keeps {} free{purpose}", "deja libre {}{purpose}", voice.the(parent))
        }
    };
    say!(language, "the better move {kept}", "la jugada buena {kept}")
}

fn purpose(wanted: Use, voice: Voice) -> String {
    let language = voice.language;
    match wanted {
        Use::Takes(child) => say!(language, "to take {}", "para recibir {}", voice.the(child)),
        Use::GoesHome => say!(language, "to go home", "para subir a su base"),
        Use::Moves => say!(language, "to move on", "para poder moverse"),
    }
}

/// The heart of a mistake, in a few words, for a move that was not played.
pub(super) fn gist(mistake: Mistake, step: &Step, rules: Rules, voice: Voice) -> Option<String> {
    let language = voice.language;
    let card = voice.the(step.cards[0]);
    Some(match mistake {
        Mistake::CellTooEarly(need) | Mistake::WrongCardInCell(need) => {
            let awaited = voice.awaited(rules, step.cards[0], need?);
            say!(language, "{card} would be left waiting for {awaited}", "{card} se quedaría esperando a {awaited}")
        }
        Mistake::ParentInCell(child) | Mistake::HomeTooSoon(Some(child)) => {
            say!(
                language,
                "{card} is still needed to take {}",
                "{card} aún hace falta para recibir {}",
                voice.the(child)
            )
        }
        Mistake::HomeTooSoon(None) => return None,
        Mistake::WrongCardInColumn(heir) => {
            say!(language, "the empty column is needed for {}", "el hueco lo necesita {}", voice.the(heir?))
        }
        Mistake::Covered(parent, wanted) => {
            let purpose = purpose(wanted?, voice);
            say!(language, "{} must stay free {purpose}", "{} tiene que seguir libre {purpose}", voice.the(parent))
        }
    })
}

/// The rule of thumb that would have kept a player from the mistake.
pub(super) fn moral(mistake: Mistake, language: Language) -> &'static str {
    match mistake {
        Mistake::CellTooEarly(_) | Mistake::WrongCardInCell(_) | Mistake::ParentInCell(_) => language.pick(
            "Park a card only when that opens something, and you can see how it gets out again.",
            "Aparca una carta solo si con ello abres algo y ves por dónde va a salir.",
        ),
        Mistake::WrongCardInColumn(_) => language.pick(
            "Before you fill an empty column, ask which card needs it most.",
            "Antes de ocupar una columna vacía, piensa qué carta la necesita más.",
        ),
        Mistake::HomeTooSoon(_) => language.pick(
            "Before you send a card home, ask whether another still has to go on it.",
            "Antes de subir una carta, piensa si todavía tiene que recibir alguna otra.",
        ),
        Mistake::Covered(..) => language.pick(
            "Before you cover a card, ask what else it may be needed for.",
            "Antes de tapar una carta, piensa para qué más puede hacer falta.",
        ),
    }
}
