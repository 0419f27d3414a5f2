//! Which digs the quick search tries, and what it expects of each.
//!
//! A dig's score is that of its position, its column and its way. Each is a sum of entries from the
//! tables in `weights.rs`, looked up for all columns at once and without a branch.

use super::floors::{Floors, cost_features};
use super::guide::{Guide, Scope};
use super::piles::{Floor, Piles};
use super::play::{QueuedMove, Route, Setting, Way};
use super::view::{Columns, NO_CARD, Needed, Overview, listed, paired};
use super::weights::{self as table, Weights};
use super::{Manner, STANDARD_COLUMNS, others};
use crate::engine::core::cpu::Cpu;
use crate::engine::core::planes::{Cards, count, lowest, lowest_rank};
use crate::engine::core::vector::{LANES, Lanes, all, bits};
use crate::engine::core::weights::Feature;
use crate::game::Build;

/// By the ranks that a head is above the lowest card that it buries, one of four grades.
const BLOCKING_GRADES: [u8; LANES] = [0, 1, 1, 2, 2, 2, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3];
/// By the cards that must go home before a card in a cell can.
const WAIT_GRADES: [u8; LANES] = [0, 1, 2, 2, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3];
/// So many stuck cards share a row of [`table::PHASE`], and so many cards at home one of [`table::HOME_COUNT`].
const STUCK_CARDS_A_ROW: usize = 4;
const HOME_CARDS_A_ROW: usize = 2;

/// Scores one position.
pub(super) struct Scorer<'a, C, G, const N: usize> {
    pub(super) cpu: C,
    pub(super) manner: Manner,
    pub(super) guide: &'a mut G,
    pub(super) weights: &'a Weights,
    pub(super) setting: &'a Setting<'a, N>,
    pub(super) floors: &'a Floors,
    pub(super) piles: &'a Piles<N>,
    pub(super) node: u16,
}

/// What several parts of the score look at.
struct View {
    all: Overview,
    columns: Columns,
    needed: Needed,
    /// The cards with a parent that one more dig would uncover.
    parent_beneath: Cards,
    /// The cards with a parent in a run or a cell.
    parent_in_sight: Cards,
    /// The cards that a card in a cell, a stuck head and a head that stands alone could go on.
    wanted: [Cards; 3],
}

