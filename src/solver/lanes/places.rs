//! The digits of one node that have just two places in a box.
//!
//! In a sparse grid the trouble may be one digit that barely fits, while every cell still has many
//! candidates. Guessing by cells alone then takes very long to find it.

use fearless_simd::{Simd, prelude::*, u8x32};

use super::board::BOX_OFFSETS;
use super::interchangeable::InterchangeableDigits;
use super::node::{Guess, Node, look_up};
use crate::grid::{CELLS, box_of, cell_in_box};

/// By cell: its box.
const BOX_OF: [u8; CELLS] = {
    let (mut boxes, mut cell) = ([0; CELLS], 0);
    while cell < CELLS {
        boxes[cell] = box_of(cell) as u8;
        cell += 1;
    }
    boxes
};

/// Tables by box, padded for [`look_up`].
pub struct TwoPlaces {
    /// Which of the digits 1 to 8 have two places.
    low: [u8; 16],
    /// 1 if 9 has two places.
    nine: [u8; 16],
}

impl TwoPlaces {
    /// It leaves out the interchangeable digits that no guess has placed, so that they stay so.
    #[inline(always)]
    pub fn of(node: &Node, interchangeable: InterchangeableDigits) -> Self {
        const FIRST_BOX: u128 = 0o007_007_007;
        let unguessed = node.unguessed(interchangeable);
        let nines = if unguessed.has_nine() { 0 } else { node.nines() };
        let mut found = Self { low: [0; 16], nine: [0; 16] };
        for box_index in 0..9 {
            let corner = cell_in_box(box_index, 0);
            let (mut once, mut twice, mut thrice) = (0, 0, 0);
            for offset in BOX_OFFSETS {
                let digits = node.0[corner + offset];
                thrice |= twice & digits;
                twice |= once & digits;
                once |= digits;
            }
            found.low[box_index] = twice & !thrice & !unguessed.low();
            found.nine[box_index] = u8::from((nines >> corner & FIRST_BOX).count_ones() == 2);
        }
        found
    }

    /// For each of the 32 cells from `start` on: 0 unless it is one of a digit's two places.
    #[inline(always)]
    pub fn in_cells<S: Simd>(&self, simd: S, node: &Node, start: usize) -> u8x32<S> {
        let boxes = u8x32::from_slice(simd, &BOX_OF[start..start + 32]);
        let (low, nines) = node.span(simd, start);
        low & look_up(self.low, boxes) | nines & look_up(self.nine, boxes)
    }

    /// The guess of such a digit in a cell that has one.
    #[inline(always)]
    pub fn guess(&self, cell: u8) -> Guess {
        Guess { cell, digits: self.low[usize::from(BOX_OF[usize::from(cell)])] }
    }
}
