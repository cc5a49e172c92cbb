//! The lexicographically smallest solution, without searching in lexicographic order.
//!
//! Given any solution, walk its cells in reading order and ask whether a smaller digit would also
//! lead to one. Each question is an ordinary search, free to guess where it likes, so a puzzle
//! built against reading order is no slower than another.

use super::{Engine, Outcome, Solver};
use crate::grid::{Cell, Digit, Grid};
use crate::rules::Geometry;

/// How many puzzles are walked together. It fills the lanes and bounds the memory.
const GROUP: usize = 1024;

/// One puzzle on its way through the cells.
struct Walk {
    index: usize,
    /// The puzzle, with the cells settled so far.
    settled: Grid,
    /// How many of this round's questions are its own.
    asked: usize,
}

#[derive(Default)]
struct Group {
    walks: Vec<Walk>,
    questions: Vec<Grid>,
    answers: Vec<Outcome>,
}

/// Finds the smallest solution of each puzzle. An outcome counts one solution at most.
pub fn search(solver: &mut Solver, puzzles: &[Grid], outcomes: &mut [Outcome]) {
    if solver.settings().engine == Engine::Backtrack {
        return solver.solve(puzzles, outcomes);
    }
    solver.count(puzzles, 2, outcomes);
    let mut group = Group::default();
    for (index, &settled) in puzzles.iter().enumerate() {
        if outcomes[index].solutions > 1 {
            outcomes[index].solutions = 1;
            group.walks.push(Walk { index, settled, asked: 0 });
        }
        while group.walks.len() == GROUP {
            group.round(solver, outcomes);
        }
    }
    while !group.walks.is_empty() {
        group.round(solver, outcomes);
    }
}

impl Group {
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
            if let Some(cell) = walk.settled.first_blank() {
                walk.settled.set(cell, outcome.first.get(cell));
            }
            !outcome.gave_up && smaller.is_none_or(|answer| answer.solutions > 1)
        });
    }
}

impl Walk {
    /// Settles cells up to the first that might take a digit below that of `best`, and asks about
    /// each such digit. Returns false if there is no such cell.
    fn ask(&mut self, geometry: &Geometry, best: &Grid, questions: &mut Vec<Grid>) -> bool {
        let before = questions.len();
        for cell in Cell::all() {
            if self.settled.get(cell).is_some() {
                continue;
            }
            let smaller = Digit::all().take_while(|&digit| Some(digit) < best.get(cell));
            let allowed = smaller.filter(|&digit| geometry.allows(&self.settled, cell, digit));
            questions.extend(allowed.map(|digit| self.settled.with(cell, Some(digit))));
            self.asked = questions.len() - before;
            if self.asked > 0 {
                return true;
            }
            self.settled.set(cell, best.get(cell));
        }
        false
    }
}
