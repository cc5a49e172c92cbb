//! The exact set of grids that `dedup` has seen, in about 70 bytes for each at 9x9.

use std::hash::BuildHasher;

use hashbrown::hash_table::Entry;
use hashbrown::{DefaultHashBuilder, HashTable};

use crate::error::Error;
use crate::grid::CELLS;
use crate::shape::Shape;

/// Grids of one shape made ready for the set, which any thread can do.
#[derive(Default)]
pub struct Keys {
    /// The grids one after the other, at two cells to the byte where their digits fit.
    packed: Vec<u8>,
    hashes: Vec<u32>,
}

/// One of the [`Keys`].
#[derive(Clone, Copy)]
pub struct Key<'a> {
    packed: &'a [u8],
    hash: u32,
}

impl Keys {
    pub fn clear(&mut self) {
        self.packed.clear();
        self.hashes.clear();
    }

    /// All the keys of one set must come from one hasher.
    #[inline]
    pub fn push(&mut self, cells: &[u8], hasher: &DefaultHashBuilder) {
        /// A larger grid has digits above 15.
        const MOST_CELLS_TO_PACK: usize = 15 * 15;
        // A known length lets the loop run on vectors.
        match cells.len() {
            CELLS => self.push_packed(pack(&cells[..CELLS], &mut [0; CELLS.div_ceil(2)]), hasher),
            ..=MOST_CELLS_TO_PACK => {
                self.push_packed(pack(cells, &mut [0; MOST_CELLS_TO_PACK.div_ceil(2)]), hasher)
            }
            _ => self.push_packed(cells, hasher),
        }
    }

    #[inline(always)]
    fn push_packed(&mut self, packed: &[u8], hasher: &DefaultHashBuilder) {
        self.packed.extend_from_slice(packed);
        self.hashes.push((hasher.hash_one(packed) >> 32) as u32);
    }

    pub fn iter(&self) -> impl Iterator<Item = Key<'_>> {
        let width = self.packed.len().checked_div(self.hashes.len()).unwrap_or(1);
        self.packed
            .chunks_exact(width)
            .zip(&self.hashes)
            .map(|(packed, &hash)| Key { packed, hash })
    }
}

#[inline(always)]
fn pack<'a>(cells: &[u8], buffer: &'a mut [u8]) -> &'a [u8] {
    let packed = &mut buffer[..cells.len().div_ceil(2)];
    packed[packed.len() - 1] = cells[cells.len() - 1];
    for (byte, [high, low]) in packed.iter_mut().zip(cells.as_chunks().0) {
        *byte = high << 4 | low;
    }
    packed
}

/// An origin has a line number in its low bits, and a file's index above them.
const LINE_BITS: u32 = 44;

/// Grids, each with the file and line where it was first seen.
#[derive(Default)]
pub struct Seen {
    /// Hashes and indices. Keeping the hash spares a cache miss for each grid when the table grows.
    table: HashTable<(u32, u32)>,
    /// The packed grids, one after the other.
    grids: Vec<u8>,
    shape: Shape,
    origins: Vec<u64>,
    files: Vec<String>,
}

impl Seen {
    /// Says which file the next grids are from. Fails if it holds grids of another shape.
    pub fn enter_file(&mut self, name: &str, shape: Shape) -> Result<(), Error> {
        if self.shape != shape && !self.grids.is_empty() {
            let earlier = self.shape;
            let reason = format!(
                "its {shape} grids cannot be compared with the {earlier} grids that were read before"
            );
            return Err(Error::format(name, reason));
        }
        self.shape = shape;
        if self.files.last().is_none_or(|file| file != name) {
            self.files.push(name.to_owned());
        }
        Ok(())
    }

    /// Adds the grid on a line, or returns the file and line of the equal one that is there already.
    #[inline(always)]
    pub fn insert(&mut self, key: Key<'_>, line: u64) -> Result<Option<(&str, u64)>, Error> {
        // The table reads both ends of a hash.
        let widen = |hash: u32| u64::from(hash) << 32 | u64::from(hash);
        let width = key.packed.len();
        let equal = |&(hash, index): &(u32, u32)| {
            hash == key.hash && self.grids[index as usize * width..][..width] == *key.packed
        };
        match self.table.entry(widen(key.hash), equal, |&(hash, _)| widen(hash)) {
            Entry::Occupied(twin) => {
                let origin = self.origins[twin.get().1 as usize];
                Ok(Some((&self.files[(origin >> LINE_BITS) as usize], origin % (1 << LINE_BITS))))
            }
            Entry::Vacant(place) => {
                let index = u32::try_from(self.origins.len()).map_err(|_| {
                    Error::usage("dedup holds at most 4,294,967,296 different puzzles")
                })?;
                place.insert((key.hash, index));
                self.grids.extend_from_slice(key.packed);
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
        for shape in [4, 9, 15, 16].map(|size| Shape::of_size(size).unwrap()) {
            let (hasher, mut keys) = (DefaultHashBuilder::default(), Keys::default());
            for cell in 0..=shape.cells() {
                let value = |at| if at == cell { shape.size() as u8 } else { 0 };
                keys.push(&(0..shape.cells()).map(value).collect::<Vec<_>>(), &hasher);
            }
            let keys: Vec<Key<'_>> = keys.iter().map(|key| Key { hash: 7, ..key }).collect();
            let mut seen = Seen::default();
            seen.enter_file("file", shape).unwrap();
            for (line, &key) in (0..).zip(&keys) {
                assert_eq!(seen.insert(key, line).unwrap(), None);
            }
            assert_eq!(seen.insert(keys[15], 999).unwrap(), Some(("file", 15)));
        }
    }
}
