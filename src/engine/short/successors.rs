//! The macro moves of a position. Every claim that a solution is shortest rests on none being missed here.
//!
//! # Why macro moves are enough
//!
//! Take a solution, and in it a move to a cell that does not empty a column. If that move is made later, the cell is
//! free for longer, so every other move stays legal until one needs the card that it uncovers. If the card leaves
//! its cell before that, one direct move does the work of two. So some shortest solution makes each such move just
//! before the move that needs it.
//!
//! A *macro move* is therefore one main move, together with the cards that are *lifted* into cells to uncover its
//! source and its target. A move to a cell is a main move only if it empties a column.
//!
//! ```text
//! source  ... 9C 6H KD        lift KD and 2S, then move 6H onto 7S:
//! target  ... 7S 2S           three detours, which need two free cells
//! ```
//!
//! # Whole runs
//!
//! Suppose that a macro move lifts a card off its parent, and then moves the run that ends with that parent. It could
//! carry the card along instead, since the cell that this spares lets the run be one card longer, and lift it afterwards.
//! That gives the same position for as many detours, with a move to a cell made later. So where runs move at all, only
//! those are moved that reach up to a card with no child on it.

use strum::VariantArray;

use super::play::{Riders, Sight};
use crate::engine::core::planes::{ByCard, Cards, SLOTS, card_of, children, count, each, next_home, parents};
use crate::engine::core::start::Start;
use crate::engine::plan::{Shift, Target};
use crate::engine::strategy::{Technique, Techniques};
use crate::game::Build;

#[derive(Clone, Copy)]
pub(super) struct MacroMove {
    pub(super) lifted: Cards,
    /// The main move, the cards that it carries, and the parent, if any, that it puts them on.
    pub(super) shift: Shift,
    pub(super) cards: Cards,
    pub(super) parent: Cards,
}

impl MacroMove {
    #[inline(always)]
    fn of_one_card(lifted: Cards, card: Cards, to: Target) -> MacroMove {
        MacroMove { lifted, shift: Shift::of(card, to), cards: card, parent: 0 }
    }

    #[inline(always)]
    pub(super) fn detours(self) -> usize {
        count(self.lifted) + usize::from(self.shift.to != Target::HOME)
    }

    /// Whether it moves none of the `fixed` cards, and sends none home. Such a move makes no card safe, and uncovers none
    /// that is: a child of a safe card would be home.
    #[inline(always)]
    pub(super) fn keeps_layer(self, fixed: Cards) -> bool {
        self.moved() & fixed == 0 && self.shift.to != Target::HOME
    }

    /// All the cards that change places.
    #[inline(always)]
    pub(super) fn moved(self) -> Cards {
        self.lifted | self.cards
    }
}

/// Finds the macro moves of one position, in which no safe card is in sight.
struct Generator<'a> {
    start: &'a Start,
    sight: &'a Sight,
    /// The cards that may make a detour.
    allowed: Cards,
    /// The cards that are on top of their columns, or that lifting can bring there.
    reach: Cards,
    /// For each of those, the cards to lift.
    lifts: ByCard,
}

/// Visits each macro move in which only `allowed` cards are lifted, or lead a main move other than home.
#[inline(always)]
pub(super) fn macro_moves(
    start: &Start,
    sight: &Sight,
    allowed: Cards,
    techniques: Techniques,
    mut visit: impl FnMut(MacroMove),
) {
    debug_assert!(sight.safe & (sight.tops | sight.cells) == 0);
    let mut generator = Generator { start, sight, allowed, reach: sight.tops, lifts: ByCard::EMPTY };
    let (safe_within_reach, last_of_columns) = generator.lift();
    let next = next_home(sight.spelled_out.home());
    for card in each((generator.reach | safe_within_reach | sight.cells) & next) {
        visit(MacroMove::of_one_card(generator.lifts[card], card, Target::HOME));
    }
    for card in each(last_of_columns) {
        visit(MacroMove::of_one_card(generator.lifts[card], card, Target::CELL));
    }
    generator.move_down_columns(&mut visit);

    let runs_move = start.rules.run_limit(1, 0, false) > 1;
    let bearing_children = if runs_move { sight.spelled_out.beneath(start.deck) & generator.reach } else { 0 };
    let mut ends = (generator.reach | sight.cells) & !bearing_children;
    while ends != 0 {
        generator.move_runs(ends, &mut visit);
        let one_card_shorter = sight.spelled_out.beneath(ends) & bearing_children;
        Technique::WholeRuns.count(one_card_shorter != 0);
        ends = if techniques.has(Technique::WholeRuns) { 0 } else { one_card_shorter };
    }
}

