//! Making puzzles: a random solution grid, then clues removed while the solution stays unique.

use std::ops::Range;

use super::minimal::Trials;
use super::{Outcome, Solver};
use crate::grid::{CELLS, Cell, Grid, cell_in_box};
use crate::random::Random;
use crate::symmetry::Transform;

/// A generated puzzle.
#[derive(Clone, Copy)]
pub struct Made {
    pub puzzle: Grid,
    pub solution: Grid,
    /// The cells in the order in which their clues are offered up.
    order: [Cell; CELLS],
    clues: usize,
}

/// Makes the puzzle for each index from the seed and that index alone.
pub struct Generator {
    solver: Solver,
    seed: u64,
    /// Removal stops at this many clues.
    fewest_clues: usize,
    made: Vec<Made>,
    trials: Trials,
    questions: Vec<Grid>,
    answers: Vec<Outcome>,
}

impl Generator {
    pub fn new(solver: Solver, seed: u64, fewest_clues: usize) -> Self {
        Self {
            solver,
            seed,
            fewest_clues,
            made: Vec::new(),
            trials: Trials::default(),
            questions: Vec::new(),
            answers: Vec::new(),
        }
    }

    /// The puzzles with these indices.
    pub fn make(&mut self, indices: Range<u64>) -> &[Made] {
        self.fill_grids(indices);
        for turn in 0..CELLS {
            self.remove_clue(turn);
        }
        &self.made
    }

    /// The three boxes on the diagonal share no line, so any filling of them is legal, and each
    /// can be completed. A random symmetry then hides where the solver put its low digits.
    fn fill_grids(&mut self, indices: Range<u64>) {
        const BOXES: u64 = 0;
        const REST: u64 = 1;
        self.questions.clear();
        self.questions.extend(indices.clone().map(|index| {
            let (mut random, mut grid) = (Random::new(&[self.seed, index, BOXES]), Grid::EMPTY);
            for square in [0, 4, 8] {
                for (place, digit) in random.permutation::<9>().into_iter().enumerate() {
                    grid.values_mut()[cell_in_box(square, place)] = digit + 1;
                }
            }
            grid
        }));
        let completed = self.solver.count_into(&self.questions, 1, &mut self.answers);
        self.made.clear();
        self.made.extend(indices.zip(completed).map(|(index, completed)| {
            let mut random = Random::new(&[self.seed, index, REST]);
            let solution =
                completed.solution().expect("every filling of the diagonal boxes has a completion");
            let solution = Transform::random(&mut random).apply(solution);
            let order =
                random.permutation().map(|index| Cell::new(index.into()).expect("it is below 81"));
            Made { puzzle: solution, solution, order, clues: CELLS }
        }));
    }

    /// Every puzzle gives up the clue whose turn it is, unless that admits a second solution. A
    /// clue that is needed now is still needed later, so one pass leaves a minimal puzzle.
    fn remove_clue(&mut self, turn: usize) {
        let unfinished = |made: &&mut Made| made.clues > self.fewest_clues;
        for made in self.made.iter_mut().filter(unfinished) {
            self.trials.add(&made.puzzle, made.order[turn]);
        }
        let rivals = self.trials.run(&mut self.solver);
        for (made, rival) in self.made.iter_mut().filter(unfinished).zip(rivals) {
            if rival.solutions == 0 {
                made.puzzle.set(made.order[turn], None);
                made.clues -= 1;
            }
        }
    }
}
