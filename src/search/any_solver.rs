//! The public solver for grids of any size.

use std::fmt;

use super::{Found, Searcher};
use crate::error::Error;
use crate::grids::GridSlice;
use crate::solver::Settings;

/// What [`Solver`](crate::Solver) is for 9x9, for grids of any size: it solves batches on the
/// calling thread. It allocates when a batch is larger than those before, or has another shape.
///
/// ```
/// use ninefold::{AnySolver, GridSlice, Settings, Shape};
///
/// let empty = GridSlice::new(Shape::of_size(4).unwrap(), &[0; 16])?;
/// let mut solver = AnySolver::new(Settings::default());
/// let counts: Vec<u64> = solver.count(empty, 0)?.map(|found| found.solutions()).collect();
/// assert_eq!(counts, [288]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct AnySolver(Searcher);

impl AnySolver {
    /// A solver with these rules, this engine and this budget.
    pub fn new(settings: Settings) -> Self {
        Self(Searcher::new(settings))
    }

    /// Counts the solutions of each puzzle up to `limit`, or all if that is 0, and keeps the first.
    /// Fails if one of the rules does not exist at the puzzles' size.
    pub fn count<'a>(
        &'a mut self,
        puzzles: GridSlice<'_>,
        limit: u64,
    ) -> Result<impl Iterator<Item = Found<'a>> + use<'a>, Error> {
        self.0.game(puzzles.shape()).check()?;
        self.0.count(puzzles.into(), limit);
        let searcher = &self.0;
        Ok((0..puzzles.len()).map(|index| searcher.found(index)))
    }
}

impl fmt::Debug for AnySolver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AnySolver").field("settings", self.0.settings()).finish_non_exhaustive()
    }
}
