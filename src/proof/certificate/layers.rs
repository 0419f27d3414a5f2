//! The layers that a certificate lists, and the memory that they take.

use super::{CardSet, ListedState};
use crate::budget::memory::bytes_of;

/// The layers are kept in lists of so many, since one list would need three times its size while it doubles.
const LAYERS_A_LIST: usize = 4096;
/// A layer, and its place in the index of a check. So a certificate that could be made has room for that index.
const BYTES_PER_LAYER: u64 = bytes_of::<(ListedLayer, &ListedLayer)>(1);
/// A state in a list that may be half empty, and its places with what the allocator adds.
const BYTES_PER_STATE: u64 = bytes_of::<ListedState>(2) + 64;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ListedLayer {
    pub(crate) stuck: CardSet,
    pub(crate) home: CardSet,
    /// A dead layer is covered whole, and lists no state.
    pub(crate) is_dead: bool,
    pub(crate) states: Vec<ListedState>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct ListedLayers {
    lists: Vec<Vec<ListedLayer>>,
    layers: usize,
    dead_layers: usize,
    states: usize,
}

impl ListedLayers {
    pub(crate) fn push(&mut self, mut layer: ListedLayer) {
        if self.layers.is_multiple_of(LAYERS_A_LIST) {
            self.lists.push(Vec::new());
        }
        layer.states.shrink_to_fit();
        self.dead_layers += usize::from(layer.is_dead);
        self.states += layer.states.len();
        self.lists[self.layers / LAYERS_A_LIST].push(layer);
        self.layers += 1;
    }

    /// Adds a state to the last layer, if there is one.
    pub(super) fn push_state(&mut self, state: ListedState) {
        let Some(layer) = self.lists.last_mut().and_then(|list| list.last_mut()) else { return };
        // Most layers have one state, where a vector would start with room for four.
        if layer.states.len() == layer.states.capacity() {
            layer.states.reserve_exact(layer.states.len().max(1));
        }
        layer.states.push(state);
        self.states += 1;
    }

    pub(super) fn last(&self) -> Option<&ListedLayer> {
        self.lists.last()?.last()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &ListedLayer> {
        self.lists.iter().flatten()
    }

    pub(crate) fn states(&self) -> usize {
        self.states
    }

    pub(crate) fn dead_layers(&self) -> usize {
        self.dead_layers
    }

    /// The layers that are not dead.
    pub(crate) fn living_layers(&self) -> usize {
        self.layers - self.dead_layers
    }

    /// The memory that they take. It is the same for a certificate that was made and for one that was read.
    pub(crate) fn bytes(&self) -> u64 {
        BYTES_PER_LAYER * self.layers as u64 + BYTES_PER_STATE * self.states as u64
    }
}

#[cfg(test)]
impl ListedLayers {
    /// Drops the last layer.
    #[cfg(feature = "batch")]
    pub(crate) fn pop(&mut self) {
        *self = self.iter().take(self.layers - 1).cloned().collect();
    }
}

#[cfg(test)]
impl FromIterator<ListedLayer> for ListedLayers {
    fn from_iter<I: IntoIterator<Item = ListedLayer>>(layers: I) -> ListedLayers {
        let mut listed = ListedLayers::default();
        layers.into_iter().for_each(|layer| listed.push(layer));
        listed
    }
}
