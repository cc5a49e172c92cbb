//! Choosing what to guess.

use super::table::Table;
use super::{Literal, Search};

/// How much each variable took part in recent conflicts.
#[derive(Default)]
pub struct Activity {
    pub scores: Table<f32>,
    variables: u16,
    step: f32,
}

impl Activity {
    pub fn reset(&mut self, variables: u16) {
        (self.variables, self.step) = (variables, 1.0);
        self.scores.first_mut(variables).fill(1.0);
    }

    #[inline]
    pub fn bump(&mut self, literal: Literal) {
        self.scores[literal / 2] += self.step;
    }

    /// Makes the conflicts so far count for less.
    pub fn decay(&mut self, factor: f32) {
        self.step /= factor;
        if self.step > 1e20 {
            self.step *= 1e-20;
            for score in self.scores.first_mut(self.variables) {
                *score = (*score * 1e-20).max(1e-20);
            }
        }
    }
}

impl Search {
    /// The open variable with the highest score, to be guessed true.
    pub(super) fn choose(&self) -> Literal {
        let mut best = (0, 0.0);
        for variable in 0..self.formula.literals / 2 {
            let score = self.activity.scores[variable];
            if score > best.1 && self.trail.is_open(2 * variable) {
                best = (2 * variable, score);
            }
        }
        best.0
    }
}
