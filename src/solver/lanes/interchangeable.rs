//! Digits that can trade places in any solution, such as those that no clue mentions.
//!
//! With `k` of them, a plain search refutes every dead end `k!` times over. Instead it may treat
//! those that it has not yet guessed as one choice. It then finds one solution in every `k!`, and
//! the others are relabellings of that one.

use crate::grid::Grid;
use crate::solver::query::Query;

/// A set of digits that can trade places: digit `n` is bit `n - 1`.
#[derive(Clone, Copy, Default)]
pub struct InterchangeableDigits(u16);

impl InterchangeableDigits {
    pub const NONE: Self = Self(0);

    /// The largest set of digits that are candidates in just the same cells of a puzzle, if it has
    /// several. In a grid those are the digits that no clue mentions.
    pub fn of(query: &Query<'_>, puzzle: usize) -> Self {
        let candidates = query.candidates(puzzle);
        let alike = |digit: u32| {
            let agreeing = |&mask: &u16| if mask >> digit & 1 == 1 { mask } else { !mask };
            candidates.masks().iter().map(agreeing).fold(0x1ff, |alike, agreeing| alike & agreeing)
        };
        let sets = (0..9).map(alike).filter(|set| set.count_ones() > 1);
        sets.max_by_key(|set| set.count_ones()).map_or(Self::NONE, Self)
    }

    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Those among 1 to 8, as a cell of a node holds them.
    #[inline(always)]
    pub const fn low(self) -> u8 {
        self.0 as u8
    }

    #[inline(always)]
    pub const fn has_nine(self) -> bool {
        self.0 >> 8 == 1
    }

    /// This set with its digits among 1 to 8 replaced by `low`.
    #[inline(always)]
    pub const fn with_low(self, low: u8) -> Self {
        Self(self.0 & 0x100 | low as u16)
    }

    /// How many solutions each one found stands for.
    #[inline(always)]
    pub fn permutations(self) -> u64 {
        const FACTORIALS: [u64; 10] = [1, 1, 2, 6, 24, 120, 720, 5040, 40_320, 362_880];
        FACTORIALS[self.0.count_ones() as usize]
    }

    /// A solution with these digits relabelled by one of their
    /// [`permutations`](Self::permutations). Number 0 changes nothing.
    pub fn relabel(self, solution: &Grid, mut permutation: u64) -> Grid {
        let mut labels = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
        let mut digits = [0; 9];
        // A Fisher-Yates shuffle that takes its choices from the number of the permutation.
        for (at, digit) in (1..=9).filter(|digit| self.0 >> (digit - 1) & 1 == 1).enumerate() {
            let choices = at as u64 + 1;
            digits[at] = digit;
            labels.swap(digit, digits[at - (permutation % choices) as usize]);
            permutation /= choices;
        }
        let mut relabelled = *solution;
        relabelled.values_mut().iter_mut().for_each(|value| *value = labels[usize::from(*value)]);
        relabelled
    }
}
