//! A 9x9 grid, its cells and digits, and why text is not one.

use std::fmt;
use std::str::FromStr;

/// The number of cells in a grid.
pub(crate) const CELLS: usize = 81;

/// The index of the cell at a place in a box, both 0 to 8 in reading order.
#[inline(always)]
pub(crate) const fn cell_in_box(box_index: usize, place: usize) -> usize {
    box_index / 3 * 27 + box_index % 3 * 3 + place / 3 * 9 + place % 3
}

/// The box of a cell, 0 to 8 in reading order.
#[inline(always)]
pub(crate) const fn box_of(cell: usize) -> usize {
    cell / 27 * 3 + cell % 9 / 3
}

/// One of the digits 1 to 9.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Digit(u8);

impl Digit {
    /// The digit with this value, if it is 1 to 9.
    pub const fn new(value: u8) -> Option<Self> {
        match value {
            1..=9 => Some(Self(value)),
            _ => None,
        }
    }

    /// The digit's value, 1 to 9.
    pub const fn get(self) -> u8 {
        self.0
    }

    /// The nine digits, ascending.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        (1..=9).map(Self)
    }
}

impl fmt::Display for Digit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A position in a grid. It displays as players write it, from `r1c1` to `r9c9`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u8);

impl Cell {
    /// The cell at this place in reading order, if it is 0 to 80.
    pub const fn new(index: usize) -> Option<Self> {
        match index {
            0..CELLS => Some(Self(index as u8)),
            _ => None,
        }
    }

    /// The 81 cells in reading order.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..CELLS as u8).map(Self)
    }

    /// The cell's place in reading order, 0 to 80.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The cell's row, 0 to 8.
    pub const fn row(self) -> usize {
        self.index() / 9
    }

    /// The cell's column, 0 to 8.
    pub const fn column(self) -> usize {
        self.index() % 9
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row() + 1, self.column() + 1)
    }
}

/// 81 cells, each a digit or blank: a puzzle or a solution. It need not obey any rule.
///
/// Grids order as their text does, blanks lowest.
///
/// ```
/// let text = "4...3.......6..8..........1....5..9..8....6...7.2........1.27..5.3....4.9........";
/// let grid: ninefold::Grid = text.parse()?;
/// assert_eq!(grid.clues(), 18);
/// assert_eq!(grid.to_string(), text);
/// # Ok::<(), ninefold::ParseGridError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Grid([u8; CELLS]);

impl Grid {
    /// The grid with no digits.
    pub const EMPTY: Self = Self([0; CELLS]);

    /// The grid with these values in reading order, 0 for a blank, if none is above 9.
    pub fn from_values(values: [u8; CELLS]) -> Option<Self> {
        values.iter().all(|&value| value <= 9).then_some(Self(values))
    }

    /// The grid with these cells, which are those of a 9x9 grid.
    #[inline(always)]
    pub(crate) fn of_cells(cells: &[u8]) -> Self {
        debug_assert!(cells.iter().all(|&value| value <= 9));
        Self(cells.try_into().expect("a grid of another shape"))
    }

    /// A buffer of shape (N, 81) as N grids, without copying it. Every byte must be 0 to 9.
    ///
    /// ```
    /// use ninefold::{Grid, GridBytesError};
    ///
    /// let mut bytes = vec![0; 2 * 81];
    /// assert_eq!(Grid::slice_from_bytes(&bytes), Ok(&[Grid::EMPTY; 2][..]));
    /// bytes[81] = 10;
    /// assert!(matches!(Grid::slice_from_bytes(&bytes), Err(GridBytesError::Value { grid: 1, .. })));
    /// ```
    #[allow(unsafe_code, reason = "copying would add a fifth to the time of solving easy puzzles")]
    pub fn slice_from_bytes(bytes: &[u8]) -> Result<&[Self], GridBytesError> {
        let (rows, []) = bytes.as_chunks::<CELLS>() else {
            return Err(GridBytesError::Length { found: bytes.len() });
        };
        // Taking the maximum needs no branch, so it runs on vectors.
        if bytes.iter().fold(0, |highest, &byte| byte.max(highest)) > 9 {
            let cells = rows.iter().enumerate().flat_map(|(grid, row)| {
                Cell::all().zip(*row).map(move |(cell, found)| (grid, cell, found))
            });
            if let Some((grid, cell, found)) = { cells }.find(|&(.., found)| found > 9) {
                return Err(GridBytesError::Value { grid, cell, found });
            }
        }
        // SAFETY: A grid is a transparent wrapper of 81 bytes, so both slices have one layout, and
        // the result borrows `bytes` as `rows` does. No byte is above 9, as a grid demands.
        Ok(unsafe { std::slice::from_raw_parts(rows.as_ptr().cast(), rows.len()) })
    }

    /// The cells in reading order, 0 for a blank.
    pub const fn values(&self) -> &[u8; CELLS] {
        &self.0
    }

