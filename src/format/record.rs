//! The records of a piece of text, as readers hand them to jobs.

use std::ops::Range;

use super::fault::Fault;
use crate::grid::{CELLS, Grid};

/// A range of bytes in a piece of text, which is never near 4 GiB.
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

/// Where a record and its parts lie.
#[derive(Clone, Copy, Debug)]
pub struct Record {
    /// All of it, with its label and line end.
    pub whole: Span,
    pub puzzle: Span,
    pub stored: Option<Span>,
    /// The line to name in a message, counted from 0 within the text.
    pub line: u32,
    /// How many fields a CSV row has.
    pub fields: u32,
    pub fault: Option<Fault>,
}

impl Record {
    #[inline(always)]
    pub fn new(whole: Range<usize>, puzzle: Range<usize>, line: usize) -> Self {
        Self {
            whole: whole.into(),
            puzzle: puzzle.into(),
            stored: None,
            line: line as u32,
            fields: 0,
            fault: None,
        }
    }
}

/// Records and their grids, side by side so that the solver takes the grids as they are.
#[derive(Default)]
pub struct Batch {
    records: Vec<Record>,
    grids: Vec<Grid>,
}

impl Batch {
    /// The most records that a reader puts in a batch.
    pub const CAPACITY: usize = 1 << 14;

    pub const fn len(&self) -> usize {
        self.records.len()
    }

    pub const fn is_empty(&self) -> bool {
        self.records.is_empty()
    }

    /// One grid for each record. A malformed record has one that any solver rejects at once.
    pub fn grids(&self) -> &[Grid] {
        &self.grids
    }

    /// A record of the batch that was read from `text`.
    #[inline(always)]
    pub fn entry<'a>(&'a self, text: &'a [u8], index: usize) -> Entry<'a> {
        Entry { text, record: &self.records[index], grid: &self.grids[index] }
    }

    pub fn clear(&mut self) {
        self.truncate(0);
    }

    pub(super) fn truncate(&mut self, length: usize) {
        self.records.truncate(length);
        self.grids.truncate(length);
    }

    #[inline(always)]
    pub(super) fn push(&mut self, record: Record, grid: Result<Grid, Fault>) {
        self.records.push(Record { fault: grid.err(), ..record });
        self.grids.push(grid.unwrap_or_else(|_| Grid::from_values([1; CELLS]).unwrap_or_default()));
    }

    /// Adds a record whose grid `fill` writes in place, unless `fill` returns false.
    #[inline(always)]
    pub(super) fn push_with(
        &mut self,
        record: Record,
        fill: impl FnOnce(&mut Grid) -> bool,
    ) -> bool {
        self.grids.push(Grid::EMPTY);
        let filled = self.grids.last_mut().is_some_and(fill);
        if filled {
            self.records.push(record);
        } else {
            self.grids.pop();
        }
        filled
    }
}

/// One record, with the text that it lies in.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub(super) text: &'a [u8],
    pub(super) record: &'a Record,
    grid: &'a Grid,
}

impl<'a> Entry<'a> {
    /// Lends out the entry for a puzzle that stands alone on a line.
    pub(super) fn of_line(text: &[u8; CELLS], grid: &Grid, borrow: impl FnOnce(&Entry<'_>)) {
        borrow(&Entry { text, record: &Record::new(0..CELLS, 0..CELLS, 0), grid });
    }

    #[inline(always)]
    pub fn puzzle(&self) -> Result<&'a Grid, Fault> {
        self.record.fault.map_or(Ok(self.grid), Err)
    }

    /// The record's line, counted from 0 within the text.
    pub const fn line(&self) -> usize {
        self.record.line as usize
    }

    /// Where the record starts within the text.
    pub const fn offset(&self) -> usize {
        self.record.whole.range().start
    }

    /// The record byte for byte, with its label and line end.
    #[inline(always)]
    pub(super) fn bytes(&self) -> &'a [u8] {
        &self.text[self.record.whole.range()]
    }

    /// The record without its line end.
    #[inline(always)]
    pub(super) fn content(&self) -> &'a [u8] {
        let bytes = self.bytes();
        let bytes = bytes.strip_suffix(b"\n").unwrap_or(bytes);
        bytes.strip_suffix(b"\r").unwrap_or(bytes)
    }

    /// A JSON record without the white space and the comma that its line may have.
    pub(super) fn object(&self) -> &'a [u8] {
        let value = self.bytes().trim_ascii();
        value.strip_suffix(b",").unwrap_or(value)
    }

    #[inline(always)]
    pub(super) fn puzzle_text(&self) -> &'a [u8] {
        &self.text[self.record.puzzle.range()]
    }

    /// The text before and after the puzzle.
    pub(super) fn surroundings(&self) -> [&'a [u8]; 2] {
        let (whole, puzzle) = (self.record.whole.range(), self.record.puzzle.range());
        [&self.text[whole.start..puzzle.start], &self.text[puzzle.end..whole.end]]
    }

    #[inline(always)]
    pub(super) fn stored_text(&self) -> Option<&'a [u8]> {
        self.record.stored.map(|span| &self.text[span.range()])
    }
}
