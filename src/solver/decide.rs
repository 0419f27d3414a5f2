//! Takes turns between finding and proving. Turns are counted in positions, not in time, so that
//! every machine gives the same answer.

use super::options::Evidence;
use super::outcome::{Limit, Proof, Verdict};
use super::replay::{position_after, replay};
use super::watch::Watch;
use crate::board::Board;
use crate::certificate::Obstacles;
use crate::engine::Exhausted;
use crate::engine::memory::MemoryPool;
use crate::engine::plan::Shift;
use crate::engine::prover::{Finding, Prover, Prunings};
use crate::engine::quick::Quick;
use crate::engine::short::survey::{Surveyed, survey};
use crate::rules::{Build, Fill, Rules};

/// The places along a lead from which the quick search starts, and its attempts from each.
const LEAD_PLACES: usize = 4;
const LEAD_ATTEMPTS: u64 = 3;

/// The first win that either search finds, or a proof.
pub(super) fn decide(
    board: &Board,
    quick: &mut Quick,
    pool: &MemoryPool,
    evidence: Evidence,
    watch: &mut Watch,
) -> Result<Verdict, Limit> {
    let head_start = head_start(board.rules());
    let (mut attempts, mut quick_positions, mut quick_ran_dry) = (0, 0, false);
    let mut prover: Option<Box<Prover>> = None;
    let mut wants_survey = board.rules().build() == Build::SameSuit;
    loop {
        let proving_positions = prover.as_ref().map_or(0, |prover| prover.positions());
        if !quick_ran_dry && quick_positions < head_start + quick_share(proving_positions) {
            let attempt = quick.attempt(board, attempts);
            attempts += 1;
            quick_positions += attempt.positions;
            quick_ran_dry = attempt.ran_dry;
            watch.progress.positions += attempt.positions;
            if let Some(plan) = attempt.plan {
                return replay(board, plan).map(Verdict::Solved);
            }
        } else if std::mem::take(&mut wants_survey) {
            match survey(board, pool.loan(), &mut watch.progress.positions)? {
                Surveyed::Won(plan) => return replay(board, &plan).map(Verdict::Solved),
                Surveyed::Lost(exhausted) if evidence == Evidence::Verdict => {
                    return Ok(Verdict::Unsolvable(Proof::new(&exhausted)));
                }
                // Evidence comes from the prover's layers.
                Surveyed::Lost(_) => quick_ran_dry = true,
                Surveyed::TooLarge => {}
            }
        } else {
            let prover = prover.get_or_insert_with(|| Box::new(Prover::new(board, Prunings::ALL, pool.loan())));
            let finding = prover.advance();
            watch.progress.positions += prover.positions() - proving_positions;
            watch.progress.memory = prover.bytes();
            match finding? {
                None => {}
                Some(Finding::Lead(lead)) => {
                    if let Some(plan) = finish_lead(board, &lead, quick, watch)? {
                        return replay(board, &plan).map(Verdict::Solved);
                    }
                }
                Some(Finding::Solved(plan)) => return replay(board, &plan).map(Verdict::Solved),
                Some(Finding::Unsolvable(exhausted)) => {
                    return gather(evidence, board, prover, exhausted, watch).map(Verdict::Unsolvable);
                }
            }
        }
        watch.check()?;
    }
}

/// Lets the quick search go on from a few places along the prover's lead, the furthest first.
fn finish_lead(
    board: &Board,
    lead: &[Shift],
    quick: &mut Quick,
    watch: &mut Watch,
) -> Result<Option<Vec<Shift>>, Limit> {
    for share in (1..=LEAD_PLACES).rev() {
        let opening = &lead[..lead.len() * share / LEAD_PLACES];
        let position = position_after(board, opening)?;
        for number in 0..LEAD_ATTEMPTS {
            let attempt = quick.attempt(&position, number);
            watch.progress.positions += attempt.positions;
            match attempt.plan {
                Some(ending) => return Ok(Some([opening, ending].concat())),
                None if attempt.ran_dry => break,
                None => {}
            }
        }
    }
    Ok(None)
}

/// The positions that the quick search gets before a complete search starts: the more room, the likelier a win.
fn head_start(rules: Rules) -> u64 {
    match rules.cells() + rules.columns() {
        _ if rules.build() == Build::SameSuit => 200,
        _ if rules.fill() != Fill::AnyCard => 1_000,
        ..=10 => 1_000,
        _ => 5_000,
    }
}

/// The positions that it gets beside so many of the prover's. Its chances fade as the search goes on.
fn quick_share(proving_positions: u64) -> u64 {
    (proving_positions / 2).min(100_000 + proving_positions / 20)
}

/// The proof, with as much of the evidence as the options ask for.
fn gather(
    evidence: Evidence,
    board: &Board,
    prover: &mut Prover,
    exhausted: Exhausted,
    watch: &mut Watch,
) -> Result<Proof, Limit> {
    let proof = Proof::new(&exhausted);
    let certifies = evidence == Evidence::Certificate;
    if evidence == Evidence::Verdict {
        return Ok(proof);
    } else if certifies {
        watch.lift_time_limit();
    }
    watch.progress.proved = true;
    let mut certifier = prover.certifier(exhausted, certifies);
    let mut walk = || loop {
        if let Some(certificate) = prover.certify(&mut certifier, board)? {
            return Ok(certificate);
        }
        watch.progress.memory = prover.bytes();
        watch.check()?;
    };
    match walk() {
        Ok(certificate) => {
            let obstacles = Obstacles::new(board, &certificate.layers);
            Ok(proof.with_evidence(obstacles, certifies.then_some(certificate)))
        }
        Err(limit) if certifies => Err(limit),
        Err(_) => Ok(proof),
    }
}
