//! The commands on slices in memory.

mod any_size;
mod choosing;
mod in_place;
mod rating;
mod rows;
mod scoring;

use std::fmt;
use std::sync::Arc;

pub use self::any_size::AnySize;
use self::rows::check_count;
use crate::cancel::Cancel;
use crate::error::Error;
use crate::grid::Grid;
use crate::job::{AugmentOptions, CheckDemands, GenerateOptions};
use crate::pipeline::{Control, Observer, Summary};
use crate::search::Goal;
use crate::shape::Shape;
use crate::solver::Settings;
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

    /// Searches with these rules, this engine and this limit on guesses.
    pub fn settings(self, settings: Settings) -> Self {
        Self { settings, ..self }
    }

    /// Uses this many threads, or all cores for 0.
    pub fn threads(mut self, threads: usize) -> Self {
        self.control.threads = threads;
        self
    }

    /// Tells an observer of the progress and of warnings.
    pub fn observe(mut self, observer: Arc<dyn Observer>) -> Self {
        self.control.observer = Some(observer);
        self
    }

    /// Stops as soon as `cancel` is turned on.
    pub fn cancel_with(mut self, cancel: &Cancel) -> Self {
        self.control.cancel = cancel.clone();
        self
    }

    /// The same calls for grids of any size.
    pub const fn any_size(&self) -> AnySize<'_> {
        AnySize(self)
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

    /// Calls `each` with a puzzle's index for each of its solutions, or with its verdict if it
    /// fails. Memory does not grow with the number of solutions.
    pub fn solve_each(
        &self,
        puzzles: &[Grid],
        goal: Goal,
        mut each: impl FnMut(usize, Result<&Grid, Verdict>),
    ) -> Result<Summary, Error> {
        self.any_size().solve_each(puzzles.into(), goal, |puzzle, solution| match solution {
            Ok(cells) => each(puzzle, Ok(&Grid::of_cells(cells))),
            Err(verdict) => each(puzzle, Err(verdict)),
        })
    }

    /// Solves as [`Bulk::solve`] does, and calls `put` with each puzzle's slot and result. This is the
    /// fastest way: the puzzles are not copied, and `put` runs on all threads, in no set order. The
    /// observer is not called, and [`Goal::All`] is an error.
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
        check_count(puzzles.len(), slots.len(), "slots")?;
        self.solve_in_place(puzzles.into(), goal, slots, 1, |slot, solution| match solution {
            Ok(cells) => put(&mut slot[0], Ok(&Grid::of_cells(cells))),
            Err(verdict) => put(&mut slot[0], Err(verdict)),
        })
    }

    /// The number of solutions of each puzzle, counted up to `limit`, or all if that is 0. It is
    /// `None` where the search gave up at [`Settings::max_guesses`].
    pub fn count(&self, puzzles: &[Grid], limit: u64) -> Result<Vec<Option<u64>>, Error> {
        self.any_size().count(puzzles.into(), limit)
    }

    /// The verdict of each puzzle, and of its stored solution if they are given. `minimal` also
    /// requires that no clue can be removed.
    pub fn check(
        &self,
        puzzles: &[Grid],
        solutions: Option<&[Grid]>,
        minimal: bool,
    ) -> Result<Vec<Verdict>, Error> {
        self.check_with(puzzles, solutions, CheckDemands { minimal, ..CheckDemands::default() })
    }

    /// The same as [`Bulk::check`], with its options in a struct.
    ///
    /// ```
    /// use ninefold::{Bulk, CheckDemands, Grid, Verdict};
    ///
    /// let mut demands = CheckDemands::default();
    /// demands.require_solutions = true;
    /// assert_eq!(Bulk::new().check_with(&[Grid::EMPTY], None, demands)?, [Verdict::WrongSolution]);
    /// # Ok::<(), ninefold::Error>(())
    /// ```
    pub fn check_with(
        &self,
        puzzles: &[Grid],
        solutions: Option<&[Grid]>,
        demands: CheckDemands,
    ) -> Result<Vec<Verdict>, Error> {
        self.any_size().check(puzzles.into(), solutions.map(Into::into), demands)
    }

    /// Each puzzle without the clues that it does not need, or the verdict of one without exactly one
    /// solution. They are those that [`Run::minimize`](crate::Run::minimize) writes.
    pub fn minimize(
        &self,
        puzzles: &[Grid],
        seed: u64,
    ) -> Result<Vec<Result<Grid, Verdict>>, Error> {
        let (minimal, verdicts) = self.any_size().minimize(puzzles.into(), seed)?;
        let result = |(grid, verdict)| (verdict == Verdict::Ok).then_some(grid).ok_or(verdict);
        Ok(minimal.into_classic().into_iter().zip(verdicts).map(result).collect())
    }

    /// The minlex form of each grid: the smallest of the grids that are equivalent to it under the rules.
    pub fn canonical(&self, grids: &[Grid]) -> Result<Vec<Grid>, Error> {
        Ok(self.any_size().canonical(grids.into())?.into_classic())
    }

    /// Random equivalent copies of the puzzles, and their solutions transformed alike if those are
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

    /// Calls `each` with every puzzle that [`Bulk::augment`] would return, and with its solution.
    /// A small batch is done on the calling thread.
    pub fn augment_each(
        &self,
        puzzles: &[Grid],
        solutions: Option<&[Grid]>,
        options: AugmentOptions,
        mut each: impl FnMut(&Grid, Option<Grid>),
    ) -> Result<Summary, Error> {
        let (puzzles, solutions) = (puzzles.into(), solutions.map(Into::into));
        self.any_size().augment_each(puzzles, solutions, options, |puzzle, solution| {
            each(&Grid::of_cells(puzzle), solution.map(Grid::of_cells));
        })
    }

    /// New puzzles, and their solutions. They are those that [`Run::generate`](crate::Run::generate)
    /// writes.
    pub fn generate(&self, options: GenerateOptions) -> Result<(Vec<Grid>, Vec<Grid>), Error> {
        let (puzzles, solutions) = self.any_size().generate(Shape::CLASSIC, options)?;
        Ok((puzzles.into_classic(), solutions.into_classic()))
    }
}

impl fmt::Debug for Bulk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Bulk").field("settings", &self.settings).finish_non_exhaustive()
    }
}
