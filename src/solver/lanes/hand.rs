//! What the lanes hold in one step.

use super::plane::{LANES, LaneSet};
use super::pool::NodeId;

/// Rounds of propagation in most steps. Fewer take more steps, and more idle in stalled lanes.
pub const ROUNDS: usize = 3;

/// A node for each of the first lanes, and the spare in the others.
pub struct Hand {
    pub nodes: [NodeId; LANES],
    /// How many lanes hold a node.
    pub used: usize,
    /// The lanes of wary searches.
    pub wary: LaneSet,
    /// How many rounds of propagation the step takes.
    pub rounds: usize,
}

impl Hand {
    pub fn new(rounds: usize) -> Self {
        Self { nodes: [NodeId::SPARE; LANES], used: 0, wary: LaneSet::default(), rounds }
    }

    /// The nodes in groups of eight lanes.
    #[inline(always)]
    pub fn groups(&self) -> &[[NodeId; 8]] {
        &self.nodes.as_chunks().0[..self.used.div_ceil(8)]
    }
}
