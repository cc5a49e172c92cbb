//! What a run has to say when it is over.

use std::collections::BTreeSet;
use std::fmt;
use std::time::Duration;

use crate::job::{Counts, Statistic};
use crate::message::{Message, Warnings};
use crate::shape::Shape;
use crate::source::{Description, Partner};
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

/// How one input was read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct InputSummary {
    /// Its name in messages.
    pub name: String,
    /// `lines`, `csv`, `grid`, `json`, `npy` or `parquet`.
    pub format: &'static str,
    /// The name of the puzzle's column, or else its number. `None` in a file without columns.
    pub puzzle_column: Option<String>,
    /// The same for the stored solution, and `None` also if no column holds one. It is a column of
    /// `solution_file` if there is such a file.
    pub solution_column: Option<String>,
    /// Whether each puzzle is followed by its solution, as if that were the next record.
    pub alternates: bool,
    /// The name of the file that its stored solutions came from, if that is a separate file.
    pub solution_file: Option<String>,
}

impl InputSummary {
    pub(crate) fn of(
        Description { name, schema, .. }: &Description,
        partner: Option<Partner>,
    ) -> Self {
        let late = schema.reader.as_ref().and_then(|reader| reader.late_solution_column());
        Self {
            name: name.clone(),
            format: schema.format,
            puzzle_column: schema.puzzle_column.clone(),
            solution_column: partner
                .as_ref()
                .map_or(late.or(schema.solution_column.clone()), |file| file.column.clone()),
            alternates: schema.alternates,
            solution_file: partner.map(|file| file.name),
        }
    }
}

/// The counts and timing of a finished run.
#[derive(Clone, Debug, Default)]
pub struct Summary {
    pub(crate) counts: Counts,
    pub(crate) diagnostics: Vec<Diagnostic>,
    pub(crate) notes: Vec<String>,
    pub(crate) warnings: Warnings,
    pub(crate) inputs: Vec<InputSummary>,
    /// The names of the formats that were read, and of the layouts that were written.
    pub(crate) formats: BTreeSet<&'static str>,
    pub(crate) has_lost_reader: bool,
    pub(crate) unshown: u64,
    /// Whether anything but its own records was at fault, such as a declared count.
    pub(crate) has_other_faults: bool,
    pub(crate) title_lines: u64,
    pub(crate) bytes_read: u64,
    pub(crate) bytes_written: u64,
    pub(crate) elapsed: Duration,
    pub(crate) threads: usize,
    pub(crate) shape: Shape,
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

    /// How many lines were neither a record, a header nor layout: titles, comments, repeated headers,
    /// empty rows, and what [`Run::skip_text`](crate::Run::skip_text) skips.
    pub const fn skipped_lines(&self) -> u64 {
        self.counts.skipped_lines
    }

    /// The shape of the run's grids.
    pub const fn shape(&self) -> Shape {
        self.shape
    }

    /// How each input was read.
    pub fn inputs(&self) -> &[InputSummary] {
        &self.inputs
    }

    /// Remarks on options that may not do what was meant. They do not affect [`Summary::is_clean`].
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Reasons to doubt that the results are what was wanted, each listed once. They do not affect
    /// [`Summary::is_clean`].
    pub fn warnings(&self) -> &[Message] {
        self.warnings.messages()
    }

    /// Whether the reader of one output went away, while the others were finished.
    #[doc(hidden)]
    pub const fn has_lost_reader(&self) -> bool {
        self.has_lost_reader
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
