//! Naked singles: a cell with one candidate left holds that digit.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::board::{BOX_OFFSETS, Board};
use super::plane::{Plane, none, several};
use crate::grid::CELLS;

/// Places every digit that is alone in a cell, and removes it from the rest of the box. The next
/// sweep clears its row and column.
#[simd]
pub fn place_naked<S: Simd>(simd: S, board: &mut Board<S>) {
    let mut undecided = [none(simd); CELLS];
    for (cell, undecided) in undecided.iter_mut().enumerate() {
        *undecided = has_several(simd, board, cell);
    }
    for (cells, unplaced) in board.digits.iter_mut().zip(&mut board.unplaced) {
        for band in 0..3 {
            for stack in 0..3 {
                let corner = band * 27 + stack * 3;
                let mut claimed = none(simd);
                for offset in BOX_OFFSETS {
                    claimed |= cells[corner + offset] & !undecided[corner + offset];
                }
                for offset in BOX_OFFSETS {
                    cells[corner + offset] &= !(claimed & undecided[corner + offset]);
                }
                unplaced[band * 3 + stack] &= !claimed;
            }
        }
    }
}

/// Where a cell has two candidates or more.
#[inline(always)]
fn has_several<S: Simd>(simd: S, board: &Board<S>, cell: usize) -> Plane<S> {
    // With the digits in a square, any two differ in their row or in their column.
    let (mut rows, mut columns) = ([none(simd); 3], [none(simd); 3]);
    for digit in 0..9 {
        rows[digit / 3] |= board.digits[digit][cell];
        columns[digit % 3] |= board.digits[digit][cell];
    }
    several(rows) | several(columns)
}
