//! What is said about the length of a solution.

use super::language::MOVE;
use super::{Voice, say, stop};
use crate::solver::Solution;

/// The line after the steps. The reader of moves knows it by its first two words.
pub(super) fn solved(solution: &Solution, voice: Voice) -> String {
    let language = voice.language;
    let length = solution.moves().len();
    let shares = match solution.moves().iter().filter(|next| next.automatic).count() {
        0 => String::new(),
        automatic => {
            say!(
                language,
                " ({} yours, {automatic} automatic)",
                " (tuyos: {}; automáticos: {automatic})",
                length - automatic
            )
        }
    };
    let proved = match (solution.lower_bound(), solution.stopped()) {
        _ if solution.is_shortest() => {
            say!(language, ", the fewest possible (proved)", ", el mínimo posible (demostrado)")
        }
        (Some(bound), Some(limit)) => say!(
            language,
            "; at least {bound} are needed. Not proved shortest: {}",
            "; hacen falta al menos {bound}. No se ha demostrado que sea el mínimo: {}",
            stop(limit, voice)
        ),
        _ => String::new(),
    };
    let moves = language.counted(length as u64, MOVE);
    say!(language, "Solved in {moves}{shares}{proved}.", "Resuelto en {moves}{shares}{proved}.")
}
