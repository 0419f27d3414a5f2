//! Files that must not outlast the process unless they are finished.

use std::fs::{self, File, Permissions};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The unfinished files of this process. They are made, renamed and removed only under this lock.
static UNFINISHED: Mutex<Vec<(PathBuf, Kind)>> = Mutex::new(Vec::new());

#[derive(Clone, Copy)]
enum Kind {
    /// A hidden file, which gets its proper name when it is whole.
    Draft,
    /// An empty file that holds the name and the lock for a record. It stays once anything is in it.
    Placeholder,
}

/// A file that is removed when this is dropped, and also by [`UnfinishedFile::remove_all_and_exit`].
///
/// ```
/// use freecell::batch::UnfinishedFile;
/// use std::io::Write;
///
/// # let directory = tempfile::tempdir()?;
/// # let directory = directory.path();
/// let (mut file, draft) = UnfinishedFile::draft_in(directory, None)?;
/// file.write_all(b"whole")?;
/// draft.finish_as(&directory.join("kept"))?;
///
/// drop(UnfinishedFile::draft_in(directory, None)?);
/// assert_eq!(directory.read_dir()?.count(), 1);
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
pub struct UnfinishedFile(PathBuf);

impl UnfinishedFile {
    /// Makes a hidden file, with these permissions or else the usual ones of a new file.
    pub fn draft_in(directory: &Path, permissions: Option<Permissions>) -> io::Result<(File, UnfinishedFile)> {
        let mut options = File::options();
        options.read(true).write(true).create_new(true);
        // Nobody who may not read the finished file gets a moment in which to open its draft.
        #[cfg(unix)]
        if let Some(permissions) = &permissions {
            use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
            options.mode(permissions.mode());
        }
        let mut unfinished = unfinished();
        let made = tempfile::Builder::new().prefix(".freecell-").make_in(directory, |path| options.open(path))?;
        // A file system that gives all files one mode may refuse to set it.
        if let Some(permissions) = permissions
            && made.as_file().metadata()?.permissions() != permissions
        {
            made.as_file().set_permissions(permissions)?;
        }
        let (file, path) = made.keep()?;
        unfinished.push((path.clone(), Kind::Draft));
        Ok((file, UnfinishedFile(path)))
    }

    /// Calls `open`, which makes an empty file at `path` if none is there. Such a file is unfinished while it is empty.
    pub(super) fn placeholder_at<T, E: From<io::Error>>(
        path: &Path,
        open: impl FnOnce() -> Result<T, E>,
    ) -> Result<(T, Option<UnfinishedFile>), E> {
        let mut unfinished = unfinished();
        let was_there = path.exists();
        let opened = open()?;
        let made = (!was_there).then(|| fs::canonicalize(path)).transpose()?;
        unfinished.extend(made.clone().map(|path| (path, Kind::Placeholder)));
        Ok((opened, made.map(UnfinishedFile)))
    }

    /// Puts the file in the place of `path`, at one stroke. If that fails, it is still unfinished.
    pub fn finish_as(&self, path: &Path) -> io::Result<()> {
        let mut unfinished = unfinished();
        fs::rename(&self.0, path)?;
        unfinished.retain(|(other, _)| *other != self.0);
        Ok(())
    }

    /// Ends the process, and leaves no unfinished file behind. This is for a thread that handles Ctrl-C, since
    /// nothing is dropped in the others.
    pub fn remove_all_and_exit(code: i32) -> ! {
        // The lock is held to the end, so that no other thread begins a file.
        let mut unfinished = unfinished();
        unfinished.drain(..).for_each(remove);
        std::process::exit(code)
    }
}

impl Drop for UnfinishedFile {
    fn drop(&mut self) {
        unfinished().extract_if(.., |(path, _)| *path == self.0).for_each(remove);
    }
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
