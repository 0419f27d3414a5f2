//! A depth-first search over [regions](super::region).
//!
//! A region is lost if all its exits are. Exits lead to later layers only, so the search never meets
//! a region that it has not finished with. A finished region is freed; the transposition table keeps
//! just its tidy positions, to which any other is reduced before a look-up.
//!
//! Before a region is flooded, the easier games are asked about it, the easiest first. What is lost
//! there is lost here, and far cheaper to search.

use super::rearrangement;
use super::region::{Flood, Games, OpenExit, Region};
use super::transpositions::{Fate, Knowledge, key};
use crate::budget::Limit;
use crate::budget::memory::{Loan, MemoryPool};
use crate::engine::core::cpu::accelerated;
use crate::engine::core::layer::Layer;
use crate::engine::core::position::Position;

/// A finished region's buffers are kept for the next one unless it had more positions than this, which was found by
/// trial. With one cell, that saves 3% of the instructions.
const LARGEST_KEPT: usize = 128;
/// An explorer borrows for so much work at a time, where each position that it floods or notes counts as one.
const STRETCH: usize = 1024;
/// More than a stretch adds to the small regions and to the lists of exits.
const MARGIN: u64 = 256 << 10;

/// One depth-first search. Explorers differ only in the order in which they try exits.
#[derive(Default)]
pub(super) struct Explorer {
    stack: Vec<Region>,
    /// Finished regions, whose buffers are used again.
    spare: Vec<Region>,
}

impl Explorer {
    /// The memory that it holds once so many more positions have been `flooded`.
    pub(super) fn bytes(&self, flooded: usize) -> u64 {
        self.stack.iter().chain(&self.spare).map(|region| region.bytes(flooded)).sum()
    }

    /// Whether this explorer is busy flooding a large region that one of `others` has open too.
    pub(super) fn repeats(&self, others: &[Explorer], large_flood: usize) -> bool {
        let flooding = self.stack.iter().rfind(|region| region.waiting() >= large_flood);
        flooding.is_some_and(|own| others.iter().flat_map(|other| &other.stack).any(|region| region.includes(own)))
    }

    #[inline(always)]
    fn open(&mut self, level: usize, layer: Layer, tidy: Position) {
        debug_assert!(self.stack.iter().all(|region| region.key(0) != key(level, tidy)));
        self.stack.push(Region::new(level, layer, tidy, self.spare.pop().unwrap_or_default()));
    }
}

/// What all explorers are to do in one turn.
#[derive(Clone, Copy)]
pub(super) struct Orders<'a> {
    pub(super) games: Games<'a>,
    pub(super) pool: &'a MemoryPool,
    /// The positions that each may spend.
    pub(super) quota: u64,
    pub(super) flooded_at_once: usize,
}

/// One turn of one explorer.
///
/// It borrows as the explorer and its notes grow, and gives nothing back until it is over. So whether the turns of a team
/// fit in the pool together does not depend on the order in which the threads take them.
pub(super) struct Turn<'a> {
    orders: Orders<'a>,
    /// The explorer's place in its team.
    number: usize,
    explorer: &'a mut Explorer,
    knowledge: Knowledge<'a>,
    pub(super) positions: u64,
    /// The bytes that the team has borrowed for it.
    prepaid: u64,
    /// The work that may be done before it counts its memory again.
    work_covered: usize,
    pub(super) loan: Loan,
}

impl<'a> Turn<'a> {
    pub(super) fn new(orders: Orders<'a>, number: usize, explorer: &'a mut Explorer, knowledge: Knowledge<'a>) -> Self {
        Turn { orders, number, explorer, knowledge, positions: 0, prepaid: 0, work_covered: 0, loan: Loan::default() }
    }

    /// Gives the bytes that its first stretch may add, which the caller is to borrow.
    pub(super) fn prepay(&mut self) -> u64 {
        self.prepaid = self.begin_stretch(0, 0);
        self.prepaid - self.explorer.bytes(0) - self.knowledge.notes.bytes(0, 0)
    }

    /// Gives the most that the explorer and its notes hold until a stretch after so many positions are `flooded` and
    /// `noted`. One step can spend all that is left of the quota on layers.
    fn begin_stretch(&mut self, flooded: usize, noted: usize) -> u64 {
        self.work_covered = STRETCH;
        let layers = rearrangement::most_noted(self.orders.quota.saturating_sub(self.positions));
        self.explorer.bytes(flooded + STRETCH) + self.knowledge.notes.bytes(noted + STRETCH, layers) + MARGIN
    }