impl<C: Cpu, G: Guide, const N: usize> Scorer<'_, C, G, N> {
    /// Queues the moves of the position, which `last` led to, and returns its score with the `penalty` added. A position
    /// with no move gets no score.
    #[inline(always)]
    pub(super) fn queue_moves(&mut self, last: Route, penalty: i32) -> i32 {
        let overview = Overview::new(self.setting, self.piles);
        let columns = Columns::new(self.cpu, self.floors, self.piles);
        let Overview { free_cells, parking, .. } = overview;
        let Columns { head, tail, in_use, .. } = columns;

        // Masks of the columns that can be dug in each way.
        let fits = head.among(self.cpu, overview.fitting) & tail.below(overview.longest_run);
        let to_cells = in_use & !fits & tail.below(free_cells);
        let into_empty = self.setting.longest_into_empty(free_cells, overview.empty_columns);
        let starts_column = head.among(self.cpu, self.piles.stuck & self.setting.starters()) & tail.below(into_empty);
        let parks = in_use & !tail.below(free_cells.max(parking)) & tail.below(free_cells + parking);
        let to_home = head.among(self.cpu, overview.next) & tail.below(free_cells + parking + 1);
        let kinds = others::kinds(self.setting, self.piles, &overview);
        // A bit for each move that is possible, in the order of `scores`: sixteen lanes for each of the four ways.
        let worth_trying = !head.among(self.cpu, self.piles.unaffected);
        let mut moves = ((fits | to_cells) & worth_trying).to_bits()
            | ((starts_column | parks) & !fits & worth_trying).to_bits() << LANES
            | (to_home & worth_trying).to_bits() << (2 * LANES)
            | u64::from(kinds != 0) << (3 * LANES);
        if moves == 0 {
            // The trainer counts the positions by their traces.
            self.guide.trace(self.node, []);
            return 0;
        }

        let view = self.view(overview, columns);
        let position = self.position(&view) + penalty;
        let (column, outlook) = self.column(&view, last);
        // In a sprint no run fits, or tidying would have moved it.
        let onto_parent = if self.manner == Manner::Sprint { all(0) } else { self.onto_parent(&view, fits) };
        let scores = [
            column.plus(onto_parent).plus(self.in_cells(&view, to_cells, outlook)),
            column.plus(self.in_empty_column(&view, parks)),
            column.plus(self.home(&view)),
            all(self.weigh(Scope::Move(Way::Others, 0), table::OTHERS.at(view.all.room, kinds)) as usize),
        ]
        .map(Lanes::bytes);
        while moves != 0 {
            let place = moves.trailing_zeros() as usize;
            moves &= moves - 1;
            let queued = QueuedMove { node: self.node, way: Way::BY_LANES[place / LANES], at: (place % LANES) as u8 };
            self.guide.push(position + i32::from(scores.as_flattened()[place] as i8), queued);
        }
        position
    }

    #[inline(always)]
    fn view(&self, all: Overview, columns: Columns) -> View {
        let Scorer { setting, piles, .. } = *self;
        let needed = Needed::new(self.cpu, setting, piles, &all, &columns);
        let beneath =
            piles.floors().iter().fold(0, |cards, &floor| cards | lowest(setting.layout.segment(floor).cards));
        let parent_beneath = setting.children(beneath);
        let parent_in_sight = setting.children(all.in_runs | piles.cells);
        let stuck = piles.heads & piles.stuck;
        let alone = piles.heads & !piles.stuck;
        let wanted = [setting.parents(piles.cells), setting.parents(stuck), setting.parents(alone)];
        View { all, columns, needed, parent_beneath, parent_in_sight, wanted }
    }

    /// The part of the score that all moves of the position share.
    #[inline(always)]
    fn position(&mut self, view: &View) -> i32 {
        let Scorer { cpu, piles, .. } = *self;
        let Overview { free_cells, empty_columns, room, phase, .. } = view.all;
        let columns = &view.columns;
        let fitting_heads = count(view.all.fitting & piles.heads);
        let mut score = self.weigh(Scope::All, table::PHASE.at(count(piles.stuck) / STUCK_CARDS_A_ROW, room))
            + self.weigh(Scope::All, table::ROOM.at(free_cells, empty_columns))
            + self.weigh(Scope::All, table::HOME_COUNT.at(count(piles.home) / HOME_CARDS_A_ROW, fitting_heads));
        self.guide.trace(self.node, stuck_terms(self.setting, piles));
        score += piles.floors().iter().map(|floor| self.floors.total_cost[floor.index()]).sum::<i32>();
        let alone = columns.in_use & columns.floor.below(1);
        let blocking = view.blocking(cpu, columns.lowest_rank);
        let is_next = Lanes::numbers().below(4);
        let cells = listed(piles.cells, if N == STANDARD_COLUMNS { 4 } else { 8 });
        let in_cell = cells.below(NO_CARD);
        let wait = Lanes::new(WAIT_GRADES).pick(cpu, view.needed.wait_of(cpu, cells));
        let lanes = self.sum(
            |_| Scope::All,
            [
                (table::RUN.row(room), paired(view.length(), blocking).only(columns.in_use & !alone)),
                (table::BASE_RANK.row(phase), columns.rank.only(alone)),
                (table::BASE.row(room), paired(view.length(), view.near(cpu, columns.head)).only(alone)),
                (table::NEXT.row(room), view.needed.grade.only(is_next)),
                (table::NEXT_COVER.row(phase), view.needed.cover.only(is_next)),
                (table::AFTER_NEXT.row(phase), view.needed.grade.only(!is_next)),
                (table::IN_CELL_RANK.row(phase), cells.shifted_down(2).only(in_cell)),
                (table::IN_CELL.row(room), paired(wait, view.near(cpu, cells)).only(in_cell)),
            ],
        );
        score + lanes.total()
    }

    /// The worth of digging each column in whatever way, and the chief things that it opens, as four bits.
    #[inline(always)]
    fn column(&mut self, view: &View, last: Route) -> (Lanes, Lanes) {
        let Scorer { cpu, floors, .. } = *self;
        let columns = &view.columns;
        let Overview { room, phase, next, fitting, .. } = view.all;
        // The two ends of the run that a dig uncovers, and the top of the run beneath that.
        let top = columns.floor.look_up(cpu, &floors.top);
        let head = columns.floor.look_up(cpu, &floors.head);
        let below = columns.floor.look_up(cpu, &floors.top_below);
        let [for_cell, for_stuck, for_alone] = view.wanted;
        let is_next = top.among(cpu, next);
        let fits = head.among(cpu, fitting);
        let takes_cell = top.among(cpu, for_cell);
        let takes_stuck = top.among(cpu, for_stuck);
        let outlook = bits([is_next, fits, takes_cell, takes_stuck]);
        let uncovered = [
            top.among(cpu, self.setting.safe_home(self.piles.home)),
            fits,
            !top.equals(head),
            head.among(cpu, view.parent_beneath),
        ];
        let taken = [takes_cell, takes_stuck, top.among(cpu, for_alone), below.below(NO_CARD)];
        let deeper = [
            below.among(cpu, next),
            below.among(cpu, for_cell),
            below.among(cpu, for_stuck),
            below.among(cpu, fitting),
        ];
        // Whether the last move took from this column, and whether it added to it.
        let again =
            bits([Lanes::numbers().equals(all(last.from.into())), Lanes::numbers().equals(all(last.to.into()))]);
        let worth = self.sum(
            Scope::DigsOf,
            [
                (table::DIG_OUTLOOK.row(room), outlook),
                (table::DIG_UNCOVERS.row(room), bits(uncovered)),
                (table::DIG_TAKES.row(room), bits(taken)),
                (table::DIG_DEEPER.row(room), bits(deeper)),
                (table::DIG_HEIGHT.row(room), columns.height.min(table::DIG_HEIGHT.columns as u8 - 1)),
                (table::DIG_NEXT.row(room), view.needed.best_in_column),
                (table::DIG_LOWEST.row(phase), columns.lowest_rank - all(lowest_rank(next))),
                (table::DIG_AGAIN.row(room), paired(view.needed.count_in_column.min(3), again)),
            ],
        );
        (worth.plus(columns.floor.look_up(cpu, &floors.negated_cost)), outlook)
    }

    /// What moving each run onto a parent adds to the score of its column.
    #[inline(always)]
    fn onto_parent(&mut self, view: &View, fits: Lanes) -> Lanes {
        let cpu = self.cpu;
        let columns = &view.columns;
        let Overview { room, phase, .. } = view.all;
        // The suits that build with a card's differ from it in these bits.
        let suit_changes: &[usize] = match self.setting.build() {
            Build::AlternateColours => &[2, 3],
            Build::SameSuit => &[0],
            Build::AnySuit => &[0, 1, 2, 3],
        };
        let one_up = columns.head + all(4);
        let mut parent = one_up ^ all(suit_changes[0]);
        for &change in &suit_changes[1..] {
            parent = parent.among(cpu, self.piles.tops).select(parent, one_up ^ all(change));
        }
        let target = parent.look_up(cpu, &self.piles.columns);
        let lowest_there = columns.lowest_rank.pick(cpu, target);
        let blocking = view.blocking(cpu, lowest_there);
        let joined = (columns.tail + columns.tail.pick(cpu, target)).min(3);
        self.sum(
            digs(Way::Direct),
            [
                (table::ONTO_LOWEST.row(phase), lowest_there.only(fits)),
                (table::ONTO_NEXT.row(room), view.needed.best_in_column.pick(cpu, target).only(fits)),
                (table::ONTO_RUN.row(room), paired(joined, view.would_take(cpu, self.piles)).only(fits)),
                (table::ONTO_BLOCKING.row(room), paired(view.length(), blocking).only(fits)),
            ],
        )
    }

    /// What putting each run into cells adds.
    #[inline(always)]
    fn in_cells(&mut self, view: &View, to_cells: Lanes, outlook: Lanes) -> Lanes {
        let cpu = self.cpu;
        let columns = &view.columns;
        let Overview { room, phase, .. } = view.all;
        self.sum(
            digs(Way::Direct),
            [
                (table::CELLS_RANK.row(phase), columns.rank.only(to_cells)),
                (table::CELLS_RUN.row(room), paired(view.length(), view.near(cpu, columns.head)).only(to_cells)),
                (table::CELLS_WAIT.row(room), view.needed.wait_of(cpu, columns.head).only(to_cells)),
                (table::CELLS_OUTLOOK.row(room), outlook.only(to_cells)),
            ],
        )
    }

    /// What moving each run into an empty column adds.
    #[inline(always)]
    fn in_empty_column(&mut self, view: &View, parks: Lanes) -> Lanes {
        let cpu = self.cpu;
        let columns = &view.columns;
        let room = view.all.room;
        self.sum(
            digs(Way::EmptyColumn),
            [
                (table::EMPTY_RANK.row(room), columns.rank),
                (table::EMPTY_RUN.row(room), paired(view.length(), view.would_take(cpu, self.piles))),
                (table::EMPTY_NEAR.row(room), paired(bits([parks]), view.near(cpu, columns.head))),
            ],
        )
    }

    /// What sending the head of each run home adds.
    #[inline(always)]
    fn home(&mut self, view: &View) -> Lanes {
        let lead = (view.columns.rank - all(lowest_rank(view.all.next))).shifted_down(1).min(3);
        self.sum(digs(Way::Home), [(table::HEAD_HOME.row(view.all.room), paired(lead, view.length()))])
    }

    /// The weight of one feature, which is to count for the moves of this `scope`.
    #[inline(always)]
    fn weigh(&mut self, scope: Scope, feature: Feature) -> i32 {
        self.guide.trace(self.node, [(scope, feature)]);
        self.weights.get(feature)
    }

    /// Adds up, lane by lane, the entries that some indices pick from some rows. Each lane has its `scope`.
    #[inline(always)]
    fn sum<const TERMS: usize>(&mut self, scope: impl Fn(usize) -> Scope, terms: [(usize, Lanes); TERMS]) -> Lanes {
        let mut sum = all(0);
        for (row, indices) in terms {
            self.guide.trace(self.node, (0..N).filter_map(|lane| Some((scope(lane), (row, indices.entry(lane)?)))));
            sum = sum.plus(self.weights.row(row).pick(self.cpu, indices));
        }
        sum
    }
}

