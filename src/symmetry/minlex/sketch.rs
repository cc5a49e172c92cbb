//! How small a row can read, found without trying any order of its columns.
//!
//! A row's sketch is its names, sorted as far as the ties allow. Digits without a name all count
//! alike, since they get theirs in order. So if no digit repeats, sketches order as the smallest
//! readings do.
//!
//! A vector holds one stack in each of three 32-bit lanes, and reads as a little-endian number:
//!
//! ```text
//!   byte     0  1  2  3      4  5  6  7      8  9  10 11
//!   column   8  7  6         5  4  3         2  1  0
//! ```
//!
//! A column's byte has its rank above its name, and the fourth byte of a lane is the stack's rank.

use fearless_simd::{Simd, prelude::*, u8x16, u16x8, u32x4, u64x2};

use super::draft::{Draft, Nibbles, Ties};
use crate::symmetry::transform::{ByteTable, LineValues};

/// For each byte, its column of the image.
const COLUMNS: ByteTable = [8, 7, 6, 15, 5, 4, 3, 15, 2, 1, 0, 15, 15, 15, 15, 15];
/// Makes the bytes that are no column point at the padding of a row, which is blank.
const PADDING: ByteTable = [0, 0, 0, 15, 0, 0, 0, 15, 0, 0, 0, 15, 15, 15, 15, 15];

const NEXT_COLUMN: ByteTable = [1, 2, 0, 3, 5, 6, 4, 7, 9, 10, 8, 11, 12, 13, 14, 15];
const NEXT_STACK: ByteTable = [4, 5, 6, 7, 8, 9, 10, 11, 0, 1, 2, 3, 12, 13, 14, 15];
const EVEN_BYTES: ByteTable = [0, 2, 4, 6, 8, 10, 12, 14, 0, 0, 0, 0, 0, 0, 0, 0];

/// Sketches the rows that may follow one draft.
pub struct Sketcher<S: Simd> {
    ranks: u8x16<S>,
    columns: u8x16<S>,
    names: u8x16<S>,
}

impl<S: Simd> Sketcher<S> {
    /// The ranks in the layout of a sketch.
    #[inline(always)]
    pub fn ranks(simd: S, ties: &Ties) -> u8x16<S> {
        let mut lanes = [0; 4];
        for (lane, stack) in lanes.iter_mut().zip([2, 1, 0]) {
            let columns = ties.columns[stack].iter();
            *lane = columns.fold(ties.stacks[stack], |lane, rank| lane << 8 | rank << 4);
        }
        u32x4::simd_from(simd, lanes).bitcast()
    }

    #[inline(always)]
    pub fn new(ranks: u8x16<S>, draft: &Draft) -> Self {
        let simd = ranks.simd;
        let columns = unpack(simd, draft.columns).swizzle_dyn(COLUMNS);
        let columns = columns | u8x16::simd_from(simd, PADDING);
        Self { ranks, columns, names: unpack(simd, draft.labels.names()) }
    }

    #[inline(always)]
    pub fn sketch(&self, row: &LineValues) -> u64 {
        let values = u8x16::simd_from(self.ranks.simd, *row).swizzle_dyn(self.columns);
        let columns = self.names.swizzle_dyn(values) | self.ranks;
        let stacks: u32x4<S> = sort_columns(columns).bitcast();
        let pairs: u16x8<S> = (sort_stacks(stacks) & 0x0f0f_0f0f).bitcast();
        let packed: u64x2<S> = (pairs | pairs >> 4).swizzle_dyn(EVEN_BYTES).bitcast();
        packed[0]
    }
}

#[inline(always)]
fn unpack<S: Simd>(simd: S, nibbles: Nibbles) -> u8x16<S> {
    let bytes: u8x16<S> = u64x2::splat(simd, nibbles.bits()).bitcast();
    bytes.zip_low(bytes >> 4) & 15
}

#[inline(always)]
fn sort_columns<S: Simd>(a: u8x16<S>) -> u8x16<S> {
    let b = a.swizzle_dyn(NEXT_COLUMN);
    let c = b.swizzle_dyn(NEXT_COLUMN);
    let place = u8x16::from_fn(a.simd, |at| at as u8 % 4);
    let least = a.min(b).min(c);
    let most = a.max(b).max(c);
    place.simd_eq(0).select(most, place.simd_eq(2).select(least, a ^ b ^ c ^ least ^ most))
}

#[inline(always)]
fn sort_stacks<S: Simd>(a: u32x4<S>) -> u32x4<S> {
    let b = a.swizzle_dyn(NEXT_STACK);
    let c = b.swizzle_dyn(NEXT_STACK);
    let place = u32x4::from_fn(a.simd, |at| at as u32);
    let least = a.min(b).min(c);
    let most = a.max(b).max(c);
    place.simd_eq(0).select(most, place.simd_eq(2).select(least, a ^ b ^ c ^ least ^ most))
}
