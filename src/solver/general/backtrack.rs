//! The textbook backtracker at any shape: first blank, digits in ascending order, no deductions.
//!
//! It finds solutions in ascending order. Every digit that it writes counts as a guess.

use std::ops::ControlFlow;

use super::layout::{Layout, bits, digit_bit};
use super::meter::Meter;
use super::{Collector, Question};

/// Searches on a copy of the puzzle, unless its givens clash.
pub fn run(
    layout: &Layout,
    question: Question<'_>,
    meter: &mut Meter,
    found: &mut Collector<'_, '_>,
) {
    let is_allowed = |(cell, &digit): (usize, &u8)| {
        digit == 0 || layout.allowed_digits(question.puzzle, cell) & digit_bit(digit) != 0
    };
    if question.puzzle.iter().enumerate().all(is_allowed) {
        let _ = fill(layout, question, &mut question.puzzle.to_vec(), meter, found);
    }
}

/// Tries every way to fill the blanks, and breaks when the question wants no more.
fn fill(
    layout: &Layout,
    question: Question<'_>,
    grid: &mut [u8],
    meter: &mut Meter,
    found: &mut Collector<'_, '_>,
) -> ControlFlow<()> {
    let Some(cell) = grid.iter().position(|&digit| digit == 0) else {
        found.record(|| grid);
        let wants_more = found.solutions < question.limit;
        return if wants_more { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
    };
    let is_ruled_out = |digit: usize| question.ruled_out == Some((cell, digit as u8 + 1));
    for digit in bits(layout.allowed_digits(grid, cell)).filter(|&digit| !is_ruled_out(digit)) {
        if !meter.allows_guess() {
            return ControlFlow::Break(());
        }
        grid[cell] = digit as u8 + 1;
        fill(layout, question, grid, meter, found)?;
    }
    grid[cell] = 0;
    ControlFlow::Continue(())
}
