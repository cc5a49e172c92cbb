//! `rate`: how hard each puzzle is.

use super::rating::{RatingWork, needs_nested};
use super::{Counts, Findings, Job};
use crate::batch::{Batch, Column, Rows, Table};
use crate::cancel::Cancel;
use crate::error::Error;
use crate::rating::{Demand, Difficulty, Rating, Techniques};
use crate::search::Searcher;
use crate::shape::Shape;

/// What to write. Start from the default and set the fields you need.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct RateOptions {
    /// Also append the scores of the opening steps, `ep` and `ed`.
    pub opening: bool,
    /// Keep only the puzzles of this difficulty. Bad records are then left out.
    pub difficulty: Option<Difficulty>,
    /// Keep only the records whose steps use one of these.
    pub techniques: Option<Techniques>,
    /// Also rate the very hardest puzzles, which need nested chains and can take seconds each. The
    /// two fields above turn this on if they need it.
    pub nested: bool,
}

impl RateOptions {
    pub(crate) const fn demand(&self) -> Demand {
        Demand { difficulty: self.difficulty, techniques: self.techniques, nested: self.nested }
    }
}

pub struct RateJob {
    options: RateOptions,
    work: RatingWork,
    rows: Rows,
    ratings: Vec<Option<Rating>>,
    left_out: u64,
    /// How many puzzles, kept or not, have no rating because nested chains are not followed.
    need_nested: u64,
}

impl RateJob {
    pub fn new(searcher: Searcher, options: RateOptions) -> Result<Self, Error> {
        let work = RatingWork::new(searcher, options.demand().follows_nested_chains())?;
        Ok(Self::with(work, options))
    }

    fn with(work: RatingWork, options: RateOptions) -> Self {
        Self {
            options,
            work,
            rows: Rows::default(),
            ratings: Vec::new(),
            left_out: 0,
            need_nested: 0,
        }
    }
}

impl Job for RateJob {
    fn fork(&self, cancel: &Cancel) -> Box<dyn Job> {
        Box::new(Self::with(self.work.fork(cancel), self.options))
    }

    fn work(&mut self, batch: &Batch, findings: &mut Findings) -> bool {
        self.rows.clear();
        self.ratings.clear();
        self.need_nested = 0;
        self.work.search(batch);
        let demand = self.options.demand();
        self.work.with_rater(|rater| {
            for record in 0..batch.len() {
                let (verdict, solved) = self.work.judge(batch, record, findings);
                let judged =
                    solved.map(|(puzzle, solution)| rater.judge(puzzle, &solution, &demand));
                let rating = judged.map(|(rating, _)| rating);
                self.need_nested += u64::from(rating.is_some_and(|it| needs_nested(&it, &demand)));
                if judged.map_or(!demand.is_selective(), |(_, is_met)| is_met) {
                    self.rows.push(record, verdict);
                    self.ratings.push(rating);
                }
            }
        });
        self.left_out = (batch.len() - self.rows.len()) as u64;
        true
    }

    fn tables(&self) -> Vec<Table<'_>> {
        let ratings = &self.ratings;
        let mut table = Table::of(&self.rows)
            .with_answer("rating", Column::Scores(ratings, Rating::er))
            .with("grade", Column::Names(ratings, |rating| rating.grade().name()))
            .with("technique", Column::Names(ratings, |rating| rating.technique().name()));
        if self.options.opening {
            table = table
                .with("ep", Column::Scores(ratings, Rating::ep))
                .with("ed", Column::Scores(ratings, Rating::ed));
        }
        vec![table.with_status()]
    }

    fn admit(&self, shape: Shape, _: bool) -> Result<(), Error> {
        RatingWork::admit(shape)
    }

    fn has_slow_records(&self) -> bool {
        self.work.is_nested()
    }

    fn counts(&self) -> Counts {
        let counts = self.work.counts(&self.ratings);
        counts.with("left_out", self.left_out).with("need_nested", self.need_nested)
    }
}
