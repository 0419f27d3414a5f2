//! Any bytes give a certificate that can be checked, or a harmless error; none holds for a position that can be won.

#![no_main]

use std::time::Duration;

use freecell::{Certificate, Options, Solver, Verdict};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut options = Options::default();
    options.memory_limit = 1 << 24;
    options.time_limit = Some(Duration::from_secs(1));
    if let Ok(certificate) = Certificate::read_from(bytes, options.memory_limit)
        && certificate.check_within(certificate.board(), &mut options.budget()).is_ok()
    {
        assert!(!matches!(Solver::new(options).solve(certificate.board()).verdict, Verdict::Solved(_)));
    }
});
