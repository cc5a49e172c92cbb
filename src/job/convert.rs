//! `convert`: the same puzzles, or their minlex forms.

use super::{Counts, Findings, Job};
use crate::batch::{Batch, Rows, Table};
use crate::cancel::Cancel;
use crate::grid::Grid;
use crate::grids::Grids;
use crate::symmetry::{Minlex, Symmetries, Symmetry};

#[derive(Default)]
pub struct ConvertJob {
    /// Absent where the puzzles stay as they are.
    minlex: Option<Minlex>,
    rows: Rows,
    puzzles: Grids,
    symmetries: Symmetries,
}

impl ConvertJob {
    pub fn new(canonical: bool) -> Self {
        Self { minlex: canonical.then(Minlex::default), ..Self::default() }
    }
}

impl Job for ConvertJob {
    fn fork(&self, _: &Cancel) -> Box<dyn Job> {
        Box::new(Self::new(self.minlex.is_some()))
    }

    fn work(&mut self, batch: &Batch, findings: &mut Findings) -> bool {
        self.rows.clear();
        self.puzzles.reset(batch.shape());
        self.symmetries.clear();
        for record in 0..batch.len() {
            self.rows.push(record, findings.judge_form(batch, record));
            if let Some(minlex) = &mut self.minlex {
                let puzzle = batch.puzzle(record).unwrap_or(&Grid::EMPTY);
                let symmetry = minlex.transform(puzzle);
                self.puzzles.classic_mut().push(symmetry.apply(puzzle));
                self.symmetries.push(Symmetry::Classic(&symmetry));
            }
        }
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
