//! The library's errors as Python's exceptions.

use std::error::Error as _;
use std::fmt::Display;
use std::io;

use ninefold::{Error, ErrorKind};
use pyo3::PyErr;
use pyo3::exceptions::{PyRuntimeError, PyValueError};

pub fn value_error(message: impl Display) -> PyErr {
    PyValueError::new_err(message.to_string())
}

/// Blames one row of the argument `name`. Rows count from 0, as Python indexes them.
pub fn row_error(name: &str, row: usize, cause: impl Display) -> PyErr {
    value_error(format_args!("{name}, row {row}: {cause}"))
}

pub fn exception(error: Error) -> PyErr {
    let cause = error.source().and_then(|cause| cause.downcast_ref::<io::Error>());
    match (error.kind(), cause) {
        // PyO3 picks the subclass of OSError by the kind. An error without a number from the system
        // comes from a decoder, and is the fault of the content.
        (_, Some(cause)) if cause.raw_os_error().is_some() => {
            io::Error::new(cause.kind(), error.to_string()).into()
        }
        (ErrorKind::Usage | ErrorKind::Format | ErrorKind::Io, _) => {
            value_error(with_keywords(&error.to_string()))
        }
        _ => PyRuntimeError::new_err(error.to_string()),
    }
}

/// A message with keywords in place of flags: `max_draws` for `--max-draws`.
pub fn with_keywords(message: &str) -> String {
    let translate = |word: &str| {
        let Some(flag) =
            word.strip_prefix("--").filter(|flag| flag.starts_with(char::is_lowercase))
        else {
            return word.to_owned();
        };
        let name = flag.trim_end_matches(|last: char| !last.is_lowercase());
        let keyword = if name == "from" { "format".into() } else { name.replace('-', "_") };
        format!("`{keyword}`{}", &flag[name.len()..])
    };
    message.split(' ').map(translate).collect::<Vec<_>>().join(" ")
}
