//! What can be wrong with a record, and with a file.

use std::fmt;

use crate::grid::{Cell, ParseGridError};

/// Why one record is not a grid. The records after it are unharmed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// Too few or too many cells.
    Cells(u32),
    /// Too few, all digits and the first not 0, as when a number was made of the puzzle.
    ShortNumber(u32),
    /// A number like `4.3E+78`.
    Rounded,
    Character(Cell, char),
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
}

impl fmt::Display for Fault {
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
            Self::Uneven => f.write_str("the cells do not form nine rows of nine"),
            Self::Missing => f.write_str("the grid is missing"),
            Self::Text => f.write_str("expected 81 cells, found other text"),
            Self::EarlierFailure => f.write_str("this line marks a record that failed in an earlier run"),
            Self::TwoPuzzles => f.write_str("two puzzles stand in one record"),
            Self::Fields(found) => write!(f, "the row has {found} fields, unlike the others, so its columns may have shifted"),
            Self::Row(row) => write!(f, "row {} of the grid is not nine cells", row + 1),
            Self::Rows(found) => write!(f, "expected 9 rows, found {found}"),
            Self::Json => f.write_str("the record is not valid JSON"),
        }
    }
}

/// Damage after which no next record can be found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trouble {
    TooLong,
    /// Too long, within quotes.
    EndlessQuote,
    UnclosedQuote,
    TooDeep,
    BrokenJson,
    UnfinishedJson,
    BadToken,
    LeftOverCells(usize),
}

impl fmt::Display for Trouble {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooLong => f.write_str("a record that starts here is over the limit of 1 MiB"),
            Self::EndlessQuote => f.write_str("a quote that opens here is not closed within the limit of 1 MiB per record"),
            Self::UnclosedQuote => f.write_str("a quote that opens here is never closed, so no next record can be found"),
            Self::TooDeep => f.write_str("JSON is nested beyond the limit of 16 levels"),
            Self::BrokenJson => f.write_str("the JSON that starts here is broken, so no next record can be found"),
            Self::UnfinishedJson => f.write_str("the JSON that starts here is never closed; the file may be truncated"),
            Self::BadToken => f.write_str("something other than a single cell stands among freely flowing cells, so no next grid can be found"),
            Self::LeftOverCells(cells) => write!(
                f,
                "the last grid starts here and has {cells} cells left over, not 81; among freely flowing cells the fault may lie earlier"
            ),
        }
    }
}

/// Trouble, and the line of the text on which it began, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fatal {
    pub line: usize,
    pub trouble: Trouble,
}

impl Trouble {
    pub const fn at(self, line: usize) -> Fatal {
        Fatal { line, trouble: self }
    }
}
