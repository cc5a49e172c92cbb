//! What each command does with a batch of grids. Nothing here sees text.

mod augment;
mod check;
mod convert;
mod count;
mod counts;
mod dedup;
mod detail;
mod explain;
mod findings;
mod generate;
mod minimize;
mod rate;
mod rating;
mod score;
mod seen;
mod select;
mod solve;
mod split;

use std::fmt;

pub use self::augment::{AugmentJob, AugmentOptions};
pub use self::check::{CheckDemands, CheckJob};
pub use self::convert::ConvertJob;
pub use self::count::CountJob;
pub use self::counts::{Counts, Statistic};
pub use self::dedup::DedupJob;
use self::detail::Detail;
pub use self::explain::{ExplainJob, ExplainOptions};
pub use self::findings::{Findings, Remark};
pub use self::generate::{GenerateJob, GenerateOptions};
pub use self::minimize::MinimizeJob;
pub use self::rate::{RateJob, RateOptions};
pub use self::score::{Accuracy, Attempts, ScoreJob};
pub use self::select::{ClueRange, SelectJob, SelectOptions};
pub use self::solve::SolveJob;
pub use self::split::{SplitGroup, SplitJob, SplitOptions};
use crate::batch::{Batch, Table};
use crate::cancel::Cancel;
use crate::error::Error;
use crate::format::Schema;
use crate::message::Warnings;
use crate::shape::Shape;
use crate::source::KeyField;

/// A command, with the results for its latest batch. A run makes a copy, a fork, for each thread.
pub trait Job: Send + Sync {
    /// The same command with memory of its own. It may stop working early once `cancel` is on.
    fn fork(&self, cancel: &Cancel) -> Box<dyn Job>;

    /// Judges the records of a batch and replaces its results. Returns false to be called again
    /// for the same batch, once these results are written.
    fn work(&mut self, batch: &Batch, findings: &mut Findings) -> bool;

    /// Its results, one table for each output. Before any work they have columns but no rows.
    fn tables(&self) -> Vec<Table<'_>>;

    /// The verdicts that its latest work tested for, and its own counters for that work.
    fn counts(&self) -> Counts;

    /// Fails unless it can work on puzzles of this shape, given as pencilmarks or as grids. It is
    /// asked before any record of an input is read.
    fn admit(&self, shape: Shape, has_pencilmarks: bool) -> Result<(), Error>;

    /// Whether any record may take seconds, so that each should be a task of its own.
    fn has_slow_records(&self) -> bool {
        false
    }

    /// The field of an input that it wants to see in [`Batch::keys`], if it wants one.
    fn key_field(&self, _schema: &Schema) -> Result<Option<KeyField>, Error> {
        Ok(None)
    }

    /// Whether it reads [`Batch::stored`].
    fn needs_stored(&self) -> bool {
        false
    }

    /// Whether its results depend on earlier batches, so that it needs [`Job::settle`].
    fn is_ordered(&self) -> bool {
        false
    }

    /// Completes the results that depend on earlier batches. It runs on the calling thread, in input
    /// order, and gets the name of the input and the number of lines before the batch's chunk.
    fn settle(
        &mut self,
        _batch: &Batch,
        _name: &str,
        _lines_before: u64,
        _findings: &mut Findings,
    ) -> Result<(), Error> {
        Ok(())
    }

    /// Raises the warnings that need the counts of the whole run.
    fn conclude(&self, _counts: &Counts, _warnings: &mut Warnings) {}
}

/// Fails if the input of something that needs grids holds pencilmarks.
fn refuse_pencilmarks(what: impl fmt::Display, has_pencilmarks: bool) -> Result<(), Error> {
    if has_pencilmarks {
        return Err(Error::usage(format!(
            "the input holds pencilmarks, but {what} needs grids; only solve, count, check, rate and explain read pencilmarks"
        )));
    }
    Ok(())
}

/// Warns that some puzzles kept a clue whose removal took too long to prove safe.
fn warn_of_unproved(effort: Option<u64>, warnings: &mut Warnings) {
    warnings.raise(format_args!(
        "some puzzles may not be minimal: a clue was kept if it took more than {} guesses to test its removal. Each puzzle still has exactly one solution",
        effort.unwrap_or_default()
    ));
}
