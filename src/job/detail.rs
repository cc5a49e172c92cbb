//! What there is to say about a record that is not simply good.

use std::fmt;

use crate::batch::{Parsed, RecordError};
use crate::grid::{Cell, Digit, Grid};
use crate::rules::{Conflict, Rules};
use crate::solver::Outcome;
use crate::verdict::Verdict;

/// The reason for a verdict. It is put into words only if someone will read them.
#[derive(Clone, Copy, Debug)]
pub enum Detail {
    Malformed(RecordError),
    Conflict(Conflict),
    GaveUp,
    NoSolution,
    StoredMalformed(RecordError),
    StoredBlank(Cell),
    StoredContradicts {
        cell: Cell,
        given: Digit,
        stored: Digit,
    },
    StoredConflict(Conflict),
    Multiple,
    SpareClue(Cell),
    /// `--all` stopped here. The record is good.
    AtLimit(u64),
}

impl Detail {
    /// The reason for a verdict that a search gave, unless that is `Ok`.
    #[inline]
    pub fn of_search(verdict: Verdict, puzzle: &Grid, rules: Rules) -> Option<Self> {
        match verdict {
            Verdict::Ok => None,
            Verdict::Conflict => rules.conflict(puzzle).map(Self::Conflict),
            Verdict::GaveUp => Some(Self::GaveUp),
            Verdict::Multiple => Some(Self::Multiple),
            _ => Some(Self::NoSolution),
        }
    }

    /// What is wrong with a record, going by its form and by the search of its grid.
    #[inline(always)]
    pub fn of_outcome(
        puzzle: Result<&Grid, RecordError>,
        outcome: &Outcome,
        rules: Rules,
    ) -> Option<Self> {
        match puzzle {
            Ok(puzzle) => Self::of_search(outcome.verdict(puzzle, rules), puzzle, rules),
            Err(error) => Some(Self::Malformed(error)),
        }
    }

    /// What is wrong with a stored solution, by the rules alone.
    #[inline]
    pub fn of_stored(stored: &Parsed, puzzle: &Grid, rules: Rules) -> Option<Self> {
        let stored = match stored {
            Ok(stored) if rules.accepts(puzzle, stored) => return None,
            Ok(stored) => stored,
            Err(error) => return Some(Self::StoredMalformed(*error)),
        };
        let contradiction = || {
            puzzle.givens().find_map(|(cell, given)| {
                stored
                    .get(cell)
                    .filter(|&stored| stored != given)
                    .map(|stored| Self::StoredContradicts { cell, given, stored })
            })
        };
        stored
            .first_blank()
            .map(Self::StoredBlank)
            .or_else(contradiction)
            .or_else(|| rules.conflict(stored).map(Self::StoredConflict))
    }

    pub const fn verdict(&self) -> Verdict {
        match self {
            Self::Malformed(_) => Verdict::Malformed,
            Self::Conflict(_) => Verdict::Conflict,
            Self::GaveUp => Verdict::GaveUp,
            Self::NoSolution => Verdict::NoSolution,
            Self::StoredMalformed(_)
            | Self::StoredBlank(_)
            | Self::StoredContradicts { .. }
            | Self::StoredConflict(_) => Verdict::WrongSolution,
            Self::Multiple => Verdict::Multiple,
            Self::SpareClue(_) => Verdict::NotMinimal,
            Self::AtLimit(_) => Verdict::Ok,
        }
    }
}

impl fmt::Display for Detail {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Malformed(error) => error.fmt(f),
            Self::Conflict(conflict) => conflict.fmt(f),
            Self::GaveUp => f.write_str("gave up: the search went over --max-guesses"),
            Self::NoSolution => f.write_str("no solution, although no two givens clash"),
            Self::StoredMalformed(error) => write!(f, "the stored solution is not a grid: {error}"),
            Self::StoredBlank(cell) => write!(f, "the stored solution leaves {cell} blank"),
            Self::StoredContradicts { cell, given, stored } => {
                write!(f, "the stored solution has {stored} at {cell}, where {given} is given")
            }
            Self::StoredConflict(conflict) => write!(f, "in the stored solution, {conflict}"),
            Self::Multiple => f.write_str("multiple solutions"),
            Self::SpareClue(cell) => {
                write!(f, "not minimal: the solution stays unique without the clue at {cell}")
            }
            Self::AtLimit(limit) => {
                write!(f, "reached the limit of {limit} solutions; --limit changes it")
            }
        }
    }
}
