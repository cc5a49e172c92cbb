//! Whether a puzzle with one solution needs a clue, and whether it needs them all.

use super::query::Query;
use super::{Outcome, Solver, first_outcomes};
use crate::grid::{Cell, Digit, Grid};

/// A batch of puzzles, each without one of its clues.
///
/// A clue is needed exactly if some solution has another digit there. Searching for that one alone
/// is half the work of counting to two.
#[derive(Default)]
pub struct Trials {
    puzzles: Vec<Grid>,
    ruled_out: Vec<(Cell, Digit)>,
    rivals: Vec<Outcome>,
}

impl Trials {
    pub fn add(&mut self, puzzle: &Grid, clue: Cell) {
        let digit = puzzle.get(clue).expect("only a clue can be tested");
        *self.add_empty(clue, digit) = puzzle.with(clue, None);
    }

    /// Adds a trial of a clue, and returns the place to write the puzzle without it.
    #[inline(always)]
    pub fn add_empty(&mut self, clue: Cell, digit: Digit) -> &mut Grid {
        let at = self.puzzles.len();
        self.ruled_out.push((clue, digit));
        self.puzzles.push(Grid::EMPTY);
        &mut self.puzzles[at]
    }

    /// For each trial added since the last run, the search for a *rival*: a solution with another
    /// digit in the cell of the clue.
    pub fn run(&mut self, solver: &mut Solver) -> &[Outcome] {
        let rivals = first_outcomes(&mut self.rivals, self.puzzles.len());
        solver
            .answer(Query { ruled_out: &self.ruled_out, ..solver.query(&self.puzzles, 1, rivals) });
        self.puzzles.clear();
        self.ruled_out.clear();
        rivals
    }
}

/// Reusable buffers for testing whole puzzles.
#[derive(Default)]
pub struct MinimalityTest {
    /// The puzzles still under test, each with the clue that it tries to do without.
    open: Vec<(usize, Cell)>,
    trials: Trials,
    spare: Vec<Option<Cell>>,
}

impl MinimalityTest {
    /// For each puzzle whose outcome is one solution, finds the first clue that it can do without.
    /// The outcome is charged with the guesses that this takes.
    pub fn run(&mut self, solver: &mut Solver, puzzles: &[Grid], outcomes: &mut [Outcome]) {
        self.spare.clear();
        self.spare.resize(puzzles.len(), None);
        let unique = (0..puzzles.len())
            .filter(|&index| outcomes[index].solutions == 1 && !outcomes[index].gave_up);
        self.open
            .extend(unique.filter_map(|index| Some((index, puzzles[index].givens().next()?.0))));
        while !self.open.is_empty() {
            self.open.iter().for_each(|&(index, clue)| self.trials.add(&puzzles[index], clue));
            let mut rivals = self.trials.run(solver).iter();
            self.open.retain_mut(|(index, clue)| {
                let Some(rival) = rivals.next() else { return false };
                outcomes[*index].charge(rival, solver.budget());
                if outcomes[*index].gave_up {
                    return false;
                }
                if rival.solutions == 0 {
                    self.spare[*index] = Some(*clue);
                    return false;
                }
                let next = puzzles[*index].givens().find(|&(cell, _)| cell > *clue);
                next.map(|(cell, _)| *clue = cell).is_some()
            });
        }
    }

    /// What the last run found for a puzzle.
    pub fn spare_clue(&self, index: usize) -> Option<Cell> {
        self.spare[index]
    }
}
