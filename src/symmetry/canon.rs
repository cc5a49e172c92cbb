//! Forms that are the same for all equivalent grids, at every shape that has them.

use super::small::{self, SmallMinlex};
use super::{Images, Minlex, Rearrangement, Symmetry, group, representative_under};
use crate::error::Error;
use crate::grid::Grid;
use crate::grids::OwnedGrid;
use crate::message::Setting;
use crate::rules::{Game, Rules};
use crate::shape::Shape;

/// Reusable buffers for finding canonical forms.
#[derive(Default)]
pub struct Canonicalizer {
    minlex: Minlex,
    small: Option<SmallMinlex>,
}

impl Canonicalizer {
    /// Fails unless the grids of a game have canonical forms.
    pub fn admit(game: Game) -> Result<(), Error> {
        let Game { shape, .. } = game;
        if shape == Shape::CLASSIC || shape.size() <= small::LARGEST {
            return game.check();
        }
        Err(Error::usage(format!(
            "equivalent grids can be recognised at 4x4, 6x6 and 9x9, but not at {shape}; give dedup or split {} to match only identical grids",
            Setting("exact")
        )))
    }

    /// Adds the smallest image of a grid under the symmetries that keep the rules.
    pub fn push_minlex(&mut self, game: Game, cells: &[u8], images: &mut Images) {
        self.with_minlex_symmetry(game, cells, |symmetry| images.push(symmetry, cells));
    }

    /// The smallest image of a grid under the symmetries that keep the rules.
    pub fn minlex(&mut self, game: Game, cells: &[u8]) -> OwnedGrid {
        self.with_minlex_symmetry(game, cells, |symmetry| symmetry.apply(cells))
    }

    /// An image that two grids share exactly if they are equivalent. It may be quicker to find than
    /// the smallest, and may change between releases.
    #[inline]
    pub fn representative(&mut self, game: Game, cells: &[u8]) -> OwnedGrid {
        if game.shape != Shape::CLASSIC {
            return self.minlex(game, cells);
        }
        OwnedGrid::Classic(representative_under(
            game.rules,
            &Grid::of_cells(cells),
            &mut self.minlex,
        ))
    }

    fn with_minlex_symmetry<T>(
        &mut self,
        Game { rules, shape }: Game,
        cells: &[u8],
        take: impl FnOnce(Symmetry<'_>) -> T,
    ) -> T {
        match (shape, rules) {
            (Shape::CLASSIC, Rules::CLASSIC) => {
                take(Symmetry::Classic(&self.minlex.transform(&Grid::of_cells(cells))))
            }
            (Shape::CLASSIC, _) => {
                let grid = &Grid::of_cells(cells);
                let all = group::RIGID.iter().map(|rigid| rigid.renumbering(grid));
                let best = all.min_by_key(|transform| transform.apply(grid));
                take(Symmetry::Classic(&best.expect("there are eight")))
            }
            (_, Rules::CLASSIC) => {
                self.small.take_if(|small| small.shape() != shape);
                let small = self.small.get_or_insert_with(|| SmallMinlex::new(shape));
                take(Symmetry::Other(&small.symmetry(cells)))
            }
            _ => {
                let all = Rearrangement::rigid(shape).map(|rigid| rigid.renumbering(cells));
                let best = all.min_by_key(|rearrangement| rearrangement.image(cells));
                take(Symmetry::Other(&best.expect("there are four or eight")))
            }
        }
    }
}
