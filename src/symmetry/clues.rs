//! Symmetries of a puzzle's pattern of clues.

use crate::grid::Cell;

/// A symmetry of the pattern of clues: of which cells are filled, whatever their digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ClueSymmetry {
    /// A half turn leaves the pattern as it is.
    Rotate180,
    /// A quarter turn leaves the pattern as it is.
    Rotate90,
    /// The left half mirrors the right.
    Mirror,
    /// The pattern is mirrored in the diagonal from r1c1 to r9c9.
    Diagonal,
}

impl ClueSymmetry {
    /// Every symmetry.
    pub const ALL: &[Self] = &[Self::Rotate180, Self::Rotate90, Self::Mirror, Self::Diagonal];

    /// The symmetry's name on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Rotate180 => "rotate180",
            Self::Rotate90 => "rotate90",
            Self::Mirror => "mirror",
            Self::Diagonal => "diagonal",
        }
    }

    /// The cell itself, then the others that must be clues exactly if it is one.
    pub(crate) fn orbit(self, cell: Cell) -> impl Iterator<Item = Cell> {
        std::iter::successors(Some(cell), move |&last| {
            let [row, column] = match self {
                Self::Rotate180 => [8 - last.row(), 8 - last.column()],
                Self::Rotate90 => [last.column(), 8 - last.row()],
                Self::Mirror => [last.row(), 8 - last.column()],
                Self::Diagonal => [last.column(), last.row()],
            };
            Cell::new(9 * row + column).filter(|&next| next != cell)
        })
    }
}
