//! `solve`: one solution of each puzzle, or all of them.

use super::{Counts, Detail, Findings, Job};
use crate::batch::{Batch, Column, Rows, Table};
use crate::cancel::Cancel;
use crate::grid::Grid;
use crate::grids::Grids;
use crate::solver::{Enumerator, Event, Outcome, Settings, Solver, room};
use crate::verdict::Verdict;

/// Which solutions of a puzzle are wanted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// One, with no proof that it is the only one.
    #[default]
    Any,
    /// The only one. A puzzle with several fails.
    Unique,
    /// The lexicographically smallest.
    Smallest,
    /// Every one, in ascending order.
    All {
        /// The most for one puzzle, or 0 for no limit.
        limit: u64,
        /// Whether those within the limit must be the smallest.
        smallest: bool,
    },
}

pub struct SolveJob {
    goal: Goal,
    solver: Solver,
    outcomes: Vec<Outcome>,
    /// For [`Goal::All`]: the enumeration, and the record that it has come to.
    enumeration: Option<(Enumerator, usize)>,
    rows: Rows,
    solutions: Grids,
    guesses: u64,
    at_limit: u64,
}

impl SolveJob {
    pub fn new(solver: Solver, goal: Goal) -> Self {
        Self {
            goal,
            solver,
            outcomes: Vec::new(),
            enumeration: None,
            rows: Rows::default(),
            solutions: Grids::default(),
            guesses: 0,
            at_limit: 0,
        }
    }

    /// Gives each record a row with what its search found.
    fn take_outcomes(&mut self, batch: &Batch, findings: &mut Findings) {
        let outcomes = &self.outcomes[..batch.len()];
        let rules = self.solver.settings().rules;
        self.solutions
            .classic_mut()
            .extend(outcomes.iter().map(|outcome| *outcome.solution().unwrap_or(&Grid::EMPTY)));
        self.guesses = outcomes.iter().map(Outcome::guesses).sum();
        // Mostly every record is good. A malformed one has no solution.
        if outcomes.iter().all(|outcome| outcome.solutions() == 1 && !outcome.gave_up()) {
            self.rows.push_all_good(batch.len());
            return findings.counts.count_good(batch.len());
        }
        for (record, outcome) in outcomes.iter().enumerate() {
            let detail = Detail::of_outcome(batch.puzzle(record), outcome, rules);
            self.rows.push(record, findings.judge(batch, record, detail));
        }
    }

    /// Gives each solution a row, as far as a table has room. Returns whether the batch is done.
    fn enumerate(
        &mut self,
        batch: &Batch,
        findings: &mut Findings,
        limit: u64,
        smallest: bool,
    ) -> bool {
        let (enumerator, record) = self.enumeration.get_or_insert_with(|| {
            let mut enumerator = Enumerator::new(limit, smallest);
            enumerator.start(&mut self.solver, batch.grids());
            (enumerator, 0)
        });
        while self.rows.len() < Batch::CAPACITY {
            let (verdict, solution) = match enumerator.next(&mut self.solver, batch.grids()) {
                Some(Event::Solution(solution)) => (Verdict::Ok, solution),
                Some(Event::Finished { verdict, at_limit }) => {
                    let detail = match batch.puzzle(*record) {
                        Err(error) => Some(Detail::Malformed(error)),
                        Ok(_) if at_limit => Some(Detail::AtLimit(limit)),
                        Ok(puzzle) => {
                            Detail::of_search(verdict, puzzle, self.solver.settings().rules)
                        }
                    };
                    self.at_limit += u64::from(at_limit);
                    match findings.judge(batch, *record, detail) {
                        Verdict::Ok => {
                            *record += 1;
                            continue;
                        }
                        failure => (failure, Grid::EMPTY),
                    }
                }
                None => {
                    self.enumeration = None;
                    return true;
                }
            };
            self.rows.push(*record, verdict);
            self.solutions.push(solution.values());
            *record += usize::from(verdict != Verdict::Ok);
        }
        false
    }
}

impl Job for SolveJob {
    fn fork(&self, cancel: &Cancel) -> Box<dyn Job> {
        Box::new(Self::new(self.solver.fork(cancel), self.goal))
    }

    fn work(&mut self, batch: &Batch, findings: &mut Findings) -> bool {
        self.rows.clear();
        self.solutions.reset(batch.shape());
        (self.guesses, self.at_limit) = (0, 0);
        let outcomes = room(&mut self.outcomes, batch.len());
        match self.goal {
            Goal::Any => self.solver.count(batch.grids(), 1, outcomes),
            Goal::Unique => self.solver.count(batch.grids(), 2, outcomes),
            Goal::Smallest => self.solver.smallest(batch.grids(), outcomes),
            Goal::All { limit, smallest } => {
                return self.enumerate(batch, findings, limit, smallest);
            }
        }
        self.take_outcomes(batch, findings);
        true
    }

    fn tables(&self) -> Vec<Table<'_>> {
        vec![
            Table::of(&self.rows)
                .with_answer("solution", Column::Grids(&self.solutions))
                .with_status(),
        ]
    }

    fn counts(&self) -> Counts {
        let Settings { max_guesses, .. } = self.solver.settings();
        let counts = Counts::testing(&[Verdict::Conflict, Verdict::NoSolution])
            .testing_if(max_guesses.is_some(), Verdict::GaveUp)
            .testing_if(self.goal == Goal::Unique, Verdict::Multiple);
        match self.goal {
            Goal::All { .. } => counts.with("at_limit", self.at_limit),
            _ => counts.with("guesses", self.guesses),
        }
    }
}