impl Generator<'_> {
    /// Lifts the cards of each column one by one, as far as the free cells allow.
    ///
    /// Two kinds of card end the lifting, and are returned. A safe card goes home as soon as it is uncovered, so what
    /// lies deeper is reached from the next position. And the last card of a column empties it by going to a cell.
    #[inline(always)]
    fn lift(&mut self) -> (Cards, Cards) {
        let Generator { start, sight, .. } = *self;
        let safe = sight.safe;
        let mut safe_within_reach = 0;
        let mut liftable = 0;
        let mut on_top = sight.tops;
        for _ in 0..sight.free_cells {
            let mut uncovered = 0;
            liftable |= on_top & self.allowed;
            for card in each(on_top & self.allowed) {
                let under = start.card_under(sight, card);
                self.lifts[under] = self.lifts[card] | card;
                uncovered |= under;
            }
            safe_within_reach |= uncovered & safe;
            on_top = uncovered & !safe;
            self.reach |= on_top;
        }
        (safe_within_reach, liftable & sight.spelled_out.bases())
    }

    /// Visits the moves in which a card is lifted with others, and comes back from its cell onto a parent that lay deeper in
    /// its column. A run does so card by card, in several macro moves.
    #[inline(always)]
    fn move_down_columns(&self, visit: &mut impl FnMut(MacroMove)) {
        let Generator { start, sight, reach, .. } = *self;
        // The card and one between it and its parent need a cell each.
        if sight.free_cells < 2 {
            return;
        }
        for parent in each(reach & !sight.tops) {
            let lifted = self.lifts[parent];
            for card in each(children(start.rules.build(), parent) & lifted & !sight.spelled_out.lying_on(parent)) {
                visit(MacroMove { lifted, shift: Shift::of(card, Target::on(card_of(parent))), cards: card, parent });
            }
        }
    }

    /// Visits the moves to other columns of the runs, and single cards, whose playable cards are among these `ends`.
    #[inline(always)]
    fn move_runs(&self, ends: Cards, visit: &mut impl FnMut(MacroMove)) {
        let Generator { start, sight, allowed, reach, .. } = *self;
        let Sight { spelled_out, free_cells, empty_columns, .. } = *sight;
        let (rules, build) = (start.rules, start.rules.build());
        let (mut heads, mut deepest) = (ends, ends);
        for _ in 1..rules.run_limit(free_cells, empty_columns, false) {
            deepest = spelled_out.beneath(deepest);
            if deepest == 0 {
                break;
            }
            heads |= deepest;
        }
        let fit_parent = heads & allowed & children(build, reach);
        // A run that has a column to itself gains nothing from another empty one.
        let fit_empty_column =
            if empty_columns > 0 { heads & allowed & start.starters & !spelled_out.bases() } else { 0 };

        let riders = Riders::new(spelled_out);
        for head in each(fit_parent | fit_empty_column) {
            let (mut cards, mut end) = (head, head);
            while end & ends == 0 {
                end = riders.on(end);
                cards |= end;
            }
            let (card, off_source) = (card_of(head), self.lifts[end]);
            let cells_left = free_cells - count(off_source);
            let fits =
                |cells, columns, into_empty| head == end || count(cards) <= rules.run_limit(cells, columns, into_empty);
            if head & fit_empty_column != 0 && fits(cells_left, empty_columns - 1, true) {
                visit(MacroMove {
                    lifted: off_source,
                    shift: Shift { card, to: Target::EMPTY_COLUMN },
                    cards,
                    parent: 0,
                });
            }
            let within_reach = if cells_left == 0 { sight.tops } else { reach };
            for parent in each(PARENTS[build as usize][card.index() % SLOTS] & within_reach) {
                let off_target = self.lifts[parent];
                // Two cards of one column have its top card in common.
                let is_in_other_column = (off_source | end) & (off_target | parent) == 0;
                if is_in_other_column & (count(off_target) <= cells_left)
                    && fits(cells_left - count(off_target), empty_columns, false)
                {
                    let shift = Shift { card, to: Target::on(card_of(parent)) };
                    visit(MacroMove { lifted: off_source | off_target, shift, cards, parent });
                }
            }
        }
    }
}

/// The parents of each card, for each way to build. A look-up takes far fewer instructions than [`parents`].
static PARENTS: [[Cards; SLOTS]; Build::VARIANTS.len()] = {
    let mut table = [[0; SLOTS]; _];
    let mut entry = 0;
    while entry < table.len() * SLOTS {
        let (build, index) = (Build::VARIANTS[entry / SLOTS], entry % SLOTS);
        table[build as usize][index] = parents(build, 1 << index);
        entry += 1;
    }
    table
};
