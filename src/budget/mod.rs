//! The limits of a piece of work: time, positions, memory and an interrupt.
//!
//! Searches have no clock of their own. They work in short turns, and ask the [`Budget`] between turns.

pub(crate) mod heap;
mod interrupt;
pub(crate) mod memory;

use std::fmt;
use std::time::Duration;

// The clock of the standard library, and in a browser that of JavaScript.
use web_time::Instant;

pub use self::interrupt::Interrupt;
use self::memory::MemoryPool;

/// The memory of a budget that sets no other limit.
pub(crate) const DEFAULT_MEMORY: u64 = 1 << 30;

/// Why an answer is unknown, or a solution is not as short as was asked. Its name is the `reason` in JSON.
///
/// [`Limit::Defect`] and [`Limit::Autoplay`] come from a search itself, and a larger budget does not help against them.
/// The others come from the [`Budget`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Limit {
    /// The time limit.
    #[strum(serialize = "time-limit")]
    Time,
    /// The memory limit.
    #[strum(serialize = "memory-limit")]
    Memory,
    /// A call of [`Interrupt::raise`].
    Interrupted,
    /// A check refused what a search had found, or two searches disagreed. This is a bug in the solver: please
    /// report the position.
    Defect,
    /// The limit on the number of positions.
    #[strum(serialize = "position-limit")]
    Positions,
    /// The position can be won, but in no way that was found while the [`Program`](crate::Program) plays cards home by
    /// itself. Only KPat ever takes a card that is needed, and only where runs build on any suit.
    Autoplay,
}

/// How far the work has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The positions looked at so far.
    pub positions: u64,
    /// The bytes that the search holds.
    pub memory: u64,
    /// The position is proved lost, and its [`Evidence`](crate::Evidence) is being gathered.
    pub proved: bool,
    /// The length of the best solution so far.
    pub length: Option<usize>,
    /// No solution has fewer moves than this.
    pub lower_bound: Option<usize>,
}

/// What a call may spend. Calls that are given the same budget share it.
///
/// Limits are looked at between the turns of a search. So a call always makes some progress, and it can pass its
/// time or its positions by one turn, which takes from microseconds to some hundredths of a second on each core.
///
/// ```
/// use std::time::Duration;
///
/// use freecell::{Budget, Deal, Limit, Rules, Solver, Verdict};
///
/// let hard = Deal::new(300_145_332)?.board(Rules::FREECELL.with_cells(0)?);
/// let mut budget = Budget::default().with_time(Duration::from_secs(60)).with_positions(10_000);
/// let outcome = Solver::default().solve_within(&hard, &mut budget);
/// assert!(matches!(outcome.verdict, Verdict::Unknown(Limit::Positions)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Budget<'a> {
    ceiling: Ceiling,
    clock: Clock,
    pool: MemoryPool,
    interrupt: Interrupt,
    pub(crate) progress: Progress,
    listener: Option<Box<dyn FnMut(Progress) + 'a>>,
}

/// The readings of the clock and of the count of positions at which work must stop.
#[derive(Clone, Copy, Debug, Default)]
struct Ceiling {
    time: Option<Duration>,
    positions: Option<u64>,
}

/// The time that has been spent. It starts when it is first read, so work without a time limit needs no clock.
#[derive(Debug, Default)]
struct Clock {
    started: Option<Instant>,
    refunded: Duration,
}

impl Clock {
    fn spent(&mut self) -> Duration {
        self.started.get_or_insert_with(Instant::now).elapsed().saturating_sub(self.refunded)
    }
}

impl Default for Budget<'_> {
    /// Any time and any number of positions, in 1 GiB of memory.
    fn default() -> Self {
        Budget::new(DEFAULT_MEMORY, Interrupt::default())
    }
}

impl<'a> Budget<'a> {
    pub(crate) fn new(memory: u64, interrupt: Interrupt) -> Self {
        Budget {
            ceiling: Ceiling::default(),
            clock: Clock::default(),
            pool: MemoryPool::new(memory),
            interrupt,
            progress: Progress::default(),
            listener: None,
        }
    }

    /// Allows so much time from now on, or any time if it is `None`.
    pub fn with_time(mut self, time: impl Into<Option<Duration>>) -> Self {
        self.allow_time(time.into());
        self
    }

    /// Allows so many positions from now on. Unlike a time, this gives the same result on every machine that has
    /// the same memory limit.
    pub fn with_positions(mut self, positions: u64) -> Self {
        self.allow_positions(Some(positions));
        self
    }

    /// Allows the searches to hold so many bytes.
    pub fn with_memory(self, bytes: u64) -> Self {
        self.with_pool(MemoryPool::new(bytes))
    }

    /// Lets another thread stop the work.
    pub fn with_interrupt(self, interrupt: Interrupt) -> Self {
        Budget { interrupt, ..self }
    }

    /// Calls `listener` between the turns of the work, which can be very often.
    pub fn with_progress(self, listener: impl FnMut(Progress) + 'a) -> Self {
        Budget { listener: Some(Box::new(listener)), ..self }
    }

