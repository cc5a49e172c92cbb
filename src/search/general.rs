//! A batch of grids that are not 9x9, given to the general engine one by one.

use super::{Depth, Found};
use crate::cancel::Cancel;
use crate::grids::{GridSlice, Grids};
use crate::random::Random;
use crate::shape::Shape;
use crate::solver::Settings;
use crate::solver::general::{GeneralSolver, Tally};

pub struct GeneralBatch {
    pub solver: GeneralSolver,
    pub tallies: Vec<Tally>,
    /// The first solution of each puzzle that has one.
    pub solutions: Grids,
    pub spare_clues: Vec<Option<usize>>,
}

impl GeneralBatch {
    pub fn new(shape: Shape, settings: &Settings, cancel: &Cancel) -> Self {
        let mut solver = GeneralSolver::new(shape, settings.rules);
        solver.use_engine(settings.engine);
        solver.limit_guesses(settings.max_guesses);
        solver.cancel_with(cancel);
        Self { solver, tallies: Vec::new(), solutions: Grids::new(shape), spare_clues: Vec::new() }
    }

    pub(super) fn search(&mut self, puzzles: GridSlice<'_>, depth: Depth) {
        self.tallies.clear();
        self.solutions.reset(puzzles.shape());
        for puzzle in puzzles.iter() {
            let solution = self.solutions.push_blank();
            self.tallies.push(match depth {
                Depth::Count(limit) => self.solver.count(puzzle, limit, solution),
                Depth::Smallest => self.solver.smallest(puzzle, solution),
            });
        }
    }

    #[inline]
    pub fn found(&self, index: usize) -> Found<'_> {
        let tally = self.tallies[index];
        Found { tally, solution: (tally.solutions > 0).then(|| &self.solutions[index]) }
    }

    /// Finds a spare clue in each puzzle with one solution. The last search must have counted to two.
    pub fn test_minimality(&mut self, puzzles: GridSlice<'_>) {
        self.spare_clues.clear();
        for (puzzle, tally) in puzzles.iter().zip(&mut self.tallies) {
            let spare = is_unique(tally).then(|| self.solver.spare_clue(puzzle, tally));
            self.spare_clues.push(spare.flatten());
        }
    }

    /// Removes clues from each puzzle with one solution, and returns how many puzzles may not be
    /// minimal. The last search must have counted to two.
    pub fn minimize(&mut self, puzzles: GridSlice<'_>, seeds: &[u64], minimal: &mut Grids) -> u64 {
        let (mut unproved, mut clues) = (0, Vec::new());
        for (index, (puzzle, tally)) in puzzles.iter().zip(&mut self.tallies).enumerate() {
            minimal.push(puzzle);
            if is_unique(tally) {
                clues.clear();
                clues
                    .extend((0..puzzle.len()).filter(|&cell| puzzle[cell] != 0).map(|cell| [cell]));
                Random::new(&[seeds[index]]).shuffle_many(&mut clues);
                let (puzzle, solution) = (minimal.cells_mut(index), &self.solutions[index]);
                let wanted = 0..=puzzle.len();
                let doubtful = self.solver.remove_clues(puzzle, solution, &clues, wanted, tally);
                unproved += u64::from(doubtful > 0 && !tally.gave_up);
            }
        }
        unproved
    }
}

const fn is_unique(tally: &Tally) -> bool {
    tally.solutions == 1 && !tally.gave_up
}
