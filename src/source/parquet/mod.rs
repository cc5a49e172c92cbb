//! A Parquet file. The calling thread reads its pages, and workers unpack and decode them.

mod corrupt;
mod cutter;
mod file;
mod header;
mod page;
mod row_starts;
mod rows;

use std::ops::Range;
use std::sync::Arc;

use self::cutter::Cutter;
use self::file::ParquetFile;
use self::rows::StoredRows;
use super::binary::{RowShare, seekable};
use super::{Chunk, Description, LINE_SIZE, ReadOptions, Source};
use crate::batch::{Batch, Extent};
use crate::error::{Error, InputError};
use crate::format::parquet::{Columns, TableType, detect, keep_freed_memory};
use crate::format::{PARQUET_MAGIC, Preamble, SAMPLE_SIZE, Schema};
use crate::input::{Input, OpenInput};

/// How many bytes of pages are unpacked before their rows are cut.
const LEAD: u64 = 4 << 20;

pub struct ParquetSource {
    description: Description,
    columns: Arc<Columns>,
    cutter: Cutter,
    rows: RowShare,
    /// The most rows in a chunk.
    batch_rows: usize,
}

impl ParquetSource {
    pub fn new(opened: OpenInput, options: &ReadOptions) -> Result<Self, Error> {
        keep_freed_memory();
        let input = opened.input.clone();
        let (name, stored_size) = (input.name(), input.size()?);
        let located = |error: InputError| error.locate(&name, 0);
        let file = Arc::new(ParquetFile::new(seekable(opened)?).map_err(located)?);

        // Where rows are large, a few must do.
        let sample_rows = SAMPLE_SIZE.min(16 * file.batch_rows()) as u64;
        let sample = Cutter::new(&file, 0..sample_rows, 0).cut(sample_rows);
        let sample = sample.and_then(StoredRows::decode).map_err(located)?;
        let mut table = file.table().map_err(located)?;
        if let Some(path) = input.path() {
            table.lose_partitions(path);
        }
        let (schema, columns) = detect(table, &sample, &options.hints).map_err(located)?;

        let batch_rows = file.batch_rows().min(Batch::capacity_for(schema.shape()));
        let mut description = Description::new(name, schema, Preamble::default());
        let rows = RowShare::new(file.rows, stored_size, options.shard, &mut description);
        let cutter = Cutter::new(&file, rows.left.clone(), LEAD);
        Ok(Self { description, columns, cutter, rows, batch_rows })
    }
}

/// The table of an input, if that is a Parquet file which can be read again. Any fault is left for
/// that later reading to report.
fn table_of(input: &Input) -> Option<TableType> {
    input.size().ok()??;
    let mut opened = OpenInput::new(input, false).ok()?;
    if !opened.peek(PARQUET_MAGIC.len()).ok()?.0.starts_with(PARQUET_MAGIC) {
        return None;
    }
    ParquetFile::new(seekable(opened).ok()?).and_then(|file| file.table()).ok()
}

impl<'a> Source<'a> for ParquetSource {
    fn description(&self) -> &Description {
        &self.description
    }

    fn cut(&mut self, size: usize) -> Result<Box<dyn Chunk + 'a>, Error> {
        let cut = self.rows.cut(size.div_ceil(LINE_SIZE).clamp(1, self.batch_rows));
        let stored = self.cutter.cut(cut.end - cut.start);
        let stored = stored.map_err(|error| error.locate(&self.description.name, 0))?;
        let columns = Arc::clone(&self.columns);
        Ok(Box::new(ParquetChunk { stored: Some(stored), rows: cut, columns }))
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

    fn widened(&self, later: &[Input]) -> Result<Option<Schema>, Error> {
        let mut columns = (*self.columns).clone();
        for (input, part) in later.iter().filter_map(|input| Some((input, table_of(input)?))) {
            let first = &self.description.name;
            columns.table.merge(&part).map_err(|difference| {
                Error::format(
                    input.name(),
                    format_args!("it cannot be one table with {first}: {difference}"),
                )
            })?;
        }
        Ok(Some(Arc::new(columns).attach_to(self.description.schema.clone())))
    }
}

/// One batch of rows.
struct ParquetChunk {
    /// `None` once they are read.
    stored: Option<StoredRows>,
    /// Their numbers in the file.
    rows: Range<u64>,
    columns: Arc<Columns>,
}

impl Chunk for ParquetChunk {
    fn read(&mut self, batch: &mut Batch, with_stored: bool) -> Result<(), InputError> {
        self.columns.reset(batch);
        batch.offset = self.rows.start;
        if let Some(stored) = self.stored.take() {
            self.columns.read(stored.decode()?, batch, with_stored);
        }
        Ok(())
    }

    fn is_finished(&self) -> bool {
        self.stored.is_none()
    }

    fn lines(&self) -> u64 {
        self.rows.end - self.rows.start
    }

    fn size(&self) -> usize {
        self.lines() as usize * LINE_SIZE
    }
}
