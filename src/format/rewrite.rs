//! Changing the grids within a field while everything else in it stays.

use super::cells;
use crate::grid::{CELLS, Grid};
use crate::symmetry::Transform;

/// What is to change in the grids of one record.
pub struct GridRewrite<'a> {
    pub old_puzzle: &'a Grid,
    pub new_puzzle: &'a Grid,
    /// Applies to the record's other grids. Without it they stay.
    pub symmetry: Option<&'a Transform>,
    /// The blank that was asked for.
    pub blank: Option<u8>,
    /// The blank for a grid that had none.
    pub usual_blank: u8,
}

impl GridRewrite<'_> {
    pub fn image(&self, grid: &Grid) -> Grid {
        if grid == self.old_puzzle {
            return *self.new_puzzle;
        }
        self.symmetry.map_or(*grid, |symmetry| symmetry.apply(grid))
    }

    /// Changes a text that is one grid, or else each run of 81 cells in it.
    pub fn apply(&self, text: &mut [u8]) {
        if text.len() < CELLS {
            return;
        }
        if let Ok(grid) = cells::parse(text) {
            return self.overwrite(text, &grid);
        }
        for run in cells::runs(text, CELLS, self.usual_blank).collect::<Vec<_>>() {
            if let Ok(grid) = cells::parse(&text[run.clone()]) {
                self.overwrite(&mut text[run], &grid);
            }
        }
    }

    /// Puts the image of a grid where the cells of `text` are. A list of numbers stays one.
    fn overwrite(&self, text: &mut [u8], grid: &Grid) {
        let own = text.iter().copied().find(|&byte| cells::is_blank(byte));
        let of_numbers = text.contains(&b'[') && !text.contains(&b'"') && !text.contains(&b'\'');
        let blank = if of_numbers {
            own.unwrap_or(b'0')
        } else {
            self.blank.or(own).unwrap_or(self.usual_blank)
        };
        for (byte, cell) in
            text.iter_mut().filter(|byte| cells::is_cell(**byte)).zip(self.image(grid).text(blank))
        {
            *byte = cell;
        }
    }
}
