//! What `review` says.

use super::hint::{next_move, prospect, won};
use super::phrases::Form;
use super::{Voice, kpat, mistake, obstacles, proviso, say, stop};
use crate::budget::Limit;
use crate::coach::Review;
use crate::coach::conclusion::{Conclusion, Loss};
use crate::coach::review::{Critique, NarrowTurn, Narrows};
use crate::coach::waste::Waste;

/// So many wastes are told one by one.
const MOST_WASTES: usize = 6;
/// So many missed chances are told at all.
const MOST_MISSES: usize = 3;

impl Review {
    /// The board on which the advice can be followed, and then the advice.
    pub fn text(&self, voice: Voice) -> String {
        let language = voice.language;
        let drawing = match &self.conclusion {
            Conclusion::Lost(loss) => voice.drawing_at(
                &say!(language, "Before move {}", "Antes del movimiento {}", loss.number),
                loss.better.start(),
            ),
            Conclusion::NeverWinnable(_) => self.game.start.text(voice),
            _ => voice.drawing_at(language.pick("After the last move", "Tras el último movimiento"), &self.game.board),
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
                paragraphs.extend(Some(mistake::reason(&loss.blunder, voice)).filter(|reason| !reason.is_empty()));
                paragraphs.push(mistake::better_move(&loss.better, voice));
            }
            Conclusion::NeverWinnable(Some(found)) => {
                paragraphs.extend(obstacles::sentences(&self.game.start.board, found, voice));
            }
            _ => {}
        }
        if let Some(Critique { waste, misses, narrows }) = self.critique.as_ref().filter(|_| self.game.played > 0) {
            let missed = misses.iter().take(MOST_MISSES).map(|(facts, miss)| {
                let what = mistake::miss(*miss, facts.card(), voice);
                say!(voice.language, "at move {}, {what}", "en el movimiento {} {what}", facts.number)
            });
            paragraphs
                .extend([wastes(waste, voice), voice.sentences(missed)].into_iter().filter(|told| !told.is_empty()));
            paragraphs.extend(narrowest(narrows, voice));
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
    let parts = [verdict.into(), mistake::reason(&loss.blunder, voice), mistake::better_move(&loss.better, voice)];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
}

/// One sentence for each kind of waste.
fn wastes(all: &[Waste], voice: Voice) -> String {
    let language = voice.language;
    let [mut circles, mut returns, mut stops] = [const { Vec::new() }; 3];
    let of_card = |card, [first, second]: [usize; 2]| {
        say!(language, "{} (moves {first} and {second})", "{} (movimientos {first} y {second})", voice.the(card))
    };
    for waste in all.iter().take(MOST_WASTES) {
        match *waste {
            Waste::Circle(ref numbers) => circles.push(match numbers.clone().into_inner() {
                (first, last) if first == last => say!(language, "move {first}", "el movimiento {first}"),
                (first, last) if first + 1 == last => {
                    say!(language, "moves {first} and {last}", "los movimientos {first} y {last}")
                }
                (first, last) => say!(language, "moves {first} to {last}", "los movimientos del {first} al {last}"),
            }),
            Waste::ThereAndBack(card, numbers) => returns.push(of_card(card, numbers)),
            Waste::Stop(card, numbers) => stops.push(of_card(card, numbers)),
        }
    }
    let listed = |items: Vec<String>| (!items.is_empty()).then(|| language.all_of(&items));
    let more = all.len().saturating_sub(MOST_WASTES);
    let sentences = [
        listed(circles).map(|moves| say!(language, "you gained nothing by {moves}", "no has ganado nada con {moves}")),
        listed(returns).map(|cards| {
            say!(
                language,
                "you moved {cards} away and back for nothing",
                "has movido {cards} para volver al mismo sitio"
            )
        }),
        listed(stops).map(|cards| {
            say!(
                language,
                "you moved {cards} twice, where once would do",
                "has movido dos veces {cards}, y bastaba con una"
            )
        }),
        (more > 0).then(|| say!(language, "other such detours: {more}", "otros rodeos parecidos: {more}")),
    ];
    voice.sentences(sentences.into_iter().flatten())
}

fn narrowest(narrows: &Narrows, voice: Voice) -> Option<String> {
    let language = voice.language;
    match narrows {
        Narrows::Unknown => None,
        Narrows::Nowhere => Some(say!(
            language,
            "The win was never in danger: at no turn could a single move have lost it.",
            "La victoria nunca ha estado en peligro: en ningún momento se podía perder de una sola jugada."
        )),
        Narrows::At(NarrowTurn { number, losing, moves, example }) => {
            let deed = voice.deed(example, Form::Noun);
            let which = match losing {
                1 => say!(
                    language,
                    "1 of the {moves} possible moves ({deed})",
                    "1 de las {moves} jugadas posibles ({deed})"
                ),
                _ => say!(
                    language,
                    "{losing} of the {moves} possible moves (such as {deed})",
                    "{losing} de las {moves} jugadas posibles (como {deed})"
                ),
            };
            Some(match number {
                Some(number) => say!(
                    language,
                    "The win was narrowest at move {number}, where {which} would have lost.",
                    "El momento más delicado fue el movimiento {number}: se perdía con {which}."
                ),
                None => {
                    say!(language, "Take care: {which} would now lose.", "Ahora hay que afinar: se pierde con {which}.")
                }
            })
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
