//! Chunks in, results out in order.

#[cfg(test)]
mod cases;
mod document;
mod files;
mod generate;
mod ledger;
mod ordered;
mod outlet;
mod pace;
#[cfg(any(test, fuzzing))]
pub mod probe;
mod shard;
mod summary;
mod task;
#[cfg(test)]
mod tests;

use std::num::NonZeroUsize;

pub use self::document::{Reading, grids};
pub use self::files::run;
pub use self::generate::{Generate, generate};
pub use self::ledger::Observer;
pub use self::shard::Shard;
pub use self::summary::{Diagnostic, Summary};
use crate::input::Origin;
use crate::output::Destination;

/// An output that is made from the summary once the run is over.
pub struct Closing {
    pub destination: Destination,
    pub render: Box<dyn Fn(&Summary) -> String>,
}

/// What every run needs besides its job.
#[derive(Default)]
pub struct Plan {
    pub inputs: Vec<Origin>,
    /// Inputs that the job reads by itself. No output may overwrite them either.
    pub other_inputs: Vec<Origin>,
    pub reading: Reading,
    pub shard: Option<Shard>,
    /// All cores, if not given.
    pub threads: Option<NonZeroUsize>,
    /// A fixed size of chunk, for showing that it makes no difference.
    pub chunk_size: Option<NonZeroUsize>,
    /// Whether the run goes on to its end when no one reads its results any more.
    pub outlives_readers: bool,
    pub closings: Vec<Closing>,
}

impl Plan {
    /// More threads than this only cost memory.
    const MOST_THREADS: usize = 1024;

    pub fn threads(&self) -> usize {
        self.threads
            .or_else(|| std::thread::available_parallelism().ok())
            .map_or(1, NonZeroUsize::get)
            .min(Self::MOST_THREADS)
    }
}
