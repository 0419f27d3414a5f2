//! Proofs that a position cannot be won: the certificate, and a checker that never uses the engine.

pub(crate) mod certificate;
mod checker;

pub(crate) use self::certificate::Obstacles;
pub use self::certificate::{Certificate, CertificateError};
pub(crate) use self::checker::Fault;
pub use self::checker::{CheckError, Checked, Flaw};
