//! Symmetries as jobs and encoders see them, whatever the shape of their grids.

use super::{Rearrangement, Transform};
use crate::grid::Grid;
use crate::grids::OwnedGrid;

/// A map from grids to grids of the same shape: it moves the cells and relabels the digits.
#[derive(Clone, Copy, Debug)]
pub enum Symmetry<'a> {
    Classic(&'a Transform),
    Other(&'a Rearrangement),
}

impl Symmetry<'_> {
    /// The image of a grid.
    #[inline]
    pub fn apply(self, cells: &[u8]) -> OwnedGrid {
        match self {
            Self::Classic(transform) => OwnedGrid::Classic(transform.apply(&Grid::of_cells(cells))),
            Self::Other(rearrangement) => {
                let mut image = vec![0; cells.len()];
                rearrangement.apply(cells, &mut image);
                OwnedGrid::Other(image)
            }
        }
    }

    /// The index of the cell that a cell of the image comes from. This moves what must not be
    /// relabelled, such as a mask.
    #[inline]
    pub fn source(self, cell: usize) -> usize {
        match self {
            Self::Classic(transform) => {
                usize::from(transform.rows[cell / 9] + transform.columns[cell % 9])
            }
            Self::Other(rearrangement) => rearrangement.source(cell),
        }
    }
}

/// The symmetries of some grids of one shape.
#[derive(Default)]
pub struct Symmetries {
    classic: Vec<Transform>,
    other: Vec<Rearrangement>,
}

impl Symmetries {
    pub const fn new() -> Self {
        Self { classic: Vec::new(), other: Vec::new() }
    }

    #[inline(always)]
    pub const fn is_empty(&self) -> bool {
        self.classic.is_empty() && self.other.is_empty()
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Option<Symmetry<'_>> {
        let classic = self.classic.get(index).map(Symmetry::Classic);
        classic.or_else(|| self.other.get(index).map(Symmetry::Other))
    }

    #[inline(always)]
    pub fn push(&mut self, symmetry: Symmetry<'_>) {
        match symmetry {
            Symmetry::Classic(transform) => self.classic.push(*transform),
            Symmetry::Other(rearrangement) => self.other.push(*rearrangement),
        }
    }

    pub fn clear(&mut self) {
        self.classic.clear();
        self.other.clear();
    }
}
