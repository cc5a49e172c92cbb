//! How a caller spells grids. Results are spelled as the puzzles were.

use ninefold::Grid;

#[derive(Clone, Copy)]
pub enum Form {
    /// An array of shape (N, 9, 9) or (N, 81), which holds each value plus `offset`.
    Array { is_square: bool, offset: u8 },
    /// A list of strings of 81 cells.
    Strings { blank: u8 },
}

impl Form {
    pub const fn flat(offset: u8) -> Self {
        Self::Array { is_square: false, offset }
    }

    /// Spells a grid in a row of zeros. A failure leaves the zeros, which among strings become `None`.
    #[inline]
    pub fn write(self, row: &mut [u8; 81], grid: Option<&Grid>) {
        // A copy of its own cannot overlap the row, which lets the loops run on vectors.
        let Some(mut cells) = grid.map(|grid| *grid.values()) else { return };
        match self {
            Self::Array { offset: 0, .. } => {}
            Self::Array { offset, .. } => cells.iter_mut().for_each(|cell| *cell += offset),
            Self::Strings { blank } => {
                cells = cells.map(|value| if value == 0 { blank } else { b'0' + value });
            }
        }
        *row = cells;
    }
}
