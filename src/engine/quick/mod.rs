//! The quick search: best-first over *digs*. It may say "solved", and never "unsolvable".
//!
//! A dig takes the whole top run off a column, which uncovers something new. A few [other moves](others) are tried
//! where they free a card, and after each move the position is tidied. So nearly every move is progress, and the
//! search does not wander among moves that can be undone. Moves wait in a queue with a learned score and are played
//! only when taken, so most of them cost a few additions. Once there is much room, a [finisher](finish) takes over.
//!
//! An *attempt* is one search with a *quota* of positions. If it fails, the next one starts afresh, with
//! [surcharges] that send it another way. The first attempts are sprints, and the later ones are thorough.
//!
//! A roomless game is searched by [unloading] instead.

mod crowding;
mod finish;
mod floors;
mod guide;
mod others;
mod piles;
mod play;
mod score;
mod surcharges;
mod tidy;
#[cfg(feature = "train")]
pub(crate) mod train;
mod tree;
mod unloading;
mod view;
mod weights;

use self::guide::{Guide, Queue};
use self::play::Setting;
use self::surcharges::Surcharges;
use self::tree::Tree;
use self::unloading::Unloading;
use self::weights::Weights;
use super::STANDARD_COLUMNS;
use super::core::cpu::dispatch;
use super::plan::Shift;
use super::prover::DeadLayers;
use super::strategy::{Strategy, Technique, Techniques, Training};
use crate::game::Board;
use crate::game::rules::MAX_COLUMNS;

/// The positions of each sprint. Past these, starting afresh pays better than going on.
const SPRINT_QUOTAS: [usize; 3] = [100, 150, 200];
/// The most noise that later attempts put on the cost of a stuck card.
const NOISE: u64 = 60;
const NOVICE_NOISE: u64 = 12;
/// A novice's try that fails costs twice its quota, and a further quota for so many stuck cards at its best. Of the
/// costs that were tried, this agrees best with tries that are twenty times as long.
const STUCK_CARDS_A_QUOTA: usize = 16;

/// How an attempt goes about its search.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Manner {
    /// It [tidies](tidy) greedily, which halves the positions to score. It also misses many wins, but with enough room
    /// a deal has plenty more.
    Sprint,
    /// Every dig is a choice, and [crowding] is penalised.
    Thorough,
    /// Every dig is a choice, and there is no crowding and no finisher. With a novice's weights, its effort measures how
    /// hard a deal is.
    Plain,
}

/// The quick search, with buffers that last from one position to the next.
#[derive(Default)]
pub(crate) struct Quick {
    queue: Queue,
    trees: Trees,
    unloading: Unloading,
}

/// What an attempt came to.
pub(crate) struct Attempt<'a> {
    pub(crate) positions: u64,
    pub(crate) plan: Option<&'a [Shift]>,
    /// It ran out of moves. Another attempt in the same manner would only try the same ones in another order.
    pub(crate) ran_dry: bool,
}

impl Quick {
    /// Makes a few sprints, each of which learns from those before. Gives their positions, and what `won` makes of a
    /// plan if they find one.
    pub(crate) fn sprint<T>(
        &mut self,
        board: &Board,
        techniques: Techniques,
        won: impl FnOnce(&[Shift]) -> T,
    ) -> (u64, Option<T>) {
        let weights = weights_of(Training::Sprints, techniques);
        let mut surcharges = Surcharges::NONE;
        let mut positions = 0;
        for quota in SPRINT_QUOTAS {
            let spec =
                AttemptSpec { manner: Manner::Sprint, techniques, weights, board, quota, surcharges: &surcharges };
            let Attempt { positions: used, plan, ran_dry } = self.trees.search(&mut self.queue, spec, None);
            positions += used;
            match plan {
                Some(plan) => return (positions, Some(won(plan))),
                None if ran_dry => break,
                None if !techniques.has(Technique::Lessons) => continue,
                None if is_standard(board) => surcharges.learn(self.trees.standard.stuck_cards(used)),
                None => surcharges.learn(self.trees.general.stuck_cards(used)),
            }
            Technique::Lessons.count(true);
        }
        (positions, None)
    }

