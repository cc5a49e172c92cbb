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
        let mut example = vec![0; shape.cells()];
        let is_filled = solver.fill(&mut Random::new(&[]), &mut example).solutions > 0;
        let orbits = ClueSymmetry::orbits(recipe.symmetry, shape);
        (is_filled || cancel.is_cancelled()).then(|| {
            Self::Other(Box::new(GeneralDrawer { shape, solver, recipe, orbits, example }))
        })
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

    /// The most guesses that go into one proof that a clue can go, where that is bounded.
    pub fn removal_effort(&self) -> Option<u64> {
        match self {
            Self::Classic(_) => None,
            Self::Other(drawer) => Some(drawer.solver.removal_effort()),
        }
    }
}

pub struct GeneralDrawer {
    shape: Shape,
    solver: GeneralSolver,
    recipe: Recipe,
    /// The groups of cells whose clues go or stay together.
    orbits: Vec<Vec<usize>>,
    /// A grid that obeys the rules. It stands in where the search for a random one gives up.
    example: Vec<u8>,
}

impl GeneralDrawer {
    fn make(&mut self, index: u64, draws: &mut Draws) {
        let mut random = Random::new(&[self.recipe.seed, self.shape.size() as u64, index]);
        let (place, solution) = (draws.solutions.len(), draws.solutions.push_blank());
        if self.solver.fill(&mut random, solution).solutions == 0 {
            solution.copy_from_slice(&self.example);
        }
        let mut order: Vec<&Vec<usize>> = self.orbits.iter().collect();
        random.shuffle_many(&mut order);
        draws.puzzles.push(solution);
        let (puzzle, tally) = (draws.puzzles.cells_mut(place), &mut Tally::default());
        let unproved = self.solver.remove_clues(puzzle, solution, order, self.recipe.clues, tally);
        // A puzzle that is down to the clues asked for was not meant to be minimal.
        if unproved > 0 && clues_in(puzzle) > self.recipe.clues {
            draws.unproved.push(place);
        }
    }
}
