//! The moves of one layer, in the real game or an easier one. Each changes the place of one card.
//!
//! An arrangement says what each loose card lies on, and never in which column or cell:
//!
//! ```text
//! cells  bases  swapped  recoloured     the card is
//!   1      0       0         0          in a cell
//!   0      1       0         0          at the base of a column
//!   0      0       s         r          on the card one rank up whose suit is its own, changed
//!                                       to its twin's if s and to the other colour if r
//! ```
//!
//! With the layer this fixes every pile, so equal keys mean one position up to the order of the
//! columns and cells, and nothing needs sorting. Each move within a layer can be undone by one move.

use super::layer::{Layer, Start};
use super::precision::Precision;
use crate::engine::planes::{
    self, BLACK, Cards, FIRST_TWINS, count, each, highest, lowest, next_home, rank_above, twins, whole_pairs,
};
use crate::game::{Build, Runs};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Arrangement {
    pub(crate) cells: Cards,
    pub(crate) bases: Cards,
    pub(crate) swapped: Cards,
    pub(crate) recoloured: Cards,
}

/// Where a move puts its card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Spot {
    Home,
    Cell,
    Base,
    On(Cards),
}

impl Arrangement {
    /// The places of these cards, and of no others.
    #[inline(always)]
    fn only(self, cards: Cards) -> Arrangement {
        Arrangement {
            cells: self.cells & cards,
            bases: self.bases & cards,
            swapped: self.swapped & cards,
            recoloured: self.recoloured & cards,
        }
    }

    /// Records that `card`, which lies nowhere yet, lies on `parent`.
    #[inline(always)]
    pub(super) fn link(&mut self, card: Cards, parent: Cards) {
        let differs = |plane: Cards| if (card & plane == 0) != (parent & plane == 0) { card } else { 0 };
        self.swapped |= differs(FIRST_TWINS);
        self.recoloured |= differs(BLACK);
    }

    /// Trades the places of the twins in `pairs`, which lie on no known parent.
    #[inline(always)]
    fn traded(self, pairs: Cards) -> Arrangement {
        let trade = |plane: Cards| (plane & !pairs) | twins(plane & pairs);
        Arrangement { cells: trade(self.cells), bases: trade(self.bases), ..self }
    }
}

/// For each pair of twins, how many are in `cards`, as a number in the pair's two bits.
#[inline(always)]
fn pair_counts(cards: Cards) -> u64 {
    first_twins_in(cards) + second_twins_in(cards)
}

/// The pairs whose first twin is in `cards`, each named by its first twin.
#[inline(always)]
fn first_twins_in(cards: Cards) -> Cards {
    cards & FIRST_TWINS
}

/// The pairs whose second twin is in `cards`, each named by its first twin.
#[inline(always)]
fn second_twins_in(cards: Cards) -> Cards {
    (cards >> 1) & FIRST_TWINS
}

/// One layer of one game: all that is needed to make and to compare its arrangements.
#[derive(Clone, Copy)]
pub(crate) struct LayerGame<'a> {
    start: &'a Start,
    pub(crate) layer: Layer,
    precision: Precision,
    build: Build,
    pub(super) loose: Cards,
    anchors: Cards,
    /// The pairs whose twins may trade places.
    merged: Cards,
    /// The loose cards of which it is known which parent they lie on.
    pub(super) tracked: Cards,
    /// The columns without a stuck card.
    open_columns: usize,
}

