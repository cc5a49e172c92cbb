//! The first step of sparse puzzles.
//!
//! They propagate for long before their first guess, so they take that step apart from the others,
//! with more rounds between the transpositions and a count of the digits in triads. About half end
//! there.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::assess::LaneStatus;
use super::assignment::LaneAssignment;
use super::list::LaneList;
use super::narrow::NarrowSearches;
use super::node::Node;
use super::plane::{LANES, LaneSet};
use super::pool::NodeId;
use super::search::record_solution;
use crate::solver::query::Query;

/// A puzzle with no more clues than this is sparse.
pub const SPARSE_CLUES: usize = 20;
/// The rounds of a sparse puzzle's first step.
const SPARSE_ROUNDS: usize = 11;

/// Sparse puzzles that wait for their first step, or have just taken it.
pub struct SparsePuzzles {
    /// The node of each lane.
    pub nodes: [Node; LANES],
    pub assignment: LaneAssignment,
    /// The index in the batch of each lane's puzzle.
    puzzles: [usize; LANES],
    /// The lanes that the step left in need of a guess.
    stalled: LaneList<u8>,
    /// The lanes that the step left with more to propagate.
    moving: LaneList<u8>,
}

impl SparsePuzzles {
    pub fn new() -> Self {
        Self {
            nodes: [Node::BLANK; LANES],
            assignment: LaneAssignment {
                nodes: std::array::from_fn(NodeId::new),
                counting_triads: LaneSet::EVERY,
                ..LaneAssignment::new(SPARSE_ROUNDS)
            },
            puzzles: [0; LANES],
            stalled: LaneList::new(),
            moving: LaneList::new(),
        }
    }

    /// Gives a puzzle the next lane. Every puzzle of the last step must have left.
    #[inline(always)]
    pub fn admit<S: Simd>(&mut self, simd: S, query: &Query<'_>, puzzle: usize) {
        let lane = self.assignment.used;
        self.nodes[lane].load(simd, query, puzzle);
        self.puzzles[lane] = puzzle;
        self.assignment.used += 1;
    }

    /// Answers the puzzles that the step settled, and lists the others.
    #[simd]
    pub fn advance<S: Simd>(&mut self, simd: S, status: &LaneStatus, query: &mut Query<'_>) {
        for lane in status.solved.lanes() {
            record_solution(simd, &self.nodes[lane], self.puzzles[lane], 0, query);
            query.report(self.puzzles[lane], 1, 0);
        }
        for lane in status.dead.lanes() {
            query.report(self.puzzles[lane], 0, 0);
        }
        status.stalled.lanes().for_each(|lane| self.stalled.push(lane as u8));
        status.moving.lanes().for_each(|lane| self.moving.push(lane as u8));
        self.assignment.used = 0;
    }

    /// Moves unsettled puzzles to the narrow searches, until none is left or those have no free lane.
    #[inline(always)]
    pub fn hand_over<S: Simd>(&mut self, simd: S, query: &Query<'_>, narrow: &mut NarrowSearches) {
        for (lanes, is_stalled) in [(&mut self.stalled, true), (&mut self.moving, false)] {
            while !narrow.is_full()
                && let Some(lane) = lanes.pop().map(usize::from)
            {
                narrow.adopt(simd, query, self.puzzles[lane], &self.nodes[lane], is_stalled);
            }
        }
    }
}
