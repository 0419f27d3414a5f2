//! Files that must not outlast the process unless they are finished.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::NamedTempFile;

/// The unfinished files of this process. They are made, renamed and removed only under this lock.
static UNFINISHED: Mutex<Vec<(PathBuf, Kind)>> = Mutex::new(Vec::new());

#[derive(Clone, Copy)]
enum Kind {
    /// A hidden file, which gets its proper name when it is whole.
    Draft,
    /// An empty file that holds the name and the lock for a record. It stays once anything is in it.
    Placeholder,
}

/// A file that is removed when this is dropped, and also by [`remove_unfinished_and_exit`].
pub(super) struct Unfinished(PathBuf);

impl Unfinished {
    /// Calls `make`, and takes charge of its file.
    pub(super) fn draft(make: impl FnOnce() -> io::Result<NamedTempFile>) -> io::Result<(File, Unfinished)> {
        let mut unfinished = unfinished();
        let (file, path) = make()?.keep()?;
        unfinished.push((path.clone(), Kind::Draft));
        Ok((file, Unfinished(path)))
    }

    /// Calls `open`, which makes an empty file at `path` if none is there. Such a file is unfinished while it is empty.
    pub(super) fn placeholder_at<T, E: From<io::Error>>(
        path: &Path,
        open: impl FnOnce() -> Result<T, E>,
    ) -> Result<(T, Option<Unfinished>), E> {
        let mut unfinished = unfinished();
        let was_there = path.exists();
        let opened = open()?;
        let made = (!was_there).then(|| fs::canonicalize(path)).transpose()?;
        unfinished.extend(made.clone().map(|path| (path, Kind::Placeholder)));
        Ok((opened, made.map(Unfinished)))
    }

    /// Puts the file in the place of `path`, at one stroke. If that fails, it is still unfinished.
    pub(super) fn finish_as(&self, path: &Path) -> io::Result<()> {
        let mut unfinished = unfinished();
        fs::rename(&self.0, path)?;
        unfinished.retain(|(other, _)| *other != self.0);
        Ok(())
    }
}

impl Drop for Unfinished {
    fn drop(&mut self) {
        unfinished().extract_if(.., |(path, _)| *path == self.0).for_each(remove);
    }
}

/// Ends the process, and leaves no draft and no empty record behind. This is for a thread that handles Ctrl-C, since
/// nothing is dropped in the others.
pub fn remove_unfinished_and_exit(code: i32) -> ! {
    // The lock is held to the end, so that no other thread begins a file.
    let mut unfinished = unfinished();
    unfinished.drain(..).for_each(remove);
    std::process::exit(code)
}

fn unfinished() -> MutexGuard<'static, Vec<(PathBuf, Kind)>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

fn remove((path, kind): (PathBuf, Kind)) {
    if matches!(kind, Kind::Draft) || fs::metadata(&path).is_ok_and(|found| found.len() == 0) {
        // Whatever stopped the work is the thing to report.
        let _ = fs::remove_file(path);
    }
}
