//! Files that appear whole or not at all.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::exit::Failure;
use super::input;

pub(super) struct WholeFile<'a>(pub(super) &'a Path);

impl<'a> WholeFile<'a> {
    /// Finds out before the long work whether the file can be written, and changes nothing.
    pub(super) fn prepare(path: &'a Path, holding: &'static str) -> Result<WholeFile<'a>, Failure> {
        if input::is_stdin(path) {
            return Err(Failure::FileToStdout(holding));
        }
        probe(path).map_err(|cause| Failure::WriteFile(input::name(path), cause))?;
        Ok(WholeFile(path))
    }

    pub(super) fn name(&self) -> String {
        input::name(self.0)
    }

    pub(super) fn write(&self, write: impl FnOnce(&mut File) -> io::Result<()>) -> Result<(), Failure> {
        replace(self.0, write).map_err(|cause| Failure::WriteFile(self.name(), cause))
    }
}

fn probe(path: &Path) -> io::Result<()> {
    if is_stream(path) {
        return Ok(());
    }
    let ends_as_directory = path.to_string_lossy().ends_with(std::path::is_separator);
    match File::options().write(true).open(path) {
        Err(cause) if cause.kind() != io::ErrorKind::NotFound || ends_as_directory => Err(cause),
        _ => draft_in(directory_of(&resolved(path))).map(drop),
    }
}

fn replace(path: &Path, write: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
    if is_stream(path) {
        return write(&mut File::create(path)?);
    }
    let path = resolved(path);
    let mut draft = draft_in(directory_of(&path))?;
    write(draft.as_file_mut())?;
    draft.as_file().sync_data()?;
    draft.persist(path).map(drop).map_err(|failed| failed.error)
}

/// A pipe or a device, which must be written to and never replaced.
fn is_stream(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
}

/// A link stays a link: what it points to is replaced.
fn resolved(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.into())
}

fn directory_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Opened here so that it gets a new file's usual permissions, and an error does not name it.
pub(super) fn draft_in(directory: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new().prefix(".freecell-").make_in(directory, |path| File::create_new(path))
}
