//! What passes between the stages of a run: a [`Batch`] of grids from a source to a job, and a
//! [`Table`] of results from the job to an encoder.

mod error;
mod table;

use std::any::Any;
use std::ops::{Add, Range};
use std::sync::Arc;

pub use self::error::RecordError;
pub use self::table::{Column, Rows, Table, Value};
use crate::grid::{CELLS, Grid};
use crate::message::Warnings;

/// A grid, or why a record has none.
pub type Parsed = Result<Grid, RecordError>;

/// A range within a chunk, which is never near 4 GiB.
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
    /// Its entries in [`Batch::fields`]. A CSV row has none there, so only the length counts.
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

    /// For a source without text, whose rows take the place of both lines and bytes.
    #[inline(always)]
    pub fn of_row(row: usize) -> Self {
        Self::new(row..row, 0..0, row)
    }
}

/// How much of an input lies before some place.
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

/// Some records in a row. The grids lie side by side, so that the solver takes them as they are.
#[derive(Default)]
pub struct Batch {
    grids: Vec<Grid>,
    errors: Vec<Option<RecordError>>,
    placements: Vec<Placement>,
    /// The stored solution of each record that has one. It is empty if they were not asked for, or
    /// if the input has no place for them.
    pub stored: Vec<Option<Parsed>>,
    /// The name and the value of each field that a reader has noted for the writers.
    pub fields: Vec<[Span; 2]>,
    /// The records with all their fields, from a format that has types rather than text.
    pub typed_rows: Option<Arc<dyn Any + Send + Sync>>,
    /// What the source has to warn of. The run tells each once, after the name of the input.
    pub warnings: Warnings,
    /// How many lines were passed over that were neither a record nor layout.
    pub skipped_lines: u64,
    /// `Some` if the records are only to be counted. A reader may then count some of them here,
    /// instead of adding them.
    pub counted: Option<u64>,
    /// The input's place among the inputs of the run.
    pub input: u64,
    /// Where the chunk starts in its input, in bytes or in rows.
    pub offset: u64,
}

impl Batch {
    /// The most records that a source puts in a batch.
    pub const CAPACITY: usize = 1 << 14;

    pub const fn len(&self) -> usize {
        self.grids.len()
    }

    /// One grid for each record. A malformed record has one that any solver rejects at once.
    pub fn grids(&self) -> &[Grid] {
        &self.grids
    }

    #[inline(always)]
    pub fn puzzle(&self, record: usize) -> Result<&Grid, RecordError> {
        self.errors[record].map_or(Ok(&self.grids[record]), Err)
    }

    #[inline(always)]
    pub fn stored(&self, record: usize) -> Option<&Parsed> {
        self.stored.get(record)?.as_ref()
    }

    #[inline(always)]
    pub fn placement(&self, record: usize) -> &Placement {
        &self.placements[record]
    }

    /// Where a record starts in its input, in bytes or in rows. It does not depend on how the input
    /// was cut, so it can seed the random choices for that record.
    #[inline(always)]
    pub fn position(&self, record: usize) -> u64 {
        self.offset + u64::from(self.placements[record].whole.start)
    }

    pub fn clear(&mut self) {
        self.truncate(0);
        self.stored.clear();
        self.fields.clear();
        self.typed_rows = None;
        self.skipped_lines = 0;
        self.counted = self.counted.and(Some(0));
    }

    pub fn truncate(&mut self, length: usize) {
        self.grids.truncate(length);
        self.errors.truncate(length);
        self.placements.truncate(length);
    }

    #[inline(always)]
    pub fn push(&mut self, placement: Placement, grid: Parsed) {
        self.placements.push(placement);
        self.errors.push(grid.err());
        self.grids.push(grid.unwrap_or_else(|_| Grid::from_values([1; CELLS]).unwrap_or_default()));
    }

    /// Takes the last record out again.
    pub fn pop(&mut self) -> Option<(Placement, Parsed)> {
        let grid = self.errors.pop()?.map_or(Ok(self.grids.pop()?), Err);
        Some((self.placements.pop()?, grid))
    }

    /// Adds a record whose grid `fill` writes in place, unless `fill` returns false.
    #[inline(always)]
    pub fn push_with(
        &mut self,
        placement: Placement,
        fill: impl FnOnce(&mut Grid) -> bool,
    ) -> bool {
        self.grids.push(Grid::EMPTY);
        let filled = self.grids.last_mut().is_some_and(fill);
        if filled {
            self.placements.push(placement);
            self.errors.push(None);
        } else {
            self.grids.pop();
        }
        filled
    }
}
