//! `split`: each record to one of several parts, the same for all equivalent puzzles.

use super::{Counts, Findings, Job, refuse_pencilmarks};
use crate::batch::{Batch, Rows, Table};
use crate::cancel::Cancel;
use crate::error::Error;
use crate::random::fingerprint;
use crate::rules::{Game, Rules};
use crate::shape::Shape;
use crate::symmetry::Canonicalizer;

/// It has a table for each part.
pub struct SplitJob {
    seed: u64,
    /// For each part, its name in the statistics and the highest hash that it takes.
    parts: Vec<(String, u64)>,
    /// Absent where grids are compared as they are.
    canonicalizer: Option<Canonicalizer>,
    rows: Vec<Rows>,
}

impl SplitJob {
    /// Each part has a name and a share. The shares need not add up to 1.
    pub fn new(parts: &[(String, f64)], seed: u64, exact: bool) -> Result<Self, Error> {
        let total: f64 = parts.iter().map(|(_, share)| share).sum();
        if parts.is_empty() || !total.is_finite() || parts.iter().any(|&(_, share)| share <= 0.0) {
            return Err(Error::usage("split needs parts, each with a share above 0"));
        }
        let mut sum = 0.0;
        // The last sum equals the total, and the conversion stops at the highest hash.
        let parts = parts.iter().map(|(name, share)| {
            sum += share;
            (name.clone(), (sum / total * u64::MAX as f64) as u64)
        });
        Ok(Self::with(parts.collect(), seed, exact))
    }

    fn with(parts: Vec<(String, u64)>, seed: u64, exact: bool) -> Self {
        let rows = parts.iter().map(|_| Rows::default()).collect();
        Self { seed, parts, canonicalizer: (!exact).then(Canonicalizer::default), rows }
    }
}

impl Job for SplitJob {
    fn fork(&self, _: &Cancel) -> Box<dyn Job> {
        Box::new(Self::with(self.parts.clone(), self.seed, self.canonicalizer.is_none()))
    }

    /// A malformed record goes to the first part.
    fn work(&mut self, batch: &Batch, findings: &mut Findings) -> bool {
        self.rows.iter_mut().for_each(Rows::clear);
        for record in 0..batch.len() {
            let hash = batch.cells(record).map_or(0, |puzzle| match &mut self.canonicalizer {
                Some(forms) => {
                    fingerprint(self.seed, &forms.minlex(classic_game(batch.shape()), puzzle))
                }
                None => fingerprint(self.seed, puzzle),
            });
            let part = self.parts.partition_point(|&(_, highest)| highest < hash);
            self.rows[part].push(record, findings.judge_form(batch, record));
        }
        true
    }

    fn tables(&self) -> Vec<Table<'_>> {
        self.rows.iter().map(Table::of).collect()
    }

    fn admit(&self, shape: Shape, has_pencilmarks: bool) -> Result<(), Error> {
        refuse_pencilmarks("split", has_pencilmarks)?;
        self.canonicalizer.as_ref().map_or(Ok(()), |_| Canonicalizer::admit(classic_game(shape)))
    }

    fn counts(&self) -> Counts {
        let sizes = self.parts.iter().zip(&self.rows);
        Counts::testing(&[])
            .with_histogram("parts", sizes.map(|((name, _), rows)| (name, rows.len() as u64)))
    }
}

/// Other rules have only some of the classic symmetries, so the parts serve for all rules.
const fn classic_game(shape: Shape) -> Game {
    Game { rules: Rules::CLASSIC, shape }
}
