//! What the lanes hold in one step.

use super::plane::{LANES, LaneSet};
use super::pool::NodeId;

/// Rounds of propagation in most steps. Fewer take more steps, and more idle in stalled lanes.
pub const ROUNDS: usize = 3;

/// A node for each of the first lanes.
pub struct Hand {
    pub nodes: [NodeId; LANES],
    /// How many lanes hold a node.
    pub used: usize,
    /// The lanes of wary tasks.
    pub wary: LaneSet,
    /// How many rounds of propagation the step takes.
    pub rounds: usize,
}

impl Hand {
    pub fn new() -> Self {
        Self { nodes: [NodeId::SPARE; LANES], used: 0, wary: LaneSet::default(), rounds: 0 }
    }

    /// Ends the dealing, with spares in the lanes that are left.
    #[inline(always)]
    pub fn close(&mut self, used: usize, wary: LaneSet, rounds: usize) {
        self.nodes[used..].fill(NodeId::SPARE);
        (self.used, self.wary, self.rounds) = (used, wary, rounds);
    }

    /// The nodes in groups of eight lanes.
    #[inline(always)]
    pub fn groups(&self) -> &[[NodeId; 8]] {
        &self.nodes.as_chunks().0[..self.used.div_ceil(8)]
    }
}
