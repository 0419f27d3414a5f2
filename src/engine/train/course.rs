//! The one way into the trainers.

use crate::engine::{dive, quick, short};
use crate::game::Rules;

/// What a set of weights is trained on, and for how many `rounds`, in each of which the weights change once.
#[derive(Clone, Copy)]
#[expect(missing_docs, reason = "the variants explain their fields")]
pub enum Course {
    /// The quick search, with a `quota` of positions. Searches that are no sprints are plain, since thorough ones gain
    /// nothing from training with their aids.
    Quick { rules: Rules, is_sprint: bool, quota: usize, rounds: usize },
    /// The dives of a batch. Each move of a solution costs as much as `length_price` moves of a dive.
    Dives { rules: Rules, length_price: f32, rounds: usize },
    /// The beam. Its rounds follow from the `deals` of its first generation.
    Beam { rules: Rules, deals: usize },
}

impl Course {
    /// Trains weights, and gives the text of their file.
    pub fn train(self, mut report: impl FnMut(f32, &str)) -> String {
        match self {
            Course::Quick { rules, is_sprint, quota, rounds } => {
                quick::train::train(rules, is_sprint, quota, rounds, &mut report)
            }
            Course::Dives { rules, length_price, rounds } => {
                dive::train::train(rules, length_price, rounds, &mut report)
            }
            Course::Beam { rules, deals } => short::train_beam(rules, deals, &mut report),
        }
    }
}
