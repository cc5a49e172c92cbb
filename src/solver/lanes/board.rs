//! The planes of 256 nodes, and the transposition between planes and nodes.

use fearless_simd::{Simd, prelude::*, u8x16};
use fearless_simd_macros::simd;

use super::node::{GUESS_BYTE, NODE_BYTES, Node};
use super::plane::{LANES, Plane, none};
use super::pool::NodeId;
use super::transpose::{transpose_bits, transpose_bytes};
use crate::grid::CELLS;

/// One plane for each cell.
pub type Cells<S> = [Plane<S>; CELLS];

/// Every bit of 256 nodes as a plane, and what propagation keeps between rounds.
pub struct Board<S: Simd> {
    /// Plane `81 * d + c` tells where cell `c` may hold digit `d + 1`. The rest of a node follows.
    pub planes: [Plane<S>; NODE_BYTES * 8],
    /// Where a cell has no digit placed in it yet. A placed cell keeps its other candidates until
    /// their digits are swept.
    pub open: Cells<S>,
    /// Where a cell had one candidate at the start of the round.
    pub lone: Cells<S>,
    /// By digit and box: where the digit is placed in the box.
    pub placed: [[Plane<S>; 9]; 9],
}

/// The index of the plane for one bit of one byte of a node.
#[inline(always)]
pub const fn plane_of(byte: usize, bit: usize) -> usize {
    if byte < CELLS { bit * CELLS + byte } else { byte * 8 + bit }
}

impl<S: Simd> Board<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let none = none(simd);
        Self {
            planes: [none; NODE_BYTES * 8],
            open: [none; CELLS],
            lone: [none; CELLS],
            placed: [[none; 9]; 9],
        }
    }

    /// Fills the first lanes with these nodes.
    #[simd]
    pub fn load(&mut self, simd: S, nodes: &[Node], groups: &[[NodeId; 32]]) {
        for (group, ids) in groups.iter().enumerate().take(LANES / 32) {
            let mut sources = [&Node::BLANK; 32];
            for at in 0..32 {
                sources[at] = &nodes[ids[at].index()];
            }
            for block in 0..LAST_BLOCK {
                gather(simd, self, &sources, group, block);
            }
            gather(simd, self, &sources, group, LAST_BLOCK);
        }
        transpose_all_bits(self);
    }

    /// Writes the first lanes back to their nodes, and leaves the board scrambled.
    #[simd]
    pub fn store(&mut self, _: S, nodes: &mut [Node], groups: &[[NodeId; 32]]) {
        transpose_all_bits(self);
        let mut staged = [Node::BLANK; 32];
        for (group, ids) in groups.iter().enumerate().take(LANES / 32) {
            for block in 0..LAST_BLOCK {
                scatter(self, &mut staged, group, block);
            }
            scatter(self, &mut staged, group, LAST_BLOCK);
            for at in 0..32 {
                nodes[ids[at].index()] = staged[at];
            }
        }
    }
}

/// The last block of sixteen bytes, in which the cells end and the bits of digit 9 begin. It is
/// handled apart so that [`plane_of`] folds to constants.
const LAST_BLOCK: usize = CELLS / 16;

/// Turns a block of sixteen bytes from each of 32 nodes into sixteen vectors, one for each byte.
#[inline(always)]
fn gather<S: Simd>(simd: S, board: &mut Board<S>, nodes: &[&Node; 32], group: usize, block: usize) {
    let mut rows = [none(simd); 16];
    for at in 0..16 {
        let low = u8x16::simd_from(simd, nodes[at].0.as_chunks().0[block]);
        rows[at] = low.combine(u8x16::simd_from(simd, nodes[at + 16].0.as_chunks().0[block]));
    }
    let rows = transpose_bytes(rows);
    for at in 0..16 {
        board.planes[plane_of(block * 16 + at, group)] = rows[at];
    }
}

/// The reverse of [`gather`].
#[inline(always)]
fn scatter<S: Simd>(board: &Board<S>, nodes: &mut [Node; 32], group: usize, block: usize) {
    let mut rows = [board.planes[0]; 16];
    for at in 0..16 {
        rows[at] = board.planes[plane_of(block * 16 + at, group)];
    }
    let rows = transpose_bytes(rows);
    for at in 0..16 {
        let (low, high) = rows[at].split();
        nodes[at].0.as_chunks_mut().0[block] = *low;
        nodes[at + 16].0.as_chunks_mut().0[block] = *high;
    }
}

/// Turns each byte of a node, held for eight groups of 32 lanes, into eight planes, or back.
#[inline(always)]
fn transpose_all_bits<S: Simd>(board: &mut Board<S>) {
    for byte in 0..CELLS {
        transpose_bits_of(board, byte);
    }
    for byte in CELLS..GUESS_BYTE + 1 {
        transpose_bits_of(board, byte);
    }
}

#[inline(always)]
fn transpose_bits_of<S: Simd>(board: &mut Board<S>, byte: usize) {
    let mut rows = [board.planes[0]; 8];
    for bit in 0..8 {
        rows[bit] = board.planes[plane_of(byte, bit)];
    }
    let rows = transpose_bits(rows);
    for bit in 0..8 {
        board.planes[plane_of(byte, bit)] = rows[bit];
    }
}
