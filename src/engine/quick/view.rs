//! A position as the scores see it: facts about all columns at once, each a few bits wide.
//!
//! Two facts often share the index of a table, so each is cut down to four grades. Their bounds were found by trial.

use super::floors::Floors;
use super::piles::Piles;
use super::play::Setting;
use crate::engine::core::cpu::Cpu;
use crate::engine::core::planes::{CLUBS, Cards, count, lowest_index, lowest_rank, next_home};
use crate::engine::core::vector::{LANES, Lanes, all};

/// The index that stands for no card.
pub(super) const NO_CARD: usize = lowest_index(0);

/// Tables by room tell apart up to so many free cells and empty columns.
const MOST_COUNTED_CELLS: usize = 4;
const MOST_COUNTED_COLUMNS: usize = 2;
/// Tables by phase have a row for every so many stuck cards.
const STUCK_CARDS_A_PHASE: usize = 8;
/// By the number of cards that lie on a card that a foundation needs, one of four grades.
const COVER_GRADES: [u8; LANES] = [0, 0, 1, 2, 2, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3];

/// The facts about the position as a whole: counts, and sets of cards.
pub(super) struct Overview {
    pub(super) free_cells: usize,
    pub(super) empty_columns: usize,
    /// The row of a table by room, and of one by how far the game has come.
    pub(super) room: usize,
    pub(super) phase: usize,
    /// The longest run that can move onto a parent.
    pub(super) longest_run: usize,
    /// The cards that an empty column takes from a run which is being taken apart.
    pub(super) parking: usize,
    /// The next card of each foundation.
    pub(super) next: Cards,
    /// The cards that have a parent to go to.
    pub(super) fitting: Cards,
    /// The cards of the runs on top.
    pub(super) in_runs: Cards,
}

impl Overview {
    #[inline(always)]
    pub(super) fn new<const N: usize>(setting: &Setting<N>, piles: &Piles<N>) -> Overview {
        let free_cells = setting.free_cells(piles);
        let empty_columns = setting.empty_columns(piles);
        Overview {
            free_cells,
            empty_columns,
            room: free_cells.min(MOST_COUNTED_CELLS)
                + (MOST_COUNTED_CELLS + 1) * empty_columns.min(MOST_COUNTED_COLUMNS),
            phase: count(piles.stuck) / STUCK_CARDS_A_PHASE,
            longest_run: setting.longest_run(free_cells, empty_columns),
            parking: setting.parking(free_cells, empty_columns),
            next: next_home(piles.home) & setting.deck(),
            fitting: setting.children(piles.tops) & !setting.idle_heads(piles),
            in_runs: setting.deck() ^ piles.home ^ piles.cells ^ piles.hidden,
        }
    }
}

/// The facts about the columns, with a lane for each.
pub(super) struct Columns {
    /// The index and the rank of the head of the run on top.
    pub(super) head: Lanes,
    pub(super) rank: Lanes,
    /// The cards of the run besides its head.
    pub(super) tail: Lanes,
    pub(super) in_use: Lanes,
    pub(super) floor: Lanes,
    /// The lowest rank, and the number, of the cards beneath the run.
    pub(super) lowest_rank: Lanes,
    pub(super) height: Lanes,
}

impl Columns {
    #[inline(always)]
    pub(super) fn new<const N: usize>(cpu: impl Cpu, floors: &Floors, piles: &Piles<N>) -> Columns {
        let head = Lanes::new(piles.head_indices);
        let floor = piles.floor_lanes();
        let rank = head.shifted_down(2);
        Columns {
            head,
            rank,
            tail: rank - Lanes::new(piles.top_indices).shifted_down(2),
            in_use: head.below(NO_CARD),
            floor,
            lowest_rank: floor.look_up(cpu, &floors.lowest_rank),
            height: floor.look_up(cpu, &floors.height),
        }
    }
}

/// The cards that the foundations need: a lane for the next of each suit, then one for each card after that.
pub(super) struct Needed {
    pub(super) cards: Lanes,
    /// The cards on it, or an index that picks nothing if it is not beneath a stuck card.
    pub(super) cover: Lanes,
    /// The cover in four grades, [`paired`] with the lead of its foundation over the lowest one.
    pub(super) grade: Lanes,
    /// By column: the lowest grade of the next cards in it, and their number.
    pub(super) best_in_column: Lanes,
    pub(super) count_in_column: Lanes,
}

impl Needed {
    #[inline(always)]
    pub(super) fn new<const N: usize>(
        cpu: impl Cpu,
        setting: &Setting<N>,
        piles: &Piles<N>,
        overview: &Overview,
        columns: &Columns,
    ) -> Needed {
        /// Adds one rank to each of four card indices, which are the bytes of a word.
        const ONE_RANK_EACH: u64 = 0x0404_0404;
        let next_index = |suit: usize| lowest_index(overview.next & (CLUBS << suit)) as u64;
        let next = (0..4).fold(0, |word, suit| word | (next_index(suit) << (8 * suit)));
        let after_next = next + ONE_RANK_EACH;
        let cards = Lanes::of_words(next | (after_next << 32), 0);
        let is_hidden = cards.among(cpu, piles.hidden) & Lanes::numbers().below(8);
        let column = cards.look_up(cpu, &piles.columns);
        let above_base = (columns.height + columns.tail).pick(cpu, column);
        let cover = (above_base - cards.look_up(cpu, &setting.layout.depths)).min(15).only(is_hidden);
        let lead = Lanes::of_words(next | (next << 32), 0).shifted_down(2) - all(lowest_rank(overview.next));
        let grade = paired(lead.min(3), Lanes::new(COVER_GRADES).pick(cpu, cover)).only(is_hidden);

        let mut best_in_column = all(0xff);
        let mut count_in_column = all(0);
        for suit in 0..4 {
            let holds_it = column.only(is_hidden).pick(cpu, all(suit)).equals(Lanes::numbers());
            best_in_column = best_in_column.min(grade.pick(cpu, all(suit)).only(holds_it));
            count_in_column = count_in_column.count(holds_it);
        }
        Needed { cards, cover, grade, best_in_column, count_in_column }
    }

    /// How many cards of its suit must go home before each of `cards`.
    #[inline(always)]
    pub(super) fn wait_of(&self, cpu: impl Cpu, cards: Lanes) -> Lanes {
        (cards - self.cards.pick(cpu, cards & all(3))).shifted_down(2) & all(15)
    }
}

/// Two numbers up to 3 as one index.
#[inline(always)]
pub(super) fn paired(high: Lanes, low: Lanes) -> Lanes {
    high + high + high + high + low
}

/// A lane for each of the lowest `most` of `cards`, at most 8, and [`NO_CARD`] in the others.
#[inline(always)]
pub(super) fn listed(mut cards: Cards, most: usize) -> Lanes {
    const NO_CARDS: u64 = 0x0101_0101_0101_0101 * NO_CARD as u64;
    let mut word = NO_CARDS;
    for _ in 0..most {
        word = word << 8 | lowest_index(cards) as u64;
        cards &= cards.wrapping_sub(1);
    }
    Lanes::of_words(word, NO_CARDS)
}
