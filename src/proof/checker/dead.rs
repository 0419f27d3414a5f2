//! Whether a card can leave a layer from some possible arrangement, whichever that is.

use super::layer::{Layer, Start};
use super::sets::{cards, count, only, within};
use crate::game::{Card, Runs};
use crate::proof::certificate::CardSet;

/// Whether some possible arrangement lets `card`, which is next and not hidden, go home.
pub(super) fn can_go_home(start: &Start, layer: &Layer, card: Card) -> bool {
    let parents = (layer.loose | layer.anchors) & !only(card);
    have_places(start, layer.loose, parents, start.rules.cells(), start.rules.columns() - count(layer.anchors))
}

/// Whether some possible arrangement lets `anchor` go to a cell, a base or a parent. That is so if it has such a
/// place beside the loose cards, while it still counts for its column.
pub(super) fn can_move(start: &Start, layer: &Layer, anchor: Card) -> bool {
    let must_be_free = if start.rules.runs() == Runs::Whole { 0 } else { only(anchor) };
    let parents = (layer.loose | layer.anchors) & !must_be_free;
    let columns = start.rules.columns() - count(layer.anchors);
    have_places(start, layer.loose | only(anchor), parents, start.rules.cells(), columns)
}

/// Whether each of `homeless` can have one of the `parents`, a cell or a column. A card in a cell is no parent.
fn have_places(start: &Start, homeless: CardSet, parents: CardSet, cells: usize, columns: usize) -> bool {
    let left_over = left_over(start, homeless, parents);
    if count(left_over) > cells + columns {
        return false;
    }
    if count(left_over) <= columns && within(left_over, start.starters) {
        return true;
    }
    // Of the highest siblings that are too many for their parents, one goes elsewhere. It matters only whether that
    // one is a parent itself.
    let too_many = homeless & start.siblings(1 << left_over.ilog2());
    [too_many & parents, too_many & !parents].into_iter().filter_map(|kind| cards(kind).next()).any(|card| {
        let others = homeless & !only(card);
        let may_go_to_base = columns > 0 && within(only(card), start.starters);
        (may_go_to_base && have_places(start, others, parents, cells, columns - 1))
            || (cells > 0 && have_places(start, others, parents & !only(card), cells - 1, columns))
    })
}

/// The cards that remain when as many as can be are paired off with `parents`.
fn left_over(start: &Start, mut homeless: CardSet, mut parents: CardSet) -> CardSet {
    while parents != 0 {
        homeless &= !(start.first_siblings(homeless) & start.children(parents));
        parents &= !start.first_siblings(parents);
    }
    homeless
}
