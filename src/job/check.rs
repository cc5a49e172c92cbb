//! `check`: a verdict for every record.

use super::{Counts, Detail, Findings, Job};
use crate::batch::{Batch, Column, Rows, Table};
use crate::cancel::Cancel;
use crate::grid::Grid;
use crate::solver::{MinimalityTest, Outcome, Solver};
use crate::verdict::Verdict;

/// Its three tables are every record with its verdict, the good records, and the bad ones.
pub struct CheckJob {
    solver: Solver,
    minimality: Option<MinimalityTest>,
    has_report: bool,
    outcomes: Vec<Outcome>,
    all: Rows,
    good: Rows,
    bad: Rows,
    clues: Vec<Option<u64>>,
    solutions_checked: u64,
    solutions_valid: u64,
    guesses: u64,
}

impl CheckJob {
    pub const REPORT_HEADER: &str = "file,line,record,verdict,detail\n";

    pub fn new(solver: Solver, minimal: bool, has_report: bool) -> Self {
        Self {
            solver,
            minimality: minimal.then(MinimalityTest::default),
            has_report,
            outcomes: Vec::new(),
            all: Rows::default(),
            good: Rows::default(),
            bad: Rows::default(),
            clues: Vec::new(),
            solutions_checked: 0,
            solutions_valid: 0,
            guesses: 0,
        }
    }

    /// The first thing that is wrong with a grid, in the order of the verdicts.
    #[inline(always)]
    fn examine(&mut self, batch: &Batch, record: usize, puzzle: &Grid) -> Option<Detail> {
        let outcome = &self.outcomes[record];
        let rules = self.solver.settings().rules;
        let stored = batch.stored_grid(record);
        let wrong = stored.and_then(|stored| Detail::of_stored(&stored, puzzle, rules));
        self.solutions_valid += u64::from(stored.is_some() && wrong.is_none());
        self.guesses += outcome.guesses();
        match outcome.verdict(puzzle, rules) {
            Verdict::Ok => wrong
                .or_else(|| self.minimality.as_ref()?.spare_clue(record).map(Detail::SpareClue)),
            Verdict::Multiple => wrong.or(Some(Detail::Multiple)),
            verdict => Detail::of_search(verdict, puzzle, rules),
        }
    }
}

impl Job for CheckJob {
    fn fork(&self, cancel: &Cancel) -> Box<dyn Job> {
        Box::new(Self::new(self.solver.fork(cancel), self.minimality.is_some(), self.has_report))
    }

    fn work(&mut self, batch: &Batch, findings: &mut Findings) -> bool {
        [&mut self.all, &mut self.good, &mut self.bad].into_iter().for_each(Rows::clear);
        self.clues.clear();
        (self.solutions_checked, self.solutions_valid, self.guesses) = (0, 0, 0);
        let outcomes = self.solver.count_into(batch.grids(), 2, &mut self.outcomes);
        if let Some(minimality) = &mut self.minimality {
            minimality.run(&mut self.solver, batch.grids(), outcomes);
        }
        for record in 0..batch.len() {
            let puzzle = batch.puzzle(record);
            let detail = match puzzle {
                Ok(puzzle) => self.examine(batch, record, puzzle),
                Err(error) => Some(Detail::Malformed(error)),
            };
            let verdict = findings.judge(batch, record, detail);
            self.solutions_checked += u64::from(batch.stored(record).is_some());
            self.clues.push(puzzle.ok().map(|puzzle| puzzle.clues() as u64));
            self.all.push(record, verdict);
            match verdict {
                Verdict::Ok => self.good.push(record, verdict),
                Verdict::Malformed => self.bad.push(record, verdict),
                // A bad puzzle is still written as a puzzle, not as a failure.
                _ => self.bad.push(record, Verdict::Ok),
            }
            if let Some(detail) = detail.filter(|_| self.has_report) {
                findings.add_to_report(batch, record, [verdict.to_string(), detail.to_string()]);
            }
        }
        true
    }

    fn tables(&self) -> Vec<Table<'_>> {
        let annotated = Table::of(&self.all)
            .with("verdict", Column::Verdicts(self.all.verdicts()))
            .with("clues", Column::Numbers(&self.clues));
        vec![annotated, Table::of(&self.good), Table::of(&self.bad)]
    }

    fn counts(&self) -> Counts {
        Counts::testing(&[Verdict::Conflict, Verdict::NoSolution, Verdict::Multiple])
            .testing_if(self.solver.settings().max_guesses.is_some(), Verdict::GaveUp)
            .testing_if(self.solutions_checked > 0, Verdict::WrongSolution)
            .testing_if(self.minimality.is_some(), Verdict::NotMinimal)
            .with("solutions_checked", self.solutions_checked)
            .with("solutions_valid", self.solutions_valid)
            .with("guesses", self.guesses)
            .with_clues(self.clues.iter().flatten().map(|&clues| clues as usize))
    }

    fn needs_stored(&self) -> bool {
        true
    }
}
