//! Reads a certificate and hands it to the checker.

use std::io::Read;
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use super::exit::Failure;
use super::input;
use super::options::LimitArgs;
use super::search::Search;
use crate::budget::{Budget, Limit};
use crate::game::Board;
use crate::proof::{Certificate, CertificateError, CheckError};
use crate::words::proof::Judgement;
use crate::words::{self, Activity};

/// How often the limits are looked at while the certificate is read.
const POLL: Duration = Duration::from_millis(20);

pub(super) fn judge(path: &Path, board: &Board, limits: &LimitArgs) -> Result<Judgement, Failure> {
    let file = input::open(path)?;
    let search = Search::start(limits)?;
    let memory = search.memory();
    search.run(Activity::Checking, |budget| {
        let certificate = match read_within(file, memory, budget) {
            Ok(Ok(certificate)) => certificate,
            Ok(Err(CertificateError::Io(cause))) => return Err(Failure::Read(input::name(path), cause)),
            Ok(Err(CertificateError::TooLarge)) => return Ok(Judgement::Stopped(Limit::Memory)),
            Ok(Err(damage)) => return Ok(Judgement::Fails(damage.to_string())),
            Err(limit) => return Ok(Judgement::Stopped(limit)),
        };
        Ok(match certificate.check_within(board, budget) {
            Ok(checked) => Judgement::Holds(checked),
            Err(CheckError::Stopped(limit)) => Judgement::Stopped(limit),
            Err(refusal) => Judgement::Fails(words::proof::refusal(&refusal)),
        })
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
