//! Taking clues out of puzzles until none can go.

mod bands;
mod evidence;
mod removal;
#[cfg(test)]
pub(super) mod tests;

pub(super) use self::removal::{ClueDemand, Removal};
use super::{Outcome, Solver};
use crate::grid::Grid;
use crate::random::Random;
use crate::rules::Rules;

/// Reusable buffers for minimizing puzzles.
#[derive(Default)]
pub struct Minimizer {
    /// Set up for the rules of the last solver.
    removal: Option<(Rules, Removal)>,
    /// The indices of the puzzles that have one solution.
    unique: Vec<usize>,
    minimal: Vec<Grid>,
}

impl Minimizer {
    /// Removes clues from each puzzle whose outcome is one solution, in an order fixed by its seed,
    /// and returns the others as they are. The outcomes come from counting to two or more.
    ///
    /// An outcome is charged with the guesses that this takes. If it gives up, its puzzle still has
    /// one solution, but may not be minimal.
    pub fn run(
        &mut self,
        solver: &mut Solver,
        puzzles: &[Grid],
        seeds: &[u64],
        outcomes: &mut [Outcome],
    ) -> &[Grid] {
        let rules = solver.settings.rules;
        self.removal.take_if(|(earlier, _)| *earlier != rules);
        let (_, removal) =
            self.removal.get_or_insert_with(|| (rules, Removal::new(rules, ClueDemand::default())));
        removal.clear();
        self.unique.clear();
        for (index, puzzle) in puzzles.iter().enumerate() {
            let outcome = &outcomes[index];
            if outcome.solutions == 1 && !outcome.gave_up {
                removal.add(puzzle, &outcome.first, &mut Random::new(&[seeds[index]]));
                self.unique.push(index);
            }
        }
        let budget = solver.budget();
        removal.run(solver, |at, search| {
            let outcome = &mut outcomes[self.unique[at]];
            outcome.charge(search, budget);
            !outcome.gave_up
        });
        puzzles.clone_into(&mut self.minimal);
        for (&index, puzzle) in self.unique.iter().zip(removal.puzzles()) {
            self.minimal[index] = puzzle;
        }
        &self.minimal
    }
}
