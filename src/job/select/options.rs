//! Which records `select` keeps, and the groups from which it samples.

use std::borrow::Cow;

use super::ClueRange;
use crate::batch::Batch;
use crate::grids::clues_in;
use crate::rating::{Demand, Grade};
use crate::symmetry::ClueSymmetry;

/// Which records to keep. Start from the default, which keeps all but the malformed, and set the
/// fields you need.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SelectOptions {
    /// Keep only puzzles whose number of clues is in this range.
    pub clues: Option<ClueRange>,
    /// Keep only puzzles whose pattern of clues has this symmetry.
    pub symmetry: Option<ClueSymmetry>,
    /// Keep only puzzles whose rating and steps meet this.
    pub rating: Demand,
    /// Keep a uniform sample of this many matching records. If fewer match, all are kept, with a
    /// warning.
    pub count: Option<u64>,
    /// The same seed and input give the same sample.
    pub seed: u64,
    /// Take `count` records for each value of the column with this name or number. In an input
    /// without such a column, `grade` and `clues` stand for those of the puzzle. A warning names the
    /// values with fewer matching records, also those with none.
    pub by: Option<String>,
}

impl SelectOptions {
    pub(super) fn is_by(&self, name: &str) -> bool {
        self.by.as_deref().is_some_and(|by| by.trim() == name)
    }

    /// The group of a record, unless that is its grade.
    pub(super) fn group<'b>(&self, batch: &'b Batch, record: usize) -> Cow<'b, str> {
        match (&batch.keys, &self.by) {
            (Some(keys), _) => keys[record].as_str().into(),
            (None, Some(_)) => clues_in(&batch.puzzles()[record]).to_string().into(),
            (None, None) => "".into(),
        }
    }

    /// The groups that the sample must fill, as far as a batch shows them, even if no record in them
    /// matches: the values of the column, or else the grades or numbers of clues that were asked for.
    pub(super) fn expected_groups<'b>(&self, batch: &'b Batch) -> Vec<Cow<'b, str>> {
        match &batch.keys {
            Some(keys) => {
                let keys =
                    keys.iter().enumerate().filter(|&(record, _)| batch.error(record).is_none());
                keys.filter(|(_, key)| !self.excludes(key)).map(|(_, key)| key.into()).collect()
            }
            // An empty input has no columns, but the other inputs may have this one.
            None if batch.len() == 0 => Vec::new(),
            None if self.is_by("grade") => {
                self.rating.grades().map(|grade| grade.name().into()).collect()
            }
            None if self.is_by("clues") => {
                let counts = self.clues.and_then(ClueRange::closed).into_iter().flatten();
                let counts = counts.take_while(|&clues| clues <= batch.shape().cells());
                counts.map(|clues| clues.to_string().into()).collect()
            }
            None => Vec::new(),
        }
    }

    /// Whether a value of a column `grade` or `clues` is one that the filters were asked to drop.
    fn excludes(&self, value: &str) -> bool {
        if self.is_by("grade") {
            let is_named = |grade: Grade| grade.name() == value;
            return Grade::ALL.iter().copied().any(is_named) && !self.rating.grades().any(is_named);
        }
        let range = self.clues.filter(|_| self.is_by("clues"));
        range.is_some_and(|range| value.parse().is_ok_and(|clues| !range.contains(clues)))
    }

    /// A test of whether a record of the batch is a grid with the wanted number and pattern of clues.
    pub(super) fn test_of_clues<'b>(&self, batch: &'b Batch) -> impl Fn(usize) -> bool + use<'b> {
        let Self { clues, symmetry, .. } = *self;
        let orbits = symmetry.map_or(Vec::new(), |_| ClueSymmetry::orbits(symmetry, batch.shape()));
        move |record| {
            let Ok(cells) = batch.cells(record) else { return false };
            let is_symmetric = |orbit: &Vec<usize>| {
                orbit.iter().all(|&cell| (cells[cell] == 0) == (cells[orbit[0]] == 0))
            };
            clues.is_none_or(|range| range.contains(clues_in(cells)))
                && orbits.iter().all(is_symmetric)
        }
    }
}
