//! The search of one puzzle: how far it has come, how many lanes it gets, when it counts as hard,
//! and when it restarts.

use fearless_simd::Simd;

use super::counter::SolutionCounter;
use super::interchangeable::InterchangeableDigits;
use super::node::{Guess, Node};
use super::plane::LANES;
use super::pool::{NodeId, NodeStack, Pool, WIDE_STACK};
use crate::grid::Grid;
use crate::solver::puzzle::Puzzles;
use crate::solver::query::Query;

/// A search has one lane until it has made this many guesses, or is hard.
pub const NARROW_GUESSES: u64 = 64;
/// After that it gains a lane for this many leaves of its tree. A smaller number wastes guesses on
/// a grid with many solutions, and a larger one leaves lanes idle at the end of a batch.
const LEAVES_PER_LANE: u64 = 8;

/// The failures after which a search counts as hard. The hardest puzzles need about sixty.
const HARD_FAILURES: u64 = 256;
/// The same for a sparse puzzle, where a search that fails at all often takes very long.
pub const SPARSE_HARD_FAILURES: u64 = 4;
/// A search first restarts at this many times the failures that made it hard.
const FIRST_RESTART_FACTOR: u64 = 8;
/// An attempt with failure counts ends in another restart when the failures have grown by this factor.
const GROWTH_WITH_COUNTS: u64 = 2;
/// The same for an attempt without them. Its guesses are cheaper, and on the hardest pencilmarks it
/// needs a tenth as many.
const GROWTH_WITHOUT_COUNTS: u64 = 8;

/// From this restart on, a search also guesses among a digit's two places. Finding those is slow, and
/// most hard searches end without.
const RESTART_WITH_PLACES: u8 = 3;

/// A search does not count by templates until it has found this many solutions.
const MANY_SOLUTIONS: u64 = 16;

/// The state of one search.
#[derive(Clone, Copy, Default)]
pub struct PuzzleSearch {
    /// The puzzle's index in the batch.
    puzzle: usize,
    pub stack: NodeStack,
    /// A hard search also counts digits in triads, and restarts when it reaches `failure_limit`.
    pub is_hard: bool,
    /// Whether it guesses where it has been failing, and not where the step suggests. A hard search
    /// does, except after every other restart on pencilmarks.
    pub uses_failure_counts: bool,
    /// How often it has restarted with failure counts.
    pub restarts: u8,
    /// The digits that it treats as one choice, which it does after a restart with failure counts.
    pub interchangeable: InterchangeableDigits,
    /// The number of failures at which it counts as hard or, if it is hard, restarts.
    failure_limit: u64,
    /// Counted since the latest restart.
    pub solutions: u64,
    /// Counted over all restarts, as are the guesses.
    failures: u64,
    guesses: u64,
    /// Its failures and solutions, except that a node counted by templates is one leaf.
    leaves: u64,
}

impl PuzzleSearch {
    /// Takes over a search that has had one lane so far.
    #[inline]
    pub fn new(
        puzzle: usize,
        sparse: bool,
        stack: NodeStack,
        guesses: u64,
        solutions: u64,
    ) -> Self {
        // The root and every guess add a node, and every leaf takes one away.
        let failures = 1 + guesses - stack.len() as u64 - solutions;
        let failure_limit = if sparse { SPARSE_HARD_FAILURES } else { HARD_FAILURES };
        let leaves = failures + solutions;
        Self {
            puzzle,
            stack,
            failure_limit,
            solutions,
            failures,
            guesses,
            leaves,
            ..Self::default()
        }
    }

    /// How many nodes the next step takes. A long search widens, so it ends in few steps and
    /// keeps the lanes busy when it is the last one left.
    #[inline(always)]
    pub fn width(&self) -> usize {
        let is_narrow = self.guesses < NARROW_GUESSES && !self.is_hard;
        if is_narrow || self.stack.len() >= WIDE_STACK {
            return 1;
        }
        let earned = 1 + self.leaves / LEAVES_PER_LANE;
        earned.min(self.stack.len().min(LANES) as u64) as usize
    }

    /// Splits a node on a guess, and goes on with both halves.
    #[inline(always)]
    pub fn guess(&mut self, pool: &mut Pool, node: NodeId, guess: Guess) {
        self.guesses += 1;
        let [node, alternative] = pool.push_split(&mut self.stack, node, guess);
        if !self.interchangeable.is_empty() {
            node.merge_interchangeable(alternative, self.interchangeable);
        }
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
        if self.solutions < query.limit {
            let node = &pool.nodes[id.index()];
            record_solution(simd, node, self.puzzle, self.solutions, query);
            self.solutions += 1;
            self.leaves += 1;
            if !self.interchangeable.is_empty() {
                let mut solution = Grid::EMPTY;
                node.store(simd, &mut solution);
                self.count_relabellings(&solution, query);
            }
        }
        pool.release(id);
    }

