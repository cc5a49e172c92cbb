//! The search of one puzzle: how far it has come, how wide it goes, and when it turns wary or
//! starts over.

use fearless_simd::Simd;

use super::plane::LANES;
use super::pool::{NodeId, Pool, Stack, WIDE_STACK};
use crate::grid::Grid;
use crate::solver::query::Query;

/// A search gains a lane for this many leaves of its tree.
const LEAVES_PER_LANE: u64 = 16;

/// The failures after which a search turns wary. Hard puzzles need about a hundred.
const PATIENCE: u64 = 256;
/// The same for a sparse puzzle, where a search that fails at all is often lost.
const SPARSE_PATIENCE: u64 = 4;
/// A search first starts over at this many times the failures that made it wary.
const FIRST_ALLOWANCE: u64 = 8;

/// Whether a puzzle has about as few clues as one with a single solution can.
#[inline(always)]
pub fn is_sparse(puzzle: &Grid) -> bool {
    puzzle.clues() <= 20
}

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
    solutions: u64,
    /// In all.
    failures: u64,
    guesses: u64,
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

    /// Splits a node on a cell, and goes on with both halves.
    #[inline(always)]
    pub fn guess(&mut self, pool: &mut Pool, node: NodeId, cell: u8) {
        self.guesses += 1;
        pool.push_split(&mut self.stack, node, cell);
    }

    /// Hands a solved node to the query, and releases it.
    #[inline(always)]
    pub fn count_solution<S: Simd>(
        &mut self,
        simd: S,
        pool: &mut Pool,
        id: NodeId,
        query: &mut Query<'_>,
    ) {
        let node = &pool.nodes[id.index()];
        if self.solutions == 0 {
            node.store(simd, &mut query.outcomes[self.puzzle].first);
        }
        if self.solutions < query.limit {
            self.solutions += 1;
            if let Some(each) = query.each.as_mut().filter(|_| self.solutions > 1) {
                let mut solution = Grid::EMPTY;
                node.store(simd, &mut solution);
                each(self.puzzle, &solution);
            }
        }
        pool.release(id);
    }

    /// Counts a failure. Returns whether it is the one that makes the search wary.
    #[inline(always)]
    pub fn fail(&mut self, puzzle: &Grid) -> bool {
        self.failures += 1;
        let turns = !self.wary
            && (self.failures == PATIENCE || self.failures == SPARSE_PATIENCE && is_sparse(puzzle));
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

    /// Returns whether the search is over, in which case it has reported and released its nodes.
    #[inline(always)]
    pub fn retire_if_over(&mut self, pool: &mut Pool, query: &mut Query<'_>) -> bool {
        let is_over = (self.stack.len() == 0)
            | (self.solutions >= query.limit)
            | (self.guesses > query.max_guesses);
        if is_over {
            self.report(query);
            pool.clear(&mut self.stack);
        }
        is_over
    }

    /// Completes the puzzle's outcome, which has its first solution already.
    #[inline(always)]
    pub fn report(&self, query: &mut Query<'_>) {
        let outcome = &mut query.outcomes[self.puzzle];
        outcome.gave_up = self.guesses > query.max_guesses;
        (outcome.solutions, outcome.guesses) = (self.solutions, self.guesses);
    }
}
