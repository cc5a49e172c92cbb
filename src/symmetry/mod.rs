//! The symmetries of Sudoku, and canonical forms.
//!
//! A symmetry turns a grid into one of its *images*. Two grids are *equivalent* if one is an image
//! of the other. A canonical form is the same for all equivalent grids.

mod any;
mod canon;
mod clues;
mod group;
mod minlex;
mod orders;
mod rearrangement;
mod signature;
mod small;
#[cfg(test)]
mod tests;
mod transform;

pub use self::any::{Images, Symmetries, Symmetry};
pub use self::canon::Canonicalizer;
pub use self::clues::ClueSymmetry;
pub use self::minlex::Minlex;
pub use self::rearrangement::Rearrangement;
pub use self::transform::Transform;
use crate::grid::Grid;
use crate::rules::Rules;

/// An image of the grid that is the same for all its images, so that two grids are equivalent
/// exactly if their representatives are equal. It is quicker to find than the minlex form, and may
/// change between releases.
///
/// Whether signatures suffice does not depend on the image, so all images take the same path.
pub fn representative(grid: &Grid, minlex: &mut Minlex) -> Grid {
    signature::ordering(grid).unwrap_or_else(|| minlex.transform(grid)).apply_and_renumber(grid)
}

/// The same for the symmetries of these rules, which [`Transform::random_under`] draws from.
pub fn representative_under(rules: Rules, grid: &Grid, minlex: &mut Minlex) -> Grid {
    if rules == Rules::CLASSIC {
        return representative(grid, minlex);
    }
    let images = group::RIGID.iter().map(|transform| transform.apply_and_renumber(grid));
    images.min().expect("there are eight")
}
