//! Every puzzle's first step, taken with other fresh puzzles of its class.
//!
//! Easy puzzles end there and never reach the scheduler. Sparse ones propagate for long before
//! their first guess, so they have steps of their own with more rounds between transpositions.

use std::collections::VecDeque;

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::assess::LaneStatus;
use super::blame::Blame;
use super::hand::{Hand, ROUNDS};
use super::list::LaneList;
use super::plane::{LANES, LaneSet};
use super::pool::{NodeId, Pool};
use super::search::PuzzleSearch;
use crate::solver::query::Query;

/// A puzzle with no more clues than this is sparse. With one solution it has at least 17.
const SPARSE_CLUES: usize = 20;
/// The rounds of a sparse puzzle's first step.
const SPARSE_ROUNDS: usize = 10;

/// Puzzles of one class that wait for a hand to fill.
struct FreshPuzzles {
    indices: LaneList<usize>,
    roots: LaneList<NodeId>,
}

/// The puzzles of a batch on their way to the scheduler.
pub struct Opening {
    /// The first puzzle that is in no class yet.
    next: usize,
    /// Most puzzles, then the sparse ones.
    classes: [FreshPuzzles; 2],
    /// Whether the sparse class is the one in the lanes.
    dealt_sparse: bool,
    /// The searches of the puzzles that need more than their first step.
    pub survivors: VecDeque<PuzzleSearch>,
}

impl Opening {
    pub fn new() -> Self {
        let class = || FreshPuzzles { indices: LaneList::new(), roots: LaneList::new() };
        Self {
            next: 0,
            classes: [class(), class()],
            dealt_sparse: false,
            survivors: VecDeque::with_capacity(2 * LANES),
        }
    }

    /// Starts on a new batch.
    pub fn rewind(&mut self) {
        self.next = 0;
    }

    /// Deals fresh puzzles, if the scheduler could run short of searches. Returns whether it did.
    #[simd]
    pub fn deal<S: Simd>(
        &mut self,
        simd: S,
        query: &Query<'_>,
        pool: &mut Pool,
        hand: &mut Hand,
    ) -> bool {
        if self.survivors.len() >= LANES || !pool.is_roomy() {
            return false;
        }
        let Some(sparse) = self.fill_a_class(simd, query, pool) else { return false };
        self.dealt_sparse = sparse;
        let roots = &self.classes[usize::from(sparse)].roots;
        hand.nodes[..roots.len()].copy_from_slice(roots);
        hand.close(roots.len(), LaneSet::default(), if sparse { SPARSE_ROUNDS } else { ROUNDS });
        true
    }

    /// Sorts puzzles until one class fills a hand, and returns whether it is the sparse one. At the
    /// end of the batch, any class that is left will do.
    #[inline(always)]
    fn fill_a_class<S: Simd>(
        &mut self,
        simd: S,
        query: &Query<'_>,
        pool: &mut Pool,
    ) -> Option<bool> {
        for puzzle in self.next..query.puzzles.len() {
            let (root, clues) = pool.root(simd, query, puzzle);
            let sparse = clues <= SPARSE_CLUES;
            let class = &mut self.classes[usize::from(sparse)];
            class.indices.push(puzzle);
            class.roots.push(root);
            if class.roots.is_full() {
                self.next = puzzle + 1;
                return Some(sparse);
            }
        }
        self.next = query.puzzles.len();
        [false, true]
            .into_iter()
            .find(|&sparse| !self.classes[usize::from(sparse)].roots.is_empty())
    }

    /// Answers the puzzles that the step settled, and starts a search for each of the others.
    #[simd]
    pub fn advance<S: Simd>(
        &mut self,
        simd: S,
        status: &LaneStatus,
        query: &mut Query<'_>,
        pool: &mut Pool,
        hand: &Hand,
    ) {
        let sparse = self.dealt_sparse;
        let FreshPuzzles { indices, roots } = &mut self.classes[usize::from(sparse)];
        let at = |lane: usize| (hand.nodes[lane], PuzzleSearch::new(indices[lane], sparse));
        for (id, mut search) in status.solved.lanes().map(at) {
            search.count_solution(simd, pool, id, query);
            search.finish(pool, query);
        }
        for (id, mut search) in status.dead.lanes().map(at) {
            pool.release(id);
            search.finish(pool, query);
        }
        for (id, mut search) in status.stalled.lanes().map(at) {
            let node = &pool.nodes[id.index()];
            let cell = match node.suggestion() {
                Some(cell) => cell,
                None => Blame::NONE.choose(simd, node),
            };
            search.guess(pool, id, cell);
            if search.is_over(query) {
                search.finish(pool, query);
            } else {
                self.survivors.push_back(search);
            }
        }
        for (id, mut search) in status.moving.lanes().map(at) {
            pool.push(&mut search.stack, id);
            self.survivors.push_back(search);
        }
        indices.clear();
        roots.clear();
    }
}
