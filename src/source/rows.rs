//! Sources whose records are numbered rows: slices in memory, and the draws of a generator.

use std::ops::Range;
use std::sync::Arc;

use super::{Chunk, Description, LINE_SIZE, Opener, Source};
use crate::batch::{Batch, Placement};
use crate::error::{Error, InputError};
use crate::format::{Layout, Originals, Preamble, Schema};
use crate::grid::Grid;

/// Adds some rows to an empty batch.
type Fill<'a> = dyn Fn(Range<u64>, &mut Batch) + Send + Sync + 'a;

pub struct RowSource<'a> {
    description: Description,
    /// The rows that are still to be cut.
    rows: Range<u64>,
    fill: Arc<Fill<'a>>,
}

impl<'a> RowSource<'a> {
    /// Puzzles in memory. `stored` is empty, or has the stored solution of each.
    pub fn of_slices(puzzles: &'a [Grid], stored: &'a [Grid]) -> Self {
        Self::new(puzzles.len() as u64, move |rows, batch| {
            let rows = rows.start as usize..rows.end as usize;
            for (row, &puzzle) in puzzles[rows.clone()].iter().enumerate() {
                batch.push(Placement::of_row(row), Ok(puzzle));
            }
            batch.stored.extend(stored.get(rows).into_iter().flatten().map(|&grid| Some(Ok(grid))));
        })
    }

    /// Empty grids, whose positions seed the puzzles that a job makes in their place.
    pub fn of_seeds(count: u64) -> Self {
        Self::new(count, |rows, batch| {
            (0..)
                .zip(rows)
                .for_each(|(row, _)| batch.push(Placement::of_row(row), Ok(Grid::EMPTY)));
        })
    }

    pub fn opener(self) -> Opener<'a> {
        Box::new(|| Ok(Box::new(self)))
    }

    fn new(count: u64, fill: impl Fn(Range<u64>, &mut Batch) + Send + Sync + 'a) -> Self {
        let schema = Schema::of_grids("memory", Layout::Lines, b'.');
        let description =
            Description { name: "<memory>".into(), schema, preamble: Preamble::default() };
        Self { description, rows: 0..count, fill: Arc::new(fill) }
    }
}

impl<'a> Source<'a> for RowSource<'a> {
    fn description(&self) -> &Description {
        &self.description
    }

    fn cut(&mut self, size: usize) -> Result<Box<dyn Chunk + 'a>, Error> {
        let count = size.div_ceil(LINE_SIZE).min(Batch::CAPACITY) as u64;
        let rows = self.rows.start..self.rows.start + count.min(self.rows.end - self.rows.start);
        self.rows.start = rows.end;
        Ok(Box::new(RowChunk { rows, fill: Arc::clone(&self.fill), is_finished: false }))
    }

    fn is_finished(&self) -> bool {
        self.rows.is_empty()
    }

    fn left(&self) -> Option<u64> {
        (self.rows.end - self.rows.start).checked_mul(LINE_SIZE as u64)
    }

    fn progress(&self) -> u64 {
        self.rows.start * LINE_SIZE as u64
    }

    fn count(&self) -> Result<Option<u64>, Error> {
        Ok(Some(self.rows.end))
    }
}

/// One batch of rows.
struct RowChunk<'a> {
    rows: Range<u64>,
    fill: Arc<Fill<'a>>,
    is_finished: bool,
}

impl Chunk for RowChunk<'_> {
    fn read(&mut self, batch: &mut Batch, _: bool) -> Result<(), InputError> {
        batch.clear();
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
        self.lines() as usize * LINE_SIZE
    }
}

impl Originals for RowChunk<'_> {}
