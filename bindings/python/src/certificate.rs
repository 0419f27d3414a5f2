//! Certificates, which Python holds as the bytes of their files.

use std::io::{self, Read, Write};

use freecell::coach::ProofCheck;
use freecell::{Budget, Certificate, CertificateError, Limit};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

use crate::answer::{Answer, Found};
use crate::convert::value_error;
use crate::game::Game;
use crate::limits::Limits;

/// The states of a certificate, and its dead layers.
pub(crate) type Size = (usize, usize);

pub(crate) fn size_of(certificate: &Certificate) -> Size {
    (certificate.states(), certificate.dead_layers())
}

/// How many states and dead layers a certificate lists. It is an error if the bytes are no whole certificate.
#[pyfunction]
pub(crate) fn certificate_size(py: Python<'_>, data: &[u8], limits: &Limits) -> PyResult<Size> {
    let counted = limits.run(py, |budget| {
        Certificate::read_from(Limited::new(data, budget), limits.memory).map(|certificate| size_of(&certificate))
    })?;
    counted.map_err(|cause| match cause {
        CertificateError::TooLarge => PyMemoryError::new_err(cause.to_string()),
        _ => value_error(cause),
    })
}

#[pyfunction]
pub(crate) fn check_certificate(py: Python<'_>, game: &Game, data: &[u8], limits: &Limits) -> PyResult<Answer> {
    let position = game.position();
    let check = limits.run(py, |budget| {
        let mut file = Limited::new(data, budget);
        let read = Certificate::read_from(&mut file, limits.memory);
        match (file.stopped, read) {
            (Some(limit), _) => ProofCheck::Stopped(limit),
            (None, Ok(certificate)) => certificate.check_within(&position.board, budget).into(),
            (None, Err(cause)) => cause.into(),
        }
    })?;
    Ok(game.answer(Found::ProofCheck(position, check)))
}

/// The file of a certificate, unless the budget runs out first.
pub(crate) fn to_bytes(certificate: &Certificate, budget: &mut Budget) -> io::Result<Vec<u8>> {
    let mut file = Limited::new(Vec::new(), budget);
    certificate.write_to(&mut file)?;
    Ok(file.bytes)
}

/// A file that fails once its budget has run out. The library reads and writes with no budget, and a large
/// certificate takes seconds.
struct Limited<'a, 'b, T> {
    bytes: T,
    budget: &'a mut Budget<'b>,
    stopped: Option<Limit>,
}

impl<'a, 'b, T> Limited<'a, 'b, T> {
    fn new(bytes: T, budget: &'a mut Budget<'b>) -> Self {
        Limited { bytes, budget, stopped: None }
    }

    fn check(&mut self) -> io::Result<()> {
        self.budget.check().map_err(|limit| {
            self.stopped = Some(limit);
            io::Error::other("a limit was reached")
        })
    }
}

impl<T: Read> Read for Limited<'_, '_, T> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.check()?;
        self.bytes.read(buffer)
    }
}

impl<T: Write> Write for Limited<'_, '_, T> {
    fn write(&mut self, buffer: &[u8]) -> io::Result<usize> {
        self.check()?;
        self.bytes.write(buffer)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.bytes.flush()
    }
}
