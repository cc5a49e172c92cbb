//! Checking, with its several inputs and outputs.

use super::{Run, binary_layout};
use crate::error::Error;
use crate::format::{Layout, SolutionUse, Style};
use crate::input::Input;
use crate::job::CheckJob;
use crate::output::Output;
use crate::pipeline::{self, DefaultLayout, Plan, RowCount, Summary, TableOutput};
use crate::source::{self, SolutionFile};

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
        if let Some(output) =
            annotate.as_ref().filter(|output| binary_layout(output) == Some(Layout::Npy))
        {
            return Err(Error::usage(format!(
                "{}: an array has no room for verdicts; use .csv or .parquet, or --keep and --reject",
                output.name()
            )));
        }
        let mut run = self.clone();
        let solution_column = run.reading.hints.solution_column.take_if(|_| solutions.is_some());
        if solutions.is_none() {
            run.reading.hints.solution_use = SolutionUse::Checked;
        }
        let mut plan = run.plan()?;
        let outputs: [(_, DefaultLayout); 3] =
            [(annotate, Layout::with_fields), (keep, |_| None), (reject, |_| None)];
        for (table, (output, default_layout)) in outputs.into_iter().enumerate() {
            let style = Style { offset: self.style.offset, ..Style::default() };
            let rows = RowCount::Unknown;
            plan.outputs.extend(output.map(|output| TableOutput {
                output,
                table,
                style,
                default_layout,
                rows,
            }));
        }
        let job = CheckJob::new(self.searcher(), minimal, report.is_some());
        plan.report = report.map(|output| (output, CheckJob::REPORT_HEADER));
        // Only the whole input can be called clean, but a stream may never end.
        plan.outlives_readers = plan.size.is_some();
        self.check_plan(&plan, solutions.as_slice())?;

        if let Some(solutions) = &solutions {
            run.pair(&mut plan, solutions, solution_column, false)?;
        }
        pipeline::run(&job, plan, &self.control)
    }

    /// Makes a plan take its stored solutions from another input. See [`SolutionFile::new`].
    pub(super) fn pair(
        &self,
        plan: &mut Plan<'_>,
        solutions: &Input,
        column: Option<String>,
        is_by_line: bool,
    ) -> Result<(), Error> {
        self.refuse_shard("pairing with another file")?;
        let inputs = self.inputs.iter().map(Input::rereadable).collect::<Result<Vec<_>, _>>()?;
        let reading = self.reading.for_one_run();
        plan.solutions = Some(SolutionFile::new(
            &inputs,
            &reading,
            &solutions.rereadable()?,
            column,
            is_by_line,
        )?);
        plan.sources = inputs.iter().map(|input| source::opener(input, &reading)).collect();
        Ok(())
    }
}
