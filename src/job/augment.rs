//! `augment`: random symmetries of each record.

use super::{Counts, Findings, Job};
use crate::batch::{Batch, Rows, Table};
use crate::cancel::Cancel;
use crate::error::Error;
use crate::grid::Grid;
use crate::random::Random;
use crate::symmetry::Transform;
use crate::verdict::Verdict;

/// Which symmetries to make. Start from the default and set the fields you need.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct AugmentOptions {
    /// How many to make of each record. The default is 1, and 0 is an error.
    pub copies: u64,
    /// The same seed and input give the same copies.
    pub seed: u64,
}

impl Default for AugmentOptions {
    fn default() -> Self {
        Self { copies: 1, seed: 0 }
    }
}

#[derive(Default)]
pub struct AugmentJob {
    options: AugmentOptions,
    /// The record that it has come to, and how many copies of that are made.
    record: usize,
    copies: u64,
    rows: Rows,
    puzzles: Vec<Grid>,
    symmetries: Vec<Transform>,
}

impl AugmentJob {
    pub fn new(options: AugmentOptions) -> Result<Self, Error> {
        if options.copies == 0 {
            return Err(Error::usage("--copies must be at least 1"));
        }
        Ok(Self { options, ..Self::default() })
    }
}

impl Job for AugmentJob {
    fn fork(&self, _: &Cancel) -> Box<dyn Job> {
        Box::new(Self { options: self.options, ..Self::default() })
    }

    /// A malformed record gets one row.
    fn work(&mut self, batch: &Batch, findings: &mut Findings) -> bool {
        /// So many rows are made at a time that they stay in cache until they are written.
        const ROWS: usize = 1024;
        self.rows.clear();
        self.puzzles.clear();
        self.symmetries.clear();
        while self.record < batch.len() {
            if self.rows.len() == ROWS {
                return false;
            }
            let name = [self.options.seed, batch.input, batch.position(self.record), self.copies];
            let symmetry = Transform::random(&mut Random::new(&name));
            let verdict = batch.puzzle(self.record).map_or(Verdict::Malformed, |_| Verdict::Ok);
            self.rows.push(self.record, verdict);
            self.puzzles.push(symmetry.apply(&batch.grids()[self.record]));
            self.symmetries.push(symmetry);
            self.copies += 1;
            if self.copies == self.options.copies || verdict != Verdict::Ok {
                findings.judge_form(batch, self.record);
                self.record += 1;
                self.copies = 0;
            }
        }
        self.record = 0;
        true
    }

    fn tables(&self) -> Vec<Table<'_>> {
        vec![Table {
            puzzles: &self.puzzles,
            symmetries: &self.symmetries,
            ..Table::of(&self.rows)
        }]
    }

    fn counts(&self) -> Counts {
        Counts::testing(&[])
    }
}
