//! The search of one puzzle: how far it has come, how wide it goes, and when it turns wary or
//! starts over.

use super::plane::LANES;
use super::pool::Stack;
use crate::grid::{CELLS, Grid};
use crate::solver::query::Query;

/// A search gains a lane for this many leaves of its tree.
const LEAVES_PER_LANE: u64 = 16;
/// A search with this many open nodes goes back to one lane, which adds at most one for each cell.
const WIDE_STACK: usize = 4096;
/// The most nodes that one search can have open.
pub const MAX_STACK: usize = WIDE_STACK + LANES + CELLS;

/// The failures after which a search turns wary. Hard puzzles need about a hundred.
const PATIENCE: u64 = 256;
/// The same for a puzzle with few clues, where a search that fails at all is often lost.
const SPARSE_PATIENCE: u64 = 4;
const SPARSE_CLUES: usize = 20;
/// A search first starts over at this many times the failures that made it wary.
const FIRST_ALLOWANCE: u64 = 8;

/// The state of one search.
#[derive(Clone, Copy, Default)]
pub struct Task {
    /// The puzzle's index in the batch.
    pub puzzle: usize,
    pub stack: Stack,
    /// A wary search also counts digits in triads, guesses where it has been failing, and starts
    /// over when it has had its allowance of failures.
    pub wary: bool,
    pub restarts: u8,
    allowance: u64,
    /// Since it last started.
    pub solutions: u64,
    /// In all.
    failures: u64,
    pub guesses: u64,
}

impl Task {
    #[inline(always)]
    pub fn new(puzzle: usize) -> Self {
        Self { puzzle, ..Self::default() }
    }

    /// How many nodes the next step takes. A long search widens, so it ends in few steps and
    /// keeps the lanes busy when it is the last one left.
    #[inline(always)]
    pub fn width(&self) -> usize {
        let earned =
            1 + ((self.failures + self.solutions) / LEAVES_PER_LANE).min(LANES as u64 - 1) as usize;
        if self.stack.len() < WIDE_STACK { earned.min(self.stack.len()) } else { 1 }
    }

    /// Counts a failure. Returns whether it is the one that makes the search wary.
    #[inline(always)]
    pub fn fail(&mut self, puzzle: &Grid) -> bool {
        self.failures += 1;
        let turns = !self.wary
            && (self.failures == PATIENCE
                || self.failures == SPARSE_PATIENCE && puzzle.clues() <= SPARSE_CLUES);
        if turns {
            (self.wary, self.allowance) = (true, FIRST_ALLOWANCE * self.failures);
        }
        turns
    }

    /// Whether it had better start over. A second solution is a verdict, and is handed out.
    #[inline(always)]
    pub fn is_lost(&self) -> bool {
        self.wary && self.failures >= self.allowance && self.solutions < 2
    }

    /// Forgets what it found, so counts stay exact. The allowance doubles, so it does come to an end.
    pub fn restart(&mut self) {
        self.solutions = 0;
        self.allowance = 2 * self.failures;
        self.restarts += 1;
    }

    #[inline(always)]
    pub fn is_over(&self, query: &Query<'_>) -> bool {
        (self.stack.len() == 0)
            | (self.solutions >= query.limit)
            | (self.guesses > query.max_guesses)
    }

    /// Completes the puzzle's outcome, which has its first solution already.
    #[inline(always)]
    pub fn report(&self, query: &mut Query<'_>) {
        let outcome = &mut query.outcomes[self.puzzle];
        outcome.gave_up = self.guesses > query.max_guesses;
        (outcome.solutions, outcome.guesses) = (self.solutions, self.guesses);
    }
}
