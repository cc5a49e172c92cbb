//! Drawing new puzzles of any shape.

use std::ops::Range;

use crate::cancel::Cancel;
use crate::grids::{Grids, clues_in};
use crate::random::Random;
use crate::shape::Shape;
use crate::solver::general::{GeneralSolver, Tally};
use crate::solver::{Engine, Generator, Recipe, Settings, Solver};
use crate::symmetry::ClueSymmetry;

/// Some puzzles, each with its only solution.
#[derive(Default)]
pub struct Draws {
    pub puzzles: Grids,
    pub solutions: Grids,
    /// The indices of the puzzles that kept a clue without proof that it is needed.
    pub unproved: Vec<usize>,
}

/// Makes the puzzle for each index from the recipe and that index alone.
pub enum Drawer {
    Classic(Box<Generator>),
    Other(Box<GeneralDrawer>),
}

impl Drawer {
    /// Returns `None` if it finds no grid that obeys the rules. Neither the engine nor the budget of
    /// the settings applies, since the puzzles must not depend on them.
    pub fn new(shape: Shape, settings: Settings, recipe: Recipe, cancel: &Cancel) -> Option<Self> {
        if shape == Shape::CLASSIC {
            let solver = Solver::with_settings(Settings { engine: Engine::Lanes, ..settings });
            let mut generator = Generator::new(solver, recipe)?;
            generator.cancel_with(cancel);
            return Some(Self::Classic(Box::new(generator)));
        }
        let mut solver = GeneralSolver::new(shape, settings.rules);
        solver.cancel_with(cancel);
        let is_filled =
            solver.fill(&mut Random::new(&[]), &mut vec![0; shape.cells()]).solutions > 0;
        let (orbits, cancel) = (ClueSymmetry::orbits(recipe.symmetry, shape), cancel.clone());
        (is_filled || cancel.is_cancelled())
            .then(|| Self::Other(Box::new(GeneralDrawer { shape, solver, recipe, orbits, cancel })))
    }

    /// Replaces `draws` with those that have these indices. Once it is cancelled they mean nothing.
    pub fn make(&mut self, indices: Range<u64>, draws: &mut Draws) {
        let shape = match self {
            Self::Classic(_) => Shape::CLASSIC,
            Self::Other(drawer) => drawer.shape,
        };
        draws.puzzles.reset(shape);
        draws.solutions.reset(shape);
        draws.unproved.clear();
        match self {
            Self::Classic(generator) => generator.make(indices).iter().for_each(|made| {
                draws.puzzles.classic_mut().push(made.puzzle);
                draws.solutions.classic_mut().push(made.solution);
            }),
            Self::Other(drawer) => indices.for_each(|index| drawer.make(index, draws)),
        }
    }

    /// The budget of guesses for proving that one clue can go. At 9x9 there is none.
    pub fn removal_effort(&self) -> Option<u64> {
        match self {
            Self::Classic(_) => None,
            Self::Other(drawer) => Some(drawer.solver.removal_effort()),
        }
    }
}

/// A [`Drawer`] for any shape but 9x9.
pub struct GeneralDrawer {
    shape: Shape,
    solver: GeneralSolver,
    recipe: Recipe,
    /// The groups of cells whose clues go or stay together.
    orbits: Vec<Vec<usize>>,
    cancel: Cancel,
}

impl GeneralDrawer {
    fn make(&mut self, index: u64, draws: &mut Draws) {
        let mut random = Random::new(&[self.recipe.seed, self.shape.size() as u64, index]);
        let (place, solution) = (draws.solutions.len(), draws.solutions.push_blank());
        // `Drawer::new` has found one grid, so a search that gives up was unlucky in its clues.
        let mut is_filled = false;
        while !is_filled && !self.cancel.is_cancelled() {
            is_filled = self.solver.fill(&mut random, solution).solutions > 0;
        }
        let mut order: Vec<&Vec<usize>> = self.orbits.iter().collect();
        random.shuffle_many(&mut order);
        draws.puzzles.push(solution);
        let (puzzle, tally) = (draws.puzzles.cells_mut(place), &mut Tally::default());
        let wanted = self.recipe.clues..=self.recipe.max_clues.unwrap_or(usize::MAX);
        let unproved = self.solver.remove_clues(puzzle, solution, order, wanted, tally);
        // A puzzle that is down to the clues asked for was not meant to be minimal.
        if unproved > 0 && clues_in(puzzle) > self.recipe.clues {
            draws.unproved.push(place);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::rules::Rules;

    const DRAWS: u64 = 12;

    fn full_grid_drawer(shape: Shape, cancel: &Cancel) -> Box<GeneralDrawer> {
        let recipe = Recipe { clues: shape.cells(), ..Recipe::default() };
        match Drawer::new(shape, Settings::default(), recipe, cancel) {
            Some(Drawer::Other(drawer)) => drawer,
            _ => panic!("{shape} has grids"),
        }
    }

    #[test]
    fn a_draw_whose_search_gives_up_still_gets_a_grid_of_its_own() {
        let shape = Shape::of_size(10).unwrap();
        let mut drawer = full_grid_drawer(shape, &Cancel::new());
        // With the median of the guesses as the budget, about half of the searches give up.
        let fill = |index| {
            let random = &mut Random::new(&[0, shape.size() as u64, index]);
            drawer.solver.fill(random, &mut vec![0; shape.cells()]).guesses
        };
        let mut guesses: Vec<u64> = (0..DRAWS).map(fill).collect();
        guesses.sort_unstable();
        let budget = guesses[guesses.len() / 2];
        assert!(guesses[guesses.len() - 2] > budget, "{guesses:?}");
        drawer.solver.limit_guesses(Some(budget));

        let mut draws = Draws::default();
        Drawer::Other(drawer).make(0..DRAWS, &mut draws);
        assert!(draws.solutions.iter().all(|grid| Rules::CLASSIC.accepts_cells(shape, grid, grid)));
        assert_eq!(draws.solutions.iter().collect::<HashSet<_>>().len() as u64, DRAWS);
    }

    #[test]
    fn cancelling_ends_the_search_for_a_grid() {
        let (cancel, mut draws) = (Cancel::new(), Draws::default());
        let drawer = full_grid_drawer(Shape::of_size(10).unwrap(), &cancel);
        cancel.cancel();
        Drawer::Other(drawer).make(0..1, &mut draws);
        assert_eq!(clues_in(&draws.solutions[0]), 0);
    }
}
