//! Making puzzles: a random solution grid, then clues removed while the solution stays unique.

mod fill;
#[cfg(test)]
mod tests;

use std::ops::Range;

use self::fill::Filler;
use super::Solver;
use super::minimize::{ClueDemand, Removal};
use crate::cancel::Cancel;
use crate::grid::Grid;
use crate::random::Random;
use crate::symmetry::ClueSymmetry;

/// What to generate, besides the rules, which are the solver's.
#[derive(Clone, Copy, Debug, Default)]
pub struct Recipe {
    pub seed: u64,
    /// No removal leaves fewer clues than this. With 0 the puzzles are minimal.
    pub clues: usize,
    /// A draw is abandoned as soon as it is sure to have more clues than this. It is still
    /// returned, for the caller to drop. The other draws are what they would be without a limit.
    pub max_clues: Option<usize>,
    /// Clues go or stay together with their images, and minimal means that no such set can go.
    pub symmetry: Option<ClueSymmetry>,
}

/// A generated puzzle, and its only solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Made {
    pub puzzle: Grid,
    pub solution: Grid,
}

/// Makes the puzzle for each index from the recipe and that index alone.
pub struct Generator {
    solver: Solver,
    seed: u64,
    filler: Filler,
    removal: Removal,
    /// The stream of each draw under way.
    randoms: Vec<Random>,
    made: Vec<Made>,
}

impl Generator {
    /// Returns `None` if no grid obeys the solver's rules. Its `max_guesses` does not apply.
    pub fn new(mut solver: Solver, recipe: Recipe) -> Option<Self> {
        solver.settings.max_guesses = None;
        let Recipe { seed, clues, max_clues, symmetry } = recipe;
        let filler = Filler::new(&mut solver)?;
        let demand = ClueDemand { min_clues: clues, max_clues, symmetry };
        let removal = Removal::new(solver.settings.rules, demand);
        Some(Self { solver, seed, filler, removal, randoms: Vec::new(), made: Vec::new() })
    }

    /// Once `cancel` is on, its draws end early and mean nothing.
    pub fn cancel_with(&mut self, cancel: &Cancel) {
        self.solver.cancel = cancel.clone();
    }

    /// The draws with these indices.
    pub fn make(&mut self, indices: Range<u64>) -> &[Made] {
        self.randoms.clear();
        self.randoms.extend(indices.map(|index| Random::new(&[self.seed, index])));
        let solutions = self.filler.fill(&mut self.solver, &mut self.randoms);
        self.removal.clear();
        for (solution, random) in solutions.iter().zip(&mut self.randoms) {
            self.removal.add(solution, solution, random);
        }
        self.removal.run(&mut self.solver, |_, _| true);
        let pairs = self.removal.puzzles().zip(solutions);
        self.made.clear();
        self.made.extend(pairs.map(|(puzzle, &solution)| Made { puzzle, solution }));
        &self.made
    }
}
