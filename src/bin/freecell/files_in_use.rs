//! The files that this run reads and writes, so that no output takes the place of one of them.
//!
//! A file is known by what it is and not by its name, so links and other spellings make no difference.
//! Only regular files count: what is written to a pipe or a device replaces nothing.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use same_file::Handle;

use super::exit::Failure;
use super::input;
use freecell::batch::whole_file::resolved;

static IN_USE: Mutex<BTreeMap<Identity, Role>> = Mutex::new(BTreeMap::new());

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Identity {
    /// The hash of a handle. The handle itself would keep its file open, and a batch may read thousands.
    Existing(u64),
    /// The place of a file that is yet to be made.
    Planned(PathBuf),
}

#[derive(Clone, Copy)]
enum Role {
    Input,
    Output,
}

impl Identity {
    fn of_handle(handle: &Handle) -> Identity {
        let mut hasher = DefaultHasher::new();
        handle.hash(&mut hasher);
        Identity::Existing(hasher.finish())
    }

    /// `None` for what is no regular file. That is not opened, because opening a pipe waits for its other end.
    fn of_path(path: &Path) -> Option<Identity> {
        match fs::metadata(path) {
            Err(_) => Some(Identity::Planned(resolved(path))),
            Ok(found) if found.is_file() => {
                let file = File::open(path).or_else(|_| File::options().write(true).open(path));
                file.and_then(Handle::from_file).ok().as_ref().map(Identity::of_handle)
            }
            Ok(_) => None,
        }
    }
}

/// Notes a file that this run reads; `-` is standard input.
pub(super) fn add_input(path: &Path) {
    let identity = if input::is_stdin(path) {
        Handle::stdin().ok().as_ref().map(Identity::of_handle)
    } else {
        Identity::of_path(path)
    };
    in_use().extend(identity.map(|identity| (identity, Role::Input)));
}

/// Notes a file that this run will replace, unless something would be lost by that. Inputs must be noted first.
pub(super) fn add_output(path: &Path) -> Result<(), Failure> {
    must_be_unused(path)?;
    add_appended_output(path)
}

/// Notes a file that this run will add to. It may be the one that standard output or standard error goes to.
pub(super) fn add_appended_output(path: &Path) -> Result<(), Failure> {
    let Some(identity) = Identity::of_path(path) else { return Ok(()) };
    must_have_no_role(path, &identity)?;
    in_use().insert(identity, Role::Output);
    Ok(())
}

/// Fails if this run reads or writes the file already.
pub(super) fn must_be_unused(path: &Path) -> Result<(), Failure> {
    let Some(identity) = Identity::of_path(path) else { return Ok(()) };
    must_have_no_role(path, &identity)?;
    for (stream, name) in [(Handle::stdout(), "standard output"), (Handle::stderr(), "standard error")] {
        if stream.is_ok_and(|stream| Identity::of_handle(&stream) == identity) {
            return Err(refusal(path, &format!("{name} goes to the same file")));
        }
    }
    Ok(())
}

fn must_have_no_role(path: &Path, identity: &Identity) -> Result<(), Failure> {
    match in_use().get(identity) {
        Some(Role::Input) => Err(refusal(path, "it is an input of this run")),
        Some(Role::Output) => Err(refusal(path, "another output of this run goes to the same file")),
        None => Ok(()),
    }
}

pub(super) fn refusal(path: &Path, reason: &str) -> Failure {
    Failure::WriteFile(input::name(path), io::Error::other(reason))
}

fn in_use() -> MutexGuard<'static, BTreeMap<Identity, Role>> {
    IN_USE.lock().unwrap_or_else(PoisonError::into_inner)
}
