//! What `hint`, `review` and `rate` say.

use super::language::{CARD, MOVE};
use super::{Language, Voice, cells, narration, say, step, stop};
use crate::budget::Limit;
use crate::coach::Winnable;
use crate::coach::difficulty::Difficulty;
use crate::coach::explain::Line;
use crate::coach::hint::Advice;
use crate::coach::rate::Rating;
use crate::coach::review::{Conclusion, Loss, Mistake};
use crate::game::{Card, Step};
use crate::text::moves;

/// Whether the game can be won, then the move and its reason.
pub(crate) fn hint(hint: &Advice, voice: Voice) -> Vec<String> {
    let language = voice.language;
    match hint {
        Advice::Won => vec![won(language)],
        Advice::Play(win) => {
            let next = advice(language.pick("Next", "Ahora"), win, voice);
            [vec![prospect(Ok(true), voice)], next].concat()
        }
        Advice::Lost | Advice::Unknown(_) => vec![prospect(hint.winnable(), voice)],
    }
}

fn won(language: Language) -> String {
    say!(language, "The game is won: every card is home.", "La partida está ganada: todas las cartas están en su base.")
}

fn prospect(winnable: Winnable, voice: Voice) -> String {
    let language = voice.language;
    match winnable {
        Ok(true) => say!(language, "The game can still be won.", "La partida todavía se puede ganar."),
        Ok(false) => say!(
            language,
            "The game cannot be won from here. This is a proof: a complete search found that no way of playing wins.",
            "Desde aquí la partida no se puede ganar. Está demostrado: una búsqueda completa descarta todas las formas."
        ),
        Err(limit) => say!(
            language,
            "It is unknown whether the game can be won: {}.",
            "No se sabe si la partida se puede ganar: {}.",
            stop(limit, voice)
        ),
    }
}

/// The first move of a win, and the reason for it.
fn advice(label: &str, win: &Line, voice: Voice) -> Vec<String> {
    let first = &win.steps[0].step;
    let written = moves::write(&win.start, &[first.into()], voice.notation);
    vec![format!("{label}: {} ({})", step(first, voice), written.trim_end()), narration::first_step(win, voice)]
}

/// The mark of a move in the list of all moves.
pub(crate) fn mark(wins: Winnable, language: Language) -> &'static str {
    match wins {
        Ok(true) => language.pick("winning", "gana"),
        Ok(false) => language.pick("losing", "pierde"),
        Err(_) => language.pick("unknown", "dudoso"),
    }
}

/// The heading of that list.
pub(crate) fn all_moves(count: usize, language: Language) -> String {
    match count {
        0 => say!(language, "There is no legal move.", "No hay ningún movimiento legal."),
        _ => say!(
            language,
            "Every legal move (one empty cell or column stands for all):",
            "Todos los movimientos legales (una celda o columna vacía vale por todas):"
        ),
    }
}

/// The title of the board that a review shows.
pub(crate) fn reviewed(losing_move: Option<usize>, language: Language) -> String {
    match losing_move {
        Some(number) => say!(language, "Before move {number}", "Antes del movimiento {number}"),
        None => say!(language, "After the last move", "Tras el último movimiento"),
    }
}

/// The verdict on a game, then what there is to add.
pub(crate) fn review(review: &Conclusion, voice: Voice) -> Vec<String> {
    let language = voice.language;
    match review {
        Conclusion::Won => vec![won(language)],
        Conclusion::Winnable(next) => {
            let verdict = say!(
                language,
                "No move lost the game: it can still be won.",
                "Ningún movimiento perdió la partida: todavía se puede ganar."
            );
            let next = next.iter().flat_map(|win| advice(language.pick("Next", "Ahora"), win, voice));
            std::iter::once(verdict).chain(next).collect()
        }
        Conclusion::NeverWinnable => vec![say!(
            language,
            "No move is to blame: the game could not be won from the start. This is proved.",
            "Ningún movimiento tiene la culpa: la partida no se podía ganar desde el principio. Está demostrado."
        )],
        Conclusion::Lost(Loss { number, step: losing, mistake: why, better, .. }) => {
            let verdict = say!(
                language,
                "Move {number} lost the game: {}.",
                "El movimiento {number} perdió la partida: {}.",
                step(losing, voice)
            );
            let why = why.iter().map(|why| mistake(why, losing, voice));
            let better = advice(language.pick("Better", "Mejor"), better, voice);
            std::iter::once(verdict).chain(why).chain(better).collect()
        }
        &Conclusion::Unknown { winnable_after, lost_after, limit } => {
            vec![unsure(winnable_after, lost_after, limit, voice)]
        }
    }
}

fn unsure(winnable_after: Option<usize>, lost_after: Option<usize>, limit: Limit, voice: Voice) -> String {
    let language = voice.language;
    let why = stop(limit, voice);
    match (winnable_after, lost_after) {
        (Some(before), Some(last)) => say!(
            language,
            "The game was lost between moves {} and {last}, both included. It is unknown by which: {why}.",
            "La partida se perdió entre los movimientos {} y {last}, ambos incluidos. No se sabe en cuál: {why}.",
            before + 1
        ),
        (None, Some(last)) => say!(
            language,
            "The game was lost by move {last}, if it could ever be won. More is unknown: {why}.",
            "Tras el movimiento {last} la partida estaba perdida, si es que alguna vez se pudo ganar. No se sabe más: {why}."
        ),
        (Some(0), None) => say!(
            language,
            "The game could be won at the start. It is unknown whether it still can: {why}.",
            "Al principio la partida se podía ganar. No se sabe si todavía se puede: {why}."
        ),
        (Some(before), None) => say!(
            language,
            "The game could be won after move {before}. It is unknown whether it still can: {why}.",
            "Tras el movimiento {before} la partida se podía ganar. No se sabe si todavía se puede: {why}."
        ),
        (None, None) => prospect(Err(limit), voice),
    }
}

