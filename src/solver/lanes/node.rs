//! One position of the search, packed into 96 bytes.

use std::hint::select_unpredictable;

use fearless_simd::{Simd, mask8x32, prelude::*, u8x16, u8x32};

use super::interchangeable::InterchangeableDigits;
use crate::grid::{CELLS, Cell, Digit, Grid};
use crate::pencilmarks::Pencilmarks;
use crate::sets::CellSet;
use crate::solver::puzzle::Puzzles;
use crate::solver::query::Query;

/// The size of a node.
pub const NODE_BYTES: usize = 96;
/// The byte that holds the cell of the suggested guess after a step: `box << 4 | place in the box`,
/// or all ones for no suggestion.
pub const SUGGESTED_CELL_BYTE: usize = 92;
/// The byte that holds the [`Guess::digits`] of the suggested guess.
pub const SUGGESTED_DIGITS_BYTE: usize = 94;
/// The byte that holds the cell of the latest guess.
const GUESSED_BYTE: usize = 93;
/// The byte that holds the search's interchangeable digits among 1 to 8 that no guess has placed.
const UNGUESSED_BYTE: usize = 95;

/// The candidates of every cell.
///
/// Byte `c` has a bit for each of the digits 1 to 8 in cell `c`. The 81 bits of digit 9 follow in
/// eleven bytes. The last four bytes are described by the constants above.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Node(pub [u8; NODE_BYTES]);

/// A candidate to try in an open cell.
#[derive(Clone, Copy)]
pub struct Guess {
    pub cell: u8,
    /// A set of the digits 1 to 8. The guess is the lowest that the cell has, or else 9.
    pub digits: u8,
}

impl Guess {
    /// The lowest candidate of a cell.
    #[inline(always)]
    pub const fn lowest(cell: u8) -> Self {
        Self { cell, digits: u8::MAX }
    }
}

/// Where three vectors start that together cover the 81 cells and nothing else. The last two overlap.
pub const SPANS: [usize; 3] = [0, 32, CELLS - 32];

/// Looks every byte of `index`, which is under 16, up in `table`.
#[inline(always)]
pub fn look_up<S: Simd>(table: [u8; 16], index: u8x32<S>) -> u8x32<S> {
    u8x32::block_splat(u8x16::simd_from(index.simd, table)).swizzle_dyn_within_blocks(index)
}

impl Node {
    pub const BLANK: Self = Self([0; NODE_BYTES]);

    /// Makes this the root of a puzzle: its candidates, less any that the query rules out.
    #[inline(always)]
    pub fn load<S: Simd>(&mut self, simd: S, query: &Query<'_>, puzzle: usize) {
        match query.puzzles {
            Puzzles::Grids(grids) => self.load_grid(simd, &grids[puzzle]),
            Puzzles::Pencilmarks(marks) => self.load_pencilmarks(&marks[puzzle]),
        }
        if let Some(&(cell, digit)) = query.ruled_out.get(puzzle) {
            self.remove(cell, digit);
        }
    }

    #[inline(never)]
    fn load_pencilmarks(&mut self, marks: &Pencilmarks) {
        *self = Self::BLANK;
        for (cell, &mask) in marks.masks().iter().enumerate() {
            let [low, nine] = mask.to_le_bytes();
            self.0[cell] = low;
            self.0[CELLS + cell / 8] |= nine << (cell % 8);
        }
    }

    #[inline(always)]
    fn load_grid<S: Simd>(&mut self, simd: S, grid: &Grid) {
        const LOW_DIGITS: [u8; 16] = [!0, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0];
        const NINE: [u8; 16] = [!0, 0, 0, 0, 0, 0, 0, 0, 0, !0, 0, 0, 0, 0, 0, 0];
        let values = grid.values();
        let mut nines = [0; 3];
        for (span, start) in SPANS.into_iter().enumerate() {
            let values = u8x32::from_slice(simd, &values[start..start + 32]);
            look_up(LOW_DIGITS, values).store_slice(&mut self.0[start..start + 32]);
            nines[span] = mask8x32::from_vector(look_up(NINE, values).bitcast()).to_bitmask();
        }
        let first_nines = (nines[0] | nines[1] << 32).to_le_bytes();
        let last_nines = ((nines[2] >> (64 - SPANS[2])) as u32).to_le_bytes();
        self.0[CELLS..][..8].copy_from_slice(&first_nines);
        self.0[CELLS + 8..][..4].copy_from_slice(&last_nines);
    }

    /// Removes one candidate.
    #[inline(always)]
    fn remove(&mut self, cell: Cell, digit: Digit) {
        match digit.get() {
            9 => self.0[CELLS + cell.index() / 8] &= !(1 << (cell.index() % 8)),
            low => self.0[cell.index()] &= !(1 << (low - 1)),
        }
    }

