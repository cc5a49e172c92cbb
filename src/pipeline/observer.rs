//! Following a run while it goes on.

use super::summary::Diagnostic;
use crate::message::Message;

/// How far a run has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// How many records have their verdict.
    pub records: u64,
    /// How many bytes of the inputs, as they are stored, are done with.
    pub bytes: u64,
    /// How many there are in all, unless an input is a stream.
    pub total_bytes: Option<u64>,
}

/// Follows a run. Its methods are called on the thread that started the run.
///
/// A closure that takes a [`Progress`] is an observer too.
pub trait Observer: Send + Sync {
    /// Is called at the start, and whenever more results have been written.
    fn progress(&self, _progress: Progress) {}

    /// Is called as soon as there is a message, also in a run that later fails.
    fn diagnostic(&self, _diagnostic: &Diagnostic) {}

    /// Is called with a remark on an option that may not do what was meant.
    fn note(&self, _note: &str) {}

    /// Is called once for each of the [`Summary::warnings`](crate::Summary::warnings), as soon as it
    /// is raised.
    fn warning(&self, _warning: &Message) {}

    /// Must call `write`, which writes results to standard output. A progress bar on the same
    /// terminal can hide meanwhile.
    #[doc(hidden)]
    fn around_stdout(&self, write: &mut dyn FnMut()) {
        write();
    }
}

impl<F: Fn(Progress) + Send + Sync> Observer for F {
    fn progress(&self, progress: Progress) {
        self(progress);
    }
}
