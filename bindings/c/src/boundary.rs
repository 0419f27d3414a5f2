//! Turns C's pointers into Rust's values, and back.

use std::ffi::{CStr, CString, c_char};
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::handle::Handle;

/// C's `void *` for a handle. Rust lays it out as a pointer, and null is `None`.
pub(crate) type HandlePointer<'a> = Option<&'a mut Handle>;

/// A pointer through which a result is handed back, unless it is null.
pub(crate) type Out<'a, T> = Option<&'a mut MaybeUninit<T>>;

pub(crate) fn hand_back<T>(out: Out<T>, value: impl FnOnce() -> T) {
    if let Some(out) = out {
        out.write(value());
    }
}

/// Does `work` with the handle. Without one, or after a panic, the result is `fallback`.
pub(crate) fn with_handle<T>(handle: HandlePointer, fallback: T, work: impl FnOnce(&mut Handle) -> T) -> T {
    let Some(handle) = handle else { return fallback };
    // A panic may leave a search half done, but giving up throws that search away.
    catch_unwind(AssertUnwindSafe(|| work(handle))).unwrap_or_else(|_| {
        handle.give_up("The solver has a bug. Please report this position.");
        fallback
    })
}

/// The text of a C string. Null is taken for an empty one.
///
/// # Safety
/// `string` is null, or points to bytes that end with a zero.
pub(crate) unsafe fn text_of(string: *const c_char) -> String {
    if string.is_null() {
        return String::new();
    }
    // SAFETY: the caller promises the zero, and the bytes are copied before it returns.
    unsafe { CStr::from_ptr(string) }.to_string_lossy().into_owned()
}

pub(crate) fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "?")).unwrap_or_default()
}

/// A copy that the client releases with `free`.
pub(crate) fn allocated_copy(text: &str) -> *mut c_char {
    // SAFETY: a `CString` ends with a zero.
    unsafe { libc::strdup(c_string(text).as_ptr()) }
}
