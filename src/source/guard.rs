//! Calling a decoder of another crate, which panics on some corrupt data.

use std::cell::Cell;
#[cfg(feature = "parquet")]
use std::panic::{AssertUnwindSafe, catch_unwind};

thread_local! {
    static IS_DECODING: Cell<bool> = const { Cell::new(false) };
}

/// Whether this thread is in a decoder whose panics mean that the file is corrupt.
///
/// The library turns such a panic into an [`Error`](crate::Error), but leaves the panic hook alone.
/// A program's own hook can ask this, and stay silent if it is true.
pub fn is_decoding_untrusted_data() -> bool {
    IS_DECODING.get()
}

/// Runs a decoder. `None` if it panics, and then nothing that it has touched may be used again.
#[cfg(feature = "parquet")]
pub fn unless_it_panics<T>(decode: impl FnOnce() -> T) -> Option<T> {
    let was_decoding = IS_DECODING.replace(true);
    let decoded = catch_unwind(AssertUnwindSafe(decode));
    IS_DECODING.set(was_decoding);
    decoded.ok()
}
