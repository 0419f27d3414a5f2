//! A small complete search for games in suit, where the prover has no twins to gain from.
//!
//! It takes whole [macro moves](super::successors), and so skips the many positions in which cards lie in cells to no
//! purpose. After each macro move it unloads the cells onto parents.
//!
//! Unloading loses no win, because each such move can be undone. Nor can it make the search go round in circles and
//! miss a win. To see that, count the moves of a win, leaving out those between a cell and a parent. Unloading does
//! not change the fewest that are needed. And some macro move lowers that number, because in suit a card that is
//! lifted off its parent uncovers a place for no card but itself.

use std::collections::BinaryHeap;

use super::play::Sight;
use super::successors::MacroMove;
use super::way;
use crate::budget::Limit;
use crate::budget::memory::{Loan, MemoryPool, list_bytes};
use crate::engine::core::cpu::accelerated;
use crate::engine::core::planes::{Cards, card_of, count, each, next_home, rank_above, rank_below, up_to_rank};
use crate::engine::core::position::Position;
use crate::engine::core::start::Start;
use crate::engine::core::table::{Link, NONE_BEFORE, Table};
use crate::engine::plan::{Shift, Target};
use crate::game::{Board, Build};

/// Past this many positions, the prover does better: it needs less memory, and uses all cores.
const MOST_POSITIONS: usize = 100_000;
/// The positions of one turn.
const TURN: usize = 2_000;
/// More successors than any position has.
const MOST_SUCCESSORS: usize = 512;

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
    start: Box<Start>,
    nodes: Table<Position, Link>,
    /// The open list. The high half of an entry is its inverted disorder, and the low half is the number of its node.
    /// So the least disorder comes first, and among equals the newest node.
    waiting: BinaryHeap<u64>,
    positions: u64,
    loan: Loan,
}

impl Survey {
    pub(crate) fn new(board: &Board) -> Survey {
        assert!(board.rules().build() == Build::SameSuit);
        let start = Box::new(Start::new(&board.under(board.rules().game())));
        let mut nodes = Table::default();
        nodes.clear_for(MOST_SUCCESSORS);
        nodes.insert(start.root(), Link { before: NONE_BEFORE, how: () });
        Survey { start, nodes, waiting: [0].into(), positions: 0, loan: Loan::default() }
    }

    pub(crate) fn positions(&self) -> u64 {
        self.positions
    }

    /// Works for one turn.
    pub(crate) fn advance(&mut self, pool: &MemoryPool) -> Result<Option<Surveyed>, Limit> {
        accelerated!({
            let Survey { start, nodes, waiting, positions, loan } = self;
            for _ in 0..TURN {
                let Some(number) = waiting.pop().map(|entry| entry as u32) else {
                    return Ok(Some(Surveyed::Lost(Exhausted(()))));
                };
                let position = nodes[number as usize].0;
                if start.is_won(position) {
                    return Ok(Some(Surveyed::Won(plan(start, &nodes.way_to(number)))));
                } else if nodes.len() > MOST_POSITIONS {
                    return Ok(Some(Surveyed::TooLarge));
                }
                let bytes = nodes.bytes(MOST_SUCCESSORS)
                    + list_bytes::<u64>(waiting.len(), waiting.capacity(), MOST_SUCCESSORS);
                if bytes > loan.bytes() {
                    loan.resize(pool, bytes)?;
                }
                *positions += 1;
                start.all_macro_moves(
                    position,
                    #[inline(always)]
                    |chosen| {
                        let (next, hidden) = unloaded(start, start.play(position, chosen), |_| {});
                        if let (place, None) = nodes.place_for(next, Link { before: number, how: () }) {
                            let disorder = disorder(&start.sight(next, hidden), hidden);
                            waiting.push(u64::from(!disorder) << 32 | place as u64);
                        }
                    },
                );
            }
            Ok(None)
        })
    }
}

/// How far a position seems from a win. The weights are round numbers, from trials on deals 200,000,001 and on.
#[inline(always)]
fn disorder(sight: &Sight, hidden: Cards) -> u16 {
    const CARD_IN_CELL: usize = 16;
    const CARD_IN_CELL_CLOSE_TO_HOME: usize = 10;
    const COLUMN_WITH_STUCK_CARDS: usize = 16;
    const COLUMN_OF_ONE_HIGH_RUN: usize = 11;
    const COLUMN_OF_ONE_LOW_RUN: usize = 18;
    const STUCK_CARD: usize = 6;
    const HIDDEN_CARD: usize = 2;
    const CARD_NOT_HOME: usize = 2;
    /// A run is low if its head is one of these.
    const LOW: Cards = up_to_rank(10);

    let home = sight.spelled_out.home();
    let stuck = sight.spelled_out.fixed();
    let next = next_home(home);
    let close_to_home = next | rank_above(next) | rank_above(rank_above(next));
    let run_bases = sight.spelled_out.bases() & !hidden;
    let sum = CARD_IN_CELL * count(sight.cells & !close_to_home)
        + CARD_IN_CELL_CLOSE_TO_HOME * count(sight.cells & close_to_home)
        + COLUMN_WITH_STUCK_CARDS * count(stuck & !hidden)
        + COLUMN_OF_ONE_HIGH_RUN * count(run_bases & !LOW)
        + COLUMN_OF_ONE_LOW_RUN * count(run_bases & LOW)
        + STUCK_CARD * count(stuck)
        + HIDDEN_CARD * count(hidden)
        + CARD_NOT_HOME * count(!home);
    sum as u16
}

/// Puts each card from a cell on its parent, as long as any can go, and tells `played` of each move. Also gives the
/// hidden cards.
#[inline(always)]
fn unloaded(start: &Start, mut position: Position, mut played: impl FnMut(MacroMove)) -> (Position, Cards) {
    let hidden = start.hidden(position.fixed());
    let mut tops = start.sight(position, hidden).tops;
    while let Some(card) = each(position.cells() & rank_below(tops)).next() {
        let parent = rank_above(card);
        let shift = Shift::of(card, Target::on(card_of(parent)));
        position = position.moved(shift);
        tops ^= parent | card;
        played(MacroMove { lifted: 0, shift, cards: card, parent });
    }
    (position, hidden)
}

/// The plan that leads through `way`, in which each position is one macro move and some unloading further.
fn plan(start: &Start, way: &[(Position, ())]) -> Vec<Shift> {
    let mut macro_moves = Vec::new();
    for (&(from, ()), &(to, ())) in way.iter().zip(&way[1..]) {
        let chosen = way::cheapest(start, from, |next| unloaded(start, next, |_| {}).0 == to);
        macro_moves.push(chosen);
        unloaded(start, start.play(from, chosen), |unloading| macro_moves.push(unloading));
    }
    way::plan_of_macro_moves(start, macro_moves.into_iter())
}
