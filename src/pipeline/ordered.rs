//! Running tasks on all cores and committing them in the order they were fed.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::error::Error;

/// A piece of work with its own buffers, used over and over.
pub trait Task: Send + 'static {
    /// Works until the piece is done, and returns true, or until the buffers are full.
    fn work(&mut self) -> bool;
}

/// How one stretch of work went.
#[derive(Clone, Copy)]
pub struct Stint {
    pub done: bool,
    pub took: Duration,
}

/// The serial side of a run.
pub trait Driver {
    type Task: Task;

    fn new_task(&self) -> Self::Task;

    /// Whether anything may be left to feed.
    fn has_more(&self) -> bool;

    /// Gives a task the next piece.
    fn feed(&mut self, task: &mut Self::Task) -> Result<(), Error>;

    /// Empties a task's buffers.
    fn commit(&mut self, task: &mut Self::Task, stint: Stint) -> Result<(), Error>;
}

/// Runs a driver to its end. One thread, or one piece, needs no pool.
pub fn run<D: Driver>(driver: &mut D, threads: usize) -> Result<(), Error> {
    let mut task = Box::new(driver.new_task());
    while driver.has_more() {
        driver.feed(&mut task)?;
        if threads > 1 && driver.has_more() {
            return run_in_parallel(driver, threads, task);
        }
        loop {
            let stint = timed(&mut *task);
            driver.commit(&mut task, stint)?;
            if stint.done {
                break;
            }
        }
    }
    Ok(())
}

/// The calling thread keeps a few tasks per thread under way, waits for the oldest, commits it and
/// feeds it again. After an error the tasks still under way end by themselves.
fn run_in_parallel<D: Driver>(
    driver: &mut D,
    threads: usize,
    first: Box<D::Task>,
) -> Result<(), Error> {
    let pool = ThreadPoolBuilder::new().num_threads(threads).build();
    let pool =
        pool.map_err(|error| Error::io("cannot start the threads", &std::io::Error::other(error)))?;
    let (mut queue, mut spare, mut fed) = (VecDeque::from([submit(&pool, first)]), None, Ok(()));
    loop {
        // What came before a piece that cannot be fed is still committed, as on one thread.
        while fed.is_ok() && driver.has_more() && queue.len() < 2 * threads + 1 {
            let mut task = spare.take().unwrap_or_else(|| Box::new(driver.new_task()));
            fed = driver.feed(&mut task).map(|()| queue.push_back(submit(&pool, task)));
        }
        let Some(oldest) = queue.pop_front() else { return fed };
        let (mut task, stint) = oldest.recv().expect("rayon aborts if a task panics");
        driver.commit(&mut task, stint)?;
        if stint.done {
            spare = Some(task);
        } else {
            queue.push_front(submit(&pool, task));
        }
    }
}

fn submit<T: Task>(pool: &ThreadPool, mut task: Box<T>) -> Receiver<(Box<T>, Stint)> {
    let (sender, receiver) = mpsc::sync_channel(1);
    pool.spawn_fifo(move || {
        let stint = timed(&mut *task);
        // No one listens after an error.
        let _ = sender.send((task, stint));
    });
    receiver
}

fn timed(task: &mut impl Task) -> Stint {
    let start = Instant::now();
    Stint { done: task.work(), took: start.elapsed() }
}
