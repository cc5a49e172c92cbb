//! What passes between the stages of a run: a [`Batch`] of grids from a source to a job, and a
//! [`Table`] of results from the job to an encoder.

mod error;
mod measure;
mod placement;
mod table;

pub use self::error::RecordError;
pub use self::measure::{AnswerOutcome, AnswerScore, Measure};
pub use self::placement::{Extent, Placement, Span};
pub use self::table::{Column, Rows, Table, Value};
use crate::grid::Grid;
use crate::grids::{GridSlice, Grids};
use crate::message::Warnings;
use crate::pencilmarks::Pencilmarks;
use crate::search::Puzzles;
use crate::shape::Shape;

/// A 9x9 grid, or why a record has none.
pub type Parsed = Result<Grid, RecordError>;

/// The cells of a grid of any shape, or why a record has none.
pub type ParsedCells<'a> = Result<&'a [u8], RecordError>;

/// Consecutive records of one input. The grids lie side by side, so that the solver takes them as they are.
#[derive(Default)]
pub struct Batch {
    grids: Grids,
    /// The puzzles of a batch of pencilmarks. Its grids hold the cells that have one candidate.
    pencilmarks: Option<Vec<Pencilmarks>>,
    errors: Vec<Option<RecordError>>,
    placements: Vec<Placement>,
    /// The stored solutions, as far as the last record that has one, and whether each could be
    /// read. There are none if they were not asked for.
    stored: Grids,
    stored_states: Vec<Option<Result<(), RecordError>>>,
    /// The name and the value of each field that a reader has noted for the writers.
    pub fields: Vec<[Span; 2]>,
    /// What the source has to warn of. The run tells each once, after the name of the input.
    pub warnings: Warnings,
    /// The records of a Parquet file, with all their columns.
    #[cfg(feature = "parquet")]
    pub typed_rows: Option<arrow_array::RecordBatch>,
    /// How many lines were passed over that were neither a record nor layout.
    pub skipped_lines: u64,
    /// `Some` if the records are only to be counted. A reader may then count some of them here,
    /// instead of adding them.
    pub counted: Option<u64>,
    /// Each record's value in the job's key field. `None` if the job has no such field.
    pub keys: Option<Vec<String>>,
    /// Whether the run has read these records before.
    pub is_repeated: bool,
    /// The input's place among the inputs of the run.
    pub input: u64,
    /// Where the chunk starts in its input, in bytes or in rows.
    pub offset: u64,
}

impl Batch {
    /// The most records that a source puts in a batch.
    pub const CAPACITY: usize = 1 << 14;

    /// The most grids of a shape that fit in the memory of a full batch of 9x9 grids.
    pub fn capacity_for(shape: Shape) -> usize {
        Self::CAPACITY.min(Self::CAPACITY * Shape::CLASSIC.cells() / shape.cells())
    }

    pub const fn len(&self) -> usize {
        self.errors.len()
    }

    #[inline(always)]
    pub const fn shape(&self) -> Shape {
        self.grids.shape()
    }

    /// One grid for each record. A malformed record has one that any solver rejects at once.
    #[inline(always)]
    pub const fn puzzles(&self) -> &Grids {
        &self.grids
    }

    /// The puzzles as 9x9 grids. It is empty at any other size.
    #[inline(always)]
    pub fn grids(&self) -> &[Grid] {
        self.grids.as_classic().unwrap_or_default()
    }

    /// The puzzle of each record, if they are pencilmarks. A malformed record has no candidates.
    pub fn pencilmarks(&self) -> Option<&[Pencilmarks]> {
        self.pencilmarks.as_deref()
    }

