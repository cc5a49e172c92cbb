//! Working without the GIL, and still answering Ctrl-C.
//!
//! Python runs a signal's handler only when its main thread asks it to. So the work goes to a thread
//! of its own, and the calling thread keeps asking. No thread is kept between calls, which lets the
//! process fork.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use ninefold::{Bulk, Cancel, Error, Message, Observer};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::errors::{exception, warn, with_keywords};

/// Runs work that may take long. If a signal's handler raises, the work is cancelled, and has ended
/// by the time that the exception is returned.
pub fn run<T: Send>(
    py: Python<'_>,
    bulk: Bulk,
    work: impl FnOnce(Bulk) -> Result<T, Error> + Send,
) -> PyResult<T> {
    with_warnings(py, bulk, |bulk| {
        let cancel = Cancel::new();
        let bulk = bulk.cancel_with(&cancel);
        let (sender, receiver) = mpsc::sync_channel(1);
        thread::scope(|scope| {
            let worker = thread::Builder::new()
                .spawn_scoped(scope, move || drop(sender.send(work(bulk))))?;
            let result = wait(&receiver, &cancel);
            // The scope would wait only for the work, and not for the end of its thread.
            worker.join().map_err(|_| panicked())?;
            result?.map_err(exception)
        })
    })
}

/// Runs work on grids that costs under a microsecond for each. A few are done on the calling thread,
/// as that takes too little time to be worth interrupting.
pub fn run_cheap<T: Send>(
    py: Python<'_>,
    bulk: Bulk,
    grids: usize,
    work: impl FnOnce(Bulk) -> Result<T, Error> + Send,
) -> PyResult<T> {
    const FEW: usize = 10_000;
    if grids < FEW {
        with_warnings(py, bulk, |bulk| work(bulk).map_err(exception))
    } else {
        run(py, bulk, work)
    }
}

/// Runs work without the GIL, and then gives Python the warnings that it raised.
fn with_warnings<T: Send>(
    py: Python<'_>,
    bulk: Bulk,
    work: impl FnOnce(Bulk) -> PyResult<T> + Send,
) -> PyResult<T> {
    struct Collector(Sender<String>);
    impl Observer for Collector {
        fn warning(&self, warning: &Message) {
            let _ = self.0.send(with_keywords(warning));
        }
    }
    let (sender, warnings) = mpsc::channel();
    let result = py.detach(|| work(bulk.observe(Arc::new(Collector(sender)))))?;
    warnings.try_iter().try_for_each(|warning| warn(py, warning))?;
    Ok(result)
}

/// Runs work that may block, as reading a pipe does. If a signal's handler raises, the work is
/// cancelled but not waited for.
pub fn run_blocking<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce(&Cancel) -> T + Send + 'static,
) -> PyResult<T> {
    py.detach(|| {
        let cancel = Cancel::new();
        let workers_cancel = cancel.clone();
        let (sender, receiver) = mpsc::sync_channel(1);
        let worker =
            thread::Builder::new().spawn(move || drop(sender.send(work(&workers_cancel))))?;
        let result = wait(&receiver, &cancel)?;
        worker.join().map_err(|_| panicked())?;
        Ok(result)
    })
}

fn wait<T>(receiver: &Receiver<T>, cancel: &Cancel) -> PyResult<T> {
    const BETWEEN_CHECKS: Duration = Duration::from_millis(50);
    loop {
        match receiver.recv_timeout(BETWEEN_CHECKS) {
            Ok(result) => return Ok(result),
            Err(RecvTimeoutError::Disconnected) => return Err(panicked()),
            // A daemon thread cannot attach once the interpreter shuts down.
            Err(RecvTimeoutError::Timeout) => Python::try_attach(|py| py.check_signals())
                .unwrap_or(Ok(()))
                .inspect_err(|_| cancel.cancel())?,
        }
    }
}

fn panicked() -> PyErr {
    PyRuntimeError::new_err("a worker panicked, which is a bug in ninefold")
}