    /// Counts the solutions that differ from this one only in their interchangeable digits, up to
    /// the limit of the query.
    fn count_relabellings(&mut self, solution: &Grid, query: &mut Query<'_>) {
        let wanted = (self.interchangeable.permutations() - 1).min(query.limit - self.solutions);
        if let Some(each) = &mut query.each {
            (1..=wanted).for_each(|permutation| {
                each(self.puzzle, &self.interchangeable.relabel(solution, permutation))
            });
        }
        self.solutions += wanted;
        self.leaves += wanted;
    }

    /// Whether it finds solutions so often that counting by templates pays.
    #[inline(always)]
    pub fn has_many_solutions(&self) -> bool {
        // A shorter search may still be among the narrow ones, and must get the same outcome here.
        self.guesses >= NARROW_GUESSES && self.solutions >= MANY_SOLUTIONS.max(self.failures)
    }

    /// Counts the solutions of a node by templates. Returns false if the node has to be searched:
    /// it has too many templates, the query wants to see each solution, or some are relabellings.
    #[inline(always)]
    pub fn count_by_templates<S: Simd>(
        &mut self,
        simd: S,
        counter: &mut SolutionCounter,
        node: &Node,
        query: &Query<'_>,
    ) -> bool {
        if query.each.is_some() || !self.interchangeable.is_empty() {
            return false;
        }
        if self.solutions >= query.limit || self.guesses > query.max_guesses {
            // The search ends after this step, so the node does not matter.
            return true;
        }
        let Some(solutions) = counter.count(simd, node, query.limit - self.solutions) else {
            return false;
        };
        self.solutions += solutions;
        self.leaves += 1;
        // These are the fewest guesses with which a search could tell the solutions apart.
        self.guesses += solutions.saturating_sub(1);
        true
    }

    /// Counts a failure. Returns whether it is the one that makes the search hard.
    #[inline(always)]
    pub fn fail(&mut self) -> bool {
        self.failures += 1;
        self.leaves += 1;
        let turns_hard = self.failures == self.failure_limit && !self.is_hard;
        if turns_hard {
            self.is_hard = true;
            self.uses_failure_counts = true;
            self.failure_limit *= FIRST_RESTART_FACTOR;
        }
        turns_hard
    }

    /// Whether it also guesses among a digit's two places.
    #[inline(always)]
    pub fn guesses_by_places(&self) -> bool {
        self.restarts >= RESTART_WITH_PLACES
    }

    /// Whether it has reached its limit of failures. It never restarts after two solutions, since
    /// they may already have reached the query's callback.
    #[inline(always)]
    pub fn should_restart(&self) -> bool {
        self.failures >= self.failure_limit && self.solutions < 2
    }

    /// Goes back to the root and forgets any solution, so that none is counted twice. The limit
    /// on failures grows each time, so some attempt runs to its end.
    #[inline(always)]
    pub fn restart<S: Simd>(&mut self, simd: S, pool: &mut Pool, query: &Query<'_>) {
        self.solutions = 0;
        self.leaves = self.failures;
        self.uses_failure_counts =
            !self.uses_failure_counts || matches!(query.puzzles, Puzzles::Grids(_));
        if self.uses_failure_counts {
            self.restarts += 1;
            self.failure_limit = GROWTH_WITH_COUNTS * self.failures;
            self.interchangeable = InterchangeableDigits::of(query, self.puzzle);
        } else {
            self.failure_limit = GROWTH_WITHOUT_COUNTS * self.failures;
            // A step may suggest the digit 9, which must not be guessed if it is interchangeable.
            self.interchangeable = InterchangeableDigits::NONE;
        }
        pool.clear(&mut self.stack);
        let root = pool.push_new(&mut self.stack);
        let root = &mut pool.nodes[root.index()];
        root.load(simd, query, self.puzzle);
        root.set_interchangeable(self.interchangeable);
    }

    /// Whether it has no node left, has found enough solutions, or has run out of guesses.
    #[inline(always)]
    pub fn is_over(&self, query: &Query<'_>) -> bool {
        (self.stack.len() == 0)
            | (self.solutions >= query.limit)
            | (self.guesses > query.max_guesses)
    }

    /// Reports the outcome, and releases the nodes that are left.
    #[inline(always)]
    pub fn finish(&mut self, pool: &mut Pool, query: &mut Query<'_>) {
        query.report(self.puzzle, self.solutions, self.guesses);
        pool.clear(&mut self.stack);
    }
}

/// Gives the query a solved node of a puzzle that has had `earlier` solutions.
#[inline(always)]
pub fn record_solution<S: Simd>(
    simd: S,
    node: &Node,
    puzzle: usize,
    earlier: u64,
    query: &mut Query<'_>,
) {
    if query.each.is_some() && earlier > 0 {
        let mut solution = Grid::EMPTY;
        node.store(simd, &mut solution);
        if let Some(each) = &mut query.each {
            each(puzzle, &solution);
        }
    } else if earlier == 0 {
        node.store(simd, &mut query.outcomes[puzzle].first);
    }
}
