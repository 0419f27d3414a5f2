//! Which moves the quick search tries, and what it expects of each.
//!
//! A move's score is that of its position plus that of the move itself. Both are sums of entries
//! from the tables in `weights.rs`.

use super::guide::Guide;
use super::mix;
use super::play::{Dig, Game};
use super::weights as table;
use crate::engine::piles::{Floor, Piles, SLOTS};
use crate::engine::planes::{CLUBS, Cards, bit, count, each, highest, highest_index, lowest, lowest_index, next_home};

/// The most that shaking adds to or takes from the cost of a stuck card.
const SHAKE: i32 = 200;
/// The cost of each position searched that is not on the way to this one. The longer a dead end
/// holds the search, the better the older moves look.
const DETOUR_COST: i32 = 1;

/// Where a dig puts its run.
#[derive(Clone, Copy)]
enum Way {
    Parent,
    Cells,
    EmptyColumn,
    Home,
}

/// What is worked out once for each floor.
#[derive(Clone, Copy)]
struct FloorFacts<S> {
    /// The cost of the stuck card on this floor.
    cost: S,
    /// The cost of that and all the stuck cards beneath.
    burden: S,
    /// The cards that could be put on this floor once it is uncovered.
    takes: Cards,
    lowest_rank: u8,
    height: u8,
}

/// What is worked out once for each position.
struct View<'a, S, const N: usize> {
    piles: &'a Piles<N>,
    node: u16,
    last: Dig,
    score: S,
    free_cells: usize,
    empty_columns: usize,
    /// The longest run that can move onto a parent.
    longest_run: usize,
    /// The cards that an empty column takes from a run which is being taken apart.
    parking: usize,
    next: Cards,
    /// The cards that would be safe at home now, or after one more card of their suit.
    safe: Cards,
    /// The cards that have a parent to go to.
    fitting: Cards,
    stuck_heads: Cards,
    /// The cards of the runs on top.
    in_runs: Cards,
    /// The playable cards that one more dig would uncover.
    beneath: Cards,
    /// The cards that a card in a cell could go on.
    wanted: Cards,
    /// For each column, the worth of digging towards the next cards in it.
    urge: [S; N],
}

impl<S, const N: usize> View<'_, S, N> {
    /// The cells and empty columns that so many cards of a run take up, once it is taken apart.
    #[inline(always)]
    fn room_for(&self, cards: usize) -> usize {
        if cards <= self.free_cells { cards } else { 1 + cards.saturating_sub(self.parking) }
    }
}

pub(super) struct Scorer<'a, G: Guide, const N: usize> {
    game: &'a Game<'a, N>,
    floors: [FloorFacts<G::Score>; SLOTS],
    /// For each card that is buried at the start, how many cards lie beneath it.
    depths: [u8; SLOTS],
}

#[inline(always)]
fn lowest_rank(cards: Cards) -> usize {
    lowest_index(cards) / 4
}

/// The row or column of a table for yes or no.
#[inline(always)]
fn any(cards: Cards) -> usize {
    usize::from(cards != 0)
}

impl<'a, G: Guide, const N: usize> Scorer<'a, G, N> {
    /// A `shake` other than 0 seeds noise on the stuck cards' costs, to send the search another way.
    #[inline(always)]
    pub(super) fn new(guide: &G, game: &'a Game<'a, N>, shake: u64) -> Self {
        let zero = guide.constant(0);
        let bare = FloorFacts { cost: zero, burden: zero, takes: 0, lowest_rank: lowest_rank(0) as u8, height: 0 };
        let mut floors = [bare; SLOTS];
        let mut depths = [0; SLOTS];
        for floor in game.layout.floors() {
            let segment = game.layout.segment(floor);
            let (cover, buried) = (bit(segment.cover), segment.buried);
            let lower_of_suit = CLUBS << (segment.cover.index() % 4) & (cover - 1);
            let mut cost = guide.weight(table::STUCK_RANK.at(lowest_rank(cover), lowest_rank(buried)))
                + guide
                    .weight(table::STUCK_BLOCKS.at(count(lower_of_suit & buried), count(game.parents(cover) & buried)))
                + guide.weight(table::STUCK_DEPTH.at(count(buried) - 1, count(segment.cards) - 1));
            if shake != 0 {
                cost = cost + guide.constant((mix(shake, mix(shake, cover)) % (2 * SHAKE as u64 + 1)) as i32 - SHAKE);
            }
            floors[floor.index()] = FloorFacts {
                cost,
                burden: floors[segment.below.index()].burden + cost,
                takes: game.children(lowest(segment.cards)),
                lowest_rank: lowest_rank(buried) as u8,
                height: count(buried) as u8,
            };
            for (above, card) in each(segment.cards).enumerate() {
                depths[lowest_index(card)] = (count(buried) - 1 - above) as u8;
            }
        }
        Scorer { game, floors, depths }
    }

    #[inline(always)]
    fn facts(&self, floor: Floor) -> &FloorFacts<G::Score> {
        &self.floors[floor.index()]
    }

