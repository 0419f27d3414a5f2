//! Spells out the moves of the survey, card by card.

use super::outline::{Outline, run_of};
use crate::engine::core::planes::{Cards, bit, card_of, each, highest, lowest, next_home, rank_above};
use crate::engine::core::start::Start;
use crate::engine::plan::{Shift, Target};

/// The plan that plays these [moves](super::moves) from the start.
#[inline(always)]
pub(super) fn plan(start: &Start, moves: impl Iterator<Item = Shift>) -> Vec<Shift> {
    let (home, cells) = (start.position.home(), start.position.cells());
    let mut play = Play { start, outline: Outline::of(start), home, cells, plan: Vec::new() };
    play.tidy();
    for Shift { card, to } in moves {
        if let Some(parent) = to.parent() {
            play.uncover(bit(parent));
        }
        play.uncover(bit(card));
        if to == Target::CELL {
            play.lift_run(bit(card))
        } else {
            play.shift(bit(card), to)
        }
        play.tidy();
    }
    play.plan
}

/// A game in the middle of a move, when the outline alone does not tell which cards are home or in cells.
struct Play<'a> {
    start: &'a Start,
    outline: Outline,
    home: Cards,
    cells: Cards,
    plan: Vec<Shift>,
}

impl Play<'_> {
    #[inline(always)]
    fn shift(&mut self, card: Cards, to: Target) {
        self.plan.push(Shift::of(card, to));
        self.outline = self.outline.without(self.start, card);
        self.cells &= !card;
        match to {
            Target::HOME => self.home |= card,
            Target::CELL => self.cells |= card,
            Target::EMPTY_COLUMN => self.outline.bases |= card,
            _ => {}
        }
    }

    /// Puts a head and the cards on it into cells.
    #[inline(always)]
    fn lift_run(&mut self, head: Cards) {
        let elsewhere = self.home | self.cells | self.outline.hidden | self.outline.heads();
        each(run_of(head, !elsewhere)).for_each(|card| self.shift(card, Target::CELL));
    }

    #[inline(always)]
    fn uncover(&mut self, card: Cards) {
        while card & self.outline.hidden != 0 {
            self.lift_run(self.start.above[card] & self.outline.stuck & !self.outline.hidden);
        }
    }

    /// Sends cards home, and unloads the cells.
    #[inline(always)]
    fn tidy(&mut self) {
        while let card @ 1.. = lowest(next_home(self.home) & self.start.deck & !self.outline.hidden) {
            self.shift(card, Target::HOME);
        }
        let in_runs = self.outline.sight(self.start).in_runs;
        while let card @ 1.. = highest(self.cells & in_runs) {
            self.shift(card, Target::on(card_of(rank_above(card))));
        }
    }
}
