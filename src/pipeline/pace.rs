//! Sizing chunks by the time they take, since one puzzle can cost a million times another.

use std::num::NonZeroUsize;
use std::time::Duration;

use crate::batch::Batch;
use crate::encode::OutputBuffer;
use crate::shape::Shape;
use crate::source::LINE_SIZE;

/// The first chunks are small, to learn what a byte costs.
const FIRST: usize = 32 << 10;

/// A little less than one full batch of lines.
const LARGEST: usize = Batch::CAPACITY * (LINE_SIZE - 2);

/// The time for one chunk: long enough that idle lanes at its end cost little, and short enough to
/// spread the work evenly over the threads.
const TARGET: Duration = Duration::from_millis(128);
/// Towards the end of the input chunks shrink, by at most this factor.
const SHRINK: usize = 32;

/// If this many of the largest chunks fit in the target time, the puzzles need almost no search. Lanes
/// then do not idle at the end of a chunk, so smaller chunks that stay in cache are faster.
const CHEAP: usize = 40;

/// Chooses the size of each chunk, in bytes.
pub struct Pace {
    threads: usize,
    fixed: Option<NonZeroUsize>,
    target: Duration,
    first: usize,
    largest: usize,
    /// The size that would take the target time, once a chunk has been timed.
    suited: Option<usize>,
}

impl Pace {
    pub fn new(threads: usize, fixed: Option<NonZeroUsize>) -> Self {
        // Memory goes by the size of a chunk times the threads, so many threads get smaller chunks.
        let largest = (4 * LARGEST / threads).clamp(LARGEST / 4, LARGEST);
        Self { threads, fixed, target: TARGET, first: FIRST, largest, suited: None }
    }

    /// Takes note that any record may take seconds. Each then gets a chunk of its own, except in a
    /// run of quick records, where a few share the cost of a task.
    pub fn expect_slow_records(&mut self) {
        self.target = Duration::from_millis(1);
        self.first = 1;
        self.largest = 8 * LINE_SIZE;
    }

    /// Takes note of the shape of the grids. One above 9x9 may take minutes, so the first chunks then
    /// have a single one, and no later chunk is large.
    pub fn expect(&mut self, shape: Shape) {
        /// The most grids in a chunk, times the square of the number of cells in each.
        const MOST_WORK: usize = 1 << 25;
        if shape.size() > Shape::CLASSIC.size() {
            self.first = shape.cells();
            self.largest = self.largest.min(MOST_WORK / shape.cells());
        }
    }

    /// The size of the next chunk, given how much is left if that is known.
    pub fn next(&self, left: Option<u64>) -> usize {
        let share = left
            .filter(|_| self.threads > 1)
            .map_or(usize::MAX, |left| (left / (2 * self.threads as u64)) as usize);
        let size = match self.suited {
            None => self.first.min(share / 2),
            Some(suited) => suited.min(share.max(suited / SHRINK)),
        };
        self.fixed.map_or(size.clamp(1, self.largest), NonZeroUsize::get)
    }

    /// Takes note of how long a chunk took, and of how many bytes of output it gave.
    pub fn learn(&mut self, size: usize, time: Duration, output: usize) {
        let by_time = self.target.as_secs_f64() / time.as_secs_f64().max(1e-6);
        // A chunk whose output fills the buffer pauses, and holds up those behind it.
        let by_output =
            (OutputBuffer::FULL * 3 / 4).min(self.largest * 5 / 2) as f64 / output.max(1) as f64;
        if size > 0 {
            let suited = (size as f64 * by_time.min(by_output)) as usize;
            let is_cheap = size as f64 * by_time > (CHEAP * LARGEST) as f64;
            self.suited = Some(if is_cheap { suited.min(LARGEST / 4) } else { suited });
        }
    }
}
