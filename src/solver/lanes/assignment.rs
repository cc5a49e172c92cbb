//! Which search node each lane works on in one step.

use super::plane::{LANES, LaneSet};
use super::pool::NodeId;

/// Rounds of propagation in most steps. With fewer, a puzzle needs more steps. With more, lanes
/// that have stalled waste more time.
pub const ROUNDS: usize = 3;

/// The search node that each lane works on. Unused lanes, which come last, hold a dummy node.
pub struct LaneAssignment {
    pub nodes: [NodeId; LANES],
    /// How many lanes hold a node.
    pub used: usize,
    /// The lanes in which the step also counts digits in triads.
    pub counting_triads: LaneSet,
    /// How many rounds of propagation the step takes.
    pub rounds: usize,
}

impl LaneAssignment {
    pub fn new(rounds: usize) -> Self {
        Self { nodes: [NodeId::DUMMY; LANES], used: 0, counting_triads: LaneSet::default(), rounds }
    }

    /// The nodes in groups of eight lanes.
    #[inline(always)]
    pub fn groups(&self) -> &[[NodeId; 8]] {
        &self.nodes.as_chunks().0[..self.used.div_ceil(8)]
    }
}
