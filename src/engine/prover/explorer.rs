//! A depth-first search over [regions](super::region).
//!
//! A region is lost if all its exits are. Exits lead to later layers only, so the search never meets
//! a region that it has not finished with. A finished region is freed; the transposition table keeps
//! just its tidy arrangements, to which any other is reduced before a look-up.
//!
//! Before a region is flooded, the easier games are asked about it, the easiest first. What is lost
//! there is lost here, and far cheaper to search.

use super::arrangement::Arrangement;
use super::layer::Layer;
use super::rearrangement;
use super::region::{Flood, Games, OpenExit, Region};
use super::transpositions::{Fate, Knowledge, PositionKey};
use crate::engine::cpu::accelerated;

/// A finished region's buffers are kept for the next one unless it had more arrangements than this.
const LARGEST_KEPT: usize = 128;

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

    /// The most memory that it holds during a turn of `quota` positions.
    pub(super) fn bytes(&self, quota: usize) -> u64 {
        /// More than a position adds to the small regions, on average.
        const BYTES_A_POSITION: u64 = 64;
        let regions = self.stack.iter().chain(&self.spare);
        regions.map(|region| region.bytes(quota)).sum::<u64>() + quota as u64 * BYTES_A_POSITION
    }

    /// The most positions whose fates it notes during a turn of `quota` positions.
    pub(super) fn most_notes(&self, quota: usize) -> usize {
        quota + self.stack.iter().map(|region| region.tidy_keys().len()).sum::<usize>()
    }

    /// Whether this explorer is busy flooding a large region that one of `others` has open too.
    pub(super) fn repeats(&self, others: &[Explorer], large_flood: usize) -> bool {
        let flooding = self.stack.iter().rfind(|region| region.waiting() >= large_flood);
        flooding.is_some_and(|own| others.iter().flat_map(|other| &other.stack).any(|region| region.includes(own)))
    }

    /// Searches the most precise game for about `quota` positions, or until its start has a fate.
    pub(super) fn run(&mut self, games: Games, mut knowledge: Knowledge, quota: u64, flooded_at_once: usize) {
        accelerated(
            #[inline(always)]
            || self.search(games, &mut knowledge, self.positions + quota, flooded_at_once),
        );
    }

    #[inline(always)]
    fn search(&mut self, games: Games, knowledge: &mut Knowledge, until: u64, flooded_at_once: usize) {
        let decided_elsewhere = self.stack.iter().position(|region| knowledge.position(region.key(0)).is_some());
        self.stack.truncate(decided_elsewhere.unwrap_or(self.stack.len()));
        if self.stack.is_empty() {
            let level = games.levels.len() - 1;
            let (game, root) = games.start.root(games.levels[level]);
            self.open(level, game.layer, game.tidied(root));
        }
        while self.positions < until
            && let Some(region) = self.stack.last_mut()
        {
            let fate = if !region.open_exits().is_empty() {
                self.try_exit(games, knowledge, until)
            } else if region.waiting() > 0 {
                let flood = Flood { games, knowledge, explorer: self.number, at_once: flooded_at_once };
                self.positions += region.flood(flood, (until - self.positions) as usize) as u64;
                region.has_winning_exit().then_some(Fate::Winnable)
            } else {
                Some(Fate::Lost)
            };
            if let Some(fate) = fate {
                self.close(knowledge, fate);
            }
        }
    }

    /// Finds the fate of the last exit of the current region, or opens the region on which that fate depends.
    /// Gives the fate of the current region if that follows.
    #[inline(always)]
    fn try_exit(&mut self, games: Games, knowledge: &mut Knowledge, until: u64) -> Option<Fate> {
        let region = self.stack.last_mut()?;
        let level = region.level;
        let exit = region.open_exits().last_mut()?;
        let OpenExit { layer, arrangement, .. } = *exit;
        let mut fate = knowledge.position(PositionKey::new(level, layer, arrangement));
        if fate.is_none()
            && rearrangement::fate(games.start, knowledge, layer, &mut self.positions, until)? == Fate::Lost
        {
            fate = Some(Fate::Lost);
        }
        while fate.is_none() {
            let easier = usize::from(exit.winnable_below);
            let tidy = if easier == level { arrangement } else { games.at(easier, layer).tidied(arrangement) };
            match knowledge.position(PositionKey::new(easier, layer, tidy)) {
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
    fn open(&mut self, level: usize, layer: Layer, tidy: Arrangement) {
        self.stack.push(Region::new(level, layer, tidy, self.spare.pop().unwrap_or_default()));
    }

    /// Ends the current region, and notes the fate of its tidy arrangements.
    #[inline(always)]
    fn close(&mut self, knowledge: &mut Knowledge, fate: Fate) {
        let Some(region) = self.stack.pop() else { return };
        for key in region.tidy_keys() {
            knowledge.notes.note_position(key, fate);
        }
        if region.len() <= LARGEST_KEPT {
            self.spare.push(region);
        }
    }
}
