//! The directory of `batch --proofs`, and the names of the certificates in it.

use std::path::Path;
use std::{fs, io};

use super::exit::Failure;
use super::input;
use super::whole_file::{WholeFile, draft_in};
use crate::batch::entry::Name;
use crate::text::rules::{differences, unusual_cells};
use crate::{Board, Certificate, text};

/// How much of the end of a board's source goes into a file name.
const SOURCE_LETTERS: usize = 60;

pub(super) struct ProofDirectory<'a>(&'a Path);

impl ProofDirectory<'_> {
    pub(super) fn prepare(path: &Path) -> Result<ProofDirectory<'_>, Failure> {
        if input::is_stdin(path) {
            return Err(Failure::FileToStdout("certificates"));
        }
        let made = match fs::create_dir_all(path) {
            Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => Err(io::ErrorKind::NotADirectory.into()),
            made => made.and_then(|()| draft_in(path)),
        };
        made.map_err(|cause| Failure::WriteFile(input::name(path), cause))?;
        Ok(ProofDirectory(path))
    }

    pub(super) fn write(&self, name: &Name, board: &Board, certificate: &Certificate) -> Result<(), Failure> {
        WholeFile(&self.0.join(file_name(name, board))).write(|file| certificate.write_to(file))
    }
}

fn file_name(name: &Name, board: &Board) -> String {
    let stem = match name {
        Name::Deal(deal) => deal.to_string().replace('-', "minus-").replace(':', "-"),
        // Different sources can come to the same letters, so the cards tell them apart.
        Name::Source(source, _) => {
            let safe: String = source.chars().map(|c| if c.is_ascii_alphanumeric() { c } else { '-' }).collect();
            let end = safe[safe.len().saturating_sub(SOURCE_LETTERS)..].trim_matches('-');
            format!("board-{end}-{}", text::fingerprint([text::board::write(board)]))
        }
    };
    let others: String = differences(board.rules())
        .iter()
        .map(|rule| format!("-{}", rule.trim_start_matches("game ").replace(' ', "-")))
        .collect();
    let cells = unusual_cells(board.rules()).map_or(String::new(), |cells| format!("-{cells}cells"));
    format!("{stem}{others}{cells}.proof")
}
