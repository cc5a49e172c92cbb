//! `explain`: the steps that solve each puzzle.

use super::rating::RatingWork;
use super::{Counts, Findings, Job};
use crate::batch::{Batch, Column, Rows, Table};
use crate::cancel::Cancel;
use crate::error::Error;
use crate::rating::{Explanation, Rating};
use crate::search::Searcher;
use crate::shape::Shape;

/// Work pauses once its steps have this many bytes of text, which bounds the memory for a batch.
const MOST_TEXT: usize = 256 << 10;

/// How far to explain. Start from the default and set the fields you need.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct ExplainOptions {
    /// Stop after this many steps. A puzzle that needs more then has no rating.
    pub steps: Option<usize>,
    /// Also finish the very hardest puzzles, which need nested chains. Each can take seconds.
    pub nested: bool,
}

pub struct ExplainJob {
    max_steps: Option<usize>,
    work: RatingWork,
    /// The record of the batch with which to go on.
    next: usize,
    rows: Rows,
    ratings: Vec<Option<Rating>>,
    /// One for each row, and then some whose memory waits to be reused.
    explanations: Vec<Explanation>,
}

impl ExplainJob {
    pub fn new(searcher: Searcher, options: ExplainOptions) -> Result<Self, Error> {
        Ok(Self::with(RatingWork::new(searcher, options.nested)?, options.steps))
    }

    fn with(work: RatingWork, max_steps: Option<usize>) -> Self {
        let rows = Rows::default();
        Self { max_steps, work, next: 0, rows, ratings: Vec::new(), explanations: Vec::new() }
    }
}

impl Job for ExplainJob {
    fn fork(&self, cancel: &Cancel) -> Box<dyn Job> {
        Box::new(Self::with(self.work.fork(cancel), self.max_steps))
    }

    fn work(&mut self, batch: &Batch, findings: &mut Findings) -> bool {
        self.rows.clear();
        self.ratings.clear();
        if self.next == 0 {
            self.work.search(batch);
        }
        self.work.with_rater(|rater| {
            let mut text = 0;
            while self.next < batch.len() && text < MOST_TEXT {
                if self.explanations.len() == self.rows.len() {
                    self.explanations.push(Explanation::default());
                }
                let explanation = &mut self.explanations[self.rows.len()];
                let (verdict, solved) = self.work.judge(batch, self.next, findings);
                match solved {
                    Some((puzzle, solution)) => {
                        rater.explain_into(puzzle, &solution, self.max_steps, explanation);
                    }
                    None => explanation.clear(),
                }
                text += explanation.text_size();
                self.ratings.push(explanation.rating());
                self.rows.push(self.next, verdict);
                self.next += 1;
            }
        });
        let is_done = self.next == batch.len();
        if is_done {
            self.next = 0;
        }
        is_done
    }

    fn tables(&self) -> Vec<Table<'_>> {
        let table = Table::of(&self.rows)
            .with("rating", Column::Scores(&self.ratings, Rating::er))
            .with("steps", Column::Steps(&self.explanations));
        vec![table.with_status()]
    }

    fn admit(&self, shape: Shape, _: bool) -> Result<(), Error> {
        RatingWork::admit(shape)
    }

    fn has_slow_records(&self) -> bool {
        self.work.is_nested()
    }

    fn counts(&self) -> Counts {
        let explanations = &self.explanations[..self.rows.len()];
        let steps = explanations.iter().map(|explanation| explanation.steps().len() as u64);
        let unrated = self.ratings.iter().flatten().filter(|rating| rating.er().is_none());
        let counts = self.work.counts(&self.ratings);
        counts.with("steps", steps.sum()).with("need_nested", unrated.count() as u64)
    }
}
