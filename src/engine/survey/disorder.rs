//! How far a position seems from a win. It only orders the survey.

use super::outline::Outline;
use crate::engine::core::planes::{CLUBS, Cards, count, each, rank_below, up_to_rank};
use crate::engine::core::start::Start;

// The weights are round numbers, from trials on the training deals of Baker's Game and Seahaven.
const CARD_NOT_HOME: usize = 3;
const HIDDEN_CARD: usize = 4;
const STUCK_CARD: usize = 9;
/// A stuck card that lies above a lower card of its suit, and so must move.
const BLOCKER: usize = 7;
const CARD_ABOVE_NEXT_CARD: usize = 6;
const CARD_IN_CELL: usize = 19;
const NO_FREE_CELL: usize = 17;
const ANCHOR_WITH_PARENT: usize = 8;
const ANCHOR_WITHOUT_PARENT: usize = 13;
const HIGH_BASE: usize = 10;
const LOW_BASE: usize = 16;
/// A base is low if it is one of these.
const LOW: Cards = up_to_rank(10);
/// The first few cards on an anchor, and what each of them adds if that is a blocker. A long run may never move again.
const CARD_ON_ANCHOR: usize = 10;
const CARDS_ON_BLOCKER: [usize; 4] = [0, 13, 12, 40];

/// The stuck cards of the start that lie above a lower card of their suit.
pub(super) fn blockers(start: &Start) -> Cards {
    each(start.position.fixed()).map(|card| card & start.blockers[card]).sum()
}

#[inline(always)]
pub(super) fn disorder(start: &Start, blockers: Cards, outline: Outline) -> usize {
    let Outline { stuck, bases, hidden } = outline;
    let sight = outline.sight(start);
    let anchors = stuck & !hidden;
    let fitting = rank_below(sight.in_runs);
    let mut sum = CARD_NOT_HOME * count(sight.left)
        + HIDDEN_CARD * count(hidden)
        + STUCK_CARD * count(stuck)
        + BLOCKER * count(stuck & blockers)
        + CARD_IN_CELL * count(sight.cells)
        + NO_FREE_CELL * usize::from(count(sight.cells) == start.rules.cells())
        + ANCHOR_WITH_PARENT * count(anchors & fitting)
        + ANCHOR_WITHOUT_PARENT * count(anchors & !fitting)
        + HIGH_BASE * count(bases & !hidden & !LOW)
        + LOW_BASE * count(bases & !hidden & LOW);
    for suit in 0..4 {
        sum += CARD_ABOVE_NEXT_CARD * count(start.above[sight.next & CLUBS << suit] & (hidden | stuck));
    }
    let (mut on_anchors, mut on_blockers) = (anchors, anchors & blockers);
    for weight in CARDS_ON_BLOCKER {
        on_anchors = rank_below(on_anchors) & sight.on_parents();
        on_blockers = rank_below(on_blockers) & on_anchors;
        sum += CARD_ON_ANCHOR * count(on_anchors) + weight * count(on_blockers);
    }
    sum
}
