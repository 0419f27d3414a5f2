//! The moves of the survey. Its proofs rest on no win being missed here.
//!
//! Only two kinds of *step* change an [outline](super::outline). In a *dig* the head of a run leaves its place, and the
//! run goes onto its parent or else into cells. In the other kind a card goes to an empty column. Either is legal in the
//! unloaded position if it is legal in any with the same outline, since each card that unloading has put in its way has
//! left a free cell behind.
//!
//! A dig is *idle* if its run stays in the cells, and what it uncovers is of no use yet: a card that neither goes home nor
//! takes one from a cell, or an empty column when there is one already. Take a win with the fewest steps, and its first
//! step that is not idle. That step needs only the digs in the column of its card, and those in the column of the parent
//! that a run ends up on. The other idle digs can be made after it, because that never fills more cells than they and the
//! step did together. So some win with the fewest steps starts in one of these ways, and they are the moves:
//!
//! - Idle digs in one column, and then a step there that is not idle.
//! - Idle digs in two columns, and then a dig from one of them onto a parent in the other.
//! - A card goes from a cell to an empty column.
//!
//! Each time, a move leads nearer to the win, so a search of all that they reach finds it.

use super::outline::{Outline, run_of};
use crate::engine::core::planes::{ByCard, card_of, count, each, highest, lowest, lying_above};
use crate::engine::core::planes::{rank_above, rank_below};
use crate::engine::core::start::Start;
use crate::engine::plan::{Shift, Target};

/// No position has more moves: each card has at most one to its parent, one to an empty column and one to a cell.
pub(super) const MOST_MOVES: usize = 3 * crate::game::card::DECK_SIZE;

/// Visits each move of a settled outline, with the outline after it, which is not yet settled. A move is told by the
/// shift of its last step. There, a shift to a cell stands for a whole run.
#[inline(always)]
pub(super) fn moves(start: &Start, from: Outline, mut visit: impl FnMut(Shift, Outline)) {
    let sight = from.sight(start);
    let free_cells = start.rules.cells() - count(sight.cells);
    let empty_columns = start.rules.columns() - count(sight.heads);
    let starters = if empty_columns > 0 { start.starters } else { 0 };
    let onto_parent = |head| Shift::of(head, Target::on(card_of(rank_above(head))));
    // The heads and the tops that idle digs can reach, each with the cards that those digs put into cells.
    let (mut heads, mut tops) = (0, 0);
    let mut lifts = ByCard::EMPTY;

    for mut head in each(sight.heads) {
        let (mut outline, mut run, mut lifted) = (from, run_of(head, sight.on_parents()), 0);
        loop {
            let cells_left = free_cells - count(lifted);
            for card in each(run & starters & !outline.bases) {
                if count(lying_above(run, card)) < start.rules.longest_run(cells_left, empty_columns - 1) {
                    visit(Shift::of(card, Target::EMPTY_COLUMN), outline.with_base(start, card));
                }
            }
            let uncovered = start.run_beneath[head & outline.stuck];
            outline = outline.without(start, head);
            if rank_above(head) & sight.in_runs & !lifted != 0 {
                if count(run) <= start.rules.longest_run(cells_left, empty_columns) {
                    visit(onto_parent(head), outline);
                }
                break;
            }
            heads |= head;
            lifts[head] = lifted;
            if count(run) > cells_left {
                break;
            }
            lifted |= run;
            let top = lowest(uncovered);
            if top & (sight.next | rank_above(sight.cells | lifted)) != 0 || (top == 0 && empty_columns == 0) {
                visit(Shift::of(head, Target::CELL), outline);
                break;
            } else if top == 0 {
                break;
            }
            tops |= top;
            lifts[top] = lifted;
            (head, run) = (highest(uncovered), uncovered);
        }
    }

    for head in each(heads & rank_below(tops)) {
        let parent = rank_above(head);
        let lifted = lifts[head] | lifts[parent];
        let run = if head & from.hidden == 0 { run_of(head, sight.on_parents()) } else { start.run[head] };
        let fits = |cells_left| count(run) <= start.rules.longest_run(cells_left, empty_columns);
        if lifted & parent == 0 && free_cells.checked_sub(count(lifted)).is_some_and(fits) {
            let hidden = from.hidden & !(lifted | run | start.run[parent]);
            visit(onto_parent(head), Outline { stuck: from.stuck & !lifted, hidden, ..from }.without(start, head));
        }
    }

    for card in each(sight.cells & starters) {
        visit(Shift::of(card, Target::EMPTY_COLUMN), from.with_base(start, card));
    }
}
