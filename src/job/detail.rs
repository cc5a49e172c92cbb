//! Why a record got its verdict.

use std::fmt;

use crate::batch::{Batch, RecordError};
use crate::message::Setting;
use crate::rules::{Clash, Game, Position};
use crate::search::Found;
use crate::verdict::Verdict;

/// The reason for a verdict. It is put into words only if someone will read them.
#[derive(Clone, Copy, Debug)]
pub enum Detail {
    Malformed(RecordError),
    Conflict(Clash),
    GaveUp,
    NoSolution,
    StoredNothing,
    StoredMalformed(RecordError),
    StoredBlank(Position),
    /// With the given digit and the stored one, where a digit can be shown as its number.
    StoredContradicts(Position, Option<[u8; 2]>),
    StoredIsNoCandidate(Position, u8),
    StoredConflict(Clash),
    Multiple,
    SpareClue(Position),
    /// `--all` stopped here. The record is good.
    AtLimit(u64),
}

impl Detail {
    /// The reason for a verdict that a search gave, unless that is `Ok`.
    #[inline]
    pub fn of_search(verdict: Verdict, givens: &[u8], game: Game) -> Option<Self> {
        match verdict {
            Verdict::Ok => None,
            Verdict::Conflict => game.clash(givens).map(Self::Conflict),
            Verdict::GaveUp => Some(Self::GaveUp),
            Verdict::Multiple => Some(Self::Multiple),
            _ => Some(Self::NoSolution),
        }
    }

    /// What is wrong with a record, going by its form and by the search of its puzzle.
    #[inline(always)]
    pub fn of_found(batch: &Batch, record: usize, found: Found<'_>, game: Game) -> Option<Self> {
        match batch.cells(record) {
            Ok(givens) => Self::of_search(found.verdict(givens, game), givens, game),
            Err(error) => Some(Self::Malformed(error)),
        }
    }

    /// What is wrong with the stored solution of a well-formed record, by the rules alone.
    #[inline(always)]
    pub fn of_stored(batch: &Batch, record: usize, game: Game) -> Option<Self> {
        let (givens, stored) = (&batch.puzzles()[record], batch.stored(record)?);
        match stored {
            Ok(stored) if game.accepts(givens, stored) => {
                let masks = batch.pencilmarks()?[record].masks();
                let cell = masks
                    .iter()
                    .zip(stored)
                    .position(|(mask, digit)| mask << 1 >> digit & 1 == 0)?;
                Some(Self::StoredIsNoCandidate(Position::new(game.shape, cell), stored[cell]))
            }
            Ok(stored) => Self::of_rejected(givens, stored, game),
            Err(error) => Some(Self::StoredMalformed(error)),
        }
    }

    #[cold]
    fn of_rejected(givens: &[u8], stored: &[u8], game: Game) -> Option<Self> {
        let at = |cell| Position::new(game.shape, cell);
        let blank = stored.iter().position(|&digit| digit == 0);
        let contradiction = || {
            let cell = givens
                .iter()
                .zip(stored)
                .position(|(&given, &digit)| given != 0 && given != digit)?;
            let digits = (game.shape.size() <= 9).then_some([givens[cell], stored[cell]]);
            Some(Self::StoredContradicts(at(cell), digits))
        };
        blank
            .map(|cell| Self::StoredBlank(at(cell)))
            .or_else(contradiction)
            .or_else(|| game.clash(stored).map(Self::StoredConflict))
    }

    pub const fn verdict(&self) -> Verdict {
        match self {
            Self::Malformed(_) => Verdict::Malformed,
            Self::Conflict(_) => Verdict::Conflict,
            Self::GaveUp => Verdict::GaveUp,
            Self::NoSolution => Verdict::NoSolution,
            Self::StoredNothing
            | Self::StoredMalformed(_)
            | Self::StoredBlank(_)
            | Self::StoredContradicts(..)
            | Self::StoredIsNoCandidate(..)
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
            Self::Conflict(clash) => clash.fmt(f),
            Self::GaveUp => write!(
                f,
                "gave up: the search needs more guesses than {} allows",
                Setting("max_guesses")
            ),
            Self::NoSolution => f.write_str("no solution, although no two givens clash"),
            Self::StoredNothing => f.write_str("the record stores no solution"),
            Self::StoredMalformed(error) => write!(f, "the stored solution is not a grid: {error}"),
            Self::StoredBlank(cell) => write!(f, "the stored solution leaves {cell} blank"),
            Self::StoredContradicts(cell, Some([given, stored])) => {
                write!(f, "the stored solution has {stored} at {cell}, where {given} is given")
            }
            Self::StoredContradicts(cell, None) => {
                write!(f, "the stored solution differs from the given at {cell}")
            }
            Self::StoredIsNoCandidate(cell, digit) => {
                write!(f, "the stored solution has {digit} at {cell}, which is no candidate there")
            }
            Self::StoredConflict(clash) => write!(f, "in the stored solution, {clash}"),
            Self::Multiple => f.write_str("multiple solutions"),
            Self::SpareClue(cell) => {
                write!(f, "not minimal: the solution stays unique without the clue at {cell}")
            }
            Self::AtLimit(limit) => {
                write!(
                    f,
                    "reached the limit of {limit}; raise {} to list more solutions",
                    Setting("limit")
                )
            }
        }
    }
}
