//! Choosing the guesses of a hard search: in the cells where guesses have been failing.

use fearless_simd::{Simd, prelude::*, u8x32};

use super::interchangeable::InterchangeableDigits;
use super::node::{Guess, Node, SPANS, look_up};
use super::places::TwoPlaces;
use crate::grid::CELLS;
use crate::random::Random;

/// How often a guess in each cell has failed lately.
#[derive(Clone)]
pub struct FailureCounts {
    failures: [u8; CELLS],
    /// `failures` on the logarithmic scale of [`FailureCounts::choose`].
    log_weights: [u8; CELLS],
}

/// About six times the binary logarithm of `4 * failures + 1`.
fn log_weight(failures: u8) -> u8 {
    let weight = 4 * u32::from(failures) + 1;
    let whole = weight.ilog2();
    (6 * whole + ((6 * weight) >> whole) - 6) as u8
}

impl FailureCounts {
    pub const NONE: Self = Self { failures: [0; CELLS], log_weights: [0; CELLS] };

    /// Counts that are kept over a restart put the troublesome cells at the top of the tree. They
    /// can also keep the search on the wrong cells, so every third restart weighs cells at random.
    #[cold]
    pub fn restart(&mut self, restarts: u8) {
        /// About the weight of one failure.
        const MAX_RANDOM_WEIGHT: u8 = 15;
        if restarts.is_multiple_of(3) {
            let mut random = Random::new(&[restarts.into()]);
            *self = Self {
                log_weights: std::array::from_fn(|_| random.up_to(MAX_RANDOM_WEIGHT)),
                ..Self::NONE
            };
        }
    }

    /// Notes that a guess in this cell failed. Old failures fade as new ones come.
    #[inline(always)]
    pub fn add(&mut self, cell: usize) {
        if self.failures[cell] == u8::MAX {
            self.failures = self.failures.map(|failures| failures / 2);
            self.log_weights = self.failures.map(log_weight);
        }
        self.failures[cell] += 1;
        self.log_weights[cell] = log_weight(self.failures[cell]);
    }

    /// A guess in the open cell with the highest ratio of failures to the fourth power of its
    /// choices. A cell that is one of a digit's two places in a box counts as having just over two
    /// choices. With no failures and no such digits, it is the first cell with the fewest choices.
    #[inline(always)]
    pub fn choose<S: Simd>(
        &self,
        simd: S,
        node: &Node,
        interchangeable: InterchangeableDigits,
        two_places: Option<&TwoPlaces>,
    ) -> Guess {
        /// By number of choices: 1 + 24 log2(9 / count).
        const FEW_CHOICES_SCORE: [u8; 16] = [0, 77, 53, 39, 29, 21, 15, 10, 5, 1, 0, 0, 0, 0, 0, 0];
        const TWO_PLACES: u8 = FEW_CHOICES_SCORE[2] - 1;
        let zero = u8x32::splat(simd, 0);
        let mut scores = [zero; 3];
        let mut by_places = 0_u128;
        for (score, start) in scores.iter_mut().zip(SPANS) {
            let of_cell = look_up(FEW_CHOICES_SCORE, node.choices(simd, start, interchangeable));
            let mut choice_score = of_cell;
            if let Some(two_places) = two_places {
                let has_none = two_places.in_cells(simd, node, start).simd_eq(0);
                choice_score = has_none.select(of_cell, of_cell.max(TWO_PLACES));
                by_places |= u128::from(choice_score.simd_gt(of_cell).to_bitmask()) << start;
            }
            let weights = u8x32::from_slice(simd, &self.log_weights[start..start + 32]);
            *score = of_cell.simd_eq(0).select(zero, choice_score + weights);
        }
        let best = scores[0].max(scores[1]).max(scores[2]).reduce_max();
        let mut winners = 0_u128;
        for (score, start) in scores.into_iter().zip(SPANS) {
            winners |= u128::from(score.simd_eq(best).to_bitmask()) << start;
        }
        let cell = winners.trailing_zeros() as u8;
        match two_places {
            Some(two_places) if by_places >> cell & 1 == 1 => two_places.guess(cell),
            _ => Guess::lowest(cell),
        }
    }
}
