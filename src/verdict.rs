//! What a record turned out to be.

use std::fmt;

/// The judgement on one record. A record gets the first that applies, in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// It is not a grid.
    Malformed,
    /// Two givens clash.
    Conflict,
    /// The search went over its budget of guesses.
    GaveUp,
    /// No givens clash, yet nothing completes the grid.
    NoSolution,
    /// The stored solution is not a grid, breaks a rule or contradicts a given.
    WrongSolution,
    /// It has more than one solution.
    Multiple,
    /// It would still have one solution without one of its clues.
    NotMinimal,
    /// It passed every test that was made.
    Ok,
}

impl Verdict {
    /// Every verdict, in order of precedence.
    pub const ALL: &[Self] = &[
        Self::Malformed,
        Self::Conflict,
        Self::GaveUp,
        Self::NoSolution,
        Self::WrongSolution,
        Self::Multiple,
        Self::NotMinimal,
        Self::Ok,
    ];

    /// The verdict's name in reports and statistics, such as `no_solution`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Malformed => "malformed",
            Self::Conflict => "conflict",
            Self::GaveUp => "gave_up",
            Self::NoSolution => "no_solution",
            Self::WrongSolution => "wrong_solution",
            Self::Multiple => "multiple",
            Self::NotMinimal => "not_minimal",
            Self::Ok => "ok",
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
