//! The rounds of propagation, and a step around them.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::assess::{LaneStatus, assess};
use super::assignment::LaneAssignment;
use super::board::Board;
use super::node::Node;
use super::plane::{LaneSet, Plane, all};
use super::variants::{self, Support};
use super::{singles, sweep, triads};

/// Propagates in the nodes that are assigned to lanes.
#[simd]
pub fn step<S: Simd>(
    simd: S,
    board: &mut Board<S>,
    nodes: &mut [Node],
    assignment: &LaneAssignment,
    supports: &[Support],
) -> LaneStatus {
    board.load(simd, nodes, assignment.groups());
    let alive = propagate(simd, board, assignment.rounds, &assignment.counting_triads, supports);
    let status = assess(simd, board, alive, assignment.used);
    board.store(simd, nodes, assignment.groups());
    status
}

/// Takes some rounds on a freshly loaded board. Returns the lanes in which every digit still fits.
#[simd]
pub fn propagate<S: Simd>(
    simd: S,
    board: &mut Board<S>,
    rounds: usize,
    counting_triads: &LaneSet,
    supports: &[Support],
) -> Plane<S> {
    let mut alive = all(simd);
    board.forget_placements(simd);
    for round in 0..rounds {
        // Triads are counted late, but with two sweeps left to follow up what that removes.
        if round + 2 == rounds && !counting_triads.is_empty() {
            alive &= triads::reserve_full(simd, board, counting_triads);
        }
        // Most naked singles soon turn up as hidden ones, so looking in every round does not pay.
        if round % 2 == 0 {
            singles::place_naked(simd, board);
        }
        alive &= sweep::sweep_digits(simd, board);
        // These cost the most, so they too skip every other round, but never the last: a solution
        // has to pass them.
        if !supports.is_empty() && (rounds - round) % 2 == 1 {
            variants::remove_unsupported(simd, board, supports);
        }
    }
    alive
}
