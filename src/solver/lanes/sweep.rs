//! Hidden singles and locked candidates, one digit at a time.
//!
//! A triad is the three cells where a line meets a box. A band of three rows has nine, and a
//! digit takes exactly one in each row and each box. So does a stack of three columns.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::board::{Board, Candidates};
use super::plane::{Plane, all, any, none, several};
use crate::grid::{CELLS, cell_in_box};

/// One plane for each triad of a band or stack, by box and line.
type Triads<S> = [[Plane<S>; 3]; 3];

/// Sweeps each digit once. Returns the lanes in which every digit still fits.
#[simd]
pub fn sweep_digits<S: Simd>(simd: S, board: &mut Board<S>) -> Plane<S> {
    let Board { digits, taken, unplaced } = board;
    let mut alive = all(simd);
    let [rows, columns] = &mut [[[[none(simd); 3]; 3]; 3]; 2];
    for (cells, unplaced) in digits.iter_mut().zip(unplaced) {
        let mut sweep = Sweep { cells, taken, unplaced, rows, columns };
        for band in 0..3 {
            sweep.trim_band(simd, band);
        }
        for stack in sweep.columns.iter_mut() {
            *stack = keep_permutations(*stack);
            // A band or stack that has no way left empties every box of the stack.
            alive &= any(stack[0]);
        }
        for band in 0..3 {
            alive &= sweep.place_hidden(simd, band);
        }
    }
    alive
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
    for box_index in 0..3 {
        for line in 0..3 {
            kept[box_index][line] = even[(line + 3 - box_index) % 3] | odd[(line + box_index) % 3];
        }
    }
    kept
}

/// The work on one digit.
struct Sweep<'a, S: Simd> {
    cells: &'a mut Candidates<S>,
    taken: &'a mut [Plane<S>; CELLS],
    unplaced: &'a mut [Plane<S>; 9],
    /// By band: the row triads that may hold the digit.
    rows: &'a mut [Triads<S>; 3],
    /// By stack: the column triads that may hold the digit.
    columns: &'a mut [Triads<S>; 3],
}

impl<S: Simd> Sweep<'_, S> {
    /// Trims the digit to the row triads it can take in a band, and notes the column triads left.
    #[inline(always)]
    fn trim_band(&mut self, simd: S, band: usize) {
        let rows = keep_permutations([
            self.remove_taken(simd, band, 0),
            self.remove_taken(simd, band, 1),
            self.remove_taken(simd, band, 2),
        ]);
        for stack in 0..3 {
            let corner = band * 27 + stack * 3;
            let mut columns = [none(simd); 3];
            for place in 0..9 {
                let cell = self.cells[corner + cell_in_box(0, place)];
                columns[place % 3] |= cell & rows[stack][place / 3];
            }
            self.columns[stack][band] = columns;
        }
        self.rows[band] = rows;
    }

    /// Removes the digit from the cells of a box that other digits took. Returns the row triads
    /// that may still hold it.
    #[inline(always)]
    fn remove_taken(&mut self, simd: S, band: usize, stack: usize) -> [Plane<S>; 3] {
        let unplaced = self.unplaced[band * 3 + stack];
        let mut rows = [none(simd); 3];
        for place in 0..9 {
            let cell = band * 27 + stack * 3 + cell_in_box(0, place);
            self.cells[cell] &= !(self.taken[cell] & unplaced);
            rows[place / 3] |= self.cells[cell];
        }
        rows
    }

    /// Trims a band to the column triads left, then places the digit in every box where it has
    /// one cell. Returns the lanes in which it still fits the band.
    #[inline(always)]
    fn place_hidden(&mut self, simd: S, band: usize) -> Plane<S> {
        let mut lines = [none(simd); 3];
        let mut repeated = none(simd);
        for stack in 0..3 {
            let corner = band * 27 + stack * 3;
            let columns = self.columns[stack][band];
            let mut rows = [none(simd); 3];
            for place in 0..9 {
                let cell = &mut self.cells[corner + cell_in_box(0, place)];
                *cell &= self.rows[band][stack][place / 3] & columns[place % 3];
                rows[place / 3] |= *cell;
            }
            let spread = several(rows) | several(columns);
            // A placed digit has several cells only if two naked singles both claim it.
            let unplaced = &mut self.unplaced[band * 3 + stack];
            repeated |= spread & !*unplaced;
            *unplaced = spread;
            for row in 0..3 {
                lines[row] |= rows[row];
                // A digit with one cell in the box lies where its row meets its column.
                let placed = rows[row] & !spread;
                for column in 0..3 {
                    self.taken[corner + row * 9 + column] |= placed & columns[column];
                }
            }
        }
        lines[0] & lines[1] & lines[2] & !repeated
    }
}
