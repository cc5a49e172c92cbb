//! The fast paths for grids that are one character for each cell, with nothing between.

use fearless_simd::{Simd, prelude::*, u8x32};

use super::fast_paths;
use super::notation::Symbols;
use crate::grid::{CELLS, Grid};

/// Reads 81 cells whose blanks are `0`, `.` or `blank`, without a branch. After a `false` the grid
/// is still a grid, but not this one.
#[inline(always)]
pub fn decode(text: &[u8; CELLS], blank: u8, grid: &mut Grid) -> bool {
    let mut bad = 0;
    let mut read = |byte: u8, value: &mut u8| {
        let digit = byte.wrapping_sub(b'0');
        *value = if digit <= 9 { digit } else { 0 };
        bad |= u8::from((digit > 9) & (byte != b'.') & (byte != blank));
    };
    // Eighty cells fill whole vectors.
    let ([text @ .., last], [values @ .., last_value]) = (text, grid.values_mut());
    text.iter().zip(values).for_each(|(&byte, value)| read(byte, value));
    read(*last, last_value);
    bad == 0 && fast_paths::are_on()
}

/// The same as [`decode`] in three vectors, for a loop that is compiled for each instruction set.
#[inline(always)]
pub fn decode_on<S: Simd>(simd: S, text: &[u8; CELLS], blank: u8, grid: &mut Grid) -> bool {
    let zero = u8x32::splat(simd, 0);
    let mut stray = zero;
    for start in [0, 32, CELLS - 32] {
        let bytes = u8x32::from_slice(simd, &text[start..start + 32]);
        let is_digit = (bytes - b'0').simd_le(9);
        is_digit.select(bytes - b'0', zero).store_slice(&mut grid.values_mut()[start..start + 32]);
        stray |= is_digit.select(zero, (bytes ^ b'.').min(bytes ^ blank));
    }
    stray.simd_eq(0).all_true() && fast_paths::are_on()
}

/// Whether 81 bytes are all digits, without a branch.
#[inline(always)]
pub fn are_digits([most @ .., last]: &[u8; CELLS]) -> bool {
    most.iter().fold(0, |highest, byte| byte.wrapping_sub(b'0').max(highest)) <= 9
        && last.is_ascii_digit()
}

/// Copies every other byte, and tells whether those between are `gaps`.
#[inline(always)]
pub fn unspace(spaced: &[u8; 2 * CELLS], gaps: &[u8; CELLS], cells: &mut [u8; CELLS]) -> bool {
    let mut stray = spaced[2 * CELLS - 1] ^ gaps[CELLS - 1];
    for at in 0..CELLS - 1 {
        cells[at] = spaced[2 * at];
        stray |= spaced[2 * at + 1] ^ gaps[at];
    }
    cells[CELLS - 1] = spaced[2 * CELLS - 2];
    stray == 0
}

/// Writes a character for each cell.
#[inline(always)]
pub fn push(out: &mut Vec<u8>, cells: &[u8], symbols: &Symbols, blank: u8) {
    match <&[u8; CELLS]>::try_from(cells) {
        // Eighty cells fill whole vectors.
        Ok([values @ .., last]) if symbols.are_plain() => {
            let spell = |value: u8| if value == 0 { blank } else { b'0' + value };
            let mut text = *values;
            text.iter_mut().for_each(|cell| *cell = spell(*cell));
            out.extend_from_slice(&text);
            out.push(spell(*last));
        }
        _ => push_any(out, cells, symbols, blank),
    }
}

#[inline(never)]
fn push_any(out: &mut Vec<u8>, cells: &[u8], symbols: &Symbols, blank: u8) {
    let mut characters = [blank; 32];
    characters[1..][..symbols.as_bytes().len()].copy_from_slice(symbols.as_bytes());
    out.extend(cells.iter().map(|&value| characters[usize::from(value % 32)]));
}
