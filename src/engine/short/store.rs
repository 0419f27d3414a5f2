//! The positions that a sweep has reached, split by their hashes into shards that threads fill side by side.

use std::ops::{Index, IndexMut};

use super::position::Position;
use crate::budget::memory::bytes_of;

/// Where a position is stored.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(C, packed)]
pub(super) struct Address {
    pub(super) shard: u8,
    pub(super) index: u32,
}

/// A position, and how it was reached.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) position: Position,
    pub(super) before: Address,
    pub(super) detours: u16,
}

/// A node on its way to a shard.
#[derive(Clone, Copy)]
pub(super) struct Arrival {
    pub(super) node: Node,
    /// The bits of its hash that did not choose the shard.
    pub(super) tag: u32,
    /// When its steps are to be made, and how early in that stage.
    pub(super) stage: u16,
    pub(super) rank: u16,
}

/// A node whose steps are yet to be made.
#[derive(Clone, Copy)]
pub(super) struct Ticket {
    pub(super) rank: u16,
    /// The ticket lapses once the node has been reached with fewer.
    pub(super) detours: u16,
    pub(super) index: u32,
}

/// An entry of the table, which is open-addressed by tag. A tag only spares comparisons of whole positions.
#[derive(Clone, Copy, Default)]
struct Slot {
    tag: u32,
    /// One more than the index of the node; zero in an empty slot.
    number: u32,
}

/// A list in pages of one size. One buffer that doubles would leave holes in the heap, which no loan covers.
#[derive(Default)]
pub(super) struct Nodes {
    pages: Vec<Vec<Node>>,
    len: usize,
}

impl Nodes {
    const PAGE: usize = 1024;

    fn push(&mut self, node: Node) {
        if self.len.is_multiple_of(Nodes::PAGE) {
            self.pages.push(Vec::with_capacity(Nodes::PAGE));
        }
        self.pages[self.len / Nodes::PAGE].push(node);
        self.len += 1;
    }
}

impl Index<u32> for Nodes {
    type Output = Node;

    #[inline(always)]
    fn index(&self, index: u32) -> &Node {
        &self.pages[index as usize / Nodes::PAGE][index as usize % Nodes::PAGE]
    }
}

impl IndexMut<u32> for Nodes {
    #[inline(always)]
    fn index_mut(&mut self, index: u32) -> &mut Node {
        &mut self.pages[index as usize / Nodes::PAGE][index as usize % Nodes::PAGE]
    }
}

#[derive(Default)]
pub(super) struct Shard {
    pub(super) nodes: Nodes,
    slots: Vec<Slot>,
    /// The tickets of each stage, the next one last.
    stages: Vec<Vec<Ticket>>,
}

impl Shard {
    /// Stores each node, unless as few detours have reached its position before.
    pub(super) fn add<'a>(&mut self, arrivals: impl Iterator<Item = &'a Arrival> + Clone) {
        self.make_room(arrivals.clone().count());
        let mask = self.slots.len() - 1;
        // Loads that nothing waits for overlap, so this brings slots and nodes into the cache many at a time.
        let likely_node = |next: &Arrival| {
            let slot = self.slots[next.tag as usize & mask];
            (self.nodes.len > 0)
                .then(|| &self.nodes[if slot.tag == next.tag { slot.number.saturating_sub(1) } else { 0 }])
        };
        std::hint::black_box(arrivals.clone().filter_map(likely_node).fold(0, |any, node| any | node.detours));
        for &Arrival { node, tag, stage, rank } in arrivals {
            let mut place = tag as usize & mask;
            let holds_another = |slot: Slot| {
                slot.number != 0 && (slot.tag != tag || self.nodes[slot.number - 1].position != node.position)
            };
            while holds_another(self.slots[place]) {
                place = (place + 1) & mask;
            }
            match self.slots[place].number.checked_sub(1).map(|index| &mut self.nodes[index]) {
                Some(known) if known.detours <= node.detours => continue,
                Some(known) => *known = node,
                None => {
                    self.nodes.push(node);
                    self.slots[place] = Slot { tag, number: self.nodes.len as u32 };
                }
            }
            let ticket = Ticket { rank, detours: node.detours, index: self.slots[place].number - 1 };
            self.tickets(stage).push(ticket);
        }
    }

    fn slots_for(&self, more: usize) -> usize {
        ((self.nodes.len + more) * 4 / 3 + 1).next_power_of_two().max(self.slots.len())
    }

    fn make_room(&mut self, more: usize) {
        let size = self.slots_for(more);
        if size > self.slots.len() {
            let old = std::mem::replace(&mut self.slots, vec![Slot::default(); size]);
            for slot in old.into_iter().filter(|slot| slot.number != 0) {
                let mut place = slot.tag as usize & (size - 1);
                while self.slots[place].number != 0 {
                    place = (place + 1) & (size - 1);
                }
                self.slots[place] = slot;
            }
        }
    }

    #[inline(always)]
    pub(super) fn tickets(&mut self, stage: u16) -> &mut Vec<Ticket> {
        if self.stages.len() <= stage.into() {
            self.stages.resize(usize::from(stage) + 1, Vec::new());
        }
        &mut self.stages[usize::from(stage)]
    }

    /// Moves on to `stage`, less its lapsed tickets. Says whether any ticket is left, in whatever stage.
    pub(super) fn enter(&mut self, stage: u16) -> bool {
        *self.tickets(stage - 1) = Vec::new();
        let mut tickets = std::mem::take(self.tickets(stage));
        tickets.retain(|ticket| self.nodes[ticket.index].detours == ticket.detours);
        *self.tickets(stage) = tickets;
        self.stages.iter().any(|tickets| !tickets.is_empty())
    }

    /// What it holds once it has `more` nodes. Shards grow one at a time, so an old buffer is not counted.
    pub(super) fn bytes(&self, more: usize) -> u64 {
        let tickets: usize = self.stages.iter().map(Vec::capacity).sum();
        bytes_of::<Node>((self.nodes.len + more).next_multiple_of(Nodes::PAGE))
            + bytes_of::<Slot>(self.slots_for(more))
            + bytes_of::<Ticket>(tickets + more)
    }
}
