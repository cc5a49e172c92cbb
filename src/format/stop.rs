//! Damage that ends the reading of a file.

use std::fmt;

use crate::error::InputError;

/// The most bytes in one record.
pub const RECORD_LIMIT: usize = 1 << 20;

/// Why a reader cannot go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The text ends before the next record does.
    NeedMoreInput,
    /// The error began on this line of the text, counted from 0.
    Broken(SyntaxError, usize),
}

impl Stop {
    /// The error for a reader that stopped on this line, although it saw a whole window of text.
    pub fn error(self, line: usize) -> InputError {
        match self {
            Self::NeedMoreInput => InputError::at(line, SyntaxError::TooLong),
            Self::Broken(error, line) => InputError::at(line, error),
        }
    }
}

/// Damage after which no next record can be found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SyntaxError {
    TooLong,
    /// Too long, within quotes.
    EndlessQuote,
    UnclosedQuote,
    TooDeep,
    BrokenJson,
    UnfinishedJson,
    BadToken,
    /// So many cells, where a grid has so many.
    LeftOverCells(usize, usize),
}

impl fmt::Display for SyntaxError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooLong => f.write_str("a record that starts here is over the limit of 1 MiB"),
            Self::EndlessQuote => f.write_str("a quote that opens here is not closed within the limit of 1 MiB per record"),
            Self::UnclosedQuote => f.write_str("a quote that opens here is never closed, so no next record can be found"),
            Self::TooDeep => f.write_str("JSON is nested beyond the limit of 16 levels"),
            Self::BrokenJson => f.write_str("the JSON that starts here is broken, so no next record can be found"),
            Self::UnfinishedJson => f.write_str("the JSON that starts here is never closed; the file may be truncated"),
            Self::BadToken => f.write_str("something other than a single cell stands here; cells run on from line to line in this file, so no next grid can be found"),
            Self::LeftOverCells(cells, wanted) => write!(
                f,
                "the last grid starts here and has {cells} cells, not {wanted}; cells run on from line to line in this file, so one may be missing or extra further up"
            ),
        }
    }
}

impl SyntaxError {
    pub const fn at(self, line: usize) -> Stop {
        Stop::Broken(self, line)
    }
}