    /// Makes a thorough attempt, which keeps out of the `dead_layers`. Those after number 0 have noise on their scores,
    /// and larger quotas.
    pub(crate) fn attempt(
        &mut self,
        board: &Board,
        strategy: &Strategy,
        number: usize,
        dead_layers: Option<DeadLayers>,
    ) -> Attempt<'_> {
        let quota = strategy.quotas.of_attempt(number);
        let techniques = strategy.techniques;
        if techniques.has(Technique::Unloading) {
            Technique::Unloading.count(true);
            return self.unloading.attempt(board, number, quota);
        }
        let surcharges = &if number == 0 { Surcharges::NONE } else { Surcharges::noise(number as u64, NOISE) };
        let weights = weights_of(strategy.weights, techniques);
        let spec = AttemptSpec { manner: Manner::Thorough, techniques, weights, board, quota, surcharges };
        self.trees.search(&mut self.queue, spec, dead_layers)
    }

    /// The positions that a search with no training looks at until it wins. If it gives up, it is more than its quota, and
    /// the more the further it stayed from a win.
    pub(crate) fn novice_effort(&mut self, board: &Board, seed: u64) -> u64 {
        let Strategy { techniques, novice_quota: quota, .. } = Strategy::new(board.rules(), Techniques::ALL);
        let unloads = techniques.has(Technique::Unloading);
        let Attempt { positions, plan, .. } = if unloads {
            self.unloading.attempt(board, seed as usize, quota)
        } else {
            let (weights, surcharges) = (&*weights::NOVICE, &Surcharges::noise(seed, NOVICE_NOISE));
            let spec = AttemptSpec { manner: Manner::Plain, techniques, weights, board, quota, surcharges };
            self.trees.search(&mut self.queue, spec, None)
        };
        let fewest_stuck = match plan {
            Some(_) => return positions,
            None if unloads => self.unloading.fewest_stuck(),
            None if is_standard(board) => self.trees.standard.fewest_stuck(positions),
            None => self.trees.general.fewest_stuck(positions),
        };
        (2 * quota + fewest_stuck * quota / STUCK_CARDS_A_QUOTA) as u64
    }
}

fn weights_of(training: Training, techniques: Techniques) -> &'static Weights {
    Technique::OwnWeights.count(techniques.has(Technique::OwnWeights) && training != Training::Freecell);
    weights::of(if techniques.has(Technique::OwnWeights) { training } else { Training::Freecell })
}

/// What one attempt is to do.
#[derive(Clone, Copy)]
struct AttemptSpec<'a> {
    manner: Manner,
    techniques: Techniques,
    weights: &'a Weights,
    board: &'a Board,
    quota: usize,
    surcharges: &'a Surcharges,
}

/// The standard game has a search of its own, compiled with its rules as constants.
#[derive(Default)]
struct Trees {
    standard: Tree<STANDARD_COLUMNS>,
    general: Tree<MAX_COLUMNS>,
}

impl Trees {
    // Inlined, each caller would get its own copy of the whole portable search.
    #[inline(never)]
    fn search(&mut self, guide: &mut impl Guide, spec: AttemptSpec, dead_layers: Option<DeadLayers>) -> Attempt<'_> {
        let Trees { standard, general } = self;
        if is_standard(spec.board) {
            dispatch!([Avx2, Ssse3], |cpu| standard.search(cpu, guide, spec, dead_layers))
        } else {
            dispatch!([Avx2, Ssse3], |cpu| general.search(cpu, guide, spec, dead_layers))
        }
    }
}

fn is_standard(board: &Board) -> bool {
    Setting::<STANDARD_COLUMNS>::is_standard(board.rules())
}

#[cfg(test)]
mod tests;
