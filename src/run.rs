//! The library's way to run a command from file to file.

use std::num::NonZeroUsize;
use std::path::Path;

use crate::error::Error;
use crate::format::{Hints, Layout, Selector, SolutionUse, Style};
use crate::input::Origin;
use crate::job::{Check, Convert, Count, Goal, Job, Solve};
use crate::output::Destination;
use crate::pipeline::{self, Plan, Reading, Summary};
use crate::solver::Settings;

/// A run over one file, in any format that the command line reads, on all cores.
///
/// An output file appears whole or not at all. A bad record is no [`Error`]: it keeps its place
/// in the output, and the [`Summary`] tells of it.
///
/// ```
/// use ninefold::{Layout, Run, Verdict};
///
/// let folder = tempfile::tempdir()?;
/// let (puzzles, solutions) = (folder.path().join("in.txt"), folder.path().join("out.csv"));
/// std::fs::write(&puzzles, format!("{}\n11{}\n", ".".repeat(81), ".".repeat(79)))?;
///
/// let summary = Run::new(&puzzles).layout(Layout::Csv).solve(&solutions)?;
/// assert_eq!(summary.count(Verdict::Conflict), Some(1));
/// assert_eq!(summary.diagnostics()[0].line(), Some(2));
/// assert!(std::fs::read_to_string(&solutions)?.starts_with("puzzle,solution,status\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Run {
    input: Origin,
    reading: Reading,
    style: Style,
    settings: Settings,
    threads: Option<NonZeroUsize>,
}

impl Run {
    /// A run over this file, with the defaults of the command line.
    pub fn new(input: impl AsRef<Path>) -> Self {
        let input = Origin::File(input.as_ref().to_owned());
        Self {
            input,
            reading: Reading::default(),
            style: Style::default(),
            settings: Settings::default(),
            threads: None,
        }
    }

    /// Uses this many threads, or all cores for 0.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: NonZeroUsize::new(threads), ..self }
    }

    /// Writes this layout instead of mirroring the input.
    pub fn layout(mut self, layout: Layout) -> Self {
        self.style.layout = Some(layout);
        self
    }

    /// Searches with these rules, this engine and this budget.
    pub fn settings(self, settings: Settings) -> Self {
        Self { settings, ..self }
    }

    /// Takes the puzzle from the column with this name, or this number from 1.
    pub fn column(mut self, column: &str) -> Self {
        self.reading.hints.column = Some(Selector::from(column));
        self
    }

    /// Takes the stored solution from the column with this name, or this number from 1.
    pub fn solution_column(mut self, column: &str) -> Self {
        self.reading.hints.solution_column = Some(Selector::from(column));
        self
    }

    /// Whether to map the input into memory, as is the default. Turn it off if another program may
    /// change the file meanwhile: reading a truncated map kills the process.
    pub fn mmap(mut self, mmap: bool) -> Self {
        self.reading.no_mmap = !mmap;
        self
    }

    /// Writes one solution of each puzzle.
    pub fn solve(&self, output: impl AsRef<Path>) -> Result<Summary, Error> {
        let job = Solve {
            destination: file(output),
            style: self.style.clone(),
            settings: self.settings,
            goal: Goal::Any,
        };
        self.run(job, SolutionUse::Incidental)
    }

    /// Writes the number of solutions of each puzzle, counted up to `limit`, or all if that is 0.
    pub fn count(&self, limit: u64, output: impl AsRef<Path>) -> Result<Summary, Error> {
        let job = Count {
            destination: file(output),
            style: self.style.clone(),
            settings: self.settings,
            limit,
        };
        self.run(job, SolutionUse::Incidental)
    }

    /// Writes the puzzles without solving them.
    pub fn convert(&self, output: impl AsRef<Path>) -> Result<Summary, Error> {
        self.run(
            Convert { destination: file(output), style: self.style.clone(), canonical: false },
            SolutionUse::Incidental,
        )
    }

    /// Gives every record a verdict, stored solutions included, and writes nothing.
    pub fn check(&self) -> Result<Summary, Error> {
        self.run(Check { settings: self.settings, ..Check::default() }, SolutionUse::Checked)
    }

    fn run(&self, mut job: impl Job, solution_use: SolutionUse) -> Result<Summary, Error> {
        let reading =
            Reading { hints: Hints { solution_use, ..self.reading.hints.clone() }, ..self.reading };
        let plan = Plan {
            inputs: vec![self.input.clone()],
            reading,
            threads: self.threads,
            ..Plan::default()
        };
        pipeline::run(&plan, &mut job, &mut ())
    }
}

fn file(path: impl AsRef<Path>) -> Destination {
    Destination::File(path.as_ref().to_owned())
}
