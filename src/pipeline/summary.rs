//! What a run has to say when it is over.

use std::fmt;
use std::time::Duration;

use crate::job::{Counts, Statistic};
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
    pub(crate) counts: Counts,
    pub(crate) diagnostics: Vec<Diagnostic>,
    pub(crate) unshown: u64,
    /// Whether anything but its own records was at fault, such as a declared count.
    pub(crate) has_other_faults: bool,
    pub(crate) title_lines: u64,
    pub(crate) bytes_read: u64,
    pub(crate) bytes_written: u64,
    pub(crate) elapsed: Duration,
    pub(crate) threads: usize,
}

impl Summary {
    /// How many records were read.
    pub fn records(&self) -> u64 {
        self.counts.records()
    }

    /// How many records got a verdict, or `None` if the run did not test for it.
    pub fn count(&self, verdict: Verdict) -> Option<u64> {
        self.counts.of(verdict)
    }

    /// Whether every record was good, and every count that a file declared was right.
    pub fn is_clean(&self) -> bool {
        self.counts.bad_records() == 0 && !self.has_other_faults
    }

    /// The command's own figures, under the names that they have in `--stats`.
    pub fn statistics(&self) -> impl Iterator<Item = (&str, &Statistic)> {
        self.counts.statistics.iter().map(|(&name, statistic)| (name, statistic))
    }

    /// The figure of this name, such as `duplicates`, if the command has it and it is a count.
    pub fn statistic(&self, name: &str) -> Option<u64> {
        match self.counts.statistics.get(name)? {
            Statistic::Count(count) => Some(*count),
            Statistic::Histogram(_) => None,
        }
    }

    /// The values and counts in the histogram of this name, such as `clues`. Whole numbers come in
    /// their natural order. It is empty if the command has no such histogram.
    pub fn histogram(&self, name: &str) -> Vec<(&str, u64)> {
        let Some(Statistic::Histogram(histogram)) = self.counts.statistics.get(name) else {
            return Vec::new();
        };
        let mut rows: Vec<_> =
            histogram.iter().map(|(value, &count)| (value.as_str(), count)).collect();
        rows.sort_by_key(|(value, _)| value.parse::<i64>().ok());
        rows
    }

    /// How many bad records have no message among the [`Summary::diagnostics`].
    pub const fn unshown(&self) -> u64 {
        self.unshown
    }

    /// How many lines above the first record of an input were skipped as titles.
    pub const fn title_lines(&self) -> u64 {
        self.title_lines
    }

    /// How many bytes of records were read, after decompression.
    pub const fn bytes_read(&self) -> u64 {
        self.bytes_read
    }

    /// How many bytes of records were written, before compression.
    pub const fn bytes_written(&self) -> u64 {
        self.bytes_written
    }

    /// How many threads the run could use.
    pub const fn threads(&self) -> usize {
        self.threads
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
