//! Choosing the guess of every lane.
//!
//! A digit has *unaligned places* in a box if it has just two there, in different rows and
//! different columns. Either place then clears another row and another column, so both halves of
//! the guess lead to many deductions. A *bivalue* cell has two candidates. The best guess is an
//! unaligned place that is bivalue, then any unaligned place, then any bivalue cell. Among equals
//! it lies in the box with the most open cells.

use fearless_simd::Simd;

use super::board::{BOX_OFFSETS, Board};
use super::failures::FailureCounts;
use super::interchangeable::InterchangeableDigits;
use super::node::{Guess, Node, SUGGESTED_CELL_BYTE, SUGGESTED_DIGITS_BYTE};
use super::plane::{Plane, PlaneSum, all, none, pick, several};
use crate::grid::{CELLS, cell_in_box};

/// A small number in every lane, lowest bit first.
type Number<S, const BITS: usize> = [Plane<S>; BITS];

/// The best guess in the boxes considered so far.
pub struct Suggestion<S: Simd> {
    /// Four bits for the open cells of its box, and two above them for its kind.
    rank: Number<S, 6>,
    /// Four bits for the place in the box, and four above them for the box.
    cell: Number<S, 8>,
    /// Which of the digits 1 to 8 may be tried there. In a bivalue cell, either may.
    digits: [Plane<S>; 8],
}

impl<S: Simd> Suggestion<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Self { rank: [none(simd); 6], cell: [all(simd); 8], digits: [none(simd); 8] }
    }

    /// Takes the best guess of a box where it is better, given its open and its bivalue cells.
    #[inline(always)]
    pub fn consider_box(
        &mut self,
        simd: S,
        board: &Board<S>,
        box_index: usize,
        open: &[Plane<S>; 9],
        bivalue: &[Plane<S>; 9],
    ) {
        let corner = cell_in_box(box_index, 0);
        let mut unaligned = [none(simd); 9];
        let mut in_unaligned = [none(simd); 9];
        for digit in 0..9 {
            let mut places = [none(simd); 9];
            for place in 0..9 {
                places[place] = board.digits[digit][corner + BOX_OFFSETS[place]];
            }
            unaligned[digit] = has_unaligned_places(simd, &places);
            for place in 0..9 {
                in_unaligned[place] |= places[place] & unaligned[digit];
            }
        }

        let (mut has_unaligned, mut has_both) = (none(simd), none(simd));
        for place in 0..9 {
            in_unaligned[place] &= open[place];
            has_unaligned |= in_unaligned[place];
            has_both |= in_unaligned[place] & bivalue[place];
        }
        let needs_bivalue = has_both | !has_unaligned;
        let mut best = [none(simd); 9];
        for place in 0..9 {
            best[place] =
                (in_unaligned[place] | !has_unaligned) & (bivalue[place] | !needs_bivalue);
        }
        let (has_guess, place) = first_of(simd, &best);

        let [one, two, four, eight] = PlaneSum::of(open).bits();
        let rank = [one, two, four, eight, has_both, has_unaligned];
        let better = has_guess & exceeds(simd, &rank, &self.rank);
        keep(better, &rank, &mut self.rank);
        keep(better, &place, &mut self.cell[..4]);
        keep(better, &constant(simd, box_index), &mut self.cell[4..]);
        for digit in 0..8 {
            self.digits[digit] = pick(better, unaligned[digit] | needs_bivalue, self.digits[digit]);
        }
    }

    /// Puts the guess where the transposition takes it to the nodes.
    #[inline(always)]
    pub fn write(&self, board: &mut Board<S>) {
        for bit in 0..8 {
            board.digits[bit][SUGGESTED_CELL_BYTE] = self.cell[bit];
            board.digits[bit][SUGGESTED_DIGITS_BYTE] = self.digits[bit];
        }
    }
}

/// The guess that the last step left in a node, or else one in a cell with the fewest candidates.
#[inline(always)]
pub fn suggested_guess<S: Simd>(simd: S, node: &Node) -> Guess {
    const CELL: [u8; 256] = {
        let mut cells = [u8::MAX; 256];
        let mut at = 0;
        while at < CELLS {
            cells[(at / 9) << 4 | (at % 9)] = cell_in_box(at / 9, at % 9) as u8;
            at += 1;
        }
        cells
    };
    let cell = CELL[usize::from(node.0[SUGGESTED_CELL_BYTE])];
    if usize::from(cell) < CELLS {
        Guess { cell, digits: node.0[SUGGESTED_DIGITS_BYTE] }
    } else {
        FailureCounts::NONE.choose(simd, node, InterchangeableDigits::NONE, None)
    }
}

/// Where a digit has just two of these places in a box, in different rows and different columns.
#[inline(always)]
fn has_unaligned_places<S: Simd>(simd: S, places: &[Plane<S>; 9]) -> Plane<S> {
    let (mut rows, mut columns) = ([none(simd); 3], [none(simd); 3]);
    let mut shares_row = none(simd);
    for place in 0..9 {
        shares_row |= rows[place / 3] & places[place];
        rows[place / 3] |= places[place];
        columns[place % 3] |= places[place];
    }
    several(columns) & !(shares_row | rows[0] & rows[1] & rows[2])
}

/// Where any of the planes holds, and the index of the first that does.
#[inline(always)]
fn first_of<S: Simd>(simd: S, planes: &[Plane<S>; 9]) -> (Plane<S>, Number<S, 4>) {
    let mut seen = none(simd);
    let mut index = [none(simd); 4];
    for (at, &plane) in planes.iter().enumerate() {
        for (bit, index) in index.iter_mut().enumerate() {
            if at >> bit & 1 == 1 {
                *index |= plane & !seen;
            }
        }
        seen |= plane;
    }
    (seen, index)
}

#[inline(always)]
fn exceeds<S: Simd>(simd: S, a: &Number<S, 6>, b: &Number<S, 6>) -> Plane<S> {
    let mut greater = none(simd);
    for (&a, &b) in a.iter().zip(b) {
        greater = pick(a ^ b, a, greater);
    }
    greater
}

/// Overwrites `kept` with `new` in the lanes where `test` holds.
#[inline(always)]
fn keep<S: Simd>(test: Plane<S>, new: &[Plane<S>], kept: &mut [Plane<S>]) {
    for (&new, kept) in new.iter().zip(kept) {
        *kept = pick(test, new, *kept);
    }
}

#[inline(always)]
fn constant<S: Simd>(simd: S, value: usize) -> Number<S, 4> {
    let mut number = [none(simd); 4];
    for (bit, plane) in number.iter_mut().enumerate() {
        if value >> bit & 1 == 1 {
            *plane = all(simd);
        }
    }
    number
}
