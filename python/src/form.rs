//! How a caller spells grids. Results are spelled as the puzzles were.

use ninefold::Shape;

use crate::spelling::Spelling;

#[derive(Clone, Copy)]
pub struct Form {
    pub shape: Shape,
    pub container: Container,
}

#[derive(Clone, Copy)]
#[expect(clippy::large_enum_variant, reason = "a call has one or two")]
pub enum Container {
    /// An array of shape (N, n, n) or (N, n * n), which holds each value plus `offset`.
    Array { is_square: bool, offset: u8 },
    /// A list of strings with a character for each cell.
    Strings(Spelling),
}

impl Form {
    pub const fn flat(shape: Shape, offset: u8) -> Self {
        Self { shape, container: Container::Array { is_square: false, offset } }
    }

    /// Spells a grid in a row of zeros. A failure leaves the zeros, which in a list of strings become `None`.
    #[inline]
    pub fn write(&self, row: &mut [u8], grid: Option<&[u8]>) {
        let Some(cells) = grid else { return };
        match &self.container {
            Container::Array { offset: 0, .. } => row.copy_from_slice(cells),
            Container::Array { offset, .. } => {
                row.iter_mut().zip(cells).for_each(|(number, value)| *number = value + offset);
            }
            Container::Strings(spelling) => spelling.spell(cells, row),
        }
    }
}
