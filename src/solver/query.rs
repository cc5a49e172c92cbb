//! What an engine is asked, and what it answers.

use super::puzzle::Puzzles;
use crate::grid::{Cell, Digit, Grid};
use crate::pencilmarks::Pencilmarks;
use crate::rules::Rules;
use crate::verdict::Verdict;

/// Takes a puzzle's index and one of its solutions.
pub type Each<'a> = &'a mut dyn FnMut(usize, &Grid);

/// A batch of puzzles and how far to search each.
pub struct Query<'a> {
    pub puzzles: Puzzles<'a>,
    /// Nothing, or for each puzzle a digit that one of its blanks may not take.
    pub ruled_out: &'a [(Cell, Digit)],
    pub outcomes: &'a mut [Outcome],
    /// A search stops at this many solutions, at least 1.
    pub limit: u64,
    pub max_guesses: u64,
    /// Sees every solution that is counted but the first, which the outcome holds.
    pub each: Option<Each<'a>>,
}

impl Query<'_> {
    /// The digits that each cell of a puzzle may take.
    pub(super) fn candidates(&self, puzzle: usize) -> Pencilmarks {
        let mut marks = match self.puzzles {
            Puzzles::Grids(grids) => grids[puzzle].into(),
            Puzzles::Pencilmarks(marks) => marks[puzzle],
        };
        if let Some(&(cell, digit)) = self.ruled_out.get(puzzle) {
            marks.remove(cell, digit);
        }
        marks
    }

    /// Completes a puzzle's outcome, which has its first solution already.
    #[inline(always)]
    pub(super) fn report(&mut self, puzzle: usize, solutions: u64, guesses: u64) {
        let outcome = &mut self.outcomes[puzzle];
        outcome.solutions = solutions;
        outcome.guesses = guesses;
        outcome.gave_up = guesses > self.max_guesses;
    }
}

/// What the search of one puzzle found.
#[derive(Clone, Copy, Debug, Default)]
pub struct Outcome {
    /// Meaningless while `solutions` is 0.
    pub(super) first: Grid,
    pub(super) solutions: u64,
    pub(super) guesses: u64,
    pub(super) gave_up: bool,
}

impl Outcome {
    /// The first solution found, if there is one.
    pub fn solution(&self) -> Option<&Grid> {
        (self.solutions > 0).then_some(&self.first)
    }

    /// How many solutions were found before the search ended.
    pub const fn solutions(&self) -> u64 {
        self.solutions
    }

    /// How many guesses the search made. The number may change between releases.
    pub const fn guesses(&self) -> u64 {
        self.guesses
    }

    /// Whether the search ran out of guesses, so that there may be more solutions.
    pub const fn gave_up(&self) -> bool {
        self.gave_up
    }

    /// The verdict on the puzzle that was searched.
    #[inline]
    pub(crate) fn verdict(&self, puzzle: &Grid, rules: Rules) -> Verdict {
        match self.solutions {
            0 if rules.conflict(puzzle).is_some() => Verdict::Conflict,
            _ if self.gave_up => Verdict::GaveUp,
            0 => Verdict::NoSolution,
            1 => Verdict::Ok,
            _ => Verdict::Multiple,
        }
    }

    /// Adds the work of a further search for the same puzzle, and gives up when over budget.
    pub(super) fn charge(&mut self, further: &Self, budget: u64) {
        self.guesses += further.guesses;
        self.gave_up |= further.gave_up || self.guesses > budget;
    }
}

impl PartialEq for Outcome {
    fn eq(&self, other: &Self) -> bool {
        (self.solution(), self.solutions, self.guesses, self.gave_up)
            == (other.solution(), other.solutions, other.guesses, other.gave_up)
    }
}

impl Eq for Outcome {}
