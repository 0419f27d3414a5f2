//! What `hint` says.

use super::{Language, Voice, kpat, mistake, narration, proviso, review, say, step, stop, trial};
use crate::coach::conclusion::Conclusion;
use crate::coach::hint::Judged;
use crate::coach::line::Line;
use crate::coach::progress::Advice;
use crate::coach::{Hint, Winnable};
use crate::game::{Board, Step};

impl Hint {
    /// The board, whether it can be won, the next move with its plan, and whatever else was asked.
    pub fn text(&self, voice: Voice) -> String {
        format!("{}\n{}", self.position.text(voice), self.advice_text(voice))
    }

    /// The same without the board.
    pub fn advice_text(&self, voice: Voice) -> String {
        let mut text = voice.answer(self.winnable().ok(), &self.paragraphs(voice));
        text.extend(self.trial_text(voice).map(|answer| format!("\n{answer}")));
        text.extend(self.all_moves.as_ref().map(|all| judged_moves(&self.position.board, all, voice)));
        text
    }

    /// The verdict, and then what to do.
    pub(crate) fn paragraphs(&self, voice: Voice) -> Vec<String> {
        let mut paragraphs = match &self.advice {
            Advice::Won => vec![won(voice.language)],
            Advice::Lost if self.assumes_cards_stay_home => vec![cannot_be_won(voice.language).into()],
            other => vec![prospect(other.winnable(), voice)],
        };
        paragraphs.extend(proviso(self.assumes_cards_stay_home, voice.language));
        paragraphs.extend(kpat::guess(&self.position.board, voice));
        paragraphs.extend(self.advice.win().into_iter().flat_map(|win| next_move(win, voice)));
        paragraphs.extend(self.hindsight.iter().flat_map(|conclusion| way_back(conclusion, voice)));
        paragraphs
    }

    /// What the move of [`Hint::with_trial`] would cost, as a paragraph that does not give the hint away.
    pub fn trial_text(&self, voice: Voice) -> Option<String> {
        self.trial.as_ref().map(|tried| voice.paragraph("", &trial::answer(tried, voice)))
    }
}

pub(super) fn won(language: Language) -> String {
    say!(language, "The game is won: every card is home.", "Partida ganada: todas las cartas están en su base.")
}

pub(super) fn cannot_be_won(language: Language) -> &'static str {
    language.pick("The game cannot be won from here.", "Desde aquí la partida no se puede ganar.")
}

pub(crate) fn prospect(winnable: Winnable, voice: Voice) -> String {
    let language = voice.language;
    match winnable {
        Ok(true) => say!(language, "The game can still be won.", "La partida todavía se puede ganar."),
        Ok(false) => say!(
            language,
            "{} This is a proof: a complete search found that no way of playing wins.",
            "{} Está demostrado: una búsqueda completa descarta toda forma de ganar.",
            cannot_be_won(language)
        ),
        Err(limit) => say!(
            language,
            "It is unknown whether the game can be won: {}.",
            "No se sabe si la partida se puede ganar: {}.",
            stop(limit, voice)
        ),
    }
}

/// The first move of a win, and what it gains.
pub(super) fn next_move(win: &Line, voice: Voice) -> impl Iterator<Item = String> {
    let first = win.first_step();
    let spelt_out = step(first, voice);
    let written = mistake::written(win.start(), first, voice);
    let next = match voice.language {
        Language::English => format!("Next: {spelt_out} ({written})"),
        Language::Spanish => format!("{spelt_out} ({written})."),
    };
    [next, narration::first_plan(win, voice)].into_iter().filter(|paragraph| !paragraph.is_empty())
}

/// How a lost game can be mended.
fn way_back(conclusion: &Conclusion, voice: Voice) -> Vec<String> {
    let language = voice.language;
    let Some(loss) = conclusion.loss() else { return vec![review::verdict(conclusion, voice)] };
    let advice = match loss.take_back {
        1 => say!(
            language,
            "Take back the last move, and it can be won again.",
            "Deshaz el último movimiento y se podrá ganar otra vez."
        ),
        count => {
            say!(
                language,
                "Take back {}, and it can be won again.",
                "Deshaz {} y se podrá ganar otra vez.",
                language.moves(count)
            )
        }
    };
    vec![advice, review::verdict(conclusion, voice)]
}

/// Each move that differs from those before it, with its mark.
fn judged_moves(board: &Board, all: &[Judged], voice: Voice) -> String {
    let language = voice.language;
    let written = |judged: &Step| mistake::written(board, judged, voice);
    let width = all.iter().map(|judged| written(&judged.step).len()).fold("10-12".len(), usize::max);
    let line = |Judged { step: judged, wins, .. }: &Judged| {
        let mark = match wins {
            Ok(true) => language.pick("winning", "gana"),
            Ok(false) => language.pick("losing", "pierde"),
            Err(_) => language.pick("unknown", "en duda"),
        };
        let mark = voice.marked(wins.ok(), &format!("{mark:<9}"));
        format!("  {mark}{:<width$} {}\n", written(judged), step(judged, voice))
    };
    let lines: String = all.iter().filter(|judged| judged.is_distinct).map(line).collect();
    let heading = match lines.is_empty() {
        true => language.pick("There is no legal move.", "No hay ningún movimiento legal."),
        false => language.pick(
            "Every legal move (one empty cell or column stands for all):",
            "Todos los movimientos legales (una celda o columna vacía vale por todas):",
        ),
    };
    format!("\n{heading}\n{lines}")
}
