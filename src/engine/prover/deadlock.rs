//! Finds dead layers without a search, in a roomless game such as Baker's Dozen.
//!
//! There a few cards often block one another for good, while the other columns still have millions of layers to try. So
//! this plays a game that is easier even than free rearrangement, and in which no move does harm: a card that has gone
//! home can still be a parent, and an anchor that has moved takes up no parent. Such a game needs no choices. It makes
//! every move that it can, and if a card is then still hidden, no real play brings it into sight either.
//!
//! By induction on a real play, each card that comes into sight or goes home there does so here. The cards that are
//! loose here and never go home each need a parent all along: those in sight lie on one, and a hidden one lies on a parent
//! that comes into sight together with it. So when an anchor really takes a parent, or a parent really goes home, the
//! parents that are ever seen outnumber those cards, which is all that is asked here.

use crate::engine::core::layer::Layer;
use crate::engine::core::planes::{Cards, each, next_home, siblings, tallied_children, tally};
use crate::engine::core::start::Start;
use crate::game::Build;

/// Whether some hidden card of the layer can never come into sight.
#[inline(always)]
pub(crate) fn is_deadlocked(start: &Start, layer: Layer) -> bool {
    debug_assert!(start.rules.is_roomless());
    let build = start.rules.build();
    let Layer { stuck, mut hidden, mut home } = layer;
    // The stuck cards that still lie on others.
    let mut covers = stuck & start.position.fixed();
    while hidden != 0 {
        let seen = start.deck & !(layer.home | hidden);
        let staying = seen & !(stuck | home);
        let can_be_spared = |&card: &Cards| all_find_parents(build, staying, seen & !card);
        let going_home: Cards = each(next_home(home) & seen).filter(can_be_spared).sum();
        home |= going_home;
        let with_spare_parent = siblings(build, tallied_children(build, tally(build, seen)) & !tally(build, staying));
        let leaving = covers & seen & (home | with_spare_parent);
        if going_home | leaving == 0 {
            return true;
        }
        covers ^= leaving;
        each(leaving).for_each(|anchor| hidden &= !start.run_beneath[anchor]);
    }
    false
}

#[inline(always)]
fn all_find_parents(build: Build, cards: Cards, parents: Cards) -> bool {
    tally(build, cards) & !tallied_children(build, tally(build, parents)) == 0
}
