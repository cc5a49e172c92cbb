//! `count`: how many solutions each puzzle has.

use super::{Counts, Detail, Findings, Job};
use crate::batch::{Batch, Column, Rows, Table};
use crate::cancel::Cancel;
use crate::solver::{Outcome, Solver};
use crate::verdict::Verdict;

pub struct CountJob {
    /// Counting stops here, or never for 0.
    limit: u64,
    solver: Solver,
    outcomes: Vec<Outcome>,
    rows: Rows,
    solutions: Vec<u64>,
}

impl CountJob {
    pub fn new(solver: Solver, limit: u64) -> Self {
        Self { limit, solver, outcomes: Vec::new(), rows: Rows::default(), solutions: Vec::new() }
    }
}

impl Job for CountJob {
    fn fork(&self, cancel: &Cancel) -> Box<dyn Job> {
        Box::new(Self::new(self.solver.fork(cancel), self.limit))
    }

    fn work(&mut self, batch: &Batch, findings: &mut Findings) -> bool {
        self.rows.clear();
        self.solutions.clear();
        let outcomes = self.solver.count_into(batch.grids(), self.limit, &mut self.outcomes);
        for (record, outcome) in outcomes.iter().enumerate() {
            // No solution and many solutions are answers here, not failures.
            let detail =
                Detail::of_outcome(batch.puzzle(record), outcome, self.solver.settings().rules)
                    .filter(|detail| matches!(detail, Detail::Malformed(_) | Detail::GaveUp));
            self.rows.push(record, findings.judge(batch, record, detail));
            self.solutions.push(outcome.solutions());
        }
        true
    }

    fn tables(&self) -> Vec<Table<'_>> {
        let solutions = Column::Tallies { counts: &self.solutions, limit: self.limit };
        vec![Table::of(&self.rows).with_answer("solutions", solutions)]
    }

    fn counts(&self) -> Counts {
        let at_limit = self.solutions.iter().filter(|&&count| count > 0 && count == self.limit);
        Counts::testing(&[])
            .testing_if(self.solver.settings().max_guesses.is_some(), Verdict::GaveUp)
            .with("at_limit", at_limit.count() as u64)
    }
}
