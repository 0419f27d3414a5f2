//! Where certificates are written. A file appears whole or not at all.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::exit::Failure;
use super::input;
use crate::batch::entry::Name;
use crate::{Board, Certificate, Rules, text};

/// How much of the end of a board's source goes into a file name.
const SOURCE_LETTERS: usize = 60;

/// The file of `solve --proof`.
pub(super) struct ProofFile<'a>(&'a Path);

impl ProofFile<'_> {
    /// Finds out before the long work whether the file can be written, and changes nothing.
    pub(super) fn prepare(path: &Path) -> Result<ProofFile<'_>, Failure> {
        if input::is_stdin(path) {
            return Err(Failure::ProofToStdout);
        }
        probe(path).map_err(|cause| Failure::WriteFile(input::name(path), cause))?;
        Ok(ProofFile(path))
    }

    pub(super) fn name(&self) -> String {
        input::name(self.0)
    }

    pub(super) fn write(&self, certificate: &Certificate) -> Result<(), Failure> {
        replace(self.0, certificate).map_err(|cause| Failure::WriteFile(self.name(), cause))
    }
}

/// The directory of `batch --proofs`.
pub(super) struct ProofDirectory<'a>(&'a Path);

impl ProofDirectory<'_> {
    pub(super) fn prepare(path: &Path) -> Result<ProofDirectory<'_>, Failure> {
        if input::is_stdin(path) {
            return Err(Failure::ProofToStdout);
        }
        let made = match fs::create_dir_all(path) {
            Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => Err(io::ErrorKind::NotADirectory.into()),
            made => made.and_then(|()| draft_in(path)),
        };
        made.map_err(|cause| Failure::WriteFile(input::name(path), cause))?;
        Ok(ProofDirectory(path))
    }

    pub(super) fn write(&self, name: &Name, certificate: &Certificate) -> Result<(), Failure> {
        ProofFile(&self.0.join(file_name(name, certificate.board()))).write(certificate)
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

fn replace(path: &Path, certificate: &Certificate) -> io::Result<()> {
    if is_stream(path) {
        return certificate.write_to(File::create(path)?);
    }
    let path = resolved(path);
    let mut draft = draft_in(directory_of(&path))?;
    certificate.write_to(draft.as_file_mut())?;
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
fn draft_in(directory: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new().prefix(".freecell-").make_in(directory, |path| File::create_new(path))
}

fn file_name(name: &Name, board: &Board) -> String {
    let stem = match name {
        Name::Deal(deal) => deal.to_string().replace('-', "minus-").replace(':', "-"),
        // Different sources can come to the same letters, so the cards tell them apart.
        Name::Source(source) => {
            let safe: String = source.chars().map(|c| if c.is_ascii_alphanumeric() { c } else { '-' }).collect();
            let end = safe[safe.len().saturating_sub(SOURCE_LETTERS)..].trim_matches('-');
            format!("board-{end}-{:016x}", fingerprint(board))
        }
    };
    match board.rules().cells() {
        cells if cells == Rules::FREECELL.cells() => format!("{stem}.proof"),
        cells => format!("{stem}-{cells}cells.proof"),
    }
}

/// FNV-1a, which unlike the hashers of tables is the same on every machine and in every version.
fn fingerprint(board: &Board) -> u64 {
    let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    text::board::write(board).bytes().fold(0xcbf2_9ce4_8422_2325, mix)
}
