//! Counting guesses, and deciding when a search must stop.

use super::Tally;
use crate::cancel::Cancel;

/// How many guesses pass between two checks for cancellation.
const CANCEL_INTERVAL: u64 = 64;

/// The guesses of the search under way.
#[derive(Default)]
pub struct Meter {
    pub cancel: Cancel,
    guesses: u64,
    max_guesses: u64,
    is_cancelled: bool,
}

impl Meter {
    pub fn start(&mut self, max_guesses: u64) {
        self.guesses = 0;
        self.max_guesses = max_guesses;
        self.is_cancelled = self.cancel.is_cancelled();
    }

    /// Counts a guess, and returns whether it may be made.
    #[inline]
    pub fn allows_guess(&mut self) -> bool {
        self.guesses += 1;
        if self.guesses.is_multiple_of(CANCEL_INTERVAL) {
            self.is_cancelled = self.cancel.is_cancelled();
        }
        !self.is_spent()
    }

    /// Whether the search must give up.
    pub const fn is_spent(&self) -> bool {
        self.guesses > self.max_guesses || self.is_cancelled
    }

    pub const fn tally(&self, solutions: u64) -> Tally {
        Tally { solutions, guesses: self.guesses, gave_up: self.is_spent() }
    }
}
