//! The transposition table: which positions are known to be lost or winnable, and which layers to be dead or alive.
//!
//! Keys are exact, so nothing is ever taken for something else.

use rayon::prelude::*;

use crate::engine::core::layer::Layer;
use crate::engine::core::planes::Cards;
use crate::engine::core::position::{Packed, Position};
use crate::engine::core::table::{Key, Table};
use crate::game::card::DECK_SIZE;

/// Whether a position can be won in the game of its level, or a layer with free rearrangement.
///
/// Only `Lost` is proved of a layer. One with ample room may be noted as winnable with no search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fate {
    Lost,
    Winnable,
}

/// A position of the game of some level, packed with that level.
pub(super) type PositionKey = Packed;

#[inline(always)]
pub(super) fn key(level: usize, position: Position) -> PositionKey {
    // Each level names at least one more pair of twins than the one before, so a byte counts them.
    debug_assert!(level <= DECK_SIZE);
    position.packed_with(u64::from(level as u8))
}

/// The positions are split by their hashes into so many partitions, which threads can fill side by side.
const PARTITIONS: usize = 16;
/// Notes of more bytes are freed once they are absorbed, or each explorer would keep room for its largest region.
const LARGEST_KEPT_NOTES: u64 = 1 << 20;

#[derive(Default)]
pub(super) struct TranspositionTable {
    /// Only tidy positions are kept.
    positions: [Table<PositionKey, Fate>; PARTITIONS],
    /// By the stuck cards and the cards at home. The hidden cards follow from the stuck ones.
    layers: Table<[Cards; 2], Fate>,
    /// One position or layer was given both fates, which is a defect.
    pub(super) has_contradiction: bool,
}

#[inline(always)]
fn partition(key: PositionKey) -> usize {
    // A table goes by the low half of the hash.
    (key.hash() >> 32) as usize % PARTITIONS
}

impl TranspositionTable {
    /// An empty table with room for the layers of a usual deal, which spares it its first growths.
    pub(super) fn for_start() -> TranspositionTable {
        const USUAL_LAYERS: usize = 1024;
        let mut table = TranspositionTable::default();
        table.layers.clear_for(USUAL_LAYERS);
        table
    }

    #[inline(always)]
    pub(super) fn position(&self, key: PositionKey) -> Option<Fate> {
        self.positions[partition(key)].get(key)
    }

    #[inline(always)]
    pub(super) fn layer(&self, layer: Layer) -> Option<Fate> {
        self.layers.get([layer.stuck, layer.home])
    }

    #[inline(always)]
    pub(super) fn note_position(&mut self, key: PositionKey, fate: Fate) {
        self.has_contradiction |= contradicts(&mut self.positions[partition(key)], key, fate);
    }

    #[inline(always)]
    pub(super) fn note_layer(&mut self, layer: Layer, fate: Fate) {
        self.has_contradiction |= contradicts(&mut self.layers, [layer.stuck, layer.home], fate);
    }

    /// Moves in all that the `notes` hold, on the current rayon pool.
    pub(super) fn absorb(&mut self, notes: &mut [TranspositionTable]) {
        let absorb_partition = |(number, table): (usize, &mut Table<PositionKey, Fate>)| {
            contradictions(table, notes.iter().map(|notes| &notes.positions[number]))
        };
        let (of_positions, of_layers) = rayon::join(
            || self.positions.par_iter_mut().enumerate().map(absorb_partition).sum::<usize>(),
            || contradictions(&mut self.layers, notes.iter().map(|notes| &notes.layers)),
        );
        self.has_contradiction |= of_positions + of_layers > 0 || notes.iter().any(|notes| notes.has_contradiction);
        notes.par_iter_mut().for_each(TranspositionTable::clear);
    }

    fn clear(&mut self) {
        if self.bytes(0, 0) > LARGEST_KEPT_NOTES {
            *self = TranspositionTable::default();
        }
        self.positions.iter_mut().for_each(Table::clear);
        self.layers.clear();
    }

    /// The memory that it holds once it has so many more positions and layers.
    pub(super) fn bytes(&self, more_positions: usize, more_layers: usize) -> u64 {
        // The hash spreads the positions evenly, so a partition gets its share and at most four standard deviations.
        let share = more_positions / PARTITIONS;
        let share = share + 4 * share.isqrt();
        self.positions.iter().map(|table| table.bytes(share)).sum::<u64>() + self.layers.bytes(more_layers)
    }

    /// The most memory that it holds once it has absorbed the `notes`.
    pub(super) fn bytes_with(&self, notes: &[TranspositionTable]) -> u64 {
        let positions = |number: usize| notes.iter().map(|notes| notes.positions[number].len()).sum();
        let partitions = self.positions.iter().enumerate().map(|(number, table)| table.bytes(positions(number)));
        partitions.sum::<u64>() + self.layers.bytes(notes.iter().map(|notes| notes.layers.len()).sum())
    }
}

/// Notes all the fates of the `others`, and counts the keys that had the other fate.
fn contradictions<'a, K: Key + 'a>(
    table: &mut Table<K, Fate>,
    others: impl Iterator<Item = &'a Table<K, Fate>>,
) -> usize {
    others.flat_map(|other| other.iter()).filter(|&&(key, fate)| contradicts(table, key, fate)).count()
}

/// Notes a fate, and says whether the key had the other one.
#[inline(always)]
fn contradicts<K: Key>(table: &mut Table<K, Fate>, key: K, fate: Fate) -> bool {
    table.insert(key, fate).is_some_and(|earlier| earlier != fate)
}

/// All that one search knows.
pub(super) struct Knowledge<'a> {
    /// Where it writes what it learns.
    pub(super) notes: &'a mut TranspositionTable,
    /// What searches that run side by side all read. A search that runs alone has that table for its notes.
    pub(super) shared: Option<&'a TranspositionTable>,
}

impl Knowledge<'_> {
    #[inline(always)]
    pub(super) fn position(&self, key: PositionKey) -> Option<Fate> {
        self.notes.position(key).or_else(|| self.shared?.position(key))
    }

    #[inline(always)]
    pub(super) fn layer(&self, layer: Layer) -> Option<Fate> {
        self.shared.and_then(|shared| shared.layer(layer)).or_else(|| self.notes.layer(layer))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_position_that_is_both_lost_and_winnable_is_a_contradiction() {
        let key = key(0, Position::default());
        assert_contradictions_are_caught(|notes, fate| notes.note_position(key, fate));
    }

    #[test]
    fn a_layer_that_is_both_dead_and_alive_is_a_contradiction() {
        assert_contradictions_are_caught(|notes, fate| notes.note_layer(Layer::default(), fate));
    }

    fn assert_contradictions_are_caught(note: impl Fn(&mut TranspositionTable, Fate)) {
        let notes = |fates: &[Fate]| {
            let mut notes = TranspositionTable::default();
            fates.iter().for_each(|&fate| note(&mut notes, fate));
            notes
        };
        let contradict = |notes: &mut [TranspositionTable]| {
            let mut table = TranspositionTable::default();
            table.absorb(notes);
            table.has_contradiction
        };
        assert!(!contradict(&mut [notes(&[Fate::Lost, Fate::Lost]), notes(&[Fate::Lost])]));
        assert!(contradict(&mut [notes(&[Fate::Lost, Fate::Winnable])]));
        assert!(contradict(&mut [notes(&[Fate::Lost]), notes(&[Fate::Winnable])]));
    }
}
