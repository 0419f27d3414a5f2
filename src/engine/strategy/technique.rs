//! The techniques, each with its switch and its counter.

/// Something that only saves time or moves. Without it the verdicts are the same, and so is the length of a shortest win.
///
/// Each says what its [counter](Technique::count) counts. `cargo bench --features train --bench techniques` shows what
/// each earns, and one that earns under 5% in every game is deleted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumCount, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Technique {
    /// A batch plays many deals side by side before it searches any. Counts the deals won so.
    Dives,
    /// Short, greedy attempts go first. Counts their wins.
    Sprints,
    /// A sprint is urged to move the cards that stayed stuck in those before. Counts the sprints that taught another.
    Lessons,
    /// Thorough attempts run before the complete searches, and between the prover's turns. Counts their wins.
    Attempts,
    /// An attempt scores with the weights for its manner and its game, and not always with FreeCell's. Counts attempts.
    OwnWeights,
    /// An attempt plays out a position with much room with no scoring. Counts its wins.
    Finisher,
    /// A thorough attempt avoids positions like those that it has often seen. Counts the positions that paid for that.
    Crowding,
    /// After a card was put aside, a thorough attempt tries only the moves that this helps. Counts those positions.
    FollowUps,
    /// A roomless game is searched by unloading, and not by digs. Counts its attempts.
    Unloading,
    /// Free rearrangement goes before the attempts, and keeps them out of dead layers. Counts the positions they drop.
    EarlyRearrangement,
    /// An attempt goes on from as far as the real game could follow the win of an easier one. Counts their wins.
    Leads,
    /// In suit, the survey goes before the prover. Counts its verdicts.
    Survey,
    /// The prover starts with easier games. Counts the wins of those that it tried in the real game.
    Abstraction,
    /// The prover enters no layer that is lost even with free rearrangement. Counts the dead layers.
    DeadLayers,
    /// The prover sends safe cards home at once. Counts the cards.
    SafeHome,
    /// The prover leaves a move out where a tidier arrangement has the same one. Counts the untidy arrangements.
    Focus,
    /// In a roomless game, the prover looks for deadlocks and leaves the bases alone. Counts the deadlocks.
    RoomlessShortcuts,
    /// Where cards may come back from home, an easier game goes before the walk through the real one. Counts its proofs.
    Returns,
    /// A narrow beam goes first, and its length lets the bound rule out much of the next one. Counts its wins.
    Scout,
    /// A macro move carries a run to its end, and lifts none of it first. Counts the positions in which it could have.
    WholeRuns,
    /// A beam that has had to drop a position makes costly moves only from its best ones. Counts the positions it applied to.
    Tolls,
    /// A beam keeps few positions that are alike. Counts the candidates that paid for that.
    Diversity,
    /// Where a short solution may still be far from the shortest, sweeps and wider beams go on for a while. Counts the sweeps.
    Pursuit,
    /// A beam starts from the furthest positions of a sweep, to spare the next one. Counts its wins.
    BeamBetweenSweeps,
    /// A sweep tries one order of two moves that can be played in either. Counts the moves left out.
    Precedence,
    /// A sweep works out which cards cannot move when no detour is to spare. Counts the positions and moves left out.
    Thrift,
}

/// The switches: a set of techniques.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Techniques(u32);

impl Techniques {
    /// What every user gets.
    pub const ALL: Techniques = Techniques(u32::MAX);

    /// These, with one switched off.
    pub const fn without(self, technique: Technique) -> Techniques {
        self.with_if(technique, false)
    }

    /// These, with one switched off unless it `suits`.
    pub(crate) const fn with_if(self, technique: Technique, suits: bool) -> Techniques {
        Techniques(self.0 & !((!suits as u32) << technique as u32))
    }

    #[inline(always)]
    pub(crate) const fn has(self, technique: Technique) -> bool {
        self.0 >> technique as u32 & 1 == 1
    }
}

// A counter of the thread needs no way through the searches, and no lock. Users' builds have none.
#[cfg(any(test, feature = "train"))]
thread_local! {
    static COUNTERS: [std::cell::Cell<u64>; <Technique as strum::EnumCount>::COUNT] =
        const { [const { std::cell::Cell::new(0) }; _] };
}

impl Technique {
    /// Adds one to its counter if it `has_acted`.
    #[inline(always)]
    pub(crate) fn count(self, #[cfg_attr(not(any(test, feature = "train")), expect(unused))] has_acted: bool) {
        #[cfg(any(test, feature = "train"))]
        COUNTERS.with(|counters| counters[self as usize].update(|count| count + u64::from(has_acted)));
    }

    /// How often it has acted on this thread since the last call.
    #[cfg(any(test, feature = "train"))]
    pub fn take_count(self) -> u64 {
        COUNTERS.with(|counters| counters[self as usize].take())
    }
}
