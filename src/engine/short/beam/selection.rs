//! Chooses the candidates of a stage that a beam keeps.
//!
//! Positions that are alike have alike guesses, and would fill the beam with one idea. So each pays a price for the
//! better ones of its kind.
//!
//! A move home with no detour stays in its stage. So a stage takes several *rounds*, and a candidate of a later round is
//! kept if it is as good as those of the first.

use super::network::GUESS_SCALE;
use super::toll::Lead;
use super::{Candidate, HOPELESS};
use crate::budget::memory::bytes_of;
use crate::engine::core::hash::mix;
use crate::engine::core::position::Position;
use crate::engine::core::table::Table;
use crate::engine::strategy::{Technique, Techniques};

/// Prices are worked out for this many times as many candidates as the beam is wide. The others have no chance.
const CONTENDERS: usize = 4;
/// What each doubling of the better candidates costs that have the same fixed cards, the same cards at home, and the same
/// cards in cells and at bases. They were found by trial.
const CROWDING_PRICES: [i32; 3] = [GUESS_SCALE * 40 / 100, GUESS_SCALE * 30 / 100, GUESS_SCALE * 15 / 100];
/// So many counters for each contender keep most kinds apart.
const CROWDS_A_CONTENDER: usize = 4;

pub(super) struct Selection {
    width: usize,
    /// The candidates that the stage has had.
    seen: Table<Position>,
    /// The worst guess that its first round kept, with the price, once that round is over.
    worst_kept: Option<i32>,
    /// The better candidates of each kind, by the hash of the kind.
    crowds: Vec<u16>,
}

impl Selection {
    pub(super) fn new(width: usize) -> Selection {
        Selection { width, seen: Table::default(), worst_kept: None, crowds: Vec::new() }
    }

    pub(super) fn next_stage(&mut self) {
        self.worst_kept = None;
    }

    /// The most memory that it holds in a round of so many candidates.
    pub(super) fn bytes(&self, candidates: usize) -> u64 {
        self.seen.bytes(candidates) + bytes_of::<u16>(self.crowds.capacity().max(self.crowds_for(candidates)))
    }

    /// The most candidates that a round of so many can keep.
    pub(super) fn most_kept(&self, candidates: usize) -> usize {
        self.width.min(candidates)
    }

    fn crowds_for(&self, candidates: usize) -> usize {
        (CROWDS_A_CONTENDER * CONTENDERS * self.most_kept(candidates)).next_power_of_two()
    }

    /// Begins a round. It drops the candidates that the stage has had before.
    pub(super) fn drop_repeats(&mut self, candidates: &mut Vec<Candidate>) {
        if self.worst_kept.is_none() {
            self.seen.clear_for(candidates.len());
            self.crowds.clear();
            self.crowds.resize(self.crowds_for(candidates.len()), 0);
        }
        candidates.retain(|candidate| self.seen.insert(candidate.position, ()).is_none());
    }

    /// Ends a round whose candidates have their guesses. It leaves those that are to be kept.
    pub(super) fn choose(&mut self, candidates: &mut Vec<Candidate>, techniques: Techniques) {
        let worst_kept = self.worst_kept.unwrap_or(HOPELESS);
        candidates.retain(|candidate| candidate.guess <= worst_kept);
        keep_best(candidates, self.width.saturating_mul(CONTENDERS));
        candidates.sort_by_key(|candidate| candidate.guess);
        for candidate in candidates.iter_mut().filter(|_| techniques.has(Technique::Diversity)) {
            let price = self.crowding_price(candidate.position);
            Technique::Diversity.count(price > 0);
            candidate.guess = candidate.guess.saturating_add(price);
        }
        candidates.retain(|candidate| candidate.guess <= worst_kept);
        let is_full = keep_best(candidates, self.width);
        let worst = candidates.iter().map(|candidate| candidate.guess).max().filter(|_| is_full);
        self.worst_kept = worst.or(Some(worst_kept));
    }

    /// The lead of a candidate that the last round has kept with this guess.
    pub(super) fn lead(&self, guess: i32) -> Lead {
        Lead::new(guess, self.worst_kept.unwrap_or(HOPELESS))
    }

    /// The price that a position pays for the better ones of its kinds. It then counts among them.
    fn crowding_price(&mut self, position: Position) -> i32 {
        let kinds = [position.fixed(), position.home(), position.cells() | position.bases()];
        let mut price = 0;
        for (number, (kind, unit_price)) in (0..).zip(kinds.into_iter().zip(CROWDING_PRICES)) {
            let slot = mix(kind, number) as usize & (self.crowds.len() - 1);
            self.crowds[slot] = self.crowds[slot].saturating_add(1);
            price += unit_price * self.crowds[slot].ilog2() as i32;
        }
        price
    }
}

/// Leaves at most so many candidates, those with the best guesses, and says whether it dropped any.
///
/// Only the guesses go through the unstable selection, whose order may differ between machines.
fn keep_best(candidates: &mut Vec<Candidate>, most: usize) -> bool {
    if candidates.len() <= most {
        return false;
    }
    let mut guesses: Vec<i32> = candidates.iter().map(|candidate| candidate.guess).collect();
    let (_, &mut worst, _) = guesses.select_nth_unstable(most - 1);
    candidates.retain(|candidate| candidate.guess <= worst);
    if candidates.len() > most {
        candidates.sort_by_key(|candidate| candidate.guess);
        candidates.truncate(most);
    }
    true
}
