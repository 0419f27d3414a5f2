//! What is said of a move that loses, or costs a cell.

use super::phrases::Form;
use super::{Language, Voice, narration, obstacles, say};
use crate::coach::line::Line;
use crate::coach::mistake::{Blunder, Mistake, Use};
use crate::coach::remarks::Miss;
use crate::game::{Board, Card, Rules, Step};
use crate::text::moves;

/// What the losing move takes away, and what comes of that.
pub(super) fn reason(Blunder { step, mistake, lost, obstacles }: &Blunder, voice: Voice) -> String {
    let (language, card) = (voice.language, voice.the(step.cards[0]));
    let cause = match (*mistake, gist(*mistake, step, lost.rules(), voice)) {
        (Mistake::Parked(_), gist) if lost.free_cells() == 0 => {
            let waiting = gist.map_or(String::new(), |gist| say!(language, ", and {gist}", ", y {gist}"));
            Some(say!(language, "no cell is free after that{waiting}", "ya no queda ninguna celda libre{waiting}"))
        }
        (_, Some(gist)) => Some(gist),
        (Mistake::Covered(parent, _), None) => Some(say!(
            language,
            "{card} covers {} and cannot go back",
            "{card} tapa {} y ya no puede volver",
            voice.the(parent)
        )),
        (Mistake::WrongCardInColumn(_), None) => Some(say!(
            language,
            "{card} uses up an empty column and cannot go back",
            "{card} gasta una columna vacía y ya no puede volver"
        )),
        _ => None,
    };
    let consequence = obstacles.as_ref().and_then(|found| obstacles::gravest(lost, found, voice));
    let consequence = consequence.map(|words| say!(language, "from then on, {words}", "a partir de ahí, {words}"));
    voice.sentences(cause.into_iter().chain(consequence))
}

/// "It was better to park TC (8d). That uncovers AS."
pub(super) fn better_move(better: &Line, voice: Voice) -> String {
    let (language, step) = (voice.language, better.first_step());
    let (deed, written) = (voice.deed(step, Form::Infinitive), written(better.start(), step, voice));
    let advice = say!(language, "it was better to {deed} ({written})", "era mejor {deed} ({written})");
    voice.sentences([advice].into_iter().chain(narration::that_gain(better, voice)))
}

/// A move in the voice's notation.
pub(super) fn written(board: &Board, step: &Step, voice: Voice) -> String {
    moves::write(board, &[step.into()], voice.notation).trim_end().into()
}

/// The heart of a mistake in a few words, if it is something that a player could have looked for.
pub(super) fn gist(mistake: Mistake, step: &Step, rules: Rules, voice: Voice) -> Option<String> {
    let (language, card) = (voice.language, step.cards[0]);
    let is_needed = |parent, child| {
        say!(
            language,
            "{} is needed as a place for {}",
            "{} hace falta para colocar {}",
            voice.the(parent),
            voice.the(child)
        )
    };
    Some(match mistake {
        Mistake::Parked(need) => {
            let awaited = voice.awaited(rules, card, need?);
            say!(language, "{} is left waiting for {awaited}", "{} se queda esperando a {awaited}", voice.the(card))
        }
        Mistake::ParentInCell(child) => is_needed(card, child),
        Mistake::HomeTooSoon(child) => is_needed(card, child?),
        Mistake::WrongCardInColumn(heir) => {
            say!(language, "the empty column is needed for {}", "el hueco hace falta para {}", voice.the(heir?))
        }
        Mistake::Covered(parent, wanted) => match wanted? {
            Use::Takes(child) => is_needed(parent, child),
            Use::GoesHome => say!(language, "{} is about to go home", "{} está a punto de subir", voice.the(parent)),
        },
    })
}

/// The chance that a move of `card` has missed.
pub(super) fn miss(miss: Miss, card: Card, voice: Voice) -> String {
    match miss {
        Miss::Home(spare) => {
            say!(voice.language, "{} could have gone home", "podías haber subido {}", voice.the(spare))
        }
        Miss::Parent(parent) => say!(
            voice.language,
            "{} could have gone on {}, and spared a cell",
            "podías haber puesto {} sobre {} sin gastar una celda",
            voice.the(card),
            voice.the(parent)
        ),
    }
}

/// The rule of thumb that would have kept a player from the mistake.
pub(super) fn moral(mistake: Mistake, language: Language) -> &'static str {
    match mistake {
        Mistake::Parked(_) | Mistake::ParentInCell(_) => language.pick(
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
