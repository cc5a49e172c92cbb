//! `score`: the solution that each prediction is measured against, and the sums of the measures.

use super::{Counts, Detail, Findings, Job};
use crate::batch::{Batch, Column, Rows, Table, Value};
use crate::cancel::Cancel;
use crate::grid::{CELLS, Grid};
use crate::grids::Grids;
use crate::solver::{Outcome, Solver, room};
use crate::verdict::Verdict;

/// How well some predictions did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Accuracy {
    /// How many records there were, the skipped ones included.
    pub records: u64,
    /// How many predictions complete their puzzle by the rules.
    pub solved: u64,
    /// How many are no grid. They have no cell right.
    pub unreadable: u64,
    /// How many records are malformed or have no solution. They are in no share.
    pub skipped: u64,
    cells_right: u64,
    blanks: u64,
    blanks_right: u64,
}

impl Accuracy {
    /// The share of puzzles that were solved, from 0 to 1. A share of nothing is `None`.
    pub fn of_puzzles(&self) -> Option<f64> {
        share(self.solved, self.records - self.skipped)
    }

    /// The share of all cells that are right, the givens included.
    pub fn of_cells(&self) -> Option<f64> {
        share(self.cells_right, (self.records - self.skipped) * CELLS as u64)
    }

    /// The share of all the blanks that are filled rightly.
    pub fn of_blanks(&self) -> Option<f64> {
        share(self.blanks_right, self.blanks)
    }

    /// Counts one row of a [`ScoreJob`].
    pub(crate) fn count(&mut self, batch: &Batch, table: &Table<'_>, row: usize) {
        self.records += 1;
        let Value::Grid(solution) = table.value(0, row) else {
            self.skipped += 1;
            return;
        };
        let record = table.rows.record(row);
        let puzzle = &batch.grids()[record];
        let prediction = prediction(batch, record);
        let cells = puzzle.values().iter().zip(solution);
        let cells = cells.zip(prediction.as_ref().unwrap_or(&Grid::EMPTY).values());
        let (mut cells_right, mut blanks_right) = (0_u8, 0_u8);
        for ((&given, right), said) in cells {
            cells_right += u8::from(said == right);
            blanks_right += u8::from((said == right) & (given == 0));
        }
        self.solved += u64::from(prediction == Some(Grid::of_cells(solution)));
        self.unreadable += u64::from(prediction.is_none());
        self.cells_right += u64::from(cells_right);
        self.blanks += (CELLS - puzzle.clues()) as u64;
        self.blanks_right += u64::from(blanks_right);
    }
}

fn share(part: u64, whole: u64) -> Option<f64> {
    (whole > 0).then(|| part as f64 / whole as f64)
}

fn prediction(batch: &Batch, record: usize) -> Option<Grid> {
    batch.stored_grid(record)?.ok()
}

/// The predictions are the stored solutions of its batches. One that is valid is its own measure,
/// and any other is measured against the smallest solution.
pub struct ScoreJob {
    solver: Solver,
    /// The puzzles whose predictions are not valid, and their outcomes.
    unsolved: Vec<Grid>,
    outcomes: Vec<Outcome>,
    rows: Rows,
    solutions: Grids,
}

impl ScoreJob {
    pub fn new(solver: Solver) -> Self {
        Self {
            solver,
            unsolved: Vec::new(),
            outcomes: Vec::new(),
            rows: Rows::default(),
            solutions: Grids::default(),
        }
    }
}

impl Job for ScoreJob {
    fn fork(&self, cancel: &Cancel) -> Box<dyn Job> {
        Box::new(Self::new(self.solver.fork(cancel)))
    }

    fn work(&mut self, batch: &Batch, findings: &mut Findings) -> bool {
        self.unsolved.clear();
        self.rows.clear();
        self.solutions.reset(batch.shape());
        let rules = self.solver.settings().rules;
        for (record, puzzle) in batch.grids().iter().enumerate() {
            let valid = prediction(batch, record).filter(|said| rules.accepts(puzzle, said));
            self.unsolved.extend(valid.is_none().then_some(puzzle));
            self.solutions.classic_mut().push(valid.unwrap_or(Grid::EMPTY));
        }
        let outcomes = room(&mut self.outcomes, self.unsolved.len());
        self.solver.smallest(&self.unsolved, outcomes);
        let mut outcomes = outcomes.iter();
        for (record, solution) in self.solutions.classic_mut().iter_mut().enumerate() {
            let outcome = (*solution == Grid::EMPTY).then(|| outcomes.next()).flatten();
            let detail = outcome
                .and_then(|outcome| Detail::of_outcome(batch.puzzle(record), outcome, rules));
            *solution = *outcome.and_then(Outcome::solution).unwrap_or(solution);
            self.rows.push(record, findings.judge(batch, record, detail));
        }
        true
    }

    fn tables(&self) -> Vec<Table<'_>> {
        vec![Table::of(&self.rows).with_answer("solution", Column::Grids(&self.solutions))]
    }

    fn counts(&self) -> Counts {
        Counts::testing(&[Verdict::Conflict, Verdict::NoSolution])
            .testing_if(self.solver.settings().max_guesses.is_some(), Verdict::GaveUp)
    }

    fn needs_stored(&self) -> bool {
        true
    }
}
