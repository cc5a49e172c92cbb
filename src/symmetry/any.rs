//! Symmetries as jobs and encoders see them, whatever the shape of their grids.

use super::{Rearrangement, Transform};
use crate::grid::CELLS;
use crate::grids::{Grids, OwnedGrid};
use crate::random::Random;
use crate::rules::Game;
use crate::shape::Shape;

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
            Self::Classic(transform) => {
                OwnedGrid::Classic(transform.apply_to_cells(classic(cells)))
            }
            Self::Other(rearrangement) => OwnedGrid::Other(rearrangement.image(cells)),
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

/// The images of some grids, and the symmetry that made each.
#[derive(Default)]
pub struct Images {
    pub grids: Grids,
    pub symmetries: Symmetries,
}

impl Images {
    pub fn reset(&mut self, shape: Shape) {
        self.grids.reset(shape);
        self.symmetries.clear();
    }

    /// Adds the image of a grid.
    #[inline(always)]
    pub fn push(&mut self, symmetry: Symmetry<'_>, cells: &[u8]) {
        match symmetry {
            Symmetry::Classic(transform) => {
                self.grids.classic_mut().push(transform.apply_to_cells(classic(cells)));
            }
            Symmetry::Other(rearrangement) => rearrangement.apply(cells, self.grids.push_blank()),
        }
        self.symmetries.push(symmetry);
    }

    /// Adds a grid as it is.
    pub fn push_unchanged(&mut self, cells: &[u8]) {
        match self.grids.shape() {
            Shape::CLASSIC => self.push(Symmetry::Classic(&Transform::IDENTITY), cells),
            shape => self.push(Symmetry::Other(&Rearrangement::identity(shape)), cells),
        }
    }

    /// Adds the image of a grid under a uniformly random symmetry of its game.
    #[inline(always)]
    pub fn push_random(&mut self, game: Game, cells: &[u8], random: &mut Random) {
        if game.shape == Shape::CLASSIC {
            self.push(Symmetry::Classic(&Transform::random_under(game.rules, random)), cells);
        } else {
            self.push(Symmetry::Other(&Rearrangement::random(game, random)), cells);
        }
    }
}

#[inline(always)]
fn classic(cells: &[u8]) -> &[u8; CELLS] {
    cells.try_into().expect("a symmetry has the shape of its grids")
}
