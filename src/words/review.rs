//! What `review` says.

use super::hint::{next_move, prospect, won};
use super::phrases::Form;
use super::{Voice, kpat, mistake, narration, obstacles, proviso, say, stop};
use crate::budget::Limit;
use crate::coach::Review;
use crate::coach::conclusion::{Conclusion, Loss};
use crate::coach::review::{Critique, NarrowTurn, Narrows};
use crate::coach::waste::Waste;

/// So many wastes are told one by one.
const MOST_WASTES: usize = 4;

impl Review {
    /// The board on which the advice can be followed, and then the advice.
    pub fn text(&self, voice: Voice) -> String {
        let language = voice.language;
        let drawing = match &self.conclusion {
            Conclusion::Lost(loss) => {
                let title = say!(language, "Before move {}", "Antes del movimiento {}", loss.number);
                voice.drawing(&title, loss.better.start())
            }
            Conclusion::NeverWinnable(_) => self.game.start.text(voice),
            _ => voice.drawing(language.pick("After the last move", "Tras el último movimiento"), &self.game.board),
        };
        format!("{drawing}\n{}", voice.answer(self.conclusion.winnable().ok(), &self.paragraphs(voice)))
    }

    /// The verdict on the game, then what there is to add.
    pub(crate) fn paragraphs(&self, voice: Voice) -> Vec<String> {
        let mut paragraphs = vec![verdict(&self.conclusion, voice)];
        paragraphs.extend(proviso(self.assumes_cards_stay_home, voice.language));
        paragraphs.extend(kpat::guess(&self.game.start.board, voice));
        match &self.conclusion {
            Conclusion::Lost(loss) => {
                paragraphs.push(mistake::reason(&loss.blunder, &loss.better, voice));
                let plan = narration::first_plan(&loss.better, voice);
                paragraphs.push(format!("{} {plan}", mistake::better_move(&loss.better, voice)));
            }
            Conclusion::NeverWinnable(Some(found)) => {
                paragraphs.extend(obstacles::sentences(&self.game.start.board, found, voice));
            }
            _ => {}
        }
        if let Some(Critique { waste, narrows }) = self.critique.as_ref().filter(|_| self.game.played > 0) {
            paragraphs.push(wastes(waste, voice));
            paragraphs.extend(narrowest(*narrows, voice));
        }
        paragraphs.extend(self.next.iter().flat_map(|win| next_move(win, voice)));
        paragraphs
    }
}

/// Whether the game was lost, and where.
pub(super) fn verdict(conclusion: &Conclusion, voice: Voice) -> String {
    let language = voice.language;
    match conclusion {
        Conclusion::Won => won(language),
        Conclusion::Winnable => say!(
            language,
            "No move lost the game: it can still be won.",
            "Ningún movimiento ha perdido la partida: todavía se puede ganar."
        ),
        Conclusion::NeverWinnable(_) => say!(
            language,
            "No move is to blame: the game could not be won from the start. This is proved.",
            "Ningún movimiento tiene la culpa: la partida no se podía ganar desde el principio. Está demostrado."
        ),
        Conclusion::Lost(loss) => language.sentence(&say!(
            language,
            "move {} lost the game, by {}",
            "la partida se perdió en el movimiento {}, al {}",
            loss.number,
            voice.deed(&loss.blunder.step, Form::Noun)
        )),
        &Conclusion::Unknown { winnable_after, lost_after, limit } => unsure(winnable_after, lost_after, limit, voice),
    }
}

/// What a narration adds to the losing move.
pub(super) fn blame(loss: &Loss, voice: Voice) -> String {
    let verdict = voice.language.pick("This move loses the game.", "Este movimiento pierde la partida.");
    let reason = mistake::reason(&loss.blunder, &loss.better, voice);
    format!("{verdict} {reason} {}", mistake::better_move(&loss.better, voice))
}

fn wastes(all: &[Waste], voice: Voice) -> String {
    let language = voice.language;
    let told = |waste: &Waste| match waste {
        Waste::Circle(numbers) if numbers.start() == numbers.end() => {
            say!(language, "move {} changes nothing", "el movimiento {} no cambia nada", numbers.start())
        }
        Waste::Circle(numbers) => say!(
            language,
            "moves {} to {} only lead back to where they began",
            "los movimientos del {} al {} acaban donde empezaron",
            numbers.start(),
            numbers.end()
        ),
        Waste::ThereAndBack(card, [first, second]) => say!(
            language,
            "in moves {first} and {second}, {} goes away and comes back for nothing",
            "en los movimientos {first} y {second}, {} va y vuelve para nada",
            voice.the(*card)
        ),
        Waste::Stop(card, [first, second]) => say!(
            language,
            "{} takes moves {first} and {second} where one would do",
            "{} gasta los movimientos {first} y {second} cuando bastaba con uno",
            voice.the(*card)
        ),
    };
    let mut sentences: Vec<String> = all.iter().take(MOST_WASTES).map(told).collect();
    match all.len().saturating_sub(MOST_WASTES) {
        _ if all.is_empty() => {
            sentences.push(say!(language, "no move was plainly wasted", "no se ve ningún movimiento de sobra"));
        }
        0 => {}
        1 => sentences.push(say!(language, "there is one more such detour", "hay otro rodeo parecido")),
        more => sentences.push(say!(
            language,
            "there are {} more such detours",
            "hay otros {} rodeos parecidos",
            language.number(more)
        )),
    }
    voice.sentences(sentences)
}

fn narrowest(narrows: Narrows, voice: Voice) -> Option<String> {
    let language = voice.language;
    match narrows {
        Narrows::Unknown => None,
        Narrows::Nowhere => Some(say!(
            language,
            "The win was never in danger: at no turn could a single move have lost it.",
            "La victoria nunca ha estado en peligro: en ningún momento se podía perder de una sola jugada."
        )),
        Narrows::At(NarrowTurn { number: Some(number), losing, moves }) => Some(say!(
            language,
            "The win was narrowest at move {number}, where {losing} of the {moves} possible moves would have lost.",
            "El momento más delicado fue el movimiento {number}: se perdía con {losing} de las {moves} jugadas posibles."
        )),
        Narrows::At(NarrowTurn { number: None, losing, moves }) => Some(say!(
            language,
            "The win has become narrow: {losing} of the {moves} possible moves would now lose.",
            "Ahora hay que afinar: se pierde con {losing} de las {moves} jugadas posibles."
        )),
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
