//! The end of a step: every lane's status, and where it should guess.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::blame::Blame;
use super::board::{Board, plane_of};
use super::node::{GUESS_BYTE, Node};
use super::plane::{Count, LaneSet, Plane, add, all, none, pick};
use crate::grid::{CELLS, cell_in_box};

/// A small number in every lane, lowest bit first.
type Number<S, const BITS: usize> = [Plane<S>; BITS];

/// What a step made of the lanes. Each is in one of the first four sets.
pub struct Status {
    /// The node has no solution.
    pub dead: LaneSet,
    /// Every cell is placed.
    pub solved: LaneSet,
    /// Propagation has more to do.
    pub moving: LaneSet,
    /// It takes a guess to go on.
    pub stalled: LaneSet,
    /// No cell has two candidates, so the step suggests no guess.
    unpaired: LaneSet,
}

impl Status {
    /// The cell to guess in a stalled lane, for a search that has no blame to go by.
    #[inline(always)]
    pub fn suggestion<S: Simd>(&self, simd: S, lane: usize, node: &Node) -> u8 {
        if self.unpaired.has(lane) { Blame::NONE.choose(simd, node) } else { node.suggestion() }
    }
}

/// Clears placed cells of their other candidates, sorts the first `used` lanes and suggests guesses.
///
/// The suggested guess is the first two-candidate cell of the roomiest box that has one, since a
/// digit placed there removes the most.
#[simd]
pub fn assess<S: Simd>(simd: S, board: &mut Board<S>, mut alive: Plane<S>, used: usize) -> Status {
    let none = none(simd);
    let (mut unsolved, mut moving) = (none, none);
    let (mut best_room, mut best_box, mut best_place) = ([none; 5], [none; 4], [none; 4]);
    for square in 0..9 {
        let (mut two, mut four, mut pairs) = ([none; 9], [none; 9], [none; 9]);
        for place in 0..9 {
            let cell = cell_in_box(square, 0) + cell_in_box(0, place);
            let (open, mut candidates) = (board.open[cell], [none; 9]);
            for (digit, candidate) in candidates.iter_mut().enumerate() {
                *candidate =
                    board.planes[digit * CELLS + cell] & (open | board.placed[digit][square]);
                board.planes[digit * CELLS + cell] = *candidate;
            }
            let count = Count::of(&candidates);
            (two[place], four[place]) = (count.two_or_more(), count.four_or_more());
            pairs[place] = two[place] & !four[place] & !count.odd;
            alive &= two[place] | count.odd;
            unsolved |= open;
            moving |= open & !two[place];
        }
        let (paired, place) = first_of(simd, &pairs);
        let room = sum(Count::of(&two), Count::of(&four));
        let better = paired & exceeds(simd, &room, &best_room);
        keep(better, &room, &mut best_room);
        keep(better, &place, &mut best_place);
        keep(better, &constant(simd, square), &mut best_box);
    }
    let paired = best_room[0] | best_room[1] | best_room[2] | best_room[3] | best_room[4];
    for bit in 0..4 {
        board.planes[plane_of(GUESS_BYTE, bit)] = best_place[bit];
        board.planes[plane_of(GUESS_BYTE, bit + 4)] = best_box[bit];
    }
    Status {
        dead: LaneSet::of(!alive, used),
        solved: LaneSet::of(alive & !unsolved, used),
        moving: LaneSet::of(alive & moving, used),
        stalled: LaneSet::of(alive & unsolved & !moving, used),
        unpaired: LaneSet::of(!paired, used),
    }
}

/// Where any of the planes holds, and the index of the first that does.
#[inline(always)]
fn first_of<S: Simd>(simd: S, planes: &[Plane<S>; 9]) -> (Plane<S>, Number<S, 4>) {
    let (mut seen, mut index) = (none(simd), [none(simd); 4]);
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
fn sum<S: Simd>(a: Count<S>, b: Count<S>) -> Number<S, 5> {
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
fn keep<S: Simd, const BITS: usize>(
    test: Plane<S>,
    new: &Number<S, BITS>,
    kept: &mut Number<S, BITS>,
) {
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
