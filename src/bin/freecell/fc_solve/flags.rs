//! fc-solve's command line. Its flags have one hyphen or two and act in order, so clap cannot read them.

use std::collections::VecDeque;
use std::ffi::OsString;
use std::path::PathBuf;

use crate::{input, output};
use freecell::text::fc_solve::{FlagError, Request};

/// So many files of flags are read at most, since they can name each other.
const MOST_FILES: usize = 64;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Job {
    #[default]
    Solve,
    Help,
    Version,
}

#[derive(Default)]
pub(super) struct Flags {
    pub(super) job: Job,
    pub(super) request: Request,
    pub(super) board: Option<PathBuf>,
    pub(super) output: Option<PathBuf>,
    pub(super) shows_iterations: bool,
}

impl Flags {
    pub(super) fn read(words: Vec<OsString>) -> Result<Flags, String> {
        let mut flags = Flags::default();
        let mut words = VecDeque::from(words);
        let mut files_left = MOST_FILES;
        while let Some(word) = words.pop_front() {
            let text = word.to_string_lossy();
            let (flag, attached) =
                text.split_once('=').map_or((&*text, None), |(flag, value)| (flag, Some(value.into())));
            let value = || attached.or_else(|| words.pop_front());
            let no_value = || FlagError::NoValue(flag.into()).to_string();
            match flag {
                "-o" | "--output" => flags.output = Some(value().ok_or_else(no_value)?.into()),
                "--read-from-file" => {
                    files_left = files_left.checked_sub(1).ok_or("The files of --read-from-file name each other.")?;
                    let name = value().ok_or_else(no_value)?;
                    read_file(&name.to_string_lossy())?.into_iter().rev().for_each(|word| words.push_front(word));
                }
                _ if flag.starts_with('-') && flag != "-" => {
                    flags.take(flag, || Some(value()?.to_string_lossy().into())).map_err(|cause| cause.to_string())?
                }
                _ if flags.board.is_some() => return Err(format!("\"{text}\" is a second board; only one is read.")),
                _ => flags.board = Some(word.clone().into()),
            }
        }
        Ok(flags)
    }

    fn take(&mut self, flag: &str, value: impl FnOnce() -> Option<String>) -> Result<(), FlagError> {
        match flag {
            _ if flag == "-h" || flag.starts_with("--help") => self.job = Job::Help,
            "--version" => self.job = Job::Version,
            "--reset" => *self = Flags { job: self.job, board: self.board.take(), ..Flags::default() },
            "-i" | "--iter-output" => self.shows_iterations = true,
            _ => self.request.take_flag(flag, value)?.into_iter().for_each(output::warning),
        }
        Ok(())
    }
}

/// The words of `FILE`, or of `N,FILE` less its first N.
fn read_file(name: &str) -> Result<Vec<OsString>, String> {
    let counted = name.split_once(',').and_then(|(count, path)| Some((count.parse().ok()?, path)));
    let (skipped, path) = counted.unwrap_or((0, name));
    let text = input::read_text(path.as_ref()).map_err(|cause| cause.to_string())?;
    let words = shlex::split(&text).ok_or(format!("A quote in \"{path}\" is not closed."))?;
    Ok(words.into_iter().filter(|word| !word.is_empty()).skip(skipped).map(OsString::from).collect())
}
