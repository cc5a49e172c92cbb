//! Gathering the rows of all chunks into row groups, which the pool encodes column by column.

use std::collections::VecDeque;
use std::io;
use std::sync::Arc;

use arrow_array::RecordBatch;
use arrow_schema::SchemaRef;
use parquet::arrow::arrow_writer::ArrowRowGroupWriterFactory;
use parquet::basic::{Compression, ZstdLevel};
use parquet::errors::ParquetError;
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use parquet::file::writer::SerializedFileWriter;

use super::column::{ColumnTask, EncodedColumn};
use super::size::size_of_rows;
use crate::encode::{OutputBuffer, Packer};
use crate::error::Error;
use crate::format::parquet::{Categories, TableType, carrier, keep_freed_memory};
use crate::message::Warnings;
use crate::output::Sink;
use crate::threads::{Pending, Threads};

/// A row group ends with the row that brings it to this size in memory, however the input was cut.
const ROW_GROUP: usize = 16 << 20;

pub struct ParquetPacker<'a> {
    table: TableType,
    plain: SchemaRef,
    threads: &'a Threads,
    /// The file. Its bytes are taken out after each row group.
    file: SerializedFileWriter<Vec<u8>>,
    writers: ArrowRowGroupWriterFactory,
    /// The rows of the next row group, and their size.
    waiting: Vec<RecordBatch>,
    waiting_size: usize,
    under_way: VecDeque<Vec<Pending<Result<EncodedColumn, ParquetError>>>>,
    rows: u64,
    /// For each column, the sum over the row groups of the values that were not among its categories.
    further_categories: Vec<usize>,
}

impl<'a> ParquetPacker<'a> {
    pub fn new(
        table: TableType,
        plain: SchemaRef,
        threads: &'a Threads,
    ) -> Result<Self, ParquetError> {
        keep_freed_memory();
        let properties = WriterProperties::builder()
            .set_compression(Compression::ZSTD(ZstdLevel::default()))
            .set_statistics_enabled(EnabledStatistics::Chunk)
            .set_offset_index_disabled(true);
        let (properties, stored) = (Arc::new(properties.build()), table.stored()?);
        let as_carried = SerializedFileWriter::new(
            io::sink(),
            carrier(&stored)?.root_schema_ptr(),
            properties.clone(),
        )?;
        Ok(Self {
            file: SerializedFileWriter::new(Vec::new(), stored.root_schema_ptr(), properties)?,
            writers: ArrowRowGroupWriterFactory::try_new(&as_carried, plain.clone())?,
            further_categories: vec![0; table.columns.len()],
            table,
            plain,
            threads,
            waiting: Vec::new(),
            waiting_size: 0,
            under_way: VecDeque::new(),
            rows: 0,
        })
    }

    /// Adds rows to the next row group until it is full. Returns those that are left.
    fn fill(&mut self, rows: RecordBatch) -> RecordBatch {
        let (mut too_few, mut count) = (0, rows.num_rows());
        while too_few + 1 < count {
            let middle = too_few.midpoint(count);
            if self.waiting_size + size_of_rows(&rows, 0..middle) < ROW_GROUP {
                too_few = middle;
            } else {
                count = middle;
            }
        }
        self.rows += count as u64;
        self.waiting_size += size_of_rows(&rows, 0..count);
        self.waiting.push(rows.slice(0, count));
        rows.slice(count, rows.num_rows() - count)
    }

    /// Starts to encode the rows that wait.
    fn submit(&mut self) -> io::Result<()> {
        let schema = self.file.schema_descr();
        let mut leaves: Vec<Vec<_>> = self.table.columns.iter().map(|_| Vec::new()).collect();
        for (leaf, writer) in self.writers.create_column_writers(0)?.into_iter().enumerate() {
            leaves[schema.get_column_root_idx(leaf)].push((schema.column(leaf), writer));
        }
        // A small output needs no pool.
        let is_only_group = self.waiting_size < ROW_GROUP && self.under_way.is_empty();
        let pool =
            (self.threads.count > 1 && !is_only_group).then(|| self.threads.pool()).transpose()?;
        let rows = std::mem::take(&mut self.waiting);
        self.waiting_size = 0;
        let start = |(index, leaves): (usize, _)| {
            let task = ColumnTask {
                field: self.plain.fields()[index].clone(),
                pieces: rows.iter().map(|rows| rows.column(index).clone()).collect(),
                categories: self.table.columns[index]
                    .categories
                    .as_ref()
                    .map(Categories::to_repeat),
                leaves,
            };
            let (work, pending) = Pending::of(move || task.run());
            match pool {
                Some(pool) => pool.spawn_fifo(work),
                None => work(),
            }
            pending
        };
        self.under_way.push_back(leaves.into_iter().enumerate().map(start).collect());
        Ok(())
    }

    /// Waits for the oldest row groups and writes them, until no more than `most` are under way.
    fn deliver(&mut self, most: usize, sink: &mut Sink<'_>) -> Result<(), Error> {
        while self.under_way.len() > most
            && let Some(columns) = self.under_way.pop_front()
        {
            let columns = columns.into_iter().map(Pending::wait).collect::<Result<_, _>>()?;
            self.append(columns).map_err(|error| Error::io(&sink.name, error))?;
            sink.write(self.file.inner())?;
            self.file.inner_mut().clear();
        }
        Ok(())
    }

    fn append(&mut self, columns: Vec<Result<EncodedColumn, ParquetError>>) -> io::Result<()> {
        let mut group = self.file.next_row_group()?;
        for (column, further) in columns.into_iter().zip(&mut self.further_categories) {
            let column = column?;
            *further += column.further_categories;
            column.append_to(&mut group)?;
        }
        group.close()?;
        Ok(())
    }
}

impl Packer for ParquetPacker<'_> {
    fn pack(&mut self, buffer: &OutputBuffer, sink: &mut Sink<'_>) -> Result<(), Error> {
        for mut rows in buffer.typed_rows.iter().cloned() {
            while rows.num_rows() > 0 {
                rows = self.fill(rows);
                if self.waiting_size >= ROW_GROUP {
                    self.submit().map_err(|error| Error::io(&sink.name, error))?;
                    // Each row group under way holds its rows in memory, and is a few tasks.
                    self.deliver((self.threads.count / 2).min(8), sink)?;
                }
            }
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>, sink: &mut Sink<'_>) -> Result<Warnings, Error> {
        if !self.waiting.is_empty() {
            self.submit().map_err(|error| Error::io(&sink.name, error))?;
        }
        self.deliver(0, sink)?;
        let Self { mut table, mut file, further_categories, rows, .. } = *self;
        let mut losses = Warnings::default();
        for (column, further) in table.columns.iter_mut().zip(further_categories) {
            if further > 0 {
                column.outgrow_categories(further, &mut losses);
            }
        }
        table.footer(rows).into_iter().for_each(|entry| file.append_key_value_metadata(entry));
        sink.write(&file.into_inner().map_err(|error| Error::io(&sink.name, error.into()))?)?;
        Ok(losses)
    }
}