    /// The puzzles as a search takes them.
    pub fn to_search(&self) -> Puzzles<'_> {
        self.pencilmarks().map_or(self.grids.as_slice().into(), Puzzles::Pencilmarks)
    }

    /// The puzzle of a record.
    #[inline(always)]
    pub fn cells(&self, record: usize) -> ParsedCells<'_> {
        self.errors[record].map_or(Ok(&self.grids[record]), Err)
    }

    /// The puzzle of a record in a batch of 9x9 grids.
    #[inline(always)]
    pub fn puzzle(&self, record: usize) -> Result<&Grid, RecordError> {
        self.errors[record].map_or_else(|| Ok(&self.grids()[record]), Err)
    }

    /// Why a record is malformed, if it is.
    #[inline(always)]
    pub fn error(&self, record: usize) -> Option<RecordError> {
        self.errors[record]
    }

    /// The solution that a record stores, if it has a place for one.
    #[inline(always)]
    pub fn stored(&self, record: usize) -> Option<ParsedCells<'_>> {
        Some((*self.stored_states.get(record)?)?.map(|()| &self.stored[record]))
    }

    #[inline(always)]
    pub fn placement(&self, record: usize) -> &Placement {
        &self.placements[record]
    }

    /// Where a record starts in its input, in bytes or in rows. It does not depend on how the input
    /// was cut, so it can seed the random choices for that record.
    #[inline(always)]
    pub fn position(&self, record: usize) -> u64 {
        self.offset + self.placements[record].whole.range().start as u64
    }

    /// Empties the batch for records of this shape, which are all pencilmarks or all grids.
    pub fn reset(&mut self, shape: Shape, has_pencilmarks: bool) {
        self.clear();
        self.grids.reset(shape);
        self.stored.reset(shape);
        self.pencilmarks = has_pencilmarks.then(|| self.pencilmarks.take().unwrap_or_default());
    }

    /// Empties the batch for more records of the same kind.
    pub fn clear(&mut self) {
        self.truncate(0);
        self.fields.clear();
        #[cfg(feature = "parquet")]
        self.typed_rows.take();
        self.skipped_lines = 0;
        self.counted = self.counted.and(Some(0));
    }

    pub fn truncate(&mut self, length: usize) {
        self.grids.truncate(length);
        self.pencilmarks.iter_mut().for_each(|pencilmarks| pencilmarks.truncate(length));
        self.errors.truncate(length);
        self.placements.truncate(length);
        self.stored.truncate(length);
        self.stored_states.truncate(length);
    }

    /// Adds a record, whose cells have the batch's shape. In a batch of pencilmarks, each blank gets
    /// all nine candidates.
    #[inline(always)]
    pub fn push_cells(&mut self, placement: Placement, cells: ParsedCells<'_>) {
        self.placements.push(placement);
        self.errors.push(cells.err());
        match cells {
            Ok(cells) => self.grids.push(cells),
            Err(_) => self.grids.push_blank().fill(1),
        }
        if let Some(pencilmarks) = &mut self.pencilmarks {
            pencilmarks.push(cells.map_or(Pencilmarks::NONE, |cells| Grid::of_cells(cells).into()));
        }
    }

    /// Adds a record for each of some grids, from a source whose records are numbered rows.
    pub fn push_rows(&mut self, grids: GridSlice<'_>) {
        let rows = self.len()..self.len() + grids.len();
        self.errors.resize(rows.end, None);
        self.placements.extend(rows.map(Placement::of_row));
        self.grids.extend(grids);
    }

    /// Adds a record to a batch of pencilmarks.
    pub fn push_pencilmarks(&mut self, placement: Placement, puzzle: &Pencilmarks) {
        self.placements.push(placement);
        self.errors.push(None);
        self.grids.push(puzzle.givens().values());
        self.pencilmarks.as_mut().expect("the batch holds pencilmarks").push(*puzzle);
    }

    /// Gives a record its stored solution, whose cells have the batch's shape. This is quickest in
    /// the order of the records.
    #[inline(always)]
    pub fn set_stored(&mut self, record: usize, cells: ParsedCells<'_>) {
        let state = Some(cells.map(drop));
        if let Ok(cells) = cells
            && record == self.stored_states.len()
        {
            self.stored.push(cells);
            return self.stored_states.push(state);
        }
        while self.stored_states.len() <= record {
            self.stored.push_blank();
            self.stored_states.push(None);
        }
        self.stored_states[record] = state;
        if let Ok(cells) = cells {
            self.stored.cells_mut(record).copy_from_slice(cells);
        }
    }

    /// The fast path of [`Batch::set_stored`] for 9x9 grids, where `fill` writes the solution in place.
    /// It does nothing and returns false if `fill` does, or if the record is not the next in order.
    #[inline(always)]
    pub fn set_stored_with(&mut self, record: usize, fill: impl FnOnce(&mut Grid) -> bool) -> bool {
        let is_set = record == self.stored_states.len() && self.stored.push_classic_with(fill);
        if is_set {
            self.stored_states.push(Some(Ok(())));
        }
        is_set
    }

    /// Adds a record to a batch of 9x9 grids, unless `fill`, which writes its grid in place,
    /// returns false.
    #[inline(always)]
    pub fn push_with(
        &mut self,
        placement: Placement,
        fill: impl FnOnce(&mut Grid) -> bool,
    ) -> bool {
        let filled = self.grids.push_classic_with(fill);
        if filled {
            self.placements.push(placement);
            self.errors.push(None);
        }
        filled
    }

    /// The same for a batch of grids of any shape. `fill` is given blank cells.
    #[inline(always)]
    pub fn push_cells_with(
        &mut self,
        placement: Placement,
        fill: impl FnOnce(&mut [u8]) -> bool,
    ) -> bool {
        let filled = fill(self.grids.push_blank());
        if filled {
            self.placements.push(placement);
            self.errors.push(None);
        } else {
            self.grids.truncate(self.errors.len());
        }
        filled
    }
}
