//! Turning every failure of the Parquet decoder into an error, its panics included.

use std::fmt::Display;

use crate::error::{Error, printable};
use crate::source::guard::unless_it_panics;

/// Runs the decoder on the named file.
pub fn guarded<T, E: Display>(
    name: &str,
    decode: impl FnOnce() -> Result<T, E>,
) -> Result<T, Error> {
    match unless_it_panics(decode) {
        Some(result) => result.map_err(|error| corrupt(name, error)),
        None => Err(corrupt(name, "its data contradicts itself")),
    }
}

pub fn corrupt(name: &str, cause: impl Display) -> Error {
    // Arrow wraps a cause in one such label for each layer.
    let cause = cause.to_string();
    let cause = printable(cause.rsplit("error: ").next().unwrap_or_default());
    Error::format(name, format_args!("the Parquet file is truncated or corrupt ({cause})"))
}
