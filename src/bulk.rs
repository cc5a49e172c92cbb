//! The commands on slices in memory.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, Mutex};

use crate::batch::{Batch, Column, Table, Value};
use crate::cancel::Cancel;
use crate::error::Error;
use crate::format::lines::AnswerLines;
use crate::format::{BatchView, Reader};
use crate::grid::Grid;
use crate::job::{
    Accuracy, AugmentJob, AugmentOptions, CheckJob, ConvertJob, CountJob, DedupJob, GenerateJob,
    GenerateOptions, Goal, Job, MinimizeJob, RateJob, RateOptions, ScoreJob, SolveJob,
};
use crate::pipeline::{self, Control, Observer, Plan, Summary};
use crate::rating::Rating;
use crate::solver::{Settings, Solver, room};
use crate::source::RowSource;
use crate::threads::Threads;
use crate::verdict::Verdict;

/// Works on slices of puzzles in memory, on all cores. Results come in the order of the puzzles,
/// and are the same for any number of threads.
///
/// ```
/// use ninefold::{Bulk, GenerateOptions, Goal, Verdict};
///
/// let mut options = GenerateOptions::default();
/// options.count = 100;
/// let bulk = Bulk::new();
/// let (puzzles, solutions) = bulk.generate(options)?;
///
/// assert_eq!(bulk.solve(&puzzles, Goal::Unique)?[7], Ok(solutions[7]));
/// assert_eq!(bulk.check(&puzzles, Some(&solutions), true)?, [Verdict::Ok; 100]);
/// # Ok::<(), ninefold::Error>(())
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Bulk {
    settings: Settings,
    control: Control,
}

impl Bulk {
    /// The classic rules, on all cores.
    pub fn new() -> Self {
        Self::default()
    }

    /// Searches with these rules, this engine and this budget.
    pub fn settings(self, settings: Settings) -> Self {
        Self { settings, ..self }
    }

    /// Uses this many threads, or all cores for 0.
    pub fn threads(mut self, threads: usize) -> Self {
        self.control.threads = threads;
        self
    }

    /// Tells an observer of the progress.
    pub fn observe(mut self, observer: Arc<dyn Observer>) -> Self {
        self.control.observer = Some(observer);
        self
    }

    /// Stops as soon as `cancel` is turned on.
    pub fn cancel_with(mut self, cancel: &Cancel) -> Self {
        self.control.cancel = cancel.clone();
        self
    }

    /// A solution of each puzzle, or the verdict that says why it has none. Under [`Goal::All`] it
    /// is the first of those that [`Bulk::solve_each`] gives.
    pub fn solve(&self, puzzles: &[Grid], goal: Goal) -> Result<Vec<Result<Grid, Verdict>>, Error> {
        let mut solutions = Vec::with_capacity(puzzles.len());
        self.solve_each(puzzles, goal, |puzzle, solution| {
            solutions.extend((puzzle == solutions.len()).then(|| solution.copied()));
        })?;
        Ok(solutions)
    }

    /// Shows `each` the index of a puzzle with each of its solutions in turn, and with its verdict
    /// if it fails. Memory does not grow with the number of solutions.
    pub fn solve_each(
        &self,
        puzzles: &[Grid],
        goal: Goal,
        mut each: impl FnMut(usize, Result<&Grid, Verdict>),
    ) -> Result<Summary, Error> {
        let job = SolveJob::new(self.solver(), goal);
        self.each_row(&job, RowSource::of_puzzles(puzzles), |puzzle, table, row| {
            match table.value(0, row) {
                Value::Grid(solution) => each(puzzle, Ok(&Grid::of_cells(solution))),
                _ => each(puzzle, Err(table.rows.verdicts()[row])),
            }
        })
    }

