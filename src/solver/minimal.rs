//! Whether a puzzle needs every one of its clues.

use super::{Outcome, Solver};
use crate::grid::{Cell, Grid};

/// Reusable room for the test.
#[derive(Default)]
pub struct MinimalityTest {
    /// The puzzles still under test, each with the clue it tries to do without.
    trials: Vec<(usize, Cell)>,
    questions: Vec<Grid>,
    answers: Vec<Outcome>,
    spare: Vec<Option<Cell>>,
}

impl MinimalityTest {
    /// For each puzzle whose outcome is one solution, the first clue that it can do without. The
    /// outcome is charged with the guesses that this takes.
    pub fn spare_clues(
        &mut self,
        solver: &mut Solver,
        puzzles: &[Grid],
        outcomes: &mut [Outcome],
    ) -> &[Option<Cell>] {
        self.spare.clear();
        self.spare.resize(puzzles.len(), None);
        let unique = (0..puzzles.len())
            .filter(|&index| outcomes[index].solutions == 1 && !outcomes[index].gave_up);
        self.trials
            .extend(unique.filter_map(|index| Some((index, puzzles[index].givens().next()?.0))));
        while !self.trials.is_empty() {
            self.questions.clear();
            self.questions
                .extend(self.trials.iter().map(|&(index, clue)| puzzles[index].with(clue, None)));
            let mut answers = solver.count_into(&self.questions, 2, &mut self.answers).iter();
            self.trials.retain_mut(|(index, clue)| {
                let Some(answer) = answers.next() else { return false };
                outcomes[*index].charge(answer, solver.budget());
                if outcomes[*index].gave_up {
                    return false;
                }
                if answer.solutions == 1 {
                    self.spare[*index] = Some(*clue);
                    return false;
                }
                let next = puzzles[*index].givens().find(|&(cell, _)| cell > *clue);
                next.map(|(cell, _)| *clue = cell).is_some()
            });
        }
        &self.spare
    }
}
