//! A file that an option names for a result, such as a page or a certificate.

use std::fs::{File, TryLockError};
use std::io;
use std::path::Path;

use same_file::Handle;

use super::exit::Failure;
use super::{ctrl_c, files_in_use, input};
use freecell::batch::whole_file::{self, directory_of, is_stream, resolved};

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
        let written = if is_stream(self.0) {
            append(self.0, write)
        } else {
            // A run may have begun a record there during the long work.
            whole_file::write(self.0, |draft| write(draft).and_then(|()| must_not_be_held(self.0)))
        };
        written.map_err(|cause| self.failure(cause))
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

/// Finds out whether files can be made in a directory, and sees to it that Ctrl-C leaves no draft there.
pub(super) fn prepare_directory(directory: &Path) -> io::Result<()> {
    ctrl_c::handle();
    whole_file::probe_directory(directory)
}

/// A run keeps its record locked for as long as it writes it.
fn must_not_be_held(path: &Path) -> io::Result<()> {
    let is_locked = |file: File| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock));
    if path.is_file() && File::open(path).is_ok_and(is_locked) {
        return Err(io::Error::other("a run that is still going holds it"));
    }
    Ok(())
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
