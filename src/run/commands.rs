//! The commands that write one output.

use super::Run;
use crate::error::Error;
use crate::format::Layout;
use crate::job::{
    AugmentJob, AugmentOptions, ConvertJob, CountJob, GenerateJob, GenerateOptions, Goal, SolveJob,
};
use crate::output::Output;
use crate::pipeline::{self, Plan, RowCount, Summary};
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
        self.run(&SolveJob::new(self.solver(), goal), output?)
    }

    /// Writes the number of solutions of each puzzle, counted up to `limit`, or all if that is 0.
    pub fn count<'a>(&self, limit: u64, output: impl Into<Output<'a>>) -> Result<Summary, Error> {
        let layout = |mirror| Some(if mirror == Layout::Csv { mirror } else { Layout::Lines });
        let output = self.table_output(output, layout, RowCount::OnePerRecord)?;
        self.run(&CountJob::new(self.solver(), limit), output)
    }

    /// Writes the puzzles without solving them.
    pub fn convert<'a>(&self, output: impl Into<Output<'a>>) -> Result<Summary, Error> {
        self.run(&ConvertJob::new(false), self.table_output(output, Some, RowCount::OnePerRecord)?)
    }

    /// Writes the minlex form of each puzzle, and transforms the other grids of its record alike.
    pub fn canonical<'a>(&self, output: impl Into<Output<'a>>) -> Result<Summary, Error> {
        self.run(&ConvertJob::new(true), self.table_output(output, Some, RowCount::OnePerRecord)?)
    }

    /// Writes random symmetries of each record.
    pub fn augment<'a>(
        &self,
        options: AugmentOptions,
        output: impl Into<Output<'a>>,
    ) -> Result<Summary, Error> {
        self.run(&AugmentJob::new(options)?, self.table_output(output, Some, RowCount::Unknown)?)
    }

    /// Writes new puzzles that have one solution. It reads no input.
    pub fn generate<'a>(
        &self,
        options: GenerateOptions,
        output: impl Into<Output<'a>>,
    ) -> Result<Summary, Error> {
        let plan = Plan {
            outputs: vec![self.table_output(output, Some, RowCount::OnePerRecord)?],
            ..self.plan_over(vec![RowSource::of_seeds(options.count).opener()])
        };
        self.protect_inputs(&plan, &[])?;
        pipeline::run(&GenerateJob::new(self.settings, options), plan, &self.control)
    }
}
