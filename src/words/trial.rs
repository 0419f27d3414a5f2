//! What is said of a move that a player asks about. It does not tell which move is better.

use super::phrases::Form;
use super::{Voice, mistake, say, stop};
use crate::coach::trial::{Cost, Trial};

/// The answer to "why not this?".
pub(crate) fn answer(trial: &Trial, voice: Voice) -> String {
    let (language, step, board) = (voice.language, trial.step(), &trial.board);
    let named = format!("{} ({})", voice.deed(step, Form::Noun), mistake::written(board, step, voice));
    let still_wins = |price: String| say!(language, "{named} keeps the win{price}", "{named} permite ganar{price}");
    let verdict = match &trial.cost {
        Cost::Nothing => still_wins(String::new()),
        Cost::Moves(extra) => still_wins(say!(
            language,
            ", but the best way found from there is {} longer",
            ", pero el mejor camino que hemos visto tiene {} más",
            language.moves(*extra)
        )),
        Cost::Cells(cells, _) => still_wins(say!(
            language,
            ", but takes more cells: at least {} instead of {}",
            ", pero gasta más celdas: al menos {} en vez de {}",
            language.number(cells + 1),
            if *cells == 0 { language.pick("none", "ninguna").into() } else { language.number(*cells) }
        )),
        Cost::Game(_) => say!(language, "{named} loses the game", "al {named} se pierde la partida"),
        Cost::AlreadyLost => say!(
            language,
            "{named} cannot save the game, and nor can any other move",
            "{named} no salva la partida, ni tampoco ninguna otra jugada"
        ),
        Cost::Unknown(limit) => {
            say!(
                language,
                "it is unknown whether {named} wins: {}",
                "no se sabe si {named} gana: {}",
                stop(*limit, voice)
            )
        }
    };
    match &trial.cost {
        Cost::Game(blunder) => {
            format!("{} {}", language.sentence(&verdict), mistake::reason(blunder, voice)).trim_end().into()
        }
        Cost::Cells(_, cause) => {
            voice.sentences([verdict].into_iter().chain(mistake::gist(*cause, step, board.rules(), voice)))
        }
        _ => language.sentence(&verdict),
    }
}
