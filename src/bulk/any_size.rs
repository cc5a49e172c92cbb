//! The commands on grids of any size in memory.

use super::Bulk;
use super::rows::check_count;
use crate::batch::{Table, Value};
use crate::error::Error;
use crate::grids::{GridSlice, Grids};
use crate::job::{
    AugmentJob, AugmentOptions, CheckDemands, CheckJob, ConvertJob, CountJob, GenerateJob,
    GenerateOptions, MinimizeJob, SolveJob,
};
use crate::pipeline::Summary;
use crate::search::Goal;
use crate::shape::Shape;
use crate::source::RowSource;
use crate::verdict::Verdict;

/// The calls of a [`Bulk`] for grids of any size, as [`Bulk::any_size`] gives them. A grid is its
/// cells in reading order, with 0 for a blank. Each call works as the [`Bulk`] call of its name does.
///
/// ```
/// use ninefold::{Bulk, GenerateOptions, Goal, Shape, Verdict};
///
/// let mut options = GenerateOptions::default();
/// options.count = 10;
/// let bulk = Bulk::new();
/// let (puzzles, solutions) = bulk.any_size().generate(Shape::of_size(6).unwrap(), options)?;
///
/// let (solved, verdicts) = bulk.any_size().solve(puzzles.as_slice(), Goal::Unique)?;
/// assert_eq!((solved, verdicts), (solutions, vec![Verdict::Ok; 10]));
/// # Ok::<(), ninefold::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct AnySize<'a>(pub(super) &'a Bulk);

