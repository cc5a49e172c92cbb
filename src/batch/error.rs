//! What can be wrong with a record.

use std::fmt;

use crate::message::Setting;

/// Why one record is not a grid. The records after it are still read.
///
/// Where a variant ends in a `u8` without a name, that is the size of the run's grids.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RecordError {
    /// Too few or too many cells.
    Cells(u32, u8),
    /// Too few cells, all digits and the first not 0: the puzzle was probably stored as a number.
    ShortNumber(u32, u8),
    /// A number like `4.3E+78`.
    Rounded,
    /// A character in the place of the cell with this index.
    Character {
        cell: u16,
        size: u8,
        found: char,
    },
    /// A number that is not one of those from `lowest` to `highest`. Places count from 0.
    OutOfRange {
        row: u8,
        column: u8,
        lowest: u8,
        highest: u8,
    },
    /// The right number of cells, in rows or groups of different sizes.
    Uneven(u8),
    /// Nothing where a grid belongs.
    Missing,
    /// `nan`, `null` or the like where a grid belongs.
    Placeholder,
    /// Text that is nothing like a grid.
    Text(u8),
    /// The line that stands for a failed record in an earlier run's output.
    EarlierFailure,
    TwoPuzzles,
    /// A CSV row with this many fields, which is not the usual number.
    Fields(u32),
    /// The same, in a row that escapes its quotes with a backslash.
    BackslashQuote,
    /// A row, counted from 0, with too few or too many cells.
    Row(u8, u8),
    /// Too few or too many rows.
    Rows(u8, u8),
    Json,
    /// A whole record of text that has almost no cells, which `skip_text` would skip.
    OnlyText,
    /// A puzzle or a solution alone, in a file where the two alternate.
    HalfOfPair,
    /// A grid with this many rows.
    OtherSize(u8, u8),
    /// A grid with this character for a blank.
    OtherBlank(u8),
    /// A grid's worth of numbers or words that are not its digits.
    OtherSpelling,
    Jigsaw,
    /// Pencilmarks in a run of grids.
    Pencilmarks,
    /// Pencilmarks that were read as such, for a caller that takes only grids.
    PencilmarksForGrid,
    /// Pencilmarks with a digit at another digit's position, in the cell with this index.
    MisplacedCandidate(u8),
    CandidateLists,
    /// HoDoKu's `+` before a digit that is not a given.
    PlacedMarks,
    Triples,
    CellObjects,
}

impl RecordError {
    /// A value that is too high for its grid, in the cell with this index.
    pub const fn out_of_range(cell: usize, size: usize) -> Self {
        let (row, column) = ((cell / size) as u8, (cell % size) as u8);
        Self::OutOfRange { row, column, lowest: 0, highest: size as u8 }
    }

    /// Whether it names a kind of puzzle that the run does not read, rather than damage.
    pub const fn is_foreign(self) -> bool {
        use RecordError::*;
        matches!(
            self,
            OtherSize(..)
                | OtherBlank(_)
                | OtherSpelling
                | Jigsaw
                | Pencilmarks
                | CandidateLists
                | PlacedMarks
                | Triples
                | CellObjects
        )
    }

    /// The error for this many cells that do not form a grid.
    pub const fn of_count(cells: usize, size: u8) -> Self {
        let is_right = cells == size as usize * size as usize;
        if is_right { Self::Uneven(size) } else { Self::Cells(cells as u32, size) }
    }
}

impl fmt::Display for RecordError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cells = |size: u8| u32::from(size).pow(2);
        let place = |cell: u16, size: u16| format!("r{}c{}", cell / size + 1, cell % size + 1);
        match *self {
            Self::Cells(found, size) => write!(f, "expected {} cells, found {found}", cells(size)),
            Self::ShortNumber(found, size) => {
                write!(f, "{}; if it was stored as a number, it lost its leading zeros", Self::Cells(found, size))
            }
            Self::Rounded => f.write_str(
                "the grid was stored as a rounded number, such as 4.3E+78, so its last digits and leading zeros are lost; export it again as text",
            ),
            Self::Character { cell, size, found } => {
                write!(f, "the character {found:?} at {} is neither a digit nor a blank", place(cell, size.into()))
            }
            Self::OutOfRange { row, column, lowest, highest } => {
                write!(f, "the value at r{}c{} is not a whole number from {lowest} to {highest}", row + 1, column + 1)
            }
            Self::Uneven(size) => write!(f, "the cells do not form {size} rows of {size}"),
            Self::Missing => f.write_str("the grid is missing"),
            Self::Placeholder => f.write_str("the grid is missing: found a placeholder such as nan or null"),
            Self::Text(size) => write!(f, "expected {} cells, found other text", cells(size)),
            Self::EarlierFailure => f.write_str("this line marks a record that failed in an earlier run"),
            Self::TwoPuzzles => f.write_str("this record holds two puzzles; two lines may have run together"),
            Self::Fields(found) => write!(f, "the row has {found} fields and the other rows do not, so its columns may have shifted"),
            Self::BackslashQuote => f.write_str(
                "the row escapes a quote as \\\" instead of \"\", so its columns may have shifted; if Spark wrote the file, write it again with the option escape='\"'",
            ),
            Self::Row(row, size) => write!(f, "row {} of the grid does not have {size} cells", row + 1),
            Self::Rows(found, size) => write!(f, "expected {size} rows, found {found}"),
            Self::Json => f.write_str("the record is not valid JSON"),
            Self::OnlyText => write!(f, "expected a puzzle, found other text; {} skips such lines", Setting("skip_text")),
            Self::HalfOfPair => write!(
                f,
                "this file alternates puzzles and solutions, but this grid is not one of a pair; to read every grid as a puzzle, use {} or {}",
                Setting("format").of("lines"),
                Setting("format").of("grid"),
            ),
            Self::OtherSize(found, size) => write!(
                f,
                "this seems to be {found}x{found} Sudoku, but {size}x{size} was expected; a run reads only one size, from 4x4 to 25x25, and {} chooses it",
                Setting("size"),
            ),
            Self::OtherBlank(blank) => write!(
                f,
                "this seems to be a grid with {:?} for a blank; write its blanks as one of 0 . _ ? * - x",
                char::from(blank),
            ),
            Self::OtherSpelling => f.write_str("this seems to be a grid, but its cells are not written as digits and blanks"),
            Self::Jigsaw => f.write_str("this seems to be jigsaw Sudoku, with a map of its regions; only rectangular boxes are read"),
            Self::Pencilmarks => f.write_str(
                "this seems to be pencilmarks; they are read only at 9x9, as 729 characters per record, and cannot be mixed with grids",
            ),
            Self::PencilmarksForGrid => f.write_str("expected a grid, found pencilmarks"),
            Self::MisplacedCandidate(cell) => write!(
                f,
                "the pencilmarks of {} have a digit in the wrong position; each cell is nine characters, such as 1.3.....9 for the candidates 1, 3 and 9",
                place(cell.into(), 9),
            ),
            Self::CandidateLists => f.write_str(
                "this seems to be pencilmarks as lists of candidates; write them as 729 characters, nine for each cell",
            ),
            Self::PlacedMarks => f.write_str(
                "this seems to be HoDoKu's format, where + marks a digit that is not a given; delete each + to keep its digit, or replace both with a dot",
            ),
            Self::Triples => f.write_str("this seems to be triples of row, column and digit; only whole grids are read"),
            Self::CellObjects => f.write_str("this seems to be one JSON object per cell; only whole grids are read"),
        }
    }
}
