//! The end of a step: every lane's status, and where it should guess.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::board::{BOX_OFFSETS, Board};
use super::node::SUGGESTION_BYTE;
use super::plane::{LaneSet, Plane, PlaneSum, add, all, none, pick};
use crate::grid::cell_in_box;

/// A small number in every lane, lowest bit first.
type Number<S, const BITS: usize> = [Plane<S>; BITS];

/// What a step made of the lanes. Each is in one of the sets.
pub struct LaneStatus {
    /// The node has no solution.
    pub dead: LaneSet,
    /// Every cell is placed.
    pub solved: LaneSet,
    /// Propagation has more to do.
    pub moving: LaneSet,
    /// It takes a guess to go on.
    pub stalled: LaneSet,
}

/// Clears taken cells of their other candidates, sorts the first `used` lanes and suggests guesses.
///
/// The suggested guess is the first two-candidate cell of the roomiest box that has one, since a
/// digit placed there removes the most.
#[simd]
pub fn assess<S: Simd>(
    simd: S,
    board: &mut Board<S>,
    mut alive: Plane<S>,
    used: usize,
) -> LaneStatus {
    let mut solved = all(simd);
    let mut settled = all(simd);
    let mut best_room = [none(simd); 5];
    let mut best_guess = [all(simd); 8];
    let [two, four, pairs] = &mut [[none(simd); 9]; 3];
    for square in 0..9 {
        let corner = cell_in_box(square, 0);
        for (place, offset) in BOX_OFFSETS.into_iter().enumerate() {
            let taken = board.taken[corner + offset];
            let mut candidates = [none(simd); 9];
            for digit in 0..9 {
                let candidate = &mut board.digits[digit][corner + offset];
                *candidate &= !(taken & board.unplaced[digit][square]);
                candidates[digit] = *candidate;
            }
            let count = PlaneSum::of(&candidates);
            two[place] = count.two_or_more();
            four[place] = count.four_or_more();
            pairs[place] = two[place] & !four[place] & !count.odd;
            alive &= two[place] | count.odd;
            solved &= taken;
            settled &= taken | two[place];
        }
        let (paired, place) = first_of(simd, pairs);
        let room = sum(PlaneSum::of(two), PlaneSum::of(four));
        let better = paired & exceeds(simd, &room, &best_room);
        keep(better, &room, &mut best_room);
        keep(better, &place, &mut best_guess[..4]);
        keep(better, &constant(simd, square), &mut best_guess[4..]);
    }
    for bit in 0..8 {
        board.digits[bit][SUGGESTION_BYTE] = best_guess[bit];
    }
    LaneStatus {
        dead: LaneSet::of(!alive, used),
        solved: LaneSet::of(alive & solved, used),
        moving: LaneSet::of(alive & !settled, used),
        stalled: LaneSet::of(alive & settled & !solved, used),
    }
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
fn sum<S: Simd>(a: PlaneSum<S>, b: PlaneSum<S>) -> Number<S, 5> {
    let (twos, four) = add(a.odd & b.odd, a.twos[0], a.twos[1]);
    let (twos, other_four) = add(twos, b.twos[0], b.twos[1]);
    let (fours, eight) = add(a.four, b.four, four);
    let other_eight = fours & other_four;
    [a.odd ^ b.odd, twos, fours ^ other_four, eight ^ other_eight, eight & other_eight]
}

#[inline(always)]
fn exceeds<S: Simd>(simd: S, a: &Number<S, 5>, b: &Number<S, 5>) -> Plane<S> {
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
