//! Files that appear whole or not at all. Records are replaced so, and a front end can write its own files so.
//!
//! The bytes go to a hidden *draft* beside the file, and the draft takes the file's name once they are on the disk.
//! The file keeps its permissions, and a link stays a link: what it points to is replaced.

use std::fs::{self, File, Permissions};
use std::path::{Path, PathBuf};
use std::{io, iter};

use super::unfinished::Unfinished;
pub use super::unfinished::remove_unfinished_and_exit;

/// Links can form a circle. Linux gives up after this many.
const MOST_LINKS: usize = 40;

/// Makes or replaces the file at `path`, which must be no [stream](is_stream). If this fails, the file is as it was.
///
/// ```
/// use freecell::batch::whole_file;
/// use std::io::{self, Write};
///
/// # let directory = tempfile::tempdir()?;
/// # let directory = directory.path();
/// let path = directory.join("kept");
/// whole_file::write(&path, |file| file.write_all(b"whole"))?;
/// whole_file::write(&path, |file| file.write_all(b"half").and(Err(io::Error::other("no more")))).unwrap_err();
/// assert_eq!(std::fs::read(path)?, b"whole");
/// assert_eq!(directory.read_dir()?.count(), 1);
/// # Ok::<(), io::Error>(())
/// ```
pub fn write(path: &Path, fill: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
    let (_file, draft) = Draft::write(path, fill)?;
    draft.put_in_place()
}

/// Finds out whether drafts can be made in a directory.
pub fn probe_directory(directory: &Path) -> io::Result<()> {
    hidden_file_in(directory, None).map(drop)
}

/// A whole file that has yet to get its name. It is removed if it is dropped before that.
pub(super) struct Draft {
    hidden: Unfinished,
    target: PathBuf,
}

impl Draft {
    /// Returns when all that `fill` writes is on the disk.
    pub(super) fn write(path: &Path, fill: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<(File, Draft)> {
        let target = resolved(path);
        let permissions = fs::metadata(&target).ok().map(|old| old.permissions());
        let (mut file, hidden) = hidden_file_in(directory_of(&target), permissions)?;
        fill(&mut file)?;
        file.sync_data()?;
        Ok((file, Draft { hidden, target }))
    }

    /// Replaces the old file at one stroke. If that fails, it can be tried again.
    pub(super) fn put_in_place(&self) -> io::Result<()> {
        self.hidden.finish_as(&self.target)
    }
}

/// It has these permissions, or else the usual ones of a new file.
fn hidden_file_in(directory: &Path, permissions: Option<Permissions>) -> io::Result<(File, Unfinished)> {
    let mut options = File::options();
    options.read(true).write(true).create_new(true);
    // Nobody who may not read the finished file gets a moment in which to open its draft.
    #[cfg(unix)]
    if let Some(permissions) = &permissions {
        use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
        options.mode(permissions.mode());
    }
    let make = || tempfile::Builder::new().prefix(".freecell-").make_in(directory, |path| options.open(path));
    let (file, hidden) = Unfinished::draft(make)?;
    // The umask may have taken bits away. A file system that gives all files one mode may refuse to set it.
    if let Some(permissions) = permissions
        && file.metadata()?.permissions() != permissions
    {
        file.set_permissions(permissions)?;
    }
    Ok((file, hidden))
}

/// Whether this is a pipe, a device, or a file that is named by its descriptor. These are to be written to, and never
/// replaced.
pub fn is_stream(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|found| if found.is_file() { names_a_descriptor(path) } else { !found.is_dir() })
}

/// Whether the path leads through `/dev/fd`, as `/dev/stdout` does.
fn names_a_descriptor(path: &Path) -> bool {
    let Ok(descriptors) = fs::canonicalize("/dev/fd") else { return false };
    link_chain(path).any(|link| fs::canonicalize(directory_of(&link)).is_ok_and(|directory| directory == descriptors))
}

/// The one spelling of the place that a path leads to, even if no file is there yet.
pub fn resolved(path: &Path) -> PathBuf {
    let target = link_chain(path).last().unwrap_or_else(|| path.into());
    match (fs::canonicalize(directory_of(&target)), target.file_name()) {
        (Ok(directory), Some(name)) => directory.join(name),
        _ => target,
    }
}

/// The directory that a path is in, which is `.` for a bare name.
pub fn directory_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The path itself, then what it links to, and so on.
fn link_chain(path: &Path) -> impl Iterator<Item = PathBuf> {
    let target = |link: &PathBuf| Some(directory_of(link).join(fs::read_link(link).ok()?));
    iter::successors(Some(path.into()), target).take(MOST_LINKS + 1)
}
