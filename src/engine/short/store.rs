//! The transposition table and the open list of a sweep. Both are split by the hashes of the positions into
//! partitions, which threads fill side by side.

use std::ops::{Index, IndexMut};

use super::position::Position;
use crate::budget::memory::bytes_of;

/// Where a position is stored.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(C, packed)]
pub(super) struct Address {
    pub(super) partition: u8,
    pub(super) index: u32,
}

/// A position, and how it was reached.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) position: Position,
    pub(super) before: Address,
    pub(super) detours: u16,
}

/// A node on its way to a partition.
#[derive(Clone, Copy)]
pub(super) struct Arrival {
    pub(super) node: Node,
    /// The bits of its hash that did not choose the partition.
    pub(super) tag: u32,
    /// The tier in which it is to be expanded.
    pub(super) tier: u16,
    /// Within a tier, a lower number is more promising.
    pub(super) priority: u16,
}

/// An entry of the open list: a node that is yet to be expanded.
#[derive(Clone, Copy)]
pub(super) struct Ticket {
    pub(super) priority: u16,
    /// The detours that reached the node. The ticket lapses once the node has been reached with fewer.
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

/// A list in pages of one size. A single buffer that doubles would leave holes in the heap, and the memory limit
/// could not count those.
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
pub(super) struct Partition {
    pub(super) nodes: Nodes,
    slots: Vec<Slot>,
    /// The tickets of each tier, the next one last.
    tiers: Vec<Vec<Ticket>>,
}

impl Partition {
    /// Stores each node, unless as few detours have reached its position before.
    pub(super) fn add<'a>(&mut self, arrivals: impl Iterator<Item = &'a Arrival> + Clone) {
        self.make_room(arrivals.clone().count());
        let mask = self.slots.len() - 1;
        self.prefetch(arrivals.clone());
        for &Arrival { node, tag, tier, priority } in arrivals {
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
            let ticket = Ticket { priority, detours: node.detours, index: self.slots[place].number - 1 };
            self.tickets(tier).push(ticket);
        }
    }

    /// Reads the slot and the node that each arrival will most likely need. Nothing waits for these loads, so their
    /// cache misses overlap.
    #[inline(always)]
    fn prefetch<'a>(&self, arrivals: impl Iterator<Item = &'a Arrival>) {
        if self.nodes.len == 0 {
            return;
        }
        let mask = self.slots.len() - 1;
        let likely_node = |arrival: &Arrival| {
            let slot = self.slots[arrival.tag as usize & mask];
            &self.nodes[if slot.tag == arrival.tag { slot.number.saturating_sub(1) } else { 0 }]
        };
        std::hint::black_box(arrivals.map(likely_node).fold(0, |any, node| any | node.detours));
    }

    /// The size that keeps the table at most three quarters full with `more` nodes.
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
    pub(super) fn tickets(&mut self, tier: u16) -> &mut Vec<Ticket> {
        if self.tiers.len() <= tier.into() {
            self.tiers.resize(usize::from(tier) + 1, Vec::new());
        }
        &mut self.tiers[usize::from(tier)]
    }

    /// Moves on to `tier`: frees the tier before it, and drops its lapsed tickets.
    pub(super) fn enter(&mut self, tier: u16) {
        *self.tickets(tier - 1) = Vec::new();
        let mut tickets = std::mem::take(self.tickets(tier));
        tickets.retain(|ticket| self.nodes[ticket.index].detours == ticket.detours);
        *self.tickets(tier) = tickets;
    }

    /// Whether any ticket is left, in whatever tier.
    pub(super) fn has_tickets(&self) -> bool {
        self.tiers.iter().any(|tickets| !tickets.is_empty())
    }

    /// What it holds once it has `more` nodes. Partitions grow one at a time, so an old buffer is not counted.
    pub(super) fn bytes(&self, more: usize) -> u64 {
        let tickets: usize = self.tiers.iter().map(Vec::capacity).sum();
        bytes_of::<Node>((self.nodes.len + more).next_multiple_of(Nodes::PAGE))
            + bytes_of::<Slot>(self.slots_for(more))
            + bytes_of::<Ticket>(tickets + more)
    }
}
