//! Turning every failure of the Parquet decoder into an error, its panics included.

use std::fmt::Display;

use crate::error::{InputError, printable};
use crate::source::guard::unless_it_panics;

/// Runs the decoder.
pub fn guarded<T, E: Display>(decode: impl FnOnce() -> Result<T, E>) -> Result<T, InputError> {
    match unless_it_panics(decode) {
        Some(result) => result.map_err(corrupt),
        None => Err(corrupt("its data contradicts itself")),
    }
}

pub fn corrupt(cause: impl Display) -> InputError {
    // Arrow wraps a cause in one such label for each layer.
    let cause = cause.to_string();
    let cause = printable(cause.rsplit("error: ").next().unwrap_or_default());
    InputError::whole(format!("the Parquet file is truncated or corrupt ({cause})"))
}
