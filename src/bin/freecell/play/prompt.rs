//! The lines that the player types, or that come through a pipe.

use std::collections::VecDeque;
use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use crate::exit::Failure;
use crate::{input, output};
use freecell::{Interrupt, text};

/// How often a silent pipe gives way to a look at the interrupt.
const POLL: Duration = Duration::from_millis(20);

pub(super) struct Prompt {
    source: Source,
    interrupt: Interrupt,
    /// Lines that have been read, and are the next answers.
    waiting: VecDeque<String>,
}

enum Source {
    Terminal(Box<DefaultEditor>),
    /// Another thread reads the pipe, so that Ctrl-C ends the wait for it.
    Pipe(Receiver<io::Result<String>>),
}

impl Prompt {
    pub(super) fn new(interrupt: Interrupt) -> Result<Prompt, Failure> {
        let source = if io::stdin().is_terminal() {
            Source::Terminal(Box::new(DefaultEditor::new().map_err(|cause| unreadable(io::Error::other(cause)))?))
        } else {
            let (sender, receiver) = mpsc::sync_channel(0);
            let read = move || {
                let mut lines =
                    text::lines(io::stdin()).map(|line| line.map(|(_, text)| text).map_err(io::Error::other));
                lines.try_for_each(|line| sender.send(line))
            };
            thread::Builder::new().spawn(read).map_err(Failure::Threads)?;
            Source::Pipe(receiver)
        };
        Ok(Prompt { source, interrupt, waiting: VecDeque::new() })
    }

    /// The next line, trimmed. There is none at the end of the input, after Ctrl-C, or once nobody reads the replies.
    pub(super) fn ask(&mut self, question: &str) -> Result<Option<String>, Failure> {
        Ok(self.ask_as_typed(question)?.map(|line| line.trim().into()))
    }

    /// The same with its spaces, by which the rows of a drawing line up.
    pub(super) fn ask_as_typed(&mut self, question: &str) -> Result<Option<String>, Failure> {
        while !self.interrupt.is_raised() && !output::reader_has_gone() {
            if let Some(line) = self.waiting.pop_front() {
                return Ok(Some(line));
            }
            let text = match &mut self.source {
                Source::Terminal(editor) => match editor.readline(question) {
                    Ok(line) => {
                        // A history in memory cannot fail to take a line.
                        let _ = editor.add_history_entry(&line);
                        line
                    }
                    Err(ReadlineError::Interrupted) => {
                        self.interrupt.raise();
                        continue;
                    }
                    Err(ReadlineError::Eof) => break,
                    Err(cause) => return Err(unreadable(io::Error::other(cause))),
                },
                Source::Pipe(lines) => match lines.recv_timeout(POLL) {
                    Ok(line) => line.map_err(unreadable)?,
                    Err(RecvTimeoutError::Timeout) => continue,
                    Err(RecvTimeoutError::Disconnected) => break,
                },
            };
            // What is pasted into a terminal comes as one answer.
            self.waiting.extend(text.split('\n').map(String::from));
        }
        Ok(None)
    }

    /// Makes `line` the next answer.
    pub(super) fn put_back(&mut self, line: String) {
        self.waiting.push_front(line);
    }
}

fn unreadable(cause: io::Error) -> Failure {
    Failure::Read(input::name("-".as_ref()), cause)
}
