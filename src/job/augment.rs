//! `augment`: random symmetries of each record.

use super::{Counts, Findings, Job};
use crate::batch::{Batch, Rows, Table};
use crate::cancel::Cancel;
use crate::error::Error;
use crate::grids::Grids;
use crate::random::Random;
use crate::rules::Rules;
use crate::symmetry::{Symmetries, Symmetry, Transform};
use crate::verdict::Verdict;

/// Which symmetries to make. Start from the default and set the fields you need. They keep the rules
/// of the [`Settings`](crate::Settings).
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct AugmentOptions {
    /// How many to make of each record. The default is 1, and 0 is an error.
    pub copies: u64,
    /// The same seed and input give the same copies.
    pub seed: u64,
    /// Whether each record itself comes before its copies.
    pub keep_original: bool,
}

impl Default for AugmentOptions {
    fn default() -> Self {
        Self { copies: 1, seed: 0, keep_original: false }
    }
}

#[derive(Default)]
pub struct AugmentJob {
    options: AugmentOptions,
    rules: Rules,
    /// The record that it has come to.
    record: usize,
    /// If that record is begun: the stream of its symmetries, and how many are still to be drawn.
    begun: Option<(Random, u64)>,
    rows: Rows,
    puzzles: Grids,
    symmetries: Symmetries,
}

impl AugmentJob {
    pub fn new(rules: Rules, options: AugmentOptions) -> Result<Self, Error> {
        if options.copies == 0 {
            return Err(Error::usage("--copies must be at least 1"));
        }
        Ok(Self { options, rules, ..Self::default() })
    }

    #[inline(always)]
    fn push(&mut self, batch: &Batch, verdict: Verdict, symmetry: Transform) {
        self.rows.push(self.record, verdict);
        self.puzzles.classic_mut().push(symmetry.apply(&batch.grids()[self.record]));
        self.symmetries.push(Symmetry::Classic(&symmetry));
    }
}

impl Job for AugmentJob {
    fn fork(&self, _: &Cancel) -> Box<dyn Job> {
        Box::new(Self { options: self.options, rules: self.rules, ..Self::default() })
    }

    /// A malformed record gets one row.
    fn work(&mut self, batch: &Batch, findings: &mut Findings) -> bool {
        /// So many rows are made at a time that they stay in cache until they are written.
        const ROWS: usize = 1024;
        self.rows.clear();
        self.puzzles.reset(batch.shape());
        self.symmetries.clear();
        let AugmentOptions { copies, seed, keep_original } = self.options;
        while self.record < batch.len() {
            let (mut random, mut left) = self.begun.take().unwrap_or_else(|| {
                let verdict = findings.judge_form(batch, self.record);
                if keep_original || verdict != Verdict::Ok {
                    self.push(batch, verdict, Transform::IDENTITY);
                }
                let random = Random::new(&[seed, batch.input, batch.position(self.record)]);
                (random, if verdict == Verdict::Ok { copies } else { 0 })
            });
            while left > 0 {
                if self.rows.len() >= ROWS {
                    self.begun = Some((random, left));
                    return false;
                }
                self.push(batch, Verdict::Ok, Transform::random_under(self.rules, &mut random));
                left -= 1;
            }
            self.record += 1;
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