    /// Sees that there is memory for a step in which so many positions are `flooded` and `noted`.
    #[inline(always)]
    fn afford(&mut self, flooded: usize, noted: usize) -> Result<(), Limit> {
        if let Some(left) = self.work_covered.checked_sub(flooded + noted) {
            self.work_covered = left;
            return Ok(());
        }
        let bytes = self.begin_stretch(flooded, noted);
        self.loan.raise(self.orders.pool, bytes.saturating_sub(self.prepaid))
    }

    /// Searches the most precise game until the quota is spent, or its start has a fate.
    pub(super) fn run(&mut self) -> Result<(), Limit> {
        let stack = &mut self.explorer.stack;
        let decided_elsewhere = stack.iter().position(|region| self.knowledge.position(region.key(0)).is_some());
        stack.truncate(decided_elsewhere.unwrap_or(stack.len()));
        if stack.is_empty() {
            let (level, layer, tidy) = self.orders.games.root();
            self.explorer.open(level, layer, tidy);
        }
        accelerated!({
            while self.positions < self.orders.quota
                && let Some(region) = self.explorer.stack.last()
            {
                let fate = if !region.found.exits.is_empty() {
                    self.try_exit()
                } else if region.waiting() > 0 {
                    self.afford(region.next_wave() + self.orders.flooded_at_once, 0)?;
                    self.flood()
                } else {
                    Some(Fate::Lost)
                };
                if let Some(fate) = fate {
                    self.close(fate)?;
                }
            }
            Ok(())
        })
    }

    /// Floods some more of the current region, and gives its fate if that follows.
    #[inline(always)]
    fn flood(&mut self) -> Option<Fate> {
        let Orders { games, quota, flooded_at_once: at_once, .. } = self.orders;
        let region = self.explorer.stack.last_mut()?;
        let flood = Flood { games, knowledge: &self.knowledge, explorer: self.number as u64, at_once };
        let flooded = region.flood(flood, (quota - self.positions) as usize);
        // Most regions end long before they have used what was set aside.
        self.work_covered += at_once.saturating_sub(flooded);
        self.positions += flooded as u64;
        region.found.has_winning_exit.then_some(Fate::Winnable)
    }

    /// Finds the fate of the last exit of the current region, or opens the region on which that fate depends.
    /// Gives the fate of the current region if that follows.
    #[inline(always)]
    fn try_exit(&mut self) -> Option<Fate> {
        let Turn { orders: Orders { games, quota, .. }, explorer, knowledge, positions, .. } = self;
        let region = explorer.stack.last_mut()?;
        let level = region.level;
        let exit = region.found.exits.last_mut()?;
        let OpenExit { layer, position, .. } = *exit;
        let mut fate = knowledge.position(key(level, position));
        if fate.is_none() && rearrangement::fate(games.problem, knowledge, layer, positions, *quota)? == Fate::Lost {
            fate = Some(Fate::Lost);
        }
        while fate.is_none() {
            let easier = usize::from(exit.winnable_below);
            let tidy = if easier == level { position } else { games.at(easier, layer).tidied(position) };
            match knowledge.position(key(easier, tidy)) {
                Some(Fate::Lost) => fate = Some(Fate::Lost),
                Some(Fate::Winnable) => exit.winnable_below += 1,
                None => {
                    explorer.open(easier, layer, tidy);
                    return None;
                }
            }
        }
        region.found.exits.pop();
        fate.filter(|&fate| fate == Fate::Winnable)
    }

    /// Ends the current region, and notes the fate of its tidy positions.
    #[inline(always)]
    fn close(&mut self, fate: Fate) -> Result<(), Limit> {
        self.afford(0, self.explorer.stack.last().map_or(0, |region| region.found.tidy.len()))?;
        if let Some(region) = self.explorer.stack.pop() {
            for &place in region.found.tidy.iter() {
                self.knowledge.notes.note_position(region.key(place), fate);
            }
            if region.reached.len() <= LARGEST_KEPT {
                self.explorer.spare.push(region);
            }
        }
        Ok(())
    }
}
