//! The functions of fc-solve's C library that KPat and PySolFC call. The headers in `include` say what each does.
//!
//! # Safety
//! Each function trusts its caller as the headers tell: a pointer is null or valid, a string ends with a zero, and one
//! thread at a time uses a handle. Pointers to single values arrive as optional references, so only strings need `unsafe`.

mod boundary;
mod handle;
mod moves;
mod settings;

use std::ffi::{c_char, c_int, c_void};
use std::ptr;

use freecell::text::fc_solve::FlagError;
use freecell::{Rules, RulesError};

use self::boundary::{HandlePointer, Out, allocated_copy, hand_back, text_of, with_handle};
use self::handle::{Handle, State};
use self::moves::PackedMove;

const OK: c_int = 0;
const FAILED: c_int = 1;
const UNRECOGNIZED_OPTION: c_int = 3;
const PARAM_WITH_NO_ARG: c_int = 4;
const ERROR_IN_ARG: c_int = 5;

// The life of a handle

#[unsafe(no_mangle)]
extern "C" fn freecell_solver_user_alloc() -> Box<Handle> {
    Box::default()
}

#[unsafe(no_mangle)]
extern "C" fn freecell_solver_user_free(handle: Option<Box<Handle>>) {
    drop(handle);
}

#[unsafe(no_mangle)]
extern "C" fn freecell_solver_user_recycle(handle: HandlePointer) {
    with_handle(handle, (), Handle::forget_board);
}

// Solving

#[unsafe(no_mangle)]
unsafe extern "C" fn freecell_solver_user_solve_board(handle: HandlePointer, board: *const c_char) -> c_int {
    // SAFETY: the caller passes a string.
    with_handle(handle, State::Suspended, |handle| handle.solve(&unsafe { text_of(board) })) as c_int
}

#[unsafe(no_mangle)]
extern "C" fn freecell_solver_user_resume_solution(handle: HandlePointer) -> c_int {
    with_handle(handle, State::Suspended, Handle::resume) as c_int
}

#[unsafe(no_mangle)]
extern "C" fn freecell_solver_user_get_moves_left(handle: HandlePointer) -> c_int {
    with_handle(handle, 0, |handle| handle.moves_left() as c_int)
}

#[unsafe(no_mangle)]
extern "C" fn freecell_solver_user_get_next_move(handle: HandlePointer, out: Out<PackedMove>) -> c_int {
    let Some(next) = with_handle(handle, None, Handle::next_move) else { return FAILED };
    hand_back(out, || next);
    OK
}

#[unsafe(no_mangle)]
extern "C" fn freecell_solver_user_get_num_times_long(handle: HandlePointer) -> isize {
    with_handle(handle, 0, |handle| handle.iterations().try_into().unwrap_or(isize::MAX))
}

#[unsafe(no_mangle)]
extern "C" fn freecell_solver_user_get_num_states_in_collection_long(handle: HandlePointer) -> isize {
    with_handle(handle, 0, |handle| handle.positions().try_into().unwrap_or(isize::MAX))
}

#[unsafe(no_mangle)]
extern "C" fn freecell_solver_user_get_last_error_string(handle: HandlePointer) -> *const c_char {
    with_handle(handle, c"".as_ptr(), |handle| handle.error().as_ptr())
}

// Limits, of which a negative one is none

#[unsafe(no_mangle)]
extern "C" fn freecell_solver_user_limit_iterations(handle: HandlePointer, limit: c_int) {
    with_handle(handle, (), |handle| handle.settings.set_hard_limit(limit.try_into().ok()));
}

#[unsafe(no_mangle)]
extern "C" fn freecell_solver_user_limit_iterations_long(handle: HandlePointer, limit: isize) {
    with_handle(handle, (), |handle| handle.settings.set_hard_limit(limit.try_into().ok()));
}

#[unsafe(no_mangle)]
extern "C" fn freecell_solver_user_soft_limit_iterations_long(handle: HandlePointer, limit: isize) {
    with_handle(handle, (), |handle| handle.settings.soft_limit = limit.try_into().ok());
}

// Rules

/// Does what `flag` does. A value that is not played is kept all the same, so that every board is then "unknown".
fn set(handle: HandlePointer, flag: &'static str, value: Option<impl ToString>, is_played: bool) -> c_int {
    if with_handle(handle, false, |handle| handle.settings.set(flag, value)) && is_played { OK } else { FAILED }
}

fn fits(count: c_int, with: fn(Rules, usize) -> Result<Rules, RulesError>) -> bool {
    count.try_into().is_ok_and(|count| with(Rules::FREECELL, count).is_ok())
}

