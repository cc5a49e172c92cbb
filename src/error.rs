//! Why a run could not finish. A bad record is not an error: it gets a verdict.

use std::any::Any;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::{fmt, io};

use crate::message::{Message, SETTING_MARK};

/// The broad cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// Reading or writing failed. [`source`](std::error::Error::source) gives the [`io::Error`].
    Io,
    /// The reader of the output went away.
    ClosedPipe,
    /// The options contradict each other or the files.
    Usage,
    /// The input is not Sudoku, is ambiguous, or is damaged so that no next record can be found.
    Format,
    /// The run was stopped through its [`Cancel`](crate::Cancel).
    Cancelled,
    /// A worker panicked, which is a bug in ninefold.
    Panic,
}

/// A run that could not finish. It displays as one line that names the file and the cause.
#[derive(Debug)]
pub struct Error {
    kind: ErrorKind,
    message: Message,
    source: Option<io::Error>,
}

// An error never changes, so no panic can leave one half changed.
impl UnwindSafe for Error {}
impl RefUnwindSafe for Error {}

impl Error {
    /// The broad cause.
    pub const fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// Its text, for a front end that has its own names for the settings.
    pub const fn message(&self) -> &Message {
        &self.message
    }

    fn new(kind: ErrorKind, message: String) -> Self {
        Self { kind, message: Message::new(message), source: None }
    }

    pub(crate) fn usage(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Usage, message.into())
    }

    pub(crate) fn format(place: impl fmt::Display, cause: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Format, format!("{place}: {cause}"))
    }

    pub(crate) fn io(name: impl fmt::Display, cause: io::Error) -> Self {
        let is_closed_pipe = cause.kind() == io::ErrorKind::BrokenPipe;
        let kind = if is_closed_pipe { ErrorKind::ClosedPipe } else { ErrorKind::Io };
        Self { kind, message: Message::new(format_args!("{name}: {cause}")), source: Some(cause) }
    }

    /// A file in the system's temporary folder could not be made, written or read back.
    pub(crate) fn temporary_file(cause: io::Error) -> Self {
        let folder = printable_path(&std::env::temp_dir());
        Self::io(format_args!("the temporary folder {folder}"), cause)
    }

    /// The same error, as one about the file of this name.
    pub(crate) fn about(self, name: &str) -> Self {
        Self { message: self.message.about(name), ..self }
    }

    pub(crate) fn cancelled() -> Self {
        Self::new(ErrorKind::Cancelled, "the run was cancelled".into())
    }

    pub(crate) fn panic(payload: &(dyn Any + Send)) -> Self {
        let owned = payload.downcast_ref::<String>().map(String::as_str);
        let message = owned.or(payload.downcast_ref::<&str>().copied()).unwrap_or("no message");
        Self::new(ErrorKind::Panic, format!("a worker panicked, which is a bug: {message}"))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message.fmt(f)
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        Some(self.source.as_ref()?)
    }
}

/// Why an input cannot be used. It comes from code that sees only a piece of the input, and so knows
/// neither its name nor the absolute line number.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct InputError {
    /// Counted from 0 within the piece. `None` blames the whole input.
    pub line: Option<usize>,
    pub reason: String,
}

impl InputError {
    pub fn whole(reason: impl Into<String>) -> Self {
        Self { line: None, reason: reason.into() }
    }

    pub fn at(line: usize, reason: impl fmt::Display) -> Self {
        Self { line: Some(line), reason: reason.to_string() }
    }

    /// The full error, given the input's name and the number of lines before the piece.
    pub fn locate(self, name: &str, lines_before: u64) -> Error {
        match self.line.map(|line| lines_before + line as u64 + 1) {
            Some(line) => Error::format(format_args!("{name}:{line}"), self.reason),
            None => Error::format(name, self.reason),
        }
    }
}

/// Text from outside, made safe to show: it cannot act as a terminal escape.
pub(crate) fn printable(text: &str) -> String {
    let mut shown = String::new();
    for character in text.chars() {
        match character {
            '\\' | '\'' | '"' | SETTING_MARK => shown.push(character),
            _ if character.is_alphanumeric() => shown.push(character),
            _ => shown.extend(character.escape_debug()),
        }
    }
    shown
}

/// A path made safe for messages and CSV reports: neither a terminal escape nor a spreadsheet formula.
pub(crate) fn printable_path(path: &std::path::Path) -> String {
    let shown = printable(&path.to_string_lossy());
    if shown.starts_with(['=', '+', '-', '@']) { format!("./{shown}") } else { shown }
}
