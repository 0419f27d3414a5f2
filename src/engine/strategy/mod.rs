//! What a game gets: which searches run, in what order, with what shares and weights, and with which prunings.
//!
//! A game is tuned here and nowhere else. A search asks what kind of game it is in only where a pruning's argument needs that.

mod diving;
mod technique;

use self::Stage::*;
pub(crate) use self::diving::Diving;
pub use self::technique::{Technique, Techniques};
use crate::game::{Build, Fill, Rules};

#[derive(Clone, Copy)]
pub(crate) struct Strategy {
    /// The techniques that suit the rules and are switched on.
    pub(crate) techniques: Techniques,
    /// The way to a verdict. The last stage is always [`Stage::Proof`].
    pub(crate) stages: &'static [Stage],
    /// The positions that thorough attempts get before a complete search starts.
    pub(crate) head_start: u64,
    /// What they get after that.
    pub(crate) share: Share,
    /// The positions that each thorough attempt may take.
    pub(crate) quotas: Quotas,
    /// The weights of the thorough attempts.
    pub(crate) weights: Training,
    /// The positions of one try of the novice, by whom deals are rated.
    pub(crate) novice_quota: usize,
}

/// A stretch of the work on a verdict. Each ends with a verdict, or hands over to the next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stage {
    Sprints,
    /// One thorough attempt.
    FirstAttempt,
    /// The prover finds out whether the start is in a dead layer. That settles most lost positions, and what it learns
    /// guides the attempts.
    Rearrangement,
    /// Thorough attempts, until they have had their head start.
    HeadStart,
    Survey,
    /// The prover, in turns with thorough attempts.
    Proof,
}

/// The game that a set of weights was trained on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Training {
    /// FreeCell, played in sprints.
    Sprints,
    Freecell,
    TwoCells,
    Forecell,
    Seahaven,
}

/// The positions that attempts get beside the prover's. Their chances fade as the search goes on, and so does their share.
#[derive(Clone, Copy)]
pub(crate) struct Share {
    /// They get one position for so many of the prover's, until they are `early_lead` ahead of the late share.
    early_divisor: u64,
    early_lead: u64,
    late_divisor: u64,
}

impl Share {
    const USUAL: Share = Share { early_divisor: 2, early_lead: 100_000, late_divisor: 20 };
    /// Unloading finds hard wins far sooner than the prover does.
    const UNLOADING: Share = Share { early_divisor: 1, early_lead: 300_000, late_divisor: 8 };

    /// The positions that attempts may have used by the time that the prover has used so many.
    pub(crate) fn beside(self, proving_positions: u64) -> u64 {
        (proving_positions / self.early_divisor).min(self.early_lead + proving_positions / self.late_divisor)
    }
}

/// The positions of the first thorough attempt, how many more each has than the one before, and the most. Hard wins lie
/// behind long narrow passages, which only long attempts get through.
#[derive(Clone, Copy)]
pub(crate) struct Quotas {
    first: usize,
    growth: usize,
    largest: usize,
}

impl Quotas {
    const USUAL: Quotas = Quotas { first: 500, growth: 1_500, largest: 8_000 };
    /// For FreeCell with little room. The largest holds the buffers to about four megabytes.
    const LONG: Quotas = Quotas { first: 1_500, growth: 3_000, largest: 12_000 };

    pub(crate) fn of_attempt(self, number: usize) -> usize {
        self.first + self.growth.saturating_mul(number).min(self.largest - self.first)
    }
}

/// The more room, the likelier a win, and the longer it pays to look for one.
const HEAD_START: u64 = 20_000;
const HEAD_START_OF_LONG_ATTEMPTS: u64 = 10_000;
const TIGHT_HEAD_START: u64 = 5_000;
/// In FreeCell a novice wins about half of such tries. Harder games need longer ones to tell their deals apart.
const NOVICE_QUOTA: usize = 100;
const LONG_NOVICE_QUOTA: usize = 500;
/// With no more cells and columns than this, wins are rare and narrow, and greed seldom finds one.
const LITTLE_ROOM: usize = 10;

impl Strategy {
    /// The strategy for these rules that uses only the `allowed` techniques.
    #[inline]
    pub(crate) fn new(rules: Rules, allowed: Techniques) -> Strategy {
        let room = |rules: Rules| rules.cells() + rules.columns();
        let is_in_suit = rules.build() == Build::SameSuit;
        let is_tight = rules.fill() != Fill::AnyCard || room(rules) <= LITTLE_ROOM;
        let is_roomless = rules.is_roomless();
        // The program that it is played in makes no difference.
        let is_freecell = rules.variant() == Rules::FREECELL.variant()
            && Rules::FREECELL.with_cells(rules.cells()).is_ok_and(|freecell| rules.game() == freecell);
        let techniques = allowed
            .with_if(Technique::Dives, Diving::of(rules).is_some())
            .with_if(Technique::Sprints, !is_in_suit && !is_tight)
            .with_if(Technique::Unloading, is_roomless)
            // The beam was trained on FreeCell, and seldom goes far astray there.
            .with_if(Technique::Pursuit, !is_freecell || rules.cells() < Rules::FREECELL.cells());
        let stages: &[Stage] = if is_in_suit {
            &[Survey, Proof]
        } else if is_roomless {
            // Free rearrangement can take long here, and must not keep the attempts waiting.
            &[HeadStart, Proof]
        } else if room(rules) < room(Rules::FREECELL) {
            &[Sprints, Rearrangement, HeadStart, Proof]
        } else {
            // So few positions are lost that one attempt is the better bet.
            &[Sprints, FirstAttempt, Rearrangement, HeadStart, Proof]
        };
        let (head_start, quotas, weights) = match (rules.build(), is_tight) {
            (Build::SameSuit, _) => (TIGHT_HEAD_START, Quotas::USUAL, Training::Seahaven),
            (_, true) if rules.fill() != Fill::AnyCard => (TIGHT_HEAD_START, Quotas::USUAL, Training::Forecell),
            (Build::AnySuit, true) => (TIGHT_HEAD_START, Quotas::USUAL, Training::TwoCells),
            (Build::AlternateColours, true) => (HEAD_START_OF_LONG_ATTEMPTS, Quotas::LONG, Training::TwoCells),
            (_, false) => (HEAD_START, Quotas::USUAL, Training::Freecell),
        };
        let share = if is_roomless { Share::UNLOADING } else { Share::USUAL };
        let novice_quota = if is_in_suit || is_tight { LONG_NOVICE_QUOTA } else { NOVICE_QUOTA };
        Strategy { techniques, stages, head_start, share, quotas, weights, novice_quota }
    }

    #[inline(always)]
    pub(crate) fn uses(&self, technique: Technique) -> bool {
        self.techniques.has(technique)
    }
}
