//! What each command does with records.
//!
//! A [`Job`] lives on the calling thread and owns what must happen in input order. Its [`Worker`]s
//! run on any thread, each on one batch at a time.

mod augment;
mod check;
mod convert;
mod count;
mod dedup;
mod finding;
mod product;
mod seen;
mod solve;

pub use self::augment::Augment;
pub use self::check::{Check, Solutions};
pub use self::convert::Convert;
pub use self::count::Count;
pub use self::dedup::Dedup;
pub use self::finding::{Detail, Finding};
pub use self::product::{Product, Tally};
pub use self::solve::{Goal, Solve};
use crate::error::Error;
use crate::format::{Batch, Content, Entry, Format, Style, Writer};
use crate::output::Destination;
use crate::verdict::Verdict;

/// How many entries an output will have, which matters where their count comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Volume {
    OnePerRecord,
    Unknown,
    /// There may be no end to them.
    Endless,
}

/// An output that gets entries.
#[derive(Clone, Debug)]
pub struct Output {
    pub destination: Destination,
    pub style: Style,
    pub content: Content,
    pub volume: Volume,
}

/// A CSV file that a job writes in input order.
#[derive(Clone, Debug)]
pub struct Report {
    pub destination: Destination,
    pub header: &'static str,
}

/// Where a chunk lies in its input.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub file: &'a str,
    /// The number of its first line, from 1.
    pub line: u64,
    /// The number of its first record, from 1.
    pub record: u64,
}

/// The part of a command that runs on the calling thread.
pub trait Job {
    type Worker: Worker;

    fn worker(&self) -> Self::Worker;

    /// A worker's writers and sheets come in this order.
    fn outputs(&self) -> Vec<Output>;

    fn report(&self) -> Option<Report> {
        None
    }

    /// Whether the job can give a verdict besides `Ok` and `Malformed`.
    fn tests(&self, _verdict: Verdict) -> bool {
        false
    }

    /// The most bytes in a chunk, for a job that keeps something for each of its records.
    fn largest_chunk(&self) -> Option<usize> {
        None
    }

    /// Hands a worker what it needs for its next chunk. `records` counts those in the chunk.
    fn prepare(
        &mut self,
        _worker: &mut Self::Worker,
        _records: &dyn Fn() -> usize,
    ) -> Result<(), Error> {
        Ok(())
    }

    /// Has the last word on a product before it is written. Calls come in input order.
    fn commit(
        &mut self,
        _worker: &mut Self::Worker,
        _product: &mut Product,
        _place: Place<'_>,
    ) -> Result<(), Error> {
        Ok(())
    }

    /// What is wrong with the input as a whole, once every record is done.
    fn complaint(&mut self) -> Result<Option<String>, Error> {
        Ok(None)
    }
}

/// The part of a command that runs in parallel.
pub trait Worker: Send + 'static {
    /// Does what is best done for a whole batch at once.
    fn start(&mut self, _page: &Page<'_>) {}

    /// Writes about one entry for the record at `index`, and tells whether that record is done.
    /// The pipeline can pause between any two calls.
    fn write(&mut self, page: &Page<'_>, index: usize, product: &mut Product) -> bool;
}

/// A batch of records with all that is needed to read and write them.
pub struct Page<'a> {
    pub text: &'a [u8],
    pub batch: &'a Batch,
    pub format: &'a Format,
    pub writers: &'a [Writer],
    /// Which input the text is from, and where in it. Neither depends on how the input was cut.
    pub input: u64,
    pub offset: u64,
}

impl<'a> Page<'a> {
    #[inline(always)]
    pub fn entry(&self, index: usize) -> Entry<'a> {
        self.batch.entry(self.text, index)
    }
}
