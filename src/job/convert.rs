//! `convert`: the same puzzles, or their minlex forms.

use super::{Counts, Findings, Job, refuse_pencilmarks};
use crate::batch::{Batch, Rows, Table};
use crate::cancel::Cancel;
use crate::error::Error;
use crate::rules::{Game, Rules};
use crate::shape::Shape;
use crate::symmetry::{Canonicalizer, Images};

/// The default leaves the puzzles as they are.
#[derive(Default)]
pub struct ConvertJob {
    /// The rules that a minlex form must keep, if the puzzles are to take that form.
    canonical_under: Option<Rules>,
    canonicalizer: Canonicalizer,
    rows: Rows,
    images: Images,
}

impl ConvertJob {
    /// Gives each puzzle its smallest image under the symmetries that keep these rules.
    pub fn canonical(rules: Rules) -> Self {
        Self { canonical_under: Some(rules), ..Self::default() }
    }
}

impl Job for ConvertJob {
    fn fork(&self, _: &Cancel) -> Box<dyn Job> {
        Box::new(Self { canonical_under: self.canonical_under, ..Self::default() })
    }

    fn work(&mut self, batch: &Batch, findings: &mut Findings) -> bool {
        let shape = batch.shape();
        self.rows.clear();
        self.images.reset(shape);
        for record in 0..batch.len() {
            self.rows.push(record, findings.judge_form(batch, record));
            let Some(rules) = self.canonical_under else { continue };
            match batch.cells(record) {
                Ok(puzzle) => {
                    self.canonicalizer.push_minlex(Game { rules, shape }, puzzle, &mut self.images)
                }
                Err(_) => self.images.push_unchanged(&batch.puzzles()[record]),
            }
        }
        true
    }

    fn tables(&self) -> Vec<Table<'_>> {
        vec![Table::of(&self.rows).showing(&self.images)]
    }

    fn admit(&self, shape: Shape, has_pencilmarks: bool) -> Result<(), Error> {
        refuse_pencilmarks("convert", has_pencilmarks)?;
        self.canonical_under.map_or(Ok(()), |rules| Canonicalizer::admit(Game { rules, shape }))
    }

    fn counts(&self) -> Counts {
        Counts::testing(&[])
    }
}