impl<'a> LayerGame<'a> {
    #[inline(always)]
    pub(super) fn new(start: &'a Start, layer: Layer, precision: Precision) -> LayerGame<'a> {
        let build = start.rules.build();
        let loose = start.deck & !(layer.home | layer.hidden | layer.stuck);
        let anchors = layer.stuck & !layer.hidden;
        LayerGame {
            start,
            layer,
            precision,
            build,
            loose,
            anchors,
            merged: loose & twins(loose) & !precision.named,
            tracked: loose & planes::children(build, precision.linked),
            open_columns: start.rules.columns() - count(anchors),
        }
    }

    #[inline(always)]
    pub(super) fn is_won(&self) -> bool {
        self.layer.home == self.start.deck
    }

    /// What this game remembers of an arrangement from a game at least as precise.
    #[inline(always)]
    pub(super) fn view(&self, arrangement: Arrangement) -> Arrangement {
        let Arrangement { cells, bases, .. } = arrangement.only(self.loose);
        // Both orders of merged twins are one state, so they must get one key. With places in the order cell, base,
        // parent, the first twin is always given the earlier place.
        let cell_is_second = second_twins_in(cells) & !first_twins_in(cells);
        let base_is_second = second_twins_in(bases) & !first_twins_in(cells | bases);
        let misordered = (cell_is_second | base_is_second) & self.merged;
        Arrangement { cells, bases, ..arrangement.only(self.tracked) }.traded(whole_pairs(misordered))
    }

    /// A number below 2^127 that no other arrangement of this game has.
    #[inline(always)]
    pub(super) fn key(&self, arrangement: Arrangement) -> u128 {
        let Arrangement { cells, bases, swapped, recoloured } = arrangement;
        // These two bits tell four places apart: a cell (11), a base (10), and either twin as the parent (01, 00).
        let off_parents = cells | bases;
        let in_cell_or_swapped = cells | swapped;
        if self.build != Build::AnySuit {
            // The rules fix the colour of a parent, so `recoloured` adds nothing.
            return (u128::from(off_parents) << 64) | u128::from(in_cell_or_swapped);
        }
        // A card has six places here, and is one digit in base 6. Aces are never loose, and 6^48 is below 2^125.
        each(self.loose).fold(0, |key, card| {
            let has = |plane: Cards| u128::from(plane & card != 0);
            key * 6 + 4 * has(off_parents) + 2 * has(recoloured) + has(in_cell_or_swapped)
        })
    }

    /// The cards in columns that may have nothing on them.
    #[inline(always)]
    fn exposed(&self, arrangement: Arrangement) -> Cards {
        let Arrangement { cells, bases, swapped, recoloured } = arrangement;
        let in_columns = (self.loose & !cells) | self.anchors;
        let on_parents = self.loose & !cells & !bases;
        let by_twin = |cards: Cards| (cards & !swapped) | twins(cards & swapped);
        let covered = match self.build {
            Build::AlternateColours => rank_above(planes::recoloured(by_twin(on_parents))),
            Build::SameSuit => return in_columns & !rank_above(on_parents),
            Build::AnySuit => {
                let on_own_colour = by_twin(on_parents & !recoloured);
                let on_other_colour = planes::recoloured(by_twin(on_parents & recoloured));
                return in_columns & !rank_above(on_own_colour | on_other_colour);
            }
        };
        // Where links are forgotten, either twin may be the free one if they outnumber their children.
        // No pair has more children on it than cards in columns, so the subtraction never borrows from the next pair.
        let spare = pair_counts(in_columns) - pair_counts(covered);
        let pairs_with_spare = whole_pairs(first_twins_in(spare) | second_twins_in(spare));
        let known_to_be_covered = covered & self.precision.linked;
        in_columns & pairs_with_spare & !known_to_be_covered
    }

    /// The cards in columns that may go to another column: the `exposed` ones, or all if runs move whole.
    /// Whatever lies on a loose card or an anchor is a run, and it keeps its place on that card.
    #[inline(always)]
    fn carriers(&self, arrangement: Arrangement, exposed: Cards) -> Cards {
        match self.start.rules.runs() {
            Runs::Limited => exposed,
            Runs::Whole => (self.loose & !arrangement.cells) | self.anchors,
        }
    }

    #[inline(always)]
    fn has_free_cell(&self, arrangement: Arrangement) -> bool {
        count(arrangement.cells) < self.start.rules.cells()
    }

    /// The cards that an empty column would take, if there is one.
    #[inline(always)]
    fn starters(&self, arrangement: Arrangement) -> Cards {
        if count(arrangement.bases) < self.open_columns { self.start.starters } else { 0 }
    }

    /// Free cells and empty columns together.
    #[inline(always)]
    pub(super) fn room(&self, arrangement: Arrangement) -> usize {
        self.start.rules.cells() + self.open_columns - count(arrangement.cells | arrangement.bases)
    }

    /// `arrangement` with `card` moved. It has yet to be [viewed](LayerGame::view), to drop what the game forgets.
    #[inline(always)]
    fn moved(arrangement: Arrangement, card: Cards, to: Spot) -> Arrangement {
        let mut moved = arrangement.only(!card);
        match to {
            Spot::Home => {}
            Spot::Cell => moved.cells |= card,
            Spot::Base => moved.bases |= card,
            Spot::On(parent) => moved.link(card, parent),
        }
        moved
    }

    /// The cards that can leave a cell or a base for a parent.
    #[inline(always)]
    fn tidying(&self, arrangement: Arrangement, exposed: Cards) -> Cards {
        let movable_bases = arrangement.bases & self.carriers(arrangement, exposed);
        planes::children(self.build, exposed) & (arrangement.cells | movable_bases)
    }

    /// Plays tidying moves until there are none, which leads to a *tidy* arrangement.
    #[inline(always)]
    pub(super) fn tidied(&self, arrangement: Arrangement) -> Arrangement {
        let mut arrangement = self.view(arrangement);
        loop {
            let exposed = self.exposed(arrangement);
            let card = highest(self.tidying(arrangement, exposed));
            if card == 0 {
                return arrangement;
            }
            let parent = lowest(planes::parents(self.build, card) & exposed);
            arrangement = self.view(LayerGame::moved(arrangement, card, Spot::On(parent)));
        }
    }

    /// The moves of one arrangement.
    #[inline(always)]
    pub(super) fn moves(&self, from: Arrangement) -> Moves<'_, 'a> {
        let exposed = self.exposed(from);
        Moves { game: self, from, exposed, tidying: self.tidying(from, exposed) }
    }
}

/// A move into another layer. The arrangement is to be [viewed](LayerGame::view) there before use.
#[derive(Clone, Copy)]
pub(super) struct Exit {
    pub(super) card: Cards,
    pub(super) to: Spot,
    pub(super) layer: Layer,
    pub(super) arrangement: Arrangement,
}

/// The moves of one arrangement, with the facts that all of them need.
pub(super) struct Moves<'g, 'a> {
    game: &'g LayerGame<'a>,
    from: Arrangement,
    exposed: Cards,
    tidying: Cards,
}

impl Moves<'_, '_> {
    #[inline(always)]
    pub(super) fn is_tidy(&self) -> bool {
        self.tidying == 0
    }

