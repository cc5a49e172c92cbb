//! Choosing, splitting and scoring single grids in memory.

use std::collections::BTreeMap;

use super::rows::check_count;
use super::{AnySize, Bulk};
use crate::batch::{AnswerScore, Measure, RecordError, Value};
use crate::error::Error;
use crate::format::BatchView;
use crate::grid::Grid;
use crate::grids::GridSlice;
use crate::job::{Accuracy, ScoreJob, SelectJob, SelectOptions, SplitJob, SplitOptions};
use crate::pipeline::{self, Plan};
use crate::source::RowSource;

impl Bulk {
    /// The indices of the puzzles that meet every demand, in ascending order. Only `grade` and
    /// `clues` can be what a sample is taken by.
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

    /// How well each prediction does. `None` stands for an answer that is no grid.
    pub fn score_each(
        &self,
        puzzles: &[Grid],
        predictions: &[Option<Grid>],
    ) -> Result<Vec<AnswerScore>, Error> {
        let cells: Vec<_> =
            predictions.iter().map(|grid| Some(&grid.as_ref()?.values()[..])).collect();
        self.any_size().score_each(puzzles.into(), &cells)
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
        plan.consumer = Some(Box::new(|BatchView { batch, table, .. }| {
            selected.extend(
                (0..table.rows.len()).map(|row| batch.offset as usize + table.rows.record(row)),
            );
            Ok(())
        }));
        pipeline::run(&SelectJob::new(self.0.searcher(), options)?, plan, &self.0.control)?;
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

    /// How well one prediction for each puzzle does, overall and in each group. `None` stands for an
    /// answer that is no grid. `group` is given the index of a puzzle, and names its group if it is
    /// in one.
    pub fn score_by<G: Ord>(
        self,
        puzzles: GridSlice<'_>,
        predictions: &[Option<&[u8]>],
        group: impl Fn(usize) -> Option<G>,
    ) -> Result<(Accuracy, BTreeMap<G, Accuracy>), Error> {
        let (mut total, mut groups) = (Accuracy::default(), BTreeMap::<G, Accuracy>::new());
        self.each_measure(puzzles, predictions, |puzzle, measure| {
            total.count(measure);
            if let Some(group) = group(puzzle) {
                groups.entry(group).or_default().count(measure);
            }
        })?;
        Ok((total, groups))
    }

    /// How well each prediction does. `None` stands for an answer that is no grid.
    pub fn score_each(
        self,
        puzzles: GridSlice<'_>,
        predictions: &[Option<&[u8]>],
    ) -> Result<Vec<AnswerScore>, Error> {
        let mut scores = Vec::with_capacity(puzzles.len());
        self.each_measure(puzzles, predictions, |_, measure| scores.push(measure.best))?;
        Ok(scores)
    }

    fn each_measure(
        self,
        puzzles: GridSlice<'_>,
        predictions: &[Option<&[u8]>],
        mut each: impl FnMut(usize, &Measure),
    ) -> Result<(), Error> {
        check_count(puzzles.len(), predictions.len(), "predictions")?;
        let shape = puzzles.shape();
        let is_grid =
            |cells: &&[u8]| GridSlice::new(shape, cells).is_ok_and(|grids| grids.len() == 1);
        let prediction =
            |index: usize| predictions[index].filter(is_grid).ok_or(RecordError::Missing);
        let source = RowSource::with_stored(puzzles, move |index| Some(prediction(index)));
        let job = ScoreJob::new(self.0.searcher(), None, false);
        self.0
            .each_row(&job, source, |puzzle, table, row| each(puzzle, &table.measures[row]))
            .map(drop)
    }
}
