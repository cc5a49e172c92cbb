//! Checking a stored solution against its puzzle and the classic rules, a band at a time.

use fearless_simd::{Level, Simd, dispatch, prelude::*, u8x16, u8x32};

use crate::grid::CELLS;

/// Whether `solution` keeps every given of `puzzle`, and has the digits 1 to 9 in every row,
/// column and box.
#[inline]
pub fn solves_classic(level: Level, puzzle: &[u8; CELLS], solution: &[u8; CELLS]) -> bool {
    dispatch!(level, simd => solves_with(simd, puzzle, solution))
}

/// Each digit but 9 is a bit. Nine filled cells have every digit exactly if the exclusive or of
/// their bits is all ones: that takes eight of them, and leaves a 9.
#[inline(always)]
fn solves_with<S: Simd>(simd: S, puzzle: &[u8; CELLS], solution: &[u8; CELLS]) -> bool {
    const BIT: [u8; 16] = [0, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0];
    // One bit for each cell of a band, in octal so that a digit stands for a triad.
    const BAND: u64 = 0o777_777_777;
    const ROW_STARTS: u64 = 0o001_001_001;
    const BOX_STARTS: u64 = 0o111;
    const COLUMN_STARTS: u64 = 0o777;

    let bit = u8x32::block_splat(u8x16::simd_from(simd, BIT));
    let (mut wrong, mut bands) = (0, u8x32::splat(simd, 0));
    for band in 0..3 {
        let (givens, digits) = (load_band(simd, puzzle, band), load_band(simd, solution, band));
        let is_kept = givens.simd_eq(0) | givens.simd_eq(digits);
        wrong |= !(is_kept & digits.simd_ne(0)).to_bitmask() & BAND;
        let bits = bit.swizzle_dyn_within_blocks(digits);
        let triads = join_three::<S, 1, 2>(bits);
        wrong |= incomplete(join_three::<S, 3, 6>(triads)) & ROW_STARTS;
        wrong |= incomplete(join_three::<S, 9, 18>(triads)) & BOX_STARTS;
        bands ^= bits;
    }
    wrong | incomplete(join_three::<S, 9, 18>(bands)) & COLUMN_STARTS == 0
}

/// The 27 cells of a band, then five bytes to be ignored.
#[inline(always)]
fn load_band<S: Simd>(simd: S, grid: &[u8; CELLS], band: usize) -> u8x32<S> {
    let start = (band * 27).min(CELLS - 32);
    let cells = u8x32::from_slice(simd, &grid[start..start + 32]);
    if band == 2 { cells.slide::<5>(cells) } else { cells }
}

/// The exclusive or of each byte with the two that lie `NEAR` and `FAR` after it.
#[inline(always)]
fn join_three<S: Simd, const NEAR: usize, const FAR: usize>(bits: u8x32<S>) -> u8x32<S> {
    bits ^ bits.slide::<NEAR>(bits) ^ bits.slide::<FAR>(bits)
}

/// A bit for each byte that is not all ones.
#[inline(always)]
fn incomplete<S: Simd>(bits: u8x32<S>) -> u64 {
    !bits.simd_eq(u8::MAX).to_bitmask()
}