    /// The cards whose moves are tried.
    ///
    /// In suit, a card in a cell that can go to its parent is that parent's only child, so it is in the
    /// way of no other card there, and leaves more room. A move of any third card can thus wait until
    /// the cells have been unloaded, and its result unloads to the same arrangement. The arrangements
    /// that a move needs, in which only the cards from on top of it are left in cells, are still
    /// reached: by lifting those one after the other, each from under the last.
    #[inline(always)]
    fn focus(&self) -> Cards {
        let unloading = self.tidying & self.from.cells;
        if unloading == 0 || self.game.build != Build::SameSuit || !self.game.start.prunings.one_lift_at_a_time {
            return !0;
        }
        unloading | planes::parents(Build::SameSuit, unloading)
    }

    /// Visits each move that stays in the layer, with the arrangement that it leads to.
    #[inline(always)]
    pub(super) fn within_layer(&self, mut visit: impl FnMut(Cards, Spot, Arrangement)) {
        let Moves { game, from, .. } = *self;
        let focus = self.focus();
        let movable = ((game.carriers(from, self.exposed) & game.loose) | from.cells) & focus;
        if game.has_free_cell(from) {
            for card in each(movable & self.exposed) {
                visit(card, Spot::Cell, game.view(LayerGame::moved(from, card, Spot::Cell)));
            }
        }
        for card in each(movable & !from.bases & game.starters(from)) {
            visit(card, Spot::Base, game.view(LayerGame::moved(from, card, Spot::Base)));
        }
        // Going from one parent to another changes nothing where the parent is forgotten.
        let changing_parent = movable & game.tracked & planes::children(game.build, self.exposed);
        for card in each((self.tidying & focus) | changing_parent) {
            let parents = planes::parents(game.build, card) & self.exposed;
            for parent in each(if card & game.tracked != 0 { parents } else { lowest(parents) }) {
                visit(card, Spot::On(parent), game.view(LayerGame::moved(from, card, Spot::On(parent))));
            }
        }
    }