    /// Writes the digits of a solved node.
    #[inline(always)]
    pub fn store<S: Simd>(&self, simd: S, solution: &mut Grid) {
        // Each half of a byte gives its digit, or 9 if it is empty. The cell holds the lower one.
        const LOW: [u8; 16] = [9, 1, 2, 0, 3, 0, 0, 0, 4, 0, 0, 0, 0, 0, 0, 0];
        const HIGH: [u8; 16] = [9, 5, 6, 0, 7, 0, 0, 0, 8, 0, 0, 0, 0, 0, 0, 0];
        for start in SPANS {
            let bits = u8x32::from_slice(simd, &self.0[start..start + 32]);
            let digits = look_up(LOW, bits & 15).min(look_up(HIGH, bits >> 4));
            digits.store_slice(&mut solution.values_mut()[start..start + 32]);
        }
    }

    /// The cells that may hold 9, in the lowest 81 bits.
    #[inline(always)]
    pub fn nines(&self) -> u128 {
        // The first of the last 16 bytes belongs to the last cell.
        u128::from_le_bytes(self.0.last_chunk().copied().unwrap_or_default()) >> 8
    }

    /// For each digit, the cells that may hold it.
    #[inline(always)]
    pub fn places<S: Simd>(&self, simd: S) -> [CellSet; 9] {
        let mut places = [0; 9];
        for start in SPANS {
            let low = u8x32::from_slice(simd, &self.0[start..start + 32]);
            for digit in 0..8 {
                let bit = 1_u8 << digit;
                places[digit] |= u128::from((low & bit).simd_eq(bit).to_bitmask()) << start;
            }
        }
        places[8] = self.nines() & CellSet::ALL.0;
        places.map(CellSet)
    }

    /// For each of the 32 cells from `start` on: its digits among 1 to 8, and 1 if it may hold 9.
    #[inline(always)]
    pub fn span<S: Simd>(&self, simd: S, start: usize) -> (u8x32<S>, u8x32<S>) {
        let nines = mask8x32::from_bitmask(simd, (self.nines() >> start) as u64);
        let low = u8x32::from_slice(simd, &self.0[start..start + 32]);
        (low, nines.select(u8x32::splat(simd, 1), u8x32::splat(simd, 0)))
    }

    /// The ways to fill each of the 32 cells from `start` on, or 0 where it has one candidate. The
    /// interchangeable digits that no guess has placed count as one way.
    #[inline(always)]
    pub fn choices<S: Simd>(
        &self,
        simd: S,
        start: usize,
        interchangeable: InterchangeableDigits,
    ) -> u8x32<S> {
        let (zero, one) = (u8x32::splat(simd, 0), u8x32::splat(simd, 1));
        let (low, nines) = self.span(simd, start);
        let candidates = low.count_ones() + nines;
        let mut choices = candidates;
        if !interchangeable.is_empty() {
            let unguessed = self.unguessed(interchangeable);
            let alike = (low & unguessed.low()).count_ones()
                + (nines & u8::from(interchangeable.has_nine()));
            choices -= alike.saturating_sub(one);
        }
        candidates.simd_le(one).select(zero, choices)
    }

    /// Places a guess here, and makes `alternative` a copy in which it is ruled out instead.
    #[inline(always)]
    pub fn split(&mut self, alternative: &mut Self, Guess { cell, digits }: Guess) {
        let at = usize::from(cell);
        let (low, nines) = (self.0[at], self.0[CELLS + at / 8]);
        let digit = low & digits & (low & digits).wrapping_neg();
        let nine = 1 << (at % 8);
        let guessed_nine = select_unpredictable(digit == 0, nine, 0);
        *alternative = *self;
        alternative.0[at] = low ^ digit;
        alternative.0[CELLS + at / 8] = nines ^ guessed_nine;
        alternative.0[GUESSED_BYTE] = cell;
        self.0[at] = digit;
        self.0[CELLS + at / 8] = nines & !nine | guessed_nine;
        self.0[GUESSED_BYTE] = cell;
    }

    /// Makes this the root of a search that treats interchangeable digits as one choice.
    pub fn set_interchangeable(&mut self, interchangeable: InterchangeableDigits) {
        self.0[UNGUESSED_BYTE] = interchangeable.low();
    }

    /// Which of a search's interchangeable digits no guess has placed. If 9 is one, it is never
    /// guessed.
    #[inline(always)]
    pub fn unguessed(&self, interchangeable: InterchangeableDigits) -> InterchangeableDigits {
        interchangeable.with_low(self.0[UNGUESSED_BYTE] & interchangeable.low())
    }

    /// Called after [`Node::split`]. If this was the first guess of an interchangeable digit, it stands
    /// for all those not yet guessed, and the alternative rules them all out.
    #[inline(always)]
    pub fn merge_interchangeable(
        &mut self,
        alternative: &mut Self,
        interchangeable: InterchangeableDigits,
    ) {
        let (at, unguessed) = (self.guessed(), self.unguessed(interchangeable));
        if self.0[at] & unguessed.low() != 0 {
            self.0[UNGUESSED_BYTE] &= !self.0[at];
            alternative.0[at] &= !unguessed.low();
            alternative.0[CELLS + at / 8] &= !(u8::from(unguessed.has_nine()) << (at % 8));
        }
    }

    /// The cell of the latest guess that led to this node. In a root it is some arbitrary cell.
    #[inline(always)]
    pub fn guessed(&self) -> usize {
        usize::from(self.0[GUESSED_BYTE])
    }
}
