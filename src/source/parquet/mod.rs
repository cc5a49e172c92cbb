//! A Parquet file, decoded on the calling thread and cut into chunks of rows.

mod corrupt;
mod file;
mod pages;

use std::sync::Arc;

use arrow_array::RecordBatch;

use self::file::{ParquetFile, RowReader};
use super::binary::{RowShare, seekable};
use super::{Chunk, Description, LINE_SIZE, ReadOptions, Source};
use crate::batch::{Batch, Extent};
use crate::error::{Error, InputError};
use crate::format::parquet::{Columns, detect};
use crate::format::{Preamble, SAMPLE_SIZE};
use crate::input::OpenInput;

pub struct ParquetSource {
    description: Description,
    columns: Arc<Columns>,
    reader: RowReader,
    rows: RowShare,
    /// The rows of the whole file.
    total: u64,
}

impl ParquetSource {
    pub fn new(opened: OpenInput, options: &ReadOptions) -> Result<Self, Error> {
        let name = opened.input.name();
        let stored_size = opened.input.size()?;
        let file = ParquetFile::new(name.clone(), seekable(opened)?)?;

        // Where rows are large, a few must do.
        let sample_rows = file.rows.min(SAMPLE_SIZE.min(16 * file.batch_rows()) as u64);
        let sample = file.read(0..sample_rows, sample_rows as usize)?.next(sample_rows as usize)?;
        let (schema, columns) = detect(file.columns(), &sample, &options.hints)
            .map_err(|error| error.locate(&name, 0))?;

        let mut description = Description::new(name, schema, Preamble::default());
        let rows = RowShare::new(file.rows, stored_size, options.shard, &mut description);
        let reader = file.read(rows.left.clone(), file.batch_rows())?;
        Ok(Self { description, columns, reader, rows, total: file.rows })
    }
}

impl<'a> Source<'a> for ParquetSource {
    fn description(&self) -> &Description {
        &self.description
    }

    fn cut(&mut self, size: usize) -> Result<Box<dyn Chunk + 'a>, Error> {
        let most = self.rows.rows_left().min(size.div_ceil(LINE_SIZE).max(1) as u64);
        let rows = self.reader.next(most as usize)?;
        let cut = self.rows.cut(rows.num_rows());
        if cut.end == self.total {
            self.reader.expect_end()?;
        }
        let columns = Arc::clone(&self.columns);
        Ok(Box::new(ParquetChunk { rows, first_row: cut.start, columns, is_finished: false }))
    }

    fn is_finished(&self) -> bool {
        self.rows.left.is_empty()
    }

    fn left(&self) -> Option<u64> {
        self.rows.rows_left().checked_mul(LINE_SIZE as u64)
    }

    fn progress(&self) -> u64 {
        self.rows.progress()
    }

    fn count(&self) -> Result<Option<u64>, Error> {
        Ok(Some(self.rows.count()))
    }

    fn preceding(&self) -> Result<Extent, Error> {
        Ok(Extent { lines: self.rows.first, records: self.rows.first })
    }
}

/// One batch of rows.
struct ParquetChunk {
    rows: RecordBatch,
    first_row: u64,
    columns: Arc<Columns>,
    is_finished: bool,
}

impl Chunk for ParquetChunk {
    fn read(&mut self, batch: &mut Batch, with_stored: bool) -> Result<(), InputError> {
        batch.clear();
        batch.offset = self.first_row;
        self.columns.read(&self.rows, batch, with_stored);
        self.is_finished = true;
        Ok(())
    }

    fn is_finished(&self) -> bool {
        self.is_finished
    }

    fn lines(&self) -> u64 {
        self.rows.num_rows() as u64
    }

    fn size(&self) -> usize {
        self.rows.num_rows() * LINE_SIZE
    }
}