    /// Visits the moves that leave the layer, each followed by the safe moves home.
    ///
    /// An anchor is given one destination only: once loose, it can go from there to any other.
    #[inline(always)]
    pub(super) fn exits(&self, mut visit: impl FnMut(Exit)) {
        let Moves { game, from, .. } = *self;
        let fitting = planes::children(game.build, self.exposed);
        let starters = game.starters(from);
        let to_columns = game.carriers(from, self.exposed) & (fitting | starters);
        let to_cells = if game.has_free_cell(from) { self.exposed } else { 0 };
        for card in each(game.anchors & (to_cells | to_columns)) {
            if !self.commutes_with_tidying(card) {
                let to = match lowest(planes::parents(game.build, card) & self.exposed) {
                    0 if card & starters != 0 => Spot::Base,
                    0 => Spot::Cell,
                    parent => Spot::On(parent),
                };
                visit(self.exit(from, card, to));
            }
        }
        let playable = self.exposed | from.cells;
        let playable_after_trade = twins(playable) & game.merged;
        for card in each(next_home(game.layer.home) & (playable | playable_after_trade)) {
            if self.commutes_with_tidying(card) {
                continue;
            }
            if card & playable != 0 {
                visit(self.exit(from, card, Spot::Home));
            }
            // A merged card may just as well be where its twin is said to be.
            let traded = from.traded((card | twins(card)) & game.merged);
            if traded != from && twins(card) & playable != 0 {
                visit(self.exit(traded, card, Spot::Home));
            }
        }
    }

    /// Whether some tidying move has nothing to do with an exit of `card`.
    ///
    /// A tidying card that is not a child or a parent of `card`, nor a rival for its parents, neither covers it, nor
    /// takes or is its destination, and only adds room. So the two moves can be played in either
    /// order, and the exit is found from the tidier arrangement, which is in the same layer.
    #[inline(always)]
    fn commutes_with_tidying(&self, card: Cards) -> bool {
        let build = self.game.build;
        let parents = planes::parents(build, card);
        let involved = planes::children(build, card | parents) | parents;
        self.tidying & !involved != 0 && self.game.start.prunings.commuting_exits
    }

    #[inline(always)]
    fn exit(&self, from: Arrangement, card: Cards, to: Spot) -> Exit {
        let start = self.game.start;
        let before = self.game.layer;
        let layer = start.after(before, card, to);
        let moved = LayerGame::moved(from, card, to);
        // Every hidden card is given its starting place. The view drops those that are still hidden.
        let uncovered = start.arrangement.only(before.hidden);
        let arrangement = Arrangement {
            cells: moved.cells,
            bases: moved.bases | uncovered.bases,
            swapped: moved.swapped | uncovered.swapped,
            recoloured: moved.recoloured | uncovered.recoloured,
        };
        Exit { card, to, layer: start.settled(layer, |_| {}), arrangement }
    }
}
