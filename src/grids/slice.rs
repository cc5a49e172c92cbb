//! A view of some grids of one shape, and why bytes are not one.

use std::fmt;
use std::ops::{Index, Range};

use super::Grids;
use crate::grid::Grid;
use crate::shape::Shape;

/// Borrowed grids of one shape. It is to [`Grids`] what a slice is to a vector.
///
/// ```
/// use ninefold::{GridSlice, Shape};
///
/// let shape = Shape::of_size(4).unwrap();
/// let mut cells = [0; 2 * 16];
/// cells[17] = 4;
/// assert_eq!(GridSlice::new(shape, &cells)?.get(1).unwrap()[..3], [0, 4, 0]);
/// cells[17] = 5;
/// let message = GridSlice::new(shape, &cells).unwrap_err().to_string();
/// assert_eq!(message, "grid 1 has 5 at r1c2, which is not from 0 to 4");
/// # Ok::<(), ninefold::CellsError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GridSlice<'a> {
    pub(super) shape: Shape,
    /// Only one of the two slices is in use, as in [`Grids`].
    pub(super) classic: &'a [Grid],
    pub(super) cells: &'a [u8],
}

impl<'a> GridSlice<'a> {
    /// The cells of any number of grids, one after the other, without copying them. Each is 0 for a
    /// blank, or a digit from 1 to the size.
    pub fn new(shape: Shape, cells: &'a [u8]) -> Result<Self, CellsError> {
        if shape == Shape::CLASSIC
            && let Ok(classic) = Grid::slice_from_bytes(cells)
        {
            return Ok(classic.into());
        }
        if !cells.len().is_multiple_of(shape.cells()) {
            return Err(CellsError::Length { shape, found: cells.len() });
        }
        // Taking the maximum needs no branch, so it runs on vectors.
        let is_high = |value: u8| usize::from(value) > shape.size();
        if is_high(cells.iter().fold(0, |highest, &value| value.max(highest)))
            && let Some(at) = cells.iter().position(|&value| is_high(value))
        {
            let (grid, cell) = (at / shape.cells(), at % shape.cells());
            return Err(CellsError::Value { shape, grid, cell, found: cells[at] });
        }
        Ok(Self { shape, classic: &[], cells })
    }

    /// The shape of every grid.
    pub const fn shape(self) -> Shape {
        self.shape
    }

    /// The number of grids.
    #[inline]
    pub fn len(self) -> usize {
        self.as_classic().map_or_else(|| self.cells.len() / self.shape.cells(), <[Grid]>::len)
    }

    /// Whether there is no grid.
    pub const fn is_empty(self) -> bool {
        self.classic.is_empty() && self.cells.is_empty()
    }

    /// The cells of the grid at this index.
    #[inline(always)]
    pub fn get(self, index: usize) -> Option<&'a [u8]> {
        if let Some(classic) = self.as_classic() {
            return classic.get(index).map(|grid| &grid.values()[..]);
        }
        let cells = self.shape.cells();
        self.cells.get(index.checked_mul(cells)?..)?.get(..cells)
    }

    /// The cells of each grid in turn.
    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = &'a [u8]> + Clone {
        let classic = self.classic.iter().map(|grid| &grid.values()[..]);
        classic.chain(self.cells.chunks_exact(self.shape.cells()))
    }

    /// The grids as [`Grid`]s, if they are 9x9.
    #[inline(always)]
    pub fn as_classic(self) -> Option<&'a [Grid]> {
        (self.shape == Shape::CLASSIC).then_some(self.classic)
    }

    /// The grids with these indices.
    ///
    /// # Panics
    ///
    /// If the range reaches beyond the last grid.
    #[must_use]
    pub fn range(self, indices: Range<usize>) -> Self {
        let Range { start, end } = indices;
        match (self.as_classic(), self.shape.cells()) {
            (Some(classic), _) => classic[start..end].into(),
            (None, cells) => Self { cells: &self.cells[start * cells..end * cells], ..self },
        }
    }
}

impl Index<usize> for GridSlice<'_> {
    type Output = [u8];

    #[inline(always)]
    fn index(&self, index: usize) -> &[u8] {
        self.get(index).expect("no grid has this index")
    }
}

impl<'a> From<&'a [Grid]> for GridSlice<'a> {
    fn from(classic: &'a [Grid]) -> Self {
        Self { shape: Shape::CLASSIC, classic, cells: &[] }
    }
}

impl<'a> From<&'a Grids> for GridSlice<'a> {
    fn from(grids: &'a Grids) -> Self {
        grids.as_slice()
    }
}

/// Why some bytes are not the cells of grids of a shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CellsError {
    /// Their number is not a multiple of the cells in one grid.
    Length {
        /// The shape that was asked for.
        shape: Shape,
        /// How many bytes there are.
        found: usize,
    },
    /// A byte is above the size.
    Value {
        /// The shape that was asked for.
        shape: Shape,
        /// The index of the first grid that has such a byte.
        grid: usize,
        /// The byte's place in that grid, in reading order from 0.
        cell: usize,
        /// The byte.
        found: u8,
    },
}

impl fmt::Display for CellsError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Length { shape, found } => {
                let cells = shape.cells();
                write!(f, "expected a multiple of {cells} cells for {shape} grids, found {found}")
            }
            Self::Value { shape, grid, cell, found } => {
                let size = shape.size();
                let (row, column) = (cell / size + 1, cell % size + 1);
                write!(
                    f,
                    "grid {grid} has {found} at r{row}c{column}, which is not from 0 to {size}"
                )
            }
        }
    }
}

impl std::error::Error for CellsError {}
