//! The sentences for what a teacher would point out at a move.

use super::Narrator;
use crate::coach::conclusion::Loss;
use crate::coach::remarks::{Breach, Miss, Remark};
use crate::game::Card;
use crate::words::{review, say, trial};

impl Narrator<'_> {
    /// What is said before a step, of a move that is not played.
    pub(super) fn temptation(&self, index: usize) -> Option<String> {
        self.commentary.remarks_on(index).find_map(|remark| match remark {
            Remark::Temptation(tried) => Some(trial::temptation(tried, self.voice)),
            _ => None,
        })
    }

    pub(super) fn loss(&self, index: usize) -> Option<&Loss> {
        self.commentary
            .remarks_on(index)
            .find_map(|remark| if let Remark::Loss(loss) = remark { Some(&**loss) } else { None })
    }

    /// `text`, which ends with the step at `index`, and why that step loses the game if it does.
    pub(super) fn with_blame(&self, index: usize, text: String) -> String {
        match self.loss(index) {
            Some(loss) => format!("{text} {}", review::blame(loss, self.voice)),
            None => text,
        }
    }

    /// The rule of thumb that a step breaks, or the chance that it misses.
    pub(super) fn plain_remarks(&self, index: usize) -> Vec<String> {
        let card = self.line.steps[index].card();
        let told = |remark: &Remark| match *remark {
            Remark::Breach(breach) => Some(self.breach(breach, card)),
            Remark::Miss(miss) => Some(self.miss(miss, card)),
            Remark::Temptation(_) | Remark::Loss(_) => None,
        };
        self.commentary.remarks_on(index).filter_map(told).collect()
    }

    fn breach(&self, breach: Breach, card: Card) -> String {
        let voice = self.voice;
        let language = voice.language;
        let card = voice.the(card);
        match breach {
            Breach::LastCell { steps } => say!(
                language,
                "{card} takes the last cell, which is best avoided, but one is free again {}",
                "{card} ocupa la última celda, cosa que conviene evitar, pero {} vuelve a haber una libre",
                language.later(steps)
            ),
            Breach::KingParked { steps } => say!(
                language,
                "a king is best kept out of the cells, since no card can take it: {card} costs us one for {}",
                "no conviene aparcar un rey, porque no va sobre ninguna carta: {card} nos cuesta una celda durante {}",
                language.moves(steps)
            ),
            Breach::AceBuried(ace) => say!(
                language,
                "as a rule we do not pile cards on an ace, but {} can wait",
                "por norma no se amontonan cartas sobre un as, pero {} puede esperar",
                voice.the(ace)
            ),
            Breach::EarlyHome(child) => say!(
                language,
                "normally {card} would stay in case {} needs it, but here it can be spared",
                "lo prudente sería guardar {card} para {}, pero aquí no hace falta",
                voice.the(child)
            ),
            Breach::LowCardInColumn { steps } => say!(
                language,
                "an empty column is usually for a high card, but we lend this one to {card} for {}",
                "un hueco suele ser para una carta alta, pero este se lo prestamos a {card} durante {}",
                language.moves(steps)
            ),
        }
    }

    fn miss(&self, miss: Miss, card: Card) -> String {
        let voice = self.voice;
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
}
