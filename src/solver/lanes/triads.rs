//! Counting digits in triads: the contradictions of sparse grids that a round cannot see.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::board::Board;
use super::plane::{LaneSet, Plane, PlaneSum, any, none};

/// In the `wanted` lanes, gives a triad that must hold three digits to those alone. Returns the
/// lanes in which no triad must hold more than three.
#[simd]
pub fn reserve_full<S: Simd>(simd: S, board: &mut Board<S>, wanted: &LaneSet) -> Plane<S> {
    let (wanted, mut overfull) = (wanted.plane(simd), none(simd));
    for line in 0..9 {
        overfull |= reserve_in_line::<S, 1>(simd, board, line * 9, wanted);
    }
    for line in 0..9 {
        overfull |= reserve_in_line::<S, 9>(simd, board, line, wanted);
    }
    !(overfull & wanted)
}

/// Treats the three triads of the line whose cells lie `STRIDE` apart from `first` on.
#[inline(always)]
fn reserve_in_line<S: Simd, const STRIDE: usize>(
    simd: S,
    board: &mut Board<S>,
    first: usize,
    wanted: Plane<S>,
) -> Plane<S> {
    let digits = &mut board.digits;
    let mut must = [[none(simd); 9]; 3];
    for (digit, cells) in digits.iter().enumerate() {
        let mut may = [none(simd); 3];
        for at in 0..9 {
            may[at / 3] |= cells[first + at * STRIDE];
        }
        for (triad, must) in must.iter_mut().enumerate() {
            must[digit] = !(may[(triad + 1) % 3] | may[(triad + 2) % 3]);
        }
    }
    let (mut full, mut overfull) = ([none(simd); 3], [none(simd); 3]);
    for triad in 0..3 {
        let count = PlaneSum::of(&must[triad]);
        (full[triad], overfull[triad]) = (count.three() & wanted, count.four_or_more());
    }
    for (digit, cells) in digits.iter_mut().enumerate() {
        for at in 0..9 {
            cells[first + at * STRIDE] &= !(full[at / 3] & !must[at / 3][digit]);
        }
    }
    any(overfull)
}
