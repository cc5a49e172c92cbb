//! Ordering rows and columns by hashes that no symmetry changes.
//!
//! A clue's signature is refined from those of its row, column, box and digit, and theirs from
//! their clues. In nearly every puzzle that tells all lines apart, and sorting by it gives one
//! image without any search. A collision only makes a tie, and a tie gives no answer.

use super::orders::PAIRS;
use super::transform::{LineOrder, LineValues, Transform, lines_of};
use crate::grid::{CELLS, Grid};

/// A filled cell.
#[derive(Clone, Copy)]
struct Clue {
    row: u8,
    column: u8,
    box_index: u8,
    value: u8,
}

/// Each cell as a clue, but for its value.
const PLACES: [Clue; CELLS] = {
    let mut places = [Clue { row: 0, column: 0, box_index: 0, value: 0 }; CELLS];
    let mut cell = 0;
    while cell < CELLS as u8 {
        let row = cell / 9;
        let column = cell % 9;
        places[cell as usize] = Clue { row, column, box_index: row / 3 * 3 + column / 3, value: 0 };
        cell += 1;
    }
    places
};

/// A signature for each of nine things. The spare entries save the bounds checks.
type Signatures = [u32; 16];

/// The signatures of the clues, summed by what they share.
#[derive(Default)]
struct Sums {
    rows: Signatures,
    columns: Signatures,
    boxes: Signatures,
    digits: Signatures,
}

/// A move of the cells that takes all images of the grid to the same one but for the names of the
/// digits, if signatures can find it.
pub fn ordering(grid: &Grid) -> Option<Transform> {
    let mut clues = PLACES;
    let mut count = 0;
    for (place, &value) in PLACES.iter().zip(grid.values()) {
        clues[count] = Clue { value, ..*place };
        count += usize::from(value != 0);
    }
    let clues = &clues[..count];
    // Counting clues says nothing of a full grid.
    let by_counts = || attempt(grid, clues, Sums::of(clues, |_| 1));
    (count < CELLS).then(by_counts).flatten().or_else(|| attempt(grid, clues, triad_sums(clues)))
}

/// Refines the sums until they order the grid, which most often takes one round.
fn attempt(grid: &Grid, clues: &[Clue], mut sums: Sums) -> Option<Transform> {
    const ROUNDS: usize = 3;
    (0..ROUNDS).find_map(|_| {
        sums = sums.refined(clues);
        let rows = sort_lines(grid, 0, &sums.rows)?;
        let columns = sort_lines(grid, 1, &sums.columns)?;
        let transposed = columns.signature < rows.signature;
        let [first, second] = if transposed { [&columns, &rows] } else { [&rows, &columns] };
        (rows.signature != columns.signature)
            .then(|| Transform::moving(transposed, first.order, second.order))
    })
}

impl Sums {
    #[inline(always)]
    fn of(clues: &[Clue], signature: impl Fn(&Clue) -> u32) -> Self {
        let mut sums = Self::default();
        for clue in clues {
            let signature = signature(clue);
            let add = |sums: &mut Signatures, at: u8| {
                sums[slot(at)] = sums[slot(at)].wrapping_add(signature);
            };
            add(&mut sums.rows, clue.row);
            add(&mut sums.columns, clue.column);
            add(&mut sums.boxes, clue.box_index);
            add(&mut sums.digits, clue.value);
        }
        sums
    }

    /// Gives each clue a signature that reflects its neighbours. Rows and columns enter alike.
    fn refined(&self, clues: &[Clue]) -> Self {
        let rows = mix_in_bands(&self.rows);
        let columns = mix_in_bands(&self.columns);
        Self::of(clues, |clue| {
            let lines = rows[slot(clue.row)].wrapping_add(columns[slot(clue.column)]);
            let in_box = self.boxes[slot(clue.box_index)];
            let digit = self.digits[slot(clue.value)];
            mix(lines ^ in_box ^ digit.rotate_left(16))
        })
    }
}

/// For each line, a hash of its own sum and that of its band or stack.
#[inline(always)]
fn mix_in_bands(sums: &Signatures) -> Signatures {
    let mut lines = *sums;
    for band in &mut lines.as_chunks_mut::<3>().0[..3] {
        let whole = total(*band).rotate_left(16);
        *band = band.map(|line| mix(line ^ whole));
    }
    lines
}

