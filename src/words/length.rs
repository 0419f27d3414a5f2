//! What is said about the length of a solution.

use super::language::MOVE;
use super::{Voice, say, stop, while_cards_stay_home};
use crate::solver::Solution;

/// The line after the steps. The reader of moves knows it by its first two words.
pub(super) fn solved(solution: &Solution, assumes_cards_stay_home: bool, voice: Voice) -> String {
    let language = voice.language;
    let length = solution.moves().len();
    let automatic = solution.moves().iter().filter(|next| next.automatic).count();
    let yours = length - automatic;
    let shares = match automatic {
        0 => String::new(),
        _ => say!(language, " ({yours} yours, {automatic} automatic)", " (tuyos: {yours}; automáticos: {automatic})"),
    };
    let condition = if assumes_cards_stay_home { while_cards_stay_home(language) } else { "" };
    let proved = match (solution.lower_bound(), solution.stopped()) {
        _ if solution.is_shortest() && automatic > 0 => say!(
            language,
            ". {length} in all is the fewest possible{condition} (proved); another solution may leave you fewer than {yours}",
            ". El total de {length} es el mínimo posible{condition} (demostrado); otra solución podría dejarte menos de {yours}"
        ),
        _ if solution.is_shortest() => {
            say!(language, ", the fewest possible{condition} (proved)", ", el mínimo posible{condition} (demostrado)")
        }
        _ if solution.takes_a_card_back() => say!(
            language,
            ", with a card taken back from home; there may be shorter solutions",
            ", bajando una carta de su base; puede haber soluciones más cortas"
        ),
        (Some(bound), Some(limit)) => say!(
            language,
            "; at least {bound} are needed{condition}. Not proved shortest: {}",
            "; hacen falta al menos {bound}{condition}. No se ha demostrado que sea el mínimo: {}",
            stop(limit, voice)
        ),
        _ => String::new(),
    };
    let moves = language.counted(length as u64, MOVE);
    say!(language, "Solved in {moves}{shares}{proved}.", "Resuelto en {moves}{shares}{proved}.")
}