impl AnySize<'_> {
    /// A solution of each puzzle, and its verdict. A puzzle that fails gets a grid of blanks.
    pub fn solve(self, puzzles: GridSlice<'_>, goal: Goal) -> Result<(Grids, Vec<Verdict>), Error> {
        let (mut solutions, mut verdicts) = (Grids::new(puzzles.shape()), Vec::new());
        self.solve_each(puzzles, goal, |puzzle, solution| {
            if puzzle == verdicts.len() {
                verdicts.push(push_result(&mut solutions, solution));
            }
        })?;
        Ok((solutions, verdicts))
    }

    /// Calls `each` with a puzzle's index for each of its solutions, or with its verdict if it fails.
    pub fn solve_each(
        self,
        puzzles: GridSlice<'_>,
        goal: Goal,
        mut each: impl FnMut(usize, Result<&[u8], Verdict>),
    ) -> Result<Summary, Error> {
        let job = SolveJob::new(self.0.searcher(), goal);
        self.0.each_row(&job, RowSource::of_puzzles(puzzles), |puzzle, table, row| {
            match table.value(0, row) {
                Value::Grid(solution) => each(puzzle, Ok(solution)),
                _ => each(puzzle, Err(table.rows.verdicts()[row])),
            }
        })
    }

    /// The fastest way to solve. `rows` has a byte for each cell of each puzzle, and `put` stores a
    /// result in its puzzle's bytes, on any thread.
    pub fn solve_into(
        self,
        puzzles: GridSlice<'_>,
        goal: Goal,
        rows: &mut [u8],
        put: impl Fn(&mut [u8], Result<&[u8], Verdict>) + Sync,
    ) -> Result<(), Error> {
        let (width, count) = (puzzles.shape().cells(), puzzles.len());
        if rows.len() != count * width {
            return Err(Error::usage(format!(
                "{count} grids of {width} cells need {} bytes, but `rows` has {}",
                count * width,
                rows.len()
            )));
        }
        self.0.solve_in_place(puzzles, goal, rows, width, put)
    }

    /// The number of solutions of each puzzle, counted up to `limit`, or all if that is 0. It is
    /// `None` where the search gave up at [`Settings::max_guesses`](crate::Settings::max_guesses).
    pub fn count(self, puzzles: GridSlice<'_>, limit: u64) -> Result<Vec<Option<u64>>, Error> {
        let job = CountJob::new(self.0.searcher(), limit);
        self.0.collect(&job, RowSource::of_puzzles(puzzles), |_, table, row| {
            match table.value(0, row) {
                Value::Number(count) | Value::AtLeast(count) => Some(count),
                _ => None,
            }
        })
    }

    /// The verdict of each puzzle, and of its stored solution if they are given.
    pub fn check(
        self,
        puzzles: GridSlice<'_>,
        solutions: Option<GridSlice<'_>>,
        demands: CheckDemands,
    ) -> Result<Vec<Verdict>, Error> {
        check_pairing(puzzles, solutions)?;
        let source = RowSource::with_stored(puzzles, move |index| solutions?.get(index).map(Ok));
        let verdict = |_, table: &Table<'_>, row: usize| table.rows.verdicts()[row];
        self.0.collect(&CheckJob::new(self.0.searcher(), demands, false), source, verdict)
    }

    /// Each puzzle without the clues that it does not need, and its verdict. A puzzle without exactly
    /// one solution gets a grid of blanks. Above 16x16 a result may not be minimal, and an observer
    /// is then warned.
    pub fn minimize(
        self,
        puzzles: GridSlice<'_>,
        seed: u64,
    ) -> Result<(Grids, Vec<Verdict>), Error> {
        let (mut minimal, mut verdicts) = (Grids::new(puzzles.shape()), Vec::new());
        let job = MinimizeJob::new(self.0.searcher(), seed);
        self.0.each_row(&job, RowSource::of_puzzles(puzzles), |_, table, row| {
            let verdict = table.rows.verdicts()[row];
            let puzzle = (verdict == Verdict::Ok).then(|| &table.puzzles[row]);
            verdicts.push(push_result(&mut minimal, puzzle.ok_or(verdict)));
        })?;
        Ok((minimal, verdicts))
    }

    /// The minlex form of each grid, at 4x4, 6x6 or 9x9.
    pub fn canonical(self, grids: GridSlice<'_>) -> Result<Grids, Error> {
        let (job, mut forms) =
            (ConvertJob::canonical(self.0.settings.rules), Grids::new(grids.shape()));
        self.0.each_row(&job, RowSource::of_puzzles(grids), |_, table, row| {
            forms.push(&table.puzzles[row])
        })?;
        Ok(forms)
    }

    /// Calls `each` with random equivalent copies of the puzzles, and with their solutions transformed
    /// alike if those are given. The copies of one puzzle come together.
    pub fn augment_each(
        self,
        puzzles: GridSlice<'_>,
        solutions: Option<GridSlice<'_>>,
        options: AugmentOptions,
        mut each: impl FnMut(&[u8], Option<&[u8]>),
    ) -> Result<Summary, Error> {
        /// Making fewer copies than this takes less time than starting the threads.
        const FEW: u64 = 10_000;
        check_pairing(puzzles, solutions)?;
        let is_small = options.copies.saturating_mul(puzzles.len() as u64) < FEW;
        let bulk = self.0.clone().threads(if is_small { 1 } else { self.0.control.threads });
        let job = AugmentJob::new(bulk.settings.rules, options)?;
        bulk.each_row(&job, RowSource::of_puzzles(puzzles), |puzzle, table, row| {
            let pair = solutions.zip(table.symmetries.get(row));
            let solution = pair.map(|(solutions, symmetry)| symmetry.apply(&solutions[puzzle]));
            each(&table.puzzles[row], solution.as_deref());
        })
    }

    /// New puzzles of a shape, and their solutions. Above 16x16 a puzzle may not be minimal, and an
    /// observer is then warned.
    pub fn generate(self, shape: Shape, options: GenerateOptions) -> Result<(Grids, Grids), Error> {
        let (mut puzzles, mut solutions) = (Grids::new(shape), Grids::new(shape));
        let job = GenerateJob::new(shape, self.0.settings, options, &self.0.control.cancel)?;
        let draws = RowSource::of_draws(shape, options.count, job.enough());
        self.0.each_row(&job, draws, |_, table, row| {
            if let Value::Grid(solution) = table.value(0, row) {
                puzzles.push(&table.puzzles[row]);
                solutions.push(solution);
            }
        })?;
        Ok((puzzles, solutions))
    }
}

/// Adds a grid, or blanks for a failure. Returns the verdict.
fn push_result(grids: &mut Grids, result: Result<&[u8], Verdict>) -> Verdict {
    match result {
        Ok(cells) => grids.push(cells),
        Err(_) => _ = grids.push_blank(),
    }
    result.err().unwrap_or(Verdict::Ok)
}

/// Fails unless the solutions, if there are any, are as many as the puzzles and of their shape.
fn check_pairing(puzzles: GridSlice<'_>, solutions: Option<GridSlice<'_>>) -> Result<(), Error> {
    let Some(solutions) = solutions else { return Ok(()) };
    if solutions.shape() != puzzles.shape() {
        return Err(Error::usage("the solutions have another shape than the puzzles"));
    }
    check_count(puzzles.len(), solutions.len(), "solutions")
}
