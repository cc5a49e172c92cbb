//! How a caller spells grids. Results are spelled as the puzzles were.

#[derive(Clone, Copy, PartialEq, Eq)]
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
}
