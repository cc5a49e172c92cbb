//! The exact set of grids that `dedup` has met, in about 70 bytes for each.

use std::hash::BuildHasher;

use hashbrown::hash_table::Entry;
use hashbrown::{DefaultHashBuilder, HashTable};

use crate::error::Error;
use crate::grid::{CELLS, Grid};

/// A whole grid at two cells to the byte.
type Packed = [u8; CELLS.div_ceil(2)];

/// A grid made ready for the set, which any thread can do.
#[derive(Clone, Copy)]
pub struct Key {
    packed: Packed,
    hash: u32,
}

impl Key {
    /// All the keys of one set must come from one hasher.
    pub fn new(grid: &Grid, hasher: &DefaultHashBuilder) -> Self {
        let mut packed = [grid.values()[CELLS - 1]; CELLS.div_ceil(2)];
        for (byte, [high, low]) in packed.iter_mut().zip(grid.values().as_chunks().0) {
            *byte = high << 4 | low;
        }
        Self { packed, hash: (hasher.hash_one(packed) >> 32) as u32 }
    }
}

/// An origin has a line number in its low bits, and a file's index above them.
const LINE_BITS: u32 = 44;

/// Grids, each with the file and line where it was first met.
#[derive(Default)]
pub struct Seen {
    /// Hashes and indices. Keeping the hash spares a cache miss for each grid when the table grows.
    table: HashTable<(u32, u32)>,
    grids: Vec<Packed>,
    origins: Vec<u64>,
    files: Vec<String>,
}

impl Seen {
    /// Says which file the next grids are from.
    pub fn enter_file(&mut self, name: &str) {
        if self.files.last().is_none_or(|file| file != name) {
            self.files.push(name.to_owned());
        }
    }

    /// Adds the grid on a line, or returns the file and line of the equal one that is there already.
    pub fn insert(&mut self, key: &Key, line: u64) -> Result<Option<(&str, u64)>, Error> {
        // The table reads both ends of a hash.
        let widen = |hash: u32| u64::from(hash) << 32 | u64::from(hash);
        let equal = |&(hash, index): &(u32, u32)| {
            hash == key.hash && self.grids[index as usize] == key.packed
        };
        match self.table.entry(widen(key.hash), equal, |&(hash, _)| widen(hash)) {
            Entry::Occupied(twin) => {
                let origin = self.origins[twin.get().1 as usize];
                Ok(Some((&self.files[(origin >> LINE_BITS) as usize], origin % (1 << LINE_BITS))))
            }
            Entry::Vacant(place) => {
                let index = u32::try_from(self.grids.len()).map_err(|_| {
                    Error::usage("dedup holds at most 4,294,967,296 different puzzles")
                })?;
                place.insert((key.hash, index));
                self.grids.push(key.packed);
                self.origins.push((self.files.len() as u64 - 1) << LINE_BITS | line);
                Ok(None)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_hashes_drop_nothing() {
        let hasher = DefaultHashBuilder::default();
        let mut seen = Seen::default();
        let key = |cell: usize| Key {
            hash: 7,
            ..Key::new(
                &Grid::from_values(std::array::from_fn(|at| u8::from(at == cell))).unwrap(),
                &hasher,
            )
        };
        seen.enter_file("file");
        for cell in 0..=CELLS {
            assert_eq!(seen.insert(&key(cell), cell as u64).unwrap(), None);
        }
        assert_eq!(seen.insert(&key(80), 999).unwrap(), Some(("file", 80)));
    }
}
