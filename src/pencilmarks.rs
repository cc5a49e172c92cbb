//! A 9x9 puzzle given as the candidates of every cell, and why text is not one.

use std::fmt::{self, Write};
use std::str::FromStr;

use crate::grid::{CELLS, Cell, Digit, Grid};

/// The mask of a cell that may hold any digit.
const EVERY_DIGIT: u16 = 0x1ff;

/// A 9x9 puzzle that lists the digits which each cell may hold, also known as a Sukaku.
///
/// As text it has nine characters for each cell: the digit where it is a candidate, and `.` or `0`
/// where it is not. A cell may have no candidate, and the puzzle then has no solution.
///
/// ```
/// use ninefold::{Outcome, Pencilmarks, Solver};
///
/// // r1c1 is 4 or 7, and every other cell may hold any digit.
/// let puzzle: Pencilmarks = format!("...4..7..{}", "123456789".repeat(80)).parse()?;
/// let mut outcomes = [Outcome::default()];
/// Solver::new().smallest_pencilmarks(&[puzzle], &mut outcomes);
/// assert!(outcomes[0].solution().unwrap().to_string().starts_with("412356789"));
/// # Ok::<(), ninefold::ParsePencilmarksError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Pencilmarks([u16; CELLS]);

/// A digit's bit in the mask of a cell.
const fn bit(digit: Digit) -> u16 {
    1 << (digit.get() - 1)
}

impl Pencilmarks {
    /// The number of characters in the text form.
    pub(crate) const TEXT_LENGTH: usize = 9 * CELLS;
    /// No cell has a candidate.
    pub(crate) const NONE: Self = Self([0; CELLS]);

    /// The puzzle with these cells in reading order, in which bit `d - 1` stands for digit `d`.
    /// Returns `None` if a higher bit is set.
    pub fn from_masks(masks: [u16; CELLS]) -> Option<Self> {
        masks.iter().all(|&mask| mask <= EVERY_DIGIT).then_some(Self(masks))
    }

    /// The cells in reading order. Bit `d - 1` is set where digit `d` is a candidate.
    pub const fn masks(&self) -> &[u16; CELLS] {
        &self.0
    }

    /// Whether a digit is a candidate of a cell.
    pub const fn allows(&self, cell: Cell, digit: Digit) -> bool {
        self.0[cell.index()] & bit(digit) != 0
    }

    /// Whether every cell of a grid holds one of its candidates. No rule of the game is checked.
    #[cfg(test)]
    pub(crate) fn admits(&self, solution: &Grid) -> bool {
        Cell::all().all(|cell| solution.get(cell).is_some_and(|digit| self.allows(cell, digit)))
    }

    /// The cells that have exactly one candidate, as the clues of a grid.
    pub(crate) fn givens(&self) -> Grid {
        let mut givens = Grid::EMPTY;
        for (value, mask) in givens.values_mut().iter_mut().zip(self.0) {
            *value = if mask.is_power_of_two() { mask.trailing_zeros() as u8 + 1 } else { 0 };
        }
        givens
    }

    /// Leaves a cell with this one candidate.
    pub(crate) const fn place(&mut self, cell: Cell, digit: Digit) {
        self.0[cell.index()] = bit(digit);
    }

    /// Removes one candidate.
    pub(crate) const fn remove(&mut self, cell: Cell, digit: Digit) {
        self.0[cell.index()] &= !bit(digit);
    }

    /// Reads the text form from bytes, which need not be UTF-8.
    pub(crate) fn parse(text: &[u8]) -> Result<Self, ParsePencilmarksError> {
        let text = String::from_utf8_lossy(text);
        let length = text.chars().count();
        if length != Self::TEXT_LENGTH {
            return Err(ParsePencilmarksError::Length { found: length });
        }
        let mut marks = Self::NONE;
        for ((cell, digit), found) in every_candidate().zip(text.chars()) {
            if found == char::from(b'0' + digit.get()) {
                marks.0[cell.index()] |= bit(digit);
            } else if !matches!(found, '.' | '0') {
                return Err(ParsePencilmarksError::Character { cell, digit, found });
            }
        }
        Ok(marks)
    }
}

/// Every digit of every cell, in the order of the text form.
fn every_candidate() -> impl Iterator<Item = (Cell, Digit)> {
    Cell::all().flat_map(|cell| Digit::all().map(move |digit| (cell, digit)))
}

impl From<Grid> for Pencilmarks {
    /// Gives a clue its one candidate, and a blank all nine.
    fn from(grid: Grid) -> Self {
        Self(grid.values().map(|value| Digit::new(value).map_or(EVERY_DIGIT, bit)))
    }
}

impl fmt::Display for Pencilmarks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        every_candidate().try_for_each(|(cell, digit)| {
            f.write_char(if self.allows(cell, digit) { (b'0' + digit.get()).into() } else { '.' })
        })
    }
}

impl fmt::Debug for Pencilmarks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Pencilmarks({self})")
    }
}

impl FromStr for Pencilmarks {
    type Err = ParsePencilmarksError;

    /// Reads exactly 729 characters.
    fn from_str(text: &str) -> Result<Self, ParsePencilmarksError> {
        Self::parse(text.as_bytes())
    }
}

/// Why text is not a puzzle in pencilmarks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParsePencilmarksError {
    /// The text does not have 729 characters.
    Length {
        /// How many it has.
        found: usize,
    },
    /// A character is neither the digit that belongs in its place, nor `.` or `0`.
    Character {
        /// The cell among whose nine characters it stands.
        cell: Cell,
        /// The digit that belongs in its place.
        digit: Digit,
        /// The character.
        found: char,
    },
}

impl fmt::Display for ParsePencilmarksError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Length { found } => {
                write!(f, "expected 729 characters of pencilmarks, found {found}")
            }
            Self::Character { cell, digit, found } => {
                write!(
                    f,
                    "expected '{digit}', '.' or '0' among the pencilmarks of {cell}, found {found:?}"
                )
            }
        }
    }
}

impl std::error::Error for ParsePencilmarksError {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_pencilmarks_read_back_with_either_blank() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..50 {
            let marks = Pencilmarks(std::array::from_fn(|_| rng.u16(..=EVERY_DIGIT)));
            assert_eq!(marks.to_string().parse(), Ok(marks));
            assert_eq!(marks.to_string().replace('.', "0").parse(), Ok(marks));
        }
    }

    #[test]
    fn errors_name_the_cell_and_the_character() {
        let text = format!("{}2{}", ".".repeat(92), ".".repeat(636));
        let message = text.parse::<Pencilmarks>().unwrap_err().to_string();
        assert_eq!(message, "expected '3', '.' or '0' among the pencilmarks of r2c2, found '2'");
        assert_eq!("1é3".parse::<Pencilmarks>(), Err(ParsePencilmarksError::Length { found: 3 }));
        assert_eq!(Pencilmarks::from_masks([EVERY_DIGIT + 1; CELLS]), None);
    }
}
