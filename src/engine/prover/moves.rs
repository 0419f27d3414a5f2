//! The moves of one layer, in the real game or an easier one. Each changes the place of one card.
//!
//! Each move within a layer can be undone by one move.

use super::problem::Problem;
use super::shape::{Precision, with_ranks_in_order, with_twins_in_order};
use crate::engine::core::cpu::accelerated;
use crate::engine::core::layer::Layer;
use crate::engine::core::planes::{self, Cards, card_of, count, each, highest, lowest, next_home, siblings};
use crate::engine::core::position::Position;
use crate::engine::plan::{Shift, Target};
use crate::engine::strategy::Technique;
use crate::game::{Build, Runs};

/// One layer of one game: all that is needed to make and to compare its positions.
#[derive(Clone, Copy)]
pub(super) struct LayerGame<'a> {
    problem: &'a Problem,
    pub(super) layer: Layer,
    precision: Precision,
    build: Build,
    pub(super) loose: Cards,
    anchors: Cards,
    /// The cards that may trade places with a sibling.
    pub(super) merged: Cards,
    /// The columns without a stuck card.
    open_columns: usize,
}

impl<'a> LayerGame<'a> {
    #[inline(always)]
    pub(super) fn new(problem: &'a Problem, layer: Layer, precision: Precision) -> LayerGame<'a> {
        let build = problem.start.rules.build();
        let loose = layer.loose(&problem.start);
        let anchors = layer.anchors();
        let open_columns = problem.start.rules.columns() - count(anchors);
        let merged = precision.merged(build, loose);
        LayerGame { problem, layer, precision, build, loose, anchors, merged, open_columns }
    }

    /// The first layer and position of a game, once the safe cards are home.
    pub(super) fn root(problem: &'a Problem, precision: Precision) -> (LayerGame<'a>, Position) {
        let game = LayerGame::new(problem, problem.root_layer(), precision);
        (game, game.view(problem.start.position.with_at_home(game.layer.home)))
    }

    #[inline(always)]
    pub(super) fn is_won(&self) -> bool {
        self.layer.home == self.problem.start.deck
    }

    /// The position that stands in this game for one from a game at least as precise.
    #[inline(always)]
    pub(super) fn view(&self, position: Position) -> Position {
        debug_assert_eq!(Layer::of(&self.problem.start, position), self.layer);
        match self.build {
            Build::AlternateColours => with_twins_in_order(position, self.loose, self.merged),
            Build::AnySuit if self.merged != 0 => self.view_on_any_suit(position),
            Build::AnySuit | Build::SameSuit => position,
        }
    }

    // This is too large to inline at every move. Code that is not inlined loses its caller's choice of instructions,
    // so it makes that choice again.
    #[inline(never)]
    fn view_on_any_suit(&self, position: Position) -> Position {
        accelerated!(with_ranks_in_order(position, self.loose, self.anchors, self.merged))
    }

    /// The cards in columns that have nothing on them.
    #[inline(always)]
    fn exposed(&self, position: Position) -> Cards {
        position.tops(self.loose | self.anchors)
    }

    /// The cards in columns that may go to another column: the `exposed` ones, or all if runs move whole.
    /// Whatever lies on a loose card or an anchor is a run, and it keeps its place on that card.
    #[inline(always)]
    fn carriers(&self, position: Position, exposed: Cards) -> Cards {
        match self.problem.start.rules.runs() {
            Runs::Limited => exposed,
            Runs::Whole => (self.loose & !position.cells()) | self.anchors,
        }
    }

    #[inline(always)]
    fn has_free_cell(&self, position: Position) -> bool {
        count(position.cells()) < self.problem.start.rules.cells()
    }

    /// The cards that an empty column would take, if there is one.
    #[inline(always)]
    fn starters(&self, position: Position) -> Cards {
        if count(position.bases() & self.loose) < self.open_columns { self.problem.start.starters } else { 0 }
    }

    /// Free cells and empty columns together.
    #[inline(always)]
    pub(super) fn room(&self, position: Position) -> usize {
        self.problem.start.rules.cells() + self.open_columns - count(position.apart & self.loose)
    }

    /// The cards that can leave a cell or a base for a parent.
    #[inline(always)]
    fn tidying(&self, position: Position, exposed: Cards) -> Cards {
        let movable_bases = position.bases() & self.loose & self.carriers(position, exposed);
        planes::children(self.build, exposed) & (position.cells() | movable_bases)
    }

    /// Plays tidying moves, the highest card first, until there are none. That leads to a *tidy* position.
    #[inline(always)]
    pub(super) fn tidied(&self, mut position: Position) -> Position {
        loop {
            position = self.view(position);
            let exposed = self.exposed(position);
            let card = highest(self.tidying(position, exposed));
            if card == 0 {
                return position;
            }
            let parent = card_of(planes::parents(self.build, card) & exposed);
            position = position.moved(Shift::of(card, Target::on(parent)));
        }
    }

    /// The moves of one position.
    #[inline(always)]
    pub(super) fn moves(&self, from: Position) -> Moves<'_, 'a> {
        let exposed = self.exposed(from);
        let tidying = self.tidying(from, exposed);
        let untidy = if self.problem.techniques.has(Technique::Focus) { tidying } else { 0 };
        Technique::Focus.count(untidy != 0);
        let focus = Focus::new(self.build, untidy, from.bases());
        Moves { game: self, from, exposed, tidying, focus }
    }

    /// The move of `card`, an anchor or a loose card, into another layer, followed by the safe moves home.
    #[inline(always)]
    fn exit(&self, from: Position, card: Cards, to: Target) -> Exit<'a> {
        let layer = self.problem.settled(self.layer.after(&self.problem.start, card, to), |_| {});
        let shift = Shift::of(card, to);
        let game = LayerGame::new(self.problem, layer, self.precision);
        Exit { shift, game, position: from.moved(shift).with_at_home(layer.home) }
    }
}

