//! Ordering rows and columns by hashes that no symmetry changes.
//!
//! A clue's signature is refined from those of its row, column, box and digit, and theirs from
//! their clues. In nearly every puzzle that tells all lines apart, and sorting by it gives one
//! image without any search. A collision only makes a tie, and a tie gives no answer.

use super::transform::{LineOrder, Transform, lines_of};
use crate::grid::{CELLS, Grid};
use crate::random::scramble;

/// A filled cell and its signature.
#[derive(Clone, Copy, Default)]
struct Clue {
    row: u8,
    column: u8,
    square: u8,
    value: u8,
    signature: u64,
}

/// The signatures of the rows, then of the columns.
type Lines = [[u64; 9]; 2];

/// A symmetry that takes all images of the grid to the same one, if signatures can find it.
pub fn ordering(grid: &Grid) -> Option<Transform> {
    let (mut clues, mut count) = ([Clue::default(); CELLS], 0);
    for (cell, &value) in (0..).zip(grid.values()) {
        let (row, column) = (cell / 9, cell % 9);
        clues[count] = Clue { row, column, square: row / 3 * 3 + column / 3, value, signature: 1 };
        count += usize::from(value != 0);
    }
    let clues = &mut clues[..count];
    attempt(grid, clues).or_else(|| {
        mix_in_triads(clues);
        attempt(grid, clues)
    })
}

fn attempt(grid: &Grid, clues: &mut [Clue]) -> Option<Transform> {
    refine(clues);
    refine(clues);
    let [rows, columns] = sum_lines(clues);
    let (rows, columns) = (sort_lines(grid, 0, &rows)?, sort_lines(grid, 1, &columns)?);
    let transposed = columns.1 < rows.1;
    let (first, second) = if transposed { (columns, rows) } else { (rows, columns) };
    (first.1 != second.1).then(|| Transform::relabelling(grid, transposed, first.0, second.0))
}

/// Sums each line's clues, and mixes in the sum of its band or stack.
fn sum_lines(clues: &[Clue]) -> Lines {
    let mut lines: Lines = [[0; 9]; 2];
    for clue in clues {
        accumulate(&mut lines[0][usize::from(clue.row)], clue.signature);
        accumulate(&mut lines[1][usize::from(clue.column)], clue.signature);
    }
    for band in lines.as_flattened_mut().as_chunks_mut::<3>().0 {
        let whole = scramble(total(*band));
        *band = band.map(|line| scramble(line ^ whole));
    }
    lines
}

/// Gives each clue a signature that also reflects its neighbours. Rows and columns enter alike.
fn refine(clues: &mut [Clue]) {
    let [rows, columns] = sum_lines(clues);
    let (mut squares, mut digits) = ([0; 9], [0; 10]);
    for clue in &*clues {
        accumulate(&mut squares[usize::from(clue.square)], clue.signature);
        accumulate(&mut digits[usize::from(clue.value)], clue.signature);
    }
    for clue in clues {
        let lines = rows[usize::from(clue.row)].wrapping_add(columns[usize::from(clue.column)]);
        let others = squares[usize::from(clue.square)].rotate_left(21)
            ^ digits[usize::from(clue.value)].rotate_left(42);
        clue.signature = scramble(lines ^ others ^ clue.signature);
    }
}

/// In a full grid all lines count alike. What differs is how far the digits of one triad, the
/// three cells where a line meets a box, overlap those of the others.
fn mix_in_triads(clues: &mut [Clue]) {
    let triads_of = |clue: &Clue| {
        [clue.row * 3 + clue.column / 3, clue.column * 3 + clue.row / 3].map(usize::from)
    };
    let mut digits = [[0_u16; 27]; 2];
    for clue in &*clues {
        for (digits, triad) in digits.iter_mut().zip(triads_of(clue)) {
            digits[triad] |= 1 << clue.value;
        }
    }
    let overlaps = |own: u16, others: &[u16; 27]| {
        others.iter().map(|other| 1_u64 << (5 * (own & other).count_ones())).sum::<u64>()
    };
    let signatures = [0, 1].map(|way| {
        digits[way].map(|own| {
            scramble(overlaps(own, &digits[way]) << 32 | overlaps(own, &digits[1 - way]))
        })
    });
    for clue in clues {
        let [across, down] = triads_of(clue);
        clue.signature =
            scramble(clue.signature ^ signatures[0][across].wrapping_add(signatures[1][down]));
    }
}

/// Sorts the lines in each band, then the bands. Returns the order and the sorted signatures, or
/// nothing if two lines tie without being the same.
fn sort_lines(grid: &Grid, way: usize, signatures: &[u64; 9]) -> Option<(LineOrder, [u64; 9])> {
    let mut bands: [[(u64, u8); 3]; 3] = std::array::from_fn(|band| {
        std::array::from_fn(|at| (signatures[band * 3 + at], (band * 3 + at) as u8))
    });
    bands.iter_mut().for_each(|band| band.sort_unstable());
    bands.sort_unstable_by_key(|band| band.map(|line| line.0));
    let lines = bands.as_flattened();
    let differ = |a: usize, b: usize| {
        let content = &lines_of(grid)[way];
        content[usize::from(lines[a].1)] != content[usize::from(lines[b].1)]
    };
    let tied = |a: usize, b: usize| lines[a].0 == lines[b].0;
    let lines_clash =
        [0, 1, 3, 4, 6, 7].into_iter().any(|at| tied(at, at + 1) && differ(at, at + 1));
    let bands_clash = [0..3, 3..6].into_iter().any(|mut band| {
        band.clone().all(|at| tied(at, at + 3)) && band.any(|at| differ(at, at + 3))
    });
    (!lines_clash && !bands_clash)
        .then(|| (std::array::from_fn(|at| lines[at].1), std::array::from_fn(|at| lines[at].0)))
}

fn accumulate(sum: &mut u64, signature: u64) {
    *sum = sum.wrapping_add(signature);
}

fn total(signatures: [u64; 3]) -> u64 {
    signatures.into_iter().fold(0, u64::wrapping_add)
}
