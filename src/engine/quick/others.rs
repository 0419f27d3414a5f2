//! The moves that are no digs. They are seldom good, so they wait as one entry until that is taken.

use super::guide::{Guide, Scope};
use super::piles::Piles;
use super::play::{QueuedMove, Route, Setting, Way};
use super::view::Overview;
use super::weights::{self as table, Weights};
use crate::engine::core::planes::{Cards, count, each, lowest, lowest_index, lowest_rank, lying_above};
use crate::engine::core::weights::Feature;

/// The cards that might make each of four kinds of move: home from within a run, from a parent over to its twin,
/// home from a cell, and from a cell to an empty column.
#[inline(always)]
fn candidates<const N: usize>(setting: &Setting<N>, piles: &Piles<N>, overview: &Overview) -> [Cards; 4] {
    let on_parents = overview.in_runs & !piles.heads;
    let starters = std::hint::select_unpredictable(overview.empty_columns > 0, setting.starters(), 0);
    [
        on_parents & overview.next,
        on_parents & overview.fitting & !piles.aside,
        piles.cells & overview.next,
        piles.cells & starters,
    ]
    .map(|cards| cards & !piles.unaffected)
}

/// The cards that gain no move from the last one, which put a card aside along this `route` and led to no tidying.
///
/// Half of all positions come from such moves, and most of their moves lead to what the position before has reached too.
/// A card can nearly always be put aside as well after a move that does not need it, so only that order is tried.
#[inline(always)]
pub(super) fn unaffected<const N: usize>(setting: &Setting<N>, piles: &Piles<N>, route: Route) -> Cards {
    let changed = piles.runs[usize::from(route.to) % N];
    if let Some(source) = piles.runs.get(usize::from(route.from)) {
        return !(changed | source);
    }
    // The card has left a cell for an empty column. A run may go onto it, or may need all the cells.
    let (children, free_cells) = (setting.children(piles.aside), setting.free_cells(piles));
    let if_helped = |&run: &Cards| if run & children != 0 || count(run) == free_cells { run } else { 0 };
    !(changed | piles.runs.iter().map(if_helped).sum::<Cards>())
}

/// A bit for each kind of move that may be on offer.
#[inline(always)]
pub(super) fn kinds<const N: usize>(setting: &Setting<N>, piles: &Piles<N>, overview: &Overview) -> usize {
    candidates(setting, piles, overview).into_iter().fold(0, |kinds, cards| 2 * kinds + usize::from(cards != 0))
}

/// Queues the moves of the position `node`, which has this `score`.
#[inline(always)]
pub(super) fn queue<const N: usize>(
    guide: &mut impl Guide,
    weights: &Weights,
    setting: &Setting<N>,
    piles: &Piles<N>,
    node: u16,
    score: i32,
) {
    let overview = Overview::new(setting, piles);
    let [home_from_runs, to_twins, home_from_cells, to_empty] = candidates(setting, piles, &overview);
    let mut push = |way: Way, card: Cards, feature: Feature| {
        let at = lowest_index(card);
        guide.trace(node, [(Scope::Move(way, at), feature)]);
        guide.push(score + weights.get(feature), QueuedMove { node, way, at: at as u8 });
    };
    // How many ranks a card is ahead of the lowest card that a foundation needs.
    let lead = |card: Cards| lowest_rank(card) - lowest_rank(overview.next);
    let any = |cards: Cards| usize::from(cards != 0);
    for card in each(home_from_runs | to_twins) {
        let run = piles.runs[piles.column_within(card)];
        let on_it = count(lying_above(run, card));
        if card & home_from_runs != 0 && on_it <= overview.free_cells + overview.parking {
            push(Way::CardHome, card, table::CARD_HOME.at(lead(card), 1 + on_it));
        }
        if card & to_twins != 0 && on_it < overview.longest_run {
            let staying = run & !(card | lying_above(run, card));
            let opens = any(lowest(staying) & overview.next) + 2 * any(piles.stuck & staying);
            push(Way::CardAside, card, table::SPLIT.at(opens, count(staying) - 1));
        }
    }
    for card in each(home_from_cells) {
        push(Way::CardHome, card, table::CARD_HOME.at(lead(card), 0));
    }
    for card in each(to_empty) {
        let takes = setting.children(card);
        let would_take =
            any(takes & piles.heads & piles.stuck) + 2 * any(takes & (piles.cells | (piles.heads & !piles.stuck)));
        push(Way::CardAside, card, table::CELL_TO_COLUMN.at(lowest_rank(card), would_take));
    }
}
