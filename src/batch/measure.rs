//! How well the answers to one puzzle did.

use std::fmt;

/// What became of a model's answer. They are ordered from the worst to the best.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum AnswerOutcome {
    /// The record is malformed or has no solution, so no answer could be right.
    #[default]
    Skipped,
    /// The answer is missing, or has no grid.
    Unreadable,
    /// The answer is a grid, but not a solution of the puzzle.
    Wrong,
    /// The answer completes the puzzle by the rules.
    Solved,
}

impl AnswerOutcome {
    /// Every outcome.
    pub const ALL: &[Self] = &[Self::Skipped, Self::Unreadable, Self::Wrong, Self::Solved];

    /// The outcome's name in an annotated file.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Skipped => "skipped",
            Self::Unreadable => "unreadable",
            Self::Wrong => "wrong",
            Self::Solved => "solved",
        }
    }
}

impl fmt::Display for AnswerOutcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// How well one answer did. Of two answers to one puzzle, the better is the greater.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct AnswerScore {
    /// What became of it.
    pub outcome: AnswerOutcome,
    /// How many cells it has right, the givens included.
    pub cells_right: u16,
    /// How many of the puzzle's blanks it fills correctly.
    pub blanks_right: u16,
}

/// How well all attempts at one puzzle did. The default is that of a skipped record.
#[derive(Clone, Copy, Default)]
pub struct Measure {
    pub best: AnswerScore,
    /// How many cells the puzzle has, and how many of them are blank.
    pub cells: u16,
    pub blanks: u16,
    pub attempts: u64,
    /// Sums over the attempts.
    pub solved: u64,
    pub cells_right: u64,
    pub blanks_right: u64,
}

impl Measure {
    #[inline(always)]
    pub fn add(&mut self, attempt: AnswerScore) {
        self.best = self.best.max(attempt);
        self.attempts += 1;
        self.solved += u64::from(attempt.outcome == AnswerOutcome::Solved);
        self.cells_right += u64::from(attempt.cells_right);
        self.blanks_right += u64::from(attempt.blanks_right);
    }
}
