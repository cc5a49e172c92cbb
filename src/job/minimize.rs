//! `minimize`: each puzzle without the clues that it does not need.

use super::{Counts, Detail, Findings, Job, refuse_pencilmarks, warn_of_unproved};
use crate::batch::{Batch, Rows, Table};
use crate::cancel::Cancel;
use crate::error::Error;
use crate::grids::{Grids, clues_in};
use crate::search::Searcher;
use crate::shape::Shape;
use crate::verdict::Verdict;

pub struct MinimizeJob {
    seed: u64,
    searcher: Searcher,
    rows: Rows,
    puzzles: Grids,
    removed: u64,
}

impl MinimizeJob {
    pub fn new(searcher: Searcher, seed: u64) -> Self {
        Self { seed, searcher, rows: Rows::default(), puzzles: Grids::default(), removed: 0 }
    }
}

impl Job for MinimizeJob {
    fn fork(&self, cancel: &Cancel) -> Box<dyn Job> {
        Box::new(Self::new(self.searcher.fork(cancel), self.seed))
    }

    fn work(&mut self, batch: &Batch, findings: &mut Findings) -> bool {
        self.rows.clear();
        self.removed = 0;
        let game = self.searcher.game(batch.shape());
        if self.searcher.minimize(batch.puzzles().as_slice(), self.seed, &mut self.puzzles) > 0 {
            warn_of_unproved(self.searcher.removal_effort(), &mut findings.warnings);
        }
        for (record, given) in batch.puzzles().iter().enumerate() {
            let detail = Detail::of_found(batch, record, self.searcher.found(record), game);
            if detail.is_some() {
                self.puzzles.cells_mut(record).copy_from_slice(given);
            }
            self.rows.push(record, findings.judge(batch, record, detail));
            self.removed += (clues_in(given) - clues_in(&self.puzzles[record])) as u64;
        }
        true
    }

    fn tables(&self) -> Vec<Table<'_>> {
        vec![Table { puzzles: &self.puzzles, ..Table::of(&self.rows) }.with_status()]
    }

    fn admit(&self, shape: Shape, has_pencilmarks: bool) -> Result<(), Error> {
        refuse_pencilmarks("minimize", has_pencilmarks)?;
        self.searcher.game(shape).check()
    }

    fn counts(&self) -> Counts {
        let rows = self.puzzles.iter().zip(self.rows.verdicts());
        let minimal = rows.filter(|&(_, &verdict)| verdict == Verdict::Ok);
        Counts::testing(&[Verdict::Conflict, Verdict::NoSolution, Verdict::Multiple])
            .testing_gave_up(&self.searcher)
            .with("clues_removed", self.removed)
            .with_clues(minimal.map(|(puzzle, _)| clues_in(puzzle)))
    }
}
