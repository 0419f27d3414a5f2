//! Free rearrangement: the easiest game of all, in which a position is only its layer.
//!
//! Between two exits the loose cards may be laid out anew in any way that fits, whether or not moves lead there. Every
//! real exit is made from some such layout, so this game allows all that the real one does. A layer that is lost even
//! here is *dead*: no position in it can be won. With few cells most lost positions are dead, and there are far fewer
//! layers than positions.

use super::deadlock::is_deadlocked;
use super::layout::{Layout, preferring};
use super::problem::Problem;
use super::transpositions::{Fate, Knowledge};
use crate::engine::core::cpu::accelerated;
use crate::engine::core::layer::Layer;
use crate::engine::core::planes::{Cards, count, each, lowest, next_home, siblings, tallied_children, tally};
use crate::engine::plan::Target;
use crate::engine::strategy::Technique;
use crate::game::Runs;

/// A search may look at so many layers even when its quota is spent. That is more than one line of play has, so each
/// search decides some layer, and a later one gets further.
const LEAST_QUOTA: u64 = 256;
/// For the quick search, a layer with so much room to spare counts as alive. It nearly always is, and to call a dead layer
/// alive only loses a pruning.
const AMPLE_ROOM: usize = 2;

/// The most layers that searches with this `quota` note: the last one may overrun it, and then notes its path.
pub(super) fn most_noted(quota: u64) -> usize {
    (quota + 2 * LEAST_QUOTA) as usize
}

/// Tells the quick search which layers are dead, within a quota of new layers to look at.
pub(crate) struct DeadLayers<'a> {
    pub(super) problem: &'a Problem,
    pub(super) knowledge: Knowledge<'a>,
    /// The count of the layers looked at, and the count at which to stop.
    pub(super) layers: &'a mut u64,
    pub(super) until: u64,
}

impl DeadLayers<'_> {
    /// Whether the layer with these cards is known to be dead. No safe card may be in sight.
    #[inline(always)]
    pub(crate) fn contains(&mut self, anchors: Cards, hidden: Cards, home: Cards) -> bool {
        let layer = Layer { stuck: anchors | (self.problem.layer.stuck & hidden), home, hidden };
        debug_assert_eq!(layer.settled(&self.problem.start, |_| {}), layer);
        let fate = match *self.layers < self.until {
            true => fate_within(self.problem, &mut self.knowledge, layer, self.layers, self.until, AMPLE_ROOM),
            false => self.knowledge.layer(layer),
        };
        fate == Some(Fate::Lost)
    }
}

/// The fate of a settled layer, unless the count of `layers` reaches `until` before that is found.
#[inline(always)]
pub(super) fn fate(
    problem: &Problem,
    knowledge: &mut Knowledge,
    layer: Layer,
    layers: &mut u64,
    until: u64,
) -> Option<Fate> {
    fate_within(problem, knowledge, layer, layers, until, usize::MAX)
}

/// The same, where a layer with `ample_room` to spare is taken to be winnable.
#[inline(always)]
fn fate_within(
    problem: &Problem,
    knowledge: &mut Knowledge,
    layer: Layer,
    layers: &mut u64,
    until: u64,
    ample_room: usize,
) -> Option<Fate> {
    if !problem.techniques.has(Technique::DeadLayers) {
        return Some(Fate::Winnable);
    }
    let until = until.max(*layers + LEAST_QUOTA);
    knowledge.layer(layer).or_else(|| search(problem, knowledge, layer, layers, until, ample_room))
}

/// A depth-first search. Exits lead to later layers only, so it never comes back to a layer on its path.
#[inline(never)]
fn search(
    problem: &Problem,
    knowledge: &mut Knowledge,
    first: Layer,
    layers: &mut u64,
    until: u64,
    ample_room: usize,
) -> Option<Fate> {
    accelerated!({
        let mut path = Vec::new();
        let mut exits = Exits::worth_trying(problem, first);
        // With no stuck card left, the lowest card can always go home.
        while exits.layer.stuck != 0 && exits.spare_room < ample_room {
            let Some(next) = exits.next() else {
                Technique::DeadLayers.count(true);
                knowledge.notes.note_layer(exits.layer, Fate::Lost);
                let Some(before) = path.pop() else { return Some(Fate::Lost) };
                exits = before;
                continue;
            };
            match knowledge.layer(next) {
                Some(Fate::Lost) => {}
                Some(Fate::Winnable) => break,
                None if *layers >= until => return None,
                None => {
                    *layers += 1;
                    path.push(std::mem::replace(&mut exits, Exits::worth_trying(problem, next)));
                }
            }
        }
        for Exits { layer, .. } in path.into_iter().chain([exits]) {
            knowledge.notes.note_layer(layer, Fate::Winnable);
        }
        Some(Fate::Winnable)
    })
}

