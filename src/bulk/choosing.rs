//! Choosing among grids in memory: `select`, `split` and `dedup`.

use super::{AnySize, Bulk};
use crate::batch::Value;
use crate::error::Error;
use crate::grid::Grid;
use crate::grids::GridSlice;
use crate::job::{DedupJob, SelectJob, SelectOptions, SplitJob, SplitOptions};
use crate::pipeline::Plan;
use crate::source::RowSource;

impl Bulk {
    /// The indices of the puzzles that meet every demand, in ascending order. Grids have no columns,
    /// so [`SelectOptions::by`] can only be `grade` or `clues`.
    ///
    /// ```
    /// use ninefold::{Bulk, Grid, SelectOptions};
    ///
    /// let puzzles = [Grid::EMPTY, format!("12{}", ".".repeat(79)).parse()?];
    /// let mut options = SelectOptions::default();
    /// options.clues = Some((1..=5).into());
    /// assert_eq!(Bulk::new().select(&puzzles, options)?, [1]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn select(&self, puzzles: &[Grid], options: SelectOptions) -> Result<Vec<usize>, Error> {
        self.any_size().select(puzzles.into(), options)
    }

    /// The index of each puzzle's part, as [`Run::split_with`](crate::Run::split_with) chooses it for
    /// parts with these shares.
    pub fn split(
        &self,
        puzzles: &[Grid],
        shares: &[f64],
        options: SplitOptions,
    ) -> Result<Vec<usize>, Error> {
        self.any_size().split(puzzles.into(), shares, options)
    }

    /// The indices of the puzzles to keep: those that are not equivalent to an earlier one, or to one
    /// of `against`. With `exact`, only identical puzzles are dropped.
    pub fn dedup(
        &self,
        puzzles: &[Grid],
        against: &[Grid],
        exact: bool,
    ) -> Result<Vec<usize>, Error> {
        self.any_size().dedup(puzzles.into(), Some(against.into()), exact)
    }
}

impl AnySize<'_> {
    /// The indices of the puzzles that meet every demand, in ascending order.
    pub fn select(
        self,
        puzzles: GridSlice<'_>,
        options: SelectOptions,
    ) -> Result<Vec<usize>, Error> {
        let source = || [RowSource::of_puzzles(puzzles).opener()].into();
        let mut selected = Vec::new();
        let mut plan = Plan { sources: source(), ..Plan::default() };
        if options.count.is_some() {
            plan.repeat(source());
        }
        let job = SelectJob::new(self.0.searcher(), options)?;
        self.0.each_row_of_plan(&job, plan, |puzzle, _, _| selected.push(puzzle))?;
        Ok(selected)
    }

    /// The index of each puzzle's part, for parts with these shares.
    pub fn split(
        self,
        puzzles: GridSlice<'_>,
        shares: &[f64],
        options: SplitOptions,
    ) -> Result<Vec<usize>, Error> {
        let parts: Vec<_> =
            (0..).zip(shares).map(|(index, &share)| (format!("part {index}"), share)).collect();
        let job = SplitJob::new(self.0.searcher(), &parts, options)?;
        self.0.collect(&job, RowSource::of_puzzles(puzzles), |_, table, row| {
            match table.value(0, row) {
                Value::Number(part) => part as usize,
                _ => unreachable!("every record has a part"),
            }
        })
    }

    /// The indices of the puzzles to keep, as [`Bulk::dedup`] gives them. Sizes other than 4x4, 6x6
    /// and 9x9 need `exact`.
    pub fn dedup(
        self,
        puzzles: GridSlice<'_>,
        against: Option<GridSlice<'_>>,
        exact: bool,
    ) -> Result<Vec<usize>, Error> {
        let job = DedupJob::new(self.0.settings.rules, exact);
        if let Some(against) = against {
            self.0.each_row(&job, RowSource::of_puzzles(against), |_, _, _| {})?;
        }
        self.0.collect(&job, RowSource::of_puzzles(puzzles), |puzzle, _, _| puzzle)
    }
}
