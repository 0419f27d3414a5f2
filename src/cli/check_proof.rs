//! Reads a certificate and hands it to the checker.

use std::path::Path;

use super::exit::Failure;
use super::input;
use super::options::LimitArgs;
use crate::words::{self, proof::Judgement};
use crate::{Board, Certificate, CertificateError, CheckError, Limit};

pub(super) fn judge(path: &Path, board: &Board, limits: &LimitArgs) -> Result<Judgement, Failure> {
    let budget = limits.budget(0)?;
    let threads = budget.pool_with_this_thread()?;
    let certificate = match Certificate::read_from(input::open(path)?, budget.search_bytes) {
        Ok(certificate) => certificate,
        Err(CertificateError::Io(cause)) => return Err(Failure::Read(input::name(path), cause)),
        Err(CertificateError::TooLarge) => return Ok(Judgement::Stopped(Limit::Memory)),
        Err(damage) => return Ok(Judgement::Fails(damage.to_string())),
    };
    // Only now, because once Ctrl-C is caught it no longer ends a wait for standard input.
    let options = limits.start(&budget);
    Ok(match threads.install(|| certificate.check(board, &options)) {
        Ok(checked) => Judgement::Holds(checked),
        Err(CheckError::Stopped(limit)) => Judgement::Stopped(limit),
        Err(refusal) => Judgement::Fails(words::proof::refusal(&refusal)),
    })
}