/// The settled layers that the exits of a layer lead to, the most promising first.
#[derive(Clone, Copy)]
pub(super) struct Exits<'a> {
    problem: &'a Problem,
    layer: Layer,
    /// The cards whose moves home, and the anchors whose other moves, have not been tried.
    going_home: Cards,
    leaving: Cards,
    /// The cards for which a parent is left over.
    fitting: Cards,
    /// The cells and the useful columns that the orphans leave free.
    spare_room: usize,
}

impl<'a> Exits<'a> {
    #[inline(always)]
    pub(super) fn new(problem: &'a Problem, layer: Layer) -> Exits<'a> {
        let build = problem.start.rules.build();
        let loose = layer.loose(&problem.start);
        let in_sight = layer.in_sight(&problem.start);
        let parents = tallied_children(build, tally(build, in_sight));
        let fitting = siblings(build, parents & !tally(build, loose));
        // If the orphans take all the room, an anchor can only go to a parent that is left over.
        let orphans = tally(build, loose) & !parents;
        let (cells, columns) = (problem.start.rules.cells(), problem.start.rules.columns() - count(layer.anchors()));
        let has_room = count(orphans) < cells + columns;
        let spare_room = (cells + columns.min(count(loose & problem.start.starters))).saturating_sub(count(orphans));
        let leaving = if has_room { layer.anchors() } else { layer.anchors() & fitting };
        Exits { problem, layer, going_home: next_home(layer.home) & in_sight, leaving, fitting, spare_room }
    }

    /// Leaves out the exits that cannot change the fate of the layer.
    #[inline(always)]
    fn worth_trying(problem: &'a Problem, layer: Layer) -> Exits<'a> {
        let exits = Exits::new(problem, layer);
        if problem.takes_roomless_shortcuts() && is_deadlocked(&problem.start, layer) {
            Technique::RoomlessShortcuts.count(true);
            Exits { going_home: 0, leaving: 0, ..exits }
        } else {
            Exits { leaving: exits.leaving & !problem.kept_at_bases(), ..exits }
        }
    }

    /// Whether some layout lets `card` go home or, as an anchor, to another place.
    #[inline(always)]
    fn allows(&self, card: Cards, to: Target) -> bool {
        let Exits { problem, layer, .. } = *self;
        let loose = layer.loose(&problem.start);
        let in_sight = layer.in_sight(&problem.start);
        let carries_its_run = to != Target::HOME && problem.start.rules.runs() == Runs::Whole;
        let layout = Layout {
            // An anchor needs its new place while its column is still in use.
            unplaced: if to == Target::HOME { loose } else { loose | card },
            bearers: if carries_its_run { in_sight } else { in_sight & !card },
            columns: problem.start.rules.columns() - count(layer.anchors()),
            cells: problem.start.rules.cells(),
        };
        layout.fits(&problem.start)
    }
}

impl Iterator for Exits<'_> {
    type Item = Layer;

    #[inline(always)]
    fn next(&mut self) -> Option<Layer> {
        loop {
            // Where an anchor goes makes no difference to the layer, so a cell stands for any place but home.
            let (card, to) = if self.going_home != 0 {
                let card = lowest(self.going_home);
                self.going_home ^= card;
                (card, Target::HOME)
            } else {
                let card = each(preferring(self.leaving, self.fitting)).next()?;
                self.leaving ^= card;
                (card, Target::CELL)
            };
            if self.allows(card, to) {
                return Some(self.problem.settled(self.layer.after(&self.problem.start, card, to), |_| {}));
            }
        }
    }
}
