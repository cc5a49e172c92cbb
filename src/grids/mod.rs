//! Grids of any shape: one grid as its cells, and many grids side by side.
//!
//! A grid's cells are a `[u8]` in reading order, with 0 for a blank and no value above its size.

mod slice;

use std::ops::{Deref, Index};

pub use self::slice::{CellsError, GridSlice};
use crate::grid::Grid;
use crate::shape::Shape;

/// The number of filled cells in a grid.
#[inline(always)]
pub fn clues_in(cells: &[u8]) -> usize {
    if cells.len() == Shape::CLASSIC.cells() {
        return Grid::of_cells(cells).clues();
    }
    cells.iter().filter(|&&value| value != 0).count()
}

/// Grids of one shape, side by side. Each is its cells in reading order, with 0 for a blank.
///
/// ```
/// use ninefold::{Grids, Shape};
///
/// let shape = Shape::of_size(6).unwrap();
/// let mut grids = Grids::new(shape);
/// grids.extend_from_cells(&[0; 3 * 36])?;
/// assert_eq!((grids.len(), grids[2].len()), (3, 36));
/// # Ok::<(), ninefold::CellsError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Grids {
    shape: Shape,
    /// 9x9 grids keep their own type, so that the solver takes them as they are.
    classic: Vec<Grid>,
    /// The cells of grids of any other shape.
    cells: Vec<u8>,
}

impl Grids {
    /// No grids yet.
    pub const fn new(shape: Shape) -> Self {
        Self { shape, classic: Vec::new(), cells: Vec::new() }
    }

    /// The shape of every grid.
    pub const fn shape(&self) -> Shape {
        self.shape
    }

    /// The number of grids.
    #[inline]
    pub fn len(&self) -> usize {
        self.as_slice().len()
    }

    /// Whether there is no grid.
    #[inline(always)]
    pub const fn is_empty(&self) -> bool {
        self.classic.is_empty() && self.cells.is_empty()
    }

    /// The cells of the grid at this index.
    #[inline(always)]
    pub fn get(&self, index: usize) -> Option<&[u8]> {
        self.as_slice().get(index)
    }

    /// The cells of each grid in turn.
    pub fn iter(&self) -> impl Iterator<Item = &[u8]> + Clone {
        self.as_slice().iter()
    }

    /// A view of all the grids.
    #[inline(always)]
    pub fn as_slice(&self) -> GridSlice<'_> {
        GridSlice { shape: self.shape, classic: &self.classic, cells: &self.cells }
    }

    /// Adds any number of grids, whose cells stand one after the other. After an error none is added.
    pub fn extend_from_cells(&mut self, cells: &[u8]) -> Result<(), CellsError> {
        self.extend(GridSlice::new(self.shape, cells)?);
        Ok(())
    }

    pub(crate) fn extend(&mut self, more: GridSlice<'_>) {
        assert_eq!(more.shape, self.shape, "grids of another shape");
        self.classic.extend_from_slice(more.classic);
        self.cells.extend_from_slice(more.cells);
    }

    /// The grids as [`Grid`]s, if they are 9x9.
    #[inline(always)]
    pub fn as_classic(&self) -> Option<&[Grid]> {
        self.is_classic().then_some(&self.classic)
    }

    /// The grids for changing in bulk, which must be 9x9.
    #[inline(always)]
    pub(crate) fn classic_mut(&mut self) -> &mut Vec<Grid> {
        debug_assert!(self.is_classic());
        &mut self.classic
    }

    /// The grids, which must be 9x9.
    pub(crate) fn into_classic(self) -> Vec<Grid> {
        debug_assert!(self.is_classic());
        self.classic
    }

    /// Drops every grid, and takes on a shape.
    pub(crate) fn reset(&mut self, shape: Shape) {
        self.truncate(0);
        self.shape = shape;
    }

    pub(crate) fn truncate(&mut self, length: usize) {
        self.classic.truncate(length);
        self.cells.truncate(length * self.shape.cells());
    }

    /// Adds a grid of this shape.
    #[inline(always)]
    pub(crate) fn push(&mut self, cells: &[u8]) {
        if self.is_classic() {
            self.classic.push(Grid::of_cells(cells));
        } else {
            assert_eq!(cells.len(), self.shape.cells(), "a grid of another shape");
            self.cells.extend_from_slice(cells);
        }
    }

    /// Adds a 9x9 grid, unless `fill`, which writes it in place, returns false.
    #[inline(always)]
    pub(crate) fn push_classic_with(&mut self, fill: impl FnOnce(&mut Grid) -> bool) -> bool {
        let grids = self.classic_mut();
        grids.push(Grid::EMPTY);
        let filled = grids.last_mut().is_some_and(fill);
        if !filled {
            grids.pop();
        }
        filled
    }

    /// Adds a grid without clues, and returns its cells for filling.
    #[inline(always)]
    pub(crate) fn push_blank(&mut self) -> &mut [u8] {
        if self.is_classic() {
            let index = self.classic.len();
            self.classic.push(Grid::EMPTY);
            return self.classic[index].values_mut();
        }
        let start = self.cells.len();
        self.cells.resize(start + self.shape.cells(), 0);
        &mut self.cells[start..]
    }

    /// The cells of a grid for changing.
    #[inline(always)]
    pub(crate) fn cells_mut(&mut self, index: usize) -> &mut [u8] {
        if self.is_classic() {
            return self.classic[index].values_mut();
        }
        let cells = self.shape.cells();
        &mut self.cells[index * cells..][..cells]
    }

    #[inline(always)]
    fn is_classic(&self) -> bool {
        self.shape == Shape::CLASSIC
    }
}

impl Index<usize> for Grids {
    type Output = [u8];

    #[inline(always)]
    fn index(&self, index: usize) -> &[u8] {
        self.get(index).expect("no grid has this index")
    }
}

/// The cells of one grid of any shape. A 9x9 grid needs no allocation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OwnedGrid {
    Classic(Grid),
    Other(Vec<u8>),
}

impl Deref for OwnedGrid {
    type Target = [u8];

    #[inline(always)]
    fn deref(&self) -> &[u8] {
        match self {
            Self::Classic(grid) => grid.values(),
            Self::Other(cells) => cells,
        }
    }
}

impl From<&[u8]> for OwnedGrid {
    #[inline(always)]
    fn from(cells: &[u8]) -> Self {
        if cells.len() == Shape::CLASSIC.cells() {
            Self::Classic(Grid::of_cells(cells))
        } else {
            Self::Other(cells.to_vec())
        }
    }
}
