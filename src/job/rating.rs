//! What the commands that rate have in common: the search for each puzzle's one solution, and the
//! raters.

use std::sync::{Arc, Mutex};

use super::{Counts, Detail, Findings};
use crate::batch::Batch;
use crate::cancel::Cancel;
use crate::error::Error;
use crate::grid::Grid;
use crate::message::Setting;
use crate::rating::{Demand, Grade, Puzzle, Rater, Rating};
use crate::rules::Rules;
use crate::search::Searcher;
use crate::shape::Shape;
use crate::threads::lock;
use crate::verdict::Verdict;

/// Finds out which records of a batch can be rated, and lends a rater for them.
pub struct RatingWork {
    searcher: Searcher,
    /// The idle raters of a run. A rater of nested chains is large, so there is one for each thread
    /// and not one for each fork of the job.
    raters: Arc<Mutex<Vec<Rater>>>,
    is_nested: bool,
    cancel: Cancel,
}

impl RatingWork {
    pub fn new(searcher: Searcher, is_nested: bool) -> Result<Self, Error> {
        if searcher.settings().rules != Rules::CLASSIC {
            return Err(Error::usage(format!(
                "ratings exist for the classic rules only, so leave out {}",
                Setting("rules")
            )));
        }
        Ok(Self { searcher, raters: Arc::default(), is_nested, cancel: Cancel::new() })
    }

    pub fn fork(&self, cancel: &Cancel) -> Self {
        Self {
            searcher: self.searcher.fork(cancel),
            raters: Arc::clone(&self.raters),
            is_nested: self.is_nested,
            cancel: cancel.clone(),
        }
    }

    /// Refuses every size but 9x9.
    pub fn admit(shape: Shape) -> Result<(), Error> {
        if shape != Shape::CLASSIC {
            return Err(Error::usage(format!(
                "ratings and their steps exist only for 9x9 puzzles, and these are {shape}"
            )));
        }
        Ok(())
    }

    pub const fn is_nested(&self) -> bool {
        self.is_nested
    }

    /// Counts the solutions of each puzzle up to two.
    pub fn search(&mut self, batch: &Batch) {
        self.searcher.count(batch.to_search(), 2);
    }

    /// The verdict of a record of the batch that was searched last. A good one comes with its puzzle
    /// and its solution, unless the run is cancelled.
    pub fn judge<'a>(
        &self,
        batch: &'a Batch,
        record: usize,
        findings: &mut Findings,
    ) -> (Verdict, Option<(Puzzle<'a>, Grid)>) {
        let found = self.searcher.found(record);
        let detail = Detail::of_found(batch, record, found, self.searcher.game(Shape::CLASSIC));
        let verdict = findings.judge(batch, record, detail);
        let puzzle = match batch.pencilmarks() {
            Some(pencilmarks) => Puzzle::from(&pencilmarks[record]),
            None => Puzzle::from(&batch.grids()[record]),
        };
        let is_rated = verdict == Verdict::Ok && !self.cancel.is_cancelled();
        let solution = found.solution().filter(|_| is_rated);
        (verdict, solution.map(|solution| (puzzle, Grid::of_cells(solution))))
    }

    /// Lends an idle rater, or a new one if all are in use.
    pub fn with_rater<T>(&self, work: impl FnOnce(&mut Rater) -> T) -> T {
        let rater = lock(&self.raters).pop();
        let mut rater =
            rater.unwrap_or_else(|| Rater::new().nested(self.is_nested).cancel_with(&self.cancel));
        let result = work(&mut rater);
        lock(&self.raters).push(rater);
        result
    }

    /// The verdicts that it tests for, and the grades of these ratings.
    pub fn counts(&self, ratings: &[Option<Rating>]) -> Counts {
        let mut grades = [0; Grade::ALL.len()];
        ratings.iter().flatten().for_each(|rating| grades[rating.grade() as usize] += 1);
        self.verdicts().with_histogram("grades", Grade::ALL.iter().zip(grades))
    }

    /// The verdicts that it tests for.
    pub fn verdicts(&self) -> Counts {
        Counts::testing(&[Verdict::Conflict, Verdict::NoSolution, Verdict::Multiple])
            .testing_gave_up(&self.searcher)
    }
}

/// Whether a rating that was made for a demand has no score because nested chains were not followed.
/// If the demand has a highest score, the rater stops before it could tell.
pub fn needs_nested(rating: &Rating, demand: &Demand) -> bool {
    rating.er().is_none() && demand.top().is_none()
}
