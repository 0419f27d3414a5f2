//! What is said of a move that was tried: one that a player asks about, or one that is tempting.

use super::phrases::Form;
use super::{Language, Voice, mistake, say, stop};
use crate::coach::commentary::Commentary;
use crate::coach::line::Line;
use crate::coach::remarks::{Miss, Remark};
use crate::coach::temptations::Lure;
use crate::coach::trial::{Cost, Trial};

/// "It is tempting to ..., but ...".
pub(super) fn temptation(trial: &Trial, voice: Voice) -> String {
    let language = voice.language;
    let step = trial.step();
    let deed = voice.deed(step, Form::Infinitive);
    let lure = match Lure::of(trial.played.start(), step) {
        Some(Lure::Frees(card)) => say!(language, " and free {}", " y liberar {}", voice.the(card)),
        Some(Lure::EmptiesColumn) => say!(language, " and empty {}", " y vaciar {}", language.place(step.from)),
        Some(Lure::Builds | Lure::GoesHome) | None => String::new(),
    };
    let price = price(trial, voice).unwrap_or_default();
    say!(language, "it is tempting to {deed}{lure}, but {price}", "dan ganas de {deed}{lure}, pero {price}")
}

/// The answer to "why not this?". `win` starts with the hint.
pub(crate) fn answer(trial: &Trial, win: Option<&Line>, voice: Voice) -> String {
    let language = voice.language;
    let step = trial.step();
    let named = format!("{} ({})", voice.deed(step, Form::Noun), mistake::written(trial.played.start(), step, voice));
    let mut sentences = vec![match &trial.cost {
        Cost::SameMove => say!(language, "{named} is the move to play", "{named} es justo la jugada recomendada"),
        Cost::Nothing => {
            say!(
                language,
                "{named} wins too, and no search has found it worse",
                "{named} también gana, y no parece peor"
            )
        }
        Cost::Moves(_) | Cost::Cells(..) => {
            let price = price(trial, voice).unwrap_or_default();
            say!(language, "{named} still wins, but {price}", "{named} también gana, pero {price}")
        }
        Cost::Game(_) => say!(language, "{named} loses the game", "{named} pierde la partida"),
        Cost::AlreadyLost => {
            say!(
                language,
                "{named} cannot save the game, and nor can any other move",
                "{named} no salva la partida, ni tampoco ninguna otra jugada"
            )
        }
        Cost::Unknown(limit) => {
            say!(
                language,
                "it is unknown whether {named} wins: {}",
                "no se sabe si {named} gana: {}",
                stop(*limit, voice)
            )
        }
    }];
    if let (Cost::Game(blunder), Some(win)) = (&trial.cost, win) {
        return format!("{} {}", voice.sentences(sentences), mistake::reason(blunder, win, voice));
    }
    if matches!(trial.cost, Cost::Moves(_) | Cost::Nothing) {
        sentences.extend(drawbacks(&trial.played, voice));
    }
    voice.sentences(sentences)
}

/// What speaks against a move at a glance.
fn drawbacks(played: &Line, voice: Voice) -> Vec<String> {
    let language = voice.language;
    let facts = &played.steps[0];
    let card = voice.the(facts.card());
    let awaited = facts.waits_for.map(|need| voice.awaited(played.start().rules(), facts.card(), need));
    let waiting = awaited
        .map(|awaited| say!(language, "{card} would wait for {awaited}", "{card} se quedaría esperando a {awaited}"));
    let commentary = Commentary::of(played);
    let misses = commentary.remarks_on(0).filter_map(|remark| match *remark {
        Remark::Miss(Miss::Home(spare)) => {
            Some(say!(language, "{} can go home at no risk", "{} puede subir sin ningún riesgo", voice.the(spare)))
        }
        Remark::Miss(Miss::Parent(parent)) => Some(say!(
            language,
            "{card} could go on {} without using a cell",
            "{card} podría ir sobre {} sin gastar una celda",
            voice.the(parent)
        )),
        _ => None,
    });
    waiting.into_iter().chain(misses).collect()
}

/// What the move costs, if anything, and why.
fn price(trial: &Trial, voice: Voice) -> Option<String> {
    let language = voice.language;
    let (price, cause) = match &trial.cost {
        Cost::Moves(extra) => {
            let moves = language.moves(*extra);
            let price = say!(
                language,
                "the best win found after that is {moves} longer",
                "la mejor continuación que hemos encontrado cuesta {moves} más"
            );
            (price, None)
        }
        Cost::Cells(cells, cause) if trial.played.end().cells_in_use() > *cells => {
            let price =
                say!(language, "that spends a cell that we can do without", "gastaríamos una celda sin necesidad");
            (price, Some(*cause))
        }
        Cost::Cells(cells, cause) => (too_few_cells(*cells, language), Some(*cause)),
        Cost::Game(blunder) => (say!(language, "that loses the game", "eso pierde la partida"), Some(blunder.mistake)),
        Cost::SameMove | Cost::Nothing | Cost::AlreadyLost | Cost::Unknown(_) => return None,
    };
    let gist = cause.and_then(|cause| mistake::gist(cause, trial.step(), trial.played.start().rules(), voice));
    Some([price].into_iter().chain(gist).collect::<Vec<_>>().join(": "))
}

fn too_few_cells(cells: usize, language: Language) -> String {
    match cells {
        0 => say!(language, "then it would take a cell to win", "entonces ya no se ganaría sin celdas"),
        1 => say!(language, "then one cell would not be enough", "entonces no bastaría con una celda"),
        _ => say!(
            language,
            "then {} cells would not be enough",
            "entonces no bastaría con {} celdas",
            language.number(cells)
        ),
    }
}
