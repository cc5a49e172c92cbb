//! The size of a grid and of its boxes.

use std::fmt;

/// The geometry of a grid: boxes of so many rows and columns, in a square whose side is the number
/// of cells in a box. Sides go from 4 to 25.
///
/// ```
/// use ninefold::Shape;
///
/// let shape = Shape::of_size(6).unwrap();
/// assert_eq!((shape.box_rows(), shape.box_columns(), shape.cells()), (2, 3, 36));
/// assert_eq!(Shape::of_box(3, 3), Some(Shape::CLASSIC));
/// assert_eq!(Shape::of_size(7), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    box_rows: u8,
    box_columns: u8,
}

impl Shape {
    /// 9x9, with boxes of 3x3.
    pub const CLASSIC: Self = Self { box_rows: 3, box_columns: 3 };

    /// The side of the largest grid.
    pub const MAX_SIZE: usize = 25;

    /// The shape with boxes of so many rows and columns, if both are at least 2 and the grid is at
    /// most 25x25.
    pub const fn of_box(rows: usize, columns: usize) -> Option<Self> {
        if rows < 2 || columns < 2 || rows.saturating_mul(columns) > Self::MAX_SIZE {
            return None;
        }
        Some(Self { box_rows: rows as u8, box_columns: columns as u8 })
    }

    /// The usual shape with this side: its boxes are as square as can be, and no taller than wide.
    /// A side that is prime or above 25 has none.
    pub fn of_size(size: usize) -> Option<Self> {
        let rows =
            (2..=size.min(Self::MAX_SIZE).isqrt()).rfind(|&rows| size.is_multiple_of(rows))?;
        Self::of_box(rows, size / rows)
    }

    /// The number of rows, of columns and of digits.
    pub const fn size(self) -> usize {
        self.box_rows() * self.box_columns()
    }

    /// The number of cells.
    pub const fn cells(self) -> usize {
        self.size() * self.size()
    }

    /// The number of rows in a box.
    pub const fn box_rows(self) -> usize {
        self.box_rows as usize
    }

    /// The number of columns in a box.
    pub const fn box_columns(self) -> usize {
        self.box_columns as usize
    }
}

impl Default for Shape {
    fn default() -> Self {
        Self::CLASSIC
    }
}

/// The size, such as `16x16`.
impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{0}x{0}", self.size())
    }
}
