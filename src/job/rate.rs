//! `rate`: how hard each puzzle is.

use super::{Counts, Detail, Findings, Job};
use crate::batch::{Batch, Column, Rows, Table};
use crate::cancel::Cancel;
use crate::error::Error;
use crate::rating::{Difficulty, Grade, Rater, Rating};
use crate::rules::Rules;
use crate::solver::{Outcome, Solver};
use crate::verdict::Verdict;

/// What to write. Start from the default and set the fields you need.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct RateOptions {
    /// Also append the scores of the opening steps, `ep` and `ed`.
    pub opening: bool,
    /// Keep only the records within this. Bad records are within none.
    pub difficulty: Option<Difficulty>,
}

pub struct RateJob {
    options: RateOptions,
    solver: Solver,
    rater: Rater,
    cancel: Cancel,
    outcomes: Vec<Outcome>,
    rows: Rows,
    ratings: Vec<Option<Rating>>,
    left_out: u64,
}

impl RateJob {
    pub fn new(solver: Solver, options: RateOptions) -> Result<Self, Error> {
        if solver.settings().rules != Rules::CLASSIC {
            return Err(Error::usage("ratings exist for the classic rules only"));
        }
        Ok(Self::with(solver, options, Cancel::new()))
    }

    fn with(solver: Solver, options: RateOptions, cancel: Cancel) -> Self {
        Self {
            options,
            solver,
            rater: Rater::new(),
            cancel,
            outcomes: Vec::new(),
            rows: Rows::default(),
            ratings: Vec::new(),
            left_out: 0,
        }
    }
}

impl Job for RateJob {
    fn fork(&self, cancel: &Cancel) -> Box<dyn Job> {
        Box::new(Self::with(self.solver.fork(cancel), self.options, cancel.clone()))
    }

    fn work(&mut self, batch: &Batch, findings: &mut Findings) -> bool {
        self.rows.clear();
        self.ratings.clear();
        let outcomes = self.solver.count_into(batch.grids(), 2, &mut self.outcomes);
        for (record, outcome) in outcomes.iter().enumerate() {
            let detail = Detail::of_outcome(batch.puzzle(record), outcome, Rules::CLASSIC);
            let verdict = findings.judge(batch, record, detail);
            let is_rated = verdict == Verdict::Ok && !self.cancel.is_cancelled();
            let puzzle = &batch.grids()[record];
            let rating = outcome.solution().filter(|_| is_rated).and_then(|solution| {
                match &self.options.difficulty {
                    Some(difficulty) => self.rater.rate_within(puzzle, solution, difficulty),
                    None => Some(self.rater.rate(puzzle, solution)),
                }
            });
            if rating.is_some() || self.options.difficulty.is_none() {
                self.rows.push(record, verdict);
                self.ratings.push(rating);
            }
        }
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

    fn counts(&self) -> Counts {
        let mut grades = [0; Grade::ALL.len()];
        self.ratings.iter().flatten().for_each(|rating| grades[rating.grade() as usize] += 1);
        Counts::testing(&[Verdict::Conflict, Verdict::NoSolution, Verdict::Multiple])
            .testing_if(self.solver.settings().max_guesses.is_some(), Verdict::GaveUp)
            .with_histogram("grades", Grade::ALL.iter().zip(grades))
            .with("left_out", self.left_out)
    }
}
