//! Why a run could not finish. A bad record is not an error: it gets a verdict.

use std::{fmt, io};

/// The broad cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// Reading or writing failed.
    Io,
    /// The reader of the output went away.
    ClosedPipe,
    /// The options contradict each other or the files.
    Usage,
    /// The input is not Sudoku, is ambiguous, or is damaged so that no next record can be found.
    Format,
}

/// A run that could not finish. It displays as one line that names the file and the cause.
#[derive(Debug)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

impl Error {
    /// The broad cause.
    pub const fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(crate) fn usage(message: impl Into<String>) -> Self {
        Self { kind: ErrorKind::Usage, message: message.into() }
    }

    pub(crate) fn format(place: impl fmt::Display, cause: impl fmt::Display) -> Self {
        Self { kind: ErrorKind::Format, message: format!("{place}: {cause}") }
    }

    pub(crate) fn io(name: impl fmt::Display, cause: &io::Error) -> Self {
        let kind = if cause.kind() == io::ErrorKind::BrokenPipe {
            ErrorKind::ClosedPipe
        } else {
            ErrorKind::Io
        };
        Self { kind, message: format!("{name}: {cause}") }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// Text from outside, made safe to show: it cannot act as a terminal escape.
pub(crate) fn printable(text: &str) -> String {
    let mut shown = String::new();
    for character in text.chars() {
        match character {
            '\\' | '\'' | '"' => shown.push(character),
            _ if character.is_alphanumeric() => shown.push(character),
            _ => shown.extend(character.escape_debug()),
        }
    }
    shown
}

/// A path as messages and reports show it. It cannot act as a spreadsheet formula either.
pub(crate) fn printable_path(path: &std::path::Path) -> String {
    let shown = printable(&path.to_string_lossy());
    if shown.starts_with(['=', '+', '-', '@']) { format!("./{shown}") } else { shown }
}
