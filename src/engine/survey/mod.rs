//! A small complete search for games in suit, where the prover has no twins to gain from.
//!
//! A position is only its [outline], and each of its [moves] has a purpose. So it skips the many positions in which cards
//! lie in cells to no purpose.

mod disorder;
mod moves;
mod outline;
mod plan;

use self::disorder::{blockers, disorder};
use self::moves::{MOST_MOVES, moves};
use self::outline::Outline;
use self::plan::plan;
use crate::budget::Limit;
use crate::budget::memory::{Loan, MemoryPool, list_bytes};
use crate::engine::core::cpu::accelerated;
use crate::engine::core::planes::Cards;
use crate::engine::core::start::Start;
use crate::engine::core::table::{Link, NONE_BEFORE, Table};
use crate::engine::plan::{Shift, Target};
use crate::game::{Board, Build, Card};

/// Past this many positions, the prover does better: it needs less memory, and uses all cores.
const MOST_POSITIONS: usize = 100_000;
/// A turn ends when it has looked at so many positions, or has added so many.
const TURN: usize = 1_800;

/// Shows that the survey ran out of positions. The field is private, so only this module can make one.
pub(crate) struct Exhausted(());

/// How a survey ended.
pub(crate) enum Surveyed {
    Won(Vec<Shift>),
    Lost(Exhausted),
    TooLarge,
}

/// A best-first search on exact keys.
pub(crate) struct Survey {
    start: Start,
    blockers: Cards,
    nodes: Table<Outline, Link<Shift>>,
    waiting: Waiting,
    positions: u64,
    loan: Loan,
}

impl Survey {
    pub(crate) fn new(board: &Board) -> Survey {
        assert!(board.rules().build() == Build::SameSuit);
        let start = Start::new(board);
        let mut nodes = Table::default();
        nodes.clear_for(TURN / 2);
        let unused = Shift { card: Card::from_index(0), to: Target::HOME };
        nodes.insert(Outline::of(&start).settled(&start), Link { before: NONE_BEFORE, how: unused });
        let mut waiting = Waiting::new();
        waiting.push(0);
        Survey { blockers: blockers(&start), start, nodes, waiting, positions: 0, loan: Loan::default() }
    }

    pub(crate) fn positions(&self) -> u64 {
        self.positions
    }

    /// Works for one turn.
    pub(crate) fn advance(&mut self, pool: &MemoryPool) -> Result<Option<Surveyed>, Limit> {
        let Survey { start, blockers, nodes, waiting, positions, loan } = self;
        if nodes.len() > MOST_POSITIONS {
            return Ok(Some(Surveyed::TooLarge));
        }
        loan.resize(pool, nodes.bytes(TURN + MOST_MOVES) + waiting.bytes(TURN + MOST_MOVES))?;
        let (most_positions, most_nodes) = (*positions + TURN as u64, nodes.len() + TURN);
        accelerated!({
            while *positions < most_positions && nodes.len() < most_nodes {
                let Some(number) = waiting.pop() else { return Ok(Some(Surveyed::Lost(Exhausted(())))) };
                let outline = nodes[number as usize].0;
                if outline.hidden == 0 {
                    let way = nodes.way_to(number).into_iter().skip(1);
                    return Ok(Some(Surveyed::Won(plan(start, way.map(|(_, shift)| shift)))));
                }
                *positions += 1;
                moves(
                    start,
                    outline,
                    #[inline(always)]
                    |how, next| {
                        let next = next.settled(start);
                        if nodes.insert(next, Link { before: number, how }).is_none() {
                            waiting.push(disorder(start, *blockers, next));
                        }
                    },
                );
            }
            Ok(None)
        })
    }
}

/// The open list, as a bucket queue: the least disorder first, and among equals the newest node. It is given each node
/// once, in the order of their numbers, and drops none.
struct Waiting {
    /// The newest node of each bucket, if it has any.
    newest: [u32; BUCKETS],
    /// A bit for each bucket that has nodes, and one for each word of those that is not zero.
    occupied: [u64; BUCKETS / WORD],
    occupied_words: u64,
    /// For each node, the one that came before it in its bucket.
    older: Vec<u32>,
}

const WORD: usize = u64::BITS as usize;
/// Greater disorders share the last bucket.
const BUCKETS: usize = 24 * WORD;

impl Waiting {
    fn new() -> Waiting {
        Waiting { newest: [NONE_BEFORE; _], occupied: [0; _], occupied_words: 0, older: Vec::with_capacity(TURN) }
    }

    #[inline(always)]
    fn push(&mut self, disorder: usize) {
        let bucket = disorder.min(BUCKETS - 1);
        let number = self.older.len() as u32;
        self.older.push(std::mem::replace(&mut self.newest[bucket], number));
        self.occupied[bucket / WORD] |= 1 << (bucket % WORD);
        self.occupied_words |= 1 << (bucket / WORD);
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<u32> {
        let word = self.occupied_words.trailing_zeros() as usize;
        let occupied = self.occupied.get_mut(word)?;
        let offset = occupied.trailing_zeros() as usize;
        let newest = &mut self.newest[word * WORD + offset];
        let number = std::mem::replace(newest, self.older[*newest as usize]);
        *occupied ^= u64::from(*newest == NONE_BEFORE) << offset;
        self.occupied_words ^= u64::from(*occupied == 0) << word;
        Some(number)
    }

    fn bytes(&self, more: usize) -> u64 {
        list_bytes::<u32>(self.older.len(), self.older.capacity(), more)
    }
}