fn choice(index: c_int, words: [&'static str; 3]) -> Option<&'static str> {
    words.get(usize::try_from(index).ok()?).copied()
}

#[unsafe(no_mangle)]
extern "C" fn freecell_solver_user_set_num_freecells(handle: HandlePointer, cells: c_int) -> c_int {
    set(handle, "--freecells-num", Some(cells), fits(cells, Rules::with_cells))
}

#[unsafe(no_mangle)]
extern "C" fn freecell_solver_user_set_num_stacks(handle: HandlePointer, columns: c_int) -> c_int {
    set(handle, "--stacks-num", Some(columns), fits(columns, Rules::with_columns))
}

#[unsafe(no_mangle)]
extern "C" fn freecell_solver_user_set_num_decks(handle: HandlePointer, decks: c_int) -> c_int {
    set(handle, "--decks-num", Some(decks), decks == 1)
}

#[unsafe(no_mangle)]
extern "C" fn freecell_solver_user_set_sequence_move(handle: HandlePointer, unlimited: c_int) -> c_int {
    set(handle, "--sequence-move", Some(if unlimited == 0 { "limited" } else { "unlimited" }), true)
}

#[unsafe(no_mangle)]
extern "C" fn freecell_solver_user_set_empty_stacks_filled_by(handle: HandlePointer, fill: c_int) -> c_int {
    set(handle, "--empty-stacks-filled-by", choice(fill, ["all", "kings", "none"]), true)
}

#[unsafe(no_mangle)]
extern "C" fn freecell_solver_user_set_sequences_are_built_by_type(handle: HandlePointer, build: c_int) -> c_int {
    set(handle, "--sequences-are-built-by", choice(build, ["alternate_color", "suit", "rank"]), true)
}

#[unsafe(no_mangle)]
unsafe extern "C" fn freecell_solver_user_apply_preset(handle: HandlePointer, name: *const c_char) -> c_int {
    with_handle(handle, FAILED, |handle| {
        // SAFETY: the caller passes a string.
        let name = unsafe { text_of(name) };
        if handle.settings.set_game(name) { OK } else { FAILED }
    })
}

/// A plan only steers fc-solve's own search.
#[unsafe(no_mangle)]
extern "C" fn freecell_solver_user_set_flares_plan(_: HandlePointer, _plan: *const c_char) -> c_int {
    OK
}

// Flags

#[unsafe(no_mangle)]
unsafe extern "C" fn freecell_solver_user_cmd_line_parse_args(
    handle: HandlePointer,
    argc: c_int,
    argv: *const *const c_char,
    start: c_int,
    _known_flags: *const *const c_char,
    _callback: *const c_void,
    _context: *mut c_void,
    error_string: Out<*mut c_char>,
    last_arg: Out<c_int>,
) -> c_int {
    let indices = start.max(0)..if argv.is_null() { 0 } else { argc };
    // SAFETY: `argv` holds `argc` strings.
    let words: Vec<String> = indices.clone().map(|index| unsafe { text_of(*argv.offset(index as isize)) }).collect();
    let taken = with_handle(handle, None, |handle| Some(handle.settings.take_flags(&words)));
    let (count, code, message) = match taken {
        Some(Ok(())) => (words.len(), OK, None),
        Some(Err((index, error))) => (index, code_of(&error), Some(error.to_string())),
        None => (0, ERROR_IN_ARG, None),
    };
    hand_back(last_arg, || indices.start + count as c_int);
    hand_back(error_string, || message.map_or(ptr::null_mut(), |message| allocated_copy(&message)));
    code
}

#[unsafe(no_mangle)]
unsafe extern "C" fn freecell_solver_user_cmd_line_parse_args_with_file_nesting_count(
    handle: HandlePointer,
    argc: c_int,
    argv: *const *const c_char,
    start: c_int,
    known_flags: *const *const c_char,
    callback: *const c_void,
    context: *mut c_void,
    error_string: Out<*mut c_char>,
    last_arg: Out<c_int>,
    _nesting: c_int,
    _directory: *const c_char,
) -> c_int {
    // SAFETY: that function asks no more of its caller than this one does.
    unsafe {
        freecell_solver_user_cmd_line_parse_args(
            handle,
            argc,
            argv,
            start,
            known_flags,
            callback,
            context,
            error_string,
            last_arg,
        )
    }
}

fn code_of(error: &FlagError) -> c_int {
    match error {
        FlagError::Unknown(_) => UNRECOGNIZED_OPTION,
        FlagError::NoValue(_) => PARAM_WITH_NO_ARG,
        _ => ERROR_IN_ARG,
    }
}