/// The cards whose moves are tried: a partial-order reduction.
///
/// With room to spare, most positions differ only in which cards were lifted into cells and columns to no purpose.
/// Say that a card could be tidied, and another card moves that is not its parent or sibling, nor, if it is at a base,
/// its child. Neither move hinders the other, and tidying only adds room. So the two can be played in either order,
/// and the other move is left to the tidier position.
///
/// The positions in which a move is not put off like that are still reached, by lifting cards from the lowest rank
/// up. `docs/certificates.md` has the whole argument, under "Shortcuts of the prover".
#[derive(Clone, Copy)]
struct Focus {
    any_move: Cards,
    /// On the way to such a position, a card may have to go to a base while one two ranks lower waits.
    to_base: Cards,
}

impl Focus {
    #[inline(always)]
    fn new(build: Build, tidying: Cards, bases: Cards) -> Focus {
        let mut focus = Focus { any_move: !0, to_base: !0 };
        for card in each(tidying) {
            let parents = planes::parents(build, card);
            let involved = parents | siblings(build, card) | planes::children(build, card & bases);
            focus.any_move &= involved;
            focus.to_base &= involved | planes::parents(build, parents);
        }
        focus
    }
}

/// A move into another layer. The position is to be [viewed](LayerGame::view) there before use.
#[derive(Clone, Copy)]
pub(super) struct Exit<'a> {
    pub(super) shift: Shift,
    pub(super) game: LayerGame<'a>,
    pub(super) position: Position,
}

/// The moves of one position, with the facts that all of them need.
pub(super) struct Moves<'g, 'a> {
    game: &'g LayerGame<'a>,
    from: Position,
    exposed: Cards,
    tidying: Cards,
    focus: Focus,
}

