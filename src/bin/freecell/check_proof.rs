//! Reads a certificate and hands it to the checker.

use std::io::Read;
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use super::exit::Failure;
use super::input;
use super::options::LimitArgs;
use super::progress::Activity;
use super::workers::Workers;
use freecell::coach::ProofCheck;
use freecell::{Board, Budget, Certificate, CertificateError, Limit};

/// How often the limits are looked at while the certificate is read.
const POLL: Duration = Duration::from_millis(20);

pub(super) fn judge(path: &Path, board: &Board, limits: &LimitArgs) -> Result<ProofCheck, Failure> {
    let file = input::open(path)?;
    let workers = Workers::start(limits)?;
    let memory = workers.memory();
    workers.run(Activity::Checking, |budget| match read_within(file, memory, budget) {
        Ok(Ok(certificate)) => Ok(certificate.check_within(board, budget).into()),
        Ok(Err(CertificateError::Io(cause))) => Err(Failure::Read(input::name(path), cause)),
        Ok(Err(damage)) => Ok(damage.into()),
        Err(limit) => Ok(ProofCheck::Stopped(limit)),
    })
}

/// Reads on another thread, so that a limit ends even the wait for a pipe that stays silent. That thread is then
/// left to end with the program.
fn read_within(
    file: impl Read + Send + 'static,
    memory: u64,
    budget: &mut Budget,
) -> Result<Result<Certificate, CertificateError>, Limit> {
    let (sender, receiver) = mpsc::channel();
    if let Err(cause) = thread::Builder::new().spawn(move || drop(sender.send(Certificate::read_from(file, memory)))) {
        return Ok(Err(cause.into()));
    }
    loop {
        match receiver.recv_timeout(POLL) {
            Ok(read) => return Ok(read),
            Err(RecvTimeoutError::Timeout) => budget.check()?,
            Err(RecvTimeoutError::Disconnected) => return Err(Limit::Defect),
        }
    }
}
