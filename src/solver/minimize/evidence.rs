//! What can be told of a clue without a search.

use fearless_simd::{Simd, prelude::*};

use super::bands::{Bands, CellHouses, any_is_empty, cells_seen_from, holding, is_empty};
use crate::grid::{Cell, Digit, Grid};
use crate::rules::Rules;

/// What is known of a clue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evidence {
    /// The other clues leave its digit no other place in its row, its column or its box.
    Redundant,
    /// There is a second solution without it.
    Needed,
    /// Only a search can tell.
    Unclear,
}

/// Tests the clues of puzzles that have this solution and no other.
pub struct Examiner<S: Simd> {
    rules: Rules,
    /// The cells of the solution that hold 1, then 2, and so on.
    digits: [Bands<S>; 9],
}

impl<S: Simd> Examiner<S> {
    #[inline(always)]
    pub fn new(simd: S, rules: Rules, solution: &Grid) -> Self {
        let mut digits = [Bands::splat(simd, 0); 9];
        for (value, cells) in (1..).zip(&mut digits) {
            *cells = holding(simd, solution, value);
        }
        Self { rules, digits }
    }

    /// Whether the puzzle with these blanks keeps its one solution without this clue.
    #[inline(always)]
    pub fn examine(&self, blanks: Bands<S>, clue: Cell, digit: Digit) -> Evidence {
        let load = |cells| Bands::simd_from(blanks.simd, cells);
        let CellHouses { cell, houses: [row, column, box_cells] } = *CellHouses::of(clue);
        let digit = usize::from(digit.get() - 1);
        let same_digit = self.digits[digit] ^ load(cell);
        let places = blanks & !cells_seen_from(same_digit & !blanks);
        if any_is_empty([places & load(row), places & load(column), places & load(box_cells)]) {
            return Evidence::Redundant;
        }
        // Further rules may forbid a swap.
        if self.rules != Rules::CLASSIC {
            return Evidence::Unclear;
        }
        let peers = load(row) | load(column) | load(box_cells);
        // Another digit can swap into the cell only if all its peers with that digit can take this.
        let mut others = self.digits_outside(peers & !places) & !(1 << digit);
        while others != 0 {
            let other = self.digits[others.trailing_zeros() as usize];
            if can_swap(other & peers, same_digit | other, blanks) {
                return Evidence::Needed;
            }
            others &= others - 1;
        }
        Evidence::Unclear
    }

    /// A bit for each digit that the solution has in none of these cells.
    #[inline(always)]
    fn digits_outside(&self, cells: Bands<S>) -> u32 {
        let mut outside = 0;
        for (digit, &holding) in self.digits.iter().enumerate() {
            outside |= u32::from(is_empty(holding & cells)) << digit;
        }
        outside
    }
}

/// Whether the two digits that fill `both` can change places in the `swapped` cells. Every cell of
/// `both` that a swapped one sees must swap too, and only blanks can.
#[inline(always)]
fn can_swap<S: Simd>(mut swapped: Bands<S>, both: Bands<S>, blanks: Bands<S>) -> bool {
    loop {
        let forced = cells_seen_from(swapped) & both;
        let is_blocked = !is_empty(forced & !blanks);
        if is_blocked | is_empty(forced ^ swapped) {
            return !is_blocked;
        }
        swapped = forced;
    }
}