fn digs(way: Way) -> impl Fn(usize) -> Scope {
    move |column| Scope::Move(way, column)
}

/// The weights in the costs of the stuck cards. A dig is spared the cost of the one that it moves.
fn stuck_terms<const N: usize>(setting: &Setting<N>, piles: &Piles<N>) -> impl Iterator<Item = (Scope, Feature)> {
    piles.floors().iter().enumerate().flat_map(move |(column, &top)| {
        let floors = std::iter::successors(Some(top), |&floor| Some(setting.layout.segment(floor).below));
        floors.take_while(|&floor| floor != Floor::TABLE).flat_map(move |floor| {
            let scope = if floor == top { Scope::AllButDigsOf(column) } else { Scope::All };
            cost_features(setting, floor).map(|feature| (scope, feature))
        })
    })
}

impl View {
    /// The grade of how far each head is above the `lowest_rank` beneath it.
    #[inline(always)]
    fn blocking(&self, cpu: impl Cpu, lowest_rank: Lanes) -> Lanes {
        Lanes::new(BLOCKING_GRADES).pick(cpu, self.columns.rank.max(lowest_rank) - lowest_rank)
    }

    /// The length of each run, from 0 for one card to 3 for four or more.
    #[inline(always)]
    fn length(&self) -> Lanes {
        self.columns.tail.min(3)
    }

    /// Whether each of `cards` has a parent near, as two bits.
    #[inline(always)]
    fn near(&self, cpu: impl Cpu, cards: Lanes) -> Lanes {
        bits([cards.among(cpu, self.parent_beneath), cards.among(cpu, self.parent_in_sight)])
    }

    /// Whether the top of each run takes a stuck head, and a card that takes up room, as two bits.
    #[inline(always)]
    fn would_take<const N: usize>(&self, cpu: impl Cpu, piles: &Piles<N>) -> Lanes {
        let top = Lanes::new(piles.top_indices);
        let [for_cell, for_stuck, for_alone] = self.wanted;
        bits([top.among(cpu, for_stuck), top.among(cpu, for_cell | for_alone)])
    }
}
