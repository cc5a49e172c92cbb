//! The two forms of a 9x9 puzzle: clues in a grid, and pencilmarks.

use crate::grid::{Cell, Digit, Grid};
use crate::pencilmarks::Pencilmarks;
use crate::rules::Geometry;

/// A batch of puzzles in either form. The engines take this, so they are compiled only once.
#[derive(Clone, Copy)]
pub enum Puzzles<'a> {
    Grids(&'a [Grid]),
    Pencilmarks(&'a [Pencilmarks]),
}

impl Puzzles<'_> {
    #[inline(always)]
    pub const fn len(self) -> usize {
        match self {
            Self::Grids(grids) => grids.len(),
            Self::Pencilmarks(marks) => marks.len(),
        }
    }

    /// How many cells of a puzzle have exactly one candidate.
    #[inline(always)]
    pub fn clues(self, puzzle: usize) -> usize {
        match self {
            Self::Grids(grids) => grids[puzzle].clues(),
            Self::Pencilmarks(marks) => marks[puzzle].givens().clues(),
        }
    }
}

/// What the searches that split a puzzle into smaller ones need to know of it.
pub trait Puzzle: Copy {
    /// The batch as the engines take it.
    fn batch(puzzles: &[Self]) -> Puzzles<'_>;

    /// The cells that have exactly one candidate.
    fn to_grid(&self) -> Grid;

    /// Whether a digit may go in a cell that is not given, and clashes with no cell that is.
    fn fits(&self, geometry: &Geometry, cell: Cell, digit: Digit) -> bool;

    /// A copy in which a cell is given.
    fn with_clue(self, cell: Cell, digit: Digit) -> Self;
}

impl Puzzle for Grid {
    fn batch(puzzles: &[Self]) -> Puzzles<'_> {
        Puzzles::Grids(puzzles)
    }

    fn to_grid(&self) -> Grid {
        *self
    }

    fn fits(&self, geometry: &Geometry, cell: Cell, digit: Digit) -> bool {
        geometry.allows(self, cell, digit)
    }

    fn with_clue(self, cell: Cell, digit: Digit) -> Self {
        self.with(cell, Some(digit))
    }
}

impl Puzzle for Pencilmarks {
    fn batch(puzzles: &[Self]) -> Puzzles<'_> {
        Puzzles::Pencilmarks(puzzles)
    }

    fn to_grid(&self) -> Grid {
        self.givens()
    }

    fn fits(&self, geometry: &Geometry, cell: Cell, digit: Digit) -> bool {
        self.allows(cell, digit) && geometry.allows(&self.givens(), cell, digit)
    }

    fn with_clue(mut self, cell: Cell, digit: Digit) -> Self {
        self.place(cell, digit);
        self
    }
}
