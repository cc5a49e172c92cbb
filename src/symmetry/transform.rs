//! One symmetry: a transposition, an order of rows and of columns, and new names for the digits.

use fearless_simd::{Level, Simd, dispatch, prelude::*, u8x16, u8x32};

use super::rearrangement::name_by_appearance;
use crate::grid::{CELLS, Grid};

/// An order of the nine rows or columns that keeps each band or stack together.
pub type LineOrder = [u8; 9];

/// The lines as they stand.
pub const FORWARDS: LineOrder = [0, 1, 2, 3, 4, 5, 6, 7, 8];
/// The lines from last to first.
pub const BACKWARDS: LineOrder = [8, 7, 6, 5, 4, 3, 2, 1, 0];

/// A table as long as a byte shuffle takes. Only its first nine or ten entries are used.
pub type ByteTable = [u8; 16];

/// The values in a row or a column, padded with blanks.
pub type LineValues = ByteTable;

/// The table that takes every number to itself.
pub const UNCHANGED: ByteTable = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

/// The cells of a grid in three vectors. The last cell repeats to fill the third.
type Vectors<S> = [u8x32<S>; 3];

/// A map from grids to grids that keeps the classic rules.
///
/// The cell in row `r` and column `c` of the image comes from the cell with the index
/// `rows[r] + columns[c]`. One table counts in nines and the other in ones, so a transposition
/// needs no case of its own.
#[derive(Clone, Copy, Debug)]
pub struct Transform {
    pub(super) rows: ByteTable,
    pub(super) columns: ByteTable,
    /// By old value, the new one.
    pub(super) digits: ByteTable,
}

impl Transform {
    /// Changes nothing.
    pub const IDENTITY: Self = Self::moving(false, FORWARDS, FORWARDS);

    /// Transposes if asked, then takes the rows and the columns in these orders.
    pub(super) const fn moving(transposed: bool, rows: LineOrder, columns: LineOrder) -> Self {
        let [down, across] = if transposed { [1, 9] } else { [9, 1] };
        let mut transform = Self { rows: [0; 16], columns: [0; 16], digits: UNCHANGED };
        let mut at = 0;
        while at < 9 {
            transform.rows[at] = rows[at] * down;
            transform.columns[at] = columns[at] * across;
            at += 1;
        }
        transform
    }

    /// Moves the cells alike, but leaves their values as they are.
    #[must_use]
    pub const fn without_relabelling(&self) -> Self {
        Self { digits: UNCHANGED, ..*self }
    }

    /// The image of a grid.
    #[inline]
    pub fn apply(&self, grid: &Grid) -> Grid {
        self.apply_to_cells(grid.values())
    }

    #[inline]
    pub(super) fn apply_to_cells(&self, cells: &[u8; CELLS]) -> Grid {
        dispatch!(Level::new(), simd => relabel(self.move_cells(simd, cells), self.digits))
    }

    /// Moves the cells alike, and names the digits of this grid 1, 2, 3 and so on as they then
    /// first appear.
    pub(super) fn renumbering(&self, grid: &Grid) -> Self {
        let mut digits = UNCHANGED;
        let moved = self.without_relabelling().apply(grid);
        name_by_appearance(moved.values().iter().copied(), &mut digits[..=9]);
        Self { digits, ..*self }
    }

    /// Moves the cells of a grid, then names its digits 1, 2, 3 and so on as they first appear.
    pub(super) fn apply_and_renumber(&self, grid: &Grid) -> Grid {
        dispatch!(Level::new(), simd => {
            let moved = self.move_cells(simd, grid.values());
            relabel(moved, names_by_appearance(moved))
        })
    }