    /// The positions that have been looked at under this budget.
    pub fn positions(&self) -> u64 {
        self.progress.positions
    }

    /// Reports the progress, and says whether a limit has been reached.
    pub fn check(&mut self) -> Result<(), Limit> {
        if let Some(listener) = &mut self.listener {
            listener(self.progress);
        }
        if self.interrupt.is_raised() {
            Err(Limit::Interrupted)
        } else if self.ceiling.positions.is_some_and(|most| self.progress.positions >= most) {
            Err(Limit::Positions)
        } else if self.time_left().is_some_and(|left| left.is_zero()) {
            Err(Limit::Time)
        } else {
            Ok(())
        }
    }

    /// Draws on memory that other budgets share.
    pub(crate) fn with_pool(self, pool: MemoryPool) -> Self {
        Budget { pool, ..self }
    }

    pub(crate) fn pool(&self) -> &MemoryPool {
        &self.pool
    }

    /// Replaces the time limit with one that starts now.
    pub(crate) fn allow_time(&mut self, time: Option<Duration>) {
        self.ceiling.time = time.map(|time| self.clock.spent().saturating_add(time));
    }

    pub(crate) fn time_left(&mut self) -> Option<Duration> {
        self.ceiling.time.map(|most| most.saturating_sub(self.clock.spent()))
    }

    /// Replaces the limit on positions with one that counts from here.
    pub(crate) fn allow_positions(&mut self, positions: Option<u64>) {
        self.ceiling.positions = positions.map(|positions| self.progress.positions.saturating_add(positions));
    }

    pub(crate) fn positions_left(&self) -> Option<u64> {
        self.ceiling.positions.map(|most| most.saturating_sub(self.progress.positions))
    }

    /// The time limit and the interrupt, in a form that several threads can look at.
    pub(crate) fn alarm(&mut self) -> Alarm {
        let deadline = self.time_left().and_then(|left| Instant::now().checked_add(left));
        Alarm { deadline, interrupt: self.interrupt.clone() }
    }

    /// Gives `work` at most so many of the positions that are left.
    pub(crate) fn within_positions<T>(&mut self, positions: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let most = (self.progress.positions + positions).min(self.ceiling.positions.unwrap_or(u64::MAX));
        self.under(Ceiling { positions: Some(most), ..self.ceiling }, work)
    }

    /// For one of several searches. It leaves a tenth of what is left, so that a hopeless search does not keep
    /// the easy ones after it from their answers.
    pub(crate) fn leaving_a_tenth<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let time = self.ceiling.time.zip(self.time_left()).map(|(most, left)| most - left / 10);
        let positions = self.ceiling.positions.zip(self.positions_left()).map(|(most, left)| most - left / 10);
        self.under(Ceiling { time, positions }, work)
    }

    /// Does `work` with no time limit, and does not count the time that it takes.
    pub(crate) fn off_the_clock<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.ceiling.time.map(|_| self.clock.spent());
        let result = self.under(Ceiling { time: None, ..self.ceiling }, work);
        if let Some(before) = before {
            let taken = self.clock.spent().saturating_sub(before);
            self.clock.refunded += taken;
        }
        result
    }

    /// The same, and nor do its positions count.
    pub(crate) fn free_of_charge<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let left = self.positions_left();
        self.allow_positions(None);
        let result = self.off_the_clock(work);
        self.allow_positions(left);
        result
    }

    fn under<T>(&mut self, ceiling: Ceiling, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.ceiling, ceiling);
        let result = work(self);
        self.ceiling = outer;
        result
    }
}

impl fmt::Debug for Budget<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Budget")
            .field("ceiling", &self.ceiling)
            .field("progress", &self.progress)
            .finish_non_exhaustive()
    }
}

/// See [`Budget::alarm`].
pub(crate) struct Alarm {
    deadline: Option<Instant>,
    interrupt: Interrupt,
}

impl Alarm {
    pub(crate) fn check(&self) -> Result<(), Limit> {
        if self.interrupt.is_raised() {
            Err(Limit::Interrupted)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Limit::Time)
        } else {
            Ok(())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Looks at one position after another until it is stopped.
    fn spend(budget: &mut Budget) -> u64 {
        while budget.check().is_ok() {
            budget.progress.positions += 1;
        }
        budget.positions()
    }

    #[test]
    fn a_part_gets_its_share_and_never_more_than_the_whole() {
        let mut budget = Budget::default().with_positions(1000);
        assert_eq!(budget.within_positions(100, spend), 100);
        assert_eq!(budget.leaving_a_tenth(spend), 910);
        assert_eq!(budget.within_positions(5000, spend), 1000);
        assert_eq!(budget.check(), Err(Limit::Positions));
    }

    #[test]
    fn work_off_the_clock_goes_on_when_the_time_is_up() {
        let mut budget = Budget::default().with_time(Duration::ZERO);
        assert_eq!(budget.off_the_clock(|budget| budget.check().and(budget.alarm().check())), Ok(()));
        budget.allow_time(Some(Duration::ZERO));
        assert_eq!((budget.check(), budget.alarm().check()), (Err(Limit::Time), Err(Limit::Time)));
    }
}
