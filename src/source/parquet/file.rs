//! An open Parquet file, and its rows in batches.

use std::fs::File;
use std::ops::Range;

use arrow_array::RecordBatch;
use parquet::arrow::arrow_reader::{
    ArrowReaderMetadata, ArrowReaderOptions, ParquetRecordBatchReader,
    ParquetRecordBatchReaderBuilder,
};
use parquet::basic::Compression;
use parquet::file::metadata::{ColumnChunkMetaData, RowGroupMetaData};

use super::corrupt::{corrupt, guarded};
use super::pages::check_pages;
use crate::batch::Batch;
use crate::error::Error;
use crate::format::parquet::Columns;

/// About how many bytes of rows are decoded at a time.
const DECODED: usize = 2 << 20;

/// A file whose footer is read and plausible. Its pages are read one by one, whatever the size of
/// its row groups.
pub struct ParquetFile {
    name: String,
    file: File,
    footer: ArrowReaderMetadata,
    pub rows: u64,
}

impl ParquetFile {
    pub fn new(name: String, file: File) -> Result<Self, Error> {
        let options = ArrowReaderOptions::new().with_skip_arrow_metadata(true);
        let footer = guarded(&name, || ArrowReaderMetadata::load(&file, options))?;
        let size = file.metadata().map_err(|error| Error::io(&name, error))?.len();
        let groups = footer.metadata().row_groups();
        for chunk in groups.iter().flat_map(RowGroupMetaData::columns) {
            check_chunk(&name, &file, size, chunk)?;
        }
        let rows = groups.iter().try_fold(0i64, |rows, group| {
            rows.checked_add(group.num_rows()).filter(|_| group.num_rows() >= 0)
        });
        let rows = rows.filter(|&rows| rows == footer.metadata().file_metadata().num_rows());
        let rows = rows.ok_or_else(|| corrupt(&name, "its counts of rows do not add up"))? as u64;
        Ok(Self { name, file, footer, rows })
    }

    pub fn columns(&self) -> Columns {
        let plain = self.footer.schema();
        let metadata = self.footer.metadata().clone();
        let declared = guarded(&self.name, || {
            ArrowReaderMetadata::try_new(metadata, ArrowReaderOptions::new())
        });
        let declared = declared.as_ref().map_or(plain, ArrowReaderMetadata::schema);
        Columns::new(plain.clone(), declared.clone(), self.row_size())
    }

    /// About how many bytes a decoded row takes, in the row group where that is most.
    fn row_size(&self) -> usize {
        let size = |chunk: &ColumnChunkMetaData| {
            let texts = chunk.unencoded_byte_array_data_bytes().unwrap_or(0);
            texts.max(chunk.uncompressed_size()).max(chunk.num_values().saturating_mul(8))
        };
        let row_size = |group: &RowGroupMetaData| {
            group
                .columns()
                .iter()
                .map(size)
                .fold(0, i64::saturating_add)
                .checked_div(group.num_rows())
        };
        let largest = self.footer.metadata().row_groups().iter().filter_map(row_size).max();
        largest.unwrap_or(0).clamp(1, DECODED as i64) as usize
    }

    /// How many rows are decoded at a time.
    pub fn batch_rows(&self) -> usize {
        (DECODED / self.row_size()).min(Batch::CAPACITY)
    }

    /// Starts to read some of the rows, at most `batch_rows` at a time.
    pub fn read(&self, rows: Range<u64>, batch_rows: usize) -> Result<RowReader, Error> {
        let (mut groups, mut skipped, mut start) = (Vec::new(), 0, 0);
        for (index, group) in self.footer.metadata().row_groups().iter().enumerate() {
            let end = start + group.num_rows() as u64;
            if end <= rows.start {
                skipped = end;
            } else if start < rows.end {
                groups.push(index);
            }
            start = end;
        }
        let file = self.file.try_clone().map_err(|error| Error::io(&self.name, error))?;
        let mut builder =
            ParquetRecordBatchReaderBuilder::new_with_metadata(file, self.footer.clone())
                .with_row_groups(groups)
                .with_batch_size(batch_rows);
        if rows.start > skipped {
            builder = builder.with_offset((rows.start - skipped) as usize);
        }
        Ok(RowReader {
            name: self.name.clone(),
            reader: (!rows.is_empty())
                .then(|| guarded(&self.name, || builder.build()))
                .transpose()?,
            decoded: RecordBatch::new_empty(self.footer.schema().clone()),
        })
    }
}

/// Fails if a column's part of a row group has a codec that is not built in, or implausible sizes.
fn check_chunk(
    name: &str,
    file: &File,
    size: u64,
    chunk: &ColumnChunkMetaData,
) -> Result<(), Error> {
    let unread = |codec: &str| {
        let reason = format!("this Parquet file uses {codec}; only Snappy, zstd and gzip are read");
        Err(Error::format(name, reason))
    };
    // Each is somewhat above the most bytes that its codec can pack into one.
    let ratio = match chunk.compression() {
        Compression::UNCOMPRESSED => 1,
        Compression::SNAPPY => 32,
        Compression::GZIP(_) => 1 << 11,
        Compression::ZSTD(_) => 1 << 16,
        Compression::BROTLI(_) => return unread("Brotli"),
        Compression::LZ4 | Compression::LZ4_RAW => return unread("LZ4"),
        Compression::LZO => return unread("LZO"),
    };
    let start = chunk.dictionary_page_offset().unwrap_or(chunk.data_page_offset());
    match (u64::try_from(start), u64::try_from(chunk.compressed_size())) {
        (Ok(start), Ok(length)) if start + length <= size => {
            check_pages(file, start..start + length, ratio).map_err(|error| corrupt(name, error))
        }
        _ => Err(corrupt(name, "a column lies beyond its end")),
    }
}

pub struct RowReader {
    name: String,
    /// `None` where there is nothing to read, and after an error.
    reader: Option<ParquetRecordBatchReader>,
    /// The rows that are decoded but not yet given.
    decoded: RecordBatch,
}

impl RowReader {
    /// The next rows: at most so many, and at least one unless none is wanted.
    pub fn next(&mut self, most: usize) -> Result<RecordBatch, Error> {
        if most > 0 && self.decoded.num_rows() == 0 {
            let short = corrupt(&self.name, "it holds fewer rows than it declares");
            self.decoded = self.decode()?.ok_or(short)?;
        }
        let count = most.min(self.decoded.num_rows());
        let rows = self.decoded.slice(0, count);
        self.decoded = self.decoded.slice(count, self.decoded.num_rows() - count);
        Ok(rows)
    }

    /// Fails unless every row has been given.
    pub fn expect_end(&mut self) -> Result<(), Error> {
        if self.decoded.num_rows() > 0 || self.decode()?.is_some() {
            return Err(corrupt(&self.name, "it holds more rows than it declares"));
        }
        Ok(())
    }

    fn decode(&mut self) -> Result<Option<RecordBatch>, Error> {
        let Some(mut reader) = self.reader.take() else { return Ok(None) };
        let rows = guarded(&self.name, || reader.next().transpose())?;
        self.reader = Some(reader);
        Ok(rows.filter(|rows| rows.num_rows() > 0))
    }
}
