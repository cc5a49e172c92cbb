//! `score`: the solution that each prediction is measured against, and the sums of the measures.

use super::{Counts, Detail, Findings, Job, refuse_pencilmarks};
use crate::batch::{Batch, Column, Rows, Table, Value};
use crate::cancel::Cancel;
use crate::error::Error;
use crate::grid::CELLS;
use crate::grids::{Grids, clues_in};
use crate::search::{Goal, Searcher};
use crate::shape::Shape;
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
    cells: u64,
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
        share(self.cells_right, self.cells)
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
        let puzzle = &batch.puzzles()[record];
        self.cells += puzzle.len() as u64;
        self.blanks += (puzzle.len() - clues_in(puzzle)) as u64;
        let Some(said) = prediction(batch, record) else {
            self.unreadable += 1;
            return;
        };
        // A known length lets the loop run on vectors.
        let [cells_right, blanks_right] = match puzzle.len() {
            CELLS => count_right(&puzzle[..CELLS], &solution[..CELLS], &said[..CELLS]),
            _ => count_right(puzzle, solution, said),
        };
        self.solved += u64::from(usize::from(cells_right) == puzzle.len());
        self.cells_right += u64::from(cells_right);
        self.blanks_right += u64::from(blanks_right);
    }
}

/// How many of all cells are right, and how many of the blanks.
#[inline(always)]
fn count_right(puzzle: &[u8], solution: &[u8], said: &[u8]) -> [u16; 2] {
    let (mut cells, mut blanks) = (0, 0);
    for ((&given, right), said) in puzzle.iter().zip(solution).zip(said) {
        cells += u16::from(said == right);
        blanks += u16::from((said == right) & (given == 0));
    }
    [cells, blanks]
}

fn share(part: u64, whole: u64) -> Option<f64> {
    (whole > 0).then(|| part as f64 / whole as f64)
}

#[inline(always)]
fn prediction(batch: &Batch, record: usize) -> Option<&[u8]> {
    batch.stored(record)?.ok()
}

/// The predictions are the stored solutions of its batches. One that is valid is its own measure,
/// and any other is measured against the smallest solution.
pub struct ScoreJob {
    searcher: Searcher,
    /// The puzzles whose predictions are not valid.
    unsolved: Grids,
    rows: Rows,
    solutions: Grids,
}

impl ScoreJob {
    pub fn new(searcher: Searcher) -> Self {
        Self {
            searcher,
            unsolved: Grids::default(),
            rows: Rows::default(),
            solutions: Grids::default(),
        }
    }
}

impl Job for ScoreJob {
    fn fork(&self, cancel: &Cancel) -> Box<dyn Job> {
        Box::new(Self::new(self.searcher.fork(cancel)))
    }

    fn work(&mut self, batch: &Batch, findings: &mut Findings) -> bool {
        let game = self.searcher.game(batch.shape());
        self.unsolved.reset(game.shape);
        self.rows.clear();
        self.solutions.reset(game.shape);
        for (record, puzzle) in batch.puzzles().iter().enumerate() {
            if let Some(valid) = prediction(batch, record).filter(|said| game.accepts(puzzle, said))
            {
                self.solutions.push(valid);
            } else {
                self.unsolved.push(puzzle);
                self.solutions.push_blank();
            }
        }
        self.searcher.solve(self.unsolved.as_slice().into(), Goal::Smallest);
        let mut searched = 0;
        for record in 0..batch.len() {
            let (solution, mut detail) = (self.solutions.cells_mut(record), None);
            if solution[0] == 0 {
                let found = self.searcher.found(searched);
                found.solution.inspect(|smallest| solution.copy_from_slice(smallest));
                detail = Detail::of_found(batch, record, found, game);
                searched += 1;
            }
            self.rows.push(record, findings.judge(batch, record, detail));
        }
        true
    }

    fn tables(&self) -> Vec<Table<'_>> {
        vec![Table::of(&self.rows).with_answer("solution", Column::Grids(&self.solutions))]
    }

    fn admit(&self, shape: Shape, has_pencilmarks: bool) -> Result<(), Error> {
        refuse_pencilmarks("score", has_pencilmarks)?;
        self.searcher.game(shape).check()
    }

    fn counts(&self) -> Counts {
        Counts::testing(&[Verdict::Conflict, Verdict::NoSolution])
            .testing_if(self.searcher.settings().max_guesses.is_some(), Verdict::GaveUp)
    }

    fn needs_stored(&self) -> bool {
        true
    }
}
