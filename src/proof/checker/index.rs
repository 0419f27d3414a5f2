//! The listed layers, sorted so that each can be found by its name.

use std::collections::BTreeMap;
use std::ops::Range;

use super::error::{CheckError, Fault, LayerName};
use super::layer::{Layer, Start};
use super::limits::Limits;
use crate::proof::certificate::{ListedLayer, ListedLayers};

/// A layer that is not dead.
pub(super) struct Living<'a> {
    pub(super) layer: Layer,
    pub(super) listed: &'a ListedLayer,
}

/// What the certificate says of a layer.
#[derive(Clone, Copy)]
pub(super) enum Listing {
    Dead,
    /// Its place in [`Index::living`].
    Living(usize),
}

pub(super) struct Index<'a> {
    /// By depth, and then by name.
    pub(super) living: Vec<Living<'a>>,
    /// In the same order. There can be many millions, so no more than this is kept of them.
    pub(super) dead: Vec<&'a ListedLayer>,
    /// Where the dead layers of each depth stand.
    dead_by_depth: BTreeMap<isize, Range<usize>>,
}

impl<'a> Index<'a> {
    /// Checks the layers' part of conditions 2 to 4 of `docs/certificates.md`.
    pub(super) fn new(start: &Start, layers: &'a ListedLayers, limits: &Limits) -> Result<Index<'a>, CheckError> {
        let mut index = Index {
            living: Vec::with_capacity(layers.living_layers()),
            dead: Vec::with_capacity(layers.dead_layers()),
            dead_by_depth: BTreeMap::new(),
        };
        let mut depth = isize::MIN;
        for listed in layers.iter() {
            limits.alarm.check()?;
            let refused = |cause| Fault::Layer(name(listed), cause);
            let layer = start.possible_layer(listed.stuck, listed.home).map_err(refused)?;
            if layer.home == start.deck {
                return Err(refused("every card is at home").into());
            }
            if layer.depth() < depth {
                return Err(refused("it comes after a deeper layer").into());
            }
            depth = layer.depth();
            if listed.is_dead {
                let place = index.dead.len();
                index.dead_by_depth.entry(depth).or_insert(place..place).end += 1;
                index.dead.push(listed);
            } else {
                index.living.push(Living { layer, listed });
            }
        }
        index.living.sort_unstable_by_key(Living::order);
        for places in index.dead_by_depth.values() {
            index.dead[places.clone()].sort_unstable_by_key(|listed| name(listed));
        }
        match index.listed_twice() {
            Some(name) => Err(Fault::Layer(name, "it comes twice").into()),
            None => Ok(index),
        }
    }

    fn listed_twice(&self) -> Option<LayerName> {
        let living = self.living.windows(2).map(|pair| [pair[0].listed, pair[1].listed]);
        let dead = self.dead.windows(2).map(|pair| [pair[0], pair[1]]);
        let neighbours = living.chain(dead).find(|[one, next]| name(one) == name(next)).map(|[one, _]| one);
        let both_ways = || self.living.iter().find(|living| self.is_dead(&living.layer)).map(|living| living.listed);
        neighbours.or_else(both_ways).map(name)
    }

    pub(super) fn is_dead(&self, layer: &Layer) -> bool {
        let equally_deep = &self.dead[self.dead_by_depth.get(&layer.depth()).cloned().unwrap_or_default()];
        equally_deep.binary_search_by_key(&layer.name(), |listed| name(listed)).is_ok()
    }

    pub(super) fn find(&self, layer: &Layer) -> Option<Listing> {
        let living = self.living.binary_search_by_key(&(layer.depth(), layer.name()), Living::order);
        living.ok().map(Listing::Living).or_else(|| self.is_dead(layer).then_some(Listing::Dead))
    }
}

impl Living<'_> {
    fn order(&self) -> (isize, LayerName) {
        (self.layer.depth(), self.layer.name())
    }
}

fn name(listed: &ListedLayer) -> LayerName {
    LayerName(listed.stuck, listed.home)
}
