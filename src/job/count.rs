//! `count`: how many solutions each puzzle has.

use super::{Counts, Detail, Findings, Job};
use crate::batch::{Batch, Column, Rows, Table};
use crate::cancel::Cancel;
use crate::error::Error;
use crate::search::Searcher;
use crate::shape::Shape;

pub struct CountJob {
    /// Counting stops here, or never for 0.
    limit: u64,
    searcher: Searcher,
    rows: Rows,
    solutions: Vec<u64>,
}

impl CountJob {
    pub fn new(searcher: Searcher, limit: u64) -> Self {
        Self { limit, searcher, rows: Rows::default(), solutions: Vec::new() }
    }
}

impl Job for CountJob {
    fn fork(&self, cancel: &Cancel) -> Box<dyn Job> {
        Box::new(Self::new(self.searcher.fork(cancel), self.limit))
    }

    fn work(&mut self, batch: &Batch, findings: &mut Findings) -> bool {
        self.rows.clear();
        self.solutions.clear();
        let game = self.searcher.game(batch.shape());
        self.searcher.count(batch.to_search(), self.limit);
        for record in 0..batch.len() {
            let found = self.searcher.found(record);
            // No solution and many solutions are answers here, not failures.
            let detail = Detail::of_found(batch, record, found, game)
                .filter(|detail| matches!(detail, Detail::Malformed(_) | Detail::GaveUp));
            self.rows.push(record, findings.judge(batch, record, detail));
            self.solutions.push(found.solutions());
        }
        true
    }

    fn tables(&self) -> Vec<Table<'_>> {
        let solutions = Column::Tallies { counts: &self.solutions, limit: self.limit };
        vec![Table::of(&self.rows).with_answer("solutions", solutions)]
    }

    fn admit(&self, shape: Shape, _: bool) -> Result<(), Error> {
        self.searcher.game(shape).check()
    }

    fn counts(&self) -> Counts {
        let at_limit = self.solutions.iter().filter(|&&count| count > 0 && count == self.limit);
        Counts::testing(&[])
            .testing_gave_up(&self.searcher)
            .with("at_limit", at_limit.count() as u64)
    }
}
