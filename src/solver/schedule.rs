//! Chooses how many detours the next sweep allows.
//!
//! Only the last sweep of a proof is needed. Those before it tell how large it will be and give the beams their seeds, so
//! each should be a small fraction of the next. How many detours that takes depends on the game and on the count.

/// Each sweep should be at least this many times as large as the one before.
const SPACING: f64 = 10.0;
/// Each detour more makes a sweep at most about this many times as large. It is assumed until two sweeps show better.
const MOST_GROWTH: f64 = 3.6;
const LEAST_GROWTH: f64 = 1.3;
/// Growth slows as sweeps get larger: the next is about this power of the last.
const SLOWING: f64 = 0.85;
/// A smaller sweep says little about the growth.
const TELLING_POSITIONS: u64 = 1000;

/// A sweep that was run or is expected.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Extent {
    pub(super) detours: usize,
    pub(super) positions: u64,
}

pub(super) struct Schedule {
    last: Extent,
    /// The factor by which each detour more is expected to enlarge a sweep.
    growth: f64,
}

impl Schedule {
    pub(super) fn new(least_detours: usize) -> Schedule {
        Schedule { last: Extent { detours: least_detours, positions: 1 }, growth: MOST_GROWTH }
    }

    /// Takes note of a sweep that found no solution.
    pub(super) fn record(&mut self, sweep: Extent) {
        if self.last.positions > TELLING_POSITIONS {
            let ratio = sweep.positions as f64 / self.last.positions as f64;
            let added_detours = (sweep.detours - self.last.detours) as f64;
            self.growth = ratio.powf(SLOWING / added_detours).clamp(LEAST_GROWTH, MOST_GROWTH);
        }
        self.last = Extent { positions: sweep.positions.max(1), ..sweep };
    }

    /// The next sweep, while a solution better than the best may still have from `least` to `most` detours.
    pub(super) fn next(&self, least: usize, most: usize) -> Extent {
        let step = SPACING.log(self.growth).ceil() as usize;
        // The steps are laid out so that the last one ends on `most`.
        let mut detours = least + (most - least) % step;
        // A sweep that is hardly larger than the last would only repeat it.
        let is_first = self.last.positions == 1;
        if detours < most && !is_first && 2 * (detours - self.last.detours) <= step {
            detours += step;
        }
        let positions = self.last.positions as f64 * self.growth.powi((detours - self.last.detours) as i32);
        Extent { detours, positions: positions as u64 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The detours of the sweeps that prove a bound of `most`, where each detour multiplies their size by `growth`.
    fn sweeps(growth: f64, most: usize) -> Vec<usize> {
        let mut schedule = Schedule::new(0);
        let mut run = vec![schedule.next(0, most).detours];
        while let Some(&detours) = run.last().filter(|&&detours| detours < most) {
            schedule.record(Extent { detours, positions: (2000.0 * growth.powi(detours as i32)) as u64 });
            run.push(schedule.next(detours + 1, most).detours);
        }
        run
    }

    #[test]
    fn sweeps_that_grow_slowly_lie_further_apart() {
        assert_eq!(sweeps(5.0, 9), [1, 3, 5, 7, 9]);
        assert_eq!(sweeps(1.8, 20), [0, 2, 5, 10, 15, 20]);
    }

    #[test]
    fn the_last_sweep_ends_on_the_most_detours() {
        for most in 0..40 {
            for growth in [1.0, 1.5, 2.0, 3.0, 6.0] {
                let run = sweeps(growth, most);
                assert!(run.is_sorted_by(|earlier, later| earlier < later), "{run:?}");
                assert_eq!(run.last(), Some(&most));
            }
        }
    }
}
