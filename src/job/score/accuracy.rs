//! The accuracy of the predictions for many records.

use crate::batch::{AnswerOutcome, Measure};

/// How well some predictions did.
///
/// Where a record has several attempts, it adds their mean to each share, and its best attempt
/// decides whether it is counted as solved or as unreadable.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Accuracy {
    /// How many records there were, the skipped ones included.
    pub records: u64,
    /// How many have a prediction that completes their puzzle by the rules.
    pub solved: u64,
    /// How many have no prediction that is a grid. All their cells count as wrong.
    pub unreadable: u64,
    /// How many records are malformed or have no solution. They are left out of every share.
    pub skipped: u64,
    /// How many predictions were scored. Those for skipped records do not count.
    pub attempts: u64,
    cells: u64,
    blanks: u64,
    puzzles_right: SumOfMeans,
    cells_right: SumOfMeans,
    blanks_right: SumOfMeans,
}

impl Accuracy {
    /// The share of puzzles that were solved, from 0 to 1. Like every share, it is `None` if no
    /// record could be scored.
    pub fn of_puzzles(&self) -> Option<f64> {
        share(self.puzzles_right.get(), self.records - self.skipped)
    }

    /// The share of puzzles that at least one attempt solved.
    pub fn any_solved(&self) -> Option<f64> {
        share(self.solved as f64, self.records - self.skipped)
    }

    /// The share of all cells that are right, the givens included.
    pub fn of_cells(&self) -> Option<f64> {
        share(self.cells_right.get(), self.cells)
    }

    /// The share of all the blanks that are filled correctly.
    pub fn of_blanks(&self) -> Option<f64> {
        share(self.blanks_right.get(), self.blanks)
    }

    /// Counts one record.
    #[inline]
    pub(crate) fn count(&mut self, measure: &Measure) {
        let has = |outcome| u64::from(measure.best.outcome == outcome);
        self.records += 1;
        self.solved += has(AnswerOutcome::Solved);
        self.unreadable += has(AnswerOutcome::Unreadable);
        self.skipped += has(AnswerOutcome::Skipped);
        self.attempts += measure.attempts;
        self.cells += u64::from(measure.cells);
        self.blanks += u64::from(measure.blanks);
        self.puzzles_right.add(measure.solved, measure.attempts);
        self.cells_right.add(measure.cells_right, measure.attempts);
        self.blanks_right.add(measure.blanks_right, measure.attempts);
    }
}

fn share(part: f64, whole: u64) -> Option<f64> {
    (whole > 0).then(|| part / whole as f64)
}

/// A sum in fixed point, which does not depend on the order of its terms.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct SumOfMeans(u128);

impl SumOfMeans {
    /// It is a multiple of every number up to 32, and of the usual larger numbers of attempts, so
    /// that their means are exact.
    const ONE: u128 = 144_403_552_893_600 * 32 * 5;

    #[inline(always)]
    fn add(&mut self, sum: u64, terms: u64) {
        let scaled = u128::from(sum) * Self::ONE;
        self.0 += if terms > 1 { scaled / u128::from(terms) } else { scaled };
    }

    fn get(self) -> f64 {
        (self.0 / Self::ONE) as f64 + (self.0 % Self::ONE) as f64 / Self::ONE as f64
    }
}
