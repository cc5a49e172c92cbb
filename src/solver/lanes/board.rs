//! The planes of 256 nodes, and the transposition between planes and nodes.
//!
//! The transposition has two passes. One transposes the bits of eight nodes at a time, so that each byte holds one
//! fact about eight lanes. The other transposes those bytes, so that each vector holds one fact
//! about all lanes.

use fearless_simd::{Simd, prelude::*, u8x16, u8x32};
use fearless_simd_macros::simd;

use super::node::{NODE_BYTES, Node};
use super::plane::{LANES, Plane, all, none};
use super::pool::NodeId;
use super::transpose::{transpose_bits, transpose_bytes};
use crate::grid::CELLS;

/// How far each cell of a box lies from the first.
pub const BOX_OFFSETS: [usize; 9] = [0, 1, 2, 9, 10, 11, 18, 19, 20];

/// For one digit, a plane for each cell that tells where the cell may hold it. The planes after the
/// last cell belong to the transposition, except for two that keep the same cell of different digits
/// out of the same cache set.
pub type Candidates<S> = [Plane<S>; NODE_BYTES + 2];

/// Every bit of 256 nodes as a plane, and what propagation keeps between rounds.
pub struct Board<S: Simd> {
    /// Plane `n` of the first eight digits is a bit of byte `n` of the nodes.
    pub digits: [Candidates<S>; 9],
    /// By cell: where a digit is placed in it. The cell keeps its other candidates until their
    /// digits are swept.
    pub taken: [Plane<S>; CELLS],
    /// By digit and box: where the digit is not yet placed in the box.
    pub unplaced: [[Plane<S>; 9]; 9],
}

impl<S: Simd> Board<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let none = none(simd);
        Self { digits: [[none; NODE_BYTES + 2]; 9], taken: [none; CELLS], unplaced: [[none; 9]; 9] }
    }

    /// Counts no digit as placed. The first round finds them again.
    #[inline(always)]
    pub fn forget_placements(&mut self, simd: S) {
        self.taken.fill(none(simd));
        self.unplaced.as_flattened_mut().fill(all(simd));
    }

    /// Fills the first lanes with these nodes.
    #[simd]
    pub fn load(&mut self, simd: S, nodes: &[Node], groups: &[[NodeId; 8]]) {
        for (group, ids) in groups.iter().enumerate().take(LANES / 8) {
            let mut sources = [&Node::BLANK; 8];
            for lane in 0..8 {
                sources[lane] = &nodes[ids[lane].index()];
            }
            for span in 0..NODE_BYTES / 32 {
                let mut rows = [none(simd); 8];
                for lane in 0..8 {
                    rows[lane] = u8x32::simd_from(simd, sources[lane].0.as_chunks().0[span]);
                }
                self.set_span(group, span, transpose_bits(rows));
            }
        }
        self.transpose_blocks(simd, 8);
        for byte in 0..CELLS.div_ceil(8) {
            for bit in 0..8 {
                self.digits[8][byte * 8 + bit] = self.digits[bit][CELLS + byte];
            }
        }
    }

    /// Writes the first lanes back to their nodes, and leaves the board scrambled.
    #[simd]
    pub fn store(&mut self, simd: S, nodes: &mut [Node], groups: &[[NodeId; 8]]) {
        for byte in 0..CELLS.div_ceil(8) {
            for bit in 0..8 {
                self.digits[bit][CELLS + byte] = self.digits[8][byte * 8 + bit];
            }
        }
        self.transpose_blocks(simd, 8);
        for (group, &ids) in groups.iter().enumerate().take(LANES / 8) {
            // Checking here keeps the checks out of the loop.
            assert!(ids.iter().all(|id| id.index() < nodes.len()));
            for span in 0..NODE_BYTES / 32 {
                let rows = transpose_bits(self.span(simd, group, span));
                for lane in 0..8 {
                    nodes[ids[lane].index()].0.as_chunks_mut().0[span] = *rows[lane];
                }
            }
        }
    }

    /// Between the two passes: each bit of a third of a node, for a group of eight lanes.
    #[inline(always)]
    pub fn span<const BITS: usize>(&self, simd: S, group: usize, span: usize) -> [u8x32<S>; BITS] {
        let mut rows = [none(simd); BITS];
        for (row, planes) in rows.iter_mut().zip(&self.digits) {
            let first = span * 32 + group % 16;
            let low = u8x16::simd_from(simd, planes[first].as_chunks().0[group / 16]);
            let high = u8x16::simd_from(simd, planes[first + 16].as_chunks().0[group / 16]);
            *row = low.combine(high);
        }
        rows
    }

    /// The reverse of [`Board::span`].
    #[inline(always)]
    pub fn set_span<const BITS: usize>(
        &mut self,
        group: usize,
        span: usize,
        rows: [u8x32<S>; BITS],
    ) {
        for bit in 0..BITS {
            let first = span * 32 + group % 16;
            let (low, high) = rows[bit].split();
            self.digits[bit][first].as_chunks_mut().0[group / 16] = *low;
            self.digits[bit][first + 16].as_chunks_mut().0[group / 16] = *high;
        }
    }

    /// The second pass, for the lowest bits: turns the spans of all groups into planes, or back.
    #[simd]
    pub fn transpose_blocks(&mut self, _: S, bits: usize) {
        for planes in &mut self.digits[..bits] {
            for rows in planes.as_chunks_mut().0 {
                *rows = transpose_bytes(*rows);
            }
        }
    }
}
