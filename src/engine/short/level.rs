//! The positions that so many detours reach, split by their hashes into shards that threads fill side by side.

use hashbrown::HashTable;

use super::game::Child;
use super::position::Position;
use crate::engine::plan::Shift;

/// Where a position is within its level.
#[derive(Clone, Copy, Default)]
pub(super) struct Address {
    pub(super) shard: u8,
    pub(super) index: u32,
}

/// How a position was reached. After a move home, the position before is in the same level.
#[derive(Clone, Copy)]
pub(super) struct Link {
    shard: u8,
    index: u32,
    /// None for the start.
    pub(super) shift: Option<Shift>,
}

impl Link {
    #[inline(always)]
    pub(super) fn new(Address { shard, index }: Address, shift: Option<Shift>) -> Link {
        Link { shard, index, shift }
    }

    pub(super) fn before(self) -> Address {
        Address { shard: self.shard, index: self.index }
    }
}

/// A position on its way to its shard.
#[derive(Clone, Copy)]
pub(super) struct Arrival {
    pub(super) position: Position,
    pub(super) link: Link,
    pub(super) guess: u16,
}

impl Arrival {
    #[inline(always)]
    pub(super) fn new(before: Address, Child { position, shift, guess }: Child) -> Arrival {
        Arrival { position, link: Link::new(before, Some(shift)), guess }
    }
}

#[derive(Default)]
pub(super) struct Shard {
    pub(super) positions: Vec<Position>,
    pub(super) links: Vec<Link>,
    pub(super) guesses: Vec<u16>,
    /// The index of each position.
    indices: HashTable<u32>,
    /// How many of the positions have had their moves made.
    pub(super) expanded: usize,
}

impl Shard {
    #[inline(always)]
    pub(super) fn add(&mut self, Arrival { position, link, guess }: Arrival) {
        let stored = |&index: &u32| self.positions[index as usize];
        let entry =
            self.indices.entry(position.hash(), |index| stored(index) == position, |index| stored(index).hash());
        if let hashbrown::hash_table::Entry::Vacant(entry) = entry {
            entry.insert(self.positions.len() as u32);
            self.positions.push(position);
            self.links.push(link);
            self.guesses.push(guess);
        }
    }

    /// Keeps the positions whose guesses are `wanted`. No link may point into this level yet.
    pub(super) fn retain(&mut self, mut wanted: impl FnMut(u16) -> bool) {
        let all = std::mem::take(self);
        for ((position, link), guess) in all.positions.into_iter().zip(all.links).zip(all.guesses) {
            if wanted(guess) {
                self.add(Arrival { position, link, guess });
            }
        }
    }

    /// What it holds once it has `more` positions. Shards grow one at a time, so an old buffer is not counted.
    pub(super) fn bytes(&self, more: usize) -> usize {
        let room = |capacity: usize| {
            if self.positions.len() + more <= capacity {
                capacity
            } else {
                2 * capacity.max(self.positions.len() + more)
            }
        };
        room(self.positions.capacity()) * (size_of::<Position>() + size_of::<Link>() + size_of::<u16>())
            + room(self.indices.capacity()) * 6
    }
}
