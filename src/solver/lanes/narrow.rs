//! Searches that keep one lane from step to step, which takes far less bookkeeping than assigning
//! lanes anew.
//!
//! Each lane has one node to work on and a stack of alternatives. Most puzzles end here. A
//! search that grows long moves on to the scheduler. While it is short the scheduler would take the
//! very same steps, so moving on early changes no outcome.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::assess::LaneStatus;
use super::assignment::{LaneAssignment, ROUNDS};
use super::list::LaneList;
use super::node::Node;
use super::plane::{LANES, LaneSet};
use super::pool::{NodeId, NodeStack, Pool};
use super::scheduler::WaitingSearches;
use super::search::{NARROW_GUESSES, PuzzleSearch, SPARSE_HARD_FAILURES, record_solution};
use super::suggest::suggested_guess;
use crate::solver::query::Query;

/// The most nodes that the lanes hold, and so the most that move to the pool at once.
pub const NARROW_NODES: usize = LANES * (NARROW_GUESSES as usize + 1);

/// How far the search in a lane has come.
#[derive(Clone, Copy, Default)]
struct LaneSearch {
    /// The puzzle's index in the batch.
    puzzle: usize,
    sparse: bool,
    solutions: u8,
    guesses: u8,
    /// How many alternatives it has put aside.
    depth: u8,
    /// The number of guesses at which it moves to the scheduler, since it might then need more
    /// lanes, count as hard or be over budget.
    last_guess: u8,
}

/// A search for each lane.
pub struct NarrowSearches {
    /// The node that each lane works on.
    pub nodes: [Node; LANES],
    /// Node `LANES * depth + lane` is at that depth of the lane's stack of alternatives.
    alternatives: Vec<Node>,
    /// Every lane with its own node. It takes a step only when it is full.
    pub assignment: LaneAssignment,
    searches: [LaneSearch; LANES],
    vacant: LaneList<u8>,
    /// The lanes whose searches have made their last guess here.
    leaving: LaneList<u8>,
}

impl NarrowSearches {
    pub fn new() -> Self {
        Self {
            nodes: [Node::BLANK; LANES],
            alternatives: Vec::with_capacity(NARROW_NODES - LANES),
            assignment: LaneAssignment {
                nodes: std::array::from_fn(NodeId::new),
                used: LANES,
                ..LaneAssignment::new(ROUNDS)
            },
            searches: [LaneSearch::default(); LANES],
            vacant: LaneList::every_lane(),
            leaving: LaneList::new(),
        }
    }

    /// Whether every lane has a search.
    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.vacant.is_empty()
    }

    /// Starts the search of a puzzle that is not sparse.
    #[inline(always)]
    pub fn admit<S: Simd>(&mut self, simd: S, query: &Query<'_>, puzzle: usize) {
        let lane = self.occupy(query, puzzle, false);
        self.nodes[lane].load(simd, query, puzzle);
    }

    /// Goes on with a sparse puzzle from the node that its first step left.
    #[inline(always)]
    pub fn adopt<S: Simd>(
        &mut self,
        simd: S,
        query: &Query<'_>,
        puzzle: usize,
        node: &Node,
        is_stalled: bool,
    ) {
        let lane = self.occupy(query, puzzle, true);
        self.nodes[lane] = *node;
        if is_stalled {
            self.guess(simd, lane);
        }
    }

    /// Gives a puzzle a vacant lane, and returns the lane.
    #[inline(always)]
    fn occupy(&mut self, query: &Query<'_>, puzzle: usize, sparse: bool) -> usize {
        let lane =
            usize::from(self.vacant.pop().expect("no puzzle is admitted without a free lane"));
        let most = if sparse { SPARSE_HARD_FAILURES } else { NARROW_GUESSES };
        let last_guess = query.max_guesses.min(most - 1) as u8 + 1;
        self.searches[lane] = LaneSearch { puzzle, sparse, last_guess, ..LaneSearch::default() };
        lane
    }

    /// Acts on every lane. One with more to propagate just keeps its node.
    #[simd]
    pub fn advance<S: Simd>(&mut self, simd: S, status: &LaneStatus, query: &mut Query<'_>) {
        for lane in status.solved.lanes() {
            let search = &mut self.searches[lane];
            let node = &self.nodes[lane];
            record_solution(simd, node, search.puzzle, search.solutions.into(), query);
            search.solutions += 1;
            let has_enough = u64::from(search.solutions) == query.limit;
            self.backtrack(lane, has_enough, query);
        }
        for lane in status.dead.lanes() {
            self.backtrack(lane, false, query);
        }
        for lane in status.stalled.lanes() {
            self.guess(simd, lane);
        }
    }

    /// Drops a lane's node for its latest alternative, or ends its search.
    #[inline(always)]
    fn backtrack(&mut self, lane: usize, has_enough: bool, query: &mut Query<'_>) {
        let search = &mut self.searches[lane];
        if has_enough || search.depth == 0 {
            query.report(search.puzzle, search.solutions.into(), search.guesses.into());
            self.vacant.push(lane as u8);
        } else {
            search.depth -= 1;
            self.nodes[lane] = self.alternatives[LANES * usize::from(search.depth) + lane];
        }
    }

    /// Makes the suggested guess in a lane's node, and puts the alternative aside.
    #[inline(always)]
    fn guess<S: Simd>(&mut self, simd: S, lane: usize) {
        let (search, node) = (&mut self.searches[lane], &mut self.nodes[lane]);
        let at = LANES * usize::from(search.depth) + lane;
        if at >= self.alternatives.len() {
            self.alternatives.resize(at - lane + LANES, Node::BLANK);
        }
        node.split(&mut self.alternatives[at], suggested_guess(simd, node));
        search.depth += 1;
        search.guesses += 1;
        if search.guesses == search.last_guess {
            self.leaving.push(lane as u8);
        }
    }

    /// Hands the searches that have made their last guess here to the scheduler. Returns whether
    /// there were any.
    pub fn hand_over_long(
        &mut self,
        query: &mut Query<'_>,
        pool: &mut Pool,
        waiting: &mut WaitingSearches,
    ) -> bool {
        let any = !self.leaving.is_empty();
        while let Some(lane) = self.leaving.pop() {
            self.hand_over(lane.into(), query, pool, waiting);
        }
        any
    }

    /// Hands every search to the scheduler.
    pub fn hand_over_all(
        &mut self,
        query: &mut Query<'_>,
        pool: &mut Pool,
        waiting: &mut WaitingSearches,
    ) {
        let mut occupied = LaneSet::EVERY;
        self.vacant.iter().for_each(|&lane| occupied.remove(lane.into()));
        occupied.lanes().for_each(|lane| self.hand_over(lane, query, pool, waiting));
    }

    fn hand_over(
        &mut self,
        lane: usize,
        query: &mut Query<'_>,
        pool: &mut Pool,
        waiting: &mut WaitingSearches,
    ) {
        let mut stack = NodeStack::default();
        for depth in 0..usize::from(self.searches[lane].depth) {
            pool.push_copy(&mut stack, &self.alternatives[LANES * depth + lane]);
        }
        pool.push_copy(&mut stack, &self.nodes[lane]);
        let LaneSearch { puzzle, sparse, solutions, guesses, .. } = self.searches[lane];
        let mut search = PuzzleSearch::new(puzzle, sparse, stack, guesses.into(), solutions.into());
        if search.is_over(query) {
            search.finish(pool, query);
        } else {
            waiting.push_back(search);
        }
        self.vacant.push(lane as u8);
    }
}
