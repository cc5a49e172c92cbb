//! Turning every failure of the Parquet decoder into an error, its panics included.

use std::cell::Cell;
use std::fmt::Display;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use crate::error::{Error, printable};

thread_local! {
    static IS_DECODING: Cell<bool> = const { Cell::new(false) };
}

/// Runs the decoder on the named file. It panics on some corrupt data, which is no bug of the
/// program, so the panic hook is not told. Nothing that `decode` has touched may be used after an
/// error.
pub fn guarded<T, E: Display>(
    name: &str,
    decode: impl FnOnce() -> Result<T, E>,
) -> Result<T, Error> {
    static WRAP_HOOK: Once = Once::new();
    WRAP_HOOK.call_once(|| {
        let hook = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !IS_DECODING.get() {
                hook(info);
            }
        }));
    });
    IS_DECODING.set(true);
    let result = panic::catch_unwind(AssertUnwindSafe(decode));
    IS_DECODING.set(false);
    match result {
        Ok(result) => result.map_err(|error| corrupt(name, error)),
        Err(_) => Err(corrupt(name, "its data contradicts itself")),
    }
}

pub fn corrupt(name: &str, cause: impl Display) -> Error {
    // Arrow wraps a cause in one such label for each layer.
    let cause = cause.to_string();
    let cause = printable(cause.rsplit("error: ").next().unwrap_or_default());
    Error::format(name, format_args!("the Parquet file is truncated or corrupt ({cause})"))
}