    #[inline(always)]
    fn move_cells<S: Simd>(&self, simd: S, cells: &[u8; CELLS]) -> Vectors<S> {
        const ROWS_AND_COLUMNS: [[[u8; 32]; 2]; 3] = {
            let mut lines = [[[8; 32]; 2]; 3];
            let mut cell = 0;
            while cell < CELLS {
                lines[cell / 32][0][cell % 32] = cell as u8 / 9;
                lines[cell / 32][1][cell % 32] = cell as u8 % 9;
                cell += 1;
            }
            lines
        };
        let mut image = [u8x32::splat(simd, 0); 3];
        for (image, [rows, columns]) in image.iter_mut().zip(ROWS_AND_COLUMNS) {
            let sources = look_up(self.rows, rows.simd_into(simd))
                + look_up(self.columns, columns.simd_into(simd));
            // A source outside a span reads as 0, and where spans overlap they agree.
            for start in [0, 32, CELLS - 32] {
                let span = u8x32::from_slice(simd, &cells[start..start + 32]);
                *image |= span.swizzle_dyn_precise(sources - start as u8);
            }
        }
        image
    }
}

#[inline(always)]
fn look_up<S: Simd>(table: ByteTable, index: u8x32<S>) -> u8x32<S> {
    u8x32::block_splat(u8x16::simd_from(index.simd, table)).swizzle_dyn_within_blocks(index)
}

#[inline(always)]
fn relabel<S: Simd>(cells: Vectors<S>, digits: ByteTable) -> Grid {
    let mut padded = [[0; 32]; 3];
    for (values, cells) in padded.iter_mut().zip(cells) {
        look_up(digits, cells).store_slice(values);
    }
    let mut grid = Grid::EMPTY;
    grid.values_mut().copy_from_slice(&padded.as_flattened()[..CELLS]);
    grid
}

/// For each digit that appears, its rank by first appearance.
#[inline(always)]
fn names_by_appearance<S: Simd>(cells: Vectors<S>) -> ByteTable {
    let mut firsts = [0; 16];
    for digit in 1..=9 {
        let mut places = 0_u128;
        for (at, cells) in cells.into_iter().enumerate() {
            places |= u128::from(cells.simd_eq(digit).to_bitmask()) << (32 * at);
        }
        firsts[usize::from(digit)] = places.trailing_zeros() as u8 + 1;
    }
    let all = u8x16::simd_from(cells[0].simd, firsts);
    let mut names = u8x16::splat(all.simd, 0);
    for &first in &firsts[1..=9] {
        names = all.simd_ge(first).select(names + 1, names);
    }
    names.into()
}

/// The rows of a grid, then its columns.
#[inline(always)]
pub fn lines_of(grid: &Grid) -> [[LineValues; 9]; 2] {
    const TRANSPOSITION: Transform = Transform::moving(true, FORWARDS, FORWARDS);
    let mut lines = [[[0; 16]; 9]; 2];
    for (lines, grid) in lines.iter_mut().zip([grid, &TRANSPOSITION.apply(grid)]) {
        for (line, values) in lines.iter_mut().zip(grid.values().as_chunks::<9>().0) {
            line[..9].copy_from_slice(values);
        }
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;
    use crate::solver::InstructionSet;
    use crate::symmetry::tests::{grid, samples};

    #[test]
    fn every_instruction_set_moves_and_renumbers_as_plain_code_does() {
        let mut random = Random::new(&[1]);
        for sample in samples() {
            let transform = Transform::random(&mut random);
            let source = |at: usize| transform.rows[at / 9] + transform.columns[at % 9];
            let moved = grid(|at| sample.values()[usize::from(source(at))]);
            let mut met = vec![0];
            let renumbered = grid(|at| {
                let value = moved.values()[at];
                met.extend((!met.contains(&value)).then_some(value));
                met.iter().position(|&other| other == value).unwrap() as u8
            });
            for set in InstructionSet::available() {
                let images = dispatch!(set.level(), simd => {
                    let cells = transform.move_cells(simd, sample.values());
                    [relabel(cells, UNCHANGED), relabel(cells, names_by_appearance(cells))]
                });
                assert_eq!(images, [moved, renumbered], "{set:?}");
            }
        }
    }
}
