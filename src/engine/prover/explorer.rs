//! A depth-first search over [regions](super::region).
//!
//! A region is lost if all its exits are. Exits lead to later layers only, so the search never meets
//! a region that it has not finished with. A finished region is freed; the transposition table keeps
//! just its tidy positions, to which any other is reduced before a look-up.
//!
//! Before a region is flooded, the easier games are asked about it, the easiest first. What is lost
//! there is lost here, and far cheaper to search.

use super::rearrangement::{self};
use super::region::{Flood, Games, OpenExit, Region};
use super::transpositions::{Fate, Knowledge, TranspositionTable, key};
use crate::budget::Limit;
use crate::budget::memory::{Loan, MemoryPool};
use crate::engine::core::cpu::accelerated;
use crate::engine::core::layer::Layer;
use crate::engine::core::position::Position;

/// A finished region's buffers are kept for the next one unless it had more positions than this.
const LARGEST_KEPT: usize = 128;
/// An explorer borrows for so much work at a time, where each position that it floods or notes counts as one.
const STRETCH: usize = 1024;
/// More than a stretch adds to the small regions and to the lists of exits.
const MARGIN: u64 = 256 << 10;

/// What an explorer borrows during a turn, as it and its notes grow.
///
/// It gives nothing back until the turn is over. So whether the explorers of a turn fit in the pool together does not
/// depend on the order in which the threads take them.
pub(super) struct Overdraft<'a> {
    pool: &'a MemoryPool,
    /// The bytes that were borrowed for it before the turn.
    prepaid: u64,
    pub(super) loan: Loan,
    /// The work that may be done before it counts again.
    work_covered: usize,
}

impl Overdraft<'_> {
    pub(super) fn new(pool: &MemoryPool, prepaid: u64) -> Overdraft<'_> {
        Overdraft { pool, prepaid, loan: Loan::default(), work_covered: STRETCH }
    }
}

/// One depth-first search. Explorers differ only in the order in which they try exits.
pub(super) struct Explorer {
    number: u64,
    stack: Vec<Region>,
    /// Finished regions, whose buffers are used again.
    spare: Vec<Region>,
    pub(super) positions: u64,
}

impl Explorer {
    pub(super) fn new(number: u64) -> Explorer {
        Explorer { number, stack: Vec::new(), spare: Vec::new(), positions: 0 }
    }

    /// Frees all that the explorer holds.
    pub(super) fn release(&mut self) {
        *self = Explorer { positions: self.positions, ..Explorer::new(self.number) };
    }

    /// The memory that it holds between turns.
    pub(super) fn bytes_at_rest(&self) -> u64 {
        self.regions().map(|region| region.bytes(0)).sum()
    }

    /// The most memory that it and its `notes` hold in the first stretch of a turn of `quota` positions.
    pub(super) fn bytes_to_begin(&self, notes: &TranspositionTable, quota: u64) -> u64 {
        self.bytes_after(notes, STRETCH, STRETCH, quota)
    }

    /// The same after so many positions are `flooded` and `noted`. One step can spend all the `quota` on layers.
    fn bytes_after(&self, notes: &TranspositionTable, flooded: usize, noted: usize, quota: u64) -> u64 {
        let regions: u64 = self.regions().map(|region| region.bytes(flooded)).sum();
        regions + notes.bytes(noted, rearrangement::most_noted(quota)) + MARGIN
    }

    fn regions(&self) -> impl Iterator<Item = &Region> {
        self.stack.iter().chain(&self.spare)
    }

    /// Sees that there is memory for a step in which so many positions are `flooded` and `noted`.
    #[inline(always)]
    fn afford(
        &self,
        overdraft: &mut Overdraft,
        notes: &TranspositionTable,
        [flooded, noted]: [usize; 2],
        until: u64,
    ) -> Result<(), Limit> {
        if let Some(left) = overdraft.work_covered.checked_sub(flooded + noted) {
            overdraft.work_covered = left;
            return Ok(());
        }
        overdraft.work_covered = STRETCH;
        let bytes = self.bytes_after(notes, flooded + STRETCH, noted + STRETCH, until.saturating_sub(self.positions));
        overdraft.loan.raise(overdraft.pool, bytes.saturating_sub(overdraft.prepaid))
    }