    /// Queues the moves of the position `node`, which `last` led to after `detours` positions
    /// that are not on the way to it.
    #[inline(always)]
    pub(super) fn queue_moves(&self, guide: &mut G, piles: &Piles<N>, node: u16, detours: u16, last: Dig) {
        let mut view = self.view(guide, piles, node, last);
        view.score = view.score + guide.constant(i32::from(detours) * DETOUR_COST);
        // Runs of any length have a place only onto a parent or at home, unless there is room.
        let movable = if view.free_cells + view.empty_columns > 0 { !0 } else { view.fitting | view.next };
        for head in each(piles.heads & movable) {
            self.queue_digs(guide, &view, head);
        }
        self.queue_cards_within_runs(guide, &view);
        self.queue_cell_moves(guide, &view);
    }

    #[inline(always)]
    fn view<'p>(&self, guide: &G, piles: &'p Piles<N>, node: u16, last: Dig) -> View<'p, G::Score, N> {
        let game = self.game;
        let (free_cells, empty_columns) = (game.free_cells(piles), game.empty_columns(piles));
        let next = next_home(piles.home) & game.deck();
        let fitting = game.children(piles.tops);
        let stuck_heads = piles.heads & piles.stuck;
        let mut score = guide.weight(table::ROOM.at(free_cells, empty_columns))
            + guide.weight(table::PHASE.at(count(piles.stuck) / 4, free_cells + empty_columns))
            + guide.weight(table::HOME_COUNT.at(count(piles.home) / 2, count(fitting & stuck_heads)));

        let (mut in_runs, mut beneath) = (0, 0);
        for (&run, &floor) in piles.runs.iter().zip(&piles.floors) {
            let facts = self.facts(floor);
            score = score + facts.burden + guide.weight(table::RUN.at(facts.lowest_rank.into(), count(run)));
            in_runs |= run;
            beneath |= lowest(game.layout.segment(floor).cards);
        }
        let unburied = in_runs | piles.cells | beneath;
        for card in each(piles.cells) {
            score = score + guide.weight(table::IN_CELL.at(lowest_rank(card), count(game.parents(card) & unburied)));
        }
        for card in each(piles.heads & !piles.stuck) {
            score = score + guide.weight(table::BASE.at(lowest_rank(card), count(game.parents(card) & unburied)));
        }
        let mut urge = [guide.constant(0); N];
        for card in each(next) {
            let column = piles.column_of(card);
            let height = usize::from(self.facts(piles.floors[column]).height) + count(piles.runs[column]);
            let on_it = height.wrapping_sub(usize::from(self.depths[lowest_index(card)]) + 1);
            let cover = std::hint::select_unpredictable(card & (in_runs | piles.cells) == 0, on_it, 0);
            let lead = lowest_rank(card) - lowest_rank(next);
            score = score + guide.weight(table::NEXT_COVER.at(lead, cover));
            let worth = guide.weight(table::DIG_NEXT.at(lead, cover));
            urge[column] = urge[column] + std::hint::select_unpredictable(cover > 0, worth, guide.constant(0));
        }
        View {
            piles,
            node,
            last,
            score,
            free_cells,
            empty_columns,
            longest_run: game.longest_run(free_cells, empty_columns),
            parking: game.parking(free_cells, empty_columns),
            next,
            safe: game.safe_home(piles.home),
            fitting,
            stuck_heads,
            in_runs,
            beneath,
            wanted: game.parents(piles.cells),
            urge,
        }
    }

    /// What digging down to `floor` would open, as seven bits.
    #[inline(always)]
    fn outlook(&self, view: &View<G::Score, N>, floor: Floor, head: Cards) -> usize {
        let segment = self.game.layout.segment(floor);
        let takes = self.facts(floor).takes;
        let top = lowest(segment.cards);
        any(top & view.next)
            | any(top & view.safe | highest(segment.cards) & view.fitting) << 1
            | any(takes & view.piles.cells) << 2
            | any(takes & view.stuck_heads) << 3
            | any(takes & view.piles.heads & !view.piles.stuck & !head) << 4
            | any(segment.cards ^ top) << 5
            | usize::from(segment.below == Floor::TABLE) << 6
    }

    /// Queues each way to take the whole run under `head` off its column.
    #[inline(always)]
    fn queue_digs(&self, guide: &mut G, view: &View<G::Score, N>, head: Cards) {
        let (game, piles) = (self.game, view.piles);
        let column = piles.column_of(head);
        let (run, floor) = (piles.runs[column], piles.floors[column]);
        let (length, facts) = (count(run), self.facts(floor));
        let buried = game.layout.segment(floor).buried;
        let score = view.score - facts.cost
            + view.urge[column]
            + guide.weight(table::DIG_DEPTH.at(count(buried & view.wanted), facts.height.into()));
        let outlook = self.outlook(view, floor, head);
        let again = usize::from(view.last.from == column as u8) + 2 * usize::from(view.last.to == column as u8);
        let parents = game.parents(head);
        let parents_near =
            3 * count(parents & view.beneath).min(2) + count(parents & (view.in_runs | piles.cells)).min(2);
        let room = view.free_cells + view.empty_columns + usize::from(floor == Floor::TABLE);
        let queue = |guide: &mut G, way: Way, to: u8, room_left: usize, extra: G::Score| {
            let way = way as usize;
            let score = score
                + extra
                + guide.weight(table::DIG_OUTLOOK.at(outlook, room_left))
                + guide.weight(table::DIG_AGAIN.at(way, again))
                + guide.weight(table::DIG_RANK.at(way, lowest_rank(head)))
                + guide.weight(table::DIG_ROOM.at(4 * way + (length - 1).min(3), room_left))
                + guide.weight(table::DIG_PARENTS.at(way, parents_near));
            guide.push(score, Dig { node: view.node, card: lowest_index(head) as u8, from: column as u8, to });
        };
        let would_take = || {
            let takes = game.children(lowest(run));
            any(takes & view.stuck_heads) + 2 * any(takes & (piles.cells | piles.heads & !piles.stuck))
        };

        if head & view.next != 0 && length - 1 <= view.free_cells + view.parking {
            let lead = guide.weight(table::UNSAFE_HOME.at(lowest_rank(head) - lowest_rank(view.next), 0));
            queue(guide, Way::Home, Dig::HOME, room - view.room_for(length - 1), lead);
        }
        if head & view.fitting != 0 && length <= view.longest_run {
            let to = game.column_for(piles, head);
            let under = piles.floors[to];
            let next_buried = count(game.layout.segment(under).buried & view.next).min(2);
            let joined = length + count(piles.runs[to]);
            let burying = guide.weight(table::ONTO_RUN.at(self.facts(under).lowest_rank.into(), joined - 2))
                + guide.weight(table::ONTO_OUTLOOK.at(next_buried, would_take()));
            return queue(guide, Way::Parent, to as u8, room, burying);
        }
        if length <= view.free_cells {
            queue(guide, Way::Cells, Dig::CELLS, room - length, guide.constant(0));
        }
        if view.empty_columns > 0
            && head & piles.stuck & game.starters() != 0
            && length <= game.longest_run(view.free_cells, view.empty_columns - 1)
        {
            let opening = guide.weight(table::ONTO_OUTLOOK.at(2 + view.empty_columns, would_take()));
            queue(guide, Way::EmptyColumn, piles.empty_column() as u8, room - 1, opening);
        } else if length > view.free_cells.max(view.parking) && length <= view.free_cells + view.parking {
            queue(guide, Way::EmptyColumn, Dig::CELLS, room - view.room_for(length), guide.constant(0));
        }
    }

    /// Queues the moves of cards that lie on a parent: home, or over to that parent's twin.
    #[inline(always)]
    fn queue_cards_within_runs(&self, guide: &mut G, view: &View<G::Score, N>) {
        let piles = view.piles;
        for card in each(view.in_runs & !piles.heads & (view.next | view.fitting)) {
            let column = piles.runs.iter().position(|run| run & card != 0).unwrap_or(0);
            let on_it = count(piles.runs[column] & (card - 1));
            let dig = |to| Dig { node: view.node, card: lowest_index(card) as u8, from: column as u8, to };
            if card & view.next != 0 && on_it <= view.free_cells + view.parking {
                let feature = table::UNSAFE_HOME.at(lowest_rank(card) - lowest_rank(view.next), 2 + on_it);
                guide.push(view.score + guide.weight(feature), dig(Dig::HOME));
            }
            if card & view.fitting != 0 && on_it < view.longest_run {
                let staying = piles.runs[column] & !(2 * card - 1);
                let opens = any(lowest(staying) & view.next) + 2 * any(piles.stuck & staying);
                let to = self.game.column_for(piles, card) as u8;
                guide.push(view.score + guide.weight(table::SPLIT.at(opens, count(staying) - 1)), dig(to));
            }
        }
    }

    /// Queues the moves out of cells that tidying does not make.
    #[inline(always)]
    fn queue_cell_moves(&self, guide: &mut G, view: &View<G::Score, N>) {
        let piles = view.piles;
        let dig = |card, to| Dig { node: view.node, card: highest_index(card) as u8, from: Dig::CELLS, to };
        for card in each(piles.cells & view.next) {
            let feature = table::UNSAFE_HOME.at(lowest_rank(card) - lowest_rank(view.next), 1);
            guide.push(view.score + guide.weight(feature), dig(card, Dig::HOME));
        }
        if view.empty_columns > 0 {
            for card in each(piles.cells & self.game.starters()) {
                let takes = self.game.children(card);
                let would_take =
                    any(takes & view.stuck_heads) + 2 * any(takes & (piles.cells | piles.heads & !piles.stuck));
                let feature = table::CELL_TO_COLUMN.at(lowest_rank(card), would_take);
                guide.push(view.score + guide.weight(feature), dig(card, piles.empty_column() as u8));
            }
        }
    }
}
