//! The end of a step: every lane's status, and where it should guess.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::board::{BOX_OFFSETS, Board};
use super::plane::{LaneSet, Plane, PlaneSum, all, none};
use super::suggest::Suggestion;
use crate::grid::cell_in_box;

/// The state of the lanes after a step. Each lane in use is in exactly one of the sets.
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

/// Clears taken cells of their other candidates, finds the status of the first `used` lanes, and
/// suggests their guesses.
#[simd]
pub fn assess<S: Simd>(
    simd: S,
    board: &mut Board<S>,
    mut alive: Plane<S>,
    used: usize,
) -> LaneStatus {
    let mut solved = all(simd);
    let mut settled = all(simd);
    let mut suggestion = Suggestion::new(simd);
    let [open, bivalue] = &mut [[none(simd); 9]; 2];
    for box_index in 0..9 {
        let corner = cell_in_box(box_index, 0);
        for (place, offset) in BOX_OFFSETS.into_iter().enumerate() {
            let taken = board.taken[corner + offset];
            let mut candidates = [none(simd); 9];
            for digit in 0..9 {
                let candidate = &mut board.digits[digit][corner + offset];
                *candidate &= !(taken & board.unplaced[digit][box_index]);
                candidates[digit] = *candidate;
            }
            let count = PlaneSum::of(&candidates);
            open[place] = count.two_or_more();
            bivalue[place] = open[place] & !count.four_or_more() & !count.odd;
            alive &= open[place] | count.odd;
            solved &= taken;
            settled &= taken | open[place];
        }
        suggestion.consider_box(simd, board, box_index, open, bivalue);
    }
    suggestion.write(board);
    LaneStatus {
        dead: LaneSet::of(!alive, used),
        solved: LaneSet::of(alive & solved, used),
        moving: LaneSet::of(alive & !settled, used),
        stalled: LaneSet::of(alive & settled & !solved, used),
    }
}
