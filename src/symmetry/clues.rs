//! Symmetries of a puzzle's pattern of clues.

use crate::shape::Shape;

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
    /// The pattern is mirrored in the diagonal that starts at r1c1.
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

    /// The groups of cells that are clues together. Without a symmetry each cell is one.
    pub(crate) fn orbits(symmetry: Option<Self>, shape: Shape) -> Vec<Vec<usize>> {
        let orbit = |cell| symmetry.map_or(vec![cell], |kind| kind.orbit(shape, cell).collect());
        (0..shape.cells()).map(orbit).filter(|orbit| orbit.iter().min() == orbit.first()).collect()
    }

    /// The cell itself, then the others that must be clues exactly if it is one.
    pub(crate) fn orbit(self, shape: Shape, cell: usize) -> impl Iterator<Item = usize> {
        let (size, last) = (shape.size(), shape.size() - 1);
        std::iter::successors(Some(cell), move |&at| {
            let (row, column) = (at / size, at % size);
            let [row, column] = match self {
                Self::Rotate180 => [last - row, last - column],
                Self::Rotate90 => [column, last - row],
                Self::Mirror => [row, last - column],
                Self::Diagonal => [column, row],
            };
            Some(size * row + column).filter(|&next| next != cell)
        })
    }
}