impl<'a> Moves<'_, 'a> {
    #[inline(always)]
    pub(super) fn is_tidy(&self) -> bool {
        self.tidying == 0
    }

    /// Visits every move, with the game and the position that it leads to.
    #[inline(always)]
    pub(super) fn all(&self, mut visit: impl FnMut(Shift, &LayerGame<'a>, Position)) {
        self.within_layer(
            #[inline(always)]
            |shift, position| visit(shift, self.game, position),
        );
        self.exits(
            #[inline(always)]
            |Exit { shift, game, position }| visit(shift, &game, game.view(position)),
        );
    }

    /// Visits each move that stays in the layer, with the position that it leads to.
    #[inline(always)]
    pub(super) fn within_layer(&self, mut visit: impl FnMut(Shift, Position)) {
        let Moves { game, from, exposed, focus, .. } = *self;
        let movable = (game.carriers(from, exposed) & game.loose) | from.cells();
        if game.has_free_cell(from) {
            for card in each(movable & exposed & focus.any_move) {
                let shift = Shift::of(card, Target::CELL);
                visit(shift, game.view(from.moved(shift)));
            }
        }
        for card in each(movable & !from.bases() & game.starters(from) & focus.to_base) {
            let shift = Shift::of(card, Target::EMPTY_COLUMN);
            visit(shift, game.view(from.moved(shift)));
        }
        // The highest tidying card may always move, so that every position leads to a tidy one.
        for card in each(movable & planes::children(game.build, exposed) & (focus.any_move | highest(self.tidying))) {
            for parent in each(planes::parents(game.build, card) & exposed) {
                let shift = Shift::of(card, Target::on(card_of(parent)));
                visit(shift, game.view(from.moved(shift)));
            }
        }
    }

    /// Visits the moves that leave the layer.
    ///
    /// An anchor is given one destination only: once loose, it can go from there to any other.
    #[inline(always)]
    pub(super) fn exits(&self, mut visit: impl FnMut(Exit<'a>)) {
        let Moves { game, from, exposed, focus, .. } = *self;
        let starters = game.starters(from);
        let to_columns = game.carriers(from, exposed) & (planes::children(game.build, exposed) | starters);
        let to_cells = if game.has_free_cell(from) { exposed } else { 0 };
        for card in each(game.anchors & (to_cells | to_columns) & focus.any_move & !game.problem.kept_at_bases()) {
            let to = match lowest(planes::parents(game.build, card) & exposed) {
                0 if card & starters != 0 => Target::EMPTY_COLUMN,
                0 => Target::CELL,
                parent => Target::on(card_of(parent)),
            };
            visit(game.exit(from, card, to));
        }
        let playable = exposed | from.cells();
        let merged_with_playable = siblings(game.build, playable & game.merged) & game.merged;
        for card in each(next_home(game.layer.home) & (playable | merged_with_playable) & focus.any_move) {
            let stand_ins = if card & game.merged == 0 { card } else { siblings(game.build, card) & game.merged };
            for stand_in in each(stand_ins & playable) {
                let traded = if stand_in == card { from } else { self.in_place_of(card, stand_in) };
                visit(game.exit(traded, card, Target::HOME));
            }
        }
    }

    /// Visits the positions in which `card`, which is home, has come back.
    pub(super) fn returns_of(&self, card: Cards, mut visit: impl FnMut(Position)) {
        let Moves { game, from, exposed, focus, .. } = *self;
        // Like an anchor, it is given one destination only.
        let to = match lowest(planes::parents(game.build, card) & exposed) {
            _ if card & focus.any_move == 0 => return,
            0 if card & game.starters(from) != 0 => Target::EMPTY_COLUMN,
            0 if game.has_free_cell(from) => Target::CELL,
            0 => return,
            parent => Target::on(card_of(parent)),
        };
        visit(from.with_in_cells(card).moved(Shift::of(card, to)));
    }

    /// The position with `sibling` in the place of `card`, which is about to go home from where `sibling` was.
    #[inline(always)]
    fn in_place_of(&self, card: Cards, sibling: Cards) -> Position {
        let traded = self.from.moved(Shift::of(sibling, self.from.place_of(card)));
        match self.from.lying_on(card) {
            0 => traded,
            child => traded.moved(Shift::of(child, Target::on(card_of(sibling)))),
        }
    }
}
