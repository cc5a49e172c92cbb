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

/// Makes the keys of one set.
#[derive(Clone, Default)]
pub struct KeyMaker(DefaultHashBuilder);

impl KeyMaker {
    pub fn key(&self, grid: &Grid) -> Key {
        let mut packed = [grid.values()[CELLS - 1]; CELLS.div_ceil(2)];
        for (byte, [high, low]) in packed.iter_mut().zip(grid.values().as_chunks().0) {
            *byte = high << 4 | low;
        }
        Key { packed, hash: (self.0.hash_one(packed) >> 32) as u32 }
    }
}

/// Grids, each with a number that says where it was first met.
#[derive(Default)]
pub struct Seen {
    /// Hashes and indices. Keeping the hash spares a cache miss for each grid when the table grows.
    table: HashTable<(u32, u32)>,
    grids: Vec<Packed>,
    origins: Vec<u64>,
}

impl Seen {
    /// Adds a grid, or returns the origin of the equal one that is there already.
    pub fn insert(&mut self, key: &Key, origin: u64) -> Result<Option<u64>, Error> {
        // The table reads both ends of a hash.
        let widen = |hash: u32| u64::from(hash) << 32 | u64::from(hash);
        let equal = |&(hash, index): &(u32, u32)| {
            hash == key.hash && self.grids[index as usize] == key.packed
        };
        match self.table.entry(widen(key.hash), equal, |&(hash, _)| widen(hash)) {
            Entry::Occupied(twin) => Ok(Some(self.origins[twin.get().1 as usize])),
            Entry::Vacant(place) => {
                let index = u32::try_from(self.grids.len()).map_err(|_| {
                    Error::usage("dedup holds at most 4,294,967,296 different puzzles")
                })?;
                place.insert((key.hash, index));
                self.grids.push(key.packed);
                self.origins.push(origin);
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
        let (maker, mut seen) = (KeyMaker::default(), Seen::default());
        let key = |cell: usize| Key {
            hash: 7,
            ..maker.key(&Grid::from_values(std::array::from_fn(|at| u8::from(at == cell))).unwrap())
        };
        for cell in 0..=CELLS {
            assert_eq!(seen.insert(&key(cell), cell as u64).unwrap(), None);
        }
        assert_eq!(seen.insert(&key(80), 999).unwrap(), Some(80));
    }
}