    /// The cells for writing in bulk. The caller stores nothing above 9.
    pub(crate) const fn values_mut(&mut self) -> &mut [u8; CELLS] {
        &mut self.0
    }

    /// The digit in a cell, or `None` for a blank.
    pub const fn get(&self, cell: Cell) -> Option<Digit> {
        Digit::new(self.0[cell.index()])
    }

    /// Fills or clears a cell.
    pub fn set(&mut self, cell: Cell, digit: Option<Digit>) {
        self.0[cell.index()] = digit.map_or(0, Digit::get);
    }

    /// A copy with one cell filled or cleared.
    pub(crate) fn with(mut self, cell: Cell, digit: Option<Digit>) -> Self {
        self.set(cell, digit);
        self
    }

    /// The number of filled cells.
    #[inline]
    pub fn clues(&self) -> usize {
        // Eighty cells fill whole vectors.
        let [most @ .., last] = &self.0;
        let blanks: u8 = most.iter().map(|&value| u8::from(value == 0)).sum();
        CELLS - usize::from(blanks + u8::from(*last == 0))
    }

    /// The filled cells in reading order.
    pub(crate) fn givens(&self) -> impl Iterator<Item = (Cell, Digit)> {
        Cell::all().filter_map(|cell| Some((cell, self.get(cell)?)))
    }

    /// The first blank in reading order.
    pub(crate) fn first_blank(&self) -> Option<Cell> {
        Cell::all().find(|&cell| self.get(cell).is_none())
    }

    /// The grid as 81 characters.
    #[inline(always)]
    pub(crate) fn text(&self, blank: u8) -> [u8; CELLS] {
        let mut text = [0; CELLS];
        for (byte, &value) in text.iter_mut().zip(&self.0) {
            *byte = if value == 0 { blank } else { b'0' + value };
        }
        text
    }
}

/// The value of a character that spells a cell: 1 to 9, or 0 for any of `0 . _ ? * - x X`.
#[inline(always)]
pub(crate) const fn cell_value(byte: u8) -> Option<u8> {
    match byte {
        b'0'..=b'9' => Some(byte - b'0'),
        b'.' | b'_' | b'?' | b'*' | b'-' | b'x' | b'X' => Some(0),
        _ => None,
    }
}

impl Default for Grid {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&String::from_utf8_lossy(&self.text(b'.')))
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({self})")
    }
}

impl FromStr for Grid {
    type Err = ParseGridError;

    /// Reads exactly 81 cells. A blank is any of `0 . _ ? * - x X`.
    fn from_str(text: &str) -> Result<Self, ParseGridError> {
        let mut grid = Self::EMPTY;
        for (cell, found) in Cell::all().zip(text.chars()) {
            let value = u8::try_from(found).ok().and_then(cell_value);
            grid.0[cell.index()] = value.ok_or(ParseGridError::Character { cell, found })?;
        }
        match text.chars().count() {
            CELLS => Ok(grid),
            found => Err(ParseGridError::Length { found }),
        }
    }
}

/// Why text is not a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParseGridError {
    /// The text does not have 81 cells.
    Length {
        /// How many it has.
        found: usize,
    },
    /// A character is neither a digit nor a blank.
    Character {
        /// Where it stands.
        cell: Cell,
        /// The character.
        found: char,
    },
}

impl fmt::Display for ParseGridError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Length { found } => write!(f, "expected 81 cells, found {found}"),
            Self::Character { cell, found } => {
                write!(f, "{found:?} at {cell} is neither a digit nor a blank")
            }
        }
    }
}

impl std::error::Error for ParseGridError {}

/// Why a buffer of bytes is not a slice of grids.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GridBytesError {
    /// Its length is not a multiple of 81.
    Length {
        /// The length.
        found: usize,
    },
    /// A byte is above 9.
    Value {
        /// The index of the first grid that has such a byte.
        grid: usize,
        /// Where the byte stands in that grid.
        cell: Cell,
        /// The byte.
        found: u8,
    },
}

impl fmt::Display for GridBytesError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Length { found } => write!(f, "expected a multiple of 81 bytes, found {found}"),
            Self::Value { grid, cell, found } => {
                write!(f, "grid {grid} has {found} at {cell}, which is not from 0 to 9")
            }
        }
    }
}

impl std::error::Error for GridBytesError {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_blank_reads_as_a_blank() {
        let text = format!("0._?*-xX9{}", ".".repeat(72));
        let grid: Grid = text.parse().unwrap();
        assert_eq!(grid.to_string(), format!("........9{}", ".".repeat(72)));
    }

    #[test]
    fn errors_name_the_cell_and_the_character() {
        let text = format!("{}é{}", ".".repeat(10), ".".repeat(70));
        let error = text.parse::<Grid>().unwrap_err();
        assert_eq!(error.to_string(), "'é' at r2c2 is neither a digit nor a blank");
        assert_eq!("123".parse::<Grid>(), Err(ParseGridError::Length { found: 3 }));
        assert_eq!(Grid::from_values([10; CELLS]), None);
    }
}
