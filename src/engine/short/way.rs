//! Turns the positions on the way to a win into a plan.

use super::successors::MacroMove;
use crate::engine::core::planes::lowest;
use crate::engine::core::position::Position;
use crate::engine::core::start::Start;
use crate::engine::plan::{Shift, Target};

/// The plan that leads through `way`: the root, and then positions of which each is one macro move further.
pub(super) fn plan(start: &Start, way: &[Position]) -> Vec<Shift> {
    plan_of_macro_moves(start, way.windows(2).map(|pair| cheapest(start, pair[0], |next| next == pair[1])))
}

/// The macro move with the fewest detours that leads to a wanted position. There must be one.
pub(super) fn cheapest(start: &Start, from: Position, is_wanted: impl Fn(Position) -> bool) -> MacroMove {
    let mut all = Vec::new();
    start.all_macro_moves(from, |chosen| all.push(chosen));
    let wanted = all.into_iter().filter(|&chosen| is_wanted(start.play(from, chosen)));
    wanted.min_by_key(|chosen| chosen.detours()).expect("the way was made of macro moves")
}

/// Spells out some macro moves from the start, with the safe moves home between them.
pub(super) fn plan_of_macro_moves(start: &Start, macro_moves: impl Iterator<Item = MacroMove>) -> Vec<Shift> {
    let mut plan = Vec::new();
    let settled =
        |position, plan: &mut Vec<Shift>| start.settled(position, |card| plan.push(Shift::of(card, Target::HOME)));
    let mut position = settled(start.unmoved(), &mut plan);
    for chosen in macro_moves {
        let mut to_lift = chosen.lifted;
        while to_lift != 0 {
            let card = lowest(to_lift & start.sight(position, start.hidden(position.fixed())).tops);
            plan.push(Shift::of(card, Target::CELL));
            position = position.with_in_cells(card);
            to_lift ^= card;
        }
        plan.push(chosen.shift);
        position = settled(start.unsettled(position, chosen), &mut plan);
    }
    plan
}
