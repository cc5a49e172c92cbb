//! The lexicographically smallest solution, without searching in lexicographic order.
//!
//! Given any solution, walk its cells in reading order and ask whether a smaller digit would also
//! lead to one. Each question is an ordinary search, free to guess where it likes, so a puzzle
//! built against reading order is no slower than another.

use super::{Engine, Outcome, Puzzle, Solver};
use crate::grid::{Cell, Digit, Grid};
use crate::rules::Geometry;

/// How many puzzles are walked together. It fills the lanes and bounds the memory.
const GROUP: usize = 1024;

/// One puzzle on its way through the cells.
struct Walk<P> {
    index: usize,
    /// The puzzle, with the cells settled so far.
    settled: P,
    /// The cell that this round asks about.
    cell: Option<Cell>,
    /// How many of this round's questions are its own.
    asked: usize,
}

struct Group<P> {
    walks: Vec<Walk<P>>,
    questions: Vec<P>,
    answers: Vec<Outcome>,
}

/// Finds the smallest solution of each puzzle. An outcome counts one solution at most.
pub fn search(solver: &mut Solver, puzzles: &[impl Puzzle], outcomes: &mut [Outcome]) {
    if solver.settings().engine == Engine::Backtrack {
        return solver.count_any(puzzles, 1, outcomes);
    }
    solver.count_any(puzzles, 2, outcomes);
    let mut group = Group { walks: Vec::new(), questions: Vec::new(), answers: Vec::new() };
    for (index, &settled) in puzzles.iter().enumerate() {
        if outcomes[index].solutions > 1 {
            outcomes[index].solutions = 1;
            group.walks.push(Walk { index, settled, cell: None, asked: 0 });
        }
        while group.walks.len() == GROUP {
            group.round(solver, outcomes);
        }
    }
    while !group.walks.is_empty() {
        group.round(solver, outcomes);
    }
}

impl<P: Puzzle> Group<P> {
    /// Settles at least one more cell of every walk, and drops the walks that are over.
    fn round(&mut self, solver: &mut Solver, outcomes: &mut [Outcome]) {
        let (geometry, budget) = (solver.settings().rules.geometry(), solver.budget());
        self.questions.clear();
        self.walks.retain_mut(|walk| {
            walk.ask(geometry, &outcomes[walk.index].first, &mut self.questions)
        });
        let mut answers = &*solver.count_into(&self.questions, 2, &mut self.answers);
        self.walks.retain_mut(|walk| {
            let outcome = &mut outcomes[walk.index];
            let own = answers.split_off(..walk.asked).unwrap_or_default();
            own.iter().for_each(|answer| outcome.charge(answer, budget));
            let smaller = own.iter().find(|answer| answer.solutions > 0);
            if let Some(smaller) = smaller {
                outcome.first = smaller.first;
            }
            if let Some(cell) = walk.cell {
                walk.settle(cell, &outcome.first);
            }
            !outcome.gave_up && smaller.is_none_or(|answer| answer.solutions > 1)
        });
    }
}

impl<P: Puzzle> Walk<P> {
    /// Settles cells up to the first that might take a digit below that of `best`, and asks about
    /// each such digit. Returns false if there is no such cell.
    fn ask(&mut self, geometry: &Geometry, best: &Grid, questions: &mut Vec<P>) -> bool {
        let before = questions.len();
        let given = self.settled.to_grid();
        for cell in Cell::all().filter(|&cell| given.get(cell).is_none()) {
            let smaller = Digit::all().take_while(|&digit| Some(digit) < best.get(cell));
            let allowed = smaller.filter(|&digit| self.settled.fits(geometry, cell, digit));
            questions.extend(allowed.map(|digit| self.settled.with_clue(cell, digit)));
            self.asked = questions.len() - before;
            if self.asked > 0 {
                self.cell = Some(cell);
                return true;
            }
            self.settle(cell, best);
        }
        false
    }

    /// Gives a cell the digit that it has in the best solution.
    fn settle(&mut self, cell: Cell, best: &Grid) {
        if let Some(digit) = best.get(cell) {
            self.settled = self.settled.with_clue(cell, digit);
        }
    }
}
