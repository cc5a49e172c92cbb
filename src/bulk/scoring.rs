//! Scoring predictions in memory.

use std::collections::BTreeMap;

use super::rows::check_count;
use super::{AnySize, Bulk};
use crate::batch::{AnswerScore, Measure, RecordError};
use crate::error::Error;
use crate::grid::Grid;
use crate::grids::GridSlice;
use crate::job::{Accuracy, ScoreJob};
use crate::scan::{Notation, Symbols};
use crate::shape::Shape;
use crate::source::RowSource;

impl Bulk {
    /// How well one prediction for each puzzle does. `None` stands for an answer without a grid.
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
        self.any_size().score_by(puzzles.into(), &cells_of(predictions), group)
    }

    /// The prediction in a model's answer, as [`Run::score`](crate::Run::score) reads it: the last
    /// complete grid in the text, or else the last grid.
    ///
    /// ```
    /// use ninefold::{Bulk, Grid};
    ///
    /// assert_eq!(Bulk::prediction_in(&format!("I give up: {}", Grid::EMPTY)), Some(Grid::EMPTY));
    /// assert_eq!(Bulk::prediction_in("I give up"), None);
    /// ```
    pub fn prediction_in(answer: &str) -> Option<Grid> {
        Notation::default().answer(answer.as_bytes()).ok().map(|grid| Grid::of_cells(&grid))
    }

    /// How well each prediction does. `None` stands for an answer without a grid.
    pub fn score_each(
        &self,
        puzzles: &[Grid],
        predictions: &[Option<Grid>],
    ) -> Result<Vec<AnswerScore>, Error> {
        self.any_size().score_each(puzzles.into(), &cells_of(predictions))
    }
}

impl AnySize<'_> {
    /// The prediction in a model's answer: the last complete grid of this shape in the text, or else
    /// the last one. Digits are numbers or `symbols`, smallest first, which are `1-9A-P` by default.
    /// It is `None` also if the symbols are too few, or are not different letters and digits.
    ///
    /// ```
    /// use ninefold::{AnySize, Shape};
    ///
    /// let (shape, answer) = (Shape::of_size(4).unwrap(), "So: ABDCCDBADCABBACD");
    /// assert_eq!(AnySize::prediction_in(shape, Some("ABCD"), answer).unwrap()[..4], [1, 2, 4, 3]);
    /// assert_eq!(AnySize::prediction_in(shape, None, answer), None);
    /// ```
    pub fn prediction_in(shape: Shape, symbols: Option<&str>, answer: &str) -> Option<Vec<u8>> {
        let symbols = symbols.map_or(Some(Symbols::DIGITS), Symbols::new)?;
        symbols.first(shape.size())?;
        Some(Notation::new(shape, symbols).answer(answer.as_bytes()).ok()?.to_vec())
    }

    /// The characters that some grids of this shape use as digits, smallest first. They are detected
    /// as they would be in a file with one of these grids on each line.
    #[doc(hidden)]
    pub fn symbols_in<T: AsRef<str>>(shape: Shape, grids: impl Iterator<Item = T>) -> String {
        let mut sample = String::new();
        for grid in grids {
            sample.extend([grid.as_ref().trim(), "\n"]);
            if sample.len() > Notation::SAMPLE_BYTES {
                break;
            }
        }
        let notation = Notation::detect(sample.as_bytes(), Some(shape), None);
        let symbols = notation.map_or(Symbols::DIGITS, |notation| notation.symbols);
        symbols.as_bytes().iter().take(shape.size()).copied().map(char::from).collect()
    }

    /// How well one prediction for each puzzle does, overall and in each group. `None` stands for an
    /// answer without a grid. `group` is given the index of a puzzle, and names its group if it is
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

    /// How well each prediction does. `None` stands for an answer without a grid.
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

fn cells_of(predictions: &[Option<Grid>]) -> Vec<Option<&[u8]>> {
    predictions.iter().map(|grid| Some(&grid.as_ref()?.values()[..])).collect()
}
