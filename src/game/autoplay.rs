//! The moves home that a program plays by itself.

use crate::game::{Board, Build, Card, Move, Place, Program, Step, Suit};

impl Program {
    /// Whether the program ever plays a card home by itself.
    pub(crate) fn has_autoplay(self) -> bool {
        matches!(self, Program::Windows | Program::FreecellPro | Program::Kpat)
    }

    /// Whether it does so as soon as the cards are dealt. The others wait for the first move.
    pub(crate) fn plays_before_first_move(self) -> bool {
        self == Program::Kpat
    }
}

impl Board {
    /// The next move that the rules' program would play by itself after a move of the player's.
    pub fn automatic_move(&self) -> Option<Move> {
        if !self.rules().program().has_autoplay() {
            return None;
        }
        let from =
            self.places().find(|&place| self.cards_at(place).last().is_some_and(|&card| self.flies_home(card)))?;
        Some(Move { automatic: true, ..Move::new(from, Place::Home) })
    }

    /// Plays what the program plays by itself after a move.
    pub(crate) fn autoplay(&mut self) -> Vec<Step> {
        std::iter::from_fn(|| self.play_step(self.automatic_move()?).ok()).collect()
    }

    /// Plays what the program plays by itself before the first move.
    pub(crate) fn opening_autoplay(&mut self) -> Vec<Step> {
        if self.rules().program().plays_before_first_move() { self.autoplay() } else { Vec::new() }
    }

    #[inline]
    fn flies_home(&self, card: Card) -> bool {
        card.rank() == self.foundation(card.suit()) + 1
            && self.is_safe_at_home(card, self.rules().program() == Program::Kpat)
    }

    /// Whether a card that is the next of its suit can never be missed on the table.
    pub(crate) fn is_spare(&self, card: Card) -> bool {
        self.is_safe_at_home(card, false)
    }

    /// Horne's rule and, if asked, Raymond's, for a card that is the next of its suit.
    fn is_safe_at_home(&self, card: Card, by_raymond: bool) -> bool {
        let lowest_home = |red: bool| {
            let suits = Suit::ALL.into_iter().filter(|suit| suit.is_red() == red);
            suits.map(|suit| self.foundation(suit)).min().unwrap_or(0)
        };
        let own = lowest_home(card.is_red());
        let other = lowest_home(!card.is_red());
        let rank = card.rank();
        match self.rules().build() {
            Build::AlternateColours => {
                let passes_horne = rank <= 2 || other + 1 >= rank;
                let passes_raymond = other + 2 >= rank && own + 3 >= rank;
                passes_horne || (by_raymond && passes_raymond)
            }
            Build::SameSuit => true,
            Build::AnySuit => rank <= 2 || own.min(other) + 1 >= rank,
        }
    }
}