    /// Solves as [`Bulk::solve`] does, and has `put` store each result in its own place of `slots`.
    /// This is the fastest way: the puzzles are not copied, and all threads store, in no set order.
    /// No observer is told, and [`Goal::All`] is an error.
    ///
    /// ```
    /// use ninefold::{Bulk, Goal, Grid};
    ///
    /// let mut rows = [[0; 81]; 2];
    /// let puzzles = [Grid::EMPTY, "5".repeat(81).parse()?];
    /// Bulk::new().solve_into(&puzzles, Goal::Smallest, &mut rows, |row, solution| {
    ///     *row = *solution.unwrap_or(&Grid::EMPTY).values();
    /// })?;
    /// assert_eq!(rows.map(|row| row[8]), [9, 0]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve_into<T: Send>(
        &self,
        puzzles: &[Grid],
        goal: Goal,
        slots: &mut [T],
        put: impl Fn(&mut T, Result<&Grid, Verdict>) + Sync,
    ) -> Result<(), Error> {
        paired(puzzles, Some(slots))?;
        if let Goal::All { .. } = goal {
            return Err(Error::usage("a slot has room for one solution, not for all"));
        }
        let cancel = &self.control.cancel;
        let threads = Threads::new(self.control.threads);
        let unsolved = Mutex::new((puzzles, slots));
        let next_batch = || {
            /// Fewer puzzles than this leave lanes idle.
            const FEWEST: usize = 256;
            let (puzzles, slots) = &mut *unsolved.lock().ok()?;
            // Batches shrink towards the end, so that the threads finish together.
            let share = (puzzles.len() / (2 * threads.count - 1)).clamp(FEWEST, Batch::CAPACITY);
            let batch = ..share.min(puzzles.len());
            let is_wanted = !puzzles.is_empty() && !cancel.is_cancelled();
            is_wanted.then(|| puzzles.split_off(batch).zip(slots.split_off_mut(batch)))?
        };
        let work = || {
            let mut solver = self.solver().fork(cancel);
            let mut outcomes = Vec::new();
            while let Some((puzzles, slots)) = next_batch() {
                let outcomes = room(&mut outcomes, puzzles.len());
                match goal {
                    Goal::Smallest => solver.smallest(puzzles, outcomes),
                    Goal::Unique => solver.count(puzzles, 2, outcomes),
                    _ => solver.solve(puzzles, outcomes),
                }
                for ((puzzle, outcome), slot) in puzzles.iter().zip(&*outcomes).zip(slots) {
                    let verdict = outcome.verdict(puzzle, self.settings.rules);
                    put(slot, outcome.solution().filter(|_| verdict == Verdict::Ok).ok_or(verdict));
                }
            }
        };
        if threads.count == 1 {
            work();
        } else {
            let pool =
                threads.pool().map_err(|error| Error::io("cannot start the threads", error))?;
            pool.broadcast(|_| work());
        }
        cancel.check()
    }

    /// The number of solutions of each puzzle, counted up to `limit`, or all if that is 0. It is
    /// `None` where the search went over its budget.
    pub fn count(&self, puzzles: &[Grid], limit: u64) -> Result<Vec<Option<u64>>, Error> {
        self.collect(
            &CountJob::new(self.solver(), limit),
            puzzles,
            &[],
            |_, table, row| match table.value(0, row) {
                Value::Number(count) | Value::AtLeast(count) => Some(count),
                _ => None,
            },
        )
    }

    /// The verdict of each puzzle, and of its stored solution if they are given. `minimal` also
    /// demands that no clue can go.
    pub fn check(
        &self,
        puzzles: &[Grid],
        solutions: Option<&[Grid]>,
        minimal: bool,
    ) -> Result<Vec<Verdict>, Error> {
        let job = CheckJob::new(self.solver(), minimal, false);
        self.collect(&job, puzzles, paired(puzzles, solutions)?, |_, table, row| {
            table.rows.verdicts()[row]
        })
    }

    /// The rating of each puzzle, or the verdict of one without exactly one solution.
    pub fn rate(&self, puzzles: &[Grid]) -> Result<Vec<Result<Rating, Verdict>>, Error> {
        let job = RateJob::new(self.solver(), RateOptions::default())?;
        self.collect(&job, puzzles, &[], |_, table, row| {
            let Column::Scores(ratings, _) = table.columns[0].1 else {
                unreachable!("the first column is the rating");
            };
            ratings[row].ok_or(table.rows.verdicts()[row])
        })
    }

    /// Each puzzle with clues removed until none can go, or the verdict of one without exactly one
    /// solution. They are those that [`Run::minimize`](crate::Run::minimize) writes.
    pub fn minimize(
        &self,
        puzzles: &[Grid],
        seed: u64,
    ) -> Result<Vec<Result<Grid, Verdict>>, Error> {
        let job = MinimizeJob::new(self.solver(), seed);
        self.collect(&job, puzzles, &[], |_, table, row| match table.rows.verdicts()[row] {
            Verdict::Ok => Ok(Grid::of_cells(&table.puzzles[row])),
            failure => Err(failure),
        })
    }

    /// How well one prediction for each puzzle does. `None` stands for an answer that is no grid.
    pub fn score(&self, puzzles: &[Grid], predictions: &[Option<Grid>]) -> Result<Accuracy, Error> {
        Ok(self.score_by(puzzles, predictions, |_| None::<()>)?.0)
    }

    /// The same accuracy as [`Bulk::score`], and that of each group. `group` is given the index of
    /// a puzzle, and names its group if it is in one.
    ///
    /// ```
    /// use ninefold::{Bulk, Grid};
    ///
    /// let parity = |puzzle: usize| Some(["even", "odd"][puzzle % 2]);
    /// let (total, groups) = Bulk::new().score_by(&[Grid::EMPTY; 3], &[None; 3], parity)?;
    /// assert_eq!([total, groups["even"], groups["odd"]].map(|part| part.unreadable), [3, 2, 1]);
    /// # Ok::<(), ninefold::Error>(())
    /// ```
    pub fn score_by<G: Ord>(
        &self,
        puzzles: &[Grid],
        predictions: &[Option<Grid>],
        group: impl Fn(usize) -> Option<G>,
    ) -> Result<(Accuracy, BTreeMap<G, Accuracy>), Error> {
        let source = RowSource::of_slices(puzzles, paired(puzzles, Some(predictions))?);
        let mut total = Accuracy::default();
        let mut groups = BTreeMap::<G, Accuracy>::new();
        let count = |BatchView { batch, table, .. }: &BatchView<'_>| {
            for row in 0..table.rows.len() {
                total.count(batch, table, row);
                if let Some(group) = group(batch.offset as usize + table.rows.record(row)) {
                    groups.entry(group).or_default().count(batch, table, row);
                }
            }
        };
        self.each_batch(&ScoreJob::new(self.solver()), source, count)?;
        Ok((total, groups))
    }

    /// The prediction in a model's answer, as [`Run::score`](crate::Run::score) reads it: the last
    /// grid in the text.
    ///
    /// ```
    /// use ninefold::{Bulk, Grid};
    ///
    /// assert_eq!(Bulk::prediction_in(&format!("I give up: {}", Grid::EMPTY)), Some(Grid::EMPTY));
    /// assert_eq!(Bulk::prediction_in("I give up"), None);
    /// ```
    pub fn prediction_in(answer: &str) -> Option<Grid> {
        AnswerLines.parse_stored(answer.as_bytes()).ok()
    }

    /// The minlex form of each grid.
    pub fn canonical(&self, grids: &[Grid]) -> Result<Vec<Grid>, Error> {
        self.collect(&ConvertJob::new(true), grids, &[], |_, table, row| {
            Grid::of_cells(&table.puzzles[row])
        })
    }

    /// The indices of the puzzles that equal no earlier one, and none of `against`. Symmetric
    /// puzzles are equal, unless `exact` is true.
    pub fn dedup(
        &self,
        puzzles: &[Grid],
        against: &[Grid],
        exact: bool,
    ) -> Result<Vec<usize>, Error> {
        let job = DedupJob::new(self.settings.rules, exact);
        self.each_row(&job, RowSource::of_puzzles(against), |_, _, _| {})?;
        self.collect(&job, puzzles, &[], |puzzle, _, _| puzzle)
    }

    /// Random symmetries of the puzzles, and the same symmetries of their solutions if those are
    /// given. The copies of one puzzle stand together.
    pub fn augment(
        &self,
        puzzles: &[Grid],
        solutions: Option<&[Grid]>,
        options: AugmentOptions,
    ) -> Result<(Vec<Grid>, Vec<Grid>), Error> {
        let mut images = (Vec::with_capacity(puzzles.len()), Vec::new());
        self.augment_each(puzzles, solutions, options, |puzzle, solution| {
            images.0.push(*puzzle);
            images.1.extend(solution);
        })?;
        Ok(images)
    }

    /// Shows `each` in turn the puzzles that [`Bulk::augment`] returns, each with its solution.
    /// A small batch is done on the calling thread.
    pub fn augment_each(
        &self,
        puzzles: &[Grid],
        solutions: Option<&[Grid]>,
        options: AugmentOptions,
        mut each: impl FnMut(&Grid, Option<Grid>),
    ) -> Result<Summary, Error> {
        /// Fewer copies than this are made sooner than threads are started.
        const FEW: u64 = 10_000;
        let solutions = paired(puzzles, solutions)?;
        let is_small = options.copies.saturating_mul(puzzles.len() as u64) < FEW;
        let bulk = self.clone().threads(if is_small { 1 } else { self.control.threads });
        let job = AugmentJob::new(self.settings.rules, options)?;
        bulk.each_row(&job, RowSource::of_puzzles(puzzles), |puzzle, table, row| {
            let solution = solutions
                .get(puzzle)
                .zip(table.symmetries.get(row))
                .map(|(grid, symmetry)| Grid::of_cells(&symmetry.apply(grid.values())));
            each(&Grid::of_cells(&table.puzzles[row]), solution);
        })
    }

    /// New puzzles, and their solutions. They are those that [`Run::generate`](crate::Run::generate)
    /// writes.
    pub fn generate(&self, options: GenerateOptions) -> Result<(Vec<Grid>, Vec<Grid>), Error> {
        let mut made = (Vec::new(), Vec::new());
        let job = GenerateJob::new(self.settings, options)?;
        self.each_row(&job, RowSource::of_draws(options.count, job.enough()), |_, table, row| {
            if let Value::Grid(solution) = table.value(0, row) {
                made.extend([(Grid::of_cells(&table.puzzles[row]), Grid::of_cells(solution))]);
            }
        })?;
        Ok(made)
    }

    fn solver(&self) -> Solver {
        Solver::with_settings(self.settings)
    }

    /// What `take` makes of each row.
    fn collect<T>(
        &self,
        job: &dyn Job,
        puzzles: &[Grid],
        stored: &[Grid],
        take: impl Fn(usize, &Table<'_>, usize) -> T,
    ) -> Result<Vec<T>, Error> {
        let mut results = Vec::with_capacity(puzzles.len());
        let push = |puzzle, table: &Table<'_>, row| results.push(take(puzzle, table, row));
        self.each_row(job, RowSource::of_slices(puzzles, stored), push)?;
        Ok(results)
    }

    /// Shows `each` every row of a job's first table: its puzzle's index, the table, and its own.
    fn each_row<'a>(
        &self,
        job: &dyn Job,
        source: RowSource<'a>,
        mut each: impl FnMut(usize, &Table<'_>, usize) + 'a,
    ) -> Result<Summary, Error> {
        self.each_batch(job, source, move |BatchView { batch, table, .. }| {
            for row in 0..table.rows.len() {
                each(batch.offset as usize + table.rows.record(row), table, row);
            }
        })
    }

    fn each_batch<'a>(
        &self,
        job: &dyn Job,
        source: RowSource<'a>,
        mut each: impl FnMut(&BatchView<'_>) + 'a,
    ) -> Result<Summary, Error> {
        let plan = Plan {
            sources: [source.opener()].into(),
            consumer: Some(Box::new(move |view| {
                each(view);
                Ok(())
            })),
            ..Plan::default()
        };
        pipeline::run(job, plan, &self.control)
    }
}

/// The solutions that go with the puzzles, which are none if none are given.
fn paired<'a, T>(puzzles: &[Grid], solutions: Option<&'a [T]>) -> Result<&'a [T], Error> {
    match solutions.map(<[T]>::len).filter(|&count| count != puzzles.len()) {
        Some(count) => {
            Err(Error::usage(format!("{count} solutions for {} puzzles", puzzles.len())))
        }
        None => Ok(solutions.unwrap_or_default()),
    }
}

impl fmt::Debug for Bulk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Bulk").field("settings", &self.settings).finish_non_exhaustive()
    }
}
