//! A game: its states, and the moves between them.

use super::layer::{Layer, Start};
use super::sets::{
    cards, count, of_suit, only, parent_pairs, rank_above, rank_below, touched_pairs, twins, whole_pairs, whole_ranks,
    within,
};
use super::state::Places;
use crate::game::{Build, Runs, Suit};
use crate::proof::certificate::Lies::{self, AtBase, InCell, On, OnSomeParent};
use crate::proof::certificate::{CardSet, Format, ListedGame};

/// The cards that may go to each destination.
pub(super) struct Moves {
    pub(super) home: CardSet,
    pub(super) to: Places,
}

pub(super) struct Game<'a> {
    start: &'a Start,
    format: Format,
    named: CardSet,
    linked: CardSet,
    /// The children of the linked cards.
    on_linked: CardSet,
}

impl<'a> Game<'a> {
    /// The game, or why it may not stand in for the real one.
    pub(super) fn new(start: &'a Start, format: Format, listed: ListedGame) -> Result<Game<'a>, &'static str> {
        let ListedGame { named, linked } = listed;
        if !within(named | linked, start.deck) || twins(named) != named || twins(linked) != linked {
            return Err("its sets are not whole pairs of the deck");
        }
        let on_linked = start.children(linked);
        let cause = match format {
            Format::One if start.rules.build() != Build::AlternateColours && linked != start.deck => {
                "under these rules it must be the real game"
            }
            Format::One if !within(linked | on_linked, named) => "a linked card or its child is not named",
            Format::Two if linked != start.deck => "in this format every card must be linked",
            Format::Two if start.siblings(named) != named => "a named card has a sibling that is not named",
            _ => return Ok(Game { start, format, named, linked, on_linked }),
        };
        Err(cause)
    }

    /// Every move of a state. This is all that the checker knows of how cards move.
    pub(super) fn moves(&self, layer: &Layer, state: Places) -> Moves {
        let free = self.free(layer, state);
        let movable = free | state[InCell];
        let with_runs = match self.start.rules.runs() {
            Runs::Limited => movable,
            Runs::Whole => movable | in_columns(layer, state),
        };
        let mut to = Places::default();
        if count(state[InCell]) < self.start.rules.cells() {
            to[InCell] = movable;
        }
        if count(layer.anchors | state[AtBase]) < self.start.rules.columns() {
            to[AtBase] = with_runs & self.start.starters;
        }
        for suit in Suit::ALL {
            let children = with_runs & children_in_suit(self.start, free, suit);
            to[On(suit)] = children & self.on_linked;
            to[OnSomeParent] |= children & !self.on_linked;
        }
        for place in Lies::ALL {
            to[place] &= !state[place];
        }
        Moves { home: movable & self.start.next_home(layer), to }
    }

    /// The cards in columns that may have nothing on them.
    fn free(&self, layer: &Layer, state: Places) -> CardSet {
        let in_columns = in_columns(layer, state);
        let under_a_card = Suit::ALL.into_iter().fold(0, |under, suit| under | parents_in_suit(state[On(suit)], suit));
        // An unlinked pair is full if it has one card here and a child, or two of each.
        let with_a_child = parent_pairs(touched_pairs(state[OnSomeParent]));
        let with_two_children = parent_pairs(whole_pairs(state[OnSomeParent]));
        let full = with_two_children | (with_a_child & !whole_pairs(in_columns));
        in_columns & !under_a_card & !full
    }

    /// The view in this game of a state of this or a later one, with the cards that may trade places in order.
    pub(super) fn view(&self, layer: &Layer, mut state: Places) -> Places {
        for suit in Suit::ALL {
            state[On(suit)] &= self.on_linked;
        }
        state[OnSomeParent] = layer.loose & !(state[InCell] | state[AtBase] | self.on_linked);
        // A trade changes places only in its own rank and the one below, so the ranks come to rest from the top down.
        let mut is_in_order = false;
        while !is_in_order {
            is_in_order = true;
            for &suits in self.start.sibling_suits() {
                let ranks = whole_ranks(state.misordered(suits) & !self.named);
                if ranks != 0 {
                    state = state.traded(ranks, suits);
                    is_in_order = false;
                }
            }
        }
        state
    }

