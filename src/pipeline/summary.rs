//! What a run has to say when it is over.

use std::fmt;
use std::time::Duration;

use crate::job::Tally;
use crate::verdict::Verdict;

/// A message about a record or a file. It displays as `FILE:LINE: what is wrong`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub(crate) text: String,
    pub(crate) line: Option<u64>,
    pub(crate) verdict: Option<Verdict>,
}

impl Diagnostic {
    /// The line of the record that it is about, from 1.
    pub const fn line(&self) -> Option<u64> {
        self.line
    }

    /// The verdict of the record that it is about.
    pub const fn verdict(&self) -> Option<Verdict> {
        self.verdict
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// The counts and timing of a finished run.
#[derive(Clone, Debug, Default)]
pub struct Summary {
    pub(crate) tally: Tally,
    pub(crate) tested: Vec<Verdict>,
    pub(crate) diagnostics: Vec<Diagnostic>,
    /// Bad records beyond those with a diagnostic.
    pub(crate) unshown: u64,
    /// Faults of whole files, such as a wrong count.
    pub(crate) complaints: u64,
    pub(crate) titles: u64,
    /// Of input as text, or of output where there is no input.
    pub(crate) bytes: u64,
    pub(crate) elapsed: Duration,
    pub(crate) threads: usize,
}

impl Summary {
    /// How many records were read.
    pub fn records(&self) -> u64 {
        self.tally.records()
    }

    /// How many records got a verdict, or `None` if the run did not test for it.
    pub fn count(&self, verdict: Verdict) -> Option<u64> {
        self.tested.contains(&verdict).then(|| self.tally.of(verdict))
    }

    /// Whether every record was good, and every count that a file declared was right.
    pub fn is_clean(&self) -> bool {
        self.tally.of(Verdict::Ok) == self.records() && self.complaints == 0
    }

    /// The messages about the first 20 bad records and about whole files, in input order.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// The time that the run took.
    pub const fn elapsed(&self) -> Duration {
        self.elapsed
    }
}