/// What the page adds to the losing move.
pub(crate) fn blame(loss: &Loss, voice: Voice) -> String {
    let why = loss.mistake.as_ref().map_or(String::new(), |why| mistake(why, &loss.step, voice));
    say!(voice.language, "This move loses the game. {why}", "Este movimiento pierde la partida. {why}")
}

fn mistake(mistake: &Mistake, losing: &Step, voice: Voice) -> String {
    let language = voice.language;
    let (card, to) = (voice.the(losing.cards[0]), language.place(losing.to));
    let any_of = |cards: &[Card]| language.any_of(&cards.iter().map(|&card| voice.the(card)).collect::<Vec<_>>());
    language.sentence(&match mistake {
        Mistake::CellTooEarly => say!(
            language,
            "a cell was filled too early: {card} cannot go back, and from there on the game is one free cell short",
            "se ocupó una celda libre antes de tiempo: {card} ya no puede volver, y desde ahí falta justo una celda para ganar"
        ),
        Mistake::ParentInCell => say!(
            language,
            "a cell was filled too early: {card} was needed in its column, to put a card on, and cannot go back",
            "se ocupó una celda libre antes de tiempo: {card} hacía falta en su columna para apoyar otra carta, y ya no puede volver"
        ),
        Mistake::WrongCardInColumn(others) if others.is_empty() => say!(
            language,
            "a column was given to the wrong card: {to} was needed for other cards, and {card} cannot go back",
            "se dio una columna a la carta equivocada: {to} hacía falta para otras cartas, y {card} ya no puede volver"
        ),
        Mistake::WrongCardInColumn(others) => say!(
            language,
            "a column was given to the wrong card: {to} could have taken {}, but not {card}",
            "se dio una columna a la carta equivocada: en {to} podía entrar {}, pero no {card}",
            any_of(others)
        ),
        Mistake::HomeTooSoon(children) => say!(
            language,
            "a card was sent home too soon: {card} was still needed on the table, to put {} on",
            "una carta subió a la base demasiado pronto: {card} aún hacía falta en la mesa para apoyar {}",
            any_of(children)
        ),
        Mistake::Covered(parent) => say!(
            language,
            "a card was covered too soon: {} had to stay free, and {card} cannot go back",
            "se tapó una carta demasiado pronto: {} tenía que seguir libre, y {card} ya no puede volver",
            voice.the(*parent)
        ),
    })
}

/// The rows of a rating, each with its label.
pub(crate) fn rating(rating: &Rating, voice: Voice) -> Vec<(&'static str, String)> {
    let language = voice.language;
    let cover = language.counted(rating.ace_depth() as u64, CARD);
    let aces = narration::aces(&rating.aces, voice);
    let (losing, all) = (rating.first_moves_that(Some(false)), rating.first_moves.len());
    let open = match rating.first_moves_that(None) {
        0 => String::new(),
        open => say!(language, ", and {open} unknown", ", y {open} sin decidir"),
    };
    let overall =
        rating.difficulty.map_or_else(|| prospect(rating.winnable, voice), |known| difficulty(known, language));
    let mut rows = vec![
        (language.pick("Difficulty", "Dificultad"), overall),
        (
            language.pick("Depth of the aces", "Cartas sobre los ases"),
            say!(language, "{cover} in all: {aces}", "{cover} en total: {aces}"),
        ),
        (language.pick("Fewest cells", "Mínimo de celdas libres"), cells::fewest(&rating.fewest_cells, language)),
    ];
    let length = rating.length.map(|length| language.counted(length as u64, MOVE));
    rows.extend(length.map(|length| (language.pick("Short solution", "Solución corta"), length)));
    rows.push((
        language.pick("First moves that lose", "Salidas que pierden"),
        say!(language, "{losing} of {all}{open}", "{losing} de {all}{open}"),
    ));
    rows.extend(rating.stopped().map(|limit| (language.pick("Incomplete", "Incompleto"), stop(limit, voice))));
    rows
}

fn difficulty(Difficulty { percentile, .. }: Difficulty, language: Language) -> String {
    let grade = match percentile {
        ..25.0 => language.pick("Easy", "Fácil"),
        ..75.0 => language.pick("Medium", "Media"),
        ..95.0 => language.pick("Hard", "Difícil"),
        ..99.0 => language.pick("Very hard", "Muy difícil"),
        _ => language.pick("Among the hardest", "De los más difíciles"),
    };
    let share = format!("{percentile:.1}").replace('.', language.pick(".", ","));
    say!(
        language,
        "{grade}: harder than {share}% of the Microsoft deals",
        "{grade}: cuesta más que el {share} % de los repartos de Microsoft"
    )
}
