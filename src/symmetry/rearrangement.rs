//! One symmetry of a grid of any shape.

use crate::shape::Shape;

/// An order of the rows or the columns. Only as many entries count as the grid has rows.
pub type Lines = [u8; Shape::MAX_SIZE];

/// What [`Transform`](super::Transform) is for 9x9, in plain code for any shape.
#[derive(Clone, Copy, Debug)]
pub struct Rearrangement {
    pub(super) size: u8,
    /// Whether the grid is transposed before its lines are put in order.
    pub(super) transposed: bool,
    /// For each row and column of the image, the one that it comes from.
    pub(super) rows: Lines,
    pub(super) columns: Lines,
    /// By old value, the new one.
    pub(super) digits: [u8; Shape::MAX_SIZE + 1],
}

impl Rearrangement {
    /// The index of the cell that a cell of the image comes from.
    #[inline]
    pub fn source(&self, cell: usize) -> usize {
        let size = usize::from(self.size);
        let [down, across] = self.strides();
        usize::from(self.rows[cell / size]) * down + usize::from(self.columns[cell % size]) * across
    }

    /// Writes the image of a grid.
    pub fn apply(&self, cells: &[u8], image: &mut [u8]) {
        let [down, across] = self.strides();
        for (line, &row) in image.chunks_exact_mut(self.size.into()).zip(&self.rows) {
            for (value, &column) in line.iter_mut().zip(&self.columns) {
                let old = cells[usize::from(row) * down + usize::from(column) * across];
                *value = self.digits[usize::from(old)];
            }
        }
    }

    /// How far apart the sources of two rows lie, and those of two columns.
    #[inline]
    const fn strides(&self) -> [usize; 2] {
        let size = self.size as usize;
        if self.transposed { [1, size] } else { [size, 1] }
    }
}
