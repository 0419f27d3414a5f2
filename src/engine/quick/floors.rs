//! What the scores need to know of each floor, worked out once for a search.

use super::piles::{Floor, Segment};
use super::play::Setting;
use super::surcharges::Surcharges;
use super::weights::{self as table, Weights};
use crate::engine::core::planes::{CLUBS, SLOTS, bit, count, highest_index, lowest_index, lowest_rank};
use crate::engine::core::weights::Feature;

/// Tables by floor, most of them in bytes so that all columns can look them up at once.
pub(super) struct Floors {
    /// The indices of its playable and its highest card, and of the playable card of the floor below.
    pub(super) top: [u8; SLOTS],
    pub(super) head: [u8; SLOTS],
    pub(super) top_below: [u8; SLOTS],
    /// The lowest rank and the number of its cards and all beneath.
    pub(super) lowest_rank: [u8; SLOTS],
    pub(super) height: [u8; SLOTS],
    /// Minus the cost of the stuck card on it, as a signed byte.
    pub(super) negated_cost: [u8; SLOTS],
    /// The cost of the stuck card on it and of all the stuck cards beneath.
    pub(super) total_cost: [i32; SLOTS],
}

impl Floors {
    #[inline(always)]
    pub(super) fn new<const N: usize>(setting: &Setting<N>, weights: &Weights, surcharges: &Surcharges) -> Floors {
        let no_card = [lowest_index(0) as u8; SLOTS];
        let mut floors = Floors {
            top: no_card,
            head: no_card,
            top_below: no_card,
            lowest_rank: [lowest_rank(0) as u8; SLOTS],
            height: [0; SLOTS],
            negated_cost: [0; SLOTS],
            total_cost: [0; SLOTS],
        };
        for floor in setting.layout.floors() {
            let segment = setting.layout.segment(floor);
            let at = floor.index();
            let below = segment.below.index();
            let [of_rank, of_blocks] = cost_features(setting, floor);
            let cost = weights.get(of_rank) + weights.get(of_blocks) + surcharges.of(segment.cover);
            floors.top[at] = lowest_index(segment.cards) as u8;
            floors.head[at] = highest_index(segment.cards) as u8;
            floors.top_below[at] = floors.top[below];
            floors.lowest_rank[at] = lowest_rank(segment.buried) as u8;
            floors.height[at] = count(segment.buried) as u8;
            floors.negated_cost[at] = (-cost).clamp(i8::MIN.into(), i8::MAX.into()) as u8;
            floors.total_cost[at] = floors.total_cost[below] + cost;
        }
        floors
    }
}

/// The weights that tell how much the stuck card on `floor` is in the way.
#[inline(always)]
pub(super) fn cost_features<const N: usize>(setting: &Setting<N>, floor: Floor) -> [Feature; 2] {
    let &Segment { cover, buried, .. } = setting.layout.segment(floor);
    let lower_of_suit = (CLUBS << cover.suit() as usize) & (bit(cover) - 1);
    [
        table::STUCK_RANK.at(lowest_rank(bit(cover)), lowest_rank(buried)),
        table::STUCK_BLOCKS.at(count(lower_of_suit & buried), count(setting.parents(bit(cover)) & buried)),
    ]
}
