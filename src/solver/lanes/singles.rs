//! Naked singles: a cell with one candidate left holds that digit.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::board::{BOX_OFFSETS, Board, Candidates};
use super::plane::{Plane, none, several};
use crate::grid::cell_in_box;

/// Places every digit that is alone in a cell, and removes it from the rest of the box. The next
/// sweep clears its row and column.
#[simd]
pub fn place_naked<S: Simd>(simd: S, board: &mut Board<S>) {
    let Board { digits, unplaced, .. } = board;
    for box_index in 0..9 {
        let corner = cell_in_box(box_index, 0);
        let mut open = [none(simd); 9];
        for place in 0..9 {
            open[place] = has_several(simd, digits, corner + BOX_OFFSETS[place]);
        }
        for (cells, unplaced) in digits.iter_mut().zip(&mut *unplaced) {
            let mut claimed = none(simd);
            for place in 0..9 {
                claimed |= cells[corner + BOX_OFFSETS[place]] & !open[place];
            }
            for place in 0..9 {
                cells[corner + BOX_OFFSETS[place]] &= !(claimed & open[place]);
            }
            unplaced[box_index] &= !claimed;
        }
    }
}

/// Where a cell has two candidates or more.
#[inline(always)]
fn has_several<S: Simd>(simd: S, digits: &[Candidates<S>; 9], cell: usize) -> Plane<S> {
    // With the digits laid out three by three, any two differ in their row or in their column.
    let (mut rows, mut columns) = ([none(simd); 3], [none(simd); 3]);
    for digit in 0..9 {
        rows[digit / 3] |= digits[digit][cell];
        columns[digit % 3] |= digits[digit][cell];
    }
    several(rows) | several(columns)
}
