//! A file that an option names for a result, such as a page or a certificate.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::Path;

use same_file::Handle;

use super::exit::Failure;
use super::whole_file::{WholeFile, directory_of, link_chain, prepare_directory, resolved};
use super::{files_in_use, input};

pub(super) struct OutputFile<'a>(pub(super) &'a Path);

impl<'a> OutputFile<'a> {
    /// Finds out before the long work whether the file can be written with nothing lost, and changes nothing.
    /// The inputs must have been opened by now.
    pub(super) fn prepare(path: &'a Path, holding: &'static str) -> Result<OutputFile<'a>, Failure> {
        if input::is_stdin(path) {
            return Err(Failure::FileToStdout(holding));
        }
        let file = OutputFile(path);
        if is_stream(path) {
            files_in_use::add_appended_output(path)?;
        } else {
            files_in_use::add_output(path)?;
            probe(path).map_err(|cause| file.failure(cause))?;
        }
        must_not_be_held(path).map_err(|cause| file.failure(cause))?;
        Ok(file)
    }

    pub(super) fn name(&self) -> String {
        input::name(self.0)
    }

    pub(super) fn write(&self, write: impl FnOnce(&mut File) -> io::Result<()>) -> Result<(), Failure> {
        if is_stream(self.0) {
            return append(self.0, write).map_err(|cause| self.failure(cause));
        }
        // A run may have begun a record there during the long work.
        WholeFile(self.0).write(|draft| write(draft).and_then(|()| must_not_be_held(self.0)))
    }

    fn failure(&self, cause: io::Error) -> Failure {
        Failure::WriteFile(self.name(), cause)
    }
}

fn probe(path: &Path) -> io::Result<()> {
    let ends_as_directory = path.to_string_lossy().ends_with(std::path::is_separator);
    match File::options().write(true).open(path) {
        Err(cause) if cause.kind() != io::ErrorKind::NotFound || ends_as_directory => Err(cause),
        _ => prepare_directory(directory_of(&resolved(path))),
    }
}

/// A run keeps its record locked for as long as it writes it.
fn must_not_be_held(path: &Path) -> io::Result<()> {
    let is_locked = |file: File| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock));
    if path.is_file() && File::open(path).is_ok_and(is_locked) {
        return Err(io::Error::other("a run that is still going holds it"));
    }
    Ok(())
}

/// A pipe, a device, or a file that is named by its descriptor. These are written to and never replaced.
fn is_stream(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|found| if found.is_file() { names_a_descriptor(path) } else { !found.is_dir() })
}

/// Whether the path leads through `/dev/fd`, as `/dev/stdout` does.
fn names_a_descriptor(path: &Path) -> bool {
    let Ok(descriptors) = fs::canonicalize("/dev/fd") else { return false };
    link_chain(path).any(|link| fs::canonicalize(directory_of(&link)).is_ok_and(|directory| directory == descriptors))
}

fn append(path: &Path, write: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
    let mut file = File::options().append(true).open(path)?;
    if !file.metadata()?.is_file() {
        return write(&mut file);
    }
    // A file that is opened again has a position of its own, so what we print later would overwrite this.
    let opened = Handle::from_file(file)?;
    let standard = [Handle::stdout(), Handle::stderr()].into_iter().flatten().find(|stream| *stream == opened);
    write(standard.unwrap_or(opened).as_file_mut())
}