/// In a full grid all lines count alike. What differs is how far the digits of one triad, the
/// three cells where a line meets a box, overlap those of the others.
fn triad_sums(clues: &[Clue]) -> Sums {
    let triads_of = |clue: &Clue| {
        [clue.row * 3 + clue.column / 3, clue.column * 3 + clue.row / 3].map(usize::from)
    };
    let mut digits = [[0_u16; 32]; 2];
    for clue in clues {
        for (digits, triad) in digits.iter_mut().zip(triads_of(clue)) {
            digits[triad] |= 1 << clue.value;
        }
    }
    // Counts the triads that share two digits or more, and those that share all.
    let overlaps = |own: u16, others: &[u16; 32]| {
        let weight = |other: &u16| {
            let shared = own & other;
            u16::from(shared & shared.wrapping_sub(1) != 0) + (u16::from(shared == own) << 8)
        };
        u32::from(others.iter().map(weight).sum::<u16>())
    };
    let signatures = [0, 1].map(|way| {
        std::array::from_fn::<_, 27, _>(|triad| {
            let own = digits[way][triad];
            mix(overlaps(own, &digits[way]) << 16 | overlaps(own, &digits[1 - way]))
        })
    });
    Sums::of(clues, |clue| {
        let [across, down] = triads_of(clue);
        mix(signatures[0][across].wrapping_add(signatures[1][down]))
    })
}

/// The rows or the columns in the order of their signatures.
struct SortedLines {
    order: LineOrder,
    /// Of all nine together.
    signature: u32,
}

/// Sorts the lines in each band, and the bands, unless two tie without being the same. `way` is 0
/// for the rows and 1 for the columns.
#[inline(always)]
fn sort_lines(grid: &Grid, way: usize, signatures: &Signatures) -> Option<SortedLines> {
    let lines: [[u32; 3]; 3] = std::array::from_fn(|band| signatures.as_chunks().0[band]);
    let bands = lines.map(|band| total(band.map(mix)));
    let mut order = [0; 9];
    for (band, band_rank) in ranks(bands).into_iter().enumerate() {
        for (line, rank) in ranks(lines[band]).into_iter().enumerate() {
            order[3 * band_rank + rank] = (3 * band + line) as u8;
        }
    }
    let has_tie = |keys: &[u32; 3]| PAIRS.iter().any(|&[a, b]| keys[a] == keys[b]);
    let is_ambiguous = (has_tie(&bands) || lines.iter().any(has_tie))
        && ties_differ(&lines_of(grid)[way], &lines, &bands, &order);
    (!is_ambiguous).then(|| SortedLines { order, signature: total(bands.map(mix)) })
}

/// Whether neighbours in the order, lines or bands, have the same signature but other cells.
#[cold]
fn ties_differ(
    cells: &[LineValues; 9],
    lines: &[[u32; 3]; 3],
    bands: &[u32; 3],
    order: &LineOrder,
) -> bool {
    let order = order.map(usize::from);
    let lines = lines.as_flattened();
    let differ = |a: usize, b: usize| cells[order[a]] != cells[order[b]];
    let lines_clash = |at: usize| lines[order[at]] == lines[order[at + 1]] && differ(at, at + 1);
    let bands_clash =
        |at: usize| bands[order[at] / 3] == bands[order[at + 3] / 3] && differ(at, at + 3);
    [0, 1, 3, 4, 6, 7].into_iter().any(lines_clash) || (0..6).any(bands_clash)
}

/// The place of each of three keys once they are sorted.
#[inline(always)]
fn ranks([a, b, c]: [u32; 3]) -> [usize; 3] {
    [[a > b, a > c], [b >= a, b > c], [c >= a, c >= b]]
        .map(|[one, other]| usize::from(one) + usize::from(other))
}

#[inline(always)]
fn slot(at: u8) -> usize {
    usize::from(at & 15)
}

/// A hash of one multiplication, which is enough to keep sums of different terms apart.
#[inline(always)]
fn mix(bits: u32) -> u32 {
    let product = u64::from(bits ^ 0x2d35_8dcc) * 0x9e37_79b9;
    product as u32 ^ (product >> 32) as u32
}

#[inline(always)]
fn total(signatures: [u32; 3]) -> u32 {
    signatures.into_iter().fold(0, u32::wrapping_add)
}
