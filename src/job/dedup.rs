//! `dedup`: the first record of each puzzle.
//!
//! Any thread works out the keys of a batch. The calling thread then keeps the records whose keys
//! it has not met.

use std::sync::{Arc, Mutex, PoisonError};

use hashbrown::DefaultHashBuilder;

use super::seen::{Key, Seen};
use super::{Counts, Findings, Job};
use crate::batch::{Batch, Rows, Table};
use crate::cancel::Cancel;
use crate::error::Error;
use crate::rules::Rules;
use crate::symmetry::{Minlex, representative_under};

/// Its forks share what they have met, also from one run to the next.
#[derive(Default)]
pub struct DedupJob {
    pub has_report: bool,
    /// Absent where grids are compared as they are.
    minlex: Option<Minlex>,
    rules: Rules,
    hasher: DefaultHashBuilder,
    seen: Arc<Mutex<Seen>>,
    /// A malformed record has no key, and is kept.
    keys: Vec<Option<Key>>,
    rows: Rows,
    duplicates: u64,
}

impl DedupJob {
    pub const REPORT_HEADER: &str = "file,line,record,twin_file,twin_line\n";

    pub fn new(rules: Rules, exact: bool) -> Self {
        Self { minlex: (!exact).then(Minlex::default), rules, ..Self::default() }
    }
}

impl Job for DedupJob {
    fn fork(&self, _: &Cancel) -> Box<dyn Job> {
        Box::new(Self {
            has_report: self.has_report,
            hasher: self.hasher.clone(),
            seen: Arc::clone(&self.seen),
            ..Self::new(self.rules, self.minlex.is_none())
        })
    }

    fn work(&mut self, batch: &Batch, _: &mut Findings) -> bool {
        self.keys.clear();
        self.keys.extend((0..batch.len()).map(|record| {
            let puzzle = batch.puzzle(record).ok()?;
            let grid = self
                .minlex
                .as_mut()
                .map_or(*puzzle, |minlex| representative_under(self.rules, puzzle, minlex));
            Some(Key::new(&grid, &self.hasher))
        }));
        true
    }

    fn tables(&self) -> Vec<Table<'_>> {
        vec![Table::of(&self.rows)]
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
        let mut seen = self.seen.lock().unwrap_or_else(PoisonError::into_inner);
        seen.enter_file(name);
        self.rows.clear();
        for (record, key) in self.keys.iter().enumerate() {
            let verdict = findings.judge_form(batch, record);
            let line = lines_before + u64::from(batch.placement(record).line) + 1;
            match key.as_ref().map_or(Ok(None), |key| seen.insert(key, line))? {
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
