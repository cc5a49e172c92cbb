//! Checking, with its several inputs and outputs.

use super::Run;
use crate::error::Error;
use crate::format::{Hints, Layout, SolutionUse, Style};
use crate::input::Input;
use crate::job::CheckJob;
use crate::output::Output;
use crate::pipeline::{self, DefaultLayout, RowCount, Summary, TableOutput};
use crate::source::{self, Paired, ReadOptions};

/// What to check and to write. Start from the default and set the fields you need.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CheckOptions<'a> {
    /// Also demand that no clue can go.
    pub minimal: bool,
    /// Take the stored solutions from here, record by record. [`Run::solution_column`] then applies
    /// to this input.
    pub solutions: Option<Input>,
    /// Gets CSV with the file, line, record, verdict and detail of every bad record.
    pub report: Option<Output<'a>>,
    /// Gets every record, with its verdict and its number of clues appended.
    pub annotate: Option<Output<'a>>,
    /// Gets the good records, byte for byte.
    pub keep: Option<Output<'a>>,
    /// Gets the bad records, byte for byte.
    pub reject: Option<Output<'a>>,
}

impl Run {
    /// Gives every record a verdict, stored solutions included, and writes nothing.
    pub fn check(&self) -> Result<Summary, Error> {
        self.check_with(CheckOptions::default())
    }

    /// Gives every record a verdict, and writes what the options ask for.
    pub fn check_with(&self, options: CheckOptions<'_>) -> Result<Summary, Error> {
        let CheckOptions { minimal, solutions, report, annotate, keep, reject } = options;
        let mut reading = self.reading.clone();
        let solution_column = reading.hints.solution_column.take_if(|_| solutions.is_some());
        if solutions.is_none() {
            reading.hints.solution_use = SolutionUse::Checked;
        } else if reading.shard.is_some() {
            return Err(Error::usage("--solutions cannot be used with --shard"));
        }

        let mut plan = self.plan(&reading)?;
        let with_fields = |mirror| Some(if mirror == Layout::Jsonl { mirror } else { Layout::Csv });
        let outputs: [(_, DefaultLayout); 3] =
            [(annotate, with_fields), (keep, |_| None), (reject, |_| None)];
        for (table, (output, default_layout)) in outputs.into_iter().enumerate() {
            let style = Style::default();
            let rows = RowCount::Unknown;
            plan.outputs.extend(output.map(|output| TableOutput {
                output,
                table,
                style,
                default_layout,
                rows,
            }));
        }
        let job = CheckJob::new(self.solver(), minimal, report.is_some());
        plan.report = report.map(|output| (output, CheckJob::REPORT_HEADER));
        // Only the whole input can be called clean, but a stream may never end.
        plan.outlives_readers = plan.size.is_some();
        self.protect_inputs(&plan, solutions.as_slice())?;

        if let Some(solutions) = solutions {
            let hints =
                Hints { solution_column, solution_use: SolutionUse::Sole, ..Hints::default() };
            let solutions = source::open(&solutions, &ReadOptions { hints, ..reading })?;
            plan.sources = Paired::all(plan.sources, solutions)?;
        }
        pipeline::run(&job, plan, &self.control)
    }
}
