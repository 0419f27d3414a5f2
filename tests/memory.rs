//! A search keeps within its memory limit, and gives up for want of memory only when it has used most of it.
//!
//! The allocator counts the bytes of the whole process, so these tests have a program of their own and take turns.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use freecell::{
    Aim, Board, Budget, Build, Certificate, CheckError, Deal, Evidence, Limit, Outcome, Rules, Search, Variant, Verdict,
};

const MIB: u64 = 1 << 20;
/// What the limit leaves out: the quick search's own tables, and the threads.
const UNCOUNTED: u64 = 3 * MIB;

static HELD: AtomicUsize = AtomicUsize::new(0);
static PEAK: AtomicUsize = AtomicUsize::new(0);

/// It has no `realloc` of its own, so a list that grows holds both its buffers, as it does on some systems.
struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: each call is passed on unchanged to the system's allocator.
#[allow(unsafe_code, reason = "an allocator is an unsafe trait")]
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        PEAK.fetch_max(HELD.fetch_add(layout.size(), Relaxed) + layout.size(), Relaxed);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        HELD.fetch_sub(layout.size(), Relaxed);
        unsafe { System.dealloc(block, layout) }
    }
}

fn take_turn() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The result of `work` on so many threads, and the most bytes that it held.
fn measured<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> (T, u64) {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    let before = HELD.load(Relaxed);
    PEAK.store(before, Relaxed);
    let result = pool.install(work);
    (result, (PEAK.load(Relaxed) - before) as u64)
}

fn solve(board: &Board, evidence: Evidence, limit: u64, threads: usize) -> (Outcome, u64) {
    measured(threads, || Search::new(board, Aim::Quick, evidence).run(&mut Budget::default().with_memory(limit)))
}

fn deal(number: u64, rules: Rules) -> Board {
    Deal::new(number).unwrap().board(rules)
}

fn with_cells(cells: usize) -> Rules {
    Rules::FREECELL.with_cells(cells).unwrap()
}

fn assert_used_most(held: u64, limit: u64) {
    assert!((limit * 6 / 10..limit + UNCOUNTED).contains(&held), "{held} of {limit} bytes");
}

#[test]
fn a_proof_that_runs_out_has_used_most_of_its_memory_on_any_threads() {
    let _turn = take_turn();
    let large_regions = deal(647, with_cells(1).with_columns(6).unwrap().with_build(Build::AnySuit));
    let many_layers = deal(417, Rules::of(Variant::BakersDozen));
    for board in [large_regions, many_layers] {
        for limit in [12 * MIB, 18 * MIB] {
            let positions = [1, 3].map(|threads| {
                let (outcome, held) = solve(&board, Evidence::Certificate, limit, threads);
                assert!(matches!(outcome.verdict, Verdict::Unknown(Limit::Memory)));
                assert_used_most(held, limit);
                outcome.positions
            });
            assert_eq!(positions[0], positions[1]);
        }
    }
}

#[test]
fn a_certificate_is_made_and_checked_in_little_more_than_its_search_holds() {
    let _turn = take_turn();
    for board in [deal(20, Rules::of(Variant::GoodMeasure)), deal(4_260_084_873, Rules::FREECELL)] {
        let (_, held) = solve(&board, Evidence::Certificate, 1 << 30, 1);
        let limit = held + held / 4;
        let Verdict::Unsolvable(proof) = solve(&board, Evidence::Certificate, limit, 2).0.verdict else {
            panic!("no proof in {limit} bytes");
        };
        let mut file = Vec::new();
        proof.certificate().unwrap().write_to(&mut file).unwrap();
        let (checked, held) = measured(2, || {
            let certificate = Certificate::read_from(&file[..], limit).unwrap();
            certificate.check_within(&board, &mut Budget::default().with_memory(limit))
        });
        assert_eq!(checked.unwrap().dead_layers, proof.certificate().unwrap().dead_layers() as u64);
        assert!(held < limit, "{held} of {limit} bytes");
    }
}

#[test]
fn a_check_that_runs_out_has_used_most_of_its_memory() {
    let _turn = take_turn();
    let board = deal(4_260_084_873, Rules::FREECELL);
    let Verdict::Unsolvable(proof) = solve(&board, Evidence::Certificate, 1 << 30, 1).0.verdict else { panic!() };
    let check = |limit| {
        measured(1, || {
            let certificate = proof.certificate().unwrap().clone();
            certificate.check_within(&board, &mut Budget::default().with_memory(limit))
        })
    };
    let (_, needed) = check(1 << 30);
    assert!(check(needed + needed / 4).0.is_ok());
    let (checked, held) = check(needed * 3 / 4);
    assert_eq!(checked, Err(CheckError::Stopped(Limit::Memory)));
    assert_used_most(held, needed * 3 / 4);
}
