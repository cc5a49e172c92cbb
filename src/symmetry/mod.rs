//! The symmetries of classic Sudoku, and forms that are the same for all images of a grid.

mod minlex;
mod signature;
#[cfg(test)]
mod tests;
mod transform;

pub use self::minlex::Minlex;
pub use self::transform::Transform;
use crate::grid::Grid;

/// An image of the grid that is the same for all its images, so that two grids are symmetric
/// exactly if their representatives are equal. It is quicker to find than the minlex form, and may
/// change between releases.
///
/// Whether signatures suffice does not depend on the image, so all images take the same path.
pub fn representative(grid: &Grid, minlex: &mut Minlex) -> Grid {
    signature::ordering(grid).unwrap_or_else(|| minlex.transform(grid)).apply(grid)
}
