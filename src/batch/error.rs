//! What can be wrong with a record.

use std::fmt;

use crate::grid::{Cell, ParseGridError};

/// Why one record is not a grid. The records after it are unharmed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RecordError {
    /// Too few or too many cells.
    Cells(u32),
    /// Too few, all digits and the first not 0, as when a number was made of the puzzle.
    ShortNumber(u32),
    /// A number like `4.3E+78`.
    Rounded,
    Character(Cell, char),
    /// A number in an array that is not one of the ten from `lowest` on.
    Number {
        cell: Cell,
        lowest: u8,
    },
    /// The same in a grid of any size. The row and the column count from 0.
    OutOfRange {
        row: u8,
        column: u8,
        lowest: u8,
        highest: u8,
    },
    /// 81 cells in rows or groups of different sizes.
    Uneven,
    /// Nothing where a grid belongs.
    Missing,
    /// Text that is nothing like a grid.
    Text,
    /// The line that stands for a failed record in an earlier run's output.
    EarlierFailure,
    TwoPuzzles,
    /// A CSV row with this many fields, which is not the usual number.
    Fields(u32),
    /// A row, counted from 0, that is not nine cells.
    Row(u8),
    /// Too few or too many rows.
    Rows(u8),
    Json,
    /// A whole record that holds no cells to speak of.
    OnlyText,
    /// A puzzle or a solution alone, in a file where the two alternate.
    HalfOfPair,
    /// A grid with this many rows.
    OtherSize(u8),
    Pencilmarks,
    /// HoDoKu's `+` before a digit that is not a given.
    PlacedMarks,
    Triples,
    CellObjects,
}

impl fmt::Display for RecordError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Cells(found) => ParseGridError::Length { found: found as usize }.fmt(f),
            Self::ShortNumber(found) => {
                write!(f, "{}; if it was stored as a number, it lost its leading zeros", Self::Cells(found))
            }
            Self::Rounded => f.write_str(
                "the grid was rounded as a number, which loses digits and leading zeros; export it again as text",
            ),
            Self::Character(cell, found) => write!(f, "the character {}", ParseGridError::Character { cell, found }),
            Self::Number { cell, lowest } => {
                write!(f, "the value at {cell} is not a whole number from {lowest} to {}", u16::from(lowest) + 9)
            }
            Self::OutOfRange { row, column, lowest, highest } => {
                write!(f, "the value at r{}c{} is not a whole number from {lowest} to {highest}", row + 1, column + 1)
            }
            Self::Uneven => f.write_str("the cells do not form nine rows of nine"),
            Self::Missing => f.write_str("the grid is missing"),
            Self::Text => f.write_str("expected 81 cells, found other text"),
            Self::EarlierFailure => f.write_str("this line marks a record that failed in an earlier run"),
            Self::TwoPuzzles => f.write_str("two puzzles stand in one record"),
            Self::Fields(found) => write!(f, "the row has {found} fields, unlike the others, so its columns may have shifted"),
            Self::Row(row) => write!(f, "row {} of the grid is not nine cells", row + 1),
            Self::Rows(found) => write!(f, "expected 9 rows, found {found}"),
            Self::Json => f.write_str("the record is not valid JSON"),
            Self::OnlyText => f.write_str("expected a puzzle, found other text; --skip-text skips such lines"),
            Self::HalfOfPair => f.write_str(
                "puzzles alternate with their solutions here, but this grid has no partner; --from lines or --from grid reads each grid alone",
            ),
            Self::OtherSize(side) => write!(f, "this seems to be {side}x{side} Sudoku; only 9x9 is read"),
            Self::Pencilmarks => f.write_str(
                "this seems to be pencilmarks (729 characters, or lists of candidates); only 81-cell grids are read",
            ),
            Self::PlacedMarks => f.write_str(
                "this seems to be HoDoKu's format, where + marks a digit that is not a given; remove each + or its digit",
            ),
            Self::Triples => f.write_str("this seems to be triples of row, column and digit; only 81-cell grids are read"),
            Self::CellObjects => f.write_str("this seems to be an object for each cell; only 81-cell grids are read"),
        }
    }
}
