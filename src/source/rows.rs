//! Sources whose records are numbered rows: slices in memory, and the draws of a generator.

use std::ops::Range;
use std::sync::Arc;

use super::{Chunk, Description, Opener, Source};
use crate::batch::{Batch, ParsedCells, Placement};
use crate::cancel::Cancel;
use crate::error::{Error, InputError};
use crate::format::{Layout, Preamble, Schema};
use crate::grids::GridSlice;
use crate::shape::Shape;

/// Adds some rows to an empty batch.
type Fill<'a> = dyn Fn(Range<u64>, &mut Batch) + Send + Sync + 'a;

pub struct RowSource<'a> {
    description: Description,
    /// The rows that are still to be cut.
    rows: Range<u64>,
    fill: Arc<Fill<'a>>,
    /// For draws: how many are wanted at least, and the switch that ends them.
    demand: Option<(u64, Cancel)>,
}

impl<'a> RowSource<'a> {
    /// Puzzles in memory.
    pub fn of_puzzles(puzzles: GridSlice<'a>) -> Self {
        Self::with_stored(puzzles, |_| None)
    }

    /// Puzzles in memory. `stored` gives the stored solution for an index, if there is one.
    pub fn with_stored(
        puzzles: GridSlice<'a>,
        stored: impl Fn(usize) -> Option<ParsedCells<'a>> + Send + Sync + 'a,
    ) -> Self {
        Self::new(puzzles.shape(), puzzles.len() as u64, move |rows, batch| {
            let rows = rows.start as usize..rows.end as usize;
            batch.push_rows(puzzles.range(rows.clone()));
            for (row, index) in rows.enumerate() {
                stored(index).into_iter().for_each(|cells| batch.set_stored(row, cells));
            }
        })
    }

    /// Empty grids, one for each puzzle that `generate` draws; a row's position seeds its draw.
    ///
    /// There are `count` of them. With `enough`, they go on until that is turned on, in chunks that
    /// start at `count` rows and at most double, so that a small order wastes few draws.
    pub fn of_draws(shape: Shape, count: u64, enough: Option<&Cancel>) -> Self {
        let seeds = Self::new(shape, enough.map_or(count, |_| u64::MAX), |rows, batch| {
            for row in 0..(rows.end - rows.start) as usize {
                batch.push_cells_with(Placement::of_row(row), |_| true);
            }
        });
        Self { demand: enough.map(|enough| (count, enough.clone())), ..seeds }
    }

    /// How many puzzles in memory are still to be cut.
    pub const fn len(&self) -> usize {
        (self.rows.end - self.rows.start) as usize
    }

    pub fn opener(self) -> Opener<'a> {
        Box::new(|| Ok(Box::new(self)))
    }

    fn new(
        shape: Shape,
        count: u64,
        fill: impl Fn(Range<u64>, &mut Batch) + Send + Sync + 'a,
    ) -> Self {
        let schema = Schema::of_grids("memory", Layout::Lines, b'.').with_shape(shape);
        let description = Description::new("<memory>".into(), schema, Preamble::default());
        Self { description, rows: 0..count, fill: Arc::new(fill), demand: None }
    }
}

impl<'a> Source<'a> for RowSource<'a> {
    fn description(&self) -> &Description {
        &self.description
    }

    fn cut(&mut self, size: usize) -> Result<Box<dyn Chunk + 'a>, Error> {
        let shape = self.description.schema.shape();
        let most = self.demand.as_ref().map_or(u64::MAX, |(least, _)| self.rows.start.max(*least));
        let count = most.min(size.div_ceil(row_size(shape)).min(Batch::CAPACITY) as u64);
        let rows = self.rows.start..self.rows.start + count.min(self.rows.end - self.rows.start);
        self.rows.start = rows.end;
        Ok(Box::new(RowChunk { shape, rows, fill: Arc::clone(&self.fill), is_finished: false }))
    }

    fn is_finished(&self) -> bool {
        self.rows.is_empty()
            || self.demand.as_ref().is_some_and(|(_, enough)| enough.is_cancelled())
    }

    fn left(&self) -> Option<u64> {
        (self.rows.end - self.rows.start)
            .checked_mul(row_size(self.description.schema.shape()) as u64)
    }

    fn progress(&self) -> u64 {
        self.rows.start * row_size(self.description.schema.shape()) as u64
    }

    fn count(&self) -> Result<Option<u64>, Error> {
        Ok(Some(self.rows.end))
    }
}

/// A row counts as the bytes that it would take as a line.
const fn row_size(shape: Shape) -> usize {
    shape.cells() + 1
}

/// One batch of rows.
struct RowChunk<'a> {
    shape: Shape,
    rows: Range<u64>,
    fill: Arc<Fill<'a>>,
    is_finished: bool,
}

impl Chunk for RowChunk<'_> {
    fn read(&mut self, batch: &mut Batch, _: bool) -> Result<(), InputError> {
        batch.reset(self.shape, false);
        batch.offset = self.rows.start;
        (self.fill)(self.rows.clone(), batch);
        self.is_finished = true;
        Ok(())
    }

    fn is_finished(&self) -> bool {
        self.is_finished
    }

    fn lines(&self) -> u64 {
        self.rows.end - self.rows.start
    }

    fn size(&self) -> usize {
        self.lines() as usize * row_size(self.shape)
    }
}
