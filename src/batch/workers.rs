//! The threads of a batch, their limits, and what they tell while they work.

use std::io;

use super::entry::Name;
use crate::budget::Interrupt;
use crate::game::Board;
use crate::proof::Certificate;
use crate::solver::Options;

const DEFAULT_BACKLOG_BYTES: usize = 32 << 20;

type ProgressListener<'a> = dyn Fn(u64) + Send + Sync + 'a;
type CertificateListener<'a> = dyn Fn(&Name, &Board, &Certificate) + Send + Sync + 'a;
type UnreadableListener<'a> = dyn Fn(&Name, &str) + Send + Sync + 'a;

/// The threads that decide a batch, and their limits. They can do one batch after another.
///
/// The listeners are called on these threads, side by side and in no fixed order.
#[must_use]
pub struct Workers<'a> {
    pub(super) threads: rayon::ThreadPool,
    pub(super) limits: Options,
    pub(super) backlog_bytes: usize,
    pub(super) on_progress: Option<Box<ProgressListener<'a>>>,
    pub(super) on_certificate: Option<Box<CertificateListener<'a>>>,
    pub(super) on_unreadable: Option<Box<UnreadableListener<'a>>>,
}

impl<'a> Workers<'a> {
    /// Starts so many threads, or one for each core if `threads` is 0. They have no time limit, and 1 GiB of memory.
    pub fn new(threads: usize) -> io::Result<Workers<'a>> {
        Ok(Workers {
            threads: rayon::ThreadPoolBuilder::new().num_threads(threads).build().map_err(io::Error::other)?,
            limits: Options::default(),
            backlog_bytes: DEFAULT_BACKLOG_BYTES,
            on_progress: None,
            on_certificate: None,
            on_unreadable: None,
        })
    }

    /// Takes the limits and the interrupt of `options`. What to find out is for the [`Batch`](super::Batch) to say.
    ///
    /// The time is for each deal, and the memory for all threads together. A deal that runs short of memory is tried
    /// again alone, so that its verdict does not depend on the other threads.
    pub fn with_limits(self, options: Options) -> Self {
        Workers { limits: options, ..self }
    }

    /// Makes the threads pause while more results than fit in so many bytes wait behind an unfinished deal.
    /// The default is 32 MiB.
    pub fn with_backlog_limit(self, bytes: usize) -> Self {
        Workers { backlog_bytes: bytes, ..self }
    }

    /// Tells `listener` how many more deals have been tried, as often as every few milliseconds on each thread.
    pub fn on_progress(self, listener: impl Fn(u64) + Send + Sync + 'a) -> Self {
        Workers { on_progress: Some(Box::new(listener)), ..self }
    }

    /// Makes a certificate for each proof, and shows it to `listener` with the board that it is about.
    ///
    /// A listener that fails to store a certificate should raise the interrupt. A record then leaves that deal to be
    /// done again.
    ///
    /// ```
    /// use freecell::Rules;
    /// use freecell::batch::{Batch, Workers};
    ///
    /// let (sender, stems) = std::sync::mpsc::channel();
    /// let workers = Workers::new(1)?.on_certificate(|name, board, _| sender.send(name.file_stem(board)).unwrap());
    /// Batch::of("1".parse()?, Rules::FREECELL.with_cells(0)?).summarise(&workers);
    /// assert_eq!(stems.try_recv()?, "1-0cells");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn on_certificate(self, listener: impl Fn(&Name, &Board, &Certificate) + Send + Sync + 'a) -> Self {
        Workers { on_certificate: Some(Box::new(listener)), ..self }
    }

    /// Tells `listener` of each [unreadable](super::BoardEntry::unreadable) board when its turn comes, and why it is so.
    pub fn on_unreadable(self, listener: impl Fn(&Name, &str) + Send + Sync + 'a) -> Self {
        Workers { on_unreadable: Some(Box::new(listener)), ..self }
    }

    pub(super) fn interrupt(&self) -> &Interrupt {
        &self.limits.interrupt
    }
}
