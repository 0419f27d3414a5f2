//! Shares a long search out among explorers, which run side by side.
//!
//! During a turn the explorers only read the transposition table, and each writes to notes of its own. Between turns
//! the table takes the notes in. The number of explorers depends on the work done and not on the threads, so the result
//! does not depend on the threads either.

use rayon::prelude::*;

use super::explorer::{Explorer, Orders, Turn};
use super::region::Games;
use super::transpositions::{Knowledge, TranspositionTable};
use crate::budget::Limit;
use crate::budget::memory::{Loan, MemoryPool};

/// How the work is cut into turns, and shared out. The figures were found by trial. Tests take a finer pace, so that small
/// games have several explorers.
#[derive(Clone, Copy)]
pub(super) struct Pace {
    /// The positions of an explorer's first turn. Turns grow with the work done, up to the longest.
    pub(super) first_turn: u64,
    pub(super) longest_turn: u64,
    /// The positions spent on one game at which a second explorer joins. Explorers repeat some of each other's work,
    /// so after that their number doubles only as the work grows fourfold.
    pub(super) positions_for_two_explorers: u64,
    /// With this many positions waiting, a region is better left to one explorer.
    pub(super) large_flood: usize,
    /// So many positions are flooded, and then their exits are tried before the flood goes on. A region with much
    /// room is vast, but one of its first exits usually wins.
    pub(super) flooded_at_once: usize,
}

impl Default for Pace {
    fn default() -> Pace {
        Pace {
            first_turn: 1_000,
            longest_turn: 15_000,
            positions_for_two_explorers: 200_000,
            large_flood: 300,
            flooded_at_once: 48,
        }
    }
}

/// It also bounds the threads that a search can keep busy, but for its waves.
const MOST_EXPLORERS: usize = 64;

#[derive(Default)]
pub(super) struct Team {
    pub(super) pace: Pace,
    explorers: Vec<Explorer>,
    /// These are empty between turns. There are none until several explorers work side by side.
    pub(super) notes: Vec<TranspositionTable>,
    /// Those of all finished turns. How far a turn got that ran out of memory depends on the threads.
    pub(super) positions: u64,
    /// The positions before the search of the present game began.
    earlier_positions: u64,
}

impl Team {
    /// Ends the search of a game, and frees all that the team holds.
    pub(super) fn release(&mut self) {
        self.explorers.clear();
        self.notes.fill_with(TranspositionTable::default);
        self.earlier_positions = self.positions;
    }

    /// The memory that it holds between turns.
    pub(super) fn bytes_at_rest(&self) -> u64 {
        let notes = self.notes.iter().map(|notes| notes.bytes(0, 0));
        self.explorers.iter().map(|explorer| explorer.bytes(0)).chain(notes).sum()
    }

    /// Gives each explorer that is needed one turn. The `loan` is kept at what the team and the table hold.
    pub(super) fn take_turn(
        &mut self,
        games: Games,
        table: &mut TranspositionTable,
        pool: &MemoryPool,
        loan: &mut Loan,
    ) -> Result<(), Limit> {
        let quota = (self.positions / 2).clamp(self.pace.first_turn, self.pace.longest_turn);
        let orders = Orders { games, pool, quota, flooded_at_once: self.pace.flooded_at_once };
        let needed = self.muster();
        let working = needed.len();
        self.notes.resize_with(self.notes.len().max(if working > 1 { working } else { 0 }), Default::default);
        let at_rest = table.bytes(0, 0) + self.bytes_at_rest();

        let knowledge: Vec<Knowledge> = if working == 1 {
            vec![Knowledge { notes: table, shared: None }]
        } else {
            self.notes.iter_mut().map(|notes| Knowledge { notes, shared: Some(table) }).collect()
        };
        let explorers = self.explorers.iter_mut().enumerate().filter(|(number, _)| needed.contains(number));
        let turn = |((number, explorer), knowledge)| Turn::new(orders, number, explorer, knowledge);
        let mut turns: Vec<Turn> = explorers.zip(knowledge).map(turn).collect();
        loan.resize(pool, at_rest + turns.iter_mut().map(Turn::prepay).sum::<u64>())?;

        let endings: Vec<_> = match &mut turns[..] {
            [alone] => vec![alone.run()],
            all => all.par_iter_mut().with_max_len(1).map(Turn::run).collect(),
        };
        let positions: u64 = turns.iter().map(|turn| turn.positions).sum();
        turns.into_iter().for_each(|turn| loan.merge(turn.loan));
        endings.into_iter().collect::<Result<(), Limit>>()?;
        if working > 1 {
            loan.raise(pool, table.bytes_with(&self.notes) + self.bytes_at_rest())?;
            table.absorb(&mut self.notes);
        }
        self.positions += positions;
        Ok(())
    }

    /// Takes on the explorers that are due, and gives the numbers of those that this turn needs. It always needs the first.
    fn muster(&mut self) -> Vec<usize> {
        let spent = self.positions - self.earlier_positions;
        // The explorers double after 1, 5, 21, ... times the positions for two, where this sum is a power of four.
        let doublings = (1 + spent / self.pace.positions_for_two_explorers * 3).ilog(4);
        let due = MOST_EXPLORERS.min(1 << doublings);
        self.explorers.resize_with(due, Explorer::default);
        let repeats = |number: usize| self.explorers[number].repeats(&self.explorers[..number], self.pace.large_flood);
        (0..due).filter(|&number| !repeats(number)).collect()
    }
}
