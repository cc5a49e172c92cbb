//! The threads of one run, and results that are collected from them in order.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Receiver};
use std::sync::{LazyLock, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread::JoinHandle;
use std::{io, thread};

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::error::Error;

/// How many threads a run uses when it is asked for this many: all cores for 0. The most is four for
/// each core, or 64 if that is more, and never above 1,024.
#[doc(hidden)]
pub fn thread_count(wanted: usize) -> usize {
    const ALWAYS_ALLOWED: usize = 64;
    const MOST: usize = 1024;
    // Asking reads several files, which would take longer than a small run.
    static CORES: LazyLock<usize> =
        LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));
    match wanted {
        0 => MOST.min(*CORES),
        1..=ALWAYS_ALLOWED => wanted,
        // Idle threads search each other for work, so far more threads than cores stall a run.
        _ => wanted.min((4 * *CORES).clamp(ALWAYS_ALLOWED, MOST)),
    }
}

/// Locks a mutex even if a thread panicked while holding it. Such a panic ends its run with an error.
pub(crate) fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A pool that starts when it is first needed. Dropping it waits for the end of its threads, so a
/// process may fork between runs.
pub(crate) struct Threads {
    pub count: usize,
    pool: OnceLock<Pool>,
}

/// The fields are dropped in their order: the pool tells its threads to end, and they are then joined.
struct Pool {
    pool: ThreadPool,
    _threads: Joined,
}

struct Joined(Vec<JoinHandle<()>>);

impl Drop for Joined {
    fn drop(&mut self) {
        self.0.drain(..).for_each(|thread| drop(thread.join()));
    }
}

impl Threads {
    pub fn new(wanted: usize) -> Self {
        Self { count: thread_count(wanted), pool: OnceLock::new() }
    }

    pub fn pool(&self) -> io::Result<&ThreadPool> {
        if let Some(Pool { pool, .. }) = self.pool.get() {
            return Ok(pool);
        }
        let mut threads = Joined(Vec::new());
        let builder = ThreadPoolBuilder::new().num_threads(self.count).spawn_handler(|worker| {
            threads.0.push(thread::Builder::new().spawn(|| worker.run())?);
            Ok(())
        });
        let pool = builder.build().map_err(io::Error::other)?;
        Ok(&self.pool.get_or_init(|| Pool { pool, _threads: threads }).pool)
    }
}

/// The result of work that may still be under way.
pub(crate) struct Pending<T>(Receiver<thread::Result<T>>);

impl<T: Send> Pending<T> {
    /// Splits work into a closure for any thread to call, and its result.
    pub fn of(work: impl FnOnce() -> T + Send) -> (impl FnOnce() + Send, Self) {
        let (sender, receiver) = mpsc::sync_channel(1);
        // A panic ends the run, so nothing that it left half done is used again. Sending fails
        // only if the run has already ended.
        (move || drop(sender.send(catch_unwind(AssertUnwindSafe(work)))), Self(receiver))
    }

    /// Waits for the result. A panic in the work becomes an error.
    pub fn wait(self) -> Result<T, Error> {
        let result = self.0.recv().map_err(|_| Error::cancelled())?;
        result.map_err(|payload| Error::panic(&*payload))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn far_more_threads_than_cores_are_not_started() {
        assert_eq!([1, 7, 64].map(thread_count), [1, 7, 64]);
        assert_eq!(thread_count(99_999), (4 * thread_count(0)).clamp(64, 1024));
    }
}
