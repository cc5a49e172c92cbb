//! A round of propagation under the classic rules.
//!
//! A triad is the three cells where a line meets a box. A band of three rows has nine, and a
//! digit takes exactly one in each row and each box. So does a stack of three columns.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::board::{Board, Cells};
use super::plane::{Plane, all, any, none, several};
use crate::grid::CELLS;

/// One plane for each triad of a band or stack, by box and line.
pub type Triads<S> = [[Plane<S>; 3]; 3];

/// Forgets what was placed, as befits freshly loaded nodes. The first round finds it again.
#[inline(always)]
pub fn begin<S: Simd>(simd: S, board: &mut Board<S>) {
    board.open.fill(all(simd));
    board.placed.as_flattened_mut().fill(none(simd));
}

/// Sweeps each digit once. Returns the lanes in which every digit still fits.
#[simd]
pub fn round<S: Simd>(simd: S, board: &mut Board<S>) -> Plane<S> {
    let Board { planes, open, lone, placed } = board;
    let digits = &mut planes.as_chunks_mut::<CELLS>().0[..9];
    find_lone(simd, digits, lone);
    let mut alive = all(simd);
    let (claimed, columns) = (&mut [none(simd); 9], &mut [[[none(simd); 3]; 3]; 3]);
    for (cells, placed) in digits.iter_mut().zip(placed) {
        let mut sweep = Sweep { cells, open, lone, placed, claimed, columns };
        for band in 0..3 {
            sweep.narrow_band(simd, band);
        }
        for stack in sweep.columns.iter_mut() {
            *stack = keep_permutations(*stack);
        }
        for band in 0..3 {
            alive &= sweep.place_hidden(simd, band);
        }
    }
    alive
}

/// Finds the cells with no second candidate.
#[inline(always)]
fn find_lone<S: Simd>(simd: S, digits: &[Cells<S>], lone: &mut Cells<S>) {
    for (cell, lone) in lone.iter_mut().enumerate() {
        let (mut once, mut twice) = (digits[0][cell], none(simd));
        for digit in &digits[1..9] {
            twice |= once & digit[cell];
            once |= digit[cell];
        }
        *lone = !twice;
    }
}

/// Keeps the triads that lie on one of the six ways to give each line its own box. This covers
/// locked candidates, and clears the lines of a digit that has one place left in a box.
#[inline(always)]
fn keep_permutations<S: Simd>(may: Triads<S>) -> Triads<S> {
    let (mut even, mut odd, mut kept) = (may[0], may[0], may);
    for line in 0..3 {
        even[line] &= may[1][(line + 1) % 3] & may[2][(line + 2) % 3];
        odd[line] &= may[1][(line + 2) % 3] & may[2][(line + 1) % 3];
    }
    for square in 0..3 {
        for line in 0..3 {
            kept[square][line] = even[(line + 3 - square) % 3] | odd[(line + square) % 3];
        }
    }
    kept
}

/// The work on one digit.
struct Sweep<'a, S: Simd> {
    cells: &'a mut Cells<S>,
    open: &'a mut Cells<S>,
    lone: &'a Cells<S>,
    placed: &'a mut [Plane<S>; 9],
    /// By box: where one of its cells has this digit alone.
    claimed: &'a mut [Plane<S>; 9],
    /// By stack: the column triads that may hold the digit.
    columns: &'a mut [Triads<S>; 3],
}

impl<S: Simd> Sweep<'_, S> {
    /// Narrows the digit to the row triads it can take in a band, and notes the column triads left.
    #[inline(always)]
    fn narrow_band(&mut self, simd: S, band: usize) {
        let mut rows = [[none(simd); 3]; 3];
        for (stack, rows) in rows.iter_mut().enumerate() {
            *rows = self.remove_taken(simd, band, stack);
        }
        let rows = keep_permutations(rows);
        for (stack, rows) in rows.iter().enumerate() {
            for column in 0..3 {
                let mut may = none(simd);
                for (row, &allowed) in rows.iter().enumerate() {
                    let cell = &mut self.cells[band * 27 + row * 9 + stack * 3 + column];
                    *cell &= allowed;
                    may |= *cell;
                }
                self.columns[stack][band][column] = may;
            }
        }
    }

    /// Removes the digit from the cells of a box that other digits took, and from all but a cell
    /// that has it alone. Returns the row triads that may still hold it.
    #[inline(always)]
    fn remove_taken(&mut self, simd: S, band: usize, stack: usize) -> [Plane<S>; 3] {
        let (corner, square) = (band * 27 + stack * 3, band * 3 + stack);
        let mut claimed = none(simd);
        for place in 0..9 {
            let cell = corner + place / 3 * 9 + place % 3;
            claimed |= self.cells[cell] & self.lone[cell];
        }
        self.claimed[square] = claimed;
        let (mut rows, placed) = ([none(simd); 3], self.placed[square]);
        for place in 0..9 {
            let cell = corner + place / 3 * 9 + place % 3;
            self.cells[cell] &= self.open[cell] & !claimed | self.lone[cell] | placed;
            rows[place / 3] |= self.cells[cell];
        }
        rows
    }

    /// Narrows a band to the column triads left, then places the digit in every box where it has
    /// one cell. Returns the lanes in which it still fits the band.
    #[inline(always)]
    fn place_hidden(&mut self, simd: S, band: usize) -> Plane<S> {
        let (mut lines, mut fits) = ([none(simd); 3], all(simd));
        for stack in 0..3 {
            let (corner, square) = (band * 27 + stack * 3, band * 3 + stack);
            let (columns, mut rows) = (self.columns[stack][band], [none(simd); 3]);
            for place in 0..9 {
                let cell = &mut self.cells[corner + place / 3 * 9 + place % 3];
                *cell &= columns[place % 3];
                rows[place / 3] |= *cell;
            }
            let spread = several(rows) | several(columns);
            self.placed[square] = !spread;
            for place in 0..9 {
                let cell = corner + place / 3 * 9 + place % 3;
                self.open[cell] &= !self.cells[cell] | spread;
            }
            // Only lone cells are left in a claimed box, so a spread there means two of them.
            fits &= any(columns) & !(self.claimed[square] & spread);
            for row in 0..3 {
                lines[row] |= rows[row];
            }
        }
        fits & lines[0] & lines[1] & lines[2]
    }
}
