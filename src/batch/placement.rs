//! Where a record lies in its chunk and in its input.

use std::ops::{Add, Range};

/// A range of bytes within a chunk. Chunks are far smaller than 4 GiB, so 32 bits are enough.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    start: u32,
    end: u32,
}

impl Span {
    #[inline(always)]
    pub const fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

impl From<Range<usize>> for Span {
    #[inline(always)]
    fn from(range: Range<usize>) -> Self {
        Self { start: range.start as u32, end: range.end as u32 }
    }
}

/// Where a record and its parts lie in their chunk.
#[derive(Clone, Copy, Debug)]
pub struct Placement {
    /// All of it, with its label and line end.
    pub whole: Span,
    pub puzzle: Span,
    pub stored: Option<Span>,
    /// Its entries in [`Batch::fields`](super::Batch::fields). A CSV row has none there, so only the length counts.
    pub fields: Span,
    /// The line to name in a message, counted from 0 within the chunk.
    pub line: u32,
}

impl Placement {
    #[inline(always)]
    pub fn new(whole: Range<usize>, puzzle: Range<usize>, line: usize) -> Self {
        let fields = Span::default();
        Self { whole: whole.into(), puzzle: puzzle.into(), stored: None, fields, line: line as u32 }
    }

    /// For a source without text, where the row number serves as both the line and the position.
    #[inline(always)]
    pub fn of_row(row: usize) -> Self {
        Self::new(row..row, 0..0, row)
    }
}

/// A number of lines and of records, such as those before some place in an input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Extent {
    pub lines: u64,
    pub records: u64,
}

impl Add for Extent {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { lines: self.lines + other.lines, records: self.records + other.records }
    }
}
