//! The switch by which tests turn every fast path off, to use the general readers as its oracle.

#[cfg(any(test, fuzzing))]
thread_local!(static ARE_ON: std::cell::Cell<bool> = const { std::cell::Cell::new(true) });

/// Always true in the product.
#[inline(always)]
pub fn are_on() -> bool {
    #[cfg(any(test, fuzzing))]
    return ARE_ON.get();
    #[cfg(not(any(test, fuzzing)))]
    true
}

#[cfg(any(test, fuzzing))]
pub fn without<T>(run: impl FnOnce() -> T) -> T {
    ARE_ON.set(false);
    let result = run();
    ARE_ON.set(true);
    result
}

#[cfg(test)]
thread_local!(pub static LAST_LEVEL: std::cell::Cell<Option<fearless_simd::Level>> = const { std::cell::Cell::new(None) });

/// Lets a test see which instruction set a reader ran on.
#[cfg(test)]
pub fn note_level(level: fearless_simd::Level) {
    LAST_LEVEL.set(Some(level));
}
