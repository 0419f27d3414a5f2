//! The moves home that a program plays by itself.

use crate::game::card::KING;
use crate::game::pile::Pile;
use crate::game::support::Support;
use crate::game::tableau::Tableau;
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
        let from = self.tableau().pile_of(self.tableau().first_to_fly()?).place();
        Some(Move { automatic: true, ..Move::new(from, Place::Home) })
    }

    /// Plays what the program plays by itself after a move.
    pub fn autoplay(&mut self) -> Vec<Step> {
        self.automatic_steps().collect()
    }

    /// Plays each of those as it is taken.
    pub(crate) fn automatic_steps(&mut self) -> impl Iterator<Item = Step> {
        let plays = self.rules().has_autoplay();
        std::iter::from_fn(move || self.play_step(plays.then(|| self.automatic_move())??).ok())
    }

    /// Plays what the program plays by itself before the first move.
    pub fn opening_autoplay(&mut self) -> Vec<Step> {
        if self.rules().program().plays_before_first_move() { self.autoplay() } else { Vec::new() }
    }

    /// Whether a card that is the next of its suit can never be missed on the table.
    pub(crate) fn is_spare(&self, card: Card) -> bool {
        card.rank() <= self.tableau().highest_spare(card.is_red())
    }
}

impl Tableau {
    /// The card that the program would send home next: of those that it waits for, the free one in the first pile.
    #[inline(always)]
    pub(crate) fn first_to_fly(&self) -> Option<Card> {
        let mut ready = 0;
        for suit in Suit::ALL {
            let rank_home = self.foundation(suit).min(KING - 1);
            let due = Card::from_index(4 * usize::from(rank_home) + suit as usize);
            let pile = self.pile_of(due);
            ready |= u32::from(self.end_of(pile) == Support::on(due)) << pile.index();
        }
        // Most moves free no card that is due, and then the program's rule need not be asked.
        while ready != 0 {
            let card = self.end_of(Pile::first_of(ready)).parent().filter(|&card| self.flies(card));
            if card.is_some() {
                return card;
            }
            ready &= ready - 1;
        }
        None
    }

    /// Whether the program sends a card home that is free and the next of its suit.
    #[inline(always)]
    fn flies(&self, card: Card) -> bool {
        let is_red = card.is_red();
        let highest = match self.rules.autoplay() {
            Autoplay::Nothing => 0,
            Autoplay::Spare => self.highest_spare(is_red),
            Autoplay::Raymond => self.highest_by_raymond(is_red),
            Autoplay::HorneOrRaymond => self.highest_by_horne(is_red).max(self.highest_by_raymond(is_red)),
        };
        card.rank() <= highest && self.taken_back() & card.bit() == 0
    }

    /// The highest rank at which such a card of a colour is spare.
    #[inline(always)]
    fn highest_spare(&self, is_red: bool) -> u8 {
        match self.rules().build() {
            Build::AlternateColours => self.highest_by_horne(is_red),
            Build::SameSuit => KING,
            Build::AnySuit => self.highest_by_horne(is_red).min(self.highest_by_horne(!is_red)),
        }
    }

    #[inline(always)]
    fn highest_by_horne(&self, is_red: bool) -> u8 {
        (self.lowest_foundation(!is_red) + 1).max(2)
    }

    #[inline(always)]
    fn highest_by_raymond(&self, is_red: bool) -> u8 {
        (self.lowest_foundation(!is_red) + 2).min(self.lowest_foundation(is_red) + 3)
    }

    /// The lower of the two foundations of a colour.
    #[inline(always)]
    fn lowest_foundation(&self, is_red: bool) -> u8 {
        const BLACK: u64 = 0x3333_3333_3333_3333;
        (self.due() & BLACK << (2 * u8::from(is_red))).trailing_zeros() as u8 / 4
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
