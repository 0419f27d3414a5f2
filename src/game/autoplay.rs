//! The moves home that a program plays by itself.

use crate::game::{Board, Build, Card, Move, Place, Program, Rules, Step, Suit, Variant};

/// Which cards go home as soon as they can. `docs/games.md` has the table of programs and games.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Autoplay {
    Nothing,
    /// Those whose children are all home, and the twos. With runs in alternating colours, this is Horne's rule.
    Spare,
    /// Those that are at most two ranks ahead of the other colour, and three ahead of their own.
    Raymond,
    /// Those that pass Horne's rule or Raymond's. Both go by colour, however runs build.
    HorneOrRaymond,
}

impl Rules {
    fn autoplay(self) -> Autoplay {
        match (self.program(), self.build()) {
            (Program::Any | Program::Pysol, _) => Autoplay::Nothing,
            (Program::Windows | Program::FreecellPro, _) => Autoplay::Spare,
            (Program::Kpat, Build::SameSuit) if self.variant() != Variant::BakersDozen => Autoplay::Spare,
            (Program::Kpat, _) => Autoplay::HorneOrRaymond,
            (Program::Aisleriot, Build::AlternateColours) => Autoplay::Raymond,
            (Program::Aisleriot, Build::SameSuit) if self.variant() != Variant::Seahaven => Autoplay::Spare,
            (Program::Aisleriot, _) => Autoplay::Nothing,
        }
    }

    /// Whether the program ever plays a card home by itself.
    pub(crate) fn has_autoplay(self) -> bool {
        self.autoplay() != Autoplay::Nothing
    }

    /// Whether it may play a card home that a win needs on the table. A rule that goes by colour does where runs build
    /// on any suit: 5H goes home while 4D still needs a five.
    pub(crate) fn has_risky_autoplay(self) -> bool {
        self.autoplay() == Autoplay::HorneOrRaymond && self.build() == Build::AnySuit
    }
}

impl Program {
    /// Whether it plays cards home as soon as the cards are dealt. The others wait for the first move.
    pub(crate) fn plays_before_first_move(self) -> bool {
        self == Program::Kpat
    }
}

impl Board {
    /// The next move that the rules' program would play by itself after a move of the player's.
    pub(crate) fn automatic_move(&self) -> Option<Move> {
        if !self.rules().has_autoplay() {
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
            && self.taken_back() & card.bit() == 0
            && match self.rules().autoplay() {
                Autoplay::Nothing => false,
                Autoplay::Spare => self.is_spare(card),
                Autoplay::Raymond => self.passes_raymond(card),
                Autoplay::HorneOrRaymond => self.passes_horne(card) || self.passes_raymond(card),
            }
    }

    /// Whether a card that is the next of its suit can never be missed on the table.
    pub(crate) fn is_spare(&self, card: Card) -> bool {
        match self.rules().build() {
            Build::AlternateColours => self.passes_horne(card),
            Build::SameSuit => true,
            Build::AnySuit => {
                card.rank() <= 2 || Suit::ALL.into_iter().all(|suit| self.foundation(suit) + 1 >= card.rank())
            }
        }
    }

    fn passes_horne(&self, card: Card) -> bool {
        card.rank() <= 2 || self.lowest_foundation(!card.is_red()) + 1 >= card.rank()
    }

    fn passes_raymond(&self, card: Card) -> bool {
        self.lowest_foundation(!card.is_red()) + 2 >= card.rank()
            && self.lowest_foundation(card.is_red()) + 3 >= card.rank()
    }

    /// The lower of the two foundations of a colour.
    fn lowest_foundation(&self, is_red: bool) -> u8 {
        let suits = Suit::ALL.into_iter().filter(|suit| suit.is_red() == is_red);
        suits.map(|suit| self.foundation(suit)).min().unwrap_or(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether the next heart goes home by itself, with these ranks at home in clubs, spades, diamonds and hearts.
    fn heart_flies(game: Variant, program: Program, homes: [u8; 4]) -> bool {
        let mut board = Board::bare(Rules::of(game).with_program(program));
        let suits = [Suit::Clubs, Suit::Spades, Suit::Diamonds, Suit::Hearts];
        let is_home =
            |card: &Card| suits.into_iter().zip(homes).any(|(suit, top)| suit == card.suit() && card.rank() <= top);
        Card::deck(13).filter(is_home).for_each(|card| board.put(card, Place::Home));
        board.put(board.next_home(Suit::Hearts).unwrap(), Place::Column(0));
        board.automatic_move().is_some()
    }

    #[test]
    fn aisleriot_goes_by_raymonds_rule_alone() {
        for (homes, flies) in [([0, 0, 0, 1], true), ([3, 3, 2, 4], true), ([4, 4, 1, 4], false), ([2, 3, 4, 4], false)]
        {
            assert_eq!(heart_flies(Variant::Freecell, Program::Aisleriot, homes), flies, "{homes:?}");
        }
    }

    #[test]
    fn aisleriot_sends_every_card_home_in_eight_off_and_none_in_seahaven() {
        assert!(heart_flies(Variant::EightOff, Program::Aisleriot, [0, 0, 0, 6]));
        assert!(!heart_flies(Variant::Seahaven, Program::Aisleriot, [0, 0, 0, 0]));
    }

    #[test]
    fn kpat_leaves_a_card_that_was_taken_back_until_it_moves_again() {
        let mut board = Board::bare(Rules::of(Variant::Citadel).with_program(Program::Kpat));
        Card::deck(3).for_each(|card| board.put(card, Place::Home));
        board.play(Move::back(Suit::Hearts, Place::Column(0))).unwrap();
        assert_eq!(board.automatic_move(), None);
        board.play(Move::new(Place::Column(0), Place::Column(1))).unwrap();
        assert_eq!(board.automatic_move().map(|next| next.from), Some(Place::Column(1)));
    }

    #[test]
    fn on_any_suit_only_kpat_goes_by_colour() {
        assert!(heart_flies(Variant::Citadel, Program::Kpat, [4, 4, 1, 4]));
        assert!(!heart_flies(Variant::Citadel, Program::Windows, [4, 4, 3, 4]));
        assert!(heart_flies(Variant::Citadel, Program::Windows, [4, 4, 4, 4]));
        assert!(!heart_flies(Variant::Citadel, Program::Aisleriot, [4, 4, 4, 4]));
    }
}
