//! The file that holds a certificate: lines of text, compressed with gzip.

mod lines;
mod read;

use std::io::{self, BufWriter, Write};

use flate2::Compression;
use flate2::write::GzEncoder;

use super::{Certificate, Format, Lies};
use crate::game::{Card, Named, Runs, Suit};

const SIGNATURE: &str = "freecell-certificate";
const LAST_VERSION: u64 = Format::Two as u64;
/// Stands for the places of a state that has no loose card.
const NO_PLACES: &str = "-";

/// Why a certificate could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CertificateError {
    /// The bytes could not be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It needs more memory than was allowed.
    #[error("the certificate does not fit in the memory limit")]
    TooLarge,
    /// The file is of another kind.
    #[error("this is not a certificate: it does not start with \"{SIGNATURE}\"")]
    NotACertificate,
    /// The file has this later version of the format.
    #[error("the certificate has format {0}, and this version of freecell reads only formats up to {LAST_VERSION}")]
    LaterVersion(u64),
    /// The file ends too soon, or does not match its checksum.
    #[error("the certificate is cut short or damaged")]
    Damaged,
    /// A line breaks the format.
    #[error("line {line} of the certificate: {cause}")]
    #[non_exhaustive]
    Malformed {
        /// Counted from 1, in the text after it is decompressed.
        line: u64,
        /// What is wrong with it.
        cause: String,
    },
}

impl Certificate {
    /// Writes the file that [`Certificate::read_from`] reads. One certificate always gives the same bytes.
    pub fn write_to(&self, out: impl Write) -> io::Result<()> {
        let mut text = BufWriter::new(GzEncoder::new(out, Compression::default()));
        self.write_text(&mut text)?;
        text.into_inner()?.finish()?.flush()
    }

    fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        let rules = self.board.rules();
        let cells = rules.cells();
        let columns = rules.columns();
        let ranks = rules.top_rank();
        let build = rules.build().name();
        let fill = rules.fill().name();
        let runs = if rules.runs() == Runs::Whole { " runs whole" } else { "" };
        writeln!(out, "{SIGNATURE} {}", self.format as u64)?;
        writeln!(out, "rules cells {cells} columns {columns} ranks {ranks} build {build} fill {fill}{runs}")?;
        for column in self.board.columns() {
            writeln!(out, "column{}", spaced(column))?;
        }
        writeln!(out, "cells{}", spaced(self.board.cells().iter().flatten()))?;
        for game in &self.games {
            writeln!(out, "game {:x} {:x}", game.named, game.linked)?;
        }
        for layer in self.layers.iter() {
            writeln!(out, "{} {:x} {:x}", if layer.is_dead { "dead" } else { "layer" }, layer.stuck, layer.home)?;
            for state in &layer.states {
                let letters: String = state.places.iter().map(|&place| letter(place)).collect();
                writeln!(out, "{} {}", state.game, if letters.is_empty() { NO_PLACES } else { &letters })?;
            }
        }
        writeln!(out, "end")
    }
}

fn spaced<'a>(cards: impl IntoIterator<Item = &'a Card>) -> String {
    cards.into_iter().map(|card| format!(" {card}")).collect()
}

fn letter(place: Lies) -> char {
    match place {
        Lies::InCell => 'c',
        Lies::AtBase => 'b',
        Lies::OnSomeParent => 'p',
        Lies::On(suit) => Suit::letter(suit),
    }
}

#[cfg(test)]
mod tests;
