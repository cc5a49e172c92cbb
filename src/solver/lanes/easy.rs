//! A shortcut for runs of puzzles that one step solves.
//!
//! A grid needs four bits a cell where a node needs nine, so going from grids to planes and back
//! halves the transposition, and needs no node at all. A puzzle that this leaves unsolved starts
//! again the usual way. The rounds are those of its usual first step, so taking the shortcut or not
//! changes no outcome.

use fearless_simd::{Simd, prelude::*, u8x32};
use fearless_simd_macros::simd;

use super::assignment::ROUNDS;
use super::board::Board;
use super::node::SPANS;
use super::plane::{LANES, LaneSet, Plane, none};
use super::step::propagate;
use super::transpose::{transpose_bits_to_nibbles, transpose_nibbles_to_bits};
use super::variants::Support;
use crate::grid::{CELLS, Grid, box_of};
use crate::solver::query::Outcome;

/// The bits of a cell's value. While grids are transposed, bit `n` uses the planes of digit `n + 1`.
const VALUE_BITS: usize = 4;

/// Takes one step on the first puzzles, one for each lane, and reports those that it
/// solves. Returns the lanes of the others.
#[simd]
pub fn solve<S: Simd>(
    simd: S,
    board: &mut Board<S>,
    puzzles: &[Grid],
    outcomes: &mut [Outcome],
    supports: &[Support],
) -> LaneSet {
    load(simd, board, &puzzles[..LANES]);
    values_to_candidates(board);
    let alive = propagate(simd, board, ROUNDS, &LaneSet::default(), supports);
    let solved = candidates_to_values(simd, board, alive);
    store(simd, board, &mut outcomes[..LANES]);
    LaneSet::of(!solved, LANES)
}

/// Where a cell's value lies among the planes. The last span overlaps the one before it.
#[inline(always)]
const fn plane_of(cell: usize) -> usize {
    if cell < 64 { cell } else { cell + 64 - SPANS[2] }
}

#[inline(always)]
fn load<S: Simd>(simd: S, board: &mut Board<S>, puzzles: &[Grid]) {
    for (group, puzzles) in puzzles.as_chunks::<8>().0.iter().enumerate() {
        for (span, start) in SPANS.into_iter().enumerate() {
            let mut rows = [none(simd); 8];
            for lane in 0..8 {
                rows[lane] = u8x32::from_slice(simd, &puzzles[lane].values()[start..start + 32]);
            }
            board.set_span(group, span, transpose_nibbles_to_bits(rows));
        }
    }
    board.transpose_blocks(simd, VALUE_BITS);
}

/// Reports every lane as solved. The outcome of one that is not gets overwritten by its search.
#[inline(always)]
fn store<S: Simd>(simd: S, board: &mut Board<S>, outcomes: &mut [Outcome]) {
    board.transpose_blocks(simd, VALUE_BITS);
    for (group, outcomes) in outcomes.as_chunks_mut::<8>().0.iter_mut().enumerate() {
        for (span, start) in SPANS.into_iter().enumerate() {
            let rows = transpose_bits_to_nibbles(board.span(simd, group, span));
            for lane in 0..8 {
                rows[lane].store_slice(&mut outcomes[lane].first.values_mut()[start..start + 32]);
            }
        }
        for outcome in outcomes {
            outcome.solutions = 1;
            outcome.guesses = 0;
            outcome.gave_up = false;
        }
    }
}

/// Gives a given its one candidate, and a blank all nine.
#[inline(always)]
fn values_to_candidates<S: Simd>(board: &mut Board<S>) {
    for cell in 0..CELLS {
        let [one, two, four, eight] = [0, 1, 2, 3].map(|bit| board.digits[bit][plane_of(cell)]);
        let blank = !(one | two | four | eight);
        let low = [!one & !two, one & !two, !one & two, one & two];
        let high = [!four & !eight, four, eight];
        for digit in 0..9 {
            let value = digit + 1;
            board.digits[digit][cell] = blank | low[value % 4] & high[value / 4];
        }
    }
}

/// Spells out the digit placed in each cell. Returns the lanes that are alive and have one in all.
#[inline(always)]
fn candidates_to_values<S: Simd>(simd: S, board: &mut Board<S>, alive: Plane<S>) -> Plane<S> {
    let mut solved = alive;
    // Going backwards, no plane is overwritten before it is read.
    for cell in (0..CELLS).rev() {
        let box_index = box_of(cell);
        let mut bits = [none(simd); VALUE_BITS];
        for digit in 0..9 {
            let placed = board.digits[digit][cell] & !board.unplaced[digit][box_index];
            for bit in 0..VALUE_BITS {
                if (digit + 1) >> bit & 1 == 1 {
                    bits[bit] |= placed;
                }
            }
        }
        solved &= board.taken[cell] & (bits[0] | bits[1] | bits[2] | bits[3]);
        for bit in 0..VALUE_BITS {
            board.digits[bit][plane_of(cell)] = bits[bit];
        }
    }
    for bit in 0..VALUE_BITS {
        board.digits[bit].copy_within(SPANS[2]..64, 64);
    }
    solved
}