    /// What each trade of two of `siblings`, which must be loose, makes of a state.
    pub(super) fn trades(&self, state: Places, siblings: CardSet) -> impl Iterator<Item = Places> {
        let unnamed = siblings & !self.named;
        self.start.sibling_suits().iter().flat_map(move |&(lower, higher)| {
            let with_both = unnamed & of_suit(lower) & whole_ranks(unnamed & of_suit(higher));
            cards(with_both).map(move |card| state.traded(whole_ranks(only(card)), (lower, higher)))
        })
    }

    /// The state in layer `to`, where `state` has the moving card in its new place unless that is home.
    pub(super) fn arrive(&self, from: &Layer, state: Places, to: &Layer) -> Places {
        self.view(to, state.and(self.start.places.keeping(from.hidden)).keeping(to.loose))
    }

    /// A state of the same region, which many others of it lead to as well: cards have gone
    /// from cells and bases onto parents. Each such move can be undone.
    pub(super) fn tidied(&self, layer: &Layer, mut state: Places) -> Places {
        loop {
            let to = self.moves(layer, state).to.keeping(state[InCell] | state[AtBase]);
            let mut onto_parents = Lies::ALL.into_iter().filter(|place| !matches!(place, InCell | AtBase));
            match onto_parents.find_map(|place| Some((cards(to[place]).next()?, place))) {
                Some((card, place)) => state = state.with(card, place),
                None => return self.view(layer, state),
            }
        }
    }

    /// The state that a certificate lists, or why there is none such.
    pub(super) fn possible_state(&self, layer: &Layer, places: &[Lies]) -> Result<Places, &'static str> {
        if places.len() != count(layer.loose) {
            return Err("it does not have one place for each loose card");
        }
        let state =
            cards(layer.loose).zip(places).fold(Places::default(), |state, (card, &place)| state.with(card, place));
        let rules = self.start.rules;
        if count(state[InCell]) > rules.cells() || count(layer.anchors | state[AtBase]) > rules.columns() {
            return Err("it uses more cells or columns than there are");
        }
        if !within(state[AtBase], self.start.starters) {
            return Err("a card is at a base that may not start a column");
        }
        let is_as_required = match self.format {
            Format::One => self.view(layer, state) == state,
            Format::Two => state[OnSomeParent] == 0,
        };
        if !is_as_required {
            return Err("it is not written as its game requires");
        }
        let in_columns = in_columns(layer, state);
        let on_own_parents = Suit::ALL.into_iter().all(|suit| {
            let children = state[On(suit)];
            within(children, children_in_suit(self.start, in_columns, suit))
                && count(parents_in_suit(children, suit)) == count(children)
        });
        let enough_parents = [touched_pairs, whole_pairs]
            .iter()
            .all(|pairs| within(parent_pairs(pairs(state[OnSomeParent])), pairs(in_columns)));
        if !on_own_parents || !enough_parents {
            return Err("a card lies on a parent that is not there for it");
        }
        Ok(self.view(layer, state))
    }

    pub(super) fn remembers_all_of(&self, earlier: &Game) -> bool {
        within(earlier.named, self.named) && within(earlier.linked, self.linked)
    }
}

/// The anchors, and the loose cards that are not in cells.
fn in_columns(layer: &Layer, state: Places) -> CardSet {
    layer.anchors | (layer.loose & !state[InCell])
}

/// The children of those `parents` that are of `suit`.
fn children_in_suit(start: &Start, parents: CardSet, suit: Suit) -> CardSet {
    rank_below(whole_ranks(parents & of_suit(suit))) & start.children_of_suit[suit as usize]
}

/// The cards of `suit` that are one rank above these.
fn parents_in_suit(children: CardSet, suit: Suit) -> CardSet {
    rank_above(whole_ranks(children)) & of_suit(suit)
}
