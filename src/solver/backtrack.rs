//! The textbook backtracker: first empty cell, digits 1 to 9, one rule.
//!
//! It finds solutions in ascending order. Every digit that it writes counts as a guess.

use std::ops::ControlFlow;

use super::query::{Outcome, Query};
use crate::cancel::Cancel;
use crate::grid::{Digit, Grid};
use crate::pencilmarks::Pencilmarks;
use crate::rules::{Geometry, Rules};

/// Answers a query one puzzle at a time.
pub fn run(rules: Rules, query: &mut Query<'_>, cancel: &Cancel) {
    for index in 0..query.puzzles.len() {
        let candidates = query.candidates(index);
        let mut grid = candidates.givens();
        query.outcomes[index] = Outcome::default();
        if rules.conflict(&grid).is_none() {
            let _ = fill(rules.geometry(), &candidates, &mut grid, index, query, cancel);
        }
    }
}

/// Tries every way to fill the blanks, and breaks when the query wants no more.
fn fill(
    geometry: &Geometry,
    candidates: &Pencilmarks,
    grid: &mut Grid,
    index: usize,
    query: &mut Query<'_>,
    cancel: &Cancel,
) -> ControlFlow<()> {
    let Some(cell) = grid.first_blank() else {
        return record(grid, index, query);
    };
    for digit in Digit::all() {
        if candidates.allows(cell, digit) && geometry.allows(grid, cell, digit) {
            let outcome = &mut query.outcomes[index];
            outcome.guesses += 1;
            if outcome.guesses > query.max_guesses || cancel.is_cancelled() {
                outcome.gave_up = true;
                return ControlFlow::Break(());
            }
            grid.set(cell, Some(digit));
            fill(geometry, candidates, grid, index, query, cancel)?;
            grid.set(cell, None);
        }
    }
    ControlFlow::Continue(())
}

fn record(solution: &Grid, index: usize, query: &mut Query<'_>) -> ControlFlow<()> {
    let outcome = &mut query.outcomes[index];
    if outcome.solutions == 0 {
        outcome.first = *solution;
    } else if let Some(each) = &mut query.each {
        each(index, solution);
    }
    outcome.solutions += 1;
    if outcome.solutions < query.limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
}
