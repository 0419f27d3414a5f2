//! Regular files that appear whole or not at all.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::{io, iter};

use super::exit::Failure;
use super::{ctrl_c, input};
use freecell::batch::UnfinishedFile;

/// Links can form a circle. Linux gives up after this many.
const MOST_LINKS: usize = 40;

/// A file that the caller has the right to replace. [`OutputFile`](super::output_file::OutputFile) finds that out.
pub(super) struct WholeFile<'a>(pub(super) &'a Path);

impl WholeFile<'_> {
    pub(super) fn write(&self, write: impl FnOnce(&mut File) -> io::Result<()>) -> Result<(), Failure> {
        replace(self.0, write).map_err(|cause| Failure::WriteFile(input::name(self.0), cause))
    }
}

/// A link stays a link: what it points to is replaced, and keeps its permissions.
fn replace(path: &Path, write: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
    let path = resolved(path);
    let permissions = fs::metadata(&path).ok().map(|old| old.permissions());
    let (mut draft, unfinished) = UnfinishedFile::draft_in(directory_of(&path), permissions)?;
    write(&mut draft)?;
    draft.sync_data()?;
    unfinished.finish_as(&path)
}

/// The path itself, then what it links to, and so on.
pub(super) fn link_chain(path: &Path) -> impl Iterator<Item = PathBuf> {
    let target = |link: &PathBuf| Some(directory_of(link).join(fs::read_link(link).ok()?));
    iter::successors(Some(path.into()), target).take(MOST_LINKS + 1)
}

/// The one spelling of the place that a path leads to, even if no file is there yet.
pub(super) fn resolved(path: &Path) -> PathBuf {
    let target = link_chain(path).last().unwrap_or_else(|| path.into());
    match (fs::canonicalize(directory_of(&target)), target.file_name()) {
        (Ok(directory), Some(name)) => directory.join(name),
        _ => target,
    }
}

pub(super) fn directory_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Finds out whether files can be made in a directory, and sees to it that Ctrl-C leaves no draft there.
pub(super) fn prepare_directory(directory: &Path) -> io::Result<()> {
    ctrl_c::handle();
    UnfinishedFile::draft_in(directory, None).map(drop)
}