    /// Whether this explorer is busy flooding a large region that one of `others` has open too.
    pub(super) fn repeats(&self, others: &[Explorer], large_flood: usize) -> bool {
        let flooding = self.stack.iter().rfind(|region| region.waiting() >= large_flood);
        flooding.is_some_and(|own| others.iter().flat_map(|other| &other.stack).any(|region| region.includes(own)))
    }

    /// Searches the most precise game for about `quota` positions, or until its start has a fate.
    pub(super) fn run(
        &mut self,
        games: Games,
        mut knowledge: Knowledge,
        overdraft: &mut Overdraft,
        quota: u64,
        flooded_at_once: usize,
    ) -> Result<(), Limit> {
        accelerated(
            #[inline(always)]
            || self.search(games, &mut knowledge, overdraft, self.positions + quota, flooded_at_once),
        )
    }

    #[inline(always)]
    fn search(
        &mut self,
        games: Games,
        knowledge: &mut Knowledge,
        overdraft: &mut Overdraft,
        until: u64,
        flooded_at_once: usize,
    ) -> Result<(), Limit> {
        let decided_elsewhere = self.stack.iter().position(|region| knowledge.position(region.key(0)).is_some());
        self.stack.truncate(decided_elsewhere.unwrap_or(self.stack.len()));
        if self.stack.is_empty() {
            let (level, layer, tidy) = games.root();
            self.open(level, layer, tidy);
        }
        while self.positions < until
            && let Some(top) = self.stack.len().checked_sub(1)
        {
            let fate = if !self.stack[top].open_exits().is_empty() {
                self.try_exit(games, knowledge, until)
            } else if self.stack[top].waiting() > 0 {
                self.afford(overdraft, knowledge.notes, [self.stack[top].next_wave() + flooded_at_once, 0], until)?;
                let region = &mut self.stack[top];
                let flood = Flood { games, knowledge, explorer: self.number, at_once: flooded_at_once };
                let flooded = region.flood(flood, (until - self.positions) as usize);
                // Most regions end long before they have used what was set aside.
                overdraft.work_covered += flooded_at_once.saturating_sub(flooded);
                self.positions += flooded as u64;
                region.has_winning_exit().then_some(Fate::Winnable)
            } else {
                Some(Fate::Lost)
            };
            if let Some(fate) = fate {
                self.afford(overdraft, knowledge.notes, [0, self.stack[top].tidy_count()], until)?;
                self.close(knowledge, fate);
            }
        }
        Ok(())
    }

    /// Finds the fate of the last exit of the current region, or opens the region on which that fate depends.
    /// Gives the fate of the current region if that follows.
    #[inline(always)]
    fn try_exit(&mut self, games: Games, knowledge: &mut Knowledge, until: u64) -> Option<Fate> {
        let region = self.stack.last_mut()?;
        let level = region.level;
        let exit = region.open_exits().last_mut()?;
        let OpenExit { layer, position, .. } = *exit;
        let mut fate = knowledge.position(key(level, position));
        if fate.is_none()
            && rearrangement::fate(games.problem, knowledge, layer, &mut self.positions, until)? == Fate::Lost
        {
            fate = Some(Fate::Lost);
        }
        while fate.is_none() {
            let easier = usize::from(exit.winnable_below);
            let tidy = if easier == level { position } else { games.at(easier, layer).tidied(position) };
            match knowledge.position(key(easier, tidy)) {
                Some(Fate::Lost) => fate = Some(Fate::Lost),
                Some(Fate::Winnable) => exit.winnable_below += 1,
                None => {
                    self.open(easier, layer, tidy);
                    return None;
                }
            }
        }
        region.open_exits().pop();
        fate.filter(|&fate| fate == Fate::Winnable)
    }

    #[inline(always)]
    fn open(&mut self, level: usize, layer: Layer, tidy: Position) {
        self.stack.push(Region::new(level, layer, tidy, self.spare.pop().unwrap_or_default()));
    }

    /// Ends the current region, and notes the fate of its tidy positions.
    #[inline(always)]
    fn close(&mut self, knowledge: &mut Knowledge, fate: Fate) {
        let Some(region) = self.stack.pop() else { return };
        for tidy in region.tidy_keys() {
            knowledge.notes.note_position(tidy, fate);
        }
        if region.len() <= LARGEST_KEPT {
            self.spare.push(region);
        }
    }
}
