//! Predictions that are paired with their records by a key.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Mutex;

use indexmap::IndexMap;

use crate::batch::Batch;
use crate::error::{Error, printable};
use crate::threads::lock;

/// All predictions of a run, by their keys.
pub struct Attempts {
    /// The name of the column that holds the keys.
    pub column: String,
    by_key: IndexMap<String, Keyed>,
    /// The cells of all their grids.
    cells: Vec<u8>,
    /// The keys of the records so far.
    claimed: Mutex<HashSet<String>>,
}

struct Keyed {
    /// The file and line of the first attempt.
    place: String,
    /// Where the cells of each attempt's grid are, if it has one.
    grids: Vec<Option<Range<usize>>>,
}

impl Attempts {
    pub fn new(column: &str) -> Self {
        let (by_key, claimed) = Default::default();
        Self { column: column.into(), by_key, cells: Vec::new(), claimed }
    }

    pub fn add(&mut self, key: String, grid: Option<&[u8]>, place: impl FnOnce() -> String) {
        let keyed =
            self.by_key.entry(key).or_insert_with(|| Keyed { place: place(), grids: Vec::new() });
        keyed.grids.push(grid.map(|cells| self.cells.len()..self.cells.len() + cells.len()));
        self.cells.extend_from_slice(grid.unwrap_or_default());
    }

    /// The attempts that have a key. `None` stands for one that is no grid.
    pub fn of(&self, key: &str) -> impl Iterator<Item = Option<&[u8]>> {
        let places = self.by_key.get(key).map_or(&[][..], |keyed| &keyed.grids);
        places.iter().map(|place| place.clone().map(|place| &self.cells[place]))
    }

    /// Records the keys of a batch, and fails at one that an earlier record has. Empty keys may
    /// repeat. A malformed record never fails, since its key field may hold anything.
    pub fn claim(&self, batch: &Batch, name: &str, lines_before: u64) -> Result<(), Error> {
        let mut claimed = lock(&self.claimed);
        for (record, key) in batch.keys.iter().flatten().enumerate() {
            if !key.is_empty() && !claimed.insert(key.clone()) && batch.error(record).is_none() {
                let line = lines_before + u64::from(batch.placement(record).line) + 1;
                let reason =
                    format!("an earlier record also has the key \"{key}\"; keys must be unique");
                return Err(Error::format(format_args!("{name}:{line}"), printable(&reason)));
            }
        }
        Ok(())
    }

    /// Fails if no record has the key of some attempt.
    pub fn expect_all_claimed(&self) -> Result<(), Error> {
        let claimed = lock(&self.claimed);
        let mut strays = self.by_key.iter().filter(|(key, _)| !claimed.contains(*key));
        let Some((key, Keyed { place, .. })) = strays.next() else { return Ok(()) };
        let fault = match key.as_str() {
            "" => format!("this prediction has no key in \"{}\"", self.column),
            _ => format!("no record has the key \"{key}\" in \"{}\"", self.column),
        };
        let reason = match strays.count() {
            0 => fault,
            more => format!(
                "{fault}; {} of the predictions' {} keys match no record",
                more + 1,
                self.by_key.len()
            ),
        };
        Err(Error::format(place, printable(&reason)))
    }
}
