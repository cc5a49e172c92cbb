//! Rating and explaining slices in memory.

use super::Bulk;
use crate::batch::Column;
use crate::error::Error;
use crate::grid::Grid;
use crate::job::{ExplainJob, ExplainOptions, RateJob, RateOptions};
use crate::rating::{Explanation, Rating};
use crate::source::RowSource;
use crate::verdict::Verdict;

impl Bulk {
    /// The rating of each puzzle, or the verdict of one without exactly one solution.
    pub fn rate(&self, puzzles: &[Grid]) -> Result<Vec<Result<Rating, Verdict>>, Error> {
        self.rate_with(puzzles, RateOptions::default())
    }

    /// The same as [`Bulk::rate`], but it also rates the very hardest puzzles, which need nested chains.
    /// Each of those can take seconds.
    pub fn rate_nested(&self, puzzles: &[Grid]) -> Result<Vec<Result<Rating, Verdict>>, Error> {
        self.rate_with(puzzles, RateOptions { nested: true, ..RateOptions::default() })
    }

    /// The steps that solve each puzzle, or the verdict of one without exactly one solution.
    ///
    /// ```
    /// use ninefold::{Bulk, ExplainOptions};
    ///
    /// let text = "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9";
    /// let explanations = Bulk::new().explain(&[text.parse()?], ExplainOptions::default())?;
    /// let first = explanations[0].as_ref().unwrap().steps().next().unwrap();
    /// assert_eq!(first.text, "The only place for 1 in box 9 is r9c8, so r9c8=1.");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn explain(
        &self,
        puzzles: &[Grid],
        options: ExplainOptions,
    ) -> Result<Vec<Result<Explanation, Verdict>>, Error> {
        let job = ExplainJob::new(self.searcher(), options)?;
        self.collect(&job, RowSource::of_puzzles(puzzles.into()), |_, table, row| {
            let verdict = table.rows.verdicts()[row];
            let all = table.explanations().filter(|_| verdict == Verdict::Ok);
            all.map(|all| all[row].clone()).ok_or(verdict)
        })
    }

    fn rate_with(
        &self,
        puzzles: &[Grid],
        options: RateOptions,
    ) -> Result<Vec<Result<Rating, Verdict>>, Error> {
        let job = RateJob::new(self.searcher(), options)?;
        self.collect(&job, RowSource::of_puzzles(puzzles.into()), |_, table, row| {
            let Column::Scores(ratings, _) = table.columns[0].1 else {
                unreachable!("the first column is the rating");
            };
            ratings[row].ok_or(table.rows.verdicts()[row])
        })
    }
}
