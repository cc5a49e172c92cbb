//! The library's errors as Python's exceptions.

use std::error::Error as _;
use std::fmt::Display;
use std::io;

use ninefold::{Error, ErrorKind, Message};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;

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
            value_error(with_keywords(error.message()))
        }
        _ => PyRuntimeError::new_err(error.to_string()),
    }
}

/// A message with its settings as keywords: `max_draws`, or `format="grid"`.
pub fn with_keywords(message: &Message) -> String {
    message.spell(|name, value| {
        let name = if name == "count" { "n" } else { name };
        match value {
            Some(number) if number.parse::<u64>().is_ok() => format!("`{name}={number}`"),
            Some(word) => format!("`{name}={word:?}`"),
            None => format!("`{name}`"),
        }
    })
}

/// Hands a warning to Python's `warnings`, whose filters may make an exception of it.
pub fn warn(py: Python<'_>, warning: String) -> PyResult<()> {
    py.import("warnings")?.call_method1("warn", (warning,)).map(drop)
}
