//! The two forms in which the rater takes a puzzle.

use super::candidate::Candidate;
use super::marks::Marks;
use crate::Pencilmarks;
use crate::grid::Grid;
use crate::sets::{CellSet, NineSet};

/// A puzzle to rate or explain. A reference to either form converts into it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Puzzle<'a> {
    /// The rater starts with every candidate that the clues allow.
    Grid(&'a Grid),
    /// The rater starts with these candidates, and with no cell filled.
    Pencilmarks(&'a Pencilmarks),
}

impl Puzzle<'_> {
    /// The position before the first step.
    #[inline]
    pub(super) fn start(self, solution: &Grid) -> Marks {
        match self {
            Self::Grid(grid) => Marks::new(grid, solution),
            Self::Pencilmarks(marks) => {
                let candidates = marks.masks().iter().enumerate().flat_map(|(cell, &mask)| {
                    NineSet(mask).iter().map(move |digit| Candidate::new(cell, digit))
                });
                Marks::of_candidates(candidates.collect(), CellSet::ALL, solution)
            }
        }
    }
}

impl<'a> From<&'a Grid> for Puzzle<'a> {
    fn from(grid: &'a Grid) -> Self {
        Self::Grid(grid)
    }
}

impl<'a> From<&'a Pencilmarks> for Puzzle<'a> {
    fn from(marks: &'a Pencilmarks) -> Self {
        Self::Pencilmarks(marks)
    }
}
