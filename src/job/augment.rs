//! `augment`: random equivalent copies of each record.

use super::{Counts, Findings, Job, refuse_pencilmarks};
use crate::batch::{Batch, Rows, Table};
use crate::cancel::Cancel;
use crate::error::Error;
use crate::message::Setting;
use crate::random::Random;
use crate::rules::{Game, Rules};
use crate::shape::Shape;
use crate::symmetry::Images;
use crate::verdict::Verdict;

/// Which equivalent copies to make. Start from the default and set the fields you need. The copies
/// obey the same rules as the originals: those of the [`Settings`](crate::Settings).
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct AugmentOptions {
    /// How many copies to make of each record. The default is 1, and 0 is an error.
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
    /// The index of the current record.
    record: usize,
    /// If work paused within that record: its random generator, and how many copies are left.
    begun: Option<(Random, u64)>,
    rows: Rows,
    images: Images,
}

impl AugmentJob {
    pub fn new(rules: Rules, options: AugmentOptions) -> Result<Self, Error> {
        if options.copies == 0 {
            return Err(Error::usage(format!("{} must be at least 1", Setting("copies"))));
        }
        Ok(Self { options, rules, ..Self::default() })
    }
}

impl Job for AugmentJob {
    fn fork(&self, _: &Cancel) -> Box<dyn Job> {
        Box::new(Self { options: self.options, rules: self.rules, ..Self::default() })
    }

    /// A malformed record gets one row.
    fn work(&mut self, batch: &Batch, findings: &mut Findings) -> bool {
        /// How many rows are made at a time: few enough to stay in cache until they are written.
        const ROWS: usize = 1024;
        self.rows.clear();
        self.images.reset(batch.shape());
        let game = Game { rules: self.rules, shape: batch.shape() };
        let AugmentOptions { copies, seed, keep_original } = self.options;
        while self.record < batch.len() {
            let puzzle = &batch.puzzles()[self.record];
            let (mut random, mut left) = self.begun.take().unwrap_or_else(|| {
                let verdict = findings.judge_form(batch, self.record);
                if keep_original || verdict != Verdict::Ok {
                    self.rows.push(self.record, verdict);
                    self.images.push_unchanged(puzzle);
                }
                let random = Random::new(&[seed, batch.input, batch.position(self.record)]);
                (random, if verdict == Verdict::Ok { copies } else { 0 })
            });
            while left > 0 {
                if self.rows.len() >= ROWS {
                    self.begun = Some((random, left));
                    return false;
                }
                self.rows.push(self.record, Verdict::Ok);
                self.images.push_random(game, puzzle, &mut random);
                left -= 1;
            }
            self.record += 1;
        }
        self.record = 0;
        true
    }

    fn tables(&self) -> Vec<Table<'_>> {
        vec![Table::of(&self.rows).showing(&self.images)]
    }

    fn admit(&self, shape: Shape, has_pencilmarks: bool) -> Result<(), Error> {
        refuse_pencilmarks("augment", has_pencilmarks)?;
        Game { rules: self.rules, shape }.check()
    }

    fn counts(&self) -> Counts {
        Counts::testing(&[])
    }
}
