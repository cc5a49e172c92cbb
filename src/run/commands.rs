//! The commands that need nothing but their inputs and outputs.

use super::Run;
use crate::error::Error;
use crate::format::Layout;
use crate::job::{
    AugmentJob, AugmentOptions, ConvertJob, CountJob, ExplainJob, ExplainOptions, GenerateJob,
    GenerateOptions, MinimizeJob, RateJob, RateOptions, SolveJob, SplitJob, SplitOptions,
};
use crate::message::Setting;
use crate::output::Output;
use crate::pipeline::{self, DefaultLayout, Plan, RowCount, Summary, TableOutput};
use crate::search::Goal;
use crate::source::RowSource;

impl Run {
    /// Writes one solution of each puzzle.
    pub fn solve<'a>(&self, output: impl Into<Output<'a>>) -> Result<Summary, Error> {
        self.solve_for(Goal::Any, output)
    }

    /// Writes the solutions of each puzzle that the goal asks for.
    pub fn solve_for<'a>(
        &self,
        goal: Goal,
        output: impl Into<Output<'a>>,
    ) -> Result<Summary, Error> {
        // Bare lines would not show which puzzle each of several solutions belongs to.
        let paired = |mirror| Some(if mirror == Layout::Lines { Layout::Pairs } else { mirror });
        let output = match goal {
            Goal::All { limit: 0, .. } => self.table_output(output, paired, RowCount::Endless),
            Goal::All { .. } => self.table_output(output, paired, RowCount::Unknown),
            _ => self.table_output(output, Some, RowCount::OnePerRecord),
        };
        self.run(&SolveJob::new(self.searcher(), goal), output?)
    }

    /// Writes the number of solutions of each puzzle, counted up to `limit`, or all if that is 0.
    pub fn count<'a>(&self, limit: u64, output: impl Into<Output<'a>>) -> Result<Summary, Error> {
        let layout = |mirror| match mirror {
            Layout::Csv | Layout::Parquet => Some(mirror),
            _ => Some(Layout::Lines),
        };
        let output = self.table_output(output, layout, RowCount::OnePerRecord)?;
        self.run(&CountJob::new(self.searcher(), limit), output)
    }

    /// Writes the puzzles without solving them.
    pub fn convert<'a>(&self, output: impl Into<Output<'a>>) -> Result<Summary, Error> {
        self.run(&ConvertJob::default(), self.table_output(output, Some, RowCount::OnePerRecord)?)
    }

    /// Writes the minlex form of each puzzle, and transforms the other grids of its record alike.
    /// That form is the smallest of the grids that are equivalent to the puzzle under the rules.
    pub fn canonical<'a>(&self, output: impl Into<Output<'a>>) -> Result<Summary, Error> {
        self.run(
            &ConvertJob::canonical(self.settings.rules),
            self.table_output(output, Some, RowCount::OnePerRecord)?,
        )
    }

    /// Writes random equivalent copies of each record.
    pub fn augment<'a>(
        &self,
        options: AugmentOptions,
        output: impl Into<Output<'a>>,
    ) -> Result<Summary, Error> {
        self.run(
            &AugmentJob::new(self.settings.rules, options)?,
            self.table_output(output, Some, RowCount::Unknown)?,
        )
    }

    /// Writes each puzzle without the clues that it does not need. The seed fixes the order of removal.
    pub fn minimize<'a>(&self, seed: u64, output: impl Into<Output<'a>>) -> Result<Summary, Error> {
        let output = self.table_output(output, Some, RowCount::OnePerRecord)?;
        self.run(&MinimizeJob::new(self.searcher(), seed), output)
    }

    /// Writes each record with its [rating](crate::rating) appended.
    pub fn rate<'a>(
        &self,
        options: RateOptions,
        output: impl Into<Output<'a>>,
    ) -> Result<Summary, Error> {
        let rows = if options.demand().is_selective() {
            RowCount::Unknown
        } else {
            RowCount::OnePerRecord
        };
        let output = self.table_output(output, Layout::with_fields, rows)?;
        let adds_fields = options.opening.then_some(Setting("opening"));
        self.run(&RateJob::new(self.searcher(), options)?, TableOutput { adds_fields, ..output })
    }

    /// Writes each record with the [steps](crate::rating::Step) that solve it appended. A layout
    /// without fields gets a transcript for people, and npy the order in which the cells are filled.
    pub fn explain<'a>(
        &self,
        options: ExplainOptions,
        output: impl Into<Output<'a>>,
    ) -> Result<Summary, Error> {
        if self.write_symbols.is_some() {
            return Err(Error::usage(format!(
                "steps are always written in the digits 1 to 9; leave out {}",
                Setting("write_symbols")
            )));
        }
        let output = output.into();
        let layout: DefaultLayout = match Layout::named_by(&output) {
            Some(Layout::Csv) => |_| Some(Layout::Csv),
            Some(Layout::Jsonl) => |_| Some(Layout::Jsonl),
            _ => |mirror| {
                mirror.with_fields().filter(|&same| same == mirror).or(Some(Layout::Pretty))
            },
        };
        let output = self.table_output(output, layout, RowCount::OnePerRecord)?;
        self.run(&ExplainJob::new(self.searcher(), options)?, output)
    }

    /// Copies each record to one of the outputs, which get about their shares of the records. The
    /// seed and a puzzle's minlex form choose its output, so equivalent puzzles always land in the
    /// same output.
    pub fn split<'a>(&self, seed: u64, parts: &[(Output<'a>, f64)]) -> Result<Summary, Error> {
        self.split_with(SplitOptions { seed, ..SplitOptions::default() }, parts)
    }

    /// The same as [`Run::split`], with more options.
    pub fn split_with<'a>(
        &self,
        options: SplitOptions,
        parts: &[(Output<'a>, f64)],
    ) -> Result<Summary, Error> {
        let shares: Vec<_> = parts.iter().map(|(output, share)| (output.name(), *share)).collect();
        let job = SplitJob::new(self.searcher(), &shares, options)?;
        let mut plan = self.plan()?;
        for (table, (output, _)) in (1..).zip(parts) {
            let output = self.table_output(output.clone(), |_| None, RowCount::Unknown)?;
            plan.outputs.push(TableOutput { table, ..output });
        }
        self.check_plan(&plan, &[])?;
        pipeline::run(&job, plan, &self.control)
    }

    /// Writes new puzzles that have one solution. It reads no input.
    pub fn generate<'a>(
        &self,
        options: GenerateOptions,
        output: impl Into<Output<'a>>,
    ) -> Result<Summary, Error> {
        let shape = self.reading.hints.shape()?;
        let job = GenerateJob::new(shape, self.settings, options, &self.control.cancel)?;
        let plan = Plan {
            outputs: vec![self.table_output(output, Some, RowCount::Exactly(options.count))?],
            ..self.plan_over(vec![RowSource::of_draws(shape, options.count, job.enough()).opener()])
        };
        self.check_plan(&plan, &[])?;
        pipeline::run(&job, plan, &self.control)
    }
}
