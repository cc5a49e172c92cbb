//! Running a job: inputs are cut into chunks, worked on by all threads, and written in order.

mod active_input;
mod commit;
mod framed;
mod observer;
mod ordered;
mod pace;
mod summary;
mod table_output;
mod task;
#[cfg(test)]
mod tests;
mod workers;

use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::sync::Arc;

pub use self::observer::{Observer, Progress};
pub use self::ordered::run;
pub use self::summary::{Diagnostic, InputSummary, Summary};
pub use self::table_output::{DefaultLayout, RowCount, TableOutput};
use crate::cancel::Cancel;
use crate::error::Error;
use crate::format::BatchView;
use crate::input::Input;
use crate::output::Output;
use crate::source::Opener;

/// How a run is carried out. None of it changes the results.
#[derive(Clone, Default)]
pub struct Control {
    /// All cores for 0.
    pub threads: usize,
    /// A fixed size of chunk, with which tests show that the size makes no difference.
    pub chunk_size: Option<NonZeroUsize>,
    pub observer: Option<Arc<dyn Observer>>,
    pub cancel: Cancel,
}

/// An output that is made from the summary once the run is over.
#[derive(Clone)]
pub struct SummaryOutput {
    pub output: Output<'static>,
    pub render: Arc<dyn Fn(&Summary) -> String + Send + Sync>,
}

type Consumer<'a> = dyn FnMut(&BatchView<'_>) -> Result<(), Error> + 'a;

/// Looks at the summary once every record is done. After an error no output file appears.
type Review<'a> = dyn FnOnce(&Summary) -> Result<Option<Objection>, Error> + 'a;

/// What a review has to say.
pub enum Objection {
    /// An option may not have done what was meant.
    Note(String),
    /// The run is not clean.
    Fault(String),
}

/// What a run reads and writes.
#[derive(Default)]
pub struct Plan<'a> {
    pub sources: VecDeque<Opener<'a>>,
    /// What the sources read, for an output that has to look ahead. It may be empty.
    pub inputs: Vec<Input>,
    /// How many of the last sources read the inputs again. See [`Plan::repeat`].
    pub repeats: usize,
    /// How many bytes the sources have as stored, if that is known.
    pub size: Option<u64>,
    pub outputs: Vec<TableOutput<'a>>,
    /// The job's report, and its header.
    pub report: Option<(Output<'a>, &'static str)>,
    pub summary_outputs: Vec<SummaryOutput>,
    /// Is shown the job's first table for every batch, in order.
    pub consumer: Option<Box<Consumer<'a>>>,
    /// Whether the run goes on to its end when no one reads its outputs any more.
    pub outlives_readers: bool,
    /// The faults of whole files that are known before any record is read.
    pub faults: Vec<String>,
    pub reviews: Vec<Box<Review<'a>>>,
    /// What the summary starts from.
    pub summary: Summary,
}

impl<'a> Plan<'a> {
    /// Adds a second pass over the same inputs. Its batches say that they are repeated, and reading
    /// them adds nothing to the summary.
    pub fn repeat(&mut self, sources: VecDeque<Opener<'a>>) {
        self.repeats = sources.len();
        self.sources.extend(sources);
    }
}
