//! `dedup`: the first record of each puzzle.
//!
//! Any thread works out the keys of a batch. The calling thread then keeps the records whose keys
//! it has not seen.

use std::sync::{Arc, Mutex};

use hashbrown::DefaultHashBuilder;

use super::seen::{Keys, Seen};
use super::{Counts, Findings, Job, refuse_pencilmarks};
use crate::batch::{Batch, Rows, Table};
use crate::cancel::Cancel;
use crate::error::Error;
use crate::rules::{Game, Rules};
use crate::shape::Shape;
use crate::symmetry::Canonicalizer;
use crate::threads::lock;
use crate::verdict::Verdict;

/// Its forks share the set of puzzles seen so far. The set outlives a run, which `against` relies on.
#[derive(Default)]
pub struct DedupJob {
    pub has_report: bool,
    /// Absent where grids are compared as they are.
    canonicalizer: Option<Canonicalizer>,
    rules: Rules,
    hasher: DefaultHashBuilder,
    seen: Arc<Mutex<Seen>>,
    /// One for each record. That of a malformed record is not used, since such a record is kept.
    keys: Keys,
    rows: Rows,
    duplicates: u64,
}

impl DedupJob {
    pub const REPORT_HEADER: &str = "file,line,record,twin_file,twin_line\n";

    pub fn new(rules: Rules, exact: bool) -> Self {
        Self { canonicalizer: (!exact).then(Canonicalizer::default), rules, ..Self::default() }
    }
}

impl Job for DedupJob {
    fn fork(&self, _: &Cancel) -> Box<dyn Job> {
        Box::new(Self {
            has_report: self.has_report,
            hasher: self.hasher.clone(),
            seen: Arc::clone(&self.seen),
            ..Self::new(self.rules, self.canonicalizer.is_none())
        })
    }

    fn work(&mut self, batch: &Batch, _: &mut Findings) -> bool {
        self.keys.clear();
        let game = Game { rules: self.rules, shape: batch.shape() };
        for (record, puzzle) in batch.puzzles().iter().enumerate() {
            match self.canonicalizer.as_mut().filter(|_| batch.error(record).is_none()) {
                Some(forms) => self.keys.push(&forms.representative(game, puzzle), &self.hasher),
                None => self.keys.push(puzzle, &self.hasher),
            }
        }
        true
    }

    fn tables(&self) -> Vec<Table<'_>> {
        vec![Table::of(&self.rows)]
    }

    fn admit(&self, shape: Shape, has_pencilmarks: bool) -> Result<(), Error> {
        refuse_pencilmarks("dedup", has_pencilmarks)?;
        let game = Game { rules: self.rules, shape };
        self.canonicalizer.as_ref().map_or(Ok(()), |_| Canonicalizer::admit(game))
    }

    fn counts(&self) -> Counts {
        Counts::testing(&[]).with("duplicates", self.duplicates)
    }

    fn is_ordered(&self) -> bool {
        true
    }

    fn settle(
        &mut self,
        batch: &Batch,
        name: &str,
        lines_before: u64,
        findings: &mut Findings,
    ) -> Result<(), Error> {
        let mut seen = lock(&self.seen);
        if batch.len() > 0 {
            seen.enter_file(name, batch.shape())?;
        }
        self.rows.clear();
        for (record, key) in self.keys.iter().enumerate() {
            let verdict = findings.judge_form(batch, record);
            let line = lines_before + u64::from(batch.placement(record).line) + 1;
            let twin = if verdict == Verdict::Ok { seen.insert(key, line)? } else { None };
            match twin {
                None => self.rows.push(record, verdict),
                Some((file, line)) if self.has_report => {
                    findings.add_to_report(batch, record, [file.to_owned(), line.to_string()]);
                }
                Some(_) => {}
            }
        }
        self.duplicates = (batch.len() - self.rows.len()) as u64;
        Ok(())
    }
}
