//! What the values of a grid say about its part: a puzzle, a solution, a mask or a map of regions.

use super::notation::Notation;
use super::roles::Parsed;
use crate::batch::RecordError;
use crate::grids::clues_in;

impl Notation {
    /// Whether a grid has no blank. Pencilmarks are never complete.
    #[inline]
    pub fn is_complete(&self, grid: &[u8]) -> bool {
        grid.len() == self.cells() && clues_in(grid) == grid.len()
    }

    /// The fault of the first value that is too high for the size, if there is one.
    #[inline]
    pub fn out_of_range(&self, grid: &[u8]) -> Option<RecordError> {
        let size = self.size() as u8;
        // The highest value is found in vectors, and mostly settles it.
        (grid.iter().fold(0, |highest, &value| value.max(highest)) > size).then_some(())?;
        let cell = grid.iter().position(|&value| value > size)?;
        Some(RecordError::out_of_range(cell, size.into()))
    }

    /// The grid with these values, unless one is too high for the size.
    #[inline]
    pub fn grid_of(&self, values: &[u8]) -> Parsed {
        self.out_of_range(values).map_or_else(|| Ok(values.into()), Err)
    }

    /// Whether a grid lacks at most a row's worth of digits.
    pub fn is_nearly_complete(&self, grid: &[u8]) -> bool {
        grid.len() == self.cells() && clues_in(grid) + self.size() >= grid.len()
    }

    /// Whether a grid is zeros and ones, with more ones than a puzzle can have.
    pub fn is_mask(&self, grid: &[u8]) -> bool {
        grid.len() == self.cells()
            && grid.iter().all(|&value| value <= 1)
            && clues_in(grid) > self.size()
    }

    /// How many digits of a grid are already in their row.
    pub fn repeats(&self, grid: &[u8]) -> usize {
        let different = |row: &[u8]| {
            (row.iter().fold(0_u32, |seen, &value| seen | 1 << value) >> 1).count_ones() as usize
        };
        clues_in(grid) - grid.chunks(self.size()).map(different).sum::<usize>()
    }

    /// Whether a grid gives the number of each cell's region: every number fills a house's worth
    /// of cells, and each cell touches another of its number.
    pub fn is_region_map(&self, grid: &[u8]) -> bool {
        let size = self.size();
        let has_neighbour = |at: usize| {
            let in_row =
                [at.wrapping_sub(1), at + 1].into_iter().filter(|next| next / size == at / size);
            in_row
                .chain([at.wrapping_sub(size), at + size])
                .any(|next| grid.get(next) == Some(&grid[at]))
        };
        let fills_a_house =
            |value: &u8| grid.iter().filter(|&other| other == value).count() == size;
        grid.len() == self.cells()
            && (0..grid.len()).all(has_neighbour)
            && grid.iter().all(fills_a_house)
    }

    /// Whether a grid is a map of regions that are not the boxes.
    pub fn is_jigsaw(&self, grid: &[u8]) -> bool {
        let (size, shape) = (self.size(), self.shape);
        let corner = |at: usize| {
            let (row, column) = (at / size, at % size);
            (row - row % shape.box_rows()) * size + column - column % shape.box_columns()
        };
        self.is_region_map(grid) && (0..grid.len()).any(|at| grid[at] != grid[corner(at)])
    }
}
